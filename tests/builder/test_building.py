import base64
import json
import traceback
import zlib

import pytest
import wasmtime

import waxpad
from tests.support.engine import engine
from waxpad.builder import (
    BuildError,
    Label,
    Module,
    assign,
    block,
    br,
    br_if,
    drop,
    f32,
    f64,
    i8,
    i32,
    i64,
    if_,
    loop,
    mut,
    op,
    ref,
    seq,
    try_,
    unreachable,
    v128,
)
from waxpad.builder.instructions import _READERS
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.indices import SPACES
from waxpad.wasm.ops import BLOCK_OPENERS, OPS, Imm

NUMBERS = {"i32": i32, "i64": i64, "f32": f32, "f64": f64, "v128": v128}


def start(results=i32, **params):
    module = Module()
    main = module.function("main", params, results, export=True)
    return module, main, *main.params


def run(module, *args):
    """The results of `main`, on which wasmtime, the interpreter and both texts must agree."""
    program, store = module.finish(), wasmtime.Store(engine())
    instance = wasmtime.Instance(store, wasmtime.Module(engine(), program.wasm()), [])
    results = instance.exports(store)["main"](store, *args)
    listed = results if isinstance(results, list) else [results]
    assert program.instantiate().call("main", *args) == listed
    for language, text in (("wat", program.wat()), ("wax", program.wax())):
        wasm = waxpad.convert(text, source=language)
        assert waxpad.instantiate(wasm).call("main", *args) == listed
    return results


def test_a_loop_with_labels_keeps_its_names_and_has_no_spare_instruction():
    module, main, n = start(i64, n=i64)
    product, done, again = main.local("product", i64), Label("done"), Label("again")
    step = [br_if(done, n == 0), product.set(product * n), n.set(n - 1), br(again)]
    main.define(product.set(1), block(done, loop(again, step)), product)
    assert run(module, 20) == 2432902008176640000
    text = module.finish().wat()
    assert "(br_if $done" in text
    assert "(br $again)" in text
    assert "unreachable" not in text


def test_code_that_always_leaves_fits_any_type():
    module, main, n = start(n=i32)
    again = Label("again")
    forever = loop(again, if_(n.signed > 9, main.return_(n)), n.set(n * 2), br(again))
    both_return = if_(n, main.return_(-1), [main.return_(-2), drop(0)])
    main.define(if_(n.signed > 0, forever, n + both_return))
    assert [run(module, n) for n in (3, -5, 0)] == [12, -1, -2]


def test_several_values_pass_through_blocks_calls_and_assignments():
    module, main, a, b = start((i32, i32), a=i32, b=i32)
    divide = module.function("divide", [i32, i32], (i32, i32))
    x, y = divide.params
    divide.define((x.unsigned / y, x.unsigned % y))
    out, last = Label("out", (i32, i32)), module.global_("last", mut(i32), 0)
    swapped = block(out, drop(br_if(out, a.signed < b, b, a)), (a, b))
    main.define(assign([a, last], divide(swapped)), main.return_(last, a))
    assert run(module, 5, 17) == run(module, 17, 5) == [2, 3]


def test_memory_segments_fill_and_copy():
    module, main = start((i64, i32, i32, f64))
    module.memory("other", 0)
    memory = module.memory("heap", 1, 2, export=True)
    module.data(b"\xfe\xff", memory, 8)
    passive = module.data(b"\x07")
    main.define(
        memory.fill(0, 1, 4),
        memory.copy(1, 8, 1),
        op("memory.init", passive, memory, 2, 0, 1),
        memory.store(3, i64(0x1234), size=1),
        memory.store(16, 0.5, align=1),
        (
            memory.load(i64, 8, size=2, signed=True),
            memory.load(i32, 0, offset=8, size=1, signed=False),
            memory.load(i32, 0),
            memory.load(f64, 16),
        ),
    )
    assert run(module) == [-2, 254, 0x3407FE01, 0.5]


