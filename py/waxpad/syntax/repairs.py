"""Mistakes whose meaning is clear, most of them habits from Rust, C and JavaScript.

Each gives an error whose first fix also serves to parse on.
"""

import re
from typing import Any

from waxpad.base.diagnostics import Diagnostic, Edit, Fix
from waxpad.base.lr import END
from waxpad.base.wording import At, insertion, replacement, word
from waxpad.syntax.explain import found
from waxpad.syntax.failure import Failure
from waxpad.syntax.lexer import KEYWORDS, MALFORMED
from waxpad.syntax.messages import MESSAGES

_FIELD_WORDS = {"function": "fn", "func": "fn", "def": "fn", "var": "let", "static": "const"}
_STATEMENT_WORDS = {"const": "let", "var": "let"}
_LONGER_OPERATORS = {"===": "==", "!==": "!=", ">>>": ">>u"}
_SUFFIX = re.compile(r"_?([iuf](?:32|64))")
_SIMPLE_BOUND = re.compile(r"-?[\w']+")


def find_repair(f: Failure) -> Diagnostic | None:
    for attempt in (
        _let_mut,
        _labelled_exit,
        _literal_suffix,
        _foreign_field,
        _struct_keyword,
        _foreign_declaration,
        _longer_operator,
        _increment,
        _range_loop,
        _counting_loop,
        _struct_literal,
        _bare_block,
        _method_on_integer,
        _unnamed_parameter,
        _missing_semicolon,
    ):
        if repair := attempt(f):
            return repair
    return None


def _repair(code: str, at: At, title: str, *edits: Edit, **details: Any) -> Diagnostic:
    return word(MESSAGES, code, at, fixes=[Fix(title, edits)], **details)


def _edit(at: At, text: str) -> Edit:
    return Edit(at.start, at.end, text)


def _respell(at: At, theirs: str, ours: str) -> Diagnostic:
    fixes = [replacement(at, ours)]
    return word(MESSAGES, "foreign-word", at, ours=ours, theirs=theirs, fixes=fixes)


def _let_mut(f: Failure) -> Diagnostic | None:
    if f.kind() != "mut" or f.kind(-1) not in ("let", "(", ",", "&") or f.kind(1) != "NAME":
        return None
    code = "reference-mut" if f.kind(-1) == "&" else "let-mut"
    return _repair(code, f.span(), "Remove `mut`", Edit(f.span().start, f.span(1).start, ""))


def _labelled_exit(f: Failure) -> Diagnostic | None:
    """`break 'outer` and `continue 'outer`."""
    theirs, label = f.source(-1), f.source()
    if f.kind() != "LABEL" or theirs not in ("break", "continue"):
        return None
    loops = [at for at in range(-f.at, 0) if f.source(at) == label and f.kind(at + 1) == ":"]
    brace = f.next_of("{", loops[-1]) if loops else None
    closer = None if brace is None else f.closer(brace)
    if closer is None:
        return None
    edits = [_edit(f.span(-1), "br")]
    if theirs == "break" and f.kind(loops[-1] + 2) != "do":
        done = f"{label}_done"
        edits = [_edit(f.span(-1, 0), f"br {done}"), insertion(f.span(closer).end, " }")]
        edits.append(insertion(f.span(loops[-1]).start, f"{done}: do {{ "))
        if f.kind(loops[-1] + 2) == "loop":  # Rust's repeats by itself.
            edits.append(insertion(f.span(closer).start, f"; br {label}; "))
    return _repair("labelled-exit", f.span(-1), "Write it with `br`", *edits, word=theirs)


def _literal_suffix(f: Failure) -> Diagnostic | None:
    suffix = _SUFFIX.fullmatch(f.source())
    if f.kind(-1) not in ("INT", "FLOAT") or suffix is None or not f.touches():
        return None
    edit = _edit(f.span(-1, 0), f"({f.source(-1)} as {suffix[1].replace('u', 'i')})")
    return _repair("literal-suffix", f.span(), "Use a cast", edit)


