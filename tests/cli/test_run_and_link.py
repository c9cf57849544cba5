import base64
import zlib
from urllib.parse import parse_qs

import pytest

from tests.cli.programs import ADD, INVALID, call
from tests.machine.host_programs import SLEEPER_OUTPUT, WASI_SLEEPER

CALLS = """(module
  (import "host" "print_i32" (func $print (param i32)))
  (func (export "swap") (param i64 f64) (result f64 i64) (local.get 1) (local.get 0))
  (func $divide (param i32) (result i32)
    (i32.div_s (i32.const 1) (local.get 0)))
  (func $fail (export "fail") (result i32)
    (call $print (i32.const 5))
    (call $divide (i32.const 0)))
  (func $deep (export "deep") (call $deep))
  (func (export "main") (result i32) (call $print (i32.const 1)) (i32.const -2)))
"""
LAMBDA = """(setglobal A!
  (seq (apply (field_imm 43 (global Stdlib!)) (* 6 7)) (makeblock 0)))
"""


@pytest.mark.parametrize("source", ADD)
def test_run_calls_the_first_export_without_a_main(waxpad, source):
    assert waxpad(f"run a.{source} 2 -44", **{f"a_{source}": ADD[source]}) == (0, b"-42\n", "")


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("", b"1\n-2\n"),
        ("--call swap -9223372036854775807 -inf", b"-inf\n-9223372036854775807\n"),
        ("0x10 --call=swap -- -2.5e-1", b"-0.25\n16\n"),
    ],
)
def test_run_prints_the_output_and_then_the_results(waxpad, words, printed):
    assert waxpad(f"run a.wat {words}", a_wat=CALLS) == (0, printed, "")


def test_a_trap_shows_each_frames_line(waxpad):
    status, out, err = waxpad("run a.wat --call fail", a_wat=CALLS)
    assert (status, out) == (1, b"5\n")
    reason, inner, outer = err.splitlines()
    assert reason == "trap: integer divide by zero"
    assert inner.startswith("  in divide, at a.wat:5:")
    assert outer.startswith("  in fail, at a.wat:8:")
    endless = waxpad("run a.wat --call deep").err.splitlines()
    assert len(endless) == 14
    assert endless[-1].endswith("more calls")


@pytest.mark.parametrize(
    ("text", "words", "status", "message"),
    [
        (CALLS, "--call mian", 123, "`main`"),
        (CALLS, "--call swap 1", 123, "takes 2 arguments"),
        (CALLS, "--call swap 1.5 1", 123, "argument 1"),
        ("(module)", "", 123, "exports no function"),
        ('(func (export "f") (import "env" "g"))', "", 128, "env"),
        (INVALID["wat"], "", 128, "error["),
    ],
)
def test_run_says_why_it_cannot(waxpad, text, words, status, message):
    outcome = waxpad(f"run a.wat {words}", a_wat=text)
    assert outcome[:2] == (status, b"")
    assert message in outcome.err


def test_lambda_files_run_and_become_wax(waxpad):
    assert waxpad("run a.lambda", a_lambda=LAMBDA) == (0, b"42", "")
    assert waxpad("a.lambda -o a.wax").status == 0
    assert waxpad("run a.wax").out == b"42"


def opened(link):
    base, _, fragment = link.decode().strip().partition("#")
    keys = {key: value for key, (value,) in parse_qs(fragment).items()}
    packed = base64.urlsafe_b64decode(keys.pop("code") + "==")
    del keys["sum"]  # The page's tests check it, and the preview.
    keys.pop("preview", None)
    return base, zlib.decompress(packed, wbits=-15).decode(), keys


def test_a_link_holds_the_text_even_if_it_has_errors(waxpad):
    link = waxpad("link -", "\ufeff// é😀\nfn (").out
    assert opened(link) == ("http://127.0.0.1:8000/", "// é😀\nfn (", {})
    assert b"&preview=" not in link


def test_a_link_holds_the_call(waxpad):
    words = "link a.wat --base https://example.org/pad/#old --call a&b -1 2. -D debug"
    link = waxpad(words, a_wat=CALLS).out
    keys = {"dir": "wat", "call": "a&b", "args": "-1,2.", "defines": "debug=true"}
    assert opened(link) == ("https://example.org/pad/", CALLS, keys)


def test_a_link_to_a_binary_holds_its_wat(waxpad):
    _, text, keys = opened(waxpad("link a.wasm", a_wasm=ADD["wasm"]).out)
    assert (call(text, "add", 1, 2), keys) == (3, {"dir": "wat"})


def test_no_link_is_made_that_the_page_would_refuse(waxpad):
    status, out, err = waxpad("link -", " " * (4 * 1024 * 1024 + 1))
    assert (status, out) == (128, b"")
    assert "4 MB" in err
    assert len(err) < 1000


def test_a_wasi_program_gives_its_exit_status(waxpad):
    text = """import "wasi_snapshot_preview1" fn proc_exit(i32);
    #[export] memory memory_: i32 [1];
    #[export] fn first() {}
    #[export] fn _start() { proc_exit(3); }"""
    assert waxpad("run a.wax", a_wax=text) == (3, b"", "")


def test_a_wasi_command_begins_at_its_start_and_sleeps(waxpad):
    assert waxpad("run a.wat", a_wat=WASI_SLEEPER) == (0, SLEEPER_OUTPUT.encode(), "")
