"""The Python that the page runs: our package and a trimmed library, both precompiled."""

import json
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.wheel import WheelBuilder

from waxpad_build.archives import packed, write_zip
from waxpad_build.cache import cache_folder, digest, prune, stage
from waxpad_build.environment import download_wheels, run_node
from waxpad_build.in_pyodide.modules import module_name
from waxpad_build.project import HERE, NPM_LOCK, PACKAGE, ROOT, say
from waxpad_build.trim import needed_modules


class Image(NamedTuple):
    stdlib: Path
    """The zip that Pyodide takes as its standard library."""
    package: Path
    """A zip of our package and Lark, to unpack into `site_packages`."""
    files: Path
    """The folder of our precompiled package."""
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
    modules = needed_modules(facts["imports"], [*ours, "sitecustomize"], facts["started_with"])
    files = package / "files"
    archives = stage(
        "archives",
        digest(package.name, HERE / "archives.py", *sorted(modules)),
        lambda out: _write_archives(library, modules, files, out),
    )
    stdlib = archives / "stdlib.zip"
    return Image(stdlib, archives / "package.zip", files, facts["site_packages"], wheels)


def _compile_library(wheels: Path, out: Path) -> None:
    say("Precompiling Python's standard library (once)")
    job: dict[str, object] = {"module": "library", "mounts": {"wheels": wheels, "out": out}}
    run_node("precompile the standard library", "run_python.mjs", job)


def _compile_package(pyproject: dict[str, Any], library: Path, out: Path) -> None:
    say("Precompiling the compiler")
    memo = cache_folder(f"files/{library.name}")
    with tempfile.TemporaryDirectory() as wheels:
        _build_compiler_wheel(pyproject, Path(wheels))
        job: dict[str, object] = {
            "module": "package",
            "mounts": {"wheels": wheels, "memo": memo, "out": out},
            "stdLibURL": library / "library.zip",
        }
        run_node("precompile the compiler", "run_python.mjs", job)
    prune(memo, keep=2000)


def _build_compiler_wheel(pyproject: dict[str, Any], into: Path) -> None:
    """Our wheel without the site, which is being built, or the command line."""
    wheel = {"packages": ["py/waxpad"], "exclude": ["/py/waxpad/cli", "/py/waxpad/__main__.py"]}
    config = {
        "project": {key: pyproject["project"][key] for key in ("name", "version")},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel}}}},
    }
    list(WheelBuilder(str(ROOT), config=config).build(directory=str(into), versions=["standard"]))


def _write_archives(library: Path, modules: set[str], package_files: Path, out: Path) -> None:
    with zipfile.ZipFile(library / "library.zip") as whole:
        kept = [n for n in whole.namelist() if n.endswith(".pyc") and module_name(n) in modules]
        stdlib = {name: whole.read(name) for name in kept if not name.startswith("lark/")}
        files = {name: whole.read(name) for name in kept if name.startswith("lark/")}
    for path in package_files.rglob("*"):
        if path.is_file():
            files[path.relative_to(package_files).as_posix()] = path.read_bytes()
    write_zip(out / "stdlib.zip", stdlib)
    write_zip(out / "package.zip", packed(files))