def _foreign_field(f: Failure) -> Diagnostic | None:
    if f.kind() != "NAME" or not f.accepts("fn", "NAME"):
        return None
    first = f.source()
    if first in ("pub", "export"):
        if f.kind(1) == "type" or f.source(1) == "struct":
            edit = Edit(f.span().start, f.span(1).start, "")
            return _repair("pub", f.span(), f"Remove `{first}`", edit, word=first)
        return _repair("pub", f.span(), "Export it", _edit(f.span(), "#[export]"), word=first)
    if first == "static" and f.kind(1) == "mut":
        return _respell(f.span(0, 1), "static mut", "let")
    if first in _FIELD_WORDS and f.kind(1) == "NAME":
        return _respell(f.span(), first, _FIELD_WORDS[first])
    return None


def _struct_keyword(f: Failure) -> Diagnostic | None:
    if f.source() != "struct" or (f.kind(1), f.kind(2)) != ("NAME", "{") or not f.accepts("type"):
        return None
    closer = f.closer(2)
    if closer is None:
        return None
    edits = [_edit(f.span(), "type"), insertion(f.span(1).end, " =")]
    for offset in range(3, closer):
        if f.kind(offset) == ":" and f.kind(offset + 1) != "mut":
            edits.append(insertion(f.span(offset + 1).start, "mut "))
        elif f.kind(offset) == ";":
            edits.append(_edit(f.span(offset), ","))
        elif f.source(offset) == "pub" and f.kind(offset + 1) == "NAME":
            edits.append(Edit(f.span(offset).start, f.span(offset + 1).start, ""))
    if f.kind(closer + 1) != ";":
        edits.append(insertion(f.span(closer).end, ";"))
    return _repair("struct-keyword", f.span(), "Declare it with `type`", *edits, name=f.source(1))


def _foreign_declaration(f: Failure) -> Diagnostic | None:
    first = f.statement_start()
    theirs = f.source(first)
    if f.bodies and first >= -1 and theirs in _STATEMENT_WORDS and f.kind(first + 1) == "NAME":
        return _respell(f.span(first), theirs, _STATEMENT_WORDS[theirs])
    return None


def _longer_operator(f: Failure) -> Diagnostic | None:
    theirs = f.source(-1, 0)
    ours = _LONGER_OPERATORS.get(theirs)
    return _respell(f.span(-1, 0), theirs, ours) if ours else None


def _increment(f: Failure) -> Diagnostic | None:
    if f.kind() == "++" and f.kind(1) == "NAME" and f.accepts("NAME", "UPDATE"):
        if f.kind(2) not in (";", ")", "}"):
            return None
        edits = _edit(f.span(), ""), insertion(f.span(1).end, " += 1")
        return _repair("increment", f.span(), f"Write `{f.source(1)} += 1`", *edits, op="++")
    if f.kind() == "++" and f.kind(1) in (";", ")", "}") and f.accepts("UPDATE"):
        at = f.span()
    elif f.source(-2, -1) == "--" and f.kind() in (";", ")", "}") and f.kind(-3) in ("NAME", "]"):
        at = f.span(-2, -1)
    else:
        return None
    op = f.text[at.start : at.end]
    return _repair("increment", at, f"Write `{op[0]}= 1`", _edit(at, f" {op[0]}= 1"), op=op)


def _range_loop(f: Failure) -> Diagnostic | None:
    """`for i in a..b { … }`."""
    if (f.source(-1), f.source(1)) != ("for", "in") or f.kind() not in ("NAME", "_"):
        return None
    brace = f.next_of("{", 2)
    closer = brace and f.closer(brace)
    low, dots, high = f.source(2, brace - 1).partition("..") if brace else ("", "", "")
    if not (brace and closer and dots):
        return None
    test = "<=s" if high.startswith("=") else "<s"
    low, high = low.strip(), high.lstrip("=").strip()
    if not (low and high) or low.count("(") != low.count(")"):
        return None
    name = "turn'" if f.kind() == "_" else f.source()
    body = f.source(brace, closer)
    type = ": i64" if _looks_wide(f, f"{low} {high}") else ""
    setup = f"let {name}{type} = {low}; "
    assigned = re.search(rf"\b{re.escape(high)}\s*[-+*/%&|^<>:su]*=(?!=)", body)
    if assigned or not _SIMPLE_BOUND.fullmatch(high) or high == name:
        # The range is evaluated once, before the loop.
        setup, high = f"let {name}_end{type} = {high}; {setup}", f"{name}_end"
    header = f"{setup}while {name} {test} {high} : ({name} += 1)"
    edits = [_edit(f.span(-1, brace - 1), header)]
    redeclares = re.search(rf"\blet\s+(?:mut\s+)?{re.escape(name)}\b", body)
    if any(f.source(at) == name for at in range(closer, len(f.tokens) - f.at)):
        edits = [_edit(f.span(-1, brace - 1), "do { " + header)]
        edits.append(insertion(f.span(closer).end, " }"))
    if redeclares:  # The step would see the body's variable.
        edits += [insertion(f.span(brace).end, " do {"), insertion(f.span(closer).start, "} ")]
    return _repair("for-loop", f.span(-1), "Write it with `while`", *edits)


