"""Profiles against the interpreter's steps, with the counting copy run in wasmtime."""

import random
from base64 import b64decode

import pytest
import wasmtime

from tests.decompile import programs
from tests.machine.programs import GENERATOR, LISTS, wasm
from tests.support.counted import Project
from tests.support.engine import engine
from waxpad.running.profile import copies, counters, stepped, summary


class InWasmtime:
    """The copy of a module that imports nothing and has no start function."""

    def __init__(self, project, data=None):
        self.project, self.store = project, wasmtime.Store(engine())
        self.job, self.planned = project.begin(data=data)
        self.on_tick = lambda: None
        tick = wasmtime.Func(self.store, wasmtime.FuncType([], []), lambda: self.on_tick())
        self.counters = self._instance(self.planned["counters"], [tick])
        shared = [self.counters["memory"], self.counters["table"]]
        self.exports = self._instance(self.planned["modules"][-1], shared)

    def _instance(self, digits, imports):
        module = wasmtime.Module(engine(), b64decode(digits))
        return wasmtime.Instance(self.store, module, imports).exports(self.store)

    def call(self, name, *args):
        """The result, or None if it trapped or threw."""
        try:
            return self.exports[name](self.store, *args)
        except (wasmtime.Trap, wasmtime.WasmtimeError):
            return None

    def report(self):
        return bytes(self.counters["memory"].read(self.store, *self.counters["report"](self.store)))

    def profile(self):
        return self.project.profile(self.job, self.report())


def checked(project, call, *args):
    """The profile, once the copy, the interpreter's own count and the single steps agree."""
    copy, texts = InWasmtime(project), [str(arg) for arg in args]
    result = copy.call(call, *args)
    profile = copy.profile()
    assert profile == project.interpreted(call, texts)
    trap = project.check(profile, call, texts).trap
    store = wasmtime.Store(engine())
    module = wasmtime.Module(engine(), project.members[-1].program.wasm)
    if trap:
        assert result is None
    else:
        assert result == wasmtime.Instance(store, module, []).exports(store)[call](store, *args)
    return profile


def paths(profile):
    """Each frame of the tree, as its stack and its calls."""
    stacks = []
    for frame in profile["tree"]:
        above = "" if frame["parent"] is None else stacks[frame["parent"]] + ">"
        stacks.append(above + profile["functions"][frame["function"]]["name"])
    return {stack: frame["calls"] for stack, frame in zip(stacks, profile["tree"], strict=True)}


@pytest.mark.parametrize("seed", range(12))
def test_random_blocks_branches_and_exceptions(seed):
    project = Project({"random.wat": programs.Generator(seed).module(4)})
    for index in range(4):
        checked(project, f"f{index}", seed + index)


def call_graph(seed, size=6):
    """Functions that call one another in every way until the fuel ends, and trap or throw."""
    choose = random.Random(seed)

    def call(prefix=""):
        callee = choose.randrange(size)
        return choose.choice(
            [
                f"({prefix}call $f{callee})",
                f"({prefix}call_ref $f (ref.func $f{callee}))",
                f"({prefix}call_indirect $own (type $f) (call $draw (i32.const {size})))",
            ]
        )

    def statement():
        return choose.choice(
            [
                call(),
                call(),
                f"(block $out (try_table (catch_all $out) {call()} {call()}))",
                f"(if (i32.eqz (call $draw (i32.const 3))) (then {call('return_')}))",
                "(if (i32.eqz (call $draw (i32.const 25))) (then (throw $oops)))",
                "(drop (i32.load $second (i32.sub (call $draw (i32.const 300)) (i32.const 1))))",
                "(drop (array.new_default $row (i32.const 3)))",
                f"(loop $more {call()} (br_if $more (i32.eqz (call $draw (i32.const 3)))))",
            ]
        )

    functions = [
        f"""(func $f{index} (type $f)
          (br_if 0 (i32.le_s (global.get $fuel) (i32.const 0)))
          (global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))
          (block $done (br_if $done (i32.eqz (call $draw (i32.const 4))))
            {" ".join([statement() for _ in range(3)])}))"""
        for index in range(size)
    ]
    return f"""(type $f (func)) (type $row (array i8)) (tag $oops) (memory 1) (memory $second 1)
      (table 1 funcref) (table $own funcref (elem {" ".join([f"$f{n}" for n in range(size)])}))
      (global $fuel (mut i32) (i32.const 80)) (data (memory $second) (i32.const 0) "{seed:04}")
      (func $draw (param $bound i32) (result i32)
        (i32.store $second (i32.const 0)
          (i32.add (i32.mul (i32.load $second (i32.const 0)) (i32.const 69069)) (i32.const 1)))
        (i32.rem_u (i32.load16_u $second (i32.const 2)) (local.get $bound)))
      {" ".join(functions)}
      (func (export "main") (result i32)
        (call $f0) (call $f1) (call $f2) (i32.load $second (i32.const 0)))"""


