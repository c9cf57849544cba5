"""`python3 build.py bench`: prints medians and ratios, as a Markdown table."""

import os
import platform
import shutil
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench import (
    binaries,
    interpreter,
    marking,
    measures,
    ocaml,
    profiling,
    shared_links,
    wat_edits,
)
from tests.bench.measures import Bench
from tests.bench.sites import hosted
from waxpad_build.chromium import ensure_chromium
from waxpad_build.project import BuildError

MEASURES = {
    **measures.MEASURES,
    **shared_links.MEASURES,
    **wat_edits.MEASURES,
    **binaries.MEASURES,
    **marking.MEASURES,
    **profiling.MEASURES,
    **ocaml.MEASURES,
}


def run(site, peer, samples, only, rounds):
    """Whether every target that was measured holds."""
    names = [*MEASURES, "interpreter"]
    for prefix in only:
        if not any(name.startswith(prefix) for name in names):
            raise BuildError(f"there is no measure {prefix}; there are {', '.join(names)}")
    if peer and not (peer / "playground.html").is_file():
        raise BuildError(f"{peer} has no playground.html, so it is not a copy of upstream's site")
    chosen = [name for name in names if name.startswith(tuple(only) or "")]
    if samples is None and set(chosen) & set(binaries.MEASURES):
        print("The binaries' rows need --binaries.")
        chosen = [name for name in chosen if name not in binaries.MEASURES]
    elif samples and (lacking := binaries.what_lacks(samples)):
        raise BuildError(f"the binaries' rows need {lacking}")
    if set(chosen) & set(ocaml.MEASURES) and not shutil.which("ocamlc"):
        print("The OCaml rows need an ocamlc on the path.")
        chosen = [name for name in chosen if name not in ocaml.MEASURES]
    in_browser = [MEASURES[name] for name in chosen if name in MEASURES]
    holds = not in_browser or _in_browser(in_browser, site, peer, samples, rounds)
    if "interpreter" in chosen:
        print()
        holds &= interpreter.main() == 0
    return holds


def _in_browser(chosen, site, peer, samples, rounds):
    holds = True
    with ExitStack() as stack:
        sites = [stack.enter_context(hosted(site, ""))]
        if peer:
            sites.append(stack.enter_context(hosted(peer, "playground.html")))
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = stack.enter_context(chromium.launch(executable_path=ensure_chromium()))
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"Chromium {browser.version}, {machine}; medians of {rounds}\n")
        print("| Measure | Waxpad | Against | Ratio | At most | |\n|---|--:|--:|--:|--:|---|")
        for measure in chosen:
            for row in measure(Bench(browser, sites, rounds, samples)):
                cells, is_missed = _cells(row)
                holds &= not is_missed
                print(f"| {' | '.join(cells)} |", flush=True)
    return holds


def _cells(row):
    def amount(value):
        return f"{value:,.{2 if row.unit == 'MB' else 0}f} {row.unit}"

    ours = median(row.samples)
    if row.baseline == []:
        return [row.name, amount(ours), "", "", f"{row.limit}", "needs --peer"], False
    if row.baseline is None:
        figure, cells = ours, ["", "", f"{row.limit} {row.unit}"]
    else:
        figure = ours / median(row.baseline)
        cells = [amount(median(row.baseline)), f"{figure:#.3g}", f"{row.limit}"]
    is_missed = figure > row.limit
    return [row.name, amount(ours), *cells, "MISSED" if is_missed else "holds"], is_missed
