import json
import re
import subprocess
import sys
import tomllib

import pytest

from waxpad_build import chromium
from waxpad_build.project import NPM_LOCK, PYTHON_LOCK, ROOT, BuildError


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(("node", "problem"), [(None, "not on PATH"), ("v18.19.0", "too old")])
def test_without_a_fit_node_one_line_says_what_to_install(tmp_path, node, problem):
    if node:
        program(tmp_path / "node", f"echo {node}")
    command = [sys.executable, ROOT / "build.py", "serve"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert problem in line
    assert "install Node.js 20" in line


def test_the_chromium_setting_comes_before_the_path(tmp_path, monkeypatch):
    on_path, chosen = program(tmp_path / "chromium", ""), program(tmp_path / "mine", "")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("WAXPAD_CHROMIUM", raising=False)
    assert chromium.ensure_chromium() == on_path
    monkeypatch.setenv("WAXPAD_CHROMIUM", chosen)
    assert chromium.ensure_chromium() == chosen
    monkeypatch.setenv("WAXPAD_CHROMIUM", chosen + "-missing")
    with pytest.raises(BuildError, match=r"WAXPAD_CHROMIUM is .*mine-missing"):
        chromium.ensure_chromium()


@pytest.mark.parametrize("user", [0, 1000])
def test_when_the_download_fails_root_gets_debians_chromium(tmp_path, monkeypatch, user):
    browser = program(tmp_path / "packaged", "")
    program(tmp_path / "apt-get", f'[ "$1" = update ] || /bin/cp {browser} {tmp_path}/chromium')
    monkeypatch.setattr(sys, "executable", program(tmp_path / "python", "exit 1"))
    monkeypatch.setattr("os.geteuid", lambda: user)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("WAXPAD_CHROMIUM", raising=False)
    if user == 0:
        assert chromium.ensure_chromium() == str(tmp_path / "chromium")
    else:
        with pytest.raises(BuildError, match="apt-get install chromium"):
            chromium.ensure_chromium()


def test_the_npm_lock_pins_what_is_asked_for_and_names_no_registry():
    asked = json.loads((ROOT / "package.json").read_bytes())
    locked = json.loads(NPM_LOCK.read_bytes())["packages"]
    for name, version in (asked["dependencies"] | asked["devDependencies"]).items():
        assert locked[f"node_modules/{name}"]["version"] == version
    assert [name for name, package in locked.items() if "resolved" in package] == []


def test_the_python_lock_pins_what_is_asked_for_and_names_no_registry():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = [line for line in PYTHON_LOCK.read_text().splitlines() if not line.startswith("#")]
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+", pin)] == []
    project = pyproject["project"]
    assert {*project["dependencies"], *pyproject["build-system"]["requires"]} <= set(pins)
    assert set(project["optional-dependencies"]["dev"]) <= {pin.split("==")[0] for pin in pins}
