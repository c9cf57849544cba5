"""From the text of a dump to its AST."""

import os
import re
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from lark import Lark, Token, UnexpectedToken

from waxpad.base.diagnostics import CompileError
from waxpad.ocaml import effects, literals, objects, recursive_values
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import ambiguous, malformed, over_limit, shown
from waxpad.ocaml.lexer import tokens
from waxpad.parsing.grammars import load_parser

MAX_DEPTH = 150
"""One level of Lambda can become three of Wax, which allows 500."""
MAX_ARITY = 64
MAX_ITEMS = 9_999
"""Browsers refuse an `array.new_fixed` of over 10,000 elements, and a block also has a tag."""

_NESTED_CELLS = 3
_FLOAT_ARRAY_TAG = 254
_TYPES = {"[int]": t.INT, "[float]": t.FLOAT}
_ATTRIBUTE = re.compile(
    r"stub|is_a_functor|(always|never|hint)_(inline|specialise|local)|tail_mod_cons|error_poll"
    r"|tailcall|\w+\(\w+\)"
)
_INDEXED = re.compile(
    r"make(block|mutable)|field(_imm|_int|_mut)?|(set)?floatfield(\(.*\))?"
    r"|setfield_(imm|ptr)(\(.*\))?"
)
_OFFSET = re.compile(r"(-?[0-9]+)\+|\+:=(-?[0-9]+)")
_EXPECTED = (
    ("BINDS", "`=`"),
    ("_WITH", "`with`"),
    ("DIRECTION", "`to` or `downto`"),
    ("PRIMITIVE", "a term"),
    ("BLOCK", "a constant"),
    ("CASE", "`case`"),
    ("_STRING_CASE", "`case`"),
    ("NAME", "a name"),
    ("INT", "a number"),
    ("_OPEN", "`(`"),
)
_T = TypeVar("_T", bound=t.Term)


def _span(item: Any) -> tuple[int, int]:
    return (item.start_pos, item.end_pos) if isinstance(item, Token) else (item.start, item.end)  # type: ignore[return-value]


def _variable(name: Token, kind: str = "", binds: str = "") -> t.Variable:
    if name == "tailcall" or (binds and name != "stub" and _ATTRIBUTE.fullmatch(name)):
        message = f"The variable {shown(name)} cannot be told from the attribute of that name."
        raise CompileError([ambiguous(message, *_span(name))])
    return t.Variable(str(name), _TYPES.get(kind, t.VALUE), *_span(name), binds)


