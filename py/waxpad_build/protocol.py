"""Makes the page's TypeScript types from the annotations of the requests in `waxpad.bridge`.

`python3 build.py types` writes the file. Run as a module, this checks that it is up to date.
"""

import ast
import inspect
import json
import sys
import typing
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, TypeVar, Union, Unpack

from waxpad import bridge
from waxpad.bridge.opening import first_requests
from waxpad.bridge.protocol import REQUESTS, WithBytes, name_of
from waxpad.bridge.recording import record
from waxpad.wasm.host_functions import HOST_FUNCTIONS
from waxpad.wasm.types import I64, FuncType, Ref
from waxpad_build.project import ROOT, BuildError

OUTPUT = ROOT / "web/workers/protocols/requests.generated.ts"
_HEADER = "// Made from py/waxpad/bridge by `python3 build.py types`. Do not edit.\n"
_PLAIN = {str: "string", bytes: "string", int: "number", float: "number", bool: "boolean"}
_PLAIN |= {NoneType: "null", object: "unknown"}


class Types:
    """Spells Python's types in TypeScript, and collects the declarations that they need."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def spell(self, hint: Any) -> str:
        origin, args = typing.get_origin(hint) or hint, typing.get_args(hint)
        if origin in _PLAIN:
            return _PLAIN[origin]
        if isinstance(hint, TypeVar):
            return hint.__name__
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        if origin is tuple and ... in args:
            return self.spell(list[args[0]])  # type: ignore[valid-type]
        inner = [self.spell(arg) for arg in args]
        if origin in (Union, UnionType, NotRequired, Unpack, WithBytes):
            return " | ".join(dict.fromkeys(inner))
        if origin is tuple:
            return f"[{', '.join(inner)}]"
        if origin in (list, Sequence):
            array = f"({inner[0]})[]" if " " in inner[0] else f"{inner[0]}[]"
            return array if origin is list else f"readonly {array}"
        if origin in (dict, Mapping):
            return f"Record<{', '.join(inner)}>"
        if typing.is_typeddict(origin) or hasattr(origin, "_fields"):
            return self._declare(origin) + _angled(inner)
        raise BuildError(f"the type {hint} cannot cross to the page")

    def request(self, handler: Any) -> str:
        hints = _hints(handler)
        params = [
            f"{name}{'?' * (each.default is not each.empty)}: {self.spell(hints[name])}"
            for name, each in inspect.signature(handler).parameters.items()
            if name not in ("document", "data") and each.kind is not each.VAR_KEYWORD
        ]
        parts = [f"{{ {'; '.join(params)} }}"] if params else []
        parts += [self.spell(hint) for hint in hints.values() if typing.get_origin(hint) is Unpack]
        spelled = " & ".join(parts) or "Record<string, never>"
        return f"{{\n    params: {spelled};\n    reply: {self.spell(hints['return'])};\n  }}"

    def _declare(self, cls: Any) -> str:
        name: str = cls.__name__
        if self._classes.setdefault(name, cls) is not cls:
            raise BuildError(f"{cls} and {self._classes[name]} need different names")
        if name not in self.declarations:
            self.declarations[name] = ""  # It may refer to itself.
            head = name + _angled([each.__name__ for each in getattr(cls, "__parameters__", ())])
            hints = _hints(cls)
            if typing.is_typeddict(cls):
                fields = [
                    f"  {key}{'?' * _is_optional(cls, key, hint)}: {self.spell(hint)};\n"
                    for key, hint in hints.items()
                ]
                self.declarations[name] = f"export interface {head} {{\n{''.join(fields)}}}\n"
            else:
                fields = [f"{key}: {self.spell(hint)}" for key, hint in hints.items()]
                self.declarations[name] = f"export type {head} = [{', '.join(fields)}];\n"
        return name


def _is_optional(cls: Any, key: str, hint: object) -> bool:
    return key in cls.__optional_keys__ or typing.get_origin(hint) is NotRequired


def _angled(names: list[str]) -> str:
    return f"<{', '.join(names)}>" if names else ""


def _hints(annotated: Any) -> dict[str, Any]:
    _run_type_checking_blocks(annotated.__module__)
    return typing.get_type_hints(annotated, include_extras=True)


@cache
def _run_type_checking_blocks(name: str) -> None:
    """The annotations may name what a module imports only for the type checker."""
    module = sys.modules[name]
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(compile(ast.Module(node.body, []), name, "exec"), vars(module))


def _host_function(type: FuncType) -> str:
    takes, gives = (
        ["unknown" if isinstance(t, Ref) else "bigint" if t == I64 else "number" for t in side]
        for side in type
    )
    return f"(...args: [{', '.join(takes)}]) => {gives[0] if gives else 'void'}"


def generate() -> str:
    for module in iter_modules(bridge.__path__):
        import_module(f"{bridge.__name__}.{module.name}")
    types = Types()
    requests = [f'  "{name}": {types.request(REQUESTS[name])};\n' for name in sorted(REQUESTS)]
    types.spell(_hints(record)["return"])
    first = [f'  "{name_of(each)}": {json.dumps(params)},\n' for each, params in first_requests()]
    hosts = [f"  {f.name}: {_host_function(f.type)};\n" for f in HOST_FUNCTIONS.values()]
    return "\n".join(
        [
            _HEADER,
            f"export interface Requests {{\n{''.join(requests)}}}\n",
            "/** The parameters whose answers are recorded. */",
            f"export const FIRST_REQUESTS = {{\n{''.join(first)}}};\n",
            f"export type HostFunctions = {{\n{''.join(hosts)}}};\n",
            *[types.declarations[name] for name in sorted(types.declarations)],
        ]
    )


if __name__ == "__main__" and OUTPUT.read_text(encoding="utf-8") != generate():
    sys.exit(f"{OUTPUT.relative_to(ROOT)} is stale. Run `python3 build.py types`.")
