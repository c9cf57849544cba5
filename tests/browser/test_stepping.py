import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.engines import HOST
from tests.browser.playground import fragment
from tests.browser.stepper import Stepper
from tests.support.stepped import ENDLESS, FACTORIAL, GENERATOR, REVERSAL, STORES


@pytest.fixture
def stepper(pad):
    yield Stepper(pad)
    pad.open("")


def test_a_recursive_function(pad, stepper):
    pad.open(FACTORIAL, args="3")
    pad.page.get_by_role("tab", name="Step").click()
    pad.wait()
    stepper.click("Instruction")
    assert stepper.text("count") == "Step 0 of 28"
    stepper.press(*["ArrowRight"] * 8)
    assert stepper.text("sentence") == "Subtracted 1 from 3, giving 2."
    assert stepper.items("popped", ".step-chip") == ["3", "1"]
    assert stepper.items("stack") == ["3 i32", "2 i32"]
    assert stepper.items("stack", "[data-changed=true]") == ["2 i32"]
    assert stepper.marked() == "n - 1"
    assert "i32.sub" in pad.selected_row.text_content()

    stepper.click("Step")
    assert stepper.text("sentence") == "Called factorial(2)."
    assert stepper.items("frames") == ["factorial(2) line 3", "factorial(3)3 line 6"]
    assert stepper.items("locals") == ["n i32 2"]
    stepper.part("frames").get_by_role("button").last.click()
    pad.wait()
    assert (stepper.items("locals"), stepper.items("stack")) == (["n i32 3"], ["3 i32"])
    assert "call $factorial" in pad.selected_row.text_content()

    assert stepper.click("Out").text("sentence") == "Returned 2 from factorial."
    returned = stepper.step()
    assert stepper.press("Shift+ArrowLeft").step() == 8
    assert stepper.click("Over").step() == returned
    assert stepper.press("End").text("next") == "Finished with 6"
    assert stepper.press("Home").step() == 0


def test_a_list_reversal_turns_arrows_and_moves_no_box(stepper):
    stepper.open(REVERSAL, by="Statement").click("Step")
    assert stepper.next_line() == "let done: &?node = null;"
    assert stepper.arrows() == ["2.next>1", "3.next>2"]
    assert stepper.items("heap", '[data-object="3"] text') == [
        *("list", "node#3", "value", "10", "next", "#2")
    ]
    boxes = stepper.boxes()

    stepper.toggle_breakpoint(8).click("Continue").click("Continue")
    assert stepper.text("sentence") == "Set field next of node#2 to node#3."
    assert stepper.arrows() == ["2.next>3"]
    assert [stepper.tags(number) for number in (1, 2, 3)] == [["rest"], ["list"], ["done"]]
    assert stepper.boxes() == boxes
    stepper.click("Continue")
    assert (stepper.arrows(), stepper.boxes()) == (["1.next>2", "2.next>3"], boxes)


def test_going_back_undoes_output(pad, stepper):
    stepper.open(REVERSAL, step="end")
    assert pad.console.text_content() == "30\n20\n10\n"
    stepper.toggle_breakpoint(17).press("Shift+C")
    assert pad.console.text_content() == "30\n20\n"
    stepper.view.get_by_role("slider").fill("5")
    pad.wait()
    assert (stepper.step(), pad.console.text_content()) == (5, "")


def test_the_canvas_has_what_was_drawn_up_to_this_step(stepper):
    def pixels():
        canvas = stepper.part("canvas").locator("canvas")
        return canvas.evaluate("c => [...c.getContext('2d').getImageData(0, 0, 2, 1).data]")

    stepper.open(
        'import "host" { fn canvas(w: i32, h: i32); fn set_pixel(x: i32, y: i32, rgb: i32); }'
        "#[export] fn main() { canvas(2, 1); set_pixel(1, 0, 0x0180FF); }",
        step=7,
    )
    assert pixels() == [0, 0, 0, 255, 1, 128, 255, 255]
    stepper.click("Back")
    assert pixels() == [0, 0, 0, 255] * 2
    assert stepper.press("Home").text("canvas") == "Not opened yet"


