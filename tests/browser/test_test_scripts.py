"""Test scripts in the page."""

from playwright.sync_api import expect

from tests.browser.playground import fragment

SCRIPT = """(module $counter
  (global $n (mut i32) (i32.const 0))
  (func $bump (export "bump") (result i32)
    (global.set $n (i32.add (global.get $n) (i32.const 1)))
    (global.get $n)))
(register "counter")
(assert_return (invoke "bump") (i32.const 1))
(module (import "counter" "bump" (func $up (result i32)))
  (func $twice (export "twice") (result i32)
    (i32.mul (call $up) (i32.const 2))))
(assert_return (invoke "twice") (i32.const 5)) ;; 🙂
(assert_return (invoke $counter "bump") (i32.const 3))
(assert_return (invoke "absent"))
(assert_invalid (module (func drop)) "type mismatch")"""
ENDLESS = """(module (func (export "spin") (loop (br 0))) (func (export "f")))
(assert_return (invoke "f"))
(assert_return (invoke "spin"))
(assert_return (invoke "f"))"""


def marks(pad):
    return "".join(pad.page.locator(".test-mark").all_text_contents())


def words(locator):
    return " ".join(locator.inner_text().split())


def test_each_assertion_is_marked_and_the_failures_are_listed(pad):
    pad.open(SCRIPT, dir="wast")
    assert pad.shown_result() == "3 passed, 1 failed, 1 not run"
    assert marks(pad) == "✓✗✓?✓"
    failed, not_run = pad.page.get_by_test_id("test-failures").get_by_role("listitem").all()
    assert words(failed) == "Line 11 twice() Step Expected (i32.const 5) Got (i32.const 4)"
    assert 'Not run the module exports no function "absent"' in words(not_run)
    failed.get_by_role("button", name="Line 11", exact=True).click()
    for key in ["ArrowRight"] * 44 + ["Backspace", "4"]:
        pad.page.keyboard.press(key)
    assert pad.shown_result() == "4 passed, 0 failed, 1 not run"
    assert marks(pad) == "✓✓✓?✓"


def test_the_views_show_the_module_at_the_cursor(pad):
    pad.open(SCRIPT, dir="wast")
    for line, is_second in [(1, False), (9, True), (12, False), (11, True)]:
        rows = " ".join(pad.put_cursor(line, 2).rows())
        assert ("i32.mul" in rows, "i32.add" in rows) == (is_second, not is_second), line
    pad.row("call $up").click()
    expect(pad.selected_row).to_contain_text("call $up")
    assert pad.selected_text() == "(call $up)"
    pad.put_cursor(14, 2)
    expect(pad.page.get_by_text("Put the cursor in a valid module")).to_be_visible()


def test_a_mark_steps_its_call_from_the_state_that_came_before(pad):
    pad.open(SCRIPT, dir="wast")
    pad.page.locator('.test-mark[data-status="failed"]').click()
    stepper = pad.wait().page.get_by_test_id("stepper")
    assert "counter.n i32 1" in words(stepper)
    stepper.get_by_role("button", name="Step", exact=True).click()
    assert "on line 4" in words(pad.wait().page.get_by_test_id("step-next"))
    assert "i32.add" in " ".join(pad.rows())
    stepper.get_by_role("button", name="Continue", exact=True).click()
    assert "Finished with 4" in words(pad.wait().page.get_by_test_id("step-next"))


def test_an_endless_loop_fails_alone(pad):
    pad.open(ENDLESS, dir="wast")
    assert pad.shown_result() == "2 passed, 1 failed"
    assert "no end within the limit" in words(pad.page.get_by_test_id("test-failures"))


def test_a_run_with_no_limit_gives_way_to_stop_and_to_an_edit(pad):
    pad.follow(fragment(ENDLESS, dir="wast"))
    pad.run_button.click()
    expect(pad.page.get_by_text("Running line 3")).to_be_visible()
    pad.stop_button.click()
    assert pad.shown_result() == "1 passed, 0 failed"
    assert marks(pad) == "✓··"
    pad.run_button.click()
    pad.wait("running").replace_text(ENDLESS.replace("(loop (br 0))", ""))
    assert pad.shown_result() == "3 passed, 0 failed"


def test_an_error_in_a_module_is_a_problem_at_its_place(pad):
    pad.open(SCRIPT.replace("i32.mul", "i64.mul"), dir="wast")
    assert "i64.mul" in pad.problems.text_content() and "10:" in pad.problems.text_content()
    assert marks(pad).startswith("✓✗?")
    not_run = pad.page.get_by_test_id("test-failures").get_by_role("listitem").nth(1)
    assert words(not_run).startswith("Line 11 twice() and 1 more Not run it needs line 8")


def test_the_menu_makes_a_text_a_script_and_back(pad):
    pad.open('(module (func (export "main") (result i32) (i32.const 7)))', dir="wat")
    pad.page.get_by_label("Language").select_option("Test script")
    assert pad.shown_result().startswith("There are no assertions yet")
    pad.page.get_by_label("Language").select_option("WAT")
    assert pad.shown_result() == "7"


def test_a_script_can_share_its_stem_with_a_module(pad):
    library = "#[export] fn seven() -> i32 { 7; }"
    user = """(import "lib" "seven" (func $seven (result i32)))
      (func (export "main") (result i32) (call $seven))"""
    pad.open_project({"main.wat": user, "lib.wast": SCRIPT, "lib.wax": library})
    assert pad.shown_result() == "7"
    assert pad.show_file("lib.wast").shown_result() == "3 passed, 1 failed, 1 not run"
    assert marks(pad) == "✓✗✓?✓"
    assert pad.show_file("main.wat").shown_result() == "7"
    assert marks(pad) == ""


def test_a_file_opens_as_a_script(pad):
    file = {"name": "a.wast", "mimeType": "text/plain", "buffer": SCRIPT.encode()}
    pad.open("").page.get_by_label("File to open").set_input_files(file)
    expect(pad.result).to_have_text("3 passed, 1 failed, 1 not run")
