"""Whatever a host or a browser does, Waxpad starts, or says why not and offers Retry."""

import re
import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.playground import Playground, fragment, main_returning, project_fragment
from tests.support.browser import serving
from tests.support.faulty_host import Answer, faulty_hosting
from tests.support.shared import ROOT

LINK = fragment(main_returning("6 * 7"))
WAT_LINK = fragment('(func (export "f") (result i32) i32.const 42)', dir="wat")
SCRIPT_LINK = project_fragment({"main.js": "console.log(42)"})
LINKS_THAT_NEED = {"wasm-*": WAT_LINK, "script-runner*": SCRIPT_LINK}
NOTE_WORKERS_MESSAGES = """
window.kinds = [];
window.Worker = class extends Worker {
    constructor(...args) {
        super(...args);
        this.addEventListener("message", ({data}) => kinds.push(data.kind));
    }
};"""


def typed(media_type):
    return lambda answer: replace(answer, type=media_type)


def with_header(name, value):
    return lambda answer: replace(answer, headers={name: value})


def missing(answer):
    return Answer(b"Not found", "text/html", 404)


def front_page(answer):
    return Answer(b"<!doctype html><title>Waxpad</title>", "text/html")


def half_uploaded(answer):
    # Not the exact half: that of a script with two imports is a valid script.
    return replace(answer, body=answer.body[: len(answer.body) * 3 // 5])


def cut_off(answer):
    return replace(answer, sent=len(answer.body) // 2)


def corrupt(answer):
    """In Pyodide's binary this byte is data, so the browser finds nothing wrong."""
    body = bytearray(answer.body)
    body[-1000] ^= 1
    return replace(answer, body=bytes(body))


def held_until(event):
    return lambda answer: event.wait() and answer


@pytest.fixture
def host(site_dir):
    with faulty_hosting(site_dir) as running:
        yield running


@pytest.fixture
def tab(context):
    """Unlike `fresh_pad`, it allows errors in the page."""
    return Playground(context.new_page())


def retry_on_the_mended_host(tab, host, button="Retry"):
    host.faults.clear()
    tab.page.get_by_role("button", name=button).click()
    expect(tab.console if "files=" in tab.page.url else tab.result).to_have_text("42")
    # The result can come from the last visit's answers, while the compiler is still loading.
    tab.compiler()
    assert tab.wait().notice.text_content() == ""


@pytest.mark.parametrize(
    "media_type", ["application/octet-stream", "application/wasm; charset=utf-8", "text/html"]
)
def test_the_type_of_the_binary_does_not_matter(fresh_pad, host, media_type):
    host.faults["*.wasm"] = typed(media_type)
    fresh_pad.page.goto(host.url + LINK)
    assert fresh_pad.shown_result() == "42"


def test_a_host_that_knows_only_common_extensions_serves_the_whole_site(fresh_pad, host):
    names = [path.relative_to(host.site) for path in host.site.rglob("*") if path.is_file()]
    assert [name for name in names if host.answer(name.as_posix()).status != 200] == []
    fresh_pad.page.goto(host.url + WAT_LINK)
    assert fresh_pad.shown_result() == "42"


@pytest.mark.parametrize(
    ("files", "fault", "message"),
    [
        ("*.js", typed("text/plain"), r"could not start: .*\.js as text/plain, not as text/java"),
        ("main-*.js", front_page, r"could not start: the host sent a web page in place of main-"),
        ("main-*.js", half_uploaded, r"could not start: one of its files is damaged"),
        ("main-*.css", missing, r"could not start: the host answered main-.*css with status 404"),
        ("compiler-*.js", missing, r"compiler could not be loaded: .*compiler-.* status 404"),
        ("compiler-*.js", half_uploaded, r"compiler could not be loaded: compiler-.* is damaged"),
        ("script-runner*", front_page, r"runner could not be loaded: .*page in place of script-"),
        ("pyodide*js", typed("text/plain"), r"compiler could not be loaded: .* as text/plain"),
        ("*.wasm", missing, r"the host answered pyodide.asm.wasm with status 404"),
        ("*.wasm", front_page, r"the host sent a web page in place of pyodide.asm.wasm"),
        ("*.wasm", cut_off, r"the download of pyodide.asm.wasm failed"),
        ("*.wasm", corrupt, r"pyodide.asm.wasm arrived damaged"),
        ("*.zip", half_uploaded, r"python-\w+.zip arrived damaged"),
        ("wasm-*", front_page, r"A part of the compiler, wasm-.*, could not be downloaded"),
        ("wasm-*", corrupt, r"A part of the compiler, wasm-.*, could not be downloaded"),
    ],
    ids=lambda value: getattr(value, "__name__", None) or value[:14],
)
def test_a_bad_file_is_named_and_retry_gets_past_the_browsers_cache(
    tab, host, files, fault, message
):
    host.faults[files] = fault
    tab.page.goto(host.url + LINKS_THAT_NEED.get(files, LINK))
    expect(tab.page.locator("body")).to_contain_text(re.compile(message))
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    retry_on_the_mended_host(tab, host)


def test_a_missing_part_of_the_compiler_is_not_shown_as_a_bug(tab, host):
    host.faults["wasm-*"] = missing
    tab.page.goto(host.url + WAT_LINK)
    expect(tab.problems).to_contain_text("a part of the compiler could not be downloaded")
    assert not re.search("ConnectionError|fault in Waxpad", tab.page.inner_text("body"))


def test_a_failure_before_the_pages_script_has_arrived_is_still_named(tab, host):
    script_may_go, library_may_go = threading.Event(), threading.Event()
    host.faults["*.wasm"] = missing
    host.faults["main-*.js"] = held_until(script_may_go)
    host.faults["*.zip"] = held_until(library_may_go)
    tab.page.add_init_script(NOTE_WORKERS_MESSAGES)
    tab.page.goto(host.url + LINK, wait_until="commit")
    # The other downloads go on, and report their progress after the failure.
    tab.until(lambda: tab.page.evaluate("kinds.includes('dead')"))
    library_may_go.set()
    tab.until(lambda: tab.page.evaluate("kinds.at(-1) === 'progress'"))
    script_may_go.set()
    tab.page.wait_for_selector('body[data-compiler="failed"]', state="attached")
    expect(tab.notice).to_contain_text("the host answered pyodide.asm.wasm with status 404")
    retry_on_the_mended_host(tab, host)


def open_a_binary(tab, host):
    tab.page.goto(host.url + LINK)
    wasm = waxpad.convert(main_returning("21 * 2"))
    file = {"name": "a.wasm", "mimeType": "application/wasm", "buffer": wasm}
    tab.page.get_by_label("File to open").set_input_files(file)
    tab.page.get_by_test_id("binary").wait_for()


@pytest.mark.parametrize("button", ["Retry", "Read it again"])
def test_a_binary_is_read_once_its_reader_can_be_downloaded(tab, host, button):
    host.faults["wasm-*"] = missing
    open_a_binary(tab, host)
    tab.problems.get_by_text("failed to read this file").wait_for()
    retry_on_the_mended_host(tab.wait(), host, button)


def test_a_binary_shows_no_progress_while_the_compiler_has_failed(tab, host):
    host.faults["*.wasm"] = missing
    tab.page.clock.install()
    open_a_binary(tab, host)
    tab.notice.get_by_text("could not be loaded").wait_for()
    tab.page.clock.run_for(1000)  # Past the delay of a progress bar.
    assert tab.page.get_by_role("progressbar").count() == 0
    retry_on_the_mended_host(tab, host)


def test_retry_replaces_a_bad_file_that_is_kept_for_offline_use(new_context, host):
    context = new_context(service_workers="allow")
    tab = Playground(context.new_page())
    host.faults["wasm-*"] = corrupt
    tab.page.goto(host.url + LINK)
    tab.until(lambda: tab.page.evaluate("navigator.serviceWorker.controller !== null"))
    tab.page.goto("about:blank")
    tab.page.goto(host.url + WAT_LINK)
    expect(tab.notice).to_contain_text("could not be downloaded")
    retry_on_the_mended_host(tab.wait(), host)

    tab.page.goto("about:blank")
    host.faults["*"] = lambda answer: Answer(b"", "text/html", 503)
    tab.page.goto(host.url + fragment('(func (export "g") (result i32) i32.const 7)', dir="wat"))
    assert tab.shown_result() == "7"


def test_a_binary_that_the_browser_refuses_to_compile_is_reported(tab, host):
    host.faults["compiler-*.js"] = with_header("Content-Security-Policy", "script-src 'self'")
    tab.page.goto(host.url + LINK)
    expect(tab.notice).to_contain_text(re.compile("could not be loaded: .*Content Security", re.I))
    tab.notice.get_by_role("button", name="Dismiss").click()
    host.faults.clear()
    tab.result.get_by_role("button", name="Retry").click()
    expect(tab.result).to_have_text("42")


def test_the_policy_that_the_manual_gives_is_enough_and_a_stricter_one_is_named(tab, host):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    policy = " ".join(re.search(r"```text\n(default-src.*?)```", manual, re.DOTALL)[1].split())
    host.faults["*"] = with_header("Content-Security-Policy", policy)
    script = 'console.log(await (await fetch("a.txt")).text())'
    tab.page.goto(host.url + LINK)
    assert tab.shown_result() == "42"
    assert tab.open_project({"main.js": script, "a.txt": "hi"}).console.text_content() == "hi\n"
    assert tab.faults == []

    host.faults["*"] = with_header("Content-Security-Policy", policy.replace(" blob:", ""))
    tab.page.goto(f"{host.url}?again{LINK}")
    expect(tab.notice).to_contain_text("the host's own Content-Security-Policy")


def test_a_download_that_stalls_offers_retry(tab, host):
    is_over = threading.Event()
    host.faults["*.wasm"] = held_until(is_over)
    tab.page.clock.install()
    tab.page.goto(host.url + LINK)

    def has_noticed():
        tab.page.clock.fast_forward(31_000)
        return "stopped making progress" in tab.notice.text_content()

    try:
        tab.page.wait_for_function("() => document.querySelector('progress')?.value > 0.05")
        tab.page.wait_for_load_state("load")
        tab.until(has_noticed)
        retry_on_the_mended_host(tab, host)
    finally:
        is_over.set()


@pytest.mark.parametrize("allows_any_origin", [False, True])
def test_an_embed_in_a_sandbox_says_what_it_lacks(page, host, tmp_path, allows_any_origin):
    if allows_any_origin:  # as GitHub Pages does; the page's own scripts then load
        host.faults["*"] = with_header("Access-Control-Allow-Origin", "*")
    frame = f'<iframe src="{host.url}?embed=source,result{LINK}" width="900" height="500"'
    (tmp_path / "index.html").write_text(f'{frame} sandbox="allow-scripts"></iframe>')
    (tmp_path / "enough.html").write_text(f'{frame} sandbox="allow-scripts allow-same-origin">')
    embed = page.frame_locator("iframe")
    with serving(tmp_path) as url:
        page.goto(url)
        if allows_any_origin:
            embed.get_by_test_id("run").click()
        expect(embed.locator("body")).to_contain_text("sandbox does not have allow-same-origin")
        expect(embed.get_by_role("button", name="Retry")).to_be_visible()

        page.goto(url + "enough.html")
        embed.get_by_test_id("run").click()
        expect(embed.get_by_test_id("result")).to_have_text("42")


def test_a_page_opened_as_a_file_asks_for_a_server(browser, site_dir):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site_dir / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("must come from a web server")


def test_a_browser_without_webassembly_is_told_so(launch_chromium, site_url):
    with launch_chromium("--js-flags=--jitless") as browser:
        tab = Playground(browser.new_page())
        tab.page.goto(site_url)
        assert tab.page.evaluate("typeof WebAssembly") == "undefined"
        expect(tab.notice).to_contain_text("WebAssembly is switched off in this browser")
        expect(tab.notice.get_by_role("button", name="Retry")).to_be_visible()
        expect(tab.result).to_contain_text("WebAssembly is switched off")
