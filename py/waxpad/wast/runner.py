"""Runs a script's directives on the interpreter, a little at a time."""

from collections.abc import Callable, Generator, Iterator
from math import inf
from time import monotonic
from typing import Any, NamedTuple, TypeAlias, TypeVar

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.spans import Lines
from waxpad.machine import LinkError, Trap
from waxpad.machine.engine import Call, Machine
from waxpad.machine.linking import Extern, bind, link, load_segments
from waxpad.machine.objects import Func, Global, Memory, Table, Tag
from waxpad.machine.store import ModuleInstance, Store
from waxpad.machine.values import type_text
from waxpad.steps import finish
from waxpad.wasm.module import Import, Module
from waxpad.wasm.types import GlobalType
from waxpad.wast.directives import Action, Checked, Directive, ScriptModule
from waxpad.wast.spectest import spectest
from waxpad.wast.values import argument, fits, matches, sort_of, spell_results
from waxpad.wast.verdicts import Status, Verdict

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]

_FUEL = 250  # steps between looks at the clock; few, since one may copy a whole memory
_MOST_EXPORTS_NAMED = 10
_MAY_DEFINE = ("component", "input", "script")  # of the directives that are not run
_NO_FAULT_OF_THE_MODULE = ("too-large", "feature-off")  # codes of diagnostics
_EXTERNS = {"func": Func, "global": Global, "memory": Memory, "table": Table, "tag": Tag}
# How a run can end badly, by the assertion that expects it.
_ENDINGS = {
    "assert_trap": "a trap",
    "assert_uninstantiable": "a trap",
    "assert_exception": "an exception",
    "assert_exhaustion": "exhaustion",
    "assert_suspension": "a suspension",
    "assert_unlinkable": "a link error",
}


class Unmet(Exception):
    """A directive failed, or with nothing `expected`, could not be run."""

    def __init__(self, got: str, expected: str = "", is_late: bool = False) -> None:
        super().__init__(f"expected {expected}, but got {got}" if expected else got)
        self.got, self.expected, self.is_late = got, expected, is_late


class Instance(NamedTuple):
    state: ModuleInstance
    exports: dict[str, Any]


class _Results(NamedTuple):
    values: tuple[Any, ...]
    sorts: list[str]


