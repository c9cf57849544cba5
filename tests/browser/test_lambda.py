"""OCaml's Lambda as a source language."""

import pytest

from tests.browser.accessibility import serious_violations
from tests.ocaml.corpus import exiting_with, own_programs, programs_in
from tests.support.shared import shared

DUMP = """(setglobal Double!
  (let (double/1 = (function n/2[int] : int (* n/2 2)))
    (seq (apply (field_imm 45 (global Stdlib!)) "x") (makeblock 0 double/1))))"""


def check_output(pad, program):
    pad.open(program.dump, dir="lambda")
    more = pad.page.get_by_role("button", name="Keep running")
    if more.is_visible():  # a busy machine may pass the limit of an automatic run
        more.click()
        pad.wait()
    assert pad.console.text_content().rstrip("\n") == program.output.rstrip("\n"), program.name
    assert ("trap" in pad.result.text_content().lower()) == program.raises, program.name


@pytest.mark.parametrize("program", own_programs(), ids=lambda program: program.name)
def test_our_programs_print_what_ocaml_prints(pad, program):
    check_output(pad, program)


def test_the_shared_programs_print_what_ocaml_prints(pad):
    programs = programs_in(shared("lambda"))
    assert programs
    for program in programs:
        check_output(pad, program)


def test_a_list_of_ten_thousand_needs_no_tail_calls(pad):
    dump = """(setglobal Deep!
      (letrec (upto/1 (function n/2[int] (if n/2 (makeblock 0 n/2 (apply upto/1 (-1+ n/2))) 0))
        sum/3 (function l/4 (if l/4 (+ (field_imm 0 l/4) (apply sum/3 (field_imm 1 l/4))) 0)))
        (apply (field_imm 43 (global Stdlib!)) (apply sum/3 (apply upto/1 10000)))))"""
    assert pad.open(dump, dir="lambda").console.text_content().strip() == "50005000"


def test_the_menu_offers_lambda_and_the_page_states_its_limits(pad):
    pad.open(DUMP).page.get_by_label("Language").select_option("Lambda")
    assert pad.wait().problems.text_content() == ""
    assert "setglobal" in pad.source.locator(".syntax-keyword").all_text_contents()
    pane = pad.page.get_by_role("region", name="Source").text_content()
    assert "OCaml 4.14 to 5.3" in pane
    assert "waxpad link file.ml" in pane


def test_the_dump_the_wax_and_the_tree_are_linked(pad):
    pad.open(DUMP, dir="lambda", view="wax").put_cursor(2, 46)
    wax = pad.page.get_by_test_id("generated-wax")
    assert "n * 2" in "".join(wax.locator(".wax-marked").all_text_contents())
    assert serious_violations(pad.page, ".pane-module") == []
    pad.put_cursor(1, 1)
    wax.locator(".cm-line", has_text="n * 2").get_by_text("*", exact=True).click()
    pad.wait().page.get_by_role("tab", name="Wasm tree").click()
    assert "i64.mul" in pad.wait().selected_row.text_content()


def test_open_as_wax_runs_the_same(pad):
    printed = pad.open(DUMP, dir="lambda", view="wax").console.text_content()
    pad.page.get_by_role("button", name="Open as Wax").click()
    assert pad.wait().page.get_by_label("Language").input_value() == "wax"
    assert pad.console.text_content() == printed
    assert printed.strip() == "x"


def test_exit_gives_its_status(pad):
    pad.open(exiting_with(3), dir="lambda")
    assert pad.console.text_content().strip() == "failed, tidied"
    assert "Exited with status 3." in pad.result.text_content()
