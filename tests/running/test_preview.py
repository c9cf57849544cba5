"""A preview gives up its least needed parts in order to fit."""

import json
from itertools import groupby

from tests.browser.playground import decode_text
from waxpad.running.preview import packed_preview_of_text

SOURCE = "".join(f"#[export] fn f{k}(n: i32) -> i32 {{ n * {k * 77} + n; }}\n" for k in range(8))


def held_within(room):
    data = packed_preview_of_text(SOURCE, "wax", {}, "f3", room)
    if data is None:
        return None
    preview = json.loads(decode_text(data))
    assert len(data) <= room and preview["plans"][0][1]["entry"]["name"] == "f3"
    return len(preview["plans"]), len(preview["rows"])


def test_the_call_comes_first_then_some_rows_the_other_exports_and_more_rows():
    stages = [held for held, _ in groupby(map(held_within, range(0, 2000, 25)))]
    assert stages == [None, (1, 0), (1, 13), (8, 13), (8, 40)]


def test_a_module_that_packs_well_but_is_too_large_for_the_page_has_none():
    source = f'(memory 1) (data (i32.const 0) "{"a" * 60_000}")'
    assert packed_preview_of_text(source, "wat", {}, None, 4000) is None
    assert packed_preview_of_text(source.replace("aaa", "a"), "wat", {}, None, 4000)
