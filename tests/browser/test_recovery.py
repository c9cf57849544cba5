"""A compiler that hangs or crashes, and parts of the page that fail to download."""

from tests.browser.playground import fragment, main_returning


def test_a_compiler_that_hangs_in_a_request_is_replaced(fresh_pad, site_url):
    pad = fresh_pad
    pad.page.clock.install()
    pad.page.goto(site_url + fragment(main_returning("1")))
    hung = pad.wait().put_cursor(3, 6).compiler()
    hung.evaluate("JSON.stringify = () => { console.log('hanging'); for (;;); }, null")
    with hung.expect_event("console"):
        pad.page.keyboard.type("4")
    with hung.expect_event("close"):
        pad.page.clock.fast_forward(20_000)
    assert pad.shown_result() == "14"
    assert pad.text() == main_returning("14")


def test_a_compiler_that_crashes_is_replaced(pad):
    pad.open(main_returning("1")).put_cursor(3, 6)
    crashed = pad.compiler()
    crashed.evaluate("JSON.stringify = () => { throw new RangeError('out of stack') }, null")
    with crashed.expect_event("close"):
        pad.page.keyboard.type("5")
    assert pad.shown_result() == "15"
    assert pad.text() == main_returning("15")


def test_a_view_that_fails_to_download_offers_a_retry(fresh_pad, site_url):
    pad, context = fresh_pad, fresh_pad.page.context
    pad.page.goto(site_url + fragment(main_returning("6")))
    pad.wait().compiler()
    context.route("**/*.js", lambda route: route.abort())
    pad.page.get_by_role("tab", name="Step").click()
    pad.page.get_by_text("could not be downloaded").wait_for()
    context.unroute("**/*.js")
    pad.page.get_by_role("button", name="Retry").click()
    assert "i32.const" in pad.wait().page.get_by_test_id("step-next").text_content()
    assert pad.text() == main_returning("6")
