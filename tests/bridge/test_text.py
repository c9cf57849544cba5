from hypothesis import given, settings
from hypothesis import strategies as st

from waxpad.bridge.text import EditorText

TEXTS = st.text("aé\n😀🐝", max_size=8)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@settings(derandomize=True, max_examples=150)
@given(st.lists(st.tuples(TEXTS, TEXTS, TEXTS), max_size=4))
def test_edits_in_units_keep_both_counts_right(pieces):
    before, after, edits = "", "", []
    for kept, removed, inserted in pieces:
        edits.append((units(before + kept), units(before + kept + removed), inserted))
        before += kept + removed
        after += kept + inserted
    source = EditorText(before)
    source.edit(edits)
    assert source.text == after
    for offset in range(len(after) + 1):
        assert source.to_units(offset) == units(after[:offset])
        assert source.from_units(units(after[:offset])) == offset
