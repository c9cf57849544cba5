"""The deepest trees in real Pyodide, in a browser's worker, where recursion through C is fatal."""

import shutil

from tests.machine.test_in_pyodide import ASK_WORKER, WORKER
from tests.support.browser import serving
from tests.support.shared import ROOT
from waxpad.syntax.format import format_wax

PROGRAM = """
import gc, sys
sys.path.insert(0, "/waxpad.zip")
from waxpad.base.diagnostics import CompileError
from waxpad.decompile import decompile
from waxpad.syntax.format import format_wax
from waxpad.wasm.text.parse import parse_wat

def lines(body):
    try:
        wax = decompile(parse_wat(f"(func (param i32) {body})"))
    except CompileError as error:
        return error.diagnostics[0].code
    return format_wax(wax) == wax

seen = [
    lines("local.get 0 if " * 490 + "end " * 490),
    lines("local.get 0 if " * 5000 + "end " * 5000),
    lines("block " * 5000 + "end " * 5000),
    lines("local.get 0 " + "local.get 0 i32.add " * 5000 + "drop"),
]
for before, after in (("do {", "}"), ("f(", ")"), ("", "+ 1"), ("[", "]")):
    seen.append(bool(format_wax(f"fn f() {{ {before * 500} x {after * 500} }}")))
gc.collect()
str(seen)
"""


def test_deep_code_is_decompiled_formatted_and_freed(page, tmp_path):
    format_wax("fn f() {}")  # saves the parser's tables, so that the worker needs no Lark
    shutil.copytree(ROOT / "node_modules/pyodide", tmp_path / "pyodide")
    shutil.make_archive(tmp_path / "waxpad", "zip", ROOT / "py", "waxpad")
    (tmp_path / "worker.mjs").write_text(
        WORKER.replace(
            'pyodide.FS.writeFile("/waxpad.zip", new Uint8Array(archive))',
            'pyodide.unpackArchive(archive, "zip", { extractDir: "/waxpad.zip" })',
        )
    )
    (tmp_path / "index.html").write_text("<!doctype html>")
    with serving(tmp_path) as url:
        page.goto(url)
        assert page.evaluate(ASK_WORKER, PROGRAM) == str([True, "too-deep", *[True] * 6])