class _Builder:
    """Has a method for each alias in the grammar. `start` and `end` are those of the rule."""

    __slots__ = ("end", "start")
    start: int
    end: int

    def placed(self, term: _T, depth: int | None = None) -> _T:
        term.start, term.end = self.start, self.end
        if depth is None:
            depth = 1 + max([child.depth for child in term.children()], default=0)
        term.depth = depth
        if depth > MAX_DEPTH:
            message = f"This term is nested more than {MAX_DEPTH} levels deep."
            raise over_limit(message, self.start, self.start + 1, "Name some of its parts.")
        return term

    def at_most(self, limit: int, count: int, what: str) -> None:
        if count > limit:
            raise over_limit(f"This has over {limit:,} {what}.", self.start, self.end)

    def use(self, name: Token) -> t.Use:
        use = self.placed(t.Use(str(name)), 1)
        use.start, use.end = _span(name)
        return use

    def name(self, name: Token) -> t.Term:
        return self.placed(t.Pruned(), 1) if name == "_" else self.use(name)

    def integer(self, text: Token) -> t.Term:
        if text[-1].isalpha():
            return self.placed(t.BoxedInteger(*literals.boxed(text, self.start, self.end)), 1)
        return self.placed(t.Constant(literals.integer(text, self.start, self.end)), 1)

    def character(self, text: Token) -> t.Term:
        code = literals.unquoted(text, self.start, self.end)
        if len(code) != 1:
            raise malformed("An OCaml character is one byte.", self.start, self.end)
        return self.placed(t.Character(code[0]), 1)

    def float_(self, text: str) -> t.Term:
        return self.placed(t.Constant(literals.floating(text, self.start, self.end)), 1)

    def string(self, text: Token) -> t.Term:
        value = literals.unquoted(text, self.start, self.end)
        return self.placed(t.Constant(value), 1)

    def float_array(self, text: Token) -> t.Term:
        return self.make_block(
            _FLOAT_ARRAY_TAG, [self.float_(item) for item in text[2:-2].split()], True
        )

    def block(self, opening: Token, *fields: t.Term) -> t.Term:
        return self.make_block(int(opening.strip("[:")), list(fields), True)

    def make_block(self, tag: int, fields: list[t.Term], is_constant: bool) -> t.Term:
        if not is_constant:
            self.at_most(MAX_ITEMS, len(fields), "fields")
        if tag == 0 and len(fields) == 2:
            head, tail = fields
            if isinstance(tail, t.Cells) and tail.is_constant == is_constant:
                tail.heads.appendleft(head)
                return self.placed(tail, max(tail.depth, head.depth + 1))
            heads = deque([head])
            while isinstance(tail, t.MakeBlock) and (
                tail.tag,
                len(tail.fields),
                tail.is_constant,
            ) == (0, 2, is_constant):
                heads.append(tail.fields[0])
                tail = tail.fields[1]
            if len(heads) > _NESTED_CELLS:
                return self.placed(t.Cells(heads, tail, is_constant))
        return self.placed(t.MakeBlock(tag, fields, is_constant))

    def global_(self, text: Token) -> t.Term:
        name, _, stamp = text.split()[1].partition("!")[0].partition("/")
        return self.placed(t.Global(name, is_predefined=bool(stamp)), 1)

    def unit(self, *parts: Any) -> Any:
        return parts[-1]

    event = unit

    def apply(self, callee: t.Term, *rest: t.Term) -> t.Term:
        arguments = list(rest)
        while len(arguments) > 1 and isinstance(last := arguments[-1], t.Use):
            if last.spelling == "stub" or not _ATTRIBUTE.fullmatch(last.spelling):
                break
            arguments.pop()
        self.at_most(MAX_ARITY, len(arguments), "arguments")
        return self.placed(t.Apply(callee, arguments))

    def parameter(self, name: Token, kind: str = "") -> t.Variable:
        return _variable(name, kind)

    def function(self, *parts: Any) -> t.Term:
        *parameters, body = parts
        attributes: list[str] = []
        while len(parameters) > 1 and _ATTRIBUTE.fullmatch(parameters[-1].spelling):
            attribute = parameters.pop()
            attributes.insert(0, attribute.spelling)
            if not parameters[0].has_id:
                message = f"{shown(attribute.spelling)} may be a parameter or an attribute here."
                raise CompileError([ambiguous(message, attribute.start, attribute.end)])
        self.at_most(MAX_ARITY, len(parameters), "parameters")
        return self.placed(t.Function(parameters, body, tuple(attributes)))

    def tupled(self, *parameters: t.Variable) -> tuple[t.Variable, ...]:
        return parameters

    def tupled_function(self, parameters: tuple[t.Variable, ...], *rest: Any) -> t.Term:
        whole = t.Variable(t.TUPLE, t.VALUE, self.start, self.start + 1)
        steps: list[t.Term] = []
        for index, variable in enumerate(parameters):
            field = t.Primitive("field_imm", index, [self.placed(t.Use(whole.spelling))])
            steps.append(self.placed(t.Let(variable, self.placed(field))))
        return self.placed(t.Function([whole], self.steps_before(steps, rest[-1])))

    def steps_before(self, steps: list[t.Term], body: t.Term) -> t.Term:
        depth = 1 + max([step.depth for step in steps])
        if isinstance(body, t.Block):
            body.steps.extendleft(reversed(steps))
            return self.placed(body, max(depth, body.depth))
        return self.placed(t.Block(deque(steps), body), max(depth, body.depth + 1))

    def binding(self, name: Token, binds: Token, *rest: Any) -> t.Term:
        has_kind = len(rest) == 2 and not effects.gives_fiber(rest[-1])
        variable = _variable(name, rest[0] if has_kind else "", str(binds))
        return self.placed(t.Let(variable, rest[-1]), rest[-1].depth)

    def let(self, *parts: t.Term) -> t.Term:
        return self.steps_before(list(parts[:-1]), parts[-1])

    seq = let

    def recursive(self, name: Token, value: t.Term) -> tuple[t.Variable, t.Term]:
        return _variable(name), value

    def letrec(self, *parts: Any) -> t.Term:
        steps = recursive_values.steps_for(list(parts[:-1]), self.placed)
        return self.steps_before(steps, parts[-1])

    def case(self, label: Token, body: t.Term) -> t.Term:
        _, sort, number = label[:-1].split()
        self.at_most(MAX_ITEMS, int(number), "cases before it")
        return self.placed(t.Case(sort, int(number), body), body.depth)

    def string_case(self, text: Token, body: t.Term) -> t.Term:
        key = literals.unquoted(text, *_span(text))
        self.at_most(MAX_ITEMS, len(key), "bytes")
        return self.placed(t.Case("string", key, body), body.depth)

    def default(self, body: t.Term) -> t.Term:
        return self.placed(t.Case("default", 0, body), body.depth)

    def switch(self, subject: t.Term, *cases: t.Case) -> t.Term:
        seen = set()
        for case in cases:
            if (case.sort, case.key) in seen:
                raise malformed("This case comes twice.", case.start, case.body.start)
            seen.add((case.sort, case.key))
        return self.placed(t.Switch(subject, list(cases)))

    def string_switch(self, subject: t.Term, *cases: t.Case) -> t.Term:
        return self.placed(t.StringSwitch(subject, list(cases)))

    def catch(self, body: t.Term, label: Token, *rest: Any) -> t.Term:
        number = literals.integer(label, *_span(label))
        return self.placed(t.Catch(body, number, list(rest[:-1]), rest[-1]))

    def exit(self, label: Token, *arguments: t.Term) -> t.Term:
        return self.placed(t.Exit(literals.integer(label, *_span(label)), list(arguments)))

    def try_(self, body: t.Term, name: Token, handler: t.Term) -> t.Term:
        return self.placed(t.Try(body, _variable(name), handler))

    def if_(self, condition: t.Term, then: t.Term, otherwise: t.Term) -> t.Term:
        return self.placed(t.If(condition, then, otherwise))

    def while_(self, condition: t.Term, body: t.Term) -> t.Term:
        return self.placed(t.While(condition, body))

    def for_(self, name: Token, first: t.Term, to: Token, last: t.Term, body: t.Term) -> t.Term:
        return self.placed(t.For(_variable(name, "[int]"), first, to == "to", last, body))

    def assign(self, name: Token, value: t.Term) -> t.Term:
        target = self.use(name)
        target.spelling = "*" + target.spelling
        return self.placed(t.Assign(target, value))

    def primitive(self, head: Token, *rest: t.Term) -> t.Term:
        name, index, arguments = " ".join(head.split()), 0, list(rest)
        if _INDEXED.fullmatch(name):
            first = arguments.pop(0) if arguments else None
            number = first.value if isinstance(first, t.Constant) else None
            if not isinstance(number, int) or number < 0:
                raise malformed(f"Expected a number after `{name}`.", *_span(head))
            # Before 5.0 a dump does not say whether the field can change.
            name, index = "field_mut" if name == "field" else name, number
        elif size := re.fullmatch("duprecord .* ([0-9]{1,4})", name):
            index = int(size[1])
        elif offset := _OFFSET.fullmatch(name):
            index = literals.integer(offset[1] or offset[2], *_span(head))
            name = "offset" if offset[1] else "+:="
        if name in objects.SENDS and len(arguments) >= 2:
            self.at_most(MAX_ARITY, len(arguments) - 1, "arguments")
            return objects.method_call(name, arguments, self.placed)
        module = arguments[0] if arguments else None
        if isinstance(module, t.Global) and module.index is None and not module.is_predefined:
            if name.startswith("field_") and len(arguments) == 1:
                is_old = head.strip() == "field"
                return self.placed(t.Global(module.name, index, is_before_5=is_old))
            if name == "setfield_ptr(root-init)" and len(arguments) == 2:
                module.index = index
                return self.placed(t.Publish(module, arguments[1]))
        if name == "caml_format_int" and [getattr(a, "value", 0) for a in arguments[:1]] == [b"%d"]:
            name, arguments = "string_of_int", arguments[1:]  # It needs far less of the runtime.
        if name.startswith("makearray") and arguments:
            if name.endswith("[float]"):
                index = _FLOAT_ARRAY_TAG
            elif name.endswith("[gen]"):  # Its tag depends on what the elements turn out to be.
                untagged = self.make_block(0, arguments, False)
                return self.placed(t.Primitive("makearray[gen]", 0, [untagged]))
        is_int = name.endswith("[int]")
        name = re.sub(
            r"\(\w+-init\)|\[(gen|addr|int|float)\]$|(?<=duprecord)\s.*", "", name, flags=re.S
        )
        if name in ("makeblock", "makemutable", "makearray", "makearray_imm"):
            block = self.make_block(index, arguments, False)
            if isinstance(block, t.MakeBlock):
                block.may_be_module = (name, index) == ("makeblock", 0)
            return block
        if name in ("&&", "||") and len(arguments) == 2:
            left, right = arguments
            decided = self.placed(t.Constant(int(name == "||")))
            then, otherwise = (right, decided) if name == "&&" else (decided, right)
            return self.placed(t.If(left, then, otherwise, name))
        return self.placed(t.Primitive(name, index, effects.prepared(name, arguments), is_int))


