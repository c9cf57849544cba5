"""Nothing private reaches the projector while a teacher presents their own file."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import COURSE, START, Person, triple, upload

PUBLIC = "#[export] fn double(n: i32) -> i32 { n * 2; }"
PRIVATE = "#[export] fn secret_program(n: i32) -> i32 { n + 70707; }"
FILE = (
    COURSE.replace(
        "<!-- a secret comment -->",
        f"```text private\na secret note\n```\n\n```wax program private\n{PRIVATE}\n```\n\n"
        "```expect private\nsecret_program(0) -> 70707\n```\n\nFor everyone.",
    )
    .replace("## Exercise", "```expect private\ndouble(70707) -> 141414\n```\n\n## Exercise")
    .replace("Make `triple`", "```text private\na secret remark\n```\n\nMake `triple`")
    + "\n# Only words\n\nNo program.\n"
)
SECRETS = ["secret", "70707", "141414", "212121"]
# Every frame that is drawn while presenting is searched, with its tooltips and fields.
WATCH = """secrets => {
  window.leaks = new Set()
  const look = () => {
    const all = document.title + [...document.body.querySelectorAll("*")]
      .filter(each => each.checkVisibility({ opacityProperty: true }))
      .flatMap(each => [each.title, each.value, ...[...each.childNodes].map(node => node.data)])
    if (document.body.dataset.presenting === "true")
      for (const word of secrets)
        if (all.includes(word)) leaks.add(all.substr(Math.max(all.indexOf(word) - 100, 0), 160))
  }
  const watch = () => { look(); window.watching = requestAnimationFrame(watch) }
  cancelAnimationFrame(window.watching)
  window.found = () => { look(); return [...leaks] }
  watch()
}"""


class Lecturer(Person):
    def present(self):
        self.page.evaluate(WATCH, SECRETS)
        return self.press("Present")

    def leaks(self):
        return self.page.evaluate("found()")

    def look_at_every_view(self):
        """It ends with the first of each pane."""
        for pane in (".pane-module", ".pane-output"):
            for tab in reversed(self.pad.wait().page.locator(f"{pane} [role=tab]").all()):
                tab.click()
                self.pad.wait()
        return self

    def choose_check(self, text):
        self.page.locator("button.call-row", has_text=text).click()
        return self


@pytest.fixture
def teacher(profile):
    """With no compiler."""
    return Lecturer(profile.tab()).open_file(FILE).expect_code(PRIVATE)


@pytest.fixture
def running(pad):
    yield Lecturer(pad.open("")).open_file(FILE).expect_code(PRIVATE)
    for button in pad.page.get_by_role("button", name="Stop presenting").all():
        button.click()


def test_notes_programs_and_their_checks_are_left_out_until_the_end(teacher):
    teacher.present().expect_code(PUBLIC)
    expect(teacher.lesson).to_contain_text("For everyone.")
    assert teacher.leaks() == []
    teacher.press("Stop presenting").expect_code(PRIVATE)
    expect(teacher.lesson).to_contain_text("a secret note")


def test_an_open_solution_closes_and_stays_behind_its_button(teacher):
    teacher.press("Exercise", "tab").press("Show the solution").present().expect_code(START)
    assert teacher.leaks() == []
    teacher.press("Show the solution")
    expect(teacher.lesson).to_contain_text("secret solution")


def test_the_lecture_has_its_own_answer(teacher):
    mine, typed = triple("n * 3; /* secret */"), triple("n + n;")
    teacher.press("Exercise", "tab").expect_code(START).write(mine)
    teacher.present().expect_code(START).write(typed)
    teacher.press("Lesson", "tab").expect_code(PUBLIC).press("Exercise", "tab").expect_code(typed)
    teacher.press("Start over").expect_code(START)
    assert teacher.leaks() == []
    teacher.press("Stop presenting").expect_code(mine)


def test_edited_private_code_comes_back_only_when_asked_for(teacher):
    edited = f"{PRIVATE} // edited"
    teacher.write(edited).press("Next lesson").present()
    expect(teacher.pad.editor).not_to_contain_text("edited")
    teacher.press("Drafts").page.get_by_text("No drafts").wait_for()
    teacher.page.keyboard.press("Escape")
    assert teacher.leaks() == []
    teacher.press("Show it").expect_code(edited)


def test_back_undo_and_a_reload_show_nothing_private(teacher):
    teacher.press("Exercise", "tab").expect_code(START).press("Lesson", "tab").expect_code(PRIVATE)
    teacher.press("Open").expect_code(PUBLIC).present()
    teacher.pad.editor.press("ControlOrMeta+z")
    teacher.page.get_by_role("button", name="Show it").wait_for()
    assert teacher.expect_code(PUBLIC).leaks() == []
    teacher.page.reload()
    teacher.lesson.get_by_text("For everyone.").wait_for()
    teacher.page.get_by_role("button", name="Stop presenting").wait_for()
    teacher.page.evaluate(WATCH, SECRETS)
    teacher.page.go_back()
    teacher.page.get_by_role("button", name="Show it").wait_for()
    assert teacher.expect_code(PUBLIC).leaks() == []


def test_a_private_twin_of_a_public_program_does_not_hide_it(profile):
    teacher = Lecturer(profile.tab()).open_file(FILE.replace(PRIVATE, PUBLIC)).present()
    teacher.press("Exercise", "tab").expect_code(START).press("Lesson", "tab").expect_code(PUBLIC)


def test_the_students_link_is_presented_with_one_s_own_answer(teacher):
    mine = triple("n * 3;")
    link = teacher.press("Exercise", "tab").write(mine).copied_by("Share")
    teacher.press("Lesson", "tab").expect_code(PRIVATE)
    teacher.page.evaluate("link => { location.href = link }", link)
    teacher.expect_code(mine).present().press("Lesson", "tab").expect_code(PUBLIC)
    teacher.press("Exercise", "tab").expect_code(mine)


def test_files_opened_in_the_lecture_and_their_problems(teacher):
    teacher.present().press("Contents, lesson 1 of 2")
    assert teacher.lesson.get_by_role("button", name="Write a lesson").count() == 0
    picker = teacher.page.get_by_test_id("lesson-file")
    picker.set_input_files(upload("bad.md", FILE.replace("double(70707) ->", "secret(70707 ->")))
    expect(teacher.page.get_by_test_id("notice")).to_contain_text("bad.md has a problem.")
    assert teacher.page.get_by_role("button", name="Edit it").count() == 0
    picker.set_input_files(upload("other.md", FILE.replace("everyone", "all")))
    teacher.lesson.get_by_text("For all.").wait_for()
    assert teacher.expect_code(PUBLIC).leaks() == []


def test_no_pane_keeps_a_private_program_or_call(running):
    assert running.pad.wait().shown_result() == "70707"
    running.look_at_every_view().present().expect_code(PUBLIC).look_at_every_view()
    assert running.pad.result.evaluate("shown => shown.checkVisibility({ opacityProperty: true })")
    assert running.leaks() == []
    running.press("Stop presenting").choose_check("double(70707)")
    assert running.pad.wait().shown_result() == "141414"
    running.press("Profile", "tab").press("Pin").press("Step", "tab").pad.wait()
    running.present().look_at_every_view()
    assert running.leaks() == []


def test_the_problems_of_private_code_are_not_left_behind(running):
    running.write("fn f() { secret; }").pad.wait()
    expect(running.pad.problems).to_contain_text("secret")
    running.present().expect_code(PUBLIC).pad.wait()
    assert running.leaks() == []


def test_marks_and_a_student_s_answer_wait_for_the_end(running):
    answer = triple("n * 4; /* secret */")
    running.press("Marks", "tab").add(upload("secret-name.wax", answer)).pad.wait()
    running.marks.locator("tbody button").last.click()
    running.expect_code(answer).pad.wait()
    running.present().expect_code(PUBLIC).pad.wait()
    assert running.leaks() == []
    running.press("Stop presenting").expect_code(answer)
    expect(running.marks).to_contain_text("secret-name")
