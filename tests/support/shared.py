"""The test data that lives outside the repository."""

import importlib.util
import json
import os
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("WAXPAD_TEST_DATA", ROOT.parent / "shared"))
CONFORMANCE_FILES = ("manual", "language", "near-misses", "spec-as-wax")


def shared(name):
    """A path in the shared data. Without it the test, or its module, skips; in CI it fails."""
    path = SHARED / name
    if not path.exists():
        reason = f"{path} is missing; set WAXPAD_TEST_DATA to the folder of shared test data"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason, allow_module_level=True)
    return path


@cache
def conformance_cases(*names):
    files = [shared(f"conformance/{name}.jsonl") for name in names or CONFORMANCE_FILES]
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


@cache
def _canonical_module():
    spec = importlib.util.spec_from_file_location("canonical", shared("conformance/canonical.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def canonical(wasm):
    """The form in which two compilers' binaries are compared."""
    return _canonical_module().canonical(wasm)
