"""Finds, or else installs, the Chromium that the browser tests drive."""

import os
import shutil
import subprocess
import sys

from waxpad_build.project import BuildError, run, say

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find_chromium() -> str | None:
    if setting := os.environ.get("WAXPAD_CHROMIUM"):
        if found := shutil.which(setting):
            return found
        raise BuildError(f"WAXPAD_CHROMIUM is {setting}, which is not a program")
    for name in _NAMES:
        if found := shutil.which(name):
            return found
    # In a process of its own, since the tests may have Playwright running already.
    asked = subprocess.run([sys.executable, "-c", _ASK_PLAYWRIGHT], capture_output=True, text=True)
    return shutil.which(asked.stdout.strip()) if asked.stdout.strip() else None


def ensure_chromium() -> str:
    if found := find_chromium():
        return found
    say("Installing Chromium for the browser tests")
    can_use_apt = shutil.which("apt-get") is not None and os.geteuid() == 0
    download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.run(download, capture_output=True).returncode == 0:
        if can_use_apt:
            libraries = ("-m", "playwright", "install-deps", "chromium")
            run("install the libraries that Chromium needs", sys.executable, *libraries)
    elif can_use_apt:
        env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        run("update the package lists", "apt-get", "update", env=env)
        install = ("apt-get", "install", "--yes", "--no-install-recommends", "chromium")
        run("install Debian's chromium", *install, env=env)
    if found := find_chromium():
        return found
    raise BuildError(
        "Chromium could not be downloaded: install it (sudo apt-get install chromium), "
        "or set WAXPAD_CHROMIUM to its path"
    )
