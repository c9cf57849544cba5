import re

import pytest

from tests.support.linked import DIVIDING, LIBRARY
from waxpad.cli import main

PAIRS = """type pair = { a: i32, b: i32 };
fn make(n: i32) -> &pair { {pair| a: n, b: 2}; }
#[export] fn main(n: i32) -> i32 {
    make(n).a + make(n).b;
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(files, *words):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        return main(["run", "--profile", next(iter(files)), *words]), *capfd.readouterr()

    return run


def test_the_tables_go_to_the_standard_error(run):
    assert run({"a.wax": PAIRS}, "5") == (
        0,
        "7\n",
        """profile: 16 instructions

  own  share  total  calls  function
    8  50.0%      8      2  make
    8  50.0%     16      1  main

  own  share  line
    8  50.0%  a.wax:2  fn make(n: i32) -> &pair { {pair| a: n, b: 2}; }
    7  43.8%  a.wax:4  make(n).a + make(n).b;
    1   6.2%  a.wax:5  }

  allocations  type
            2  pair
""",
    )


def test_after_a_trap_in_another_module(run):
    status, out, err = run({"app.wax": DIVIDING, "lib.wat": LIBRARY}, "0")
    assert (status, out) == (1, "")
    assert err.startswith("trap: integer divide by zero\n")
    assert "    3  50.0%      6      1  main (app.wax)\n" in err


def test_after_a_timeout(run):
    status, _, err = run({"a.wat": '(func (export "f") (loop (br 0)))'}, "--timeout", "1")
    assert status == 1 and "still running after 1 s" in err
    assert re.search(r"[\d,]+  100.0%  +[\d,]+  +1  function 0\n", err)


def test_a_call_that_cannot_begin_has_no_table(run):
    status, _, err = run({"a.wax": PAIRS}, "five")
    assert status != 0 and "profile" not in err