def test_imports_may_be_declared_after_the_code_that_they_renumber():
    module, main = start()
    own, memory = module.global_("own", mut(i32), 2), module.memory("own_memory", 1)
    module.data(b"\x05", memory)
    setup = module.function("setup", start=True)
    setup.define(own.set(own + memory.load(i32, 0)))
    table = module.table("table", 1)
    module.elements([main], table)
    given = module.global_("given", i32, import_=("env", "given"))
    double = module.function("double", [i32], i32, import_=("env", "double"))
    main.define(double(own) + given)
    program = module.finish()
    instance = program.instantiate({"env": {"given": 100, "double": lambda n: 2 * n}})
    assert instance.call("main") == [114]
    assert "(ref.func $main)" in program.wat()


def test_subtypes_casts_and_arrays():
    module, main, n = start(n=i32)
    shape = module.type("shape").struct({"size": i32}, final=False)
    box = module.type("box").struct({"size": i32, "depth": mut(i8)}, extends=shape)
    text = module.type("text").array(mut(i8))
    found = Label("found", ref(box))
    made = if_(n, op("struct.new", box, 2, 259), op("struct.new", shape, 7))
    other = op("br_on_cast", found, ref(shape), ref(box), made)
    matched = block(found, main.return_(op("struct.get", shape, "size", other)))
    length = op("array.len", op("array.new_fixed", text, 2, 1, 2))
    main.define(op("struct.get_u", box, "depth", matched) * length)
    assert [run(module, n) for n in (0, 1)] == [7, 6]


def test_tables_tail_calls_and_branch_tables():
    module, main, n = start(n=i32)
    unary = module.type("unary").func([i32], i32)
    negate = module.function("negate", [i32], i32, type=unary)
    negate.define(-negate.params[0])
    table = module.table("table", 2)
    module.elements([negate], table, 1)
    direct, indirect = Label("direct"), Label("indirect")
    main.define(
        block(
            indirect,
            block(direct, op("br_table", [direct], indirect, n)),
            op("return_call_ref", unary, 5, op("ref.func", negate), within=main),
        ),
        op("call_indirect", unary, table, n, 1),
    )
    assert [run(module, n) for n in (0, 3)] == [-5, -3]


@pytest.mark.parametrize("legacy", [False, True])
def test_an_exception_goes_to_the_label_of_its_tag(legacy):
    module, main, n = start(n=i32)
    known, unknown = module.tag("known", i32), module.tag("unknown")
    caught, other = Label("caught", i32), Label("other")
    body = if_(n, op("throw", known, n + 1), op("throw", unknown))
    attempt = try_(body, catch={None: other, known: caught}, legacy=legacy)
    main.define(block(caught, block(other, attempt), -1))
    instance = module.finish().instantiate()
    assert [instance.call("main", n) for n in (4, 0)] == [[5], [-1]]
    assert ("try_table" in module.finish().wat()) != legacy


def test_a_continuation_is_resumed_with_a_handler():
    module, main = start()
    thunk = module.type("thunk").func()
    task = module.type("task").cont(thunk)
    emit, body = module.tag("emit", i32), module.function("body")
    body.define(op("suspend", emit, 9))
    got = Label("got", (i32, ref(task)))
    value, rest = main.local("value", i32), main.local("rest", ref(task))
    resumed = op("resume", task, {emit: got}, op("cont.new", task, op("ref.func", body)))
    main.define(assign([value, rest], block(got, resumed, unreachable())), value)
    assert module.finish().instantiate().call("main") == [9]


def test_every_instruction_with_a_signature_is_built_and_wasmtime_takes_it():
    module = Module()
    memory = module.memory("memory", 1, 1, shared=True)
    given = {Imm.MEMARG: memory, Imm.LANE: 1, Imm.SHUFFLE: range(16), Imm.V128: bytes(16)}
    given |= {Imm.DATA: module.data(b""), Imm.ELEM: module.elements([])}
    rows = [row for row in OPS.values() if row.signature is not None]
    for row in rows:
        params, results = (
            [NUMBERS.get(t) or ref(t.heap, null=t.nullable) for t in types]
            for types in row.signature
        )
        function = module.function(row.name, [i32] * bool(row.width) + params, results)
        immediates = [given.get(kind, 1) for kind in row.immediates if kind is not Imm.RESERVED]
        function.define(op(row.name, *immediates, *function.params))
    wasm = module.finish().wasm()
    wasmtime.Module.validate(engine(), wasm)
    assert [function.body[-2].op for function in decode(wasm).functions] == rows


