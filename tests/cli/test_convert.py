import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.programs import ADD, INVALID, MALFORMED, call
from tests.support.shared import ROOT
from waxpad.wasm.binary.decode import decode

COMMAND = [sys.executable, "-m", "waxpad"]
ENV = {**os.environ, "PYTHONPATH": str(ROOT / "py")}


@pytest.mark.parametrize("target", ADD)
@pytest.mark.parametrize("source", ADD)
def test_every_direction_by_extension(waxpad, source, target):
    assert waxpad(f"in.{source} -o out.{target}", **{f"in_{source}": ADD[source]}) == (0, b"", "")
    output = Path(f"out.{target}").read_bytes()
    assert output.startswith(b"\0asm") == (target == "wasm")
    if target == "wax":
        output = waxpad("out.wax -f wasm").out
    assert call(output, "add", 2, 40) == 42


@pytest.mark.parametrize(("flags", "source"), [("", "wax"), ("-i wat", "wat"), ("-", "wasm")])
def test_from_standard_input_to_standard_output(waxpad, flags, source):
    assert call(waxpad(f"convert {flags} -f wat", ADD[source]).out, "add", 1, 2) == 3


def test_flags_come_before_extensions(waxpad):
    assert waxpad("-i wat a.wax --output-format=wasm -o b.wat", a_wax=ADD["wat"]).status == 0
    assert Path("b.wat").read_bytes().startswith(b"\0asm")


@pytest.mark.parametrize("source", ADD)
def test_fold_and_unfold(waxpad, source):
    assert b"(i32.add" in waxpad(f"-i {source} -f wat --fold", ADD[source]).out
    flat = waxpad(f"-i {source} -f wat --unfold", ADD[source]).out
    assert b"(i32.add" not in flat
    assert call(flat, "add", 1, 2) == 3


def test_desugar_gives_wat_that_other_tools_read(waxpad):
    text = '(module (func (export "f") (result i32) (@char "A")))'
    assert b"@char" in waxpad("-i wat -f wat", text).out
    assert call(waxpad("-i wat -f wat --desugar", text).out, "f") == 65


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "wax",
            "#[if(big)] { #[export] fn f() -> i32 { 9; } }\n"
            "#[else] { #[export] fn f() -> i32 { 1; } }",
        ),
        (
            "wat",
            '(func (export "f") (result i32)'
            " (@if $big (@then (i32.const 9)) (@else (i32.const 1))))",
        ),
    ],
)
def test_defines_choose_and_unset_ones_are_named(waxpad, source, text):
    command = f"-i {source} -f wasm"
    assert call(waxpad(f"{command} -Dbig", text).out, "f") == 9
    assert call(waxpad(f"{command} -D big --define big=false", text).out, "f") == 1
    status, out, err = waxpad(f"{command} --error-format short", text)
    assert (status, out) == (128, b"")
    assert "big" in err


@pytest.mark.parametrize("source", ADD)
def test_a_reprint_is_validated_only_on_request(waxpad, source):
    assert waxpad(f"-i {source} -f {source}", INVALID[source]).status == 0
    assert waxpad(f"-i {source} -f {source} -v", INVALID[source])[:2] == (128, b"")


@pytest.mark.parametrize("inputs", [INVALID, MALFORMED])
@pytest.mark.parametrize(("source", "target"), [("wax", "wasm"), ("wat", "wasm"), ("wasm", "wax")])
def test_a_failed_run_leaves_the_output_as_it_was(waxpad, inputs, source, target):
    status, _, err = waxpad(f"-i {source} -f {target} -o old", inputs[source], old="precious")
    assert (status, os.listdir(), Path("old").read_text()) == (128, ["old"], "precious")
    assert err.startswith("error[")