class Runner:
    """The state that one script's directives share. Give it them in order."""

    def __init__(
        self,
        text: str,
        check: Callable[[ScriptModule], Checked],
        seconds: float = inf,
        print_line: Callable[[str], None] = lambda line: None,
    ) -> None:
        """`seconds` is how long the code of one directive may run."""
        self._lines, self._check, self._seconds = Lines(text), check, seconds
        self.store = Store()
        self.sources: dict[ModuleInstance, ScriptModule] = {}  # of those that got through linking
        # By name, with the latest also under None. A number is the line where one failed.
        self._definitions: dict[str | None, tuple[Module, ScriptModule] | int] = {}
        self._instances: dict[str | None, Instance | int] = {}
        self._registered: dict[str | None, Instance | int] = {
            "spectest": _with_exports(spectest(self.store, print_line))
        }

    def run_all(self, directives: list[Directive]) -> Iterator[Verdict]:
        return (finish(self.run(directive)) for directive in directives)

    def run(self, directive: Directive) -> Work[Verdict]:
        try:
            yield from self._perform(directive)
        except Unmet as unmet:
            status: Status = "failed" if unmet.expected else "not run"
            return Verdict(directive, status, unmet.expected, unmet.got, unmet.is_late)
        return Verdict(directive, "passed")

    def call_of(self, action: Action) -> Call:
        """Of an `invoke`. Raises Unmet if it does not fit the module."""
        func = self._export(action, Func, "function")
        params, instance = func.signature.params, func.instance
        if len(params) != len(action.args) or not all(
            fits(value, type, instance) for value, type in zip(action.args, params, strict=True)
        ):
            types = ", ".join([type_text(type, instance) for type in params]) or "no arguments"
            raise Unmet(f'"{action.export}" takes {types}, so these arguments do not fit')
        return func, tuple(map(argument, action.args))

    def _perform(self, directive: Directive) -> Work[None]:
        kind, source = directive.kind, directive.module
        name = source.name if source else directive.name
        # Until this succeeds, later directives must not find an earlier module in its place.
        if kind in ("module", "definition", *_MAY_DEFINE):
            self._definitions[None] = self._definitions[name] = directive.line
        if kind in ("module", "instance", *_MAY_DEFINE):
            self._instances[None] = self._instances[name] = directive.line
        if kind == "register":
            self._registered[name] = directive.line
        if directive.fault:
            raise Unmet(self._described(directive.fault))
        if kind == "register":
            self._registered[name] = _find(self._instances, directive.target)
        elif source and directive.rejects_module:
            self._expect_rejection(directive, source)
        elif source and kind in ("module", "definition"):
            self._definitions[None] = self._definitions[name] = (self._valid(source), source)
        if kind not in ("register", "definition") and not directive.rejects_module:
            yield from self._expect_ending(directive, name)

    def _expect_rejection(self, directive: Directive, source: ScriptModule) -> None:
        """The script's message is another implementation's wording, so only the stage counts."""
        checked = self._check(source)
        if checked.errors and all(each.code in _NO_FAULT_OF_THE_MODULE for each in checked.errors):
            raise Unmet(self._described(source.in_script(checked.errors[0])))
        if not checked.errors or (checked.module is None) != (directive.kind == "assert_malformed"):
            what = "an invalid" if directive.kind == "assert_invalid" else "a malformed"
            raise Unmet(self._state_of(checked, source), f'{what} module ("{directive.message}")')

    def _expect_ending(self, directive: Directive, name: str | None) -> Work[None]:
        ending, message = _ENDINGS.get(directive.kind), directive.message
        if ending:
            expected = f'{ending} ("{message}")' if message else ending
        elif directive.kind == "assert_return":
            expected = message or "no result"
        else:
            expected = "a return" if directive.action else "an instance"
        try:
            results = yield from self._act(directive, name)
        except TimeoutError:
            got = f"no end within the limit of {self._seconds:g} s"
            raise Unmet(got, expected, is_late=True) from None
        except (LinkError, Trap) as error:
            if str(error).startswith("out of memory"):
                raise Unmet(f"it passes a limit of the interpreter ({error})") from None
            if _ending_of(error) != ending or not str(error).startswith(message):
                raise Unmet(f'{_ending_of(error)} ("{error}")', expected) from None
            return
        if results is None:
            if ending:
                raise Unmet("an instance", expected)
        elif directive.is_assertion and (
            ending
            or len(results.values) != len(directive.results)
            or not all(map(matches, *results, directive.results))
        ):
            raise Unmet(spell_results(*results, directive.results), expected)

    def _act(self, directive: Directive, name: str | None) -> Work[_Results | None]:
        """Performs its action, or else instantiates its module."""
        if action := directive.action:
            if action.kind == "get":
                return self._get(action)
            func, args = self.call_of(action)
            values = yield from self._call(func, args)
            return _Results(values, [sort_of(t, func.instance) for t in func.signature.results])
        if directive.module and directive.is_assertion:
            yield from self._instantiate(self._valid(directive.module), directive.module)
        else:
            instance = yield from self._instantiate(*_find(self._definitions, directive.target))
            if not directive.is_assertion:
                self._instances[None] = self._instances[name] = instance
        return None

    def _get(self, action: Action) -> _Results:
        found = self._export(action, Global, "global")
        state = _find(self._instances, action.instance).state
        # The global's own type is canonical, whereas the module's says what the script sees.
        declared = [entry.type for entry in state.module.imports_of("global")]
        declared += [each.type for each in state.module.globals]
        type = declared[state.globals.index(found)]
        assert isinstance(type, GlobalType)
        return _Results(tuple(found.values), [sort_of(type.type, state)])

    def _export(self, action: Action, kind: type[T], noun: str) -> T:
        exports = _find(self._instances, action.instance).exports
        if isinstance(found := exports.get(action.export), kind):
            return found
        names = [f'"{name}"' for name, each in exports.items() if isinstance(each, kind)]
        known = ", ".join(names[:_MOST_EXPORTS_NAMED]) + ", …" * (len(names) > _MOST_EXPORTS_NAMED)
        others = f", only {known}" if known else ""
        raise Unmet(f'the module exports no {noun} "{action.export}"{others}')

    def _instantiate(self, module: Module, source: ScriptModule) -> Work[Instance]:
        wanted = {entry.module for entry in module.imports} & self._registered.keys()
        imports = {name: _find(self._registered, name).exports for name in sorted(wanted)}

        def resolve(entry: Import, state: ModuleInstance) -> Extern | None:
            found = imports.get(entry.module, {}).get(entry.name)
            # A host may give a function as the value of a global, but a module may not.
            if found is not None and not isinstance(found, _EXTERNS[entry.kind]):
                what = f'"{entry.name}" of "{entry.module}" is no {entry.kind}'
                raise LinkError(f"incompatible import type: {what}")
            return None if found is None else bind(found, entry, state)

        state = link(module, [resolve], self.store)
        self.sources[state] = source
        load_segments(state)
        if module.start is not None:
            yield from self._call(state.funcs[module.start], ())
        return _with_exports(state)

    def _call(self, func: Func, args: tuple[Any, ...]) -> Work[tuple[Any, ...]]:
        machine, spent = Machine(self.store, [(func, args)]), 0.0
        while True:
            began = monotonic()
            machine.run(_FUEL)
            spent += monotonic() - began
            if machine.trap:
                raise machine.trap
            if machine.finished:
                return machine.results
            if spent > self._seconds:
                raise TimeoutError
            yield

    def _valid(self, source: ScriptModule) -> Module:
        checked = self._check(source)
        if checked.module is None or checked.errors:
            raise Unmet(self._state_of(checked, source), "a valid module")
        return checked.module

    def _state_of(self, checked: Checked, source: ScriptModule) -> str:
        if not checked.errors:
            return "a valid one"
        what = "a malformed" if checked.module is None else "an invalid"
        return f"{what} one: {self._described(source.in_script(checked.errors[0]))}"

    def _described(self, error: Diagnostic) -> str:
        line, column = self._lines.position(error.start)
        return f"at {line}:{column}, {error.message}" + (f" {error.hint}" if error.hint else "")


def _find(known: dict[str | None, T | int], name: str | None) -> T:
    found = known.get(name)
    if found is None:
        raise Unmet(f"there is no module ${name}" if name else "no module comes before it")
    if isinstance(found, int):
        raise Unmet(f"it needs line {found}, which did not succeed")
    return found


def _with_exports(state: ModuleInstance) -> Instance:
    return Instance(state, {e.name: state.spaces[e.kind][e.target] for e in state.module.exports})


def _ending_of(error: LinkError | Trap) -> str:
    if isinstance(error, LinkError):
        return "a link error"
    if error.thrown:
        return "an exception"
    if error.reason.startswith("call stack exhausted"):
        return "exhaustion"
    return "a suspension" if error.reason.startswith("unhandled tag") else "a trap"
