from tests.browser.playground import fragment, main_returning


def compiler_of(pad):
    return [worker for worker in pad.page.workers if "compiler" in worker.url][-1]


def test_one_can_type_while_the_compiler_loads_and_retry_if_it_fails(fresh_pad, site_url):
    pad, held = fresh_pad, []
    context = pad.page.context
    context.route("**/*.wasm", lambda route: held.append(route))
    pad.page.goto(site_url)
    pad.notice.get_by_role("progressbar").wait_for()
    pad.replace_text(main_returning("12"))
    body = pad.page.locator("body")
    assert body.get_attribute("data-state") == body.get_attribute("data-compiler") == "loading"

    while not held:
        pad.page.wait_for_timeout(50)
    held[0].abort()
    pad.notice.get_by_text("could not be loaded").wait_for()
    context.unroute("**/*.wasm")
    pad.notice.get_by_role("button", name="Retry").click()
    assert pad.shown_result() == "12"
    assert body.get_attribute("data-compiler") == "ready"
    assert pad.notice.text_content() == ""


def test_a_compiler_that_ends_without_a_word_is_replaced(pad):
    pad.open(main_returning("1")).put_cursor(3, 6)
    with compiler_of(pad).expect_event("close"):
        compiler_of(pad).evaluate("setTimeout(() => close())")
    pad.page.keyboard.type("3")
    assert pad.shown_result() == "13"
    assert "i32.const 13 → i32" in pad.rows()


def test_a_huge_text_that_is_thrown_away_is_not_waited_for(pad):
    huge = "".join(f"(func (drop (i32.const {n})))\n" for n in range(120_000))
    pad.open("")
    with compiler_of(pad).expect_event("close"):
        pad.follow(fragment(huge, dir="wat"), "working")
        pad.follow(fragment('(func (export "f") (result i32) i32.const 14)', dir="wat"))
    assert pad.shown_result() == "14"
