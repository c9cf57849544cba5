"""A smoke test in Firefox as it is shipped, which Playwright cannot drive and Marionette can."""

import os
import shutil
import socket

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.playground import fragment, main_returning

LIST = """import "host" fn print_i32(n: i32);
type cell = { value: i32 };
#[export]
fn main(n: i32) -> i32 {
    let boxed = {value: 84};
    print_i32(boxed.value);
    boxed.value /s n;
}
"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def shown(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.driver.execute_script(script, [selector])

    def expect(self, test_id, text):
        """Waits until the page is ready with this text in this part."""
        selector = f'body[data-state="ready"] [data-testid="{test_id}"]'
        try:
            Wait(self.driver, timeout=120).until(lambda _: text in self.shown(selector))
        except Exception:
            pytest.fail(f"no {text!r} in {test_id}; the page has: {self.shown('body')[:2000]}")

    def replace_text(self, text):
        self.find('[data-testid="source"]').click()
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(text).perform()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    names = [os.environ.get("WAXPAD_FIREFOX", "firefox-esr"), "firefox"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        reason = "no Firefox: install firefox-esr, or set WAXPAD_FIREFOX"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        app="fxdesktop",
        bin=program,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        # The site is at 127.0.0.1, and Firefox has no business elsewhere.
        prefs={"network.dns.disabled": True},
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1440, height=900)
        yield Firefox(driver)
    finally:
        profile = driver.instance.profile
        driver.cleanup()
        profile.cleanup()


def test_a_program_is_opened_run_edited_and_kept(firefox, site_url):
    firefox.driver.navigate(site_url + fragment(LIST, args="2"))
    firefox.expect("result", "42")
    firefox.expect("console", "84")
    firefox.expect("tree", "struct.new")

    firefox.driver.navigate(site_url + fragment(LIST, args="0"))
    firefox.expect("result", "trap")

    firefox.driver.navigate(site_url + fragment(main_returning("unknown_name")))
    firefox.expect("problems", "unknown_name")

    firefox.driver.navigate(site_url + fragment(main_returning("7" + " + 1" * 500)))
    firefox.expect("result", "507")

    firefox.replace_text("#[export] fn main() -> i64 { 6 * 111; }")
    firefox.expect("result", "666")

    firefox.driver.navigate(site_url + "notices.txt")
    firefox.driver.navigate(site_url)
    firefox.expect("source", "6 * 111")
    firefox.expect("result", "666")
