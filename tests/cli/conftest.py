import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from waxpad.cli import main


class Outcome(NamedTuple):
    status: int
    out: bytes
    err: str


@pytest.fixture
def waxpad(tmp_path, monkeypatch, capsysbinary):
    """Runs the command in an empty folder. Each keyword `name_ext` is first written as name.ext."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WAX_WARN", raising=False)

    def run(command, stdin=b"", **files):
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            Path(name.replace("_", ".")).write_bytes(data)
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(command.split() if isinstance(command, str) else command)
        out, err = capsysbinary.readouterr()
        return Outcome(status, out, err.decode())

    return run
