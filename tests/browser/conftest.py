import pytest

from tests.browser.playground import Playground
from tests.browser.tabs import NO_WORKERS, Profile
from tests.browser.visitor import Visitor
from tests.browser.zips import folder, hosted  # noqa: F401 - fixtures

VIEWPORT = {"width": 1440, "height": 900}


@pytest.fixture(scope="module")
def _shared_playground(browser, site_url):
    with browser.new_context(viewport=VIEWPORT, service_workers="block") as context:
        context.set_default_timeout(60_000)
        requested = []
        context.on("request", lambda request: requested.append(request.url))
        playground = Playground(context.new_page())
        playground.page.goto(site_url)
        playground.page.wait_for_selector('body[data-compiler="ready"]', state="attached")
        yield playground.wait(), requested


@pytest.fixture
def pad(_shared_playground, site_url):
    """One loaded page for a file's tests, since Pyodide is slow to start. Begin with `pad.open`.

    Files do not share it: which one runs before another differs from run to run.
    """
    playground, requested = _shared_playground
    yield playground
    playground.page.set_viewport_size(VIEWPORT)
    faults, playground.faults[:] = list(playground.faults), []
    urls, requested[:] = list(requested), []
    assert faults == []
    assert [url for url in urls if not url.startswith((site_url, "data:", "blob:"))] == []


@pytest.fixture
def fresh_pad(new_context):
    """A blank tab in a new profile, for tests of loading."""
    playground = Playground(new_context(viewport=VIEWPORT).new_page())
    yield playground
    assert playground.faults == []


@pytest.fixture
def profile(context, site_url):
    """Its tabs load no compiler, which makes them quick."""
    context.add_init_script(NO_WORKERS)
    made = Profile(context, site_url)
    yield made
    assert [fault for tab in made.tabs for fault in tab.faults] == []


@pytest.fixture
def visitor(new_context, site_url):
    context = new_context(viewport={"width": 1440, "height": 900}, service_workers="block")
    context.set_default_timeout(60_000)
    made = Visitor(context.new_page(), site_url)
    yield made
    assert made.faults == []
