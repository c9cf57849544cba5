"""Drafts need no compiler, so most of these tabs load none, which makes them quick."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.playground import Playground, fragment

FROZEN = json.loads((Path(__file__).parent / "frozen" / "drafts-1.json").read_text("utf-8"))

NO_WORKERS = "Worker = class extends EventTarget { postMessage() {} terminate() {} }"
DENY_STORAGE = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})
}"""
# These two know the format on their own, so that a change in the page cannot change them too.
STORE = """sample => new Promise((done, fail) => {
    const request = indexedDB.open(sample.database, sample.version);
    request.onerror = fail;
    request.onupgradeneeded = () => {
        const summaries = request.result.createObjectStore("summaries", {keyPath: "id"});
        const contents = request.result.createObjectStore("contents");
        for (const summary of sample.summaries) summaries.put(summary);
        for (const [id, content] of Object.entries(sample.contents)) contents.put(content, id);
    };
    request.onsuccess = () => done(request.result.close());
})"""
STORED_TEXTS = """async () => {
    const result = request => new Promise(done => request.onsuccess = () => done(request.result));
    if (!(await indexedDB.databases()).some(({name}) => name === "waxpad-drafts")) return [];
    const database = await result(indexedDB.open("waxpad-drafts"));
    const all = await result(database.transaction("contents").objectStore("contents").getAll());
    database.close();
    return all.map(({text}) => text.slice(0, 200));
}"""


class Tab(Playground):
    def __init__(self, context, address):
        super().__init__(context.new_page())
        self.page.goto(address)
        self.editor.wait_for()
        self.menu = self.page.get_by_role("dialog", name="Drafts")
        self.titles = self.menu.locator("li strong")

    def expect_text(self, text):
        expect(self.editor.locator(".cm-line")).to_have_text(text.split("\n"))
        return self

    def stored(self):
        return sorted(self.page.evaluate(STORED_TEXTS))

    def expect_stored(self, text):
        self.until(lambda: text in self.stored())
        return self

    def open_menu(self):
        self.page.get_by_role("button", name="Drafts", exact=True).press("Enter")
        return self

    def restore(self, title):
        self.open_menu().titles.get_by_text(title, exact=True).click()
        return self

    def go_to(self, link_fragment):
        return self.follow(link_fragment, "loading")


class Profile:
    def __init__(self, context, site_url):
        self.context, self.site_url, self.tabs = context, site_url, []

    def tab(self, suffix=""):
        self.tabs.append(Tab(self.context, self.site_url + suffix))
        return self.tabs[-1]

    def store(self, sample):
        with self.context.new_page() as page:
            page.goto(self.site_url + "notices.txt")
            page.evaluate(STORE, sample)


@pytest.fixture
def profile(context, site_url):
    context.add_init_script(NO_WORKERS)
    made = Profile(context, site_url)
    yield made
    assert [fault for tab in made.tabs for fault in tab.faults] == []


def sample_of(sizes):
    """Stored drafts "0", "1", … from the oldest on, whose summaries claim these sizes."""
    summary = FROZEN["summaries"][1]
    return FROZEN | {
        "summaries": [
            summary | {"id": str(n), "title": str(n), "savedAt": n, "characters": size}
            for n, size in enumerate(sizes)
        ],
        "contents": {str(n): {"text": str(n), "settings": ""} for n in range(len(sizes))},
    }


def test_a_reload_keeps_the_last_keystroke(profile):
    tab = profile.tab(fragment("// "))
    for typed in ("// one", "// oneone"):
        tab.editor.press("End")
        tab.page.keyboard.type("one")
        tab.page.reload()
        tab.expect_text(typed)


def test_a_reload_keeps_what_reached_the_address_after_the_reload_began(profile):
    # These come before the page's own listener: a keystroke, and a write as its timer would make.
    profile.context.add_init_script("""
        addEventListener("beforeunload", () => document.execCommand("insertText", false, "late"));
        addEventListener("beforeunload", () => dispatchEvent(new Event("blur")));
    """)
    tab = profile.tab(fragment("// "))
    tab.editor.press("End")
    tab.page.reload()
    tab.expect_text("// late")


def test_a_tab_closed_at_once_keeps_the_last_keystroke(profile):
    tab = profile.tab().replace_text("// closed")
    tab.page.keyboard.type("!")
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)
    profile.tab().expect_text("// closed!")


def test_text_survives_a_crash(profile):
    tab = profile.tab().replace_text("// before the crash").expect_stored("// before the crash")
    with tab.page.expect_event("crash"), suppress(Error):
        tab.page.goto("chrome://crash")
    profile.tab().expect_text("// before the crash").expect_link_to("// before the crash")


def test_two_tabs_keep_their_own_texts(profile):
    first = profile.tab().replace_text("// shared").expect_stored("// shared")
    second = profile.tab().expect_text("// shared")
    for tab, letter in [(second, "b"), (first, "a"), (second, "b")]:
        tab.editor.press("End")
        tab.page.keyboard.type(letter)
    for tab, text in [(first, "// shareda"), (second, "// sharedbb")]:
        tab.page.reload()
        tab.expect_text(text)
        tab.page.close()
    third = profile.tab().open_menu()
    expect(third.titles).to_have_count(2)
    assert sorted(third.titles.all_text_contents()) == ["shareda", "sharedbb"]


