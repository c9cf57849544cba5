import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.classroom import (
    COUNTING,
    COURSE,
    START,
    Person,
    assert_public,
    exercise_link,
    keys_of,
    triple,
    upload,
)
from tests.browser.playground import decode_text, encode_text, fragment
from tests.browser.tabs import STORED_TEXTS
from tests.browser.test_sandbox import Chromium
from tests.lessons.reader import FROZEN
from waxpad.links import playground_link

SUBMISSION = (FROZEN.parent / "frozen-submission-1.json").read_text("utf-8")
RIGHT = triple("n * 3;")
WAT = '(module (func (export "triple") (param i32) (result i32) (i32.const 0)))'
SCRIPTED = """---
waxpad-lesson: 2
---
# Calling
## Exercise
`main.js`
```js start
console.log(0);
```
`lib.wax`
```wax start
#[export] fn f() -> i32 { 0; }
```
```expect
main.js prints "42\\n"
```
"""
_CHOOSE = """const chosen = new DataTransfer();
    arguments[0].forEach((text, at) => chosen.items.add(new File([text], `${at}.wax`)));
    const input = document.querySelector("[data-testid=submissions]");
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));"""


@pytest.fixture
def marking(pad):
    """`marking(course)` gives its teacher, at an empty table."""

    def begin(course):
        teacher = Person(pad.open("")).open_file(course).press("Marks", "tab")
        pad.wait()
        if teacher.marks.count():
            teacher.press("Clear")
        return teacher

    yield begin
    if pad.page.get_by_test_id("marks").count():
        Person(pad).press("Clear")
    pad.open("")


def signed(name, **changes):
    return json.dumps({**json.loads(SUBMISSION), "name": name, **changes})


def test_plain_files_get_marks_from_all_checks_however_they_were_saved(marking, pad):
    teacher = marking(COURSE).add(
        upload("ada.wax", RIGHT),
        upload("bob.wax", triple("if n == 5 => i32 { 15; } else { 0; }")),
        upload("cy.WAT", WAT),
        upload("dee.wax", "fn triple("),
        upload("eve.wax", f"// é\r\n{RIGHT}\r\n".encode("utf-16")),
        upload("fay.wax", f"// é\n{RIGHT}".encode("latin-1")),
    )
    assert teacher.rows() == [
        "ada.wax 3/3",
        "bob.wax 2/3",
        "cy.WAT 1/3",
        "dee.wax 0/3",
        "eve.wax 3/3",
        "fay.wax It is not UTF-8, so some characters are lost. 3/3",
    ]
    assert serious_violations(pad.page, ".pane-lesson") == []
    assert_public(pad.page.evaluate("location.href"))
    assert "part=marking" in pad.page.evaluate("location.href")
    assert teacher.copied_by("Share").endswith("&part=exercise")

    teacher.open_file(COURSE.replace("triple(70707) -> 212121", "triple(1) -> 0"))
    assert teacher.rows()[:3] == ["ada.wax 2/3", "bob.wax 3/3", "cy.WAT 2/3"]


def test_what_cannot_be_read_has_a_row_that_says_why(marking, site_url):
    answer = json.loads(SUBMISSION)["answers"][0]
    cases = {
        "a.json": (SUBMISSION[:300], "It is cut short"),
        "b.json": (signed("B", **{"waxpad-submission": 2}), "submission format 2"),
        "c.json": (signed("C", answers=[{**answer, "code": 7}]), "“answers.0.code” is missing"),
        "d.json": (signed("d", answers=[]), "It has no answers"),
        "e.pdf": (b"%PDF-1.7\0", "It is not text"),
        "f.wax": ("", "It is empty"),
        "g.wax": ("/" * (4 * 2**20 + 1), "the limit is 4 MB"),
        "h.zip": (b"PK\3\4", "Unpack it"),
        "i.txt": ("Sorry, it is late.", "It is no submission"),
        "j.txt": (f"{site_url}#lesson=tripling&part=exercise", "no answer in it"),
        "k.txt": (f"{site_url}#submission={encode_text(SUBMISSION)[:200]}", "cut short"),
    }
    teacher = marking(COURSE).add(*[upload(name, text) for name, (text, _) in cases.items()])
    for row, (name, (_, words)) in zip(teacher.rows(), cases.items(), strict=True):
        assert name in row and words in row
    (row,) = marking(SCRIPTED).add(upload("ada.json", SUBMISSION)).rows()
    assert "of “Week 1”, which is not in this file" in row


