"""The ways in which a dump is refused."""

from waxpad.base.diagnostics import CompileError, Diagnostic

OCAML_VERSION = "5.3"
DAMAGED = "Paste all that `ocamlc -dlambda -c file.ml` prints, unchanged."
_MAX_PROBLEMS = 20


def problem(code: str, message: str, start: int, end: int, hint: str | None = None) -> Diagnostic:
    return Diagnostic("error", code, message, start, end, hint)


def damaged(message: str, start: int, end: int) -> Diagnostic:
    return problem("lambda-syntax", message, start, end, DAMAGED)


def refuse(problems: list[Diagnostic]) -> None:
    """Raise if there are any. Each message is given once, at its first place."""
    unique: dict[str, Diagnostic] = {}
    for found in sorted(problems, key=lambda found: found.start):
        unique.setdefault(found.message, found)
    if unique:
        raise CompileError(list(unique.values())[:_MAX_PROBLEMS])


def malformed(message: str, start: int, end: int, hint: str = DAMAGED) -> CompileError:
    return CompileError([problem("lambda-syntax", message, start, end, hint)])


def over_limit(message: str, start: int, end: int, hint: str | None = None) -> CompileError:
    return CompileError([problem("limit", message, start, end, hint)])


def unsupported(message: str, start: int, end: int, hint: str | None = None) -> Diagnostic:
    return problem("lambda-unsupported", message, start, end, hint)


def ambiguous(message: str, start: int, end: int) -> Diagnostic:
    hint = "Dump the program without -dno-unique-ids: the ids say which is meant."
    return problem("lambda-ambiguous", message, start, end, hint)


def arguments(count: int) -> str:
    return "1 argument" if count == 1 else f"{count} arguments"


def shown(text: str) -> str:
    """Some of the dump, short enough to quote in a message."""
    text = " ".join(text.split())
    return f"`{text if len(text) <= 40 else text[:39] + '…'}`"