def test_a_generator(pad, stepper):
    stepper.open(GENERATOR, by="Statement").press("ArrowRight", "ArrowRight")
    assert stepper.text("continuations") == "Fiber 1 will start in continuation#1squares"
    stepper.toggle_breakpoint(9).press("c", "c")
    assert stepper.items("frames") == ["squares() line 9", "main() line 19"]
    stepper.press("ArrowRight")
    assert stepper.text("sentence") == (
        "Suspended fiber 1 with yield(4), handing 4 and continuation#3 to main."
    )
    assert stepper.items("stack") == ["4 i32", "continuation#3 &k"]
    assert stepper.items("frames") == ["main() line 18"]
    assert pad.console.text_content() == "1\n"
    stepper.part("continuations").get_by_role("button", name="squares").click()
    pad.wait()
    assert stepper.items("locals") == ["n i32 2"]
    assert stepper.next_line() == "suspend yield(n * n);"
    assert stepper.press("End").text("next") == "Finished with 14"


def test_breakpoints_follow_edits_and_an_edit_starts_again(pad, stepper):
    stepper.open(FACTORIAL, args="3")
    pad.put_cursor(4, 1)
    pad.page.keyboard.press("F9")
    assert stepper.click("Continue").next_line() == "return 1;"
    pad.put_cursor(3, 1)
    pad.page.keyboard.insert_text("    let twice = 2 * n;\n\n")
    pad.wait()
    assert (stepper.step(), stepper.marked()) == (0, "")
    assert stepper.click("Continue").next_line() == "return 1;"
    assert stepper.items("locals") == ["n i32 1", "twice i32 2"]

    pad.replace_text("fn broken(").wait()
    assert "once the error" in stepper.view.text_content()
    assert stepper.part("sentence").count() == 0


def test_playing_stops_at_a_breakpoint(stepper):
    stepper.open(FACTORIAL, args="2").toggle_breakpoint(4)
    stepper.view.get_by_label("Speed").select_option("30")
    stepper.click("Play")
    stepper.part("next").filter(has_text="Breakpoint").wait_for()
    stepper.view.get_by_role("button", name="Play").wait_for()
    assert (stepper.step(), stepper.next_line()) == (13, "return 1;")


def test_a_link_holds_a_step(pad, stepper):
    stepper.open(FACTORIAL, step=7, args="5").press("ArrowRight")
    pad.page.wait_for_url(re.compile(r"&step=8\b"))
    link = "#" + pad.page.url.split("#")[1]
    pad.open(FACTORIAL)
    assert stepper.view.count() == 0
    pad.follow(link)
    assert stepper.text("sentence") == "Subtracted 1 from 5, giving 4."
    assert stepper.marked() == "n - 1"


def test_memory_and_a_trap(pad, stepper):
    stepper.open(STORES, step=3, args="65533")
    assert stepper.items("memory", "[data-changed=true]") == ["42", "41"]
    stepper.click("Run to the trap")
    assert stepper.text("sentence") == (
        "Trapped at i32.store8 on 65536 and 7: out of bounds memory access."
    )
    assert stepper.marked() == "bytes.store8(address + 3, 7)"
    stepper.press("ArrowLeft", "ArrowLeft")
    assert stepper.text("sentence") == "Added 65533 and 3, giving 65536."


def test_an_endless_move_can_be_stopped_or_edited_away(pad, stepper):
    stepper.open(ENDLESS)
    stop = stepper.view.get_by_role("button", name="Stop")
    stepper.view.get_by_role("button", name="Continue").click()
    stop.click()
    pad.wait()
    assert stepper.step() > 0
    assert stepper.items("frames") in (["main() line 4"], ["main() line 5"], ["main() line 6"])

    stepper.view.get_by_role("button", name="Continue").click()
    stop.wait_for()
    pad.replace_text(FACTORIAL).wait()
    assert stepper.text("count") == "Step 0 of 6"


