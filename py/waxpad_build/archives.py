"""The archives that the page downloads. The same files always give the same bytes."""

import lzma
import marshal
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

from waxpad_build.cache import digest

# What Python imports before in_pyodide/sitecustomize.py can take over.
_BEFORE_PACKS = (
    "sitecustomize.pyc",
    *(f"encodings/{name}.pyc" for name in ("__init__", "aliases", "utf_8")),
)
_DEPENDENCIES = ("demangle", "elftools", "lark")  # each has a pack of its own
# Unpacking allocates the dictionary, and Python's heap must not grow before its snapshot.
_XZ = {"id": lzma.FILTER_LZMA2, "dict_size": 1 << 21}


def write_archives(
    files: Mapping[str, bytes], first: Collection[str], out: Path, level: int = 9
) -> None:
    """Writes python.zip, which holds the modules named in `first`, and packs/ for the others."""
    packs: dict[str, dict[str, bytes]] = {"first": {}}
    for name in sorted(files.keys() - _BEFORE_PACKS):
        module = name if name.endswith(".pyc") else _package_of(name, files)
        packs.setdefault("first" if module in first else _layer_of(name), {})[name] = files[name]
    first_pack = packs.pop("first")
    catalogue: dict[str, str] = {}
    (out / "packs").mkdir()
    for layer, contents in packs.items():
        pack = zlib.compress(_serialised(contents), level)
        file_name = f"{layer}-{digest(pack)}.bin"  # IIS refuses extensions that it does not know.
        (out / "packs" / file_name).write_bytes(pack)
        catalogue |= dict.fromkeys(contents, file_name)
    first_pack["catalogue"] = marshal.dumps(catalogue, 2)
    # A first visit waits for this pack on the network, so it is worth the slower unpacking.
    first_bytes = lzma.compress(_serialised(first_pack), filters=[_XZ | {"preset": level}])
    with zipfile.ZipFile(out / "python.zip", "w") as archive:
        for name in _BEFORE_PACKS:
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
        archive.writestr(zipfile.ZipInfo("first.pack"), first_bytes)


def _package_of(data_file: str, files: Collection[str]) -> str:
    folder = data_file.rpartition("/")[0]
    while folder and f"{folder}/__init__.pyc" not in files:
        folder = folder.rpartition("/")[0]
    return f"{folder}/__init__.pyc"


def _layer_of(name: str) -> str:
    top, *rest = name.split("/")
    if top == "waxpad":
        return rest[0] if len(rest) > 1 else top
    return top if top in _DEPENDENCIES else "library"


def _serialised(files: dict[str, bytes]) -> bytes:
    # Later versions of the format depend on which objects happen to be shared.
    return marshal.dumps(files, 2)
