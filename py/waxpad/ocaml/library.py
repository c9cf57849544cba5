"""The runtime in runtime/*.wax, and the Stdlib values and externals that it provides.

`stdlib_x` there is `Stdlib.x`, `caml_x` is the external of that name, and `rt_x` is a helper.
"""

import os
import re
from functools import cache
from typing import NamedTuple

from waxpad.ocaml import effects
from waxpad.ocaml import terms as t

_FOLDER = os.path.dirname(__file__)
_ITEM = re.compile(
    r"^(?://.*\n|#\[.*\n)*(?:import \S+ )?(?:fn|type|const|let|tag|memory) (\w+)"
    r"(?:\(([^)]*)\)(?: -> (\S+))?|: (\S+) =)?.*\n(?:(?:[ }].*)\n)*",
    re.M,
)
_NOT_CODE = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*"|\'(?:[^\\]|\\.)\'')
_WORD = re.compile(r"(?<![\w.'])[A-Za-z_]\w*")
_CURRYING = re.compile(r"(apply|closure|curry)_[0-9]")
_MODULES = ("Stdlib", "CamlinternalMod")
_OPERATORS = {"^": "concat", "@": "append"}
_NEVER_RETURN = ("stdlib_failwith", "stdlib_invalid_arg", "stdlib_exit")
# Exports that only the host uses, by the text of the items that call for them.
_COMPANIONS = {'"wasi_snapshot_preview1"': "rt_wasi_memory", "fn rt_put(": "rt_flush_channels"}
ALIASES = {
    "makearray[gen]": "rt_tag_array",
    "string_of_int": "stdlib_string_of_int",
    "caml_alloc_dummy_float": "caml_alloc_dummy",
    "caml_make_vect": "caml_array_make",
    "caml_make_float_vect": "caml_floatarray_create",
    "caml_array_create_float": "caml_floatarray_create",
    **{
        f"caml_floatarray_{x}": f"caml_array_{x}" for x in ("make", "sub", "append", "blit", "fill")
    },
    "caml_floatarray_get": "rt_array_get",
    "caml_floatarray_set": "rt_array_set",
    # Only Random's state can be made: see random.wax.
    **{
        f"Bigarray.{safety}{access}[generic,unknown]": f"rt_array_{access}"
        for safety in ("", "unsafe_")
        for access in ("get", "set")
    },
    **{f"caml_gc_{kind}": "rt_collect" for kind in ("minor", "major", "full_major", "compaction")},
    "caml_new_lex_engine": "caml_lex_engine",
    "caml_blit_string": "caml_blit_bytes",
    "caml_md5_bytes": "caml_md5_string",
    "caml_ml_output_bytes": "caml_ml_output",
    "caml_get_current_callstack": "caml_get_exception_raw_backtrace",
    **{
        f"sys.constant_{name}": f"rt_sys_{name}"
        for name in ("backend_type", "word_size", "int_size", "max_wosize")
    },
    "sys.constant_ostype_unix": "rt_sys_true",
    "sys.constant_ostype_win32": "rt_sys_false",
    "sys.constant_ostype_cygwin": "rt_sys_false",
    "sys.constant_big_endian": "rt_sys_false",
    "caml_sys_const_naked_pointers_checked": "rt_sys_false",
}
"""The primitives and externals that a function of another name implements."""


class Item(NamedTuple):
    """A definition in the runtime. A function has `parameters`; `type` is then its result's."""

    name: str
    text: str
    needs: frozenset[str]
    parameters: tuple[str, ...] | None
    type: str | None

    @property
    def never_returns(self) -> bool:
        return self.name in _NEVER_RETURN


def _read(*path: str) -> str:
    with open(os.path.join(_FOLDER, *path), encoding="utf-8") as file:
        return file.read()


def _files() -> list[str]:
    """Types and constants cannot refer forward, so the files that all others use come first."""
    first = ["values.wax", "integers.wax", "exceptions.wax"]
    names = [name for name in os.listdir(os.path.join(_FOLDER, "runtime")) if name.endswith(".wax")]
    return [name for name in first if name in names] + sorted(set(names) - set(first))


@cache
def runtime() -> dict[str, Item]:
    found = [match for name in _files() for match in _ITEM.finditer(_read("runtime", name))]
    names = frozenset([match[1] for match in found])
    items = {}
    for match in found:
        words = _WORD.findall(_NOT_CODE.sub("", match[0]))
        words += [name for sign, name in _COMPANIONS.items() if sign in match[0]]
        needs = frozenset([word for word in words if word in names or _CURRYING.match(word)])
        parameters = None if match[2] is None else tuple(re.findall(r": ([^,\s]+)", match[2]))
        items[match[1]] = Item(match[1], match[0].rstrip(), needs, parameters, match[3] or match[4])
    return items


@cache
def module_fields() -> dict[str, list[str]]:
    rows = [line.split() for line in _read("stdlib_names.txt").splitlines()]
    return {row[0]: row[1:] for row in rows}


def field_name(term: t.Global) -> str | None:
    fields = module_fields().get(term.name, [])
    return fields[term.index] if term.index is not None and term.index < len(fields) else None


def lookup(term: t.Global) -> Item | None:
    if stand_in := effects.stand_in(term):
        return runtime()[stand_in]
    if term.index is None:
        return runtime().get(term.name) if term.name[:1].isupper() else None
    name = field_name(term) if term.name in _MODULES else None
    if name is None:
        return None
    if name[0].isupper():
        return runtime().get(name)
    return runtime().get(f"{term.name.lower()}_{_OPERATORS.get(name, name)}")
