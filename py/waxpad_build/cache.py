"""Build stages, cached by the content of their inputs. Several builds may share one cache."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from waxpad_build.project import ROOT

_KEEP_SECONDS = 3600


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("WAXPAD_CACHE") or ROOT / ".cache").resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def source_files(folder: Path) -> Iterator[Path]:
    """The files under a folder, less those that running the code leaves behind."""
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts and ".tables" not in path.suffixes:
            yield path


def digest(*inputs: str | bytes | Path) -> str:
    """A hash of strings, of files' content, and of folders' names and content."""
    state = hashlib.sha256()

    def add(data: bytes) -> None:
        state.update(b"%d:" % len(data))
        state.update(data)

    for item in inputs:
        if not isinstance(item, Path):
            add(item.encode() if isinstance(item, str) else item)
        elif item.is_dir():
            for path in source_files(item):
                add(path.relative_to(item).as_posix().encode())
                add(path.read_bytes())
        else:
            add(item.read_bytes())
    return state.hexdigest()[:16]


def stage(name: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills for this key. It appears whole or not at all."""
    folder = cache_folder(name)
    result = folder / key
    if not result.exists():
        with tempfile.TemporaryDirectory(dir=folder, prefix="partial-") as scratch:
            partial = Path(scratch, "result")
            partial.mkdir()
            make(partial)
            try:
                partial.rename(result)
            except OSError:
                if not result.exists():  # Otherwise another build got there first.
                    raise
    result.touch()
    prune(folder, keep=4)
    return result


def prune(folder: Path, keep: int) -> None:
    """Drop all but the latest entries, sparing any that a running build may be reading."""
    with suppress(FileNotFoundError):  # Another build is pruning too.
        entries = sorted((path.stat().st_mtime, path) for path in folder.iterdir())
        for used, path in entries[:-keep]:
            if used < time.time() - _KEEP_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
