"""Lark parsers whose tables are built ahead of time, since building them takes seconds."""

import os
import zlib
from typing import Any

import lark
from lark import Lark

_OPTIONS: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "maybe_placeholders": False}


def precompile(package_dir: str | os.PathLike[str]) -> None:
    """Write the tables beside each grammar in a built copy of the package."""
    for folder, _, names in os.walk(package_dir):
        for name in names:
            if name.endswith(".lark"):
                load_parser(os.path.join(folder, name))


def load_parser(path: str | os.PathLike[str]) -> Lark:
    """The parser for a grammar file; each of its rules named `start*` is an entry point."""
    with open(path, "rb") as file:
        grammar = file.read()
    # The name ties the tables to the grammar and to Lark, so stale ones are never read.
    saved = f"{os.fspath(path)}.{lark.__version__}.{zlib.crc32(grammar):08x}.tables"
    if os.path.exists(saved):
        with open(saved, "rb") as file:
            return Lark.load(file)
    text = grammar.decode()
    rules = [line.lstrip("?!").split(":")[0] for line in text.splitlines()]
    parser = Lark(text, start=[rule for rule in rules if rule.startswith("start")], **_OPTIONS)
    _save(parser, saved)
    return parser


def _save(parser: Lark, path: str) -> None:
    partial = f"{path}.{os.getpid()}"
    try:
        with open(partial, "wb") as file:
            parser.save(file)
        os.replace(partial, path)
    except OSError:
        pass  # A read-only installation builds its tables each time.
