"""Offline use and deployments. Only these tests let the service worker run."""

import json
import re

import pytest

from tests.browser.playground import Playground, fragment, main_returning
from tests.browser.test_stored_projects import FROZEN as PROJECT
from tests.browser.test_stored_projects import PRINTED
from tests.debug.binaries import built, with_sections
from tests.support.host import hosting

WAT = '(func (export "f") (result i32) i32.const 14)'
_UNTIL_ACTIVE = """async (id) => {
    const registration = await navigator.serviceWorker.ready;
    const isKept = async () => (await caches.keys()).some((name) => name.endsWith(id));
    const isBusy = () => registration.installing || registration.waiting
        || registration.active.state !== "activated" || !navigator.serviceWorker.controller;
    while (!(await isKept()) || isBusy()) await new Promise((done) => setTimeout(done, 50));
}"""
_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state)) {
        await new Promise((done) => installing.onstatechange = done);
    }
    return installing.state;
}"""


@pytest.fixture
def host(site_dir, tmp_path):
    with hosting(site_dir, tmp_path) as running:
        yield running


@pytest.fixture
def visit(new_context, host):
    context = new_context(service_workers="allow")

    def open_tab(address=""):
        pad = Playground(context.new_page())
        pad.page.goto(host.url + address)
        return pad.wait()

    return open_tab


def deployment_of(pad):
    return pad.page.locator("html").get_attribute("data-is")


def kept_deployments(pad):
    return [name[-1] for name in pad.page.evaluate("caches.keys()") if "deployment" in name]


def expect_stepper_to_work(pad):
    """Its script and its Python are both downloaded on first use."""
    pad.open(main_returning("40 + 2"), step="end")
    assert "42" in pad.page.get_by_role("tabpanel").last.text_content()
    assert "could not" not in pad.page.locator("body").text_content()


def test_after_one_visit_everything_works_offline(visit, host):
    first = visit(fragment(main_returning("1")))
    first.page.evaluate(_UNTIL_ACTIVE, "")
    worker = (host.site / "service-worker.js").read_text()
    on_demand = json.loads(re.search(r"onDemand:(\[.*?\])", worker)[1])
    assert [path for path in host.asked if path.endswith(tuple(on_demand))] == []
    large = {path.name for path in host.site.rglob("*.js") if path.stat().st_size > 2_000_000}
    # The tour's recordings are of no use once the compiler is kept.
    assert large == {name.removeprefix("assets/") for name in on_demand if "recording-" not in name}

    host.is_down = True
    assert first.open(WAT, dir="wat").shown_result() == "14"
    later = visit("index.html?from=slides" + fragment(main_returning("2 * 3")))
    assert later.shown_result() == "6"
    expect_stepper_to_work(later)
    assert later.follow(PROJECT["link"]).console.text_content() == PRINTED
    later.page.get_by_label("Examples").select_option("Strings through memory")
    assert "Meet me" in later.wait().console.text_content()
    unnamed = with_sections(built("shapes.cpp", "-gdwarf-4", "-c"), {"linking": None})
    later.open_project({"a.wasm": unnamed})  # Its names take both DWARF and demangling.
    later.page.get_by_role("tab", name="Tree").click()
    later.row("measure(geo::Box&)").wait_for()
    later.page.get_by_role("button", name="Manual").click()
    later.page.locator("dialog img").first.evaluate("picture => picture.decode()")
    later.page.get_by_role("searchbox").fill("remainder")
    later.page.keyboard.press("Enter")
    later.page.get_by_role("button", name="Open in Wax").click()
    assert later.wait().shown_result() == "-1"
    assert first.faults == later.faults == []


def test_a_new_deployment_replaces_the_old_whole_and_an_open_tab_survives_it(visit, host):
    host.deploy("a")
    old = visit(fragment(main_returning("1")))
    old.page.evaluate(_UNTIL_ACTIVE, "a")

    host.deploy("b")
    new = visit(fragment(main_returning("2")))
    assert (deployment_of(new), new.shown_result()) == ("b", "2")
    scripts = new.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert {name[-4:] for name in scripts if name.endswith(".js")} == {"b.js"}
    new.page.evaluate("navigator.serviceWorker.ready.then(found => found.update()).then(() => {})")
    new.page.evaluate(_UNTIL_ACTIVE, "b")
    assert deployment_of(old) == "a"
    expect_stepper_to_work(old)

    # One that is only half uploaded does not replace what is kept.
    old.page.close()
    host.deploy("c")
    next(host.site.glob("assets/script-runner-*.js")).unlink()
    assert new.page.evaluate(_UPDATE) == "redundant"
    host.is_down = True
    offline = visit(fragment(main_returning("3")))
    assert (deployment_of(offline), offline.shown_result()) == ("b", "3")
    assert "a" not in kept_deployments(offline)


def test_a_page_that_the_host_lets_be_cached_is_replaced_after_one_visit(visit, host):
    host.cache_control = "max-age=600"
    host.deploy("a")
    visit(fragment(main_returning("1"))).page.evaluate(_UNTIL_ACTIVE, "a")

    host.deploy("b")
    cached = visit(fragment(main_returning("2")))
    assert (deployment_of(cached), cached.shown_result()) == ("a", "2")
    cached.page.evaluate("navigator.serviceWorker.ready.then(r => r.update()).then(() => {})")
    cached.page.evaluate(_UNTIL_ACTIVE, "b")
    assert deployment_of(visit(fragment(main_returning("3")))) == "b"


def test_it_works_where_service_workers_and_caches_are_denied(fresh_pad, site_url):
    deny = """
        const denied = { get() { throw new DOMException("Denied", "SecurityError"); } };
        Object.defineProperty(Navigator.prototype, "serviceWorker", denied);
        Object.defineProperty(globalThis, "caches", denied);
    """

    def deny_in_worker(route):
        script = route.fetch()
        route.fulfill(
            response=script, body=f"delete WorkerGlobalScope.prototype.caches;{script.text()}"
        )

    fresh_pad.page.add_init_script(deny)
    fresh_pad.page.context.route("**/compiler-*.js", deny_in_worker)
    fresh_pad.page.goto(site_url + fragment(main_returning("5")))
    assert fresh_pad.shown_result() == "5"
    assert fresh_pad.notice.text_content() == ""
