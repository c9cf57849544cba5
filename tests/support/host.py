"""A host that a test can take down or deploy to. By default no HTTP cache keeps its files."""

import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browser import in_background

_FOLDER = "wasm"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            return  # The connection closes with no answer.
        self.server.asked.append(self.path)
        del self.headers["If-Modified-Since"]  # Two deployments may come within one second.
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def log_message(self, *args):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(root)))
        self.site = root / _FOLDER
        self.url = f"http://127.0.0.1:{self.server_port}/{_FOLDER}/"
        self.is_down = False
        self.cache_control = "no-store"
        self.asked = []

    def handle_error(self, request, client_address):
        pass  # A tab closed in mid-download.

    def deploy(self, letter):
        """Replaces the site with one whose id, page and scripts' names all hold the letter."""
        page = (self.site / "index.html").read_text()
        old_id = re.search(r'waxpad-deployment" content="(\w+)', page)[1]

        def renamed(text):
            return re.sub(r"(?<=-[0-9A-Z]{8})[a-z]?\.js\b", f"{letter}.js", text)

        for path in [self.site / "index.html", *self.site.rglob("*.js")]:
            text = renamed(path.read_text()).replace(old_id, letter * 16)
            path.unlink()
            path.with_name(renamed(path.name)).write_text(text)
        page = (self.site / "index.html").read_text()
        (self.site / "index.html").write_text(page.replace("<html", f'<html data-is="{letter}"'))


def hosting(site, root):
    shutil.copytree(site, root / _FOLDER)
    return in_background(Host(root))
