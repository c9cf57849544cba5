"""Compiles one module to bytecode, and finds what it can import."""

import ast
import encodings.aliases
import importlib.util
import marshal
import re
from typing import TypedDict

# Functions that only a person at a terminal calls; they import argparse, doctest and the like.
_TERMINAL_ENTRY_POINT = re.compile(r"_?(main|test|test_generator|parse_args)")
_DOCUMENTED = ast.Module, ast.ClassDef, ast.FunctionDef
_UNCHECKED_HASH = (1).to_bytes(4, "little")


class Imports(TypedDict):
    eager: list[str]
    lazy: list[str]


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def to_bytecode(source: bytes, path: str, *, optimize: int, signatures: bool) -> bytes:
    """The content of a .pyc file that needs no source beside it.

    Without `signatures`, functions lose their annotations, each set of which is a code object,
    and all docstrings go.
    """
    tree = ast.parse(source, path)
    for node in () if signatures else ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
    code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
    source_hash = importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + source_hash + marshal.dumps(code)


def find_imports(source: bytes, path: str, *, ours: bool) -> Imports:
    """The names in import statements; `from a import b` gives `a.b`, which may be no module.

    In our own code, a string that names a codec or is given to `import_module` counts too.
    """
    package = path.rpartition("/")[0].replace("/", ".")
    found: tuple[set[str], set[str]] = (set(), set())
    tree = ast.parse(source, path)
    pending: list[tuple[ast.AST, bool]] = [(tree, False)]
    while pending:
        node, lazy = pending.pop()
        if isinstance(node, ast.Import):
            found[lazy].update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            found[lazy].update(f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            if ours or not _TERMINAL_ENTRY_POINT.fullmatch(node.name):
                pending += [(child, True) for child in node.body]
        elif isinstance(node, ast.If) and _never_holds(node.test):
            pending += [(child, lazy) for child in node.orelse]
        elif not isinstance(node, ast.expr):
            pending += [(child, lazy) for child in ast.iter_child_nodes(node)]
    if ours:
        found[True].update(filter(None, map(_named_by_string, ast.walk(tree))))
    return {"eager": sorted(found[False]), "lazy": sorted(found[True])}


def _never_holds(test: ast.expr) -> bool:
    return ast.unparse(test) in ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def _named_by_string(node: ast.AST) -> str | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) < 20:
        name = node.value.lower().replace("-", "_")
        if name.isidentifier() and len(name) > 3:
            return f"encodings.{encodings.aliases.aliases.get(name, name)}"
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
        callee = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if callee in ("import_module", "__import__"):
            return str(node.args[0].value)
    return None
