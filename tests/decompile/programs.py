"""Random valid functions that use the stack and the blocks in awkward ways."""

import random

from waxpad.wasm.ops import OPS

NUMBERS = ["i32", "i64", "f32", "f64"]
BASE, FLIPPED, ANY = "(ref null $base)", "(ref null $flipped)", "anyref"
TYPES = [*NUMBERS, "i32", BASE, FLIPPED, ANY]
LOCALS = TYPES * 3
ARITHMETIC = [
    op
    for op in OPS.values()
    if op.name.split(".")[0] in NUMBERS and not op.immediates and len(op.signature.results) == 1
    if not any(word in op.name for word in ("div_", "rem_", "trunc_f"))  # they trap too often
]
CONSTANTS = {
    "i32": ["0", "1", "2", "-1", "33", "0x7fffffff", "0x80000000"],
    "i64": ["0", "1", "-1", "40", "0xffffffff", "-0x80000001", "0x8000000000000000"],
    "f32": ["0", "-0", "0.1", "16777217", "-3.5", "inf", "-nan:0x1", "1e38"],
    "f64": ["0", "-0", "0.1", "16777217", "-3.5", "inf", "nan:0x1", "1e300"],
}
PRELUDE = """
(type $base (sub (struct (field $x (mut i32)) (field $y (mut i32)))))
(type $flipped (sub $base (struct (field $y (mut i32)) (field $x (mut i32)))))
(tag $oops (param i32))
(memory 1)
(global $fuel (mut i32) (i32.const 0))
(global $log (mut i64) (i64.const 0))
(func $note (param i64)
  (global.set $log (i64.add (i64.mul (global.get $log) (i64.const 31)) (local.get 0))))
(func $again (result i32)
  (global.set $fuel (i32.add (global.get $fuel) (i32.const 1)))
  (call $note (i64.const 7))
  (i32.mul (i32.and (global.get $fuel) (i32.const 3)) (i32.lt_u (global.get $fuel) (i32.const 40))))
(func $pair (result i32 f32) (call $again) (f32.const 1.5))
(func (export "log") (result i64) (global.set $fuel (i32.const 0)) (global.get $log))
"""
AS_I64 = {
    "i32": "i64.extend_i32_u",
    "i64": "",
    "f32": "i32.reinterpret_f32 i64.extend_i32_s",
    "f64": "i64.reinterpret_f64",
}


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.budget = 0
        self.labels = []  # the name of each that a branch may leave by, and what it carries
        self.count = 0

    def module(self, functions):
        text = PRELUDE
        for index in range(functions):
            self.budget = 60
            self.labels = [("return", [self.rng.choice(NUMBERS)])]
            result = self.labels[0][1][0]
            text += f"""(func (export "f{index}") (param i32) (result i64)
                (local {" ".join(LOCALS)})
                block $return (result {result}) {self.statements(4)} {self.value(result)} end
                {AS_I64[result]})"""
        return text

    def local(self, type):
        return self.rng.choice([n for n, t in enumerate(["i32", *LOCALS]) if t == type])

    def fresh(self):
        self.count += 1
        return f"l{self.count}"

    def inside(self, name, types, write):
        self.labels.append((name, types))
        text = write()
        self.labels.pop()
        return text

    def values(self, types):
        return " ".join([self.value(type) for type in types])

    def leaf(self, type):
        if self.rng.random() < 0.4:
            return f"local.get {self.local(type)}"
        if type in NUMBERS:
            return f"{type}.const {self.rng.choice(CONSTANTS[type])}"
        made = ["ref.null none", *["i32.const 3 i32.const 4 struct.new $flipped"] * 6]
        made += ["i32.const 5 i32.const 6 struct.new $base"] * 3 * (type != FLIPPED)
        return self.rng.choice(made + ["i32.const 8 ref.i31"] * 3 * (type == ANY))

    def value(self, type):
        rng = self.rng
        self.budget -= 1
        if self.budget < 0 or rng.random() < 0.25:
            return self.leaf(type)
        name = self.fresh()

        def arm():
            return self.inside(name, [type], lambda: f"{self.statements(2)} {self.value(type)}")

        def operation():
            op = rng.choice([op for op in ARITHMETIC if op.signature.results == (type,)])
            return f"{self.values(op.signature.params)} {op.name}"

        def with_parameter():
            taken, keyword = rng.choice(TYPES), rng.choice(["block", "loop"])
            head = f"{self.value(taken)} {keyword} (param {taken}) (result {type})"
            return f"{head} {self.consume(taken)} {self.value(type)} end"

        def caught():
            return f"""block ${name} (result {type}) block (result i32)
                try_table (result {type}) (catch $oops 0) {arm()} end br 1 end
                {self.consume("i32")} {arm()} end"""

        def passed_on():
            takers = [label for label, types in self.labels if types == [type]]
            branch = f"{self.value('i32')} br_if ${rng.choice(takers)}" if takers else ""
            return f"{self.value(type)} {branch}"

        forms = [
            lambda: f"{self.value(type)} {self.statements(1)}",
            lambda: f"{self.value(type)} local.tee {self.local(type)}",
            lambda: f"{self.values([type, type, 'i32'])} select (result {type})",
            lambda: f"block ${name} (result {type}) {arm()} end",
            lambda: f"{self.value('i32')} if ${name} (result {type}) {arm()} else {arm()} end",
            with_parameter,
            caught,
            passed_on,
            *[operation] * 10 * (type in NUMBERS),
        ]
        if type == "i32":
            forms.append(lambda: f"{self.value(BASE)} struct.get $base {rng.randrange(2)}")
            forms.append(lambda: f"call $pair {self.consume('f32')}")
        if type in (BASE, ANY):
            forms.append(lambda: self.value(FLIPPED))
        return rng.choice(forms)()

    def consume(self, type):
        observed = AS_I64.get(type, "ref.test (ref $flipped) i64.extend_i32_u")
        return self.rng.choice(["drop", f"local.set {self.local(type)}", f"{observed} call $note"])

    def leave(self):
        label, types = self.rng.choice(self.labels)
        return f"{self.values(types)} br ${label}"

    def statements(self, most):
        return " ".join([self.statement() for _ in range(self.rng.randint(0, most))])

    def statement(self):
        rng = self.rng
        self.budget -= 1
        if self.budget < 0:
            return f"i64.const {self.count} call $note"
        type, name, counter = rng.choice(TYPES), self.fresh(), self.local("i32")

        def body():
            return self.inside(name, [], lambda: self.statements(3))

        def leave_early():
            return f"{self.leave()} {self.statements(1)}"

        def store():
            wide = rng.choice(["i32", "i64"])
            address = f"{self.value('i32')} i32.const 15 i32.and"
            return f"{address} {self.value(wide)} {wide}.store16 i32.const 4 i64.load call $note"

        step = f"local.get {counter} i32.const 1 i32.add local.set {counter}"
        test = f"local.get {counter} i32.const 9 i32.lt_u call $again i32.mul"
        return rng.choice([
            *[lambda: f"{self.value(type)} {self.consume(type)}"] * 5,
            lambda: f"{self.values([type, 'f64'])} {self.consume('f64')} {self.consume(type)}",
            lambda: f"{self.value('i32')} if ${name} {body()} else {body()} end",
            lambda: f"{self.value('i32')} if {self.value(type)} {leave_early()} end",
            lambda: f"{self.value('i32')} if {self.value('i32')} throw $oops end",
            lambda: f"block ${name} {body()} end",
            lambda: f"loop {self.statements(3)} call $again br_if 0 end",
            lambda: f"loop {test} if ${name} {body()} {step} br 1 end end",
            lambda: f"block ${name} loop {test} i32.eqz br_if 1 {body()} {step} br 0 end end",
            store,
            self.ladder,
            self.casts,
        ])()  # fmt: skip

    def ladder(self):
        names = [self.fresh() for _ in range(self.rng.randint(1, 4))]
        self.labels += [(name, []) for name in names]
        targets = [f"${label}" for label, types in self.labels if not types]
        table = " ".join(self.rng.choices(targets, k=4))
        text = "".join(f"block ${name} " for name in names)
        text += f"{self.statements(1)} {self.value('i32')} br_table {table}"
        for _ in names:
            self.labels.pop()
            text += f" end {self.statements(2)} {self.leave() if self.rng.random() < 0.3 else ''}"
        return text

    def casts(self):
        return f"""block block block (result (ref $flipped)) {self.value(ANY)}
            br_on_cast 0 anyref (ref $flipped) br_on_null 1 drop br 2 end
            {self.consume(self.rng.choice([BASE, FLIPPED]))} {self.statements(2)} {self.leave()} end
            {self.leave()} end"""
