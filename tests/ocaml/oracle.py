"""Runs an OCaml source with real OCaml and as Wasm, so that the two can be compared."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
import wasmtime

import waxpad
from tests.cli.processes import run
from tests.ocaml.engines import engine
from waxpad.ocaml.toolchain import whole_program


class Outcome(NamedTuple):
    """The streams are read as Latin-1, which keeps any bytes and gives a readable difference."""

    out: str
    err: str
    status: int

    @classmethod
    def of(cls, out, err, status):
        return cls(out.decode("latin-1"), err.decode("latin-1"), status)


def need_ocaml():
    """The version on the path, such as (5, 3). Without one the test skips; in CI it fails."""
    if not shutil.which("ocamlc"):
        _lacking("there is no ocamlc on the path")
    version = subprocess.check_output(["ocamlc", "-version"], text=True)
    return tuple(map(int, version.split(".")[:2]))


def use_oldest_ocaml(monkeypatch):
    if not (prefix := os.environ.get("WAXPAD_OLDEST_OCAML")):
        _lacking("WAXPAD_OLDEST_OCAML does not name the folder of an OCaml 4.14")
    monkeypatch.setenv("PATH", f"{prefix}/bin", prepend=os.pathsep)
    monkeypatch.setenv("OCAML_PREFIX", prefix)
    monkeypatch.setenv("OCAMLLIB", f"{prefix}/lib/ocaml")
    assert need_ocaml() == (4, 14)


def _lacking(what):
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"{what}; .ci/run shows how to install one")


def on_ocamlrun(path, stdin=b"", arguments=()):
    need_ocaml()
    with TemporaryDirectory() as folder:
        shutil.copy(path, folder)
        subprocess.run(["ocamlc", "-w", "-a", path.name, "-o", "a.byte"], cwd=folder, check=True)
        command = ["ocamlrun", "a.byte", *arguments]
        done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, timeout=120)
    return Outcome.of(done.stdout, done.stderr, done.returncode)


def as_wasm(path, stdin=b"", arguments=()):
    """On wasmtime, or on our interpreter if it switches stacks, which aborts wasmtime."""
    need_ocaml()
    wax = waxpad.convert(whole_program([path]), source="lambda", target="wax")
    runner = wasm_on_interpreter if switches_stacks(wax) else wasm_on_wasmtime
    return runner(waxpad.convert(wax, source="wax"), stdin, arguments)


def switches_stacks(wax):
    return bool(re.search(r"^tag ocaml_effect\b|^type \w+ = cont ", wax, re.M))


def wasm_on_interpreter(wasm, stdin=b"", arguments=()):
    with TemporaryDirectory() as folder:
        Path(folder, "a.wasm").write_bytes(wasm)
        done = run("run", "a.wasm", "--", *arguments, input=stdin, cwd=folder)
    return Outcome.of(done.stdout, done.stderr, done.returncode)


def wasm_on_wasmtime(wasm, stdin=b"", arguments=()):
    """A trap gives status 1 and its message, as in `waxpad run`."""
    store, linker = wasmtime.Store(engine()), wasmtime.Linker(engine())
    printed, trap, status = bytearray(), b"", 0
    signature = wasmtime.FuncType([wasmtime.ValType.i32()], [])
    linker.define_func("host", "print_byte", signature, printed.append)
    linker.define_wasi()
    with TemporaryDirectory() as folder:
        given, out, err = (Path(folder, name) for name in ("in", "out", "err"))
        given.write_bytes(stdin)
        wasi = wasmtime.WasiConfig()
        wasi.argv = ["a.wasm", *arguments]
        wasi.stdin_file, wasi.stdout_file, wasi.stderr_file = given, out, err
        store.set_wasi(wasi)
        try:
            instance = linker.instantiate(store, wasmtime.Module(engine(), wasm))
            instance.exports(store)["main"](store)
        except wasmtime.ExitTrap as exited:
            status = exited.code
        except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
            trap, status = f"trap: {error}".encode(), 1
        return Outcome.of(printed + out.read_bytes(), err.read_bytes() + trap, status)


def assert_like_ocaml(path, stdin=b"", arguments=()):
    expected = on_ocamlrun(path, stdin, arguments)
    assert expected != ("", "", 0), "the program shows nothing to compare"
    assert as_wasm(path, stdin, arguments) == expected
