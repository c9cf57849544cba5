"""Runs as the page's Python starts, and from then on imports modules from packs.

A pack is a compressed dictionary of files. The first comes in the same zip as this module, and
names the pack of every other module. The rest are downloaded when they are first needed.
"""

import _lzma
import gc
import marshal
import os
import site
import sys
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any
else:
    ModuleType, ModuleSpec = type(sys), type(sys.__spec__)

_FOLDER = site.getsitepackages()[0]
_HEADER_SIZE = 16  # of a .pyc file


class Packs:
    def __init__(self, first: bytes) -> None:
        self.files: dict[str, bytes] = marshal.loads(_lzma.LZMADecompressor().decompress(first))
        self.catalogue: dict[str, str] = marshal.loads(self.files.pop("catalogue"))
        self.imported: list[str] = []
        self.download: Callable[[str], Any] = lambda name: None
        self.report_missing: Callable[[str], Any] = lambda name: None

    def attach(
        self, download: "Callable[[str], Any]", report_missing: "Callable[[str], Any]"
    ) -> None:
        """Gives it what a memory snapshot does not hold: the network and the data files."""
        self.download, self.report_missing = download, report_missing
        self.write_data_files(self.files)

    def write_data_files(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            if not name.endswith(".pyc"):
                os.makedirs(os.path.dirname(f"{_FOLDER}/{name}"), exist_ok=True)
                with open(f"{_FOLDER}/{name}", "wb") as file:
                    file.write(content)

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        stem = name.replace(".", "/")
        for file in (f"{stem}.pyc", f"{stem}/__init__.pyc"):
            if file in self.files or file in self.catalogue:
                spec = ModuleSpec(name, self, origin=f"{_FOLDER}/{file}", loader_state=file)  # type: ignore[arg-type]
                spec.has_location = True
                if file.endswith("/__init__.pyc"):
                    spec.submodule_search_locations = [f"{_FOLDER}/{stem}"]
                return spec
        return None

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        file = module.__spec__.loader_state
        if file not in self.files:
            pack = self.download(self.catalogue[file])
            try:  # zlib's checksum finds a pack that is damaged, or is some other file.
                files = marshal.loads(zlib.decompress(pack.to_bytes() if pack else b""))
            except zlib.error:
                self.report_missing(self.catalogue[file])
                # Not an ImportError, which would pass for an absent optional module.
                raise ConnectionError(f"{module.__name__} could not be downloaded") from None
            self.write_data_files(files)
            self.files |= files
        self.imported.append(file)
        exec(marshal.loads(memoryview(self.files[file])[_HEADER_SIZE:]), module.__dict__)


def _stand_in(name: str, **attributes: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(attributes)


def _defer(name: str, source: str) -> None:
    """Importing `name` costs nothing until something is asked of it; `source` then answers."""

    def attribute(wanted: str) -> object:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        if sys.modules.get(source) is deferred:
            del sys.modules[source]
        __import__(source)
        return getattr(sys.modules[source], wanted)

    _stand_in(name, __getattr__=attribute)
    deferred = sys.modules[name]


class _Folder:
    def __str__(self) -> str:
        return _FOLDER


gc.disable()  # Starting makes no garbage. `waxpad.bridge.opening.warm_up` turns it on again.
packs = Packs(__loader__.get_data("first.pack"))  # type: ignore[name-defined]
packs.write_data_files(packs.files)
sys.meta_path.insert(-1, packs)

# Pyodide imports these as it starts, for an event loop and a package loader that we do not use.
# With what they import in turn, they are half of its start-up and most of its library.
_stand_in("pyodide", __path__=[])
_stand_in(
    "pyodide._package_loader",
    SITE_PACKAGES=_Folder(),
    DSO_DIR=_Folder(),
    init_loaded_packages=lambda: None,
)
_defer("pyodide.code", "_pyodide._base")
_defer("asyncio", "asyncio")
_defer("_colorize", "_colorize")
# pyelftools imports the debugger for its own developers. `trim.py` leaves it out.
_stand_in("pdb")