def test_a_submission_of_format_1_is_marked_as_a_file_and_as_a_link(marking, pad, site_url):
    link = f"{site_url}#submission={encode_text(signed('Bob'))}"
    teacher = marking((COURSE + COUNTING).replace("# Counting", "# Counting up"))
    teacher.add(upload("ada.json", SUBMISSION))
    teacher.paste_links(f"Here it is: <{link}>. {site_url}{fragment(RIGHT, lesson='tripling')}")
    ada, bob, plain = teacher.rows()
    assert ada == "Ada Lovelace ada.json 4/5 3/3 1/2"
    assert re.fullmatch(r"Bob Link \d+ 4/5 3/3 1/2", bob)
    assert re.fullmatch(r"Link \d+ 3/3 3/3 \u2013", plain)
    pad.follow(link[link.index("#") :])
    assert (pad.text(), "that Bob handed in" in pad.notice.text_content()) == (RIGHT, True)


def test_a_link_that_was_changed_on_the_way_is_not_marked(marking, pad):
    pad.follow(exercise_link(COURSE))
    student = Person(pad).expect_code(START).write(RIGHT)
    pad.page.get_by_role("button", name="QR code, embed").click()
    pad.page.get_by_label("Include the editor's code").check()
    with_course = pad.page.get_by_role("dialog").get_by_role("textbox").input_value()
    with_course = with_course.partition("&preview=")[0]  # A long link has none.
    pad.page.keyboard.press("Escape")
    handed = "#" + student.sign("Ada").copied_by("Copy a link").partition("#")[2]
    packed = keys_of(handed)["submission"]
    changed = handed.replace(packed, encode_text(decode_text(packed).replace("* 3", "* 4")))
    assert "that Ada handed in" in pad.follow(handed).notice.text_content()
    assert "checksum does not match" in pad.follow(changed).notice.text_content()
    assert pad.text() == triple("n * 4;")

    shared = playground_link("", RIGHT.encode(), "wax")
    changed_code = fragment(triple("n * 4;")) + shared[shared.index("&") :]
    beside_course = with_course.replace(keys_of(with_course)["code"], encode_text(triple("n * 4;")))
    honest = [handed, shared, f"{with_course},ada@school.example", with_course[:-30]]
    pasted = " ".join([*honest, changed, changed_code, beside_course])
    rows = marking(COURSE).paste_links(pasted).rows()
    said = [[words for words in ("3/3", "cut short", "not match") if words in row] for row in rows]
    assert sorted(said) == [["3/3"]] * 3 + [["3/3", "cut short"]] + [["not match"]] * 3


def test_a_cell_opens_at_its_failing_call_and_leaves_the_teacher_s_work_alone(marking, pad):
    teacher = marking(COURSE + COUNTING).press("Exercise", "tab").write(triple("77;"))
    pad.until(lambda: triple("77;") in pad.page.evaluate(STORED_TEXTS))
    drafts = pad.page.evaluate(STORED_TEXTS)
    teacher.press("Marks", "tab")
    wrong = triple("if n >s 5 => i32 { 1; } else { n * 3; }")
    rows = teacher.add(upload("ada.json", SUBMISSION), upload("bob.wax", wrong)).rows()

    teacher.marks.get_by_role("button", name="2/3").first.click()
    assert pad.wait().text() == wrong
    expect(pad.page.get_by_role("tab", name="Step")).to_have_attribute("aria-selected", "true")
    expect(pad.page.locator(".pane-output").get_by_role("textbox").first).to_have_value("70707")
    assert "It returned 1." in pad.page.get_by_role("region", name="Checks").text_content()
    assert_public(pad.page.evaluate("location.href"))
    teacher.marks.get_by_role("button", name="1/2").click()
    assert "fn next" in pad.wait().text()
    pad.page.wait_for_function("() => history.state.address.includes('stepped=last&step=0')")
    assert pad.page.evaluate(STORED_TEXTS) == drafts

    pad.replace_text(START)
    assert teacher.rows() == rows
    teacher.press("Exercise", "tab").expect_code(triple("77;"))
    assert teacher.press("Marks", "tab").rows() == rows


