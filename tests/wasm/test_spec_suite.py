"""Every module of the specification's tests gets its verdict, at the right stage."""

from collections import Counter

from tests.support.shared import shared
from tests.support.wast import load, read_script
from waxpad.base.diagnostics import CompileError
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.validate import validate

EXPECTED = {"assert_malformed": "malformed", "assert_invalid": "invalid"}

# Where two parts of the suite disagree: our verdict, why, and the lines by file.
CONTRADICTIONS = [
    (
        "valid",
        "the threads proposal's copy predates multiple tables and memories",
        {
            "proposals/threads/imports.wast": (309, 313, 317, 404, 408, 412),
            "proposals/threads/memory.wast": (14, 15),
        },
    ),
    (
        "invalid",
        "Wasm 3.0 reads limits as 64-bit numbers, and leaves their range to validation",
        {"proposals/threads/memory.wast": (83, 87, 91)},
    ),
    ("valid", "stack switching, which is always on, gives tags results", {"tag.wast": (18, 22)}),
]


def verdict(source, features):
    try:
        module = load(source)
    except CompileError:
        return "malformed"
    if validate(module, features=features):
        return "invalid"
    wasm = encode(module)
    again = decode(wasm)
    assert validate(again, features=features) == []
    assert encode(again) == wasm
    return "valid"


def test_every_module_gets_its_verdict(capsys):
    root = shared("wasm-testsuite")
    counts, differences = Counter(), {}
    for path in sorted(root.rglob("*.wast")):
        name = path.relative_to(root).as_posix()
        features = ["custom-descriptors"] if "custom-descriptors" in name else []
        for command in read_script(path):
            if command.module is not None:
                expected = EXPECTED.get(command.kind, "valid")
                found = verdict(command.module, features)
                if found == expected:
                    counts[expected] += 1
                else:
                    differences[name, command.line] = found
    with capsys.disabled():
        print(
            f"\nspecification tests: {counts['valid']} modules round-trip and validate, "
            f"{counts['malformed']} malformed and {counts['invalid']} invalid ones are rejected, "
            f"{len(differences)} contradictions"
        )
    assert differences == {
        (name, line): ours
        for ours, _, files in CONTRADICTIONS
        for name, lines in files.items()
        for line in lines
    }
    assert min(counts[kind] for kind in ("valid", "malformed", "invalid")) > 1000