def _looks_wide(f: Failure, bounds: str) -> bool:
    """Whether the function declares a name in the bounds as 64 bits wide."""
    names = set(re.findall(r"[\w']+", bounds))
    return any(
        f.source(at) in names and f.kind(at + 1) == ":" and f.source(at + 2) in ("i64", "u64")
        for at in range(-f.at, 0)
    )


def _counting_loop(f: Failure) -> Diagnostic | None:
    """`for (let i = 0; test; step) { … }`."""
    first = f.statement_start()
    if f.source(first) != "for" or f.kind(first + 1) != "(":
        return None
    one = f.next_of(";", first + 2)
    two = None if one is None else f.next_of(";", one + 1)
    if one is None or two is None or f.next_of(",", first + 2) is not None:
        return None
    if f.source(first + 1, two + 1).replace(" ", "") == "(;;)":
        edit = _edit(f.span(first, two + 1), "while 1")
        return _repair("for-loop", f.span(first), "Write it with `while`", edit)
    if two == one + 1 or f.kind(two + 1) == ")":
        return None
    edits = [_edit(f.span(first, first + 1), ""), _edit(f.span(one), "; while")]
    edits.append(Edit(f.span(two).start, f.span(two + 1).start, " : ("))
    if f.source(first + 2) in ("int", "var"):
        edits.append(_edit(f.span(first + 2), "let"))
    if f.kind(two + 2) == "++":
        edits.append(_edit(f.span(two + 2), " += 1"))
    return _repair("for-loop", f.span(first), "Write it with `while`", *edits)


def _struct_literal(f: Failure) -> Diagnostic | None:
    if (f.kind(-1), f.kind(), f.kind(1)) != ("NAME", "{", "NAME"):
        return None
    if f.kind(2) not in (":", ",", "}") or not f.accepts("PRODUCT") or f.starts_line():
        return None
    name, at = f.source(-1), f.span(-1, 0)
    return _repair(
        "struct-literal", at, f"Write `{{{name}| …}}`", _edit(at, f"{{{name}|"), name=name
    )


def _bare_block(f: Failure) -> Diagnostic | None:
    first = f.statement_start()
    if not f.bodies or f.kind(first) != "{" or first not in (-1, -2):
        return None
    if (first == -1 and f.kind() in KEYWORDS and f.kind(1) != ":") or f.kind() in ("=", "(", ";"):
        at = f.span(first)
        return _repair("missing-do", at, "Insert `do`", insertion(at.start, "do "))
    return None


def _method_on_integer(f: Failure) -> Diagnostic | None:
    number = f.source(-1)
    if f.kind(-1) != "FLOAT" or not number.endswith(".") or (f.kind(), f.kind(1)) != ("NAME", "("):
        return None
    edit = _edit(f.span(-1), f"({number[:-1]}).")
    return _repair("method-on-integer", f.span(-1), "Add parentheses", edit, number=number)


def _unnamed_parameter(f: Failure) -> Diagnostic | None:
    if (f.kind(), f.kind(1)) != ("_", ":") or f.kind(-1) not in ("(", ",") or f.bodies:
        return None
    edit = Edit(f.span().start, f.span(2).start, "")
    return _repair("unnamed-parameter", f.span(), "Remove `_:`", edit)


def _missing_semicolon(f: Failure) -> Diagnostic | None:
    if f.kind() == MALFORMED or not f.goes_on(";") or (f.bodies and f.kind() == END):
        return None
    if f.accepts("{", "nop") and f.kind() != "}":
        return None  # What is missing is more likely a body.
    if not (f.starts_line() or f.kind() in KEYWORDS or f.kind() in (END, "}", "#")):
        return None
    edit = insertion(f.span(-1).end, ";")
    return _repair("missing-semicolon", f.span(), "Insert `;`", edit, found=found(f))
