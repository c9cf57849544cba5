"""The types and functions that apply closures of each arity."""

import re
from collections.abc import Sequence

from waxpad.ocaml.layout import FIELD, Lines, listed

_NAME = re.compile(r"(apply|closure|code|curry|partial)_([0-9]+)(?:_([0-9]+))?")


def closure_type(arity: int) -> str:
    return "closure" if arity == 1 else f"closure_{arity}"


def new_closure(type_: str, arity: int, code: str, fields: Sequence[str] = ()) -> str:
    calls = [f"{FIELD}call: {code}"]
    if arity > 1:
        calls = [f"{FIELD}call: curry_{arity}_1", f"{FIELD}call_{arity}: {code}"]
    return listed(f"{{{type_}| ", [*calls, *fields], "}")


def definition(name: str) -> Lines | None:
    match = _NAME.fullmatch(name)
    if match is None:
        return None
    arity, step = int(match[2]), int(match[3] or 0)
    if match[1] == "apply":
        return _apply(arity)
    if match[1] == "code":
        return [listed(f"type {name} = fn(", ["&eq"] * (arity + 1), ") -> &eq;")]
    if match[1] == "closure":
        return [f"type {name}: closure = open {{ .., {FIELD}call_{arity}: &code_{arity} }};"]
    if match[1] == "partial":
        fields = ["..", f"{FIELD}function: &closure_{arity}", *_arguments(step, FIELD, ": &eq")]
        return [listed(f"type {name}: closure = {{ ", fields, " };")]
    return _curry(arity, step)


def _arguments(count: int, before: str = "", after: str = "") -> list[str]:
    return [f"{before}x{i + 1}{after}" for i in range(count)]


def _apply(arity: int) -> Lines:
    declared, given = _arguments(arity, FIELD, ": &eq"), _arguments(arity, FIELD)
    f = f"{FIELD}f"
    header = listed(f"fn apply_{arity}(", [f"{f}: &eq", *declared], ") -> &eq {")
    if arity == 1:
        return [header, [f"become ({f} as &closure).call({given[0]}, {f});"], "}"]
    exact = f"{f} as &closure_{arity}"
    return [
        f"// Calls f at once if it takes {arity} arguments, and else gives it one at a time.",
        header,
        [
            f"if {f} is &closure_{arity} {{",
            [listed(f"become ({exact}).call_{arity}(", [*given, f], ");")],
            "}",
            listed(f"become apply_{arity - 1}(", [f"apply_1({f}, {given[0]})", *given[1:]], ");"),
        ],
        "}",
    ]


def _curry(arity: int, step: int) -> Lines:
    """The code that takes argument number `step` of `arity`."""
    held = f"{FIELD}held"
    body: Lines = [f"let {held} = self as &partial_{arity}_{step - 1};"] if step > 1 else []
    function = f"{held}.function" if step > 1 else f"self as &closure_{arity}"
    given = [*_arguments(step - 1, f"{held}."), f"{FIELD}x"]
    if step == arity:
        body.append(listed(f"become {function}.call_{arity}(", [*given, function], ");"))
    else:
        fields = [f"{FIELD}function: {function}"]
        fields += [f"{FIELD}x{i + 1}: {argument}" for i, argument in enumerate(given)]
        partial = f"partial_{arity}_{step}"
        body.append(new_closure(partial, 1, f"curry_{arity}_{step + 1}", fields) + ";")
    return [f"fn curry_{arity}_{step}({FIELD}x: &eq, self: &eq) -> &eq {{", body, "}"]
