"""The place where parsing stopped, and questions about what surrounds it."""

from waxpad.base.lr import END, Parser, Token
from waxpad.base.wording import At

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class OpenBody:
    """Braces that hold statements, by token index."""

    __slots__ = ("brace", "depth", "statement")

    def __init__(self, brace: int, depth: int) -> None:
        self.brace = brace
        self.depth = depth
        self.statement = brace + 1  # where its latest statement begins


class Failure:
    """Offsets are in tokens, and count from the one that the parser refused."""

    def __init__(self, parser: Parser, text: str, tokens: list[Token]) -> None:
        self.parser = parser
        self.text = text
        self.tokens = tokens
        self.states = [0]
        self.at = 0
        self.field = 0  # the token with which the current field begins
        self.bodies: list[OpenBody] = []

    @staticmethod
    def first(parser: Parser, text: str, tokens: list[Token]) -> "Failure | None":
        failure = Failure(parser, text, tokens)
        bodies, depth = failure.bodies, 0
        for at, (kind, _, _, _) in enumerate(tokens):
            if not parser.advance(failure.states, kind):
                failure.at = at
                return failure
            if kind not in ("{", "}", ";"):
                continue
            depth += (kind == "{") - (kind == "}")
            if bodies and depth < bodies[-1].depth:
                bodies.pop()
            if kind == "{" and failure.accepts("nop"):
                bodies.append(OpenBody(at, depth))
            elif (
                bodies and failure.kind(at + 1) not in ("else", "catch") and failure.accepts("nop")
            ):
                bodies[-1].statement = at + 1
            elif not bodies and failure.accepts(END) and failure.kind(at + 1) != "else":
                failure.field = at + 1
        return None

    def _token(self, offset: int) -> Token:
        at = self.at + offset
        return self.tokens[at] if 0 <= at < len(self.tokens) else (END, None, 0, 0)

    def kind(self, offset: int = 0) -> str:
        return self._token(offset)[0]

    def span(self, first: int = 0, last: int | None = None) -> At:
        return At(self._token(first)[2], self._token(first if last is None else last)[3])

    def source(self, first: int = 0, last: int | None = None) -> str:
        span = self.span(first, last)
        return self.text[span.start : span.end]

    def touches(self, offset: int = 0) -> bool:
        """Whether nothing parts this token from the one before it."""
        return self.span(offset - 1).end == self.span(offset).start

    def starts_line(self) -> bool:
        gap = self.text[self.span(-1).end : self.span().start]
        return "\n" in gap or "\r" in gap

    def statement_start(self) -> int:
        return (self.bodies[-1].statement if self.bodies else self.field) - self.at

    def accepts(self, *kinds: str) -> bool:
        return self.parser.accepts(self.states, *kinds)

    def goes_on(self, *inserted: str, skipped: int = 0, length: int = 3) -> bool:
        """Whether parsing gets `length` tokens further after such a change."""
        following = self.tokens[self.at + skipped : self.at + skipped + length]
        return self.accepts(*inserted, *[token[0] for token in following])

    def closer(self, opener: int) -> int | None:
        kind, depth = self.kind(opener), 0
        for offset in range(opener, len(self.tokens) - self.at):
            depth += (self.kind(offset) == kind) - (self.kind(offset) == _CLOSERS[kind])
            if depth == 0:
                return offset
        return None

    def next_of(self, kind: str, offset: int = 0) -> int | None:
        """The next such token that no bracket from here on encloses."""
        while self.kind(offset) not in (END, ")", "]", "}"):
            if self.kind(offset) == kind:
                return offset
            if self.kind(offset) in _CLOSERS:
                closer = self.closer(offset)
                if closer is None:
                    return None
                offset = closer
            offset += 1
        return None
