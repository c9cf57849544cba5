"""The archives that the page downloads. The same files always give the same bytes."""

import lzma
import marshal
import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

_XZ = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 20, "pb": 0}]


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            method = zipfile.ZIP_STORED if name.endswith(".xz") else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), files[name], method, 9)


def packed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Lark and each of our layers become one file, which in_pyodide/sitecustomize.py reads."""
    loose: dict[str, bytes] = {}
    packs: dict[str, dict[str, bytes]] = {}
    for name in sorted(files):
        package = name.split("/")[: 2 if name.startswith("waxpad/") else 1]
        if "/".join([*package, "__init__.pyc"]) in files:
            packs.setdefault(".".join([*package, "xz"]), {})[name] = files[name]
        else:
            loose[name] = files[name]
    with ThreadPoolExecutor() as pool:
        return loose | dict(zip(packs, pool.map(_compressed, packs.values()), strict=True))


def _compressed(files: dict[str, bytes]) -> bytes:
    # Later versions of the format depend on which objects happen to be shared.
    return lzma.compress(marshal.dumps(files, 2), check=lzma.CHECK_CRC32, filters=_XZ)
