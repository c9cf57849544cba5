"""Result, Step and links agree on what was typed."""

import random

import pytest

from tests.browser import engines
from tests.support.argument_cases import READ, REFUSED, as_bits, giving_bits
from waxpad.links import playground_link
from waxpad.number_literals import float_bits

engine, run = engines.engine, engines.run

PAIR = "#[export] fn f(text: &extern, n: i32) -> (&extern, i32) { text; n; }"


def link_to(kinds, texts):
    return playground_link("", giving_bits(kinds).encode(), "wat", None, texts)


def test_result_reads_each_case(run):
    kinds, texts, bits = zip(*READ, strict=True)
    assert as_bits(run(giving_bits(kinds), dir="wat", args=",".join(texts))) == bits


def test_step_reads_each_case(pad):
    kinds, texts, bits = zip(*READ, strict=True)
    pad.follow(link_to(kinds, texts) + "&step=end")
    assert as_bits(pad.page.get_by_test_id("step-next").locator("code").text_content()) == bits


@pytest.mark.parametrize(("kind", "text"), REFUSED)
def test_result_and_step_refuse_for_the_same_reason(pad, kind, text):
    shown = pad.follow(link_to([kind], [text])).shown_result()
    assert shown.startswith("Not run Argument 1: ")
    pad.follow(link_to([kind], [text]) + "&step=0")
    assert shown.removeprefix("Not run ") in pad.page.get_by_test_id("stepper").text_content()


def test_random_literals_round_as_in_the_compiler(pad):
    rng, cases = random.Random(1), []
    while len(cases) < 200:
        width = rng.choice([32, 64])
        digits, reach = rng.getrandbits(rng.randrange(1, 90)), 170 if width == 32 else 1100
        power = rng.randrange(-reach, reach)
        text = rng.choice([f"{digits}e{power // 3}", f"-0x0.{digits:x}p{power}"])
        if (bits := float_bits(text, width)) is not None:
            cases.append((f"f{width}", text, bits))
    kinds, texts, bits = zip(*cases, strict=True)
    assert as_bits(pad.follow(link_to(kinds, texts)).shown_result()) == bits


def test_a_comma_in_an_argument_survives_the_link(pad):
    pad.open(PAIR, args="x,5").page.get_by_label("text: &extern").fill("a,b %2C+")
    pad.page.wait_for_url("**=a%2Cb*")
    link = "#" + pad.page.url.partition("#")[2]
    assert link.endswith(playground_link("", b"", "wax", None, ["a,b %2C+", "5"]).split("&")[2])
    assert pad.open("").follow(link).shown_result() == 'extern("a,b %2C+") 5'
