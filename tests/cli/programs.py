import wasmtime

ADD_WAT = """\
(module
  (func $add (export "add") (param $a i32) (param $b i32) (result i32)
    (i32.add (local.get $a) (local.get $b))))
"""
ADD = {
    "wax": "#[export]\nfn add(a: i32, b: i32) -> i32 {\n    a + b;\n}\n",
    "wat": ADD_WAT,
    "wasm": bytes(wasmtime.wat2wasm(ADD_WAT)),
}
INVALID = {
    "wax": "#[export]\nfn f(x: i64) -> i32 { x; }\n",
    "wat": "(module\n(func (result i32) (i64.const 1)))\n",
    "wasm": bytes(wasmtime.wat2wasm("(module (func (result i32) (i64.const 1)))")),
}
MALFORMED = {"wax": "fn f( {", "wat": "(module (func", "wasm": ADD["wasm"][:20]}


def call(module, name, *arguments):
    """The result on an independent engine, of a binary or of plain WAT."""
    store = wasmtime.Store()
    instance = wasmtime.Instance(store, wasmtime.Module(store.engine, module), [])
    return instance.exports(store)[name](store, *arguments)
