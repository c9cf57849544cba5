"""A whole OCaml program, opened from the link that the command makes."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.stepper import Stepper
from tests.cli.processes import run
from tests.ocaml.oracle import need_ocaml

PROGRAM = """let rec fact n = if n = 0 then 1 else n * fact (n - 1)
let more = try [ read_int () ] with End_of_file -> []
let () = List.iter (fun n -> Printf.printf "%d! = %d\\n" n (fact n)) (13 :: more)
"""


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    need_ocaml()
    source = tmp_path_factory.mktemp("ocaml") / "facts.ml"
    source.write_text(PROGRAM)
    return "#" + run("link", str(source), check=True).stdout.decode().strip().partition("#")[2]


def test_it_runs_and_reads_the_input_box(pad, link):
    expect(pad.follow(link).console).to_have_text("13! = 6227020800")
    pad.page.get_by_label("Input", exact=True).fill("20\n")
    expect(pad.console).to_contain_text("20! = 2432902008176640000")


def test_the_library_is_folded_away_in_the_source_and_the_tree(pad, link):
    button = pad.follow(link).source.get_by_role("button", name="Show the library")
    expect(button).to_be_visible()
    assert pad.text().count("(setglobal") == 1
    assert serious_violations(pad.page, "[data-testid=source]") == []
    assert pad.row("$fact").get_attribute("aria-expanded") == "true"
    button.click()
    expect(pad.editor).to_contain_text("(setglobal Stdlib")


def test_the_wax_shows_the_users_own_code(pad, link):
    wax = pad.follow(f"{link}&view=wax").page.get_by_test_id("generated-wax")
    expect(wax).to_contain_text("fn fact(")
    expect(wax.get_by_role("button", name="Show the library").first).to_be_visible()
    assert "type block" not in wax.text_content()
    wax.get_by_role("button", name="Show the library").first.press("Enter")
    expect(wax).to_contain_text("type block")


def test_steps_begin_and_stay_in_the_users_own_code(pad, link):
    pad.follow(f"{link}&view=wax").page.get_by_role("tab", name="Step").click()
    stepper = Stepper(pad.wait())
    assert stepper.step() > 0
    first = stepper.step()
    stepper.click("Statement").press(*["ArrowRight"] * 6)
    assert stepper.step() > first
    expect(pad.source.get_by_role("button", name="Show the library")).to_be_visible()
    assert "fn start_library" not in pad.page.get_by_test_id("generated-wax").text_content()
    assert stepper.press("Home").step() == first
    stepper.click("Instruction").press("ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect(pad.source.get_by_role("button", name="Show the library")).to_have_count(0)
