from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "static" / "examples"
NO_RESULT = "Finished, with no result."


def mandelbrot():
    def shade(c):
        z, rounds = 0, 0
        while rounds < 16 and z.real * z.real + z.imag * z.imag <= 4:
            z, rounds = z * z + c, rounds + 1
        return "     ...,:-=+*%#@"[rounds]

    return "".join(
        "".join(shade(complex(column / 15, row / 8)) for column in range(-30, 10)) + "\n"
        for row in range(-9, 10)
    )


# By title: the result, and what is printed.
KNOWN = {
    "Fibonacci": ("6765", ""),
    "Hello, world": (NO_RESULT, "Hello, WebAssembly! 🐝\n"),
    "The operand stack": ("42", ""),
    "Loops: Collatz": ("111", ""),
    "Tail calls: factorial": ("2432902008176640000", ""),
    "A trap": (
        "The program hit a trap: divide by zero in share, line 6 in slices_each, line 12",
        "",
    ),
    "Sieve of primes": ("78498", ""),
    "Mandelbrot": (NO_RESULT, mandelbrot()),
    "Structs: a linked list": ("6", "3\n2\n1\n"),
    "Subtypes and match": ("12.56636 7.5", ""),
    "Function references": ("1024 6561", ""),
    "Exceptions": ("-35", ""),
    "Conditional compilation": ("21", ""),
    "WAT: a sum": ("5050", ""),
}


@pytest.mark.parametrize("title", KNOWN)
def test_example_gives_its_known_result(pad, title):
    pad.page.get_by_label("Examples").select_option(title)
    assert (pad.shown_result(), pad.console.text_content()) == KNOWN[title]
    assert pad.problems.text_content() == ""


def test_every_example_is_offered_and_known(pad):
    offered = pad.page.get_by_label("Examples").locator("option:enabled").all_text_contents()
    assert sorted(offered) == sorted(KNOWN)
    assert len(list(FOLDER.iterdir())) == len(offered)


def test_back_returns_from_an_example_to_the_work_it_replaced(pad):
    pad.open("").replace_text("#[export] fn mine() -> i32 { 31; }")
    pad.page.get_by_label("Examples").select_option("The operand stack")
    assert pad.shown_result() == "42"
    pad.page.go_back()
    pad.result.get_by_text("31").wait_for()