def test_a_write_that_fails_half_way_leaves_the_output_as_it_was(tmp_path):
    import resource

    (tmp_path / "old.wasm").write_text("precious")
    done = subprocess.run(
        [*COMMAND, "-i", "wat", "-o", "old.wasm"],
        input=ADD["wat"].encode(),
        cwd=tmp_path,
        env={**ENV, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert (done.returncode, done.stderr) == (
        123,
        b"waxpad: cannot write old.wasm: File too large\n",
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_an_output_keeps_its_mode_and_a_link_stays_a_link(waxpad):
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link.wasm").symlink_to("real")
    assert waxpad("-i wat -o link.wasm", ADD["wat"]).status == 0
    assert Path("link.wasm").is_symlink()
    assert Path("real").stat().st_mode & 0o777 == 0o640
    assert call(Path("real").read_bytes(), "add", 1, 1) == 2


def test_an_output_may_be_a_pipe(waxpad):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert waxpad("-i wat -f wasm -o pipe", ADD["wat"]).status == 0
    assert call(os.read(reader, 4096), "add", 1, 1) == 2
    os.close(reader)


@pytest.mark.parametrize("source", ["wax", "wat"])
def test_a_standard_consumer_reads_the_source_map(waxpad, source):
    Path("out").mkdir()
    files = {f"a_{source}": ADD[source]}
    assert waxpad([f"a.{source}", "--source-map", "-o", "out/b #1.wasm"], **files).status == 0
    wasm = Path("out/b #1.wasm").read_bytes()
    assert wasm.endswith(b"sourceMappingURL\x11b%20%231.wasm.map")
    assert call(wasm, "add", 1, 2) == 3
    get_b = wasm.index(bytes([0x20, 0, 0x20, 1, 0x6A])) + 2
    script = Path(__file__).with_name("read_source_map.mjs")
    found = json.loads(subprocess.check_output(["node", script, "out/b #1.wasm.map", str(get_b)]))
    assert found["source"] == f"../a.{source}"
    there = ADD[source].split("\n")[found["line"] - 1][found["column"] :]
    assert there.lstrip("(").startswith({"wax": "b;", "wat": "local.get $b"}[source])


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("a.wat --source-map -o b.wat", 123, "--source-map"),
        ("a.wat --source-map -f wasm", 123, "--source-map"),
        ("a.wasm --source-map -o b.wasm", 123, "the input is a binary"),
        ("a.wat --desugar -f wasm", 123, "--desugar"),
        ("a.wat --fold --unfold -f wat", 123, "not both"),
        ("a.wat --faithful", 123, "not supported"),
        ("a.wat --debug timing,width-check", 124, "unknown category 'width-check'"),
        ("a.wat -o missing/b.wasm", 123, "cannot write missing/b.wasm"),
        ("a.wat -f wasm -o .", 123, "cannot write ."),
        ("missing.wax", 124, "cannot read missing.wax"),
        (".", 124, "cannot read ."),
        ("a.wat a.wasm", 124, "unexpected argument a.wasm"),
        ("a.wat --frobnicate", 124, "unknown flag --frobnicate"),
        ("a.wat -f wast", 124, "invalid choice"),
        ("a.wat -f lambda", 123, "only from OCaml"),
        ("a.wat -X teleport", 124, "custom-descriptors"),
        ("a.wat -X custom-descriptors=maybe", 124, "neither on nor off"),
        ("a.wat -D =1", 124, "no name"),
        ("a.wat -W unusd=error", 124, "unusd"),
        ("a.wat -W unused=loud", 124, "loud"),
        ("check", 124, "a file is needed"),
        ("serve --port 70000", 124, "65535"),
    ],
)
def test_misuse_gets_one_line_and_writes_nothing(waxpad, command, status, message):
    outcome = waxpad(command, a_wat=ADD["wat"], a_wasm=ADD["wasm"])
    assert (outcome[:2], sorted(os.listdir())) == ((status, b""), ["a.wasm", "a.wat"])
    (line,) = outcome.err.splitlines()
    assert message in line


def test_a_binary_is_not_written_to_a_terminal(waxpad, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert waxpad("-i wat -f wasm", ADD["wat"])[:2] == (123, b"")


def test_a_bug_has_a_status_of_its_own(waxpad, monkeypatch):
    monkeypatch.setattr("waxpad.cli.convert.read_input", lambda *_: 1 / 0)
    status, _, err = waxpad("a.wax")
    assert status == 125
    assert "ZeroDivisionError" in err


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "-f", "wat"]
    done = subprocess.run(
        command, input=ADD["wasm"], stdout=writer, stderr=subprocess.PIPE, env=ENV
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_timing_goes_to_the_error_stream(waxpad):
    _, out, err = waxpad("-i wat -f wasm --debug timing", ADD["wat"])
    assert call(out, "add", 1, 2) == 3
    assert [line.split(":")[0] for line in err.splitlines()] == ["check", "encode", "output"]


def test_a_binary_can_have_its_imports_made_compact(waxpad):
    text = """(import "a" "f" (func)) (import "a" "g" (func)) (import "b" "f" (func))
      (import "c" "f" (func)) (import "c" "e" (tag))"""
    plain = waxpad("a.wat -f wasm", a_wat=text).out
    compact = waxpad("a.wasm -X compact-import-section -f wasm", a_wasm=plain).out
    assert decode(compact).imports == decode(plain).imports
    assert decode(compact).import_groups == [(0, 2, True, "a"), (3, 2, False, "c")]
    assert waxpad("a.wasm -f wasm").out == plain == waxpad("format a.wasm").out