def test_wat_with_a_cycle_and_a_shared_object(stepper):
    text = """(type $pair (struct (field $left (mut anyref)) (field $right (mut anyref))))
    (func (export "main") (result anyref) (local $p (ref $pair)) (local $q (ref $pair))
      (local.set $p (struct.new_default $pair))
      (local.set $q (struct.new $pair (local.get $p) (local.get $p)))
      (struct.set $pair $left (local.get $p) (local.get $q))
      (local.get $q))"""
    stepper.open(text, step=9, by=None, dir="wat")
    assert stepper.arrows() == ["1.left>2", "2.left>1", "2.right>1"]
    assert stepper.items("locals")[0] == "p (ref $pair) pair#1"
    assert stepper.marked().startswith("(struct.set")


def test_lambda_is_marked_in_its_dump_and_in_the_wat(pad, stepper):
    dump = """(setglobal Sum!
  (let (add/1 = (function a/2[int] b/3[int] : int
                  (+ a/2 b/3)))
    (seq (apply (field_imm 43 (global Stdlib!)) (apply add/1 40 2)) (makeblock 0))))"""
    stepper.open(dump, dir="lambda", view="wat").toggle_breakpoint(3).click("Continue")
    stepper.press(*["ArrowRight"] * 3)
    assert stepper.text("sentence") == "Added 40 and 2, giving 42."
    assert stepper.marked() == "(+ a/2 b/3)"
    assert "i64.add" in pad.page.locator('.wat-code > [data-marked="true"]').first.text_content()
    stepper.press("End")
    assert pad.console.text_content() == "42"


def test_the_keys_work_after_choosing_what_to_step_by(pad, stepper):
    stepper.open(FACTORIAL, args="3")
    pad.page.keyboard.press("ArrowRight")
    pad.wait()
    assert stepper.step() == 1


def test_on_an_old_projector_the_heap_and_the_instruction_stay_in_sight(pad, stepper):
    pad.page.set_viewport_size({"width": 1024, "height": 768})
    stepper.open(REVERSAL, step=37)
    pad.page.get_by_role("button", name="Present").click()
    try:
        pad.page.wait_for_selector('body[data-presenting="true"]')
        boxes = stepper.part("heap").locator("[data-object]")
        for part in (boxes.first, boxes.last, pad.source.locator(".step-ran").first):
            expect(part).to_be_in_viewport(ratio=0.9)
        expect(pad.selected_row).to_be_in_viewport()
    finally:
        pad.page.get_by_role("button", name="Stop presenting").click()


def test_the_panels_do_not_bob_with_the_length_of_the_narration(pad, stepper):
    pad.page.set_viewport_size({"width": 1024, "height": 768})
    stepper.open(REVERSAL, step=1)
    tops = [stepper.press("ArrowRight").part("stack").bounding_box()["y"] for _ in range(5)]
    assert tops == sorted(tops) and tops[0] < tops[-1]


def test_a_long_line_wraps_under_its_code_so_that_the_mark_is_in_sight(pad, stepper):
    stepper.open(f"#[export] fn main() -> i32 {{\n    /* {'long ' * 30}*/ 12345;\n}}", step=1)
    mark = pad.source.locator(".step-ran").first
    expect(mark).to_be_in_viewport(ratio=0.9)
    starts = pad.source.locator(".syntax-comment").evaluate(
        "comment => [...comment.getClientRects()].map(row => row.left)"
    )
    assert starts[0] < starts[-1]


