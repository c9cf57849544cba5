"""The measures. Each takes turns between the sites, and gives rows of samples."""

import json
import re
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import NamedTuple

from tests.bench.programs import Program
from tests.bench.sites import Shows

FRONT_PAGE = Shows(result=6765, wat="(func")
_seeds = count(1)


class Row(NamedTuple):
    name: str
    unit: str
    limit: float
    samples: list
    baseline: list | None = None
    """What the limit is a ratio to. Empty without upstream's site; None for an absolute limit."""


class Bench(NamedTuple):
    browser: object
    sites: list
    rounds: int
    binaries: object = None

    def profile(self):
        return self.browser.new_context(viewport={"width": 1440, "height": 900})

    @contextmanager
    def tabs(self, program, sites=None, text=None):
        with ExitStack() as stack:
            tabs = []
            for site in sites or self.sites:
                context = stack.enter_context(self.profile())
                tabs.append(site.visit(context, shows_of(program), text or program.text))
                finish_first_visit(tabs[-1])
            yield tabs

    def alternate(self, subjects, measure):
        """`measure(subject, round)` for ours and upstream's in turn; a list of samples for each."""
        samples = [[], []]
        for round in range(self.rounds):
            for subject, found in zip(subjects, samples, strict=False):
                found.append(measure(subject, round))
        return samples


def shows_of(program):
    return Shows(program.result, program.name(program.count - 1))


def finish_first_visit(tab):
    tab.settle()
    if tab.site.is_ours:
        tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    tab.page.wait_for_timeout(3000)  # By now it has stored what it keeps for later visits.


