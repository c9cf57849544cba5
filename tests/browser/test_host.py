"""The host module, WASI and stand-ins, alike on both engines."""

import pytest

from tests.browser import engines
from tests.browser.engines import HOST, for_engine, pixels
from tests.browser.playground import fragment
from tests.machine.host_programs import (
    SEEDED,
    SLEEPER_OUTPUT,
    WASI_HELLO,
    WASI_OUTPUT,
    WASI_SLEEPER,
)

engine, run = engines.engine, engines.run


def main(body, before=""):
    return f"{HOST} {before} #[export] fn main() {{ {body} }}"


def test_strings_print(pad, run):
    before = """type wide = [i16]; rec { type bytes = [i8]; type other = { b: &bytes }; }
        memory m: i32 [1] { data _ @ [8] = "mém"; } #[start] fn early() { print_mem(8, 4); }"""
    run(
        main(
            r"""print_str(" 🐝"); print_str(wide # " é🐝"); print_str(bytes # " \xff!");""", before
        )
    )
    assert pad.console.text_content() == "mém 🐝 é🐝 \ufffd!"


def test_chance_is_seeded_and_time_goes_on(pad, run):
    run(main("""print_f64(random()); random_seed(-7); print_i32(random_below(1000));
        print_i32(random_below(-1)); let t = time(); while time() == t { } print_i32(time() > t);
    """))  # fmt: skip
    assert pad.console.text_content() == SEEDED + "1\n"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("print_mem(65535, 2);", "out of bounds memory access"),
        ("print_str([ints| 1]);", "print_str needs an array of i8 or i16"),
        ("set_pixel(0, 0, 0);", "there is nothing to draw on: call canvas first"),
        ("canvas(1025, 1);", "a canvas is 1 to 1024 pixels each way, not 1025 by 1"),
        ("animate(print_i32, 1);", "animate needs a function with no parameters and no results"),
    ],
)
def test_misuse_is_a_trap_that_the_program_cannot_catch(run, body, reason):
    text = main(f"try {{ {body} }} catch {{ _ => {{ }} }}", "type ints = [i32]; memory m: i32 [1];")
    assert run(text) == f"The program hit a trap: {reason} in main, line {HOST.count(chr(10)) + 1}"


def test_a_host_function_at_another_type_is_refused(pad):
    pad.open('import "host" fn print_i32(n: f64); #[export] fn main() { print_i32(1); }')
    assert (
        pad.shown_result() == 'Not run The function "print_i32" of "host" has the type [i32] -> [].'
    )


def test_drawing_is_clipped_to_the_canvas(pad, run):
    before = "memory m: i32 [1] { data _ @ [1] = [i32: 0x010203, 2, 3, 4, 5, 6]; }"
    body = """canvas(3, 2); draw_mem(1); fill_rect(2, -5, 0x7fffffff, 6, 0xff8000);
        set_pixel(0, 1, -1); set_pixel(3, 0, 9); set_pixel(-1, 1, 9); fill_rect(-9, 0, 3, 2, 9);"""
    run(main(body, before))
    assert pixels(pad) == [[0x010203, 2, 0xFF8000], [0xFFFFFF, 5, 6]]
    run(main(""))
    assert pad.page.get_by_test_id("canvas").count() == 0


def test_an_animation_pauses_by_itself_and_goes_on_with_input(pad, engine):
    before = """let frames: i32 = 0;
        fn frame() {
            frames += 1;
            if frames == 1 { print_i32(pointer_x()); }
            if pointer_down() { set_pixel(pointer_x(), pointer_y(), 0xff0000); }
            if key_down('←') { print_str("left"); }
            if key_down('q') { print_str("bye"); animate(frame, 0); }
        }"""
    pad.follow(fragment(for_engine(main("canvas(2, 2); animate(frame, 60);", before), engine)))
    assert pad.page.get_by_role("button", name="Keep running").is_visible()
    canvas = pad.page.get_by_test_id("canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] * 0.75, "y": box["height"] * 0.25})
    pad.wait("running").page.keyboard.press("ArrowLeft")
    pad.console.get_by_text("left").wait_for()
    pad.stop_button.click()
    pad.wait().page.get_by_role("button", name="Keep running").click()
    pad.wait("running")
    canvas.press("Shift+Q")
    assert pad.wait().console.text_content().replace("left", "") == "-1\nbye"
    assert pixels(pad) == [[0, 0xFF0000], [0, 0]]


def test_a_trap_in_a_frame_ends_the_animation(run):
    text = main("animate(frame, 60);", "fn frame() { unreachable; }")
    assert run(text).startswith("The program hit a trap: unreachable in frame")


def test_wasi_prints_and_exits(pad, run):
    assert run(WASI_HELLO, dir="wat") == "Exited with status 3."
    assert pad.console.text_content() == WASI_OUTPUT


def test_a_wasi_sleep_moves_the_clocks_on(pad, run):
    run(WASI_SLEEPER, dir="wat")
    assert pad.console.text_content() == SLEEPER_OUTPUT


def test_unknown_imports_get_stand_ins(pad, run):
    text = """(type $pair (struct (field $a i32)))
        (import "env" "f" (func $f (param i64 v128 (ref $pair)) (result f32 v128 (ref extern))))
        (import "env" "f" (func $again (result (ref $pair))))
        (import "env" "memory" (memory 2 3)) (import "env" "table" (table 4 funcref))
        (import "env" "g" (global $g (mut f64))) (import "env" "e" (tag $e (param i32)))
        (func (export "main") (result f32 v128 (ref extern) i32 i32 f64)
          (call $f (i64.const -1) (v128.const i32x4 0 0 0 1) (struct.new $pair (i32.const 5)))
          (memory.size) (table.size) (global.get $g))
        (func (export "throws") (throw $e (i32.const 1)))
        (func (export "needs") (drop (call $again)))"""
    zeros = "i32x4" + " 0x00000000" * 4
    assert run(text, dir="wat") == f"0 {zeros} i31(0) 2 4 0"
    assert pad.console.text_content() == f"[stand-in] env.f(-1, {zeros[:-1]}1, {{pair| a: 5}})\n"
    notes = pad.page.get_by_test_id("run-notes").text_content()
    assert "env.f, env.f, env.memory, env.table, env.g, env.e" in notes
    assert "uncaught exception e(1)" in run(text, dir="wat", call="throws")
    assert run(text, dir="wat", call="needs").endswith(
        "the stand-in for env.f has no value to return in function 4, line 10"
    )
