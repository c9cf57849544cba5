"""`++` and `--`."""

from waxpad.base.diagnostics import Diagnostic, Edit
from waxpad.base.wording import insertion
from waxpad.syntax.failure import Failure
from waxpad.syntax.repairs.edits import edit, repair, wrapping
from waxpad.syntax.token_view import TokenView

_WITHOUT_EFFECTS = ("NAME", "INT", ".", "[", "]", "+", "-", "PRODUCT")


def increment(f: Failure) -> Diagnostic | None:
    if not f.bodies:
        return None
    if f.kind() == "++":
        return increment_at(f, 0)
    # `a--` reads as the start of `a - -b`, so parsing stops after it.
    found = [at for at in range(max(f.statement_start(), -8), -1) if f.is_decrement(at)]
    if found and (found[-1] == -2 or f.begins_statement(found[-1] + 2)):
        return increment_at(f, found[-1])
    return None


def increment_at(view: TokenView, op: int, ends_in_value: bool = False) -> Diagnostic | None:
    """`ends_in_value` says that the block around it must give a value."""
    op_last = op + (view.kind(op) == "-")
    is_prefix = view.kind(op_last + 1) == "NAME" and not view.starts_line(op_last + 1)
    first = op_last + 1 if is_prefix else _place_start(view, op - 1)
    last = view.operand_end(op_last + 1) if is_prefix else op - 1
    if first is None or last is None or view.kind(last) not in ("NAME", "]"):
        return None
    at, sign, place = view.span(op, op_last), view.word(op)[0], view.source(first, last)
    start, end = min(op, first), max(op_last, last)
    is_last = view.kind(end + 1 + (view.kind(end + 1) == ";")) == "}"
    if _stands_alone(view, start, end) and not (ends_in_value and is_last):
        edits = step_edits(view, start, end)
        return repair("increment", at, f"Write `{sign}= 1`", *edits, op=sign * 2)
    if any(view.kind(part) not in _WITHOUT_EFFECTS for part in range(first, last)):
        return None
    update = f" {sign}= 1;" if first == last else f" = {place} {sign} 1;"
    edits = [insertion(view.span(first).start, "do { "), edit(at, f"; {place}{update} }}")]
    if is_prefix:
        edits = [edit(at, "do { "), insertion(view.span(last).end, f"{update} {place} }}")]
    if view.kind(start - 1) in (";", "{", "}"):
        opening, closing = wrapping(view, start, end, "(", ")")
        edits = [opening, *edits, closing]
    elif view.kind(start - 1 - (view.kind(start - 1) == "(")) in ("if", "while"):
        # A block that is a whole condition would need its type written.
        edits += [insertion(view.span(end).end, " != 0")] * (view.kind(end + 1) in (")", "{"))
    return repair("increment", at, "Write it as a block", *edits, op=sign * 2)


def step_edits(view: TokenView, first: int, last: int) -> list[Edit]:
    """For a statement that is an increment, its edits. Any other needs none."""
    if view.kind(last) == "++" or view.is_decrement(last - 1):
        op = last - (view.kind(last) == "-")
        return [edit(view.span(op, last), f"{' ' * view.touches(op)}{view.word(op)[0]}= 1")]
    if view.kind(first) == "++" or view.is_decrement(first):
        op = first + (view.kind(first) == "-")
        update = insertion(view.span(last).end, f" {view.word(op)[0]}= 1")
        return [edit(view.span(first, op), ""), update]
    return []


def _place_start(view: TokenView, last: int) -> int | None:
    while view.kind(last) in ("]", ")") or (view.kind(last), view.kind(last - 1)) == ("NAME", "."):
        opener = last - 1 if view.kind(last) == "NAME" else view.partner(last)
        if opener is None:
            return None
        last = opener - 1
    return last if view.kind(last) == "NAME" else None


def _stands_alone(view: TokenView, first: int, last: int) -> bool:
    before, after = view.kind(first - 1), view.kind(last + 1)
    if (view.kind(first - 2), before, after) == (":", "(", ")"):
        return True
    is_first = before in (";", "{", "}", ")", "else") or view.begins_statement(first)
    return is_first and (after in (";", "}", "else") or view.begins_statement(last + 1))
