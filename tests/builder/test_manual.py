import re
import subprocess
import sys
from pathlib import Path

import pytest

import waxpad.builder
from tests.support.shared import shared

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "builder.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_each_block_runs_by_itself(block):
    ran = subprocess.run(
        [sys.executable, "-c", block], cwd=ROOT / "py", capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, "")


def test_the_compiler_has_under_80_lines():
    (compiler,) = [block for block in BLOCKS if "def compile_program" in block]
    assert compiler.count("\n") < 80


def test_every_public_name_is_in_the_manual():
    code = " ".join(re.findall(r"`([^`\n]+)`", MANUAL))
    assert set(waxpad.builder.__all__) - set(re.findall(r"\w+", code)) == set()


def test_every_entry_of_binaryen_dsl_is_mapped():
    listing = (shared("reference") / "binaryen-dsl-api.txt").read_text(encoding="utf-8")
    entries = set(re.findall(r"val (\w+) :", listing))
    table = MANUAL.partition("## Coming from binaryen_dsl")[2]
    mapped = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", table, re.MULTILINE)))
    assert len(entries) > 50
    assert entries - set(mapped) == set()