@pytest.mark.parametrize("seed", range(25))
def test_random_call_graphs(seed):
    checked(Project({"calls.wat": call_graph(seed)}), "main")


@pytest.mark.parametrize(
    "body",
    [
        "(loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))) (i32.const 1)",
        "(br_if 0 (i32.const 7) (local.get 0)) (drop) (i32.const 8)",
        "(block (result i32) (br_table 0 1 (i32.const 7) (local.get 0)))",
        "(try_table (catch $e 0) (throw $e (local.get 0))) (i32.const 1)",
        "(loop (result i32) (loop (result i32) (return (local.get 0))))",
        "(if (local.get 0) (then (nop))) (i32.const 2)",
        "(i32.div_u (i32.const 1) (i32.sub (local.get 0) (i32.const 3))) (i32.eqz)",
        "(i31.get_s (ref.null i31)) (i32.eqz)",
        "(array.len (array.new_data $a $d (i32.const 0) (local.get 0)))",
        "(i32x4.extract_lane 0 (i32x4.neg (v128.load (i32.sub (i32.const 2) (local.get 0)))))",
        "(table.copy (i32.const 0) (i32.const 0) (local.get 0)) (table.size)",
        "(memory.fill (i32.const 0) (local.get 0) (i32.const 4)) (i32.load (memory.size))",
    ],
)
def test_edges_of_segments(body):
    declared = (
        '(type $a (array i8)) (tag $e (param i32)) (memory 1) (table 1 funcref) (data $d "x")'
    )
    project = Project({"a.wat": f'{declared} (func (export "f") (param i32) (result i32) {body})'})
    for argument in (1, 3):
        checked(project, "f", argument)


PARITY = """
fn even(n: i32) -> i32 { if n == 0 { return 1; } odd(n - 1) + 0; }
fn odd(n: i32) -> i32 { if n == 0 { return leaf(); } even(n - 1) + 0; }
fn leaf() -> i32 { 0; }
fn hop(n: i32) -> i32 { if n == 0 { become leaf(); } become hop(n - 1); }
#[export] fn main(n: i32) -> i32 { even(n) + hop(n); }
"""


def test_recursion_is_folded_and_a_tail_call_takes_its_callers_place():
    assert paths(checked(Project({"a.wax": PARITY}), "main", 101)) == {
        "main": 1,
        "main>even": 1,
        "main>even>odd": 51,
        "main>even>odd>even": 50,
        "main>even>odd>leaf": 1,
        "main>hop": 102,
        "main>leaf": 1,
    }


def test_small_frames_are_left_out_but_stay_in_the_totals(monkeypatch):
    monkeypatch.setattr(summary, "MAX_FRAMES", 3)
    copy = InWasmtime(Project({"a.wax": PARITY}))
    copy.call("main", 101)
    profile = copy.profile()
    assert (len(paths(profile)), profile["omittedFrames"]) == (3, 4)
    assert profile["tree"][0]["total"] == profile["total"]


