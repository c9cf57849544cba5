"""The Python that the page runs: our package and a trimmed library, both precompiled."""

import json
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.wheel import WheelBuilder

from waxpad_build.archives import write_archives
from waxpad_build.cache import cache_folder, digest, prune, stage
from waxpad_build.environment import download_wheels, run_node
from waxpad_build.in_pyodide.modules import module_name
from waxpad_build.project import HERE, NPM_LOCK, PACKAGE, ROOT, say
from waxpad_build.trim import needed_modules

NOT_IN_THE_PAGE = ("cli", "lsp", "builder", "ocaml/toolchain", "__main__.py")
_EXAMPLES = ROOT / "static" / "examples"
_LESSONS = ROOT / "static" / "lessons"


class Image(NamedTuple):
    archive: Path
    """The zip that Pyodide takes as its standard library; it has all that a first compile needs."""
    packs: Path
    """The folder of the packs that are downloaded on first use."""
    recordings: list[str]
    """The compiler's answers about each example, as JSON."""
    tour: list[str]
    """The same for each program that the tour opens."""
    files: Path
    """The folder of our precompiled package."""
    wheels: Path
    """The folder of the third-party wheels that went in."""


def build_image() -> Image:
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    settings = pyproject["tool"]["waxpad"]
    pins = [settings["micropip"], *pyproject["project"]["dependencies"]]
    requirements = [pin for pin in pins if pin.partition("==")[0] not in settings["command-only"]]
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
    programs = _list_programs()
    recipe = (HERE / name for name in ("archives.py", "trim.py", "node/rehearse.mjs"))
    archives = stage(
        "archives",
        digest(package.name, programs, *recipe),
        lambda out: _write_archives(library, package, programs, out),
    )
    facts = json.loads((archives / "facts.json").read_bytes())
    recorded = facts["recordings"], facts["tour"]
    return Image(archives / "python.zip", archives / "packs", *recorded, package / "files", wheels)


def _list_programs() -> Path:
    """The JSON of the projects that the examples and the tour open."""
    script = "list_programs.mjs"
    key = digest(_EXAMPLES, _LESSONS, ROOT / "web", NPM_LOCK, HERE / "node" / script)
    listed = stage("programs", key, lambda out: run_node("read the tour", script, {"out": out}))
    return listed / "programs.json"


def _compile_library(wheels: Path, out: Path) -> None:
    say("Precompiling Python's standard library (once)")
    job: dict[str, object] = {"module": "library", "mounts": {"wheels": wheels, "out": out}}
    run_node("precompile the standard library", "run_python.mjs", job)


def _compile_package(pyproject: dict[str, Any], library: Path, out: Path) -> None:
    say("Precompiling the compiler")
    memo = cache_folder(f"files/{library.name}")
    with tempfile.TemporaryDirectory() as wheels, tempfile.TemporaryDirectory(dir=out) as new:
        _build_compiler_wheel(pyproject, Path(wheels))
        job: dict[str, object] = {
            "module": "package",
            "mounts": {"wheels": wheels, "memo": memo, "new": new, "out": out},
            "stdLibURL": library / "library.zip",
        }
        run_node("precompile the compiler", "run_python.mjs", job)
        # Other builds may share the folder, and a rename in Pyodide is not atomic.
        for result in Path(new).iterdir():
            result.replace(memo / result.name)
    prune(memo, keep=2000)


def _build_compiler_wheel(pyproject: dict[str, Any], into: Path) -> None:
    """Our wheel without the site, which is being built, or what the page never imports."""
    exclude = [f"/py/waxpad/{name}" for name in NOT_IN_THE_PAGE]
    wheel = {"packages": ["py/waxpad"], "exclude": exclude}
    config = {
        "project": {key: pyproject["project"][key] for key in ("name", "version")},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel}}}},
    }
    list(WheelBuilder(str(ROOT), config=config).build(directory=str(into), versions=["standard"]))


def _write_archives(library: Path, package: Path, programs: Path, out: Path) -> None:
    with zipfile.ZipFile(library / "library.zip") as whole:
        others = {name: whole.read(name) for name in whole.namelist() if name.endswith(".pyc")}
    ours = {"sitecustomize.pyc": (library / "sitecustomize.pyc").read_bytes()}
    for path in (package / "files").rglob("*"):
        if path.is_file():
            ours[path.relative_to(package / "files").as_posix()] = path.read_bytes()

    first = _rehearse(others | ours, programs, out)
    modules = needed_modules(
        json.loads((library / "imports.json").read_bytes()),
        [*json.loads((package / "imports.json").read_bytes()), "encodings.utf_8"],
        map(module_name, first),
    )
    kept = {name: content for name, content in others.items() if module_name(name) in modules}
    write_archives(kept | ours, first, out)


def _rehearse(files: dict[str, bytes], programs: Path, out: Path) -> set[str]:
    """Opens the examples in the page's Python; the modules that it needed for those in Wax."""
    with tempfile.TemporaryDirectory() as scratch:
        write_archives(files, files, Path(scratch), level=0)
        job: dict[str, object] = {
            "stdLibURL": Path(scratch, "python.zip"),
            "programs": programs,
            "out": out,
        }
        run_node("compile the examples", "rehearse.mjs", job)
    return set(json.loads((out / "facts.json").read_bytes())["first"])
