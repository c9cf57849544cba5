"""Someone on a slow line."""

import re

from tests.browser.playground import Playground

COMPILER_FILES = re.compile("pyodide|python|compiler")


class Visitor(Playground):
    """Has no compiler until `let_compiler_in`."""

    def __init__(self, page, site_url):
        super().__init__(page)
        self.site_url, self.held, self.requested = site_url, [], []
        self.mark = page.get_by_test_id("preview")
        page.context.route("**/compiler-*.js", lambda route: self.held.append(route))
        page.context.on("request", lambda request: self.requested.append(request.url))

    def visit(self, link):
        self.page.goto("about:blank")
        self.page.goto(self.site_url + link)
        self.editor.wait_for()
        return self

    def let_compiler_in(self):
        self.until(lambda: self.held)
        self.held.pop().continue_()
        self.page.wait_for_selector('body[data-compiler="ready"]', state="attached")
        return self.wait()

    def compiler_requests(self):
        return list(filter(COMPILER_FILES.search, self.requested))
