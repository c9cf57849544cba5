"""Effects and lazy values in lone dumps, and effects on an independent engine.

test_whole_programs.py runs the programs of whole/ with OCaml's own library, on the interpreter.
"""

import subprocess

import pytest

import waxpad
from tests.ocaml.corpus import FOLDER
from tests.ocaml.engines import on_interpreter
from tests.ocaml.oracle import need_ocaml, on_ocamlrun, switches_stacks, use_oldest_ocaml
from tests.ocaml.test_programs import complaints
from waxpad.machine import limits
from waxpad.ocaml import translate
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


def dumped_alone(path):
    command = ["ocamlc", "-dlambda", "-c", path.name]
    return subprocess.check_output(command, cwd=path.parent, stderr=subprocess.STDOUT, text=True)


@pytest.fixture
def lone_dump(tmp_path):
    if need_ocaml() < (5, 3):
        pytest.skip("it needs a later OCaml")

    def dump(path, rounds="1_000_000"):
        (tmp_path / path.name).write_text(path.read_text().replace("1_000_000", rounds))
        return dumped_alone(tmp_path / path.name)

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


@pytest.mark.parametrize("is_oldest", [False, True])
def test_a_lone_dump_tells_a_value_that_is_being_forced_as_its_ocaml_does(
    is_oldest, tmp_path, monkeypatch
):
    use_oldest_ocaml(monkeypatch) if is_oldest else need_ocaml()
    path = tmp_path / "prog.ml"
    path.write_text("""let is_val = Lazy.is_val
        let show v = print_string (string_of_bool (is_val v))
        let rec v : unit Lazy.t = lazy (show v; Lazy.force v)
        let () = show v; try Lazy.force v with Lazy.Undefined -> show v""")
    assert on_interpreter(dumped_alone(path)) == (on_ocamlrun(path).out, False)


@pytest.mark.parametrize(
    "body", ["Effect.perform x", "Effect.Deep.continue x ()", "Domain.spawn x"]
)
def test_an_uncalled_function_does_not_make_a_program_switch_stacks(body, tmp_path, lone_dump):
    path = tmp_path / "prog.ml"
    for dump_of in [lambda path: whole_program([path])] + [lone_dump] * ("Effect" in body):
        path.write_text(f"let spare x = {body}")
        assert switches_stacks(translate(dump_of(path)).wax), "it is all that there is to see"
        path.write_text(f"let spare x = {body} let () = print_int 1")
        wax = translate(dump_of(path)).wax
        assert "`spare` is left out, since nothing calls it. It needs stack switching." in wax
        assert not switches_stacks(wax)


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
