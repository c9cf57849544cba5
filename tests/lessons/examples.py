"""What each example gives, worked out in Python where it is more than a figure."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "static" / "examples"


class Known(NamedTuple):
    file: str  # or a folder of several
    args: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    printed: str = ""
    trap: str = ""
    summary: str = ""  # of a test script

    @property
    def files(self):
        path = FOLDER / self.file
        paths = sorted(path.iterdir()) if path.is_dir() else [path]
        return {each.name: each.read_text(encoding="utf-8") for each in paths}


def rounds(c, limit):
    z, count = 0, 0
    while count < limit and z.real * z.real + z.imag * z.imag <= 4:
        z, count = z * z + c, count + 1
    return count


def _text_art():
    def line(row):
        points = [complex(column / 15, row / 8) for column in range(-30, 10)]
        return "".join("     ...,:-=+*%#@"[rounds(c, 16)] for c in points) + "\n"

    return "".join(map(line, range(-9, 10)))


def _mulberry32():
    state = 0
    while True:
        state = (state + 0x6D2B79F5) % 2**32
        t = (state ^ state >> 15) * (state | 1) % 2**32
        t ^= (t + (t ^ t >> 7) * (t | 61)) % 2**32
        yield (t ^ t >> 14) / 2**32


def _darts(count):
    chance = _mulberry32()
    return 4 * sum(next(chance) ** 2 + next(chance) ** 2 < 1 for _ in range(count)) / count


def _life():
    chance = _mulberry32()
    board = [(x, y) for y in range(64) for x in range(64)]
    alive = {cell for cell in board if next(chance) < 0.25}
    near = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

    def lives(x, y):
        around = sum(((x + dx) % 64, (y + dy) % 64) in alive for dx, dy in near)
        return around == 3 or (around == 2 and (x, y) in alive)

    return sum(lives(*cell) for cell in board)


def _fnv(data):
    value = 0x811C9DC5
    for byte in data:
        value = (value ^ byte) * 0x01000193 % 2**32
    return value - (value >> 31 << 32)


def _known(file, args="", *results, **rest):
    return Known(file, tuple(args.split()), tuple(map(str, results)), **rest)


_SENTENCE = "The keeper sees three bees between the evergreen trees."

# By title in the menu.
KNOWN = {
    "Fibonacci": _known("fibonacci.wax", "20", 6765),
    "Hello, world": _known("hello.wax", printed="Hello, WebAssembly! 🐝\n"),
    "The operand stack": _known("stack.wax", "", 42),
    "Loops: Collatz": _known("collatz.wax", "27", 111),
    "Tail calls: factorial": _known("factorial.wax", "20", 2432902008176640000),
    "A trap": _known("trap.wax", "0", trap="divide by zero"),
    "Floats: square roots": _known("floats.wax", "2", 1.414213562373095, 2**0.5, 1.4142135),
    "Counting bits": _known("bits.wax", "1000", 6, 9, 3, 0xE8030000 - 2**32),
    "Eight queens": _known("queens.wax", "8", 92),
    "Random numbers: π": _known("darts.wax", "10000", _darts(10_000)),
    "Sieve of primes": _known("sieve.wax", "1000000", 78498),
    "Hashing bytes": _known("hash.wax", "11", _fnv(b"WebAssembly")),
    "An allocator": _known("allocator.wax", "50001", 100016, 3),
    "A bytecode machine": _known("machine.wax", "4", 202),
    "SIMD: counting letters": _known("simd.wax", "", _SENTENCE.count("e")),
    "Reversing a linked list": _known("list.wax", "", 6, printed="3\n2\n1\n"),
    "Strings": _known("strings.wax", "", 7, printed="BEESWAX!\n"),
    "Arrays: quicksort": _known("sort.wax", "", "[ints| -9, 3, 4, 5, 5, 15, 26, 31]"),
    "A search tree": _known("tree.wax", printed="10\n20\n25\n30\n"),
    "Subtypes and match": _known("shapes.wax", "", 12.56636, 7.5),
    "Function references": _known("functions.wax", "", 1024, 6561),
    "Objects and methods": _known("objects.wax", "", 400, 300),
    "Mandelbrot": _known("mandelbrot.wax", "1"),
    "Game of Life": _known("life.wax", "", _life()),
    "Paint": _known("paint.wax"),
    "Mandelbrot in characters": _known("text-art.wax", printed=_text_art()),
    "Calling from JavaScript": _known(
        "primes", printed="360 = 2 * 2 * 2 * 3 * 3 * 5\n97 = 97\n4294967297 = 641 * 6700417\n"
    ),
    "Strings through memory": _known(
        "cipher", printed="Phhw ph dw wkh fdié\nMeet me at the café\na to e: 2 0 1 0 4\n"
    ),
    "Callbacks and errors": _known(
        "sorting",
        printed="ant < bee < moth < wasp\nWasm found bee twice\nTypeError passed through\n",
    ),
    "Two modules, one table": _known("plugin", "", 12, 20, 1024),
    "WASI: input and a file": _known("shout.wax", printed="QUIET, PLEASE\n"),
    "Exceptions": _known("exceptions.wax", "130", -35),
    "A generator with suspend": _known("generator.wax", "4", printed="A→B\nA→C\nB→C\nA→B\n"),
    "Conditional compilation": _known("conditional.wax", "1071 462", 21),
    "WAT: a sum": _known("sum.wat", "100", 5050),
    "A test script": _known("counter.wast", summary="6 passed, 0 failed"),
    # As OCaml prints them, in tests/ocaml/regenerate-examples.sh.
    "Lambda: closures": _known("closures.lambda", printed="7\n14\n21\n"),
    "Lambda: variants": _known("variants.lambda", printed="42"),
    "Lambda: exceptions": _known("search.lambda", printed="2\nabsent\n"),
    "Lambda: a scheduler": _known("scheduler.lambda", printed="123131"),
}
