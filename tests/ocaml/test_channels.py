"""A whole program's channels, arguments and environment under `waxpad run`."""

import subprocess

import pytest

import waxpad
from tests.cli.processes import COMMAND, environment, run
from tests.ocaml.oracle import assert_like_ocaml, need_ocaml, on_ocamlrun, wasm_on_wasmtime
from waxpad.ocaml.linking import pruned
from waxpad.ocaml.toolchain import whole_program

pytestmark = pytest.mark.slow
_TRAPS = 'let rec deep n = 1 + deep n let () = print_string "so far"; print_int (deep 0)'


@pytest.fixture
def source(tmp_path):
    need_ocaml()

    def write(text):
        (tmp_path / "prog.ml").write_text(text)
        return tmp_path / "prog.ml"

    return write


def test_both_streams_reach_one_file_in_ocamls_order(source):
    path = source("""let () =
        print_string "a"; prerr_endline "b"; print_endline "c"; prerr_string "d"; print_string "e";
        print_string (String.make 65_535 'f'); prerr_endline "g"; prerr_string "h"; print_char 'i';
        raise Not_found""")
    subprocess.run(["ocamlc", path.name, "-o", "a.byte"], cwd=path.parent, check=True)
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    expected = subprocess.run(["ocamlrun", path.with_name("a.byte")], **merged)
    done = run("run", path, **merged)
    assert expected.stdout.startswith(b"b\nac\nef")
    assert (done.stdout, done.returncode) == (expected.stdout, 2)


def test_a_prompt_comes_before_the_read(source):
    path = source('let () = print_string "Age? "; print_int (read_int () + 1)')
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment()}
    with subprocess.Popen([*COMMAND, "run", "--timeout", "60", path], **pipes) as process:
        assert process.stdout.read(5) == b"Age? "
        assert process.communicate(b"41\n")[0] == b"42"


def test_a_line_may_be_longer_than_the_buffer(source):
    path = source("let () = for _ = 1 to 3 do print_int (String.length (read_line ())) done")
    wasm = waxpad.convert(whole_program([path]), source="lambda")
    assert wasm_on_wasmtime(wasm, b"x" * 65_535 + b"\n" + b"y" * 140_000 + b"\nz").out == (
        "655351400001"
    )


def test_a_trap_loses_no_output(source):
    done = run("run", source(_TRAPS))
    assert (done.stdout, done.stderr[:5]) == (b"so far", b"trap:")


def test_a_timeout_loses_no_output(source):
    done = run(
        "run", "--timeout", "3", source('let () = print_string "so far"; while true do () done')
    )
    assert done.stdout == b"so far"
    assert b"still running" in done.stderr


def test_a_console_gets_output_without_a_flush(source):
    printed = []
    wasm = waxpad.convert(whole_program([source(_TRAPS)]), source="lambda")
    with pytest.raises(waxpad.Trap):
        waxpad.instantiate(wasm, output=printed.append).call("main")
    assert printed == ["so far"]


def test_arguments_and_environment(source):
    path = source("""let () =
        Array.iteri (fun i word -> if i > 0 then print_endline word) Sys.argv;
        List.iter (fun name -> print_endline (try Sys.getenv name with Not_found -> "none"))
          ["NAME"; "NAM"; "EMPTY"]""")
    done = run("run", "--env", "NAME=a=b", "--env", "EMPTY=", path, "two words", "", "é")
    assert done.stdout.decode() == "two words\n\né\na=b\nnone\n\n"


@pytest.mark.parametrize(
    "failing",
    [
        "assert false",
        "match Hashtbl.hash 1 with 0 -> ()",
        "raise Stack_overflow",
        "raise Exit",
        "Fun.protect ~finally:(fun () -> assert false) ignore",
        r"""let exception E of string * float * int * unit ref in
            raise (E ("é\"\\\n\b'\127", 1e3, min_int, ref ()))""",
    ],
)
def test_an_uncaught_exception_in_a_program_that_is_linked_with_printexc(source, failing):
    path = source(f"let () = print_int (Fun.flip ( - ) 1 2); {failing}")
    wasm = waxpad.convert(pruned(whole_program([path])), source="lambda")
    assert wasm_on_wasmtime(wasm) == on_ocamlrun(path)


@pytest.mark.parametrize("first", ["()", "Gc.full_major ()", "ignore (Printexc.get_callstack 0)"])
def test_an_uncaught_exception_in_a_program_that_calls_no_code_of_the_library(source, first):
    path = source(f"let () = {first}; assert false")
    wasm = waxpad.convert(pruned(whole_program([path])), source="lambda")
    assert wasm_on_wasmtime(wasm) == on_ocamlrun(path)


@pytest.mark.parametrize("first", ["()", "Fun.flip ( - ) 1 2"])
def test_an_uncaught_exception_with_a_zero_byte_and_a_long_text(source, first):
    raising = r"""raise (E ("a\000b", String.make 300 'x'))"""
    assert_like_ocaml(source(f"exception E of string * string let _ = {first} let () = {raising}"))
