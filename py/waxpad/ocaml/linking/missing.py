"""What is said of a primitive, a module or a value that the program reaches and we do not have."""

import re
from typing import NamedTuple

from waxpad.base.diagnostics import Diagnostic
from waxpad.ocaml import library, primitives
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import arguments, damaged, shown, unsupported

_WHOLE_DUMP = "`waxpad prog.ml -o prog.lambda` makes a dump that has all that it needs."
_FEATURES = (
    (r"Str|Unix(Labels)?|Thread|Dynlink|Graphics", "Libraries other than the standard one are"),
    (r"[Bb]igarray\..*|caml_ba_\w+|Stdlib__Bigarray", "Bigarrays are"),
    (r"caml_(output_value|input_value|marshal)\w*|Stdlib__Marshal", "Marshalling is"),
    (r"caml_(gc|final|memprof|get_minor)_\w+|Stdlib__Gc", "Control of the garbage collector is"),
    (r"caml_(weak|ephe)_\w+|Stdlib__(Weak|Ephemeron)", "Weak pointers are"),
    (r"caml_sys_(open|close)|caml_ml_(seek|pos|channel_size)\w*|caml_md5_chan", "Files are"),
    (r"region|exclave|(?!caml_)\w*(local|unbox|mixed|ufloat)\w*", "Unboxed and local layouts are"),
)
_EXTERNALS = (
    (r"caml_output_value_(to_string|to_bytes)", r"Marshal.\1"),
    (r"caml_output_value", "Marshal.to_channel"),
    (r"caml_input_value", "Marshal.from_channel"),
    (r"caml_gc_compaction", "Gc.compact"),
    (r"caml_gc_(\w+)", r"Gc.\1"),
    (r"caml_final_register", "Gc.finalise"),
    (r"caml_sys_system_command", "Sys.command"),
    (r"caml_sys_read_directory", "Sys.readdir"),
    (r"caml_sys_(file_exists|is_directory|remove|rename|chdir|mkdir|rmdir|getcwd)", r"Sys.\1"),
)
"""A program calls an external directly, so its dump has the name in C, not the one in OCaml."""


class Missing(NamedTuple):
    """`found` is for the user's own term. `reason` is the hint when the library's has the fault."""

    found: Diagnostic
    reason: str

    def through(self, name: str, call: t.Term) -> Diagnostic:
        return unsupported(f"{shown(name)} is not supported.", call.start, call.end, self.reason)


def _feature(name: str) -> str:
    found = [words for pattern, words in _FEATURES if re.fullmatch(pattern, name)]
    return f"{found[0]} not supported" if found else ""


def primitive(term: t.Primitive) -> Missing | None:
    arity, name = primitives.arity(term.name), shown(term.name)
    if arity == len(term.arguments):
        return None
    feature = _feature(term.name)
    if arity is not None and not feature:
        message = f"{name} takes {arguments(arity)}."
        return Missing(damaged(message, term.start, term.end), f"It is damaged: {message}")
    reason = f"It needs {name}" + (f". {feature}." if feature else ", which the runtime lacks.")
    for pattern, template in _EXTERNALS:
        if match := re.fullmatch(pattern, term.name):
            message, hint = f"`{match.expand(template)}` is not supported.", reason
            break
    else:
        message = f"The primitive or external {name} is not supported."
        hint = "Code in C cannot be linked, and the runtime has only part of OCaml's own."
        if feature:
            message, hint = f"{feature} ({name}).", ""
    return Missing(unsupported(message, term.start, term.end, hint or None), reason)


def stack_switching(term: t.Term) -> Missing:
    message = "It needs stack switching."
    return Missing(unsupported(message, term.start, term.end), message)


def left_out(term: t.Term, name: str = "a part of the library") -> Missing:
    message = f"{name[0].upper()}{name[1:]} is not in this dump."
    found = unsupported(message, term.start, term.end, _WHOLE_DUMP)
    return Missing(found, f"It needs {name}, which is not in this dump. {_WHOLE_DUMP}")


def global_(term: t.Global) -> Missing:
    """For a module that is not in the text, or a value of it that is not built in."""
    module = term.name.removeprefix("Stdlib__")
    if feature := _feature(term.name):
        message = f"{feature} ({shown(module)})."
        return Missing(unsupported(message, term.start, term.end), message)
    # Only Stdlib has its values at the same positions in every version.
    if module != "Stdlib" or term.index is None:
        return left_out(term, f"the module {shown(module)}")
    field = library.field_name(term)
    return left_out(term, shown(f"Stdlib.{field}")) if field else no_such_field(term)


def no_such_field(term: t.Global) -> Missing:
    module = shown(term.name.removeprefix("Stdlib__"))
    message = f"{module} has no value at position {term.index}."
    hint = "Dumps name values by position, so all the units must be dumped together."
    return Missing(unsupported(message, term.start, term.end, hint), f"{message} {hint}")
