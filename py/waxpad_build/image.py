"""The Python that the page runs: our package and a trimmed library, both precompiled."""

import json
import tempfile
import tomllib
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.wheel import WheelBuilder

from waxpad_build.cache import cache_folder, digest, prune, stage
from waxpad_build.environment import download_wheels, run_node
from waxpad_build.in_pyodide.modules import module_name
from waxpad_build.project import HERE, NPM_LOCK, PACKAGE, ROOT, say
from waxpad_build.trim import needed_modules


class Image(NamedTuple):
    stdlib: Path
    """The zip that Pyodide takes as its standard library; it holds Lark too."""
    package: Path
    """A zip to unpack into `site_packages`."""
    site_packages: str
    wheels: Path
    """The folder of the third-party wheels that went in."""


def build_image() -> Image:
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    settings = pyproject["tool"]["waxpad"]
    requirements = [settings["micropip"], *pyproject["project"]["dependencies"]]
    python = settings["pyodide-python"]
    wheels = stage(
        "wheels",
        digest(python, *requirements),
        lambda out: download_wheels(requirements, python, out),
    )
    pyodide = json.loads(NPM_LOCK.read_bytes())["packages"]["node_modules/pyodide"]["integrity"]
    library = stage(
        "library",
        digest(pyodide, wheels.name, HERE / "in_pyodide", HERE / "node/run_python.mjs"),
        lambda out: _compile_library(wheels, out),
    )
    package = stage(
        "package",
        digest(library.name, PACKAGE, Path(__file__)),
        lambda out: _compile_package(pyproject, library, out),
    )
    facts = json.loads((library / "imports.json").read_bytes())
    ours = json.loads((package / "imports.json").read_bytes())
    modules = needed_modules(facts["imports"], ours, facts["started_with"])
    stdlib = stage(
        "stdlib",
        digest(library.name, Path(__file__), *sorted(modules)),
        lambda out: _trim_library(library, modules, out),
    )
    return Image(stdlib / "stdlib.zip", package / "package.zip", facts["site_packages"], wheels)


def _compile_library(wheels: Path, out: Path) -> None:
    say("Precompiling Python's standard library (once)")
    job: dict[str, object] = {"module": "library", "mounts": {"wheels": wheels, "out": out}}
    run_node("precompile the standard library", "run_python.mjs", job)


def _compile_package(pyproject: dict[str, Any], library: Path, out: Path) -> None:
    say("Precompiling the compiler")
    memo = cache_folder(f"files/{library.name}")
    with tempfile.TemporaryDirectory() as scratch:
        wheels, result = Path(scratch, "wheels"), Path(scratch, "result")
        result.mkdir()
        _build_compiler_wheel(pyproject, wheels)
        job: dict[str, object] = {
            "module": "package",
            "mounts": {"wheels": wheels, "memo": memo, "out": result},
            "stdLibURL": library / "library.zip",
        }
        run_node("precompile the compiler", "run_python.mjs", job)
        (out / "imports.json").write_bytes((result / "imports.json").read_bytes())
        paths = [path for path in (result / "files").rglob("*") if path.is_file()]
        files = {p.relative_to(result / "files").as_posix(): p.read_bytes() for p in paths}
    _write_zip(out / "package.zip", files)
    prune(memo, keep=2000)


def _build_compiler_wheel(pyproject: dict[str, Any], into: Path) -> None:
    """Our wheel without the site, which is being built, or the command line."""
    wheel = {"packages": ["py/waxpad"], "exclude": ["/py/waxpad/cli", "/py/waxpad/__main__.py"]}
    config = {
        "project": {key: pyproject["project"][key] for key in ("name", "version")},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel}}}},
    }
    list(WheelBuilder(str(ROOT), config=config).build(directory=str(into), versions=["standard"]))


def _trim_library(library: Path, modules: set[str], out: Path) -> None:
    with zipfile.ZipFile(library / "library.zip") as whole:
        files = {
            name: whole.read(name)
            for name in whole.namelist()
            if name.endswith(".pyc") and module_name(name) in modules
        }
    _write_zip(out / "stdlib.zip", files)


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """A zip without dates, so that the same files give the same address."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