def _retype_digit(program, tab, round):
    """Changes the last digit of a constant in the middle of the file."""
    constant, digit = program.constant(program.count // 2), round % 9 + 1
    tab.select(f"= {constant // 10}", 1)
    return tab.edit(str(digit), Shows(program.result + digit, constant + digit))


def edit(bench, lines, limit):
    program = Program(lines)
    with bench.tabs(program) as tabs:
        samples = bench.alternate(tabs, partial(_retype_digit, program))
    yield Row(f"Edit in a function, {lines:,} lines", "ms", limit, *samples)


def add_function(bench):
    program = Program(1750)

    def add(tab, round):
        # With no `main` the first export runs, so the new function gives the new result.
        value = 7_000_000 + round
        tab.select("", 0)
        return tab.edit(f"#[export]\nfn new_{round}() -> i32 {{ {value}; }}\n", Shows(value, value))

    with bench.tabs(program, text=program.text.replace('"main"', '"run"')) as tabs:
        yield Row("Add a function at the top, 1,750 lines", "ms", 0.15, *bench.alternate(tabs, add))


def change_signature(bench):
    program = Program(1750)
    # The caller's literal fits either type. Added to itself it overflows an i32, but not an i64.
    text = program.text.replace("(3, 4);", "(3, 4) + fits(0x40000000);")
    text += "\nfn fits(wide: i32) -> i32 {\n    wide + wide >s 0;\n}\n"

    def change(tab, round):
        is_wide = round % 2 == 0
        type = "i64" if is_wide else "i32"
        tab.select("fn fits(wide: ", len(type))
        return tab.edit(type, Shows(program.result + is_wide, f"$wide {type}"))

    with bench.tabs(program, text=text) as tabs:
        yield Row("Change a signature, 1,750 lines", "ms", 0.15, *bench.alternate(tabs, change))


def paste(bench):
    def replace_all(tab, round):
        program = Program(1750, next(_seeds))
        tab.select("", None)
        return tab.edit(program.text, shows_of(program))

    with bench.tabs(Program(90)) as tabs:
        yield Row("Paste 1,750 new lines", "ms", 1.0, *bench.alternate(tabs, replace_all))


def _visit_link(site, context):
    program = Program(90, next(_seeds))
    return site.visit(context, shows_of(program), program.text)


def front_page(bench):
    def visit(site, round):
        with bench.profile() as context:
            return site.visit(context, FRONT_PAGE).first_output_ms

    yield Row("First visit, front page", "ms", 1.0, *bench.alternate(bench.sites, visit))


def first_link(bench):
    def visit(site, round):
        with bench.profile() as context:
            return _visit_link(site, context).first_output_ms

    yield Row("First visit, link to new code", "ms", 4.5, *bench.alternate(bench.sites, visit))


def later_link(bench):
    def visit(earlier, round):
        tab = _visit_link(earlier.site, earlier.page.context)
        tab.settle()
        tab.page.close()
        return tab.first_output_ms

    with bench.tabs(Program(90)) as tabs:
        for tab in tabs:
            tab.page.close()
        yield Row("Later visit, link to new code", "ms", 2.5, *bench.alternate(tabs, visit))


def download(bench):
    ours = bench.sites[0]
    ours.sent.clear()
    with bench.profile() as context:
        _visit_link(ours, context).settle()
    names = [name for name, _ in ours.sent]
    # The service worker fetches the rest of the site once the compiler is up.
    sent = (
        ours.sent[: names.index("service-worker.js")] if "service-worker.js" in names else ours.sent
    )
    page = sum(size for name, size in sent if not re.match(r"pyodide\.|python-", name))
    yield Row("Download before the first compile", "MB", 6, [sum(size for _, size in sent) / 1e6])
    yield Row("The page's part of that", "KB", 300, [page / 1e3])


_COLD_COMPILE = """
import _tracemalloc, gc, json, time
from waxpad.bridge import Bridge

def compile_cold(text):
    bridge = Bridge()
    bridge.handle("document.update", json.dumps({"text": text, "language": "wax", "defines": {}}))
    assert bridge.session.documents[""].wasm

def seconds(text):
    gc.collect()
    start = time.perf_counter()
    compile_cold(text)
    return time.perf_counter() - start

def peak_bytes(text):
    gc.collect()  # It empties the free lists, whose objects would not be counted.
    _tracemalloc.start()
    compile_cold(text)
    peak = _tracemalloc.get_traced_memory()[1]
    _tracemalloc.stop()
    return peak
"""


def scaling(bench):
    texts = [Program(lines).text for lines in (8640, 868)]
    with bench.tabs(Program(90), bench.sites[:1]) as (tab,):
        tab.python(_COLD_COMPILE)
        times = bench.alternate(texts, lambda text, _: 1e3 * tab.python(f"seconds({text!r})"))
        peaks = [[tab.python(f"peak_bytes({text!r})") / 1e6] for text in texts]
    yield Row("Cold compile of 10 times the lines, time", "ms", 11, *times)
    yield Row("Cold compile of 10 times the lines, memory", "MB", 11, *peaks)


# Each edit makes a text that is new, and waits for the page to catch up.
_EDIT_MANY = """async ([first, last]) => {
    for (let edit = first; edit < last; edit++) {
        const view = editorView();
        const found = [...view.state.doc.toString().matchAll(/(?<=let total = )\\d+/g)];
        const {index: from, 0: old} = found[edit % found.length];
        const ready = shown('body[data-state="ready"] [data-testid="result"]', "");
        const changes = {from, to: from + old.length, insert: String(5000 + edit)};
        view.dispatch({changes, selection: {anchor: from}});
        await ready;
    }
}"""


def memory(bench):
    sizes = []
    with bench.tabs(Program(420), bench.sites[:1]) as (tab,):
        for edits in ([0, 100], [100, 2000]):
            tab.page.evaluate(_EDIT_MANY, edits)
            sizes.append([tab.heap_bytes() / 1e6])
    yield Row("Worker memory after 2,000 edits, to after 100", "MB", 1.2, *reversed(sizes))


def _longest_task_of(tab, browser, work):
    """From a trace, since a page is told of no task that is shorter than 50 ms."""
    browser.start_tracing(page=tab.page, categories=["toplevel", "blink.user_timing"])
    tab.page.evaluate("performance.mark('this thread')")
    work()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    (mark,) = [event for event in events if event["name"] == "this thread"]
    durations = [
        event.get("dur", 0)
        for event in events
        if (event["pid"], event["tid"]) == (mark["pid"], mark["tid"])
    ]
    return max(durations) / 1e3


def longest_task(bench):
    program = Program(8600)
    constant = program.constant(program.count // 2)

    def type_a_term(tab, round):
        terms = [135_791 + earlier for earlier in range(round + 1)]
        tab.select(f"= {constant}", 0)
        shows = tab.site.output(Shows(program.result + sum(terms), terms[-1]))
        tab.page.evaluate("args => { window.output = shown(...args) }", shows)

        def work():
            tab.page.keyboard.type(f" + {terms[-1]}", delay=120)
            tab.page.evaluate("output")
            tab.page.wait_for_timeout(3000)  # What a page does once the typing pauses counts too.

        return _longest_task_of(tab, bench.browser, work)

    with bench.tabs(program) as tabs:
        samples = bench.alternate(tabs, type_a_term)
    yield Row("Longest main-thread task, typing in 8,600 lines", "ms", 0.02, *samples)


MEASURES = {
    "edit-90": partial(edit, lines=90, limit=0.30),
    "edit-420": partial(edit, lines=420, limit=0.15),
    "edit-1750": partial(edit, lines=1750, limit=0.05),
    "edit-8600": partial(edit, lines=8600, limit=0.02),
    "add-function": add_function,
    "signature": change_signature,
    "paste": paste,
    "front-page": front_page,
    "first-link": first_link,
    "later-link": later_link,
    "download": download,
    "scaling": scaling,
    "memory": memory,
    "longest-task": longest_task,
}
