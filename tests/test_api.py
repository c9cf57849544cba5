import pytest

import waxpad


@pytest.mark.parametrize("target", ["wat", "wasm"])
def test_an_unknown_feature_is_refused(target):
    with pytest.raises(ValueError, match="Unknown feature 'nope'"):
        waxpad.convert("(module)", source="wat", target=target, features=["nope"])
