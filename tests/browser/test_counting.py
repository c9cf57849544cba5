"""The counting copy in Chromium, with the page's own runner and host."""

from base64 import b64decode

import pytest

from tests.decompile import legacy_programs
from tests.lessons.examples import KNOWN
from tests.machine.programs import EVERYTHING, GENERATOR, KEPT_GENERATOR
from tests.machine.test_fibers import NESTED, SWITCHING
from tests.support.counted import Engine, Project
from tests.support.linked import DIVIDING, LIBRARY, LINKED
from waxpad.running.plan import default_export

MOST_SINGLE_STEPS = 100_000
# The interpreter takes too long over the examples' own arguments, and a whole picture.
SMALLER = {"Eight queens": ("5",), "Random numbers: π": ("100",), "Sieve of primes": ("2000",)}
CALLED = [
    title for title, known in KNOWN.items() if "main.js" not in known.files and not known.summary
]


@pytest.fixture(scope="module")
def engine(launch_chromium):
    with launch_chromium("--js-flags=--wasm-wasmfx") as browser:
        yield Engine(browser.new_page())


def checked(engine, project, call=None, texts=()):
    """The run must end as a plain one does, with the interpreter's counts."""
    call = call or default_export(project.members[-1].program.module)
    plain, (job, counted) = engine.plain(project, call, texts), engine.counted(project, call, texts)
    profile = project.interpreted(call, texts)
    if profile["total"] <= MOST_SINGLE_STEPS:
        project.check(profile, call, texts)
    if plain["ending"]["kind"] == "refused":
        assert counted["ending"]["kind"] == "refused"
        return profile
    assert project.profile(job, b64decode(counted["report"])) == profile
    for run, document, method in ((plain, project.main, "run"), (counted, job, "profile")):
        stack = run["ending"].pop("stack", [])
        run["ending"] |= {"ms": 0, "at": project.ask(document, f"{method}.frames", frames=stack)}
    assert (counted["ending"], counted["printed"]) == (plain["ending"], plain["printed"])
    return profile


@pytest.mark.parametrize("title", CALLED)
def test_example(engine, title):
    known = KNOWN[title]
    files = {name: text.replace("SIZE = 360", "SIZE = 12") for name, text in known.files.items()}
    if title == "Two modules, one table":
        files = dict(reversed(files.items()))
    profile = checked(engine, Project(files), texts=SMALLER.get(title, known.args))
    assert sum(count for file in profile["files"] for _, count in file["lines"]) > 0


@pytest.mark.parametrize("name", LINKED)
def test_linked_modules(engine, name):
    checked(engine, Project(LINKED[name].files))


def test_a_trap_in_a_library_has_its_lines(engine):
    checked(engine, Project({"app.wax": DIVIDING, "lib.wat": LIBRARY}), texts=["0"])


@pytest.mark.parametrize("seed", range(6))
def test_random_legacy_exceptions(engine, seed):
    project = Project({"random.wat": legacy_programs.Generator(seed).module()})
    for index in range(legacy_programs.FUNCTIONS):
        checked(engine, project, f"f{index}", [str(legacy_programs.ARGUMENTS[(seed + index) % 5])])


def test_every_kind_of_state_and_a_start_function(engine):
    text = EVERYTHING.replace('(import "env" "random" (func $random (result i32)))', "").replace(
        '(import "env" "same" (func $same (param anyref) (result anyref)))',
        """(import "host" "random_below" (func $below_host (param i32) (result i32)))
        (func $random (result i32) (call $below_host (i32.const 0x7fffffff)))
        (func $same (param anyref) (result anyref) (local.get 0))""",
    )
    profile = checked(engine, Project({"a.wat": text}), texts=["9"])
    roots = [frame["function"] for frame in profile["tree"] if frame["parent"] is None]
    assert len(roots) == 2


def test_an_exit_and_a_start_function_that_ends_in_the_host(engine):
    text = """(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
      (import "host" "print_i32" (func $print (param i32)))
      (func $first (call $print (i32.const 1))) (start $first)
      (func (export "_start") (call $exit (i32.const 3)) (nop))"""
    assert checked(engine, Project({"a.wat": text}))["total"] == 5


@pytest.mark.parametrize(
    ("files", "texts"),
    [({"a.wat": GENERATOR}, ["5"]), ({"a.wax": NESTED}, []), ({"a.wat": SWITCHING}, [])],
    ids=["generator", "nested", "switch"],
)
def test_continuations(engine, files, texts):
    project = Project(files)
    assert engine.plain(project, texts=texts)["ending"]["kind"] == "returned"
    checked(engine, project, texts=texts)


def test_a_continuation_from_an_earlier_call(engine):
    project = Project({"a.wat": KEPT_GENERATOR})
    job, run = engine.counted(project, times=2)
    functions = project.profile(job, b64decode(run["report"]))["functions"]
    found = [[each[key] for key in ("name", "calls", "own", "total")] for each in functions]
    assert found == [["next", 1, 8, 11], ["again", 0, 3, 3]]


def test_a_stack_that_overflows(engine):
    project = Project({"a.wax": "#[export] fn down(n: i32) -> i32 {\n down(n + 1) + 1; }"})
    job, run = engine.counted(project, texts=["0"])
    assert run["ending"]["reason"] == "call stack exhausted"
    assert project.ask(job, "profile.frames", frames=run["ending"]["stack"])[-1]["line"] == 2
    (down,) = project.profile(job, b64decode(run["report"]))["functions"]
    assert down["calls"] > 1000 and down["counts"] == [down["calls"]] * 4 + [0] * 3


def test_a_budget_ends_a_run_that_catches_everything(engine):
    text = '(func (export "f") (loop $a (try_table (catch_all $a) (loop $b (br $b)))))'
    project = Project({"a.wat": text})
    job, run = engine.counted(project, budget=1000)
    assert run["ending"] == {"kind": "failed", "reason": "It went over its budget."}
    assert project.profile(job, b64decode(run["report"]))["total"] > 1000