def test_it_fits_and_is_accessible(pad, stepper):
    pad.follow(fragment("memory m: i32 [1];\n" + REVERSAL, step=37))
    for width in (390, 1024):
        pad.page.set_viewport_size({"width": width, "height": 800})
        assert pad.page.evaluate("document.documentElement.scrollWidth") <= width
    assert serious_violations(pad.page, ".pane-output") == []
    stepper.click("Keys")
    assert "Step over calls" in pad.page.locator(".step-keys").inner_text()
    pad.page.keyboard.press("Escape")


def step_to_the_trap(pad):
    pad.page.get_by_role("button", name="Step to the trap").click()
    return pad.wait().page.get_by_test_id("stepper").text_content()


def test_a_trap_on_a_kept_instance_is_reached(pad):
    pad.open("let left: i32 = 2; #[export] fn f(n: i32) -> i32 { left -= 1; n /s left; }", args="6")
    pad.page.get_by_role("button", name="Keep instance").click()
    pad.run_button.click()
    assert "divide by zero" in pad.shown_result()
    pad.page.get_by_label("n: i32").fill("7")
    said = step_to_the_trap(pad)
    assert "Trapped at i32.div_s on 6 and 0" in said and "1. f(6) → 6" in said


def test_a_trap_in_a_frame_is_reached_with_the_times_and_the_picture_of_the_run(pad, stepper):
    pad.open(f"""{HOST} let count: i32 = 0; let began: f64 = 0;
        fn draw() {{ count += 1; set_pixel(count, 0, 255);
                     if (count >s 1) & (time() > began + 150) {{ unreachable; }} }}
        #[export] fn main() {{ canvas(64, 1); began = time(); animate(draw, 60); }}""")
    assert "trap: unreachable" in pad.shown_result()
    assert "Trapped at unreachable" in step_to_the_trap(pad)
    frames = len(stepper.calls()) - 1
    assert frames > 1 and stepper.items("globals")[0] == f"count i32 {frames}"
    stepper.choose_call(frames - 1).press("End")
    assert stepper.text("next") == "Finished"
    blue = stepper.view.locator("canvas").evaluate(
        "c => c.getContext('2d').getImageData(0, 0, 64, 1).data.filter((v, i) => i % 4 == 2 && v)"
        ".length"
    )
    assert blue == frames - 1


def test_an_earlier_result_can_be_an_argument(pad, stepper):
    pad.open(
        """type box = { n: i32 };
        #[export] fn make(n: i32) -> &box { {box| n: n}; }
        #[export] fn read(b: &box) -> i32 { b.n; }""",
        args="7",
    )
    pad.page.get_by_role("button", name="Keep instance").click()
    pad.page.get_by_role("combobox", name="Export").select_option("read")
    pad.page.get_by_label("b: &box").fill("$1")
    pad.run_button.click()
    assert pad.shown_result() == "7"
    pad.page.get_by_role("tab", name="Step").click()
    pad.wait()
    assert stepper.calls()[-1] == "2. read($1) → 7"
    assert stepper.press("End").text("next") == "Finished with 7"


def test_a_trap_from_the_engines_stack_is_explained(pad):
    # Each call holds many values, so the engine's stack fills in few steps.
    held = "".join(f"(local.set {n} (global.get 0))" for n in range(1, 9))
    used = "".join(f"(global.set 0 (local.get {n}))" for n in range(1, 9))
    text = f"""(global (mut v128) (v128.const i64x2 0 0))
        (func $f (export "f") (param i32) (local{" v128" * 8}) {held}
          (if (local.get 0) (then (call $f (i32.sub (local.get 0) (i32.const 1))))) {used})"""
    assert "call stack exhausted" in pad.open(text, dir="wat", args="9000").shown_result()
    assert "came from the browser's own stack" in step_to_the_trap(pad)


def test_a_trap_that_is_reached_needs_no_explanation(pad):
    pad.open("#[export] fn f(n: i32) -> i32 { 1 /s n; }")
    said = step_to_the_trap(pad)
    assert "The run ends here" in said and "The trap in Result" not in said