def test_every_kind_of_immediate_can_be_given():
    kinds = {kind for row in OPS.values() if row not in BLOCK_OPENERS for kind in row.immediates}
    assert kinds - set(_READERS) - set(SPACES) == set()


def test_a_comparison_evaluates_its_left_side_first():
    module, main, n = start(n=i32)
    main.define(n.tee(5) == n)
    assert run(module, 0) == 1


def test_an_integer_is_rounded_once_to_an_f32():
    module, main = start(f32)
    main.define(2**60 + 2**36 + 1)
    assert run(module) == 2**60 + 2**37


@pytest.mark.slow
def test_depth_is_no_limit():
    module, main, n = start(n=i32)
    total, label = n, Label("level", i32)
    for _ in range(2500):
        total = seq([if_(n, block(label, br(label, 1 + total)), 0)])
    main.define(total)
    program = module.finish()
    assert waxpad.instantiate(program.wasm()).call("main", 1) == [2501]
    assert program.wat().count("i32.add") == 2500


def test_the_source_map_leads_from_bytes_to_origins():
    module, main, n = start(n=i32)
    main.define((n.at(0) * i32(7).at(6)).at(4))
    program = module.finish()
    mapped = json.loads(program.source_map("n\n  * 7", "sum.txt"))
    assert (mapped["sources"], mapped["sourcesContent"]) == (["sum.txt"], ["n\n  * 7"])
    # Each segment moves by bytes, file, lines and columns: to 1:0, then 2:4, then 2:2.
    assert [segment[1:] for segment in mapped["mappings"].split(",")[1:4]] == ["AAA", "ACI", "AAF"]
    assert program.wasm(source_map_url="sum.map").endswith(b"sourceMappingURL\x07sum.map")
    with pytest.raises(BuildError, match="An origin is at 6, but the text has 2 characters"):
        program.source_map("n\n", "sum.txt")


def test_a_link_holds_the_text_and_the_call():
    module, main, n = start(n=i32)
    main.define(n + 1)
    program = module.finish()
    base, code, _, *keys = program.link("main", [-4], base="/pad/").replace("#", "&").split("&")
    text = zlib.decompress(base64.urlsafe_b64decode(code.removeprefix("code=") + "=="), -15)
    assert (base, text.decode(), keys) == ("/pad/", program.wax(), ["call=main", "args=-4"])
    assert program.link(language="wat").endswith("&dir=wat")


