"""Opening other people's binaries, against `wasm2wat` on the same file."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.bench.measures import Row
from tests.bench.programs import Program
from waxpad.wasm.binary.decode import skim

SMALL, LARGE = "sql-wasm.wasm", "esbuild.wasm"
CHOOSING_MS = 1000  # how long the file dialog is open
_TREE = 'body:has([data-testid="binary"]) [data-testid="tree"][data-stale="false"]'
_CODE = '[data-testid="outline-code"]'
_NOTE_INPUT = "addEventListener('input', (event) => { window.editedAt = event.timeStamp }, true)"


def what_lacks(folder):
    lacking = [str(folder / name) for name in (SMALL, LARGE) if not (folder / name).is_file()]
    return " and ".join(lacking if shutil.which("wasm2wat") else [*lacking, "wabt's wasm2wat"])


def _wasm2wat_ms(path):
    start = time.perf_counter()
    subprocess.run(["wasm2wat", path, "-o", os.devnull], check=True)
    return 1e3 * (time.perf_counter() - start)


def _until_shown(tab, selector, text, act):
    """The milliseconds from the last key or input of `act` to the frame that shows the text."""
    tab.page.evaluate("args => { window.output = shown(...args) }", [selector, text])
    act()
    return tab.page.evaluate("output.then(time => time - editedAt)")


@contextmanager
def _opened(bench, path, selector=_TREE, text="Imports"):
    """A new tab that has opened its first binary, and the time until it showed the text."""
    with bench.tabs(Program(90), bench.sites[:1]) as (tab,):
        with tab.page.expect_file_chooser() as dialog:
            # The browser is asked to catch dialogs in the background; this call outlasts that.
            tab.page.evaluate(_NOTE_INPUT)
            tab.page.keyboard.press("ControlOrMeta+o")
        tab.page.wait_for_timeout(CHOOSING_MS)
        yield tab, _until_shown(tab, selector, text, lambda: dialog.value.set_files(path))


def _peak_megabytes(browser):
    """Of the largest renderer, which is the page with its workers. It needs Linux."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = [process["id"] for process in processes if process["type"] == "renderer"]
    peaks = [re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{id}/status").read_text()) for id in ids]
    return max(int(peak[1]) for peak in peaks) / 1e3


def first_rows(bench, name, label, limit):
    path, ours, theirs = bench.binaries / name, [], []
    for _ in range(bench.rounds):
        with _opened(bench, path) as (_, elapsed):
            ours.append(elapsed)
        theirs.append(_wasm2wat_ms(path))
    yield Row(f"A binary's first rows: {label}", "ms", limit, ours, theirs)


def _find(tab, selector, typed):
    """A name is searched for as it is typed, and a function's number is chosen with Enter."""
    box = tab.page.get_by_role("combobox", name="Search the binary")
    act = partial(box.fill, str(typed))
    if isinstance(typed, int):
        act()
        tab.settle()
        act = partial(box.press, "Enter")
    elapsed = _until_shown(tab, selector, "", act)
    tab.settle()
    return elapsed


def finding(bench):
    """Each time is added to that from choosing the file until the entry point is shown as Wax."""
    path = bench.binaries / LARGE
    module = skim(path.read_bytes(), is_valid=True).module
    first = len(module.imports_of("func"))
    by_size = sorted(range(len(module.functions)), key=lambda at: module.functions[at].size)
    median, large, largest = (first + by_size[int(n * len(by_size))] for n in (0.5, 0.99, 0.99999))
    wanted = {
        "A search by name in esbuild": ('#outline-list[data-search="resume"]', "resume"),
        "Its median function as Wax": (f'{_CODE}[data-shown="func {median}"]', median),
        "Its 99th percentile (20 KB) as Wax": (f'{_CODE}[data-shown="func {large}"]', large),
        "Its largest function (200 KB) as Wax": (f'{_CODE}[data-shown="func {largest}"]', largest),
    }
    samples, theirs, begun = {label: [] for label in wanted}, [], []
    first_lines = f'{_CODE}[data-begun="func {largest}"]'
    for _ in range(bench.rounds):
        with _opened(bench, path, f"{_CODE}[data-shown]", "") as (tab, opening):
            tab.settle()
            tab.page.evaluate("selector => { window.begun = shown(selector, '') }", first_lines)
            for label, (selector, typed) in wanted.items():
                samples[label].append(opening + _find(tab, selector, typed))
            begun.append(opening + tab.page.evaluate("begun.then(time => time - editedAt)"))
        theirs.append(_wasm2wat_ms(path))
    for label, ours in {**samples, "The first lines of that": begun}.items():
        yield Row(label, "ms", 0.6, ours, theirs)


def memory(bench):
    with _opened(bench, bench.binaries / LARGE) as (tab, _):
        tab.settle()
        tab.page.wait_for_timeout(10_000)  # The index is made meanwhile.
        yield Row(
            "The page's peak memory with esbuild", "MB", 428, [_peak_megabytes(bench.browser)]
        )


MEASURES = {
    "binary-small": partial(first_rows, name=SMALL, label="sql.js, 0.7 MB", limit=3),
    "binary-large": partial(first_rows, name=LARGE, label="esbuild, 14 MB", limit=0.5),
    "binary-finding": finding,
    "binary-memory": memory,
}
