"""Nothing private reaches the projector while a teacher presents their own file."""

import re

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

    def reload(self):
        self.page.reload()
        self.lesson.get_by_text("For everyone.").wait_for()
        self.page.get_by_role("button", name="Stop presenting").wait_for()
        self.page.evaluate(WATCH, SECRETS)
        return self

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
def newcomer(profile):
    """In a browser of their own, with no compiler."""
    return Lecturer(profile.tab("#lesson=stack")).open_file(FILE).expect_code(PRIVATE)


@pytest.fixture
def teacher(pad):
    """On the shared page, which is quicker, for tests that need no reload or empty storage."""
    yield Lecturer(pad.open("")).open_file(FILE).expect_code(PRIVATE)
    pad.page.evaluate("cancelAnimationFrame(window.watching)")
    for button in pad.page.get_by_role("button", name="Stop presenting").all():
        button.click()


def test_private_blocks_are_left_out_until_the_end_and_a_solution_closes(teacher):
    teacher.present().expect_code(PUBLIC)
    expect(teacher.lesson).to_contain_text("For everyone.")
    assert teacher.leaks() == []
    teacher.press("Stop presenting").expect_code(PRIVATE)
    expect(teacher.lesson).to_contain_text("a secret note")
    teacher.press("Exercise", "tab").press("Show the solution").present().expect_code(START)
    assert teacher.leaks() == []
    teacher.press("Show the solution")
    expect(teacher.lesson).to_contain_text("secret solution")


def test_the_lecture_has_its_own_answer_which_is_not_lost(newcomer):
    mine, typed = triple("n * 3; /* secret */"), triple("n + n;")
    newcomer.press("Exercise", "tab").expect_code(START).write(mine)
    newcomer.present().expect_code(START).write(typed).press("Lesson", "tab").expect_code(PUBLIC)
    newcomer.press("Stop presenting").press("Exercise", "tab").expect_code(mine).press("Drafts")
    newcomer.page.locator("button.draft", has_text="n + n;").click()
    newcomer.lesson.get_by_role("button", name="Keep this instead").wait_for()
    newcomer.expect_code(typed).press("Back to my code").expect_code(mine)
    newcomer.present().expect_code(typed).press("Lesson", "tab").expect_code(PUBLIC)
    assert newcomer.leaks() == []
    newcomer.reload().press("Exercise", "tab").expect_code(typed)
    newcomer.press("Stop presenting").expect_code(mine).press("Show it").expect_code(typed)
    newcomer.press("Back to my code").expect_code(mine).present().expect_code(typed)
    newcomer.press("Start over").expect_code(START)
    assert newcomer.leaks() == []
    newcomer.press("Stop presenting").expect_code(mine)


def test_edited_private_code_comes_back_only_when_asked_for(newcomer, site_url):
    edited = f"{PRIVATE} // edited"
    newcomer.write(edited).press("Next lesson").present()
    expect(newcomer.pad.editor).not_to_contain_text("edited")
    newcomer.press("Drafts").page.get_by_text("No drafts").wait_for()
    newcomer.page.keyboard.press("Escape")
    assert newcomer.leaks() == []
    newcomer.press("Show it").expect_code(edited)

    # The page's bare address opens the newest draft, before the lessons have been downloaded.
    held = []
    lessons = re.compile(r"/(session|LessonPanes)-\w+\.js$")
    newcomer.page.route(lessons, lambda route: held.append(route))
    newcomer.page.goto(site_url)
    newcomer.expect_code(edited).page.evaluate(WATCH, SECRETS)
    newcomer.pad.until(lambda: len(held) == 2)
    assert newcomer.leaks() == []
    for route in held:
        route.continue_()
    newcomer.press("Show it").expect_code(edited)


