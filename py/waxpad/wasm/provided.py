"""The imports that Waxpad provides, in the page and in the interpreter, and their types."""

from typing import Literal

from waxpad.wasm.describe import show_types
from waxpad.wasm.module import Import, Module
from waxpad.wasm.types import (
    F32,
    F64,
    I32,
    I64,
    TOP,
    ArrayType,
    FuncType,
    FuncUse,
    Ref,
    SubType,
    ValType,
)

HOST = "host"
WASI = "wasi_snapshot_preview1"


def _integers(params: int, results: int = 0) -> FuncType:
    one: tuple[ValType, ...] = (I32,)
    return FuncType(one * params, one * results)


SIGNATURES: dict[str, dict[str, FuncType]] = {
    HOST: {
        "print_i32": _integers(1),
        "print_i64": FuncType((I64,)),
        "print_f32": FuncType((F32,)),
        "print_f64": FuncType((F64,)),
        "print_char": _integers(1),
        "print_byte": _integers(1),
        "print_str": FuncType((Ref("array"),)),
        "print_mem": _integers(2),
        "time": FuncType((), (F64,)),
        "random": FuncType((), (F64,)),
        "random_below": _integers(1, 1),
        "random_seed": _integers(1),
        "canvas": _integers(2),
        "set_pixel": _integers(3),
        "fill_rect": _integers(5),
        "draw_mem": _integers(1),
        "animate": FuncType((Ref("func"), I32)),
        "pointer_x": _integers(0, 1),
        "pointer_y": _integers(0, 1),
        "pointer_down": _integers(0, 1),
        "key_down": _integers(1, 1),
    },
    WASI: {
        "args_get": _integers(2, 1),
        "args_sizes_get": _integers(2, 1),
        "environ_get": _integers(2, 1),
        "environ_sizes_get": _integers(2, 1),
        "clock_res_get": _integers(2, 1),
        "clock_time_get": FuncType((I32, I64, I32), (I32,)),
        "fd_close": _integers(1, 1),
        "fd_fdstat_get": _integers(2, 1),
        "fd_prestat_get": _integers(2, 1),
        "fd_read": _integers(4, 1),
        "fd_write": _integers(4, 1),
        "poll_oneoff": _integers(4, 1),
        "proc_exit": _integers(1),
        "random_get": _integers(2, 1),
        "sched_yield": _integers(0, 1),
    },
}

WASI_UNSUPPORTED = (  # noqa: SIM905 - a list of 31 strings would take as many lines
    "fd_advise fd_allocate fd_datasync fd_fdstat_set_flags fd_fdstat_set_rights "
    "fd_filestat_get fd_filestat_set_size fd_filestat_set_times fd_pread fd_prestat_dir_name "
    "fd_pwrite fd_readdir fd_renumber fd_seek fd_sync fd_tell path_create_directory "
    "path_filestat_get path_filestat_set_times path_link path_open path_readlink "
    "path_remove_directory path_rename path_symlink path_unlink_file proc_raise "
    "sock_accept sock_recv sock_send sock_shutdown"
).split()
"""These answer that they are not supported."""

ENTRY_POINTS = ("_start", "main")
"""Called by default, in this order: where there are both, `_start` sets up and calls `main`."""

Provider = Literal["host", "wasi", "wasi-unsupported", "stand-in"]


def provider_of(entry: Import, types: list[SubType]) -> Provider:
    if entry.name in SIGNATURES.get(entry.module, ()):
        return "host" if entry.module == HOST else "wasi"
    if entry.module == WASI and entry.name in WASI_UNSUPPORTED and isinstance(entry.type, FuncUse):
        params, results = function_type(types, entry.type.type)
        if results == (I32,) and set(params) <= {I32, I64}:
            return "wasi-unsupported"
    return "stand-in"


def function_type(types: list[SubType], index: int) -> FuncType:
    found = types[index].composite
    assert isinstance(found, FuncType)
    return found


def mismatch(entry: Import, types: list[SubType]) -> str | None:
    """What is wrong with the type at which one of `SIGNATURES` is imported."""
    wanted = SIGNATURES[entry.module][entry.name]
    if isinstance(entry.type, FuncUse):
        params, results = function_type(types, entry.type.type)
        if (tuple([_widened(t, types) for t in params]), results) == wanted:
            return None
    takes, gives = (show_types(side, {}) for side in wanted)
    return f'the function "{entry.name}" of "{entry.module}" has the type {takes} -> {gives}'


def _widened(t: ValType, types: list[SubType]) -> ValType:
    """The host takes any reference that could be an array, or a function."""
    if not isinstance(t, Ref):
        return t
    if isinstance(t.heap, str):
        return Ref("array" if t.heap in ("any", "eq", "array") else TOP[t.heap])
    composite = types[t.heap].composite
    if isinstance(composite, ArrayType):
        return Ref("array")
    return Ref("func") if isinstance(composite, FuncType) else t


def has_placeholder(t: ValType) -> bool:
    """Whether a stand-in has a value of the type: zero, null, or failing that an i31 zero."""
    return not isinstance(t, Ref) or t.nullable or t.heap in ("any", "eq", "i31", "extern")


def stand_in_fault(entry: Import) -> str | None:
    """Why a global or a table can have no stand-in."""
    held = entry.type[0] if entry.kind in ("global", "table") else None
    if isinstance(held, Ref) and not has_placeholder(held):
        return (
            f'nothing provides the {entry.kind} "{entry.name}" of "{entry.module}", '
            "and a stand-in has no value of its type"
        )
    return None


def import_fault(module: Module, types: list[SubType]) -> str | None:
    """Why the module cannot be linked even with stand-ins."""
    for entry in module.imports:
        is_known = entry.name in SIGNATURES.get(entry.module, ())
        if fault := mismatch(entry, types) if is_known else stand_in_fault(entry):
            return fault
    return None
