import os
from pathlib import Path

import pytest

from tests.cli.programs import MALFORMED

UNTIDY = {
    "wax": "// kept\nfn f(x:i32)->i32{x*x;}",
    "wat": ";; kept\n(module   (func    (result i32)(i32.const   1)))",
}


@pytest.mark.parametrize("language", UNTIDY)
def test_check_lists_what_inplace_then_mends(waxpad, language):
    tidy = waxpad(f"format -f {language}", UNTIDY[language]).out
    assert b"kept" in tidy
    assert tidy != UNTIDY[language].encode()
    a, b = f"a.{language}", f"b.{language}"
    assert waxpad(["format", "-c", a, b], **{a: UNTIDY[language], b: tidy}) == (
        123,
        f"{a}\n".encode(),
        "",
    )
    assert waxpad(["format", a]).out == tidy
    assert Path(a).read_text() == UNTIDY[language]
    os.utime(b, (1, 1))
    assert waxpad(["format", "-i", a, b]) == (0, b"", "")
    assert (Path(a).read_bytes(), Path(b).stat().st_mtime) == (tidy, 1)
    assert waxpad(["format", "--check", a, b]) == (0, b"", "")


@pytest.mark.parametrize("language", MALFORMED)
def test_a_malformed_file_is_left_alone_and_the_rest_are_formatted(waxpad, language):
    bad = f"a.{language}"
    status, _, err = waxpad(
        ["format", "-i", bad, "b.wat"], **{bad: MALFORMED[language]}, b_wat=UNTIDY["wat"]
    )
    assert status == 128
    assert f"--> {bad}:" in err
    content = Path(bad).read_bytes()
    assert (content if language == "wasm" else content.decode()) == MALFORMED[language]
    assert Path("b.wat").read_text() != UNTIDY["wat"]


@pytest.mark.parametrize(
    "flags", ["-i -c a.wat", "a.wat a.wat", "", "-f wat -i", "-f wat -c", "a.lambda"]
)
def test_misuse(waxpad, flags):
    status, out, err = waxpad(f"format {flags}", a_wat=UNTIDY["wat"], a_lambda="")
    assert (status, out, len(err.splitlines())) == (123, b"", 1)