@cache
def _parser() -> Lark:
    return load_parser(os.path.join(os.path.dirname(__file__), "lambda.lark"))


def _building(
    builder: _Builder, alias: str, to_tree: Callable[[list[Any]], Any]
) -> Callable[[list[Any]], Any]:
    method = getattr(builder, alias)

    def build(parts: list[Any]) -> Any:
        builder.start, builder.end = _span(parts[0])[0], _span(parts[-1])[1]
        return method(*to_tree(parts).children)

    return build


def _unexpected(error: UnexpectedToken, text: str) -> Exception:
    start, end = _span(error.token)
    wanted = [words for kind, words in _EXPECTED if kind in error.expected][:1]
    wanted += [
        f"`{s}`" for kind, s in (("_CLOSE", ")"), ("_BLOCK_END", "]")) if kind in error.expected
    ]
    found = shown(text[start:end])
    if not wanted:
        return malformed(f"{found} does not belong here.", start, end)
    return malformed(f"Expected {' or '.join(wanted)}, but found {found}.", start, end)


def parse(text: str, start: int, end: int) -> t.Term:
    session = _parser().parse_interactive()
    # Terms are built as each rule is reduced, so no tree as deep as the brackets ever exists.
    settings = session.parser_state.parse_conf
    builder = _Builder()
    callbacks: dict[Any, Any] = settings.callbacks
    settings.callbacks = {
        rule: _building(builder, rule.alias, to_tree) if rule.alias else to_tree
        for rule, to_tree in callbacks.items()
    }
    try:
        for token in tokens(text, start, end):
            session.feed_token(token)
        program: t.Term = session.feed_token(Token("$END", "")).children[0]
    except UnexpectedToken as error:
        raise _unexpected(error, text) from None
    return program
