import pytest

from waxpad.running.instrument import OffsetMap
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.origins import Origins, Place
from waxpad.wasm.text.parse import parse_wat

TEXT = """(import "a" "b" (func)) (global i32 (i32.const 1))
(func (result i32) (i32.add (i32.const 300) (i32.const 4)))  """
MODULE = parse_wat(TEXT)


@pytest.mark.parametrize(
    ("cursor", "place"),
    [
        ('"b"', Place("func", 0)),
        ("const 1", Place("global", 0)),
        ("result", Place("func", 1)),
        ("300", Place("func", 1, 0)),
        ("4)", Place("func", 1, 1)),
        ("add", Place("func", 1, 2)),
    ],
)
def test_source_to_place_and_back(cursor, place):
    origins, at = Origins(MODULE), TEXT.index(cursor)
    assert origins.place_at(at, at) == place
    assert origins.place_at(*origins.span_of(place)) == place


def test_between_items_there_is_no_place():
    assert Origins(MODULE).place_at(len(TEXT), len(TEXT)) is None


def test_each_byte_of_a_body_leads_to_its_instruction():
    wasm = encode(MODULE)
    start = wasm.index(b"\x41\xac\x02\x41\x04\x6a\x0b")
    places = OffsetMap(len(MODULE.imports_of("func")), wasm).places(
        [(1, start + n) for n in range(-1, 8)]
    )
    assert [place.ordinal for place in places] == [None, 0, 0, 0, 1, 1, 2, 3, None]
