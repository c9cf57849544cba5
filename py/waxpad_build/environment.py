"""Sets up .venv and node_modules. Either may be a link to a ready one, which is used as it is."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from waxpad_build.cache import digest
from waxpad_build.project import (
    HERE,
    NODE_MODULES,
    NPM_LOCK,
    PYTHON_LOCK,
    ROOT,
    VENV,
    BuildError,
    python_of,
    run,
    say,
)

_PIP = ("-m", "pip", "--disable-pip-version-check")
_STAMP = "waxpad-installed.txt"


@cache
def find_node() -> str:
    advice = "install Node.js 20 or later, with npm, from https://nodejs.org"
    node = shutil.which("node")
    if node is None:
        raise BuildError(f"Node.js is not on PATH: {advice}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdigit() or int(major) < 20:
        raise BuildError(f"Node.js {version} is too old: {advice}")
    return node


def _is_ready(folder: Path, key: str) -> bool:
    if folder.is_symlink():
        if not folder.exists():
            raise BuildError(f"{folder} is a link to nothing: remove it")
        return True
    stamp = folder / _STAMP
    return stamp.exists() and stamp.read_text() == key


def ensure_node_modules() -> None:
    find_node()
    key = digest(NPM_LOCK)
    if _is_ready(NODE_MODULES, key):
        return
    npm = shutil.which("npm")
    if npm is None:
        raise BuildError("npm is not on PATH: install it with Node.js from https://nodejs.org")
    say("Installing the npm packages")
    run("install the npm packages", npm, "ci", "--ignore-scripts", "--include=dev")
    (NODE_MODULES / _STAMP).write_text(key)


def _make_venv(folder: Path) -> Path:
    if importlib.util.find_spec("ensurepip") is None:
        raise BuildError("this Python cannot make a virtual environment: install python3-venv")
    run(f"create {folder}", sys.executable, "-m", "venv", folder, env=_own_packages())
    return python_of(folder)


def ensure_venv() -> Path:
    """The Python of .venv, which has Waxpad (editable) and the test tools."""
    key = digest(PYTHON_LOCK, ROOT / "pyproject.toml", str(ROOT))
    python = python_of(VENV)
    if _is_ready(VENV, key) and python.exists():
        return python
    say("Installing the Python packages into .venv")
    if not python.exists():
        _make_venv(VENV)
    run("install the Python packages", python, *_PIP, "install", "-r", PYTHON_LOCK)
    editable = ("--no-deps", "--no-build-isolation", "-e", ".")
    run("install Waxpad into .venv", python, *_PIP, "install", *editable)
    (VENV / _STAMP).write_text(key)
    return python


def _own_packages() -> dict[str, str]:
    """The environment without the variables by which an isolated wheel build hides pip."""
    hiding = ("PYTHONPATH", "PYTHONNOUSERSITE")
    return {name: value for name, value in os.environ.items() if name not in hiding}


def download_wheels(requirements: list[str], python_version: str, into: Path) -> None:
    env = _own_packages()
    with tempfile.TemporaryDirectory() as scratch:
        python = Path(sys.executable)
        if subprocess.run([python, *_PIP, "--version"], env=env, capture_output=True).returncode:
            python = _make_venv(Path(scratch))
        options = ("--no-deps", "--only-binary", ":all:", "--python-version", python_version)
        what = f"download {' and '.join(requirements)}"
        run(what, python, *_PIP, "download", *options, "-d", into, *requirements, env=env)


def run_node(what: str, script: str, job: dict[str, object]) -> None:
    """Run one of the scripts in node/, which takes its job as JSON."""
    ensure_node_modules()
    run(what, find_node(), HERE / "node" / script, json.dumps(job, default=str))
