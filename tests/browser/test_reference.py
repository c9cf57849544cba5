"""The manual and the reference of instructions, in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.playground import fragment
from waxpad.wasm.ops import OPS
from waxpad_build.manual import manual

MINE = "#[export]\nfn main() -> i32 {\n    47 %s 5;\n}\n"


class Help:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog", name="Manual and reference")
        self.field = self.dialog.get_by_role("searchbox")
        self.article = self.dialog.locator("article")

    def go_to(self, topic):
        """As a link in a lesson does."""
        self.page.evaluate(
            """topic => {
                const link = Object.assign(document.createElement("a"), {href: `#help=${topic}`});
                document.body.append(link);
                link.click();
                link.remove();
            }""",
            topic,
        )
        return self.expect(topic)

    def expect(self, topic):
        heading = self.article.locator(f'[data-topic="{topic}"]')
        expect(heading).to_be_focused()
        expect(heading).to_be_in_viewport()
        return self

    def found(self, query):
        self.field.fill(query)
        return self.topics("nav a")

    def topics(self, selector):
        links = self.dialog.locator(selector).evaluate_all("all => all.map(link => link.hash)")
        return [link.removeprefix("#help=") for link in links]

    def click(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def close(self):
        self.click("Close")
        expect(self.dialog).to_have_count(0)


@pytest.fixture
def help(pad):
    pad.open(MINE)
    yield (made := Help(pad.page))
    if made.dialog.count():
        made.field.fill("")
        made.close()


def test_search_finds_names_spellings_and_words(pad, help):
    pad.page.get_by_role("button", name="Manual").click()
    firsts = {
        "remainder": "i32.rem_s",
        "%u": "i32.rem_u",
        "I64.Rem_U": "i64.rem_u",
        "a >>u b": "i32.shr_u",
        "as i64_u": "i64.extend_i32_u",
        "?": "select",
        ":=": "local.tee",
        "become": "return_call",
        "length": "array.len",
        "square root": "f32.sqrt",
        "memcpy": "memory.copy",
        "trap": "unreachable",
        "conditional compilation": "language/conditional-compilation",
    }
    assert {query: help.found(query)[0] for query in firsts} == firsts
    assert help.found("(<b>[*") == []
    expect(help.dialog).to_contain_text("Nothing matches “(<b>[*”.")

    help.field.fill("remainder")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        pad.page.keyboard.press(key)
    help.expect("i32.rem_u")


def test_the_contents_list_every_instruction_and_every_page_for_users(help):
    help.go_to("i32.add")
    assert sorted(help.topics("nav a")) == sorted(OPS)
    help.dialog.get_by_role("tab", name="Manual").click()
    listed = help.topics("nav a")
    assert listed[0] == "playground" and "language" in listed and "architecture" not in listed
    assert not set(listed) & set(OPS)


def test_every_link_and_picture_of_the_manual_works(help):
    headings, links = set(), set()
    for page in manual():
        help.go_to(page["name"])
        marked = help.article.locator("[data-topic]")
        headings.update(marked.evaluate_all("all => all.map(each => each.dataset.topic)"))
        links.update((page["name"], topic) for topic in help.topics('article a[href^="#"]'))
        expect(help.article).not_to_contain_text("[image:")
        help.article.locator("img").evaluate_all("all => Promise.all(all.map(i => i.decode()))")
    assert len(links) > 50
    assert {(name, topic) for name, topic in links if topic not in headings} == set()

    help.go_to("results")
    help.article.get_by_role("link", name="limit", exact=True).first.click()
    help.expect("playground/limits").click("Previous topic")
    help.expect("results")


def test_an_example_opens_as_another_project_and_back_returns(pad, help):
    pad.replace_text(MINE.replace("47", "48")).wait()
    for button, shown in [("Open in WAT", "(i32.div_s"), ("Open in Wax", "a /s b")]:
        help.go_to("i32.div_s")
        expect(help.article).to_contain_text("main(-7, 2) gives -3.")
        help.click(button)
        assert shown in pad.wait().text() and pad.shown_result() == "-3"
        expect(help.dialog).to_have_count(0)
        pad.page.go_back()
        pad.until(lambda: "48" in pad.text())
    help.go_to("i32.div_s").click("Try it: b is 0")
    expect(pad.page.get_by_test_id("result")).to_contain_text("divide by zero")


@pytest.mark.parametrize(
    ("topic", "button", "result"),
    [
        ("i32x4.extract_lane", "Open in Wax", "-2"),
        ("f64.reinterpret_i64", "Open in WAT", "1"),
        ("i32.trunc_sat_f32_s", "Open in Wax", "-2147483648"),
        ("switch", "Open in Wax", "42"),
        ("ref.cast_desc_eq", "Open in WAT", "3"),
        ("memory.atomic.wait32", "Open in WAT", "1"),
        ("language", "Open", "41"),
    ],
)
def test_the_page_runs_examples_of_each_kind(pad, help, topic, button, result):
    help.go_to(topic).dialog.get_by_role("button", name=button, exact=True).first.click()
    assert pad.wait().shown_result() == result


def test_a_link_to_a_topic_keeps_the_program(pad, help):
    address = pad.page.url
    pad.page.evaluate("location.hash = 'help=language/numbers'")
    help.expect("language/numbers")
    # The page writes the address anew, and so adds its checksum.
    pad.until(lambda: pad.page.url.partition("&sum=")[0] == address.partition("&sum=")[0])
    assert pad.text() == MINE
    help.close()

    pad.page.evaluate("hash => location.hash = hash", fragment("fn other() {}", help="br_table"))
    help.expect("br_table")
    assert pad.text() == "fn other() {}"

    pad.page.go_back()
    expect(help.dialog).to_have_count(0)
    pad.until(lambda: pad.text() == MINE)

    pad.page.evaluate("location.hash = 'help=square%20root'")
    expect(help.field).to_have_value("square root")


def test_a_new_tab_opens_a_topic_over_the_last_draft_without_a_compiler(profile):
    first = profile.tab()
    first.replace_text(MINE)
    first.expect_stored(MINE)
    second = profile.tab("#help=i32.load16_s")
    second.expect_text(MINE)
    expect(Help(second.page).expect("i32.load16_s").article).to_contain_text("Reads 16 bits")


@pytest.mark.parametrize(
    ("text", "language", "word", "place"),
    [
        (MINE, "wax", "%s", (3, 8)),
        ("(func (result i32) i32.const 7 i32.const 2\ni32.rem_s)", "wat", "i32.rem_s", (2, 3)),
    ],
)
def test_hover_leads_to_the_entry(pad, help, text, language, word, place):
    pad.open(text, dir=language).put_cursor(*place)
    pad.page.keyboard.press("Shift+F1")
    help.expect("i32.rem_s")
    pad.page.keyboard.press("Escape")
    expect(pad.editor).to_be_focused()

    link = pad.page.get_by_role("link", name="Reference for i32.rem_s")
    pad.page.keyboard.press("ControlOrMeta+i")
    link.click()
    help.expect("i32.rem_s").close()

    pad.editor.get_by_text(word).hover()
    link.click()
    help.expect("i32.rem_s")
    assert pad.text() == text


def test_a_row_of_the_tree_leads_to_the_entry(pad, help):
    pad.row("i32.rem_s").click()
    pad.page.locator(".tree-look-up").click()
    help.expect("i32.rem_s").close()
    pad.row("i32.const 47").click()
    pad.wait().page.keyboard.press("Shift+F1")
    help.expect("i32.const").close()
    pad.open("const g = 1 + 2;" + MINE).row("i32.add").click()
    pad.wait().page.keyboard.press("Shift+F1")
    help.expect("i32.add").close()
    pad.row("func $main").click()
    expect(pad.wait().page.locator(".tree-look-up")).to_have_count(0)


@pytest.mark.parametrize("size", [(1440, 900), (320, 568), (844, 390)])
def test_it_is_accessible_and_fits(pad, help, size):
    pad.page.set_viewport_size({"width": size[0], "height": size[1]})
    for topic in ("i8x16.shuffle", "array.copy", "language", "playground"):
        help.go_to(topic)
        assert help.article.evaluate("text => text.scrollWidth <= text.clientWidth"), topic
        expect(help.dialog.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    assert serious_violations(pad.page, "dialog.help") == []
    help.go_to("i32.div_s")
    assert serious_violations(pad.page, "dialog.help") == []
    assert help.found("add") and serious_violations(pad.page, "dialog.help") == []
    help.dialog.locator("nav a").first.click()
    help.expect("i32.add")
