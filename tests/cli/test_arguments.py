import pytest

from tests.support.argument_cases import READ, REFUSED, as_bits, giving_bits


def test_arguments_are_read_as_in_the_page(waxpad):
    kinds, texts, bits = zip(*READ, strict=True)
    done = waxpad(["run", "a.wat", "--", *texts], a_wat=giving_bits(kinds))
    assert as_bits(done.out.decode()) == bits


@pytest.mark.parametrize(("kind", "text"), REFUSED)
def test_arguments_are_refused_as_in_the_page(waxpad, kind, text):
    done = waxpad(["run", "a.wat", "--", text], a_wat=giving_bits([kind]))
    assert done.status != 0 and "argument 1 of" in done.err


def test_a_link_holds_an_argument_with_a_comma(waxpad):
    assert b"argv=a%2Cb,5" in waxpad(["link", "a.wax", "a,b", "5"], a_wax="").out.split(b"&")
