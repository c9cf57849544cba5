"""Runs a dump, and returns what it printed and whether it ended in an exception."""

from functools import cache

import wasmtime

import waxpad


@cache
def compiled(dump):
    return waxpad.convert(dump, source="lambda")


@cache
def engine():
    config = wasmtime.Config()
    for feature in ("gc", "exceptions", "function_references", "tail_call"):
        setattr(config, f"wasm_{feature}", True)
    config.cranelift_opt_level = "none"
    return wasmtime.Engine(config)


def instantiated(dump, printed):
    store, linker = wasmtime.Store(engine()), wasmtime.Linker(engine())
    signature = wasmtime.FuncType([wasmtime.ValType.i32()], [])
    linker.define_func("host", "print_byte", signature, printed.append)
    store.set_wasi(wasmtime.WasiConfig())
    linker.define_wasi()
    return store, linker.instantiate(store, wasmtime.Module(engine(), compiled(dump)))


def on_wasmtime(dump):
    printed = bytearray()
    store, instance = instantiated(dump, printed)
    try:
        instance.exports(store)["main"](store)
    except (wasmtime.Trap, wasmtime.WasmtimeError):
        return printed.decode(), True
    return printed.decode(), False


def on_interpreter(dump):
    printed = bytearray()
    instance = waxpad.instantiate(compiled(dump), {"host": {"print_byte": printed.append}})
    try:
        instance.call("main")
    except waxpad.Trap:
        return printed.decode(), True
    return printed.decode(), False
