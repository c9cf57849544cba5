"""The walk from terms to Wax. control.py, functions.py and data.py hold the rules for each term."""

from collections.abc import Callable, Sequence
from typing import Any

from waxpad.ocaml import analysis, control, data, effects, functions
from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import WRITTEN, Lines, unmarked
from waxpad.ocaml.writer import DROP, RETURN, DivergesError, Goal, Writer, marked


class Lowering(Writer):
    def inner(self, name: str, function: t.Function) -> "Lowering":
        return Lowering(self.module, name, function)

    def expression(self, term: t.Term) -> Snippet:
        """Write the statements that the term needs, and return the rest, which may be void."""
        term = self._past_steps(term)
        rule = _EXPRESSIONS.get(type(term))
        if isinstance(term, t.If) and control.is_plain(term):
            rule = control.plain_logic
        if rule is not None:
            code = data.shared(self, term, rule) if term.is_shared else rule(self, term)
            content = code.content and code.content._replace(text=marked(code.content.text, term))
            return code._replace(text=marked(code.text, term), content=content)
        if isinstance(term, _STATEMENTS):
            self.deliver(term, DROP)
            return c.UNIT
        name = self.local({"&&": "both", "||": "either"}.get(getattr(term, "operator", ""), "t"))
        type_ = analysis.unboxed_type(term)
        self.deliver(term, Goal(type_, prefix=f"let {WRITTEN}{name}: {type_} = "))
        return Snippet(name, type_)

    def value(self, term: t.Term) -> Snippet:
        return self.valued(self.expression(term))

    def valued(self, code: Snippet) -> Snippet:
        """A statement is written out, and stands for unit."""
        if code.type is None:
            self.write(f"{code.text};")
            return c.UNIT
        return code

    def operands(self, terms: Sequence[t.Term]) -> list[Snippet]:
        """OCaml evaluates from right to left and Wasm from left to right.

        Where that could be noticed, an operand is computed ahead into a local.
        """
        parts: list[tuple[Lines, Snippet]] = []
        diverged: Lines | None = None
        for term in reversed(terms):
            with self.indented() as block:
                parts.append((block.lines, self.value(term)))
            if block.diverged:
                diverged = block.lines
                break
        later = c.PURE if diverged is None else c.ACTS
        is_early = []
        for lines, code in reversed(parts):
            is_early.append(c.conflict(code.effect, later))
            later = c.ACTS if lines else max(later, code.effect)
        codes = []
        for lines, code in parts:
            self.lines += lines
            codes.append(self.keep(code) if is_early.pop() else code)
        if diverged is not None:
            self.lines += diverged
            raise DivergesError
        return codes[::-1]

    def _past_steps(self, term: t.Term) -> t.Term:
        while isinstance(term, t.Block):
            for step in term.steps:
                if isinstance(step, t.Let):
                    data.let(self, step)
                elif isinstance(step, t.LetRec):
                    functions.define(self, step.bindings)
                else:
                    self.deliver(step, DROP)
            term = term.result
        return term

    def deliver(self, term: t.Term, goal: Goal) -> None:
        """Write all of the term, and send its value to the goal."""
        term = self._past_steps(term)
        rule = _CONTROL.get(type(term))
        if rule is not None and not (isinstance(term, t.If) and control.is_plain(term)):
            rule(self, term, goal)
        elif isinstance(term, t.Apply) or effects.switches_stacks(term):
            functions.deliver_call(self, term, goal)
        elif goal == DROP and effects.suspends(term):
            self.write(f"_ = {self.expression(term).text};", term)
        elif goal.type is None and isinstance(term, _INERT):
            for part in reversed(() if isinstance(term, t.Function) else term.children()):
                self.deliver(part, DROP)
            self.send(c.UNIT, goal)
        else:
            self.send(self.expression(term), goal)

    def send(self, code: Snippet, goal: Goal) -> None:
        code = self.valued(code)
        if goal.type is None:
            if code.effect >= c.CHECKS:
                # Wax warns of a dropped operation that has no effect of its own.
                is_call = code.binding == c.ATOM and unmarked(code.text).endswith(")")
                if is_call and not unmarked(code.text).endswith("()"):
                    self.write(f"_ = {code.text};")
                else:
                    self.keep(code, "ignored")
            if goal.jump:
                raise self.write_last(f"br {goal.jump.target()};")
            return
        text = c.convert(code, goal.type).text
        if goal.jump:
            raise self.write_last(f"{self.jump_prefix(goal)}{text};")
        self.write(f"{goal.prefix}{text};")

    def jump_prefix(self, goal: Goal) -> str:
        if goal.jump is None:
            return goal.prefix
        return "return " if goal.jump is RETURN else f"br {goal.jump.target()} "

    def body(self, term: t.Term, goal: Goal) -> Lines:
        with self.indented() as block:
            self.deliver(term, goal)
        return block.lines


_STATEMENTS = (t.While, t.For, t.Assign, t.Publish, t.Exit)
_INERT = (t.Use, t.Constant, t.Global, t.Function, t.MakeBlock, t.Cells)
_EXPRESSIONS: dict[type, Callable[[Lowering, Any], Snippet]] = {
    t.Use: data.use,
    t.Global: data.use,
    t.Constant: data.constant,
    t.Character: data.constant,
    t.BoxedInteger: data.constant,
    t.MakeBlock: data.make_block,
    t.Cells: data.cells,
    t.Primitive: data.primitive,
    t.Function: functions.anonymous,
    t.Apply: functions.call,
}
_CONTROL: dict[type, Callable[[Lowering, Any, Goal], None]] = {
    t.If: control.if_,
    t.Switch: control.switch,
    t.StringSwitch: control.string_switch,
    t.Catch: control.catch,
    t.Exit: control.exit_,
    t.Try: control.try_,
    t.While: control.while_,
    t.For: control.for_,
    t.Assign: data.assign,
    t.Publish: data.publish,
}