def test_an_answer_that_never_ends_costs_only_its_own_marks(marking):
    answers = [triple("while n == 5 {} n * 3;"), RIGHT, triple("triple(n) + 1;"), triple("3 * n;")]
    teacher = marking(COURSE).add(*[upload(f"{n}.wax", text) for n, text in enumerate(answers)])
    assert teacher.rows() == ["0.wax 2/3", "1.wax 3/3", "2.wax 0/3", "3.wax 3/3"]


def test_an_answer_that_fills_the_memory_costs_only_its_own_marks(launch_chromium, site_url):
    hoarding = (
        "type ints = [mut i32]; rec { type node = { items: &ints, next: &?node }; }"
        + triple(
            "let all: &?node = null;"
            "while n == 70707 { all = {items: [ints| 0; 100000], next: all}; } 3 * n;"
        )
    )
    answers = [RIGHT, hoarding, triple("3 * n;")]
    with launch_chromium("--js-flags=--max-old-space-size=200") as browser:
        chromium = Chromium(browser, browser.new_page())
        chromium.navigate(f"{site_url}#course={encode_text(COURSE)}&part=marking")
        chromium.expect("lesson", "Edit")
        chromium.expect("lesson", "Add files")
        chromium.execute(_CHOOSE, answers)
        chromium.expect("lesson", "3 answers marked")
        assert re.findall(r"\d/\d", chromium.expect("marks", "2.wax")) == ["3/3", "2/3", "3/3"]


def test_a_script_cannot_forge_its_mark_or_leave_anything_for_the_next(marking, site_url):
    def link(script):
        files = json.dumps([{"name": "main.js", "text": script}])
        return f"{site_url}#files={encode_text(files)}"

    scripts = [
        'postMessage({kind: "reply", reply: {kind: "finished"}}); console.log = () => {};',
        'postMessage({kind: "marks", passed: 1}); globalThis.left = 1;',
        'console.log(typeof left === "undefined" ? 42 : 0);',
    ]
    teacher = marking(SCRIPTED)
    teacher.add(*[upload(f"{n}.txt", link(script)) for n, script in enumerate(scripts)])
    assert teacher.rows() == ["0.txt 0/1", "1.txt 0/1", "2.txt 1/1"]


def test_a_name_stays_text_in_the_table_and_in_the_csv(marking):
    names = ["=1+1", " +A1", "-2\n=3", "@SUM(A1)", 'x;=1,"y"', "<b>Zoë</b>"]
    files = [upload(f"={n}.json", signed(name)) for n, name in enumerate(names)]
    teacher = marking(COURSE + COUNTING).add(*files, upload("bad.wax", "fn ("))
    assert any(row.startswith("<b>Zoë</b>") for row in teacher.rows())
    heading, *lines = teacher.csv()
    assert heading == [
        *["Name", "File", "Tripling (of 3)", "Counting (of 2)", "Passed", "Of", "Remarks"]
    ]
    by_file = {line[1]: line for line in lines}
    assert [by_file[f"'={n}.json"][0] for n in range(6)] == [
        *["'=1+1", "'+A1", "'-2 =3", "'@SUM(A1)", 'x;\'=1,"y"', "<b>Zoë</b>"]
    ]
    assert by_file["'=0.json"][2:] == ["3", "1", "4", "5", ""]
    assert by_file["bad.wax"][2:6] == ["0", "", "0", "3"]
    assert by_file["bad.wax"][6].startswith("Tripling: It does not compile. Line 1:")
