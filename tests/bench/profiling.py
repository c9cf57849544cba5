"""A profiled run against a plain one, each timed by the page's runner as it times any call."""

from tests.bench.interpreter import KERNELS, kernel
from tests.bench.measures import Row
from tests.support.counted import Engine, Project
from tests.support.shared import ROOT

LIMIT = 4


def _compare(bench, name, files, argument):
    project, results = Project(files), set()
    with bench.profile() as context:
        engine = Engine(context.new_page())

        def time(is_counted, round):
            if is_counted:
                _, run = engine.counted(project, texts=[argument])
            else:
                run = engine.plain(project, texts=[argument])
            results.add(run["ending"]["values"][0]["text"])
            return run["ending"]["ms"]

        samples = bench.alternate([True, False], time)
    assert len(results) == 1
    yield Row(f"A profiled run against a plain one, {name}", "ms", LIMIT, *samples)


def loop(bench):
    return _compare(bench, "a loop", {"loop.wasm": kernel(*KERNELS["integer"])}, "100000000")


def recursion(bench):
    text = (ROOT / "static/examples/fibonacci.wax").read_text("utf-8")
    return _compare(bench, "naive Fibonacci", {"fibonacci.wax": text}, "38")


MEASURES = {"profile-loop": loop, "profile-recursion": recursion}