def test_back_undo_and_a_reload_show_nothing_private(newcomer):
    newcomer.press("Exercise", "tab").expect_code(START).press("Lesson", "tab").expect_code(PRIVATE)
    newcomer.press("Open").expect_code(PUBLIC).present()
    newcomer.pad.editor.press("ControlOrMeta+z")
    newcomer.page.get_by_role("button", name="Show it").wait_for()
    assert newcomer.expect_code(PUBLIC).leaks() == []
    newcomer.reload().page.go_back()
    newcomer.page.get_by_role("button", name="Show it").wait_for()
    assert newcomer.expect_code(PUBLIC).leaks() == []


def test_the_students_link_is_presented_with_one_s_own_answer(teacher):
    mine = triple("n * 3;")
    link = teacher.press("Exercise", "tab").write(mine).copied_by("Share")
    teacher.press("Lesson", "tab").expect_code(PRIVATE)
    teacher.page.evaluate("link => { location.href = link }", link)
    teacher.expect_code(mine).press("Present").press("Lesson", "tab").expect_code(PUBLIC)
    teacher.press("Exercise", "tab").expect_code(mine).write(triple("3 * n; /* secret */"))
    # What was typed there is an answer too, once the whole file is presented.
    teacher.press("Stop presenting").open_file(FILE).expect_code(PRIVATE).present()
    teacher.press("Drafts").page.locator(".drafts-note", has_text="this browser").wait_for()
    assert teacher.leaks() == []
    teacher.page.keyboard.press("Escape")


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
    # A private twin of a public program must not hide it.
    twins = FILE.replace(PRIVATE, PUBLIC).replace("everyone", "twins")
    teacher.press("Contents, lesson 1 of 2")
    picker.set_input_files(upload("twins.md", twins))
    teacher.lesson.get_by_text("For twins.").wait_for()
    teacher.press("Exercise", "tab").expect_code(START).press("Lesson", "tab").expect_code(PUBLIC)


def test_the_tour_is_presented_as_it_stands_and_a_reload_keeps_the_type_and_panes(profile):
    teacher = Lecturer(profile.tab("#lesson=stack&part=exercise"))
    teacher.press("Show the solution").write(START).press("Present").expect_code(START)
    teacher.press("A+ Larger type").press("Module")
    expect(teacher.page.get_by_test_id("solution")).to_be_visible()
    teacher.page.reload()
    expect(teacher.expect_code(START).page.locator(".pane-module")).to_be_hidden()
    assert teacher.page.evaluate("document.documentElement.style.fontSize") == "160%"


def test_no_pane_keeps_a_private_program_or_call(teacher):
    assert teacher.pad.wait().shown_result() == "70707"
    teacher.look_at_every_view().present().expect_code(PUBLIC).look_at_every_view()
    assert teacher.pad.result.evaluate("shown => shown.checkVisibility({ opacityProperty: true })")
    assert teacher.leaks() == []
    teacher.press("Stop presenting").choose_check("double(70707)")
    assert teacher.pad.wait().shown_result() == "141414"
    teacher.press("Profile", "tab").press("Pin").press("Step", "tab").pad.wait()
    teacher.present().look_at_every_view()
    assert teacher.leaks() == []


def test_the_problems_of_private_code_are_not_left_behind(teacher):
    teacher.write("fn f() { secret; }").pad.wait()
    expect(teacher.pad.problems).to_contain_text("secret")
    teacher.present().expect_code(PUBLIC).pad.wait()
    assert teacher.leaks() == []


def test_marks_and_a_student_s_answer_wait_for_the_end(teacher):
    answer = triple("n * 4; /* secret */")
    teacher.press("Marks", "tab").add(upload("secret-name.wax", answer)).pad.wait()
    teacher.marks.locator("tbody button").last.click()
    teacher.expect_code(answer).pad.wait()
    teacher.present().expect_code(PUBLIC).pad.wait()
    assert teacher.leaks() == []
    teacher.press("Stop presenting").expect_code(answer)
    expect(teacher.marks).to_contain_text("secret-name")