def test_when_the_contexts_run_out_only_the_totals_are_short(monkeypatch):
    monkeypatch.setattr(stepped, "MAX_CONTEXTS", 5)
    text = counters._TEXT.replace(f"(i32.const {counters.MAX_CONTEXTS})", "(i32.const 5)")
    monkeypatch.setattr(counters, "_template", lambda: counters.parse_wat(text))
    project = Project({"calls.wat": call_graph(1)})
    copy = InWasmtime(project)
    copy.call("main")
    profile = copy.profile()
    assert profile["isTreeCut"] and profile == project.interpreted("main")
    totals = project.check(profile, "main", has_totals=False).totals
    found = {each["place"][1]: each["total"] for each in profile["functions"]}
    assert all(found[index] <= total for (_, index), total in totals.items())


def test_counts_pass_32_bits():
    step = "(local.tee 0 (i64.sub (local.get 0) (i64.const 1)))"
    body = f"(loop {'(nop)' * 994} (br_if 0 (i32.wrap_i64 {step})))"
    copy = InWasmtime(Project({"a.wat": f'(func (export "f") (param i64) {body})'}))
    copy.call("f", 5_000_000)
    assert copy.profile()["total"] == 1001 * 5_000_000 + 2


@pytest.mark.parametrize("name", ["main", "spin"])
def test_every_report_on_the_way_is_of_the_first_so_many_steps(name):
    project = Project({"a.wax": PARITY + "#[export] fn spin(n: i32) { while n { n -= 1; } }"})
    copy, reports = InWasmtime(project), []
    copy.on_tick = lambda: reports.append(copy.report())
    copy.call(name, 40)
    profiles = [project.profile(copy.job, report) for report in reports]
    assert len({profile["total"] for profile in profiles}) > 5
    for profile in filter(lambda profile: profile["total"], profiles):
        project.check(profile, name, ["40"], most=profile["total"])


def test_lines_and_the_code_that_never_ran():
    text = """// 🐝
        #[export] fn main(n: i32) -> i32 {
            if n { return 1; } else { n = unused(); }
            n * 2;
        }
        fn unused() -> i32 { 3; }"""
    (file,) = checked(Project({"a.wax": text}), "main", 1)["files"]
    assert file["lines"] == [[3, 4], [4, 0], [6, 0]]
    units = text.encode("utf-16-le")
    unrun = [units[2 * span["from"] : 2 * span["to"]].decode("utf-16-le") for span in file["unrun"]]
    assert unrun == ["n = unused()", "n * 2", "fn unused() -> i32 { 3; }"]


def test_a_job_keeps_the_text_that_it_began_with():
    project = Project({"a.wat": LISTS})
    copy = InWasmtime(project)
    copy.call("main", 5)
    before = copy.profile()
    project.ask("a.wat", "document.update", language="wat", defines={}, text="oops")
    assert copy.profile() == before
    assert [(each["name"], each["count"]) for each in before["allocations"]] == [("node", 5)]


def test_another_binary_runs_in_the_modules_place():
    other = wasm('(func $main (export "main") (result i32) (i32.const 7))')
    copy = InWasmtime(Project({"a.wax": PARITY}), other)
    assert copy.call("main") == 7
    profile = copy.profile()
    assert (profile["total"], paths(profile), profile["files"][0]["lines"]) == (2, {"main": 1}, [])


def test_the_interpreter_counts_continuations():
    project = Project({"a.wat": GENERATOR})
    profile = project.interpreted("main", ["5"])
    project.check(profile, "main", ["5"])
    assert paths(profile) == {"main": 1, "main>count": 1}


def test_too_much_code_is_refused(monkeypatch):
    monkeypatch.setattr(copies, "MAX_CODE_BYTES", 1 << 20)
    body = "(drop (v128.const i64x2 0 0))" * 600
    project = Project({"a.wasm": bytes(wasmtime.wat2wasm(f"(func {body})" * 100))})
    error = "The program has 1.1 MB of code, and a profile takes at most 1 MB."
    assert project.begin()[1] == {"error": error}


@pytest.mark.parametrize("cut", [3, 20, -1])
def test_a_damaged_report_is_refused(cut):
    copy = InWasmtime(Project({"a.wax": PARITY}))
    copy.call("main", 3)
    refusal = copy.project.profile(copy.job, copy.report()[:cut])
    assert refusal == {"error": "The script has damaged its counts."}
