"""A teacher's course, and the people who use it."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.browser.playground import Playground, decode_text, encode_text

START = "#[export] fn triple(n: i32) -> i32 { n; }"
SOLUTION = "#[export] fn triple(n: i32) -> i32 { n + n + n; } // the secret solution"
SECRETS = ["secret solution", "70707", "secret comment"]
COURSE = f"""---
waxpad-lesson: 2
title: Week 1
---

# Tripling

<!-- a secret comment -->

```wax program
#[export] fn double(n: i32) -> i32 {{ n * 2; }}
```

## Exercise

Make `triple` live up to its name.

```wax start
{START}
```

```expect
triple(5) -> 15
triple(0) -> 0
```

```expect private
triple(70707) -> 212121
```

```wax solution private
{SOLUTION}
```
"""
COUNTING = """
# Counting

## Exercise

Let `next` count up from 1.

```wax start
#[export] fn next() -> i32 { 0; }
```

```expect
next() -> 1
```

```expect private
next() -> 1; next() -> 2; next() -> 3
```
"""
_COPYING = "navigator.clipboard.writeText = async text => { window.copied = text }"


def triple(body):
    return f"#[export] fn triple(n: i32) -> i32 {{ {body} }}"


def upload(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def exercise_link(course):
    return f"#course={encode_text(course)}&part=exercise"


def keys_of(link):
    return dict(pair.split("=", 1) for pair in link.split("#", 1)[1].split("&"))


def assert_public(link):
    """The link has the course, and nothing of its private blocks or of the editor."""
    keys = keys_of(link)
    assert set(keys) <= {"course", "sum", "lesson", "part"}
    text = decode_text(keys["course"])
    assert "triple(5) -> 15" in text
    assert [secret for secret in SECRETS if secret in text] == []


class Person:
    """Nothing here waits for the compiler, so it suits a tab that has none."""

    def __init__(self, pad: Playground):
        self.pad, self.page = pad, pad.page
        self.lesson = pad.page.get_by_test_id("lesson")
        self.marks = pad.page.get_by_test_id("marks")

    def press(self, name, role="button"):
        # A tab's name ends in a tick once its exercise is solved.
        self.page.get_by_role(role, name=name, exact=role != "tab").last.click()
        return self

    def visit(self, link):
        self.page.goto("about:blank")
        self.page.goto(link)
        self.lesson.wait_for()
        return self

    def expect_code(self, text):
        lines = self.pad.editor.locator(".cm-line").filter(has_text=re.compile(r"\S"))
        expect(lines).to_have_text(text.split("\n"))
        return self

    def write(self, text):
        self.pad.replace_text(text)
        return self.expect_code(text)

    def open_file(self, text, name="week1.md"):
        if self.lesson.count() == 0:
            self.page.evaluate("location.hash = '#lesson=stack'")
            self.lesson.get_by_role("heading", name="The operand stack").wait_for()
        self.page.get_by_role("button", name="Contents").click()
        self.page.get_by_test_id("lesson-file").set_input_files(upload(name, text))
        self.lesson.get_by_role("tab", name="Marks").wait_for()
        return self

    def write_lesson(self, text):
        """In the editor of lessons, which is open."""
        self.page.get_by_test_id("lesson-source").get_by_role("textbox").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.pad.wait()
        return self.press("Done")

    def copied_by(self, button):
        self.page.evaluate(f"() => {{ window.copied = null; {_COPYING} }}")
        self.press(button)
        copied = self.page.wait_for_function("() => window.copied").json_value()
        self.page.evaluate("delete navigator.clipboard.writeText")  # Other tests share the page.
        return copied

    def downloaded_by(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return upload(started.value.suggested_filename, started.value.path().read_bytes())

    def sign(self, name):
        self.press("Hand in").page.get_by_label("Your name").fill(name)
        return self

    def add(self, *files):
        self.page.get_by_test_id("submissions").set_input_files(files)
        return self

    def paste_links(self, text):
        self.page.get_by_label("Links that were handed in").fill(text)
        self.page.keyboard.press("Enter")
        return self

    def rows(self):
        self.pad.wait()
        return [" ".join(row.split()) for row in self.marks.locator("tbody tr").all_inner_texts()]

    def csv(self):
        text = self.downloaded_by("Download CSV")["buffer"].decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))
