"""Profiles from the page's own runner, in a blank page of a browser and with a native compiler."""

import json
import re
from base64 import b64encode
from collections import Counter
from itertools import count

from tests.support.typescript import bundle
from waxpad.bridge import Bridge
from waxpad.machine import Trap
from waxpad.running.interpreted import Interpreted

_RUNNER = """
import { parseArguments } from "./web/core/run/arguments";
import { fromBase64, toBase64 } from "./web/workers/common/base64";
import { Session } from "./web/workers/engine/session";

window.call = async ({ wasm, plan, texts, counters, budget, times = 1 }) => {
  let [printed, report] = ["", new Uint8Array()];
  const session = new Session((message) => {
    if (message.kind === "printed") printed += message.text;
    if (message.kind === "counted") report = message.report;
  });
  let ending;
  while (times--) ending = await session.call({
    wasm: fromBase64(wasm),
    plan,
    args: parseArguments(plan.entry?.params ?? [], texts, []),
    counting: counters && { counters: fromBase64(counters), budget: budget ?? undefined },
  });
  return JSON.stringify({ ending, printed, report: toBase64(report) });
};
"""
_jobs = count()


class Stepped:
    """What a profile must say of a run, found by taking one step at a time."""

    def __init__(self):
        self.counts = {}  # by a function's module and index, and then by ordinal
        self.calls, self.totals, self.allocations = Counter(), Counter(), Counter()
        self.trap = None

    def take(self, run, most=None):
        # The functions on the stack when each call began. A continuation takes them along.
        machine, stacks = run.machine, {}
        try:
            run.advance(0)
            while machine.frames and run.steps != most:
                top = machine.frames[-1]
                body = top.code.definition.body
                self.counts.setdefault(_key(top), [0] * len(body))[top.pc] += 1
                if top.activation not in stacks:
                    self.calls[_key(top)] += 1
                    below = [stacks[frame.activation] for frame in machine.frames[-2:-1]]
                    stacks[top.activation] = frozenset([_key(top)]).union(*below)
                self.totals.update(stacks[top.activation])
                instr = body[top.pc]
                run.advance(1)
                if re.match(r"(struct|array)\.new", instr.op.name):
                    self.allocations[_key(top)[0], instr.args[0]] += 1
        except Trap as trap:
            self.trap = trap
        assert sum(map(sum, self.counts.values())) == run.steps
        return self

    def check(self, profile, modules, has_totals=True):
        """`modules` are by the ids of their documents."""

        def by_place(parts, field):
            return {(modules[each["document"]], each["place"][1]): each[field] for each in parts}

        functions = profile["functions"]
        assert by_place(functions, "counts") == self.counts
        assert by_place(functions, "own") == {key: sum(own) for key, own in self.counts.items()}
        assert by_place(functions, "calls") == self.calls
        assert by_place(profile["allocations"], "count") == self.allocations
        assert profile["total"] == sum(map(sum, self.counts.values()))
        assert profile["total"] == sum(frame["own"] for frame in profile["tree"])
        if has_totals:
            assert by_place(functions, "total") == self.totals


def _key(frame):
    return frame.code.func.instance.module, frame.code.func.index


class Project:
    """Files, each a text or bytes. The first is the one that is called."""

    def __init__(self, files):
        self.bridge, self.main = Bridge(), next(iter(files))
        for name, content in files.items():
            fields = {"language": name.rpartition(".")[2], "defines": {}, "name": name}
            if isinstance(content, bytes):
                self.ask(name, "document.update", **fields)
                self.finished(name, self.ask(name, "binary.read", content, is_accepted=True))
            else:
                fields["text"] = content
            self.ask(name, "document.update", **fields)

    @property
    def members(self):
        return self.bridge.session.documents[self.main].members

    def ask(self, document, method, data=None, **params):
        answer = json.loads(self.bridge.handle(method, json.dumps(params), data, document))
        assert "failure" not in answer, answer
        return answer["value"]

    def finished(self, job, answer):
        while "number" in answer:
            answer = self.ask(job, "tasks.resume", number=answer["number"])
        return answer["outcome"]

    def begin(self, call=None, data=None):
        """A job's id, and its plan."""
        job = f"job{next(_jobs)}"
        begun = self.ask(self.main, "profile.call", data, job=job, call=call, given={})
        return job, self.finished(job, begun)

    def interpreted(self, call, texts=()):
        """The profile that the page gets when the engine refuses the module."""
        job, _ = self.begin(call)
        fields = {"name": call, "args": texts, "is_counted": True}
        assert self.ask(job, "interpret.call", number=0, **fields) is None
        while not self.ask(job, "interpret.advance", number=0)["ending"]:
            pass
        return self.profile(job)

    def check(self, profile, call, texts=(), has_totals=True, most=None):
        documents = self.bridge.session.documents
        modules = {id: document.module for id, document in documents.items()}
        stepped = Stepped().take(Interpreted(self.members, {}).begin_call(call, texts), most)
        stepped.check(profile, modules, has_totals)
        return stepped

    def profile(self, job, report=None):
        return self.finished(job, self.ask(job, "profile.summary", report))


class Engine:
    def __init__(self, page):
        self.page = page
        page.add_script_tag(content=bundle(_RUNNER), type="module")
        page.wait_for_function("window.call !== undefined")

    def plain(self, project, call=None, texts=()):
        plan = project.ask(project.main, "run.plan", call=call)
        wasm = b64encode(project.bridge.take_attachment()).decode()
        return self._call(wasm=wasm, plan=plan, texts=texts)

    def counted(self, project, call=None, texts=(), budget=None, times=1):
        """The job, and the ending, output and report of the last of so many calls."""
        job, planned = project.begin(call)
        *libraries, wasm = planned["modules"]
        for library, copy in zip(planned["plan"]["libraries"], libraries, strict=True):
            library["wasm"] = copy
        fields = {"plan": planned["plan"], "counters": planned["counters"], "budget": budget}
        return job, self._call(wasm=wasm, texts=texts, times=times, **fields)

    def _call(self, texts, **fields):
        return json.loads(self.page.evaluate("body => call(body)", {**fields, "texts": [*texts]}))