MISTAKES = {
    "n + 0.5": "An i32 constant wants an integer, but got 0.5.",
    "n + 2**32": "An i32 wants an integer from -2147483648 to 4294967295, not 4294967296.",
    "n + 'one'": "This wants an expression or a number, but got 'one'.",
    "n < 1": "wants to know the sign: write `x.signed < y` or `x.unsigned < y`.",
    "n.to(f64)": "write `x.signed.to(f64)` or `x.unsigned.to(f64)`.",
    "n.signed / n.unsigned": "`/` wants one sign, but got both signed and unsigned.",
    "n // 2": "Write `a.signed / b`.",
    "f32(1) & f32(1)": "`&` wants i32 or i64, but got f32.",
    "n and n": "An expression has no value until the module runs.",
    "n.set(f64(1))": "The local `n` wants i32, but got f64.",
    "n + n.set(1)": "`+` wants values, but one of these gives no value.",
    "main()": "`main` wants i32, but got no value.",
    "main(n, n)": "`main` wants i32, but got (i32, i32).",
    "main.return_(i64(1))": "A return from `main` wants i32, but got i64.",
    "main.define(n.set(1))": "The body of `main` wants i32, but got no value.",
    "main.define(br(out, 1))": "A branch goes to label `out` from outside its `block` or `loop`.",
    "main.define(other.params[0])": "`main` uses a local or a return of `other`.",
    "n + other.params[0]": "This mixes parts of two functions.",
    "main(Module().global_('g', i32, 1))": "This mixes parts of two modules.",
    "br(out)": "A branch to label `out` wants i32, but got no value.",
    "block(out, f64(1))": "The block of label `out` wants i32, but got f64.",
    "loop(out)": "A loop wants a label with no types",
    "if_(i64(1), 1, 2)": "The condition of `if_` wants i32, but got i64.",
    "if_(n, n, i64(2))": "`if_` wants arms of one type, but got i32 and i64.",
    "if_(n, n)": "`if_` wants arms of one type, but got i32 and no value.",
    "seq(n, n)": "Only the last step may give a value, but step 1 gives i32. Pass it to `drop`.",
    "fixed.set(1)": "cannot change global $fixed, which is immutable.",
    "memory.load(i32, n, size=1)": "wants `signed=True` or `False`.",
    "memory.store(n, n, size=3)": "`i32.store` wants a size of 1 or 2 or 4, but got 3.",
    "memory.load(i32, n, align=8)": "it can be at most 4",
    "op('i32.popcount', n)": "There is no instruction `i32.popcount`. Did you mean `i32.popcnt`?",
    "op('i32.load', n)": "`i32.load` wants its memory first, but got expression that gives i32.",
    "op('memory.size', memory, n)": "`memory.size` wants no value, but got i32.",
    "op('i32x4.extract_lane', 4, v128(bytes(16)))": "has lanes 0 to 3, so there is no lane 4.",
    "op('i32x4.neg', 1)": "`i32x4.neg` wants v128, but got a number.",
    "op('struct.get', point, 'y', n)": "wants the name of a field (x) next, but got 'y'.",
    "op('struct.get', point, 'x', n)": "`struct.get` wants (ref null $point), but got i32.",
    "op('return_call', main, n)": "the function to leave, as `within=`",
    "op('br_on_non_null', out, ref('any', null=True)(None))": "to label `out`, which takes [i32]",
    "main.local('small', i8)": "Only a field or an array can hold an i8.",
    "module.global_('g', i32, main(1))": "`call` is not allowed in a constant expression.",
    "module.memory('big', 2, 1)": "This memory's minimum size, 2, is above its maximum, 1.",
    "module.function('main', export=True)": "Something else is exported as `main` already.",
    "module.finish()": "`main` has no body: call its `define`.",
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_raises_at_once_says_what_was_wanted_and_spoils_nothing(mistake):
    module, main, n = start(n=i32)
    other = module.function("other", [i32])
    other.define()
    names = {"module": module, "main": main, "n": n, "other": other, "out": Label("out", i32)}
    names |= {"fixed": module.global_("fixed", i32, 1), "memory": module.memory("memory", 1)}
    names["point"] = module.type("point").struct({"x": i32})
    with pytest.raises(BuildError) as raised:
        eval(mistake, globals() | names)
    assert MISTAKES[mistake] in str(raised.value)
    main.define(n)
    assert module.finish().instantiate().call("main", 3) == [3]


def test_a_faulty_type_or_body_can_be_given_again():
    module, main = start()
    closed, child = module.type("closed").struct({}), module.type("child")
    with pytest.raises(BuildError, match=r"type \$child is invalid"):
        child.struct({}, extends=closed)
    with pytest.raises(BuildError, match="Define the type `child` first"):
        module.finish()
    child.array(i32)
    local = main.local("items", ref(child))
    with pytest.raises(BuildError, match="before it is set"):
        main.define(op("array.len", local))
    main.define(local.set(op("array.new_default", child, 3)), op("array.len", local))
    assert run(module) == 3


@pytest.mark.parametrize(
    "mistake",
    ["if_(n, br(out, 1), 2)", "other.params[0] + 1", "other.return_(3)", 'op("array.len", items)'],
)
def test_a_mistake_that_only_the_body_shows_is_traced_to_its_line(mistake):
    script = f"""
from waxpad.builder import *
module, out = Module(), Label("out", i32)
main, other = (module.function(name, [i32], i32) for name in ("main", "other"))
n, items = main.params[0], main.local("items", ref("array"))
def generate():
    return {mistake}
wrapped = if_(1, generate(), 0) * 2
main.define(drop(block(out, br(out, 0))), wrapped)
"""
    with pytest.raises(BuildError) as raised:
        exec(compile(script, "compiler.py", "exec"), {})
    frames = traceback.extract_tb(raised.tb)
    own = [(frame.name, frame.lineno) for frame in frames if frame.filename == "compiler.py"]
    assert own == [("<module>", 9), ("generate", 7)]
    assert frames[-1].name == "generate"
