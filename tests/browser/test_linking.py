"""Projects of several modules and no script."""

import pytest
from playwright.sync_api import expect

from tests.browser.stepper import Stepper
from tests.support.linked import DIVIDING, LIBRARY, LINKED

PROJECT = {"app.wax": DIVIDING, "lib.wat": LIBRARY}
# No engine takes this, so the interpreter runs the whole project.
UNSUPPORTED = "(memory $tiny 1 (pagesize 1))"


def shown_file(pad):
    return pad.file_tabs.and_(pad.page.locator('[aria-selected="true"]'))


@pytest.mark.parametrize("linked", LINKED.values(), ids=LINKED)
def test_the_engine_links_them(pad, linked):
    assert pad.open_project(linked.files).shown_result() == linked.result
    assert "interpreter" not in pad.page.get_by_test_id("run-notes").text_content()
    if linked.printed:
        assert pad.console.text_content() == linked.printed


@pytest.mark.parametrize("extra", ["", UNSUPPORTED], ids=["engine", "interpreter"])
def test_a_trap_names_each_file_and_leads_there(pad, extra):
    files = {**PROJECT, "lib.wat": LIBRARY.replace("(table", f"{extra} (table", 1)}
    shown = pad.open_project(files, args="0").shown_result()
    assert "in function 0, lib.wat, line 8 in main, app.wax, line 5" in shown
    assert ("interpreter" in pad.page.get_by_test_id("run-notes").text_content()) == bool(extra)
    pad.page.get_by_role("button", name="lib.wat, line 8").click()
    expect(shown_file(pad)).to_contain_text("lib.wat")


def test_an_exception_of_a_librarys_own_tag_is_named(pad):
    app = 'import "lib" fn fail(n: i32); #[export] fn main() { fail(5); }'
    assert (
        "uncaught exception oops(5)" in pad.open_project({**PROJECT, "app.wax": app}).shown_result()
    )


def test_modules_share_the_stand_in_for_a_memory(pad):
    memory = '(import "env" "memory" (memory 1))'
    files = {
        "app.wat": f"""{memory} (import "lib" "put" (func $put))
            (func (export "main") (result i32) (call $put) (i32.load (i32.const 0)))""",
        "lib.wat": f'{memory} (func (export "put") (i32.store (i32.const 0) (i32.const 11)))',
    }
    pad.open_project(files).page.get_by_label("env.memory").fill("1")
    assert pad.shown_result() == "11"
    pad.page.get_by_role("tab", name="Step").click()
    pad.wait()
    assert Stepper(pad).press("End").text("next") == "Finished with 11"
    pad.open("")


def test_editing_the_library_reruns_the_program_and_rechecks_its_imports(pad):
    assert pad.open_project(PROJECT, args="2").show_file("lib.wat").shown_result() == "42"
    pad.replace_text(LIBRARY.replace("div_s", "sub"))
    assert pad.shown_result() == "82"
    pad.replace_text(LIBRARY.replace('"divide"', '"division"'))
    assert "error at an import of app.wax" in pad.shown_result()
    assert "lib.wat has no export divide" in pad.problems.text_content()


def test_go_to_definition_crosses_files(pad):
    pad.open_project(PROJECT, args="2")
    pad.source.get_by_text("divide").last.click(modifiers=["ControlOrMeta"])
    expect(shown_file(pad)).to_contain_text("lib.wat")
    assert pad.page.evaluate("getSelection().toString()").startswith('(func (export "divide")')


def test_step_follows_the_call_into_the_library_and_stops_at_its_breakpoint(pad):
    stepper = Stepper(pad)
    pad.open_project(PROJECT, args="2", step=0)
    stepper.click("Instruction").press("ArrowRight", "ArrowRight", "ArrowRight")
    expect(shown_file(pad)).to_contain_text("lib.wat")
    assert stepper.items("frames") == ["divide(84, 2) lib.wat, line 8", "main(2) app.wax, line 5"]
    assert stepper.items("globals") == ["lib.count i32 0"]
    stepper.toggle_breakpoint(8).press("Home")
    expect(shown_file(pad)).to_contain_text("app.wax")
    assert (
        stepper.click("Continue").text("next") == "Breakpoint. Next: local.get in lib.wat, line 8"
    )
    pad.open("")


@pytest.mark.parametrize(
    ("params", "shown"), [("", "drawn"), ("n: i32", "animate needs a function")]
)
def test_a_library_animates_a_function_of_the_programs_if_its_type_fits(pad, params, shown):
    animate = 'import "host" fn animate(frame: &func, per_second: i32);'
    app = f"""import "lib" fn go(frame: &func); import "host" fn print_str(text: &array);
        fn draw({params}) {{ print_str("drawn"); unreachable; }}
        #[export] fn main() {{ go(draw); }}"""
    lib = f"{animate} #[export] fn go(frame: &func) {{ animate(frame, 60); }}"
    result = pad.open_project({"app.wax": app, "lib.wax": lib}).shown_result()
    assert shown in result + "".join(pad.console.all_text_contents())


def test_modules_that_are_not_linked_each_keep_their_call(pad):
    first = "#[export] fn f() {} #[export] fn g(n: i32) -> i32 { n + 1; }"
    pad.open_project(
        {"a.wax": first, "b.wax": "#[export] fn h(k: i32) -> i32 { k; }"}, call="g", args="41"
    )
    assert pad.show_file("b.wax").shown_result() == "0"
    pad.page.get_by_label("k: i32").fill("5")
    assert pad.show_file("a.wax").shown_result() == "42"
    assert pad.show_file("b.wax").shown_result() == "5"
    assert pad.open_project(PROJECT, file="lib.wat", args="2").shown_result() == "42"


@pytest.mark.parametrize("module", ["lib.wat", "Lib", "./lib"])
def test_a_near_miss_of_a_files_name_is_pointed_out(pad, module):
    pad.open_project({**PROJECT, "app.wax": DIVIDING.replace('"lib"', f'"{module}"')})
    notes = pad.page.get_by_test_id("run-notes").text_content()
    assert notes.endswith('To import from lib.wat, call the module "lib".')


def test_deleting_a_module_leaves_the_other_its_own_call(pad):
    same = "#[export] fn f(n: i32) -> i32 { n; }"
    pad.open_project({"a.wax": same, "b.wax": same}, args="7").show_file("b.wax").wait()
    pad.page.get_by_role("textbox", name="n: i32").fill("8")
    assert pad.shown_result() == "8"
    pad.choose_in_file_menu("Delete this file").notice.get_by_text("Deleted").wait_for()
    assert pad.shown_result() == "7"
    pad.notice.get_by_role("button", name="Undo").click()
    assert pad.shown_result() == "8"
