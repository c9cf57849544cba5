"""Translated OCaml in Chromium, against the same program's bytecode in ocamlrun."""

import subprocess
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import waxpad
from tests.bench.measures import Row
from waxpad.ocaml.toolchain import whole_program

KERNELS = Path(__file__).with_name("ocaml_kernels")

# The time includes compiling the module, as that of ocamlrun includes loading the bytecode.
_RUN = """async bytes => {
    let printed = "", memory;
    const fd_write = (fd, pieces, count, written) => {
        let total = 0;
        for (let piece = 0; piece < count; piece++) {
            const [start, size] = new Uint32Array(memory.buffer, pieces + 8 * piece, 2);
            printed += new TextDecoder().decode(new Uint8Array(memory.buffer, start, size));
            total += size;
        }
        new DataView(memory.buffer).setUint32(written, total, true);
        return 0;
    };
    const wasi = new Proxy({fd_write}, {get: (known, name) => known[name] ?? (() => 0)});
    const wasm = new Uint8Array(bytes), start = performance.now();
    const {instance} = await WebAssembly.instantiate(wasm, {wasi_snapshot_preview1: wasi});
    memory = instance.exports.memory;
    instance.exports.main();
    return [performance.now() - start, printed];
}"""


def _in_chromium(bench, wasm):
    with bench.profile() as context:  # A new one has no code that the last round optimized.
        return context.new_page().evaluate(_RUN, list(wasm))


def _in_ocamlrun(bytecode):
    start = time.perf_counter()
    printed = subprocess.check_output(["ocamlrun", bytecode], text=True)
    return 1e3 * (time.perf_counter() - start), printed


def kernel(bench, name):
    source = KERNELS / f"{name}.ml"
    wasm = waxpad.convert(whole_program([source]), source="lambda")
    with TemporaryDirectory() as folder:
        Path(folder, source.name).write_bytes(source.read_bytes())
        subprocess.run(["ocamlc", source.name, "-o", "kernel.byte"], cwd=folder, check=True)
        engines = partial(_in_chromium, bench, wasm), partial(_in_ocamlrun, f"{folder}/kernel.byte")
        ours, theirs = bench.alternate(engines, lambda run, _: run())
    assert len({printed for _, printed in ours + theirs}) == 1, (ours, theirs)
    times = [[ms for ms, _ in runs] for runs in (ours, theirs)]
    yield Row(f"OCaml kernel, {name}, against ocamlrun", "ms", 1.0, *times)


MEASURES = {
    f"ocaml-{name}": partial(kernel, name=name) for name in ("recursion", "arrays", "allocation")
}
