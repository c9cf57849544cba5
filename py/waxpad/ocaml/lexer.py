"""Cuts a dump into the tokens of lambda.lark."""

import re
from collections.abc import Iterator

from lark import Token

from waxpad.ocaml.errors import malformed, shown
from waxpad.ocaml.terms import Record

_KIND = r"(?:\*|int|float|int32|int64|nativeint)"
_NUMBER = r"-?(?:0[xX][0-9a-fA-F_.]+(?:[pP][-+]?[0-9_]+)?|[0-9][0-9_.]*(?:[eE][-+]?[0-9_]+)?)"
_ENDS = r"(?![^\s()\[\]])"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<GLOBAL>\(global\s+[^\s()!]+!\s*\))
    | (?P<_EVENT>\((?:before|after|funct-body|pseudo|module-defn\([^\s()]+\))\s
        (?:<unknown\ location>|[^\n]{{1,400}}?\(-?[0-9]+\)(?:<ghost>)?:-?[0-9]+--?[0-9]+))
    | (?P<shape>\({_KIND}(?:,{_KIND})*\))
    | (?P<_OPEN>\() | (?P<_CLOSE>\)) | (?P<_BLOCK_END>\]) | (?P<_COMMA>,)
    | (?P<STRING>\#?"[^"\\\n]*(?:\\.[^"\\\n]*)*")
    | (?P<CHAR>'(?:[^'\\\n]|\\[0-9]{{3}}|\\.)')
    | (?P<FLOAT_ARRAY>\[\|[^|]*\|\])
    | (?P<KIND>\[[a-z][a-z0-9]*\])
    | (?P<BLOCK>\[[0-9]{{1,3}}(?::|(?=\])))
    | (?P<CASE>case\s+(?:int|tag)\s+[0-9]{{1,9}}:)
    | (?P<_STRING_CASE>case(?=\s+"[^"\\\n]*(?:\\.[^"\\\n]*)*":))
    | (?P<_COLON>(?<="):) | (?P<_DEFAULT>default:)
    | (?P<_RETURNS>:\s+{_KIND}{_ENDS})
    | (?P<INT>-?[0-9]+[lLn]?{_ENDS}) | (?P<FLOAT>{_NUMBER}{_ENDS})
    | (?P<_WITH>with{_ENDS}) | (?P<DIRECTION>(?:down)?to{_ENDS})
    | (?P<NAME>(?:unroll|tailcall|never_inline)\(\w+\)
        | \.[-!$%&*+/:=>?@^|.<~]+(?:\((?:;\.\.)?\)|\[(?:;\.\.)?\])[^\s()\[\],"]*
        | [^\s()\[\],"'0-9][^\s()\[\],"]*)
    | (?P<other>\S[^\s()]*)
    )""",
    re.VERBOSE,
)
_HEAD = re.compile(
    r"\s*(duprecord\s+\S+\s+[0-9]+|compare_bints\s+\w+"
    r'|[^\s()\[\]"]+(?:\(\w+-init\)\w*)?(?:\[[\w,]+\])?)'
)
_FORM_NAMES = "setglobal apply function let letrec switch stringswitch catch exit try if seq"
_FORMS = {name: f"_{name.upper()}" for name in f"{_FORM_NAMES} while for assign".split()}
_FORMS["switch*"] = "_SWITCH"
_BEFORE_LIST = ("_LET", "_LETREC", "_FUNCTION", "_WITH")
_OPENERS = {*_FORMS.values(), "_OPEN", "_EVENT", "PRIMITIVE", "BLOCK"}
_BINDS = ("=", "=a", "=o", "=mut")
_UNIT_START = re.compile(r"\(setglobal\s")
_TERM_START = re.compile(r"^\ufeff?[ \t]*(\((?:seq|let|letrec|apply|catch|makeblock)\s)", re.M)
_MORE_WARNINGS = re.compile(r'[\s\ufeff]*(?:File "|\Z)')


class _Bracket(Record):
    token: Token
    binds: bool
    items: int = 0


def dump_start(text: str) -> int:
    """Where the term begins, below any warnings. These quote source lines after a `|`."""
    for unit in _UNIT_START.finditer(text):
        line_start = text.rfind("\n", max(unit.start() - 200, 0), unit.start()) + 1
        if "|" not in text[line_start : unit.start()]:
            return unit.start()
    if term := _TERM_START.search(text):
        return term.start(1)
    if failure := re.search(r"^Error\b.*", text, re.M):
        message = "OCaml reported an error here, so it printed no Lambda."
        raise malformed(message, *failure.span(), "Mend the OCaml program and dump it again.")
    start = len(text) - len(text.lstrip())
    raise malformed(
        "This is not a Lambda dump: no `(setglobal` starts it.",
        start,
        min(start + 1, len(text)),
        "Lambda is what `ocamlc -dlambda -c file.ml` prints, not the OCaml source itself.",
    )


def tokens(text: str, position: int, limit: int) -> Iterator[Token]:
    """Those of the one unit between these two places."""
    brackets: list[_Bracket] = []
    previous = ""
    while match := _TOKEN.match(text, position, limit):
        kind = match.lastgroup or ""
        start, position = match.span(kind)
        value = match[kind]
        if kind == "shape":
            continue  # Which fields hold numbers: every field is boxed here anyway.
        if kind == "other":
            what = "This string is not closed." if value[0] == '"' else None
            raise malformed(what or f"{shown(value)} is not Lambda.", start, position)
        if kind == "_OPEN" and previous not in _BEFORE_LIST:
            head = _HEAD.match(text, position, limit)
            if head is None:
                raise malformed("Expected the name of an operation after `(`.", start, position)
            value, position = head[1], head.end()
            kind = _FORMS.get(value, "PRIMITIVE")
        if brackets and kind != "KIND":
            inside = brackets[-1]
            if inside.binds and inside.items % 3 == 1 and value in _BINDS:
                kind = "BINDS"
            inside.items += 1
        token = Token(kind, value, start, end_pos=position)
        yield token
        if kind in _OPENERS:
            brackets.append(_Bracket(token, previous == "_LET"))
        elif kind in ("_CLOSE", "_BLOCK_END"):
            brackets.pop()
        if not brackets:
            if not _MORE_WARNINGS.match(text, position, limit):
                extra = len(text) - len(text[position:].lstrip())
                raise malformed("The dump has ended, but more text follows.", extra, extra + 1)
            return
        previous = kind
    start, end = brackets[-1].token.start_pos or 0, brackets[-1].token.end_pos or 0
    raise malformed(f"The dump ends before this {shown(text[start:end])} is closed.", start, end)
