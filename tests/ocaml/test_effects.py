"""Effects and lazy values in lone dumps, and effects on an independent engine.

test_whole_programs.py runs the programs of whole/ with OCaml's own library, on the interpreter.
"""

import subprocess

import pytest

import waxpad
from tests.ocaml.corpus import FOLDER
from tests.ocaml.engines import on_interpreter
from tests.ocaml.oracle import need_ocaml, on_ocamlrun, switches_stacks
from tests.ocaml.test_programs import complaints
from waxpad.machine import limits
from waxpad.ocaml.toolchain import whole_program

LONG = FOLDER / "long_effects.ml"
RUN = """async (bytes) => {
  let [printed, memory] = ["", null];
  const print_byte = (byte) => { printed += String.fromCharCode(byte); };
  const fd_write = (_, at, count, written) => {
    const words = new Uint32Array(memory.buffer);
    const [start, length] = words.slice(at / 4);
    new Uint8Array(memory.buffer, start, length).forEach(print_byte);
    words[written / 4] = length;
    return 0;
  };
  const proc_exit = () => { throw "exit"; };
  const wasi = new Proxy({ fd_write, proc_exit }, { get: (all, name) => all[name] ?? (() => 0) });
  const imports = { host: { print_byte }, wasi_snapshot_preview1: wasi };
  const { exports } = (await WebAssembly.instantiate(new Uint8Array(bytes), imports)).instance;
  memory = exports.memory;
  try {
    exports.main();
  } catch (error) {
    if (error !== "exit" && !(error instanceof WebAssembly.Exception)) throw error;
  }
  return printed;
}"""


@pytest.fixture
def lone_dump(tmp_path):
    if need_ocaml() < (5, 3):
        pytest.skip("it needs a later OCaml")

    def dump(path, rounds="1_000_000"):
        (tmp_path / path.name).write_text(path.read_text().replace("1_000_000", rounds))
        command = ["ocamlc", "-dlambda", "-c", path.name]
        return subprocess.check_output(command, cwd=tmp_path, stderr=subprocess.STDOUT, text=True)

    return dump


@pytest.fixture(scope="module")
def in_chromium(launch_chromium):
    with launch_chromium("--js-flags=--wasm-wasmfx") as browser:
        page = browser.new_page()
        yield lambda dump: page.evaluate(RUN, list(waxpad.convert(dump, source="lambda")))


@pytest.mark.parametrize("name", ["effect_syntax", "effect_records", "lazy_values"])
def test_a_lone_dump_prints_what_ocaml_does(name, lone_dump):
    path = FOLDER / "whole" / f"{name}.ml"
    dump, expected = lone_dump(path), on_ocamlrun(path)
    assert complaints(dump) == []
    assert on_interpreter(dump) == (expected.out + expected.err, expected.status != 0)
    wax = waxpad.convert(dump, source="lambda", target="wax")
    assert switches_stacks(wax) == name.startswith("effect")


def test_a_loop_of_effects_keeps_the_stack_flat(lone_dump, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CALL_DEPTH", 20)
    assert on_interpreter(lone_dump(LONG, "200")) == ("200\n400\n600\n", False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["whole/effect_syntax", "whole/effect_records", "long_effects"])
def test_in_chromium(name, lone_dump, in_chromium):
    path = FOLDER / f"{name}.ml"
    expected = on_ocamlrun(path)
    assert in_chromium(lone_dump(path)) == expected.out + expected.err
    assert in_chromium(whole_program([path])) == expected.out + expected.err


@pytest.mark.slow
def test_domains_in_chromium(in_chromium):
    if need_ocaml() < (5, 1):
        pytest.skip("it needs a later OCaml")
    path = FOLDER / "whole/domains.ml"
    assert in_chromium(whole_program([path])) == on_ocamlrun(path).out
