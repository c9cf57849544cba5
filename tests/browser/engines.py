"""Runs a program on the browser's engine, or on the interpreter as Run's fallback."""

import pytest

# Stock Chromium refuses a module with a continuation type, though nothing uses it.
_REFUSED = {
    "wax": "\ntype unused_fn = fn(); type unused_cont = cont unused_fn;",
    "wat": "\n(type $unused_fn (func)) (type (cont $unused_fn))",
}

HOST = """import "host" {
    fn print_i32(n: i32); fn print_f64(x: f64); fn print_char(code: i32);
    fn print_str(text: &array); fn print_mem(address: i32, length: i32);
    fn time() -> f64; fn random() -> f64; fn random_below(bound: i32) -> i32;
    fn random_seed(seed: i32);
    fn canvas(width: i32, height: i32); fn set_pixel(x: i32, y: i32, rgb: i32);
    fn fill_rect(x: i32, y: i32, width: i32, height: i32, rgb: i32); fn draw_mem(address: i32);
    fn animate(frame: &func, per_second: i32);
    fn pointer_x() -> i32; fn pointer_y() -> i32; fn pointer_down() -> i32;
    fn key_down(key: i32) -> i32;
}
"""


def for_engine(text, engine, language="wax"):
    return text + _REFUSED[language] * (engine == "interpreter")


@pytest.fixture(params=["browser", "interpreter"])
def engine(request):
    return request.param


@pytest.fixture
def run(pad, engine):
    """`run(text, **keys)` opens a program, checks where it ran, and gives its result."""

    def open_on_engine(text, **keys):
        result = pad.open(for_engine(text, engine, keys.get("dir", "wax")), **keys).shown_result()
        assert "has errors" not in result, pad.problems.text_content()
        if not result.startswith("Not run"):
            notes = pad.page.get_by_test_id("run-notes").text_content()
            assert ("interpreter" in notes) == (engine == "interpreter")
        return result

    return open_on_engine


def pixels(pad):
    """The canvas, as rows of 0xRRGGBB."""
    width, data = pad.page.get_by_test_id("canvas").evaluate(
        "c => [c.width, [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]]"
    )
    colours = [int.from_bytes(bytes(data[at : at + 3])) for at in range(0, len(data), 4)]
    return [colours[at : at + width] for at in range(0, len(colours), width)]
