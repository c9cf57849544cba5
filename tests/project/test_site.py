import ast
import gzip
import lzma
import marshal
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.browser.playground import Playground, main_returning
from waxpad_build.image import NOT_IN_THE_PAGE
from waxpad_build.in_pyodide.modules import module_name
from waxpad_build.project import PACKAGE

SHIPPED = [
    path
    for path in PACKAGE.rglob("*.py")
    if not any(path.is_relative_to(PACKAGE / name) for name in NOT_IN_THE_PAGE)
]


@pytest.fixture(scope="module")
def image(site_dir):
    (archive,) = site_dir.glob("assets/python-*.zip")
    return archive


def run_in_image(image, script):
    command = ["node", Path(__file__).with_name("run_in_image.mjs"), image]
    done = subprocess.run(command, input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_library_is_trimmed_bytecode(image):
    first = marshal.loads(lzma.decompress(zipfile.ZipFile(image).read("first.pack")))
    names = [*first, *marshal.loads(first["catalogue"])]
    assert "json/__init__.pyc" in first and "lark/__init__.pyc" in names
    assert [name for name in names if name.endswith(".py")] == []
    unwanted = ("micropip", "unittest", "pydoc", "asyncio", "ssl")
    assert [name for name in names if name.startswith(unwanted)] == []


def test_a_layer_is_downloaded_when_it_is_first_imported(image):
    script = """
from waxpad.bridge.opening import Document, answers, update
text = "#[export] fn f() -> i32 { 1; }"
compiled = update(document := Document(), "wax", {}, text=text)
answers(document, None)
print(compiled["counts"]["error"])
import waxpad.decompile.names, waxpad.decompile.lift
"""
    before, *downloads = run_in_image(image, script).splitlines()
    assert before == "0"
    assert downloads.count("downloaded decompile") == 1 and "downloaded lark" not in downloads


def test_every_import_in_our_package_works_on_the_trimmed_library(image):
    modules = {module_name(path.relative_to(PACKAGE.parent).as_posix()) for path in SHIPPED}
    for path in SHIPPED:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    script = f"""
import importlib, os, traceback, waxpad
from waxpad.parsing.grammars import load_parser, precompile
for name in {sorted(modules - {"_typeshed"})}:
    importlib.import_module(name)
(package,) = waxpad.__path__
files = lambda: {{name for _, _, names in os.walk(package) for name in names}}
shipped = files()
assert {{"wax.lark", "lambda.lark"}} <= shipped
precompile(package)
assert files() == shipped, "the shipped tables were not the ones wanted"
# These import more of the library behind our back.
assert 7**20000 // 7**9000 == 7**11000 and "\\u00e9".encode("unicode_escape")
try:
    load_parser("missing")
except OSError:
    print(traceback.format_exc())
"""
    traceback = run_in_image(image, script)
    assert re.search(r'waxpad/parsing/grammars.py", line \d+, in load_parser', traceback)


def test_the_download_before_the_first_compile_is_small(site_dir, site_url, context):
    fetched = set()
    context.on("request", lambda request: fetched.add(request.url.partition("#")[0]))
    page = context.new_page()
    page.goto(site_url)
    page.wait_for_selector("body[data-compiler=ready][data-state=ready]")
    names = [url.removeprefix(site_url) or "index.html" for url in fetched if site_url in url]
    sizes = {name: len(gzip.compress((site_dir / name).read_bytes(), 6)) for name in names}
    python = sum(size for name, size in sizes.items() if re.search(r"/pyodide-|\.zip$", name))
    print(f"{sum(sizes.values()):,} bytes with gzip, of which Python is {python:,}")
    assert python > 3_000_000, "the worker's requests were not seen"
    assert sum(sizes.values()) < 6_000_000, sizes
    assert sum(sizes.values()) - python < 300_000, sizes


def test_every_asset_has_a_hash_in_its_address(site_dir):
    assets = [path for path in (site_dir / "assets").rglob("*") if path.is_file()]
    names = [path.relative_to(site_dir).as_posix() for path in assets]
    assert len(names) > 5
    assert [name for name in names if not re.search(r"-([0-9A-Z]{8}|[0-9a-f]{16})\b", name)] == []


def test_the_notices_cover_what_the_site_ships(site_dir):
    notices = (site_dir / "notices.txt").read_text()
    titles = re.findall(r"^={79}\n(\S+).*\n={79}$", notices, re.MULTILINE)
    indirect = {"style-mod", "@lezer/common"}
    assert {"Waxpad", "pyodide", "lark", "preact", "@codemirror/view", *indirect} <= set(titles)
    assert {"pyelftools", "demangle"} <= set(titles) and "Tomer Filiba" in notices
    for licence in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "SIL OPEN FONT"):
        assert licence in notices
    assert "ocsigen/wax" in notices


def test_the_first_compile_needs_no_further_pack_of_python(site_url, context):
    pad = Playground(context.new_page())
    pad.page.goto(site_url)
    assert pad.open(main_returning("6 * 7")).shown_result() == "42"
    late = "import sitecustomize as s; ' '.join(set(s.packs.imported) & set(s.packs.catalogue))"
    assert pad.compiler().evaluate("code => pyodide.runPython(code)", late) == ""
