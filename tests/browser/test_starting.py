"""What stands in for the compiler while it starts, and what makes it start sooner."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.playground import fragment, main_returning, project_fragment

WAT = '(func (export "f") (result i32) i32.const 14)'
_UNTIL_KEPT = """async ([kind, text]) => {
    for (let tries = 0; tries < 1200; tries++) {
        await new Promise((done) => setTimeout(done, 50));
        const name = (await caches.keys()).find((name) => name.startsWith(`waxpad ${kind}`));
        const [kept] = name ? await (await caches.open(name)).matchAll() : [];
        if (kept && (!text || (await kept.text()).includes(text))) return;
    }
    throw new Error(`The page kept no ${kind}.`);
}"""
_DAMAGE_SNAPSHOT = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("snapshot"));
    const cache = await caches.open(name);
    const [address] = await cache.keys();
    const kept = await cache.match(address);
    const bytes = new Uint8Array(await kept.arrayBuffer()).fill(0, 1e6);
    await cache.put(address, new Response(bytes, { headers: kept.headers }));
}"""


def hold_python(pad):
    """Keeps Pyodide from arriving, until the function that this returns is called."""
    held = []
    pad.page.context.route("**/*.wasm", lambda route: held.append(route))

    def release():
        while not held:
            pad.page.wait_for_timeout(50)
        held[-1].continue_()
        pad.page.context.unroute("**/*.wasm")

    return release


def states(pad):
    body = pad.page.locator("body")
    return body.get_attribute("data-state"), body.get_attribute("data-compiler")


def is_from_snapshot(pad):
    pad.page.wait_for_selector("body[data-compiler=ready]")
    (worker,) = [worker for worker in pad.page.workers if "/compiler-" in worker.url]
    return worker.evaluate("Boolean(pyodide._api.config._loadSnapshot)")


def reopen(pad, link):
    pad.page.goto("about:blank")
    pad.page.goto(link)


def test_the_front_page_has_its_result_and_tree_before_python_arrives(fresh_pad, site_url):
    pad = fresh_pad
    release = hold_python(pad)
    pad.page.goto(site_url)
    assert pad.shown_result() == "6765"
    assert states(pad) == ("ready", "loading")
    recorded_rows, example = pad.rows(), pad.text()

    # The recording holds a module, not a result: other arguments are run too.
    assert pad.open(example, args="10").shown_result() == "55"
    pad.replace_text(example.replace("+", "-"))
    assert states(pad) == ("loading", "loading")
    outputs = [pad.tree, pad.page.locator(".result")]
    for stale in outputs:
        expect(stale).to_have_css("opacity", "0.4")
    release()
    assert pad.shown_result() == "-1"
    for current in outputs:
        expect(current).to_have_css("opacity", "1")
    assert pad.open(example).rows() == recorded_rows


def test_every_first_request_about_an_example_has_a_recorded_answer(fresh_pad, site_url):
    pad, example = fresh_pad, Path(__file__).parents[2] / "static" / "examples" / "collatz.wax"
    hold_python(pad)
    pad.page.goto(site_url + fragment(example.read_text(encoding="utf-8"), args="27"))
    expect(pad.page.locator(".inlay").first).to_have_attribute("data-type", "i32")
    assert pad.shown_result() == "111" and pad.rows()
    assert states(pad) == ("ready", "loading")  # It is not ready while a query has no answer.


def test_a_later_visit_uses_what_was_kept_unless_it_is_damaged(fresh_pad, site_url):
    pad, link = fresh_pad, site_url + fragment(main_returning("1200 + 34"))
    pad.page.goto(link)
    assert not is_from_snapshot(pad)
    rows = pad.wait().rows()
    pad.page.evaluate(_UNTIL_KEPT, ["snapshot", None])
    pad.page.evaluate(_UNTIL_KEPT, ["last visit", "1200 + 34"])

    release = hold_python(pad)
    reopen(pad, link)
    assert (pad.shown_result(), pad.rows()) == ("1234", rows)
    assert states(pad) == ("ready", "loading")
    release()
    assert is_from_snapshot(pad)
    assert pad.open(main_returning("1200 + 35")).shown_result() == "1235"
    assert pad.open(WAT, dir="wat").shown_result() == "14"

    pad.page.evaluate(_DAMAGE_SNAPSHOT)
    reopen(pad, site_url + fragment(main_returning("7")))
    assert not is_from_snapshot(pad)
    assert pad.shown_result() == "7"


def test_the_snapshot_is_one_that_pyodide_can_restore(fresh_pad, site_url):
    """It cannot once the heap has grown, and the page would then only be slower, without a word."""
    pad = fresh_pad
    pad.page.goto(site_url)
    pad.page.evaluate(_UNTIL_KEPT, ["snapshot", None])
    reopen(pad, site_url + fragment(main_returning("7")))
    assert is_from_snapshot(pad), "Has `warm_up` outgrown Pyodide's first heap?"
    assert pad.shown_result() == "7"


@pytest.mark.parametrize("pack", ["wasm", "bridge"])
def test_a_part_of_the_compiler_that_fails_to_download_can_be_retried(fresh_pad, site_url, pack):
    """With no pack for the bridge, not even the failure to read a binary can be reported."""
    pad, binary = fresh_pad, project_fragment({"a.wasm": waxpad.convert(WAT, source="wat")})
    pad.page.context.route(f"**/{pack}-*.bin", lambda route: route.abort())
    pad.page.goto(site_url + (fragment(WAT, dir="wat") if pack == "wasm" else binary))
    pad.notice.get_by_text("could not be downloaded").wait_for()
    pad.wait().page.context.unroute(f"**/{pack}-*.bin")
    pad.notice.get_by_role("button", name="Retry").click()
    expect(pad.result).to_have_text("14", timeout=60_000)
    assert pad.notice.text_content() == ""
