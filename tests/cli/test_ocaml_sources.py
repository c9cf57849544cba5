"""The command on OCaml sources, with the ocamlc on the path."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.browser.playground import decode_text
from tests.cli.processes import run
from tests.ocaml.oracle import need_ocaml, on_ocamlrun, use_oldest_ocaml, wasm_on_wasmtime
from waxpad.ocaml.toolchain import whole_program

HELLO = 'let () = print_endline "hello"\n'
SUM = """let () =
  let numbers = List.map int_of_string (String.split_on_char ' ' (read_line ())) in
  Printf.printf "%s: %d\\n" Sys.argv.(1) (List.fold_left ( + ) 0 numbers);
  prerr_string "done";
  exit (Array.length Sys.argv)
"""


@pytest.fixture
def ocaml(waxpad):
    need_ocaml()
    return waxpad


@pytest.fixture
def stand_in(tmp_path_factory, monkeypatch):
    """Leaves on the path only an ocamlc that prints this configuration."""
    folder = tmp_path_factory.mktemp("bin")
    monkeypatch.setenv("PATH", str(folder))

    def install(version):
        script = f"#!/bin/sh\necho 'version: {version}'; echo 'standard_library: {folder}'\n"
        (folder / "ocamlc").write_text(script)
        (folder / "ocamlc").chmod(0o755)

    return install


def test_without_a_compiler(waxpad, stand_in):
    message = "waxpad: there is no `ocamlc` on the path: install OCaml 4.14 to 5.3\n"
    assert waxpad("run a.ml", a_ml=HELLO) == (124, b"", message)


@pytest.mark.parametrize(
    ("version", "reason"),
    [
        ("4.13.1", "is OCaml 4.13.1, and Waxpad needs OCaml 4.14 to 5.3"),
        ("5.4.0+dev0", "is OCaml 5.4.0+dev0, and"),
        ("5.3.1+dev0", "set OCAMLLIB"),
    ],
)
def test_a_compiler_that_cannot_be_used(waxpad, stand_in, version, reason):
    stand_in(version)
    status, _, err = waxpad("check a.ml", a_ml=HELLO)
    assert (status, err.count("\n")) == (124, 1)
    assert reason in err


def test_a_compiler_without_ocamlobjinfo(ocaml, tmp_path, monkeypatch):
    Path("bin").mkdir()
    Path("bin/ocamlc").symlink_to(Path(shutil.which("ocamlc")).resolve())
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    status, _, err = ocaml("check a.ml", a_ml=HELLO)
    assert (status, err) == (124, "waxpad: cannot run ocamlobjinfo: No such file or directory\n")


def test_a_library_without_its_sources(ocaml, tmp_path, monkeypatch):
    library = Path(subprocess.check_output(["ocamlc", "-where"], text=True).strip())
    Path("lib").mkdir()
    for interface in library.glob("*.cmi"):
        shutil.copy(interface, "lib")
    monkeypatch.setenv("OCAMLLIB", str(tmp_path / "lib"))
    status, _, err = ocaml("check a.ml", a_ml=HELLO)
    assert status == 124
    assert "lacks the sources of its standard library" in err


@pytest.mark.slow
@pytest.mark.parametrize("oldest", [False, True])
def test_input_arguments_and_status_are_as_under_ocamlrun(ocaml, monkeypatch, oldest):
    if oldest:
        use_oldest_ocaml(monkeypatch)
    outcome = ocaml("run a.ml total -x 2", stdin="4 5 6\n", a_ml=SUM)
    assert outcome == (4, b"total: 15\n", "done")
    assert on_ocamlrun(Path("a.ml"), b"4 5 6\n", ["total", "-x", "2"]) == ("total: 15\n", "done", 4)
    assert os.listdir() == ["a.ml"]


def test_arguments_that_nothing_reads_are_ignored(ocaml):
    assert ocaml("run a.ml one --two", a_ml=HELLO) == (0, b"hello\n", "")


def test_an_uncaught_exception(ocaml):
    outcome = ocaml("run a.ml", a_ml='let () = print_string "so far"; failwith "no"')
    assert outcome == (2, b"so far", 'Fatal error: exception Failure("no")\n')


def test_a_binary_and_a_dump_that_need_no_ocaml(ocaml, monkeypatch):
    source = "let () = print_int (List.length [4; 5])"
    assert ocaml("a.ml -o a.wasm", a_ml=source).status == ocaml("a.ml -o a.lambda").status == 0
    dump = Path("a.lambda").read_text()
    assert dump.startswith("(setglobal A!")
    assert len(dump) < len(whole_program(["a.ml"])) / 20
    assert ocaml("a.ml -f lambda").out.decode() == dump
    link = ocaml("link a.ml").out.decode()
    assert decode_text(link.split("#code=")[1].split("&")[0]) == dump
    monkeypatch.setenv("PATH", "")
    assert ocaml("run a.lambda") == (0, b"2", "")
    assert wasm_on_wasmtime(Path("a.wasm").read_bytes()) == ("2", "", 0)


def test_modules_beside_the_file_run_in_order(ocaml):
    outcome = ocaml(
        "run a.ml",
        a_ml="open Greeting let () = print_int (Util.twice (4 : Kinds.t))",
        greeting_ml='let () = print_string (if Util.twice 1 = 2 then "hi " else "")',
        util_ml='let hidden = 2 let twice n = hidden * n let () = print_string "util "',
        util_mli="val twice : int -> int",
        kinds_mli="type t = int",
        unused_ml="not OCaml",
    )
    assert outcome == (0, b"util hi 8", "")


@pytest.mark.parametrize("name", ["my-prog.ml", "1.ml", "list.ml", "a b!.ml", "-x.ml", "é.ml"])
def test_any_file_name(ocaml, name):
    Path(name).write_text("let () = print_int (List.length [4; 5])")
    assert ocaml(["run", "--", name]) == (0, b"2", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(ocaml, encoding):
    source = 'let () = print_string "é\r\n"\r\n'.encode(encoding)
    assert ocaml("run a.ml", a_ml=source) == (0, "é\n".encode(), "")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a_ml": "(* é *)\n(* é *) let x = y"}, "a.ml:2:17: error: Unbound value"),
        ({"a_ml": "let x = B.x", "b_ml": "\nlet x = 1 +"}, "b.ml:2:12: error: Syntax error"),
        ({"a_ml": "let x = B.x", "b_ml": "let x = A.x"}, "a.ml:1:1: error: Modules cannot use"),
        ({"a_ml": "let x = List.map", "list_ml": ""}, "list.ml, which hides the library's"),
        ({"a_ml": '\n#use "b.ml"'}, "a.ml:2:1: error: Syntax error"),
        ({"a_ml": 'let s = print_string (Str.quote "")'}, "a.ml:1:22: error: Libraries other"),
        ({"a_ml": "open Stdlib", "stdlib_ml": ""}, "stdlib.ml has the name of a part of"),
    ],
)
def test_an_error_in_the_program(ocaml, files, expected):
    status, out, err = ocaml("run a.ml --error-format short", **files)
    assert (status, out) == (128, b"")
    assert expected in err


@pytest.mark.parametrize(
    ("command", "reason"),
    [("a.ml -o a.ml", "writes no OCaml"), ("format -i a.ml", "no formatter"), ("a.mli", "an .ml")],
)
def test_a_source_is_never_replaced(waxpad, command, reason):
    assert reason in waxpad(command, a_ml=HELLO).err
    assert Path("a.ml").read_text() == HELLO


def test_only_check_shows_ocamls_warnings(ocaml):
    assert ocaml("run a.ml", a_ml="let f = function 1 -> 2") == (0, b"", "")
    status, _, err = ocaml("check a.ml --error-format json")
    warning = json.loads(err)
    assert (status, warning["severity"], warning["startColumn"]) == (0, "warning", 8)
    assert "not exhaustive" in warning["message"]


@pytest.mark.parametrize("command", ["check", "link"])
def test_an_unsupported_call_is_shown_in_the_source(ocaml, command):
    util = 'let fine = "(("\nlet save x =\n  Marshal.to_bytes x []\n'
    main = "let () = print_bytes (Util.save 1)"
    status, out, err = ocaml(f"{command} a.ml", a_ml=main, util_ml=util)
    assert (status, out) == (128, b"")
    assert "--> util.ml:3:3" in err
    assert "3 |   Marshal.to_bytes x []" in err


def test_a_trap_names_no_place_in_the_dump(ocaml):
    status, _, err = ocaml("run a.ml", a_ml="let rec f n = 1 + f n let () = print_int (f 0)")
    assert status == 1
    assert err.splitlines()[1:2] == ["  in f"]


def test_runs_at_once_share_one_cache(ocaml, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("a.ml").write_text(HELLO)
    with ThreadPoolExecutor(3) as pool:
        outputs = list(pool.map(lambda _: run("run", "a.ml").stdout, range(3)))
    assert outputs == [b"hello\n"] * 3
    (folder,) = Path("cache/waxpad").iterdir()
    assert {file.suffix for file in folder.iterdir()} == {".lambda"}
    (folder / "Stdlib.lambda").write_text("from the cache")
    assert "from the cache" in whole_program(["a.ml"])


def test_a_cache_that_cannot_be_written(ocaml, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a.ml"))
    assert ocaml("run a.ml", a_ml=HELLO) == (0, b"hello\n", "")
