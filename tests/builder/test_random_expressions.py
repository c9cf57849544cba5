"""Random well-typed expressions give in wasmtime what Python computes for them."""

import ctypes
import math
import operator
import random

import pytest
import wasmtime

from tests.support.engine import engine
from waxpad.builder import Label, Module, block, br_if, drop, f32, f64, i32, i64, if_, op, seq

BITS = {i32: 32, i64: 64}
TYPES = [i32, i64, f32, f64]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
FLOATS = [0.0, -0.0, 1.0, -2.5, 1e30, 1e-40, math.inf, -math.inf, math.nan]


def held(t, value):
    """The value as a variable of that type holds it. Integers are signed."""
    if t in BITS:
        half = 1 << BITS[t] - 1
        return (value + half) % (2 * half) - half
    return ctypes.c_float(value).value if t == f32 else float(value)


def float_quotient(a, b):
    return a / b if b else a * math.copysign(math.inf, b)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


class Generator:
    """Each method gives an expression and its value."""

    def __init__(self, rng, function, memory, arguments):
        self.rng, self.function, self.memory = rng, function, memory
        self.variables = list(zip(function.params, arguments, strict=True))

    def make(self, t, depth):
        if depth == 0:
            return self.leaf(t)
        kinds = [self.arithmetic] * 3 + [self.converted, self.chosen, self.left_early, self.kept]
        kinds += [self.with_sign] * 3 * (t in BITS) + [self.compared] * 2 * (t == i32)
        expression, value = self.rng.choice(kinds)(t, depth - 1)
        assert expression.type == t
        return expression, held(t, value)

    def leaf(self, t):
        if self.rng.random() < 0.5:
            return self.rng.choice([pair for pair in self.variables if pair[0].type == t])
        value = number(self.rng, t)
        return t(value), value

    def pair(self, t, depth):
        """Two operands, of which one may be a bare Python number."""
        (a, x), (b, y) = self.make(t, depth), self.make(t, depth)
        return self.rng.choice([(a, b), (a, b), (x, b), (a, y)]), (x, y)

    def sign(self, t):
        if self.rng.random() < 0.5:
            return lambda e: getattr(e, "signed", e), lambda x: x
        return lambda e: getattr(e, "unsigned", e), lambda x: x % (1 << BITS[t])

    def arithmetic(self, t, depth):
        (a, b), (x, y) = self.pair(t, depth)
        verbs = ["add", "sub", "mul", "neg"]
        verbs += ["and_", "or_", "xor", "lshift", "invert"] if t in BITS else ["truediv"]
        verb = getattr(operator, self.rng.choice(verbs))
        if verb in (operator.neg, operator.invert):
            return verb(t(a) if a is x else a), verb(x)
        if verb is operator.truediv:
            return a / b, float_quotient(x, y)
        return verb(a, b), verb(x, y % BITS[t] if verb is operator.lshift else y)

    def with_sign(self, t, depth):
        (a, b), (x, y) = self.pair(t, depth)
        view, read = self.sign(t)
        a, b, x, y = view(a), view(b), read(x), read(y)
        if y in (0, -1) or self.rng.random() < 0.3:
            return a >> b, x >> y % BITS[t]
        return self.rng.choice([(a / b, quotient(x, y)), (a % b, x - y * quotient(x, y))])

    def compared(self, _, depth):
        t, verb = self.rng.choice(TYPES), self.rng.choice(COMPARISONS)
        (a, b), (x, y) = self.pair(t, depth)
        if t not in BITS:
            return verb(a, b), verb(x, y)
        view, read = self.sign(t)
        return verb(view(a), view(b)), verb(read(x), read(y))

    def converted(self, t, depth):
        # Python would round twice on the way from an i64 to an f32.
        source = self.rng.choice([s for s in TYPES if (s, t) != (i64, f32)])
        a, x = self.make(source, depth)
        if source in BITS:
            view, read = self.sign(source)
            return view(a).to(t), read(x)
        if t not in BITS:
            return a.to(t), x
        return (a.signed.to(t), int(x)) if abs(x) < 2**31 else self.leaf(t)

    def chosen(self, t, depth):
        (a, b), (x, y) = self.pair(t, depth)
        test, truth = self.make(i32, depth)
        return self.rng.choice([if_(test, a, b), op("select", a, b, test)]), x if truth else y

    def left_early(self, t, depth):
        (a, b), (x, y) = self.pair(t, depth)
        test, truth = self.make(i32, depth)
        out = Label("out", t)
        return block(out, drop(br_if(out, test, a)), b), x if truth else y

    def kept(self, t, depth):
        """By way of the memory and a new local."""
        a, x = self.make(t, depth)
        local, at = self.function.local("kept", t), self.rng.randrange(100)
        stored = [self.memory.store(at + 3, a), local.set(self.memory.load(t, 3, offset=at))]
        self.variables.append((local, x))
        b, y = self.make(t, depth)
        self.variables.pop()
        return seq(stored, b), y


def number(rng, t):
    if t not in BITS:
        return held(t, rng.choice([rng.choice(FLOATS), *[rng.uniform(-100, 100)] * 5]))
    edge = 1 << BITS[t] - 1
    return held(t, rng.choice([rng.randint(-9, 9), rng.getrandbits(BITS[t]), edge, edge - 1]))


@pytest.mark.parametrize("seed", range(8))
def test_wasmtime_agrees_with_python(seed):
    rng, module, cases = random.Random(seed), Module(), []
    memory = module.memory("memory", 1)
    for index in range(50):
        result, arguments = rng.choice(TYPES), [number(rng, t) for t in TYPES]
        function = module.function(f"f{index}", TYPES, result, export=True)
        body, value = Generator(rng, function, memory, arguments).make(result, rng.randint(1, 4))
        function.define(body)
        cases.append((f"f{index}", arguments, value))
    store = wasmtime.Store(engine())
    compiled = wasmtime.Module(engine(), module.finish().wasm())
    exports = wasmtime.Instance(store, compiled, []).exports(store)
    for name, arguments, value in cases:
        assert (name, repr(exports[name](store, *arguments))) == (name, repr(value))
