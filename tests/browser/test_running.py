import pytest

from tests.browser.playground import fragment, main_returning

ENDLESS = "#[export] fn main() { 'again: loop { br 'again; } }"
HOST = """import "host" {
    fn print_i32(x: i32); fn print_i64(x: i64); fn print_f32(x: f32); fn print_f64(x: f64);
    fn print_char(x: i32); fn print_byte(x: i32);
}
"""
IDENTITIES = "".join(
    f"#[export] fn same_{t}(x: {t}) -> {t} {{ x; }}\n" for t in ("i32", "i64", "f32", "f64")
)


@pytest.mark.parametrize(
    ("kind", "typed", "shown"),
    [
        ("i32", "0xffff_ffff", "-1"),
        ("i32", "", "0"),
        ("i64", "9007199254740993", "9007199254740993"),
        ("i64", "-9223372036854775808", "-9223372036854775808"),
        ("f32", "0.1", "0.1"),
        ("f64", "-0", "-0"),
        ("f64", "-inf", "-inf"),
        ("i32", "4294967296", "Not run Argument x: 4294967296 does not fit in an i32."),
        ("i64", "1.5", "Not run Argument x: “1.5” is not a whole number."),
        ("f64", "one", "Not run Argument x: “one” is not a number."),
    ],
)
def test_arguments(pad, kind, typed, shown):
    assert pad.open(IDENTITIES, call=f"same_{kind}", args=typed).shown_result() == shown


def test_main_is_called_else_the_first_else_the_chosen(pad):
    first = "#[export] fn first(n: i32) -> (i32, i64) { n; 2; }\n"
    assert pad.open(first + main_returning("3")).shown_result() == "3"
    pad.page.get_by_label("Export").select_option("first")
    assert pad.shown_result() == "0 2"
    pad.page.get_by_label("n: i32").fill("8")
    assert pad.shown_result() == "8 2"
    pad.page.wait_for_url("**&call=first&args=8")
    assert pad.open(first).shown_result() == "0 2"
    assert "Nothing to call" in pad.open("fn hidden() {}").shown_result()


def test_a_trap_gives_the_line_of_each_frame(pad):
    text = """fn down(n: i32) -> i32 {
    if n == 0 { return 1 /s n; }
    down(n - 1) + 1;
}
#[export] fn main() -> i32 {
    down(3) + 1;
}"""
    assert pad.open(text).shown_result() == (
        "The program hit a trap: divide by zero "
        "in down, line 2 in down, line 3 (3 times) in main, line 6"
    )
    pad.result.get_by_role("button").first.click()
    assert pad.selected_text() == "1 /s n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("#[export] fn f() -> i32 { f() + 1; }", "trap: call stack exhausted in f, line 1"),
        ("tag oops(); #[export] fn f() { throw oops(); }", "trap: uncaught exception"),
        ("#[start] fn begin() { unreachable; }", "trap: unreachable in begin, line 1"),
    ],
)
def test_other_endings(pad, text, said):
    assert said in pad.open(text).shown_result()


def test_the_host_module_prints(pad):
    calls = """print_i32(-7); print_i64(-9007199254740993); print_f32(0.1); print_f64(1e21);
        print_f64(nan); print_char('😀'); print_char(-1); print_byte(0xc3); print_byte(0xa9);
        print_byte(0xc3); print_char('<');"""
    pad.open(f"{HOST} #[export] fn main() {{ {calls} }}")
    assert pad.console.text_content() == "-7\n-9007199254740993\n0.1\n1e+21\nnan\n😀\ufffdé\ufffd<"


def test_the_console_keeps_the_last_10000_lines(pad):
    loop = "let i = 0; while i <s 25000 : (i += 1) { print_i32(i); }"
    pad.open(f"{HOST} #[export] fn main() {{ {loop} }}")
    assert pad.console.text_content().splitlines() == [str(n) for n in range(15_000, 25_000)]


def test_stop_ends_an_endless_loop_and_the_next_edit_runs(pad):
    pad.follow(fragment(HOST + ENDLESS.replace("'again:", "print_i32(5); 'again:")), "running")
    pad.console.get_by_text("5").wait_for()
    pad.stop_button.click()
    assert pad.shown_result() == "Stopped."
    assert pad.console.text_content() == "5\n"
    assert pad.replace_text(main_returning("9")).shown_result() == "9"


def test_only_a_run_that_started_by_itself_has_a_time_limit(pad):
    lines = "1\\n" * 100  # at a time, so that even a slow machine fills the console
    printing = 'import "host" { fn print_str(text: &array); }\n'
    printing += ENDLESS.replace("br ", f'print_str("{lines}"); br ')
    assert "Stopped after 2 s" in pad.open(printing).shown_result()
    assert pad.console.text_content() == "1\n" * 10_000
    pad.page.get_by_role("button", name="Keep running").click()
    pad.wait("running").page.wait_for_timeout(2500)
    assert pad.page.locator("body").get_attribute("data-state") == "running"
    assert pad.replace_text(main_returning("10")).shown_result() == "10"


def test_typing_into_an_endless_loop_starts_few_runners(pad):
    pad.follow(fragment(ENDLESS), "running").editor.press("End")
    started = []

    def note(worker):
        started.append(worker)

    pad.page.on("worker", note)
    begun = pad.page.evaluate("performance.now()")
    pad.page.keyboard.type(" " * 12, delay=100)
    ended = pad.page.evaluate("performance.now()")
    pad.page.remove_listener("worker", note)
    assert len(started) <= 2 * (1 + (ended - begun) // 2000) + 1
    assert pad.replace_text(main_returning("11")).shown_result() == "11"
