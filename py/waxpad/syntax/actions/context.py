"""What the actions of one parse share."""

from typing import Any

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.wording import Spanned, word
from waxpad.syntax.messages import MESSAGES


class Context:
    __slots__ = ("depths", "diagnostics", "mergeable", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.diagnostics: list[Diagnostic] = []
        # A chain of `&&` or of `else if` is one mistake. Its report so far, by its node's `id`.
        self.mergeable: dict[int, Diagnostic] = {}
        self.depths: dict[int, tuple[int, object]] = {}  # by `id`; holding the node keeps it valid

    def report(self, code: str, at: Spanned, **details: Any) -> None:
        self.diagnostics.append(word(MESSAGES, code, at, **details))

    def source(self, at: Spanned) -> str:
        return self.text[at.start : at.end]
