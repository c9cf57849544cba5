"""Installs our wheel with micropip, then precompiles its modules and its grammars.

/wheels holds the wheel, and /memo the results for single files from earlier builds.
/new gets the results that /memo lacks, and /out gets files/ (the image) and imports.json.
"""

import hashlib
import importlib
import json
import marshal
import os
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from waxpad_build.in_pyodide.modules import find_imports, to_bytecode


async def main() -> None:
    site_packages = Path(sysconfig.get_path("purelib"))
    (wheel,) = Path("/wheels").glob("waxpad-*.whl")
    await importlib.import_module("micropip").install(f"emfs:{wheel}", deps=False)
    paths = sorted(path for path in (site_packages / "waxpad").rglob("*") if path.is_file())
    files = {path.relative_to(site_packages).as_posix(): path.read_bytes() for path in paths}

    image: dict[str, bytes] = {}
    imports: dict[str, list[str]] = {}
    for name, content in files.items():
        if name.endswith(".py"):
            image[f"{name}c"], found = _remembered(name, content, partial(_compile, name, content))
            imports[name] = [*found["eager"], *found["lazy"]]
        else:
            image[name] = content
    maker = b"".join(files[name] for name in _reached_from("waxpad/parsing/grammars.py", imports))
    for name, content in files.items():
        if name.endswith(".lark"):
            image |= _remembered(name, content + maker, partial(_tables, site_packages, name))

    for name, content in image.items():
        target = Path("/out/files", name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    Path("/out/imports.json").write_text(json.dumps(sorted(set().union(*imports.values()))))


def _reached_from(start: str, imports: dict[str, list[str]]) -> list[str]:
    """A file of ours, and those that it imports, however indirectly."""
    reached = [start]
    for name in reached:
        for imported in imports[name]:
            for module in (imported, imported.rpartition(".")[0]):
                file = module.replace(".", "/") + ".py"
                if file in imports and file not in reached:
                    reached.append(file)
    return reached


def _compile(name: str, source: bytes) -> tuple[bytes, object]:
    bytecode = to_bytecode(source, name, optimize=0, signatures=False)
    return bytecode, find_imports(source, name, ours=True)


def _tables(site_packages: Path, name: str) -> dict[str, bytes]:
    grammar = site_packages / name
    importlib.import_module("waxpad.parsing.grammars").precompile(grammar.parent)
    made = grammar.parent.glob(f"{grammar.name}.*.tables")
    return {path.relative_to(site_packages).as_posix(): path.read_bytes() for path in made}


def _remembered(name: str, content: bytes, make: Callable[[], Any]) -> Any:
    saved = Path("/memo", hashlib.sha256(name.encode() + b"\0" + content).hexdigest()[:24])
    try:
        os.utime(saved)
        return marshal.loads(saved.read_bytes())
    except FileNotFoundError:
        result = make()
    Path("/new", saved.name).write_bytes(marshal.dumps(result))
    return result