def test_nothing_that_replaces_the_text_destroys_a_draft(profile):
    tab = profile.tab().replace_text("// before a link")
    tab.go_to(fragment("// a friend's")).replace_text("// before an example")
    tab.page.get_by_label("Examples").select_option(index=2)
    tab.replace_text("// before a paste").replace_text("// before deleting all")
    tab.editor.press("ControlOrMeta+a")
    tab.editor.press("Delete")
    later = profile.tab(fragment("// a link in a new tab")).open_menu()
    expect(later.titles).to_have_text(
        ["before deleting all", "before a paste", "before an example", "before a link"]
    )
    later.expect_text("// a link in a new tab")


def test_a_draft_is_restored_by_keyboard_with_its_settings(profile):
    tab = profile.tab(fragment("", dir="wat", args="3")).replace_text(";; older")
    tab.go_to(fragment("")).replace_text("// newer").open_menu()
    expect(tab.menu.get_by_role("button", name="in the editor")).to_be_focused()
    tab.page.keyboard.press("ArrowDown")
    tab.page.keyboard.press("Enter")
    assert tab.expect_link_to(";; older").endswith("&dir=wat&args=3")
    expect(tab.menu).to_be_hidden()
    tab.editor.press("End")
    tab.page.keyboard.type(" still")
    tab.expect_stored(";; older still")
    assert tab.stored() == ["// newer", ";; older", ";; older still"]


def test_deleting_drafts_can_be_undone(profile):
    profile.store(sample_of([1, 1, 1]))
    tab = profile.tab().open_menu()
    tab.menu.get_by_role("button", name="Delete 1").click()
    expect(tab.titles).to_have_text(["2", "0"])
    tab.menu.get_by_role("button", name="Delete all").click()
    expect(tab.menu).to_contain_text("No drafts yet")
    assert tab.stored() == []
    expect(tab.menu.get_by_role("button", name="Undo deleting 3 drafts")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab.titles).to_have_text(["2", "1", "0"])
    assert tab.stored() == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("sizes", "dropped"),
    [([10] * 100, "0"), ([10, 4_000_000, 4_000_000, 4_000_000], "1")],
    ids=["too many", "too large"],
)
def test_storage_is_bounded(profile, sizes, dropped):
    profile.store(sample_of(sizes))
    tab = profile.tab(fragment("")).replace_text("// one more")
    kept = {"// one more", *map(str, range(len(sizes)))} - {dropped}
    tab.until(lambda: tab.stored() == sorted(kept))


def test_denied_storage_is_said_and_the_address_still_keeps_the_text(profile):
    profile.context.add_init_script(DENY_STORAGE)
    tab = profile.tab().replace_text("// unsaved")
    expect(tab.notice).to_contain_text("denied storage, so drafts are not saved")
    expect(tab.open_menu().menu).to_contain_text("Drafts need storage")
    tab.expect_link_to("// unsaved")
    tab.page.reload()
    tab.expect_text("// unsaved")


def test_full_storage_is_said_until_there_is_room(profile):
    tab = profile.tab(fragment(""))
    devtools = profile.context.new_cdp_session(tab.page)
    origin = tab.page.evaluate("origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.replace_text("// no room")
    expect(tab.notice).to_contain_text("storage is full")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.page.keyboard.type("?")
    tab.expect_stored("// no room?")
    expect(tab.notice).not_to_contain_text("storage")


def test_a_text_too_long_for_a_link_survives_a_reload(profile):
    noise = random.Random(1).randbytes(800_000).hex("\n", 40)
    tab = profile.tab(fragment("")).paste("// noise\n" + noise)
    tab.page.wait_for_url("**#draft=*")
    tab.page.reload()
    tab.editor.get_by_text("// noise").wait_for()
    tab.editor.press("ControlOrMeta+End")
    expect(tab.editor.locator(".cm-line").last).to_have_text(noise[-80:])
    tab.go_to("#draft=elsewhere")
    expect(tab.notice).to_contain_text("not kept in this browser")


def test_typing_in_a_large_text_does_not_copy_it(profile):
    # Before the page loads, or the timers that it has set by then would run on real time.
    profile.context.clock.install()
    tab = profile.tab(fragment("// a line of a large text\n" * 10_000))
    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000 + 60"))
    tab.page.evaluate("""() => {
        window.copies = [];
        const methods = [[IDBObjectStore, "put"], [History, "replaceState"]];
        for (const [{prototype}, name] of methods) {
            const real = prototype[name];
            prototype[name] = function (...given) {
                copies.push(name);
                return real.apply(this, given);
            };
        }
    }""")
    for _ in range(10):
        tab.editor.press("x")
        tab.page.clock.run_for(200)
    assert tab.page.evaluate("copies") == []
    tab.page.clock.run_for(2000)
    tab.until(lambda: set(tab.page.evaluate("copies")) == {"put", "replaceState"})


def test_an_embed_reads_and_writes_no_drafts(profile):
    profile.store(sample_of([1]))
    embed = profile.tab("?embed=source")
    assert embed.text() != "0"
    embed.replace_text("// a guest").expect_link_to("// a guest")
    embed.page.reload()
    assert embed.stored() == ["0"]


def test_drafts_of_format_1_open_and_run(context, site_url):
    profile = Profile(context, site_url)
    profile.store(FROZEN)
    tab = profile.tab()
    assert tab.shown_result() == "42"
    assert tab.text() == FROZEN["contents"]["1f3kq0x9a7m2c"]["text"]
    assert tab.restore("func $seven").shown_result() == "7"
