"""A link made by Share, followed on a slow line: its first output, and a first edit at once."""

from contextlib import ExitStack
from itertools import count

from tests.bench.line import Line
from tests.bench.measures import Row, finish_first_visit, shows_of
from tests.bench.programs import Program
from tests.bench.sites import Shows

_LINES = 75
_seeds = count(1)


def _shared(bench):
    """A new program for each round, with the fragment of the link that Share makes for it."""
    programs = [Program(_LINES, next(_seeds)) for _ in range(bench.rounds)]
    with bench.profile() as context:
        links = []
        for program in programs:
            tab = bench.sites[0].visit(context, shows_of(program), program.text)
            tab.settle()
            tab.page.get_by_role("button", name="QR code, embed").click()
            link = tab.page.get_by_role("dialog").get_by_role("textbox").input_value()
            links.append((program, link[link.index("#") :]))
            tab.page.close()
    return links


def _follow(site, context, program, link):
    """The milliseconds from the address to the first output, and to the answer to an edit."""
    constant = program.constant(0)
    with site.behind(Line(10e6, 0.040)):
        tab = site.follow(context, shows_of(program), link)
        answered = tab.edit_at_once(
            f"= {constant // 10}", "7", Shows(program.result + 7, constant + 7)
        )
    tab.settle()
    tab.page.close()
    return tab.first_output_ms, answered


def _rows(visit, limits, samples):
    for index, (what, limit) in enumerate(zip(("output", "edit"), limits, strict=True)):
        times = [[pair[index] for pair in pairs] for pairs in samples]
        yield Row(f"Shared link on a slow line, {visit} visit: first {what}", "ms", limit, *times)


def first_visit(bench):
    links = _shared(bench)

    def visit(site, round):
        with bench.profile() as context:
            return _follow(site, context, *links[round])

    yield from _rows("first", (0.7, 3.5), bench.alternate(bench.sites, visit))


def later_visit(bench):
    links, earlier = _shared(bench), Program(_LINES)
    with ExitStack() as stack:
        visitors = [(site, stack.enter_context(bench.profile())) for site in bench.sites]
        for site, context in visitors:
            tab = site.visit(context, shows_of(earlier), earlier.text)
            finish_first_visit(tab)
            tab.page.close()
        samples = bench.alternate(visitors, lambda visitor, round: _follow(*visitor, *links[round]))
    yield from _rows("later", (1.0, 1.5), samples)


MEASURES = {"shared-first": first_visit, "shared-later": later_visit}
