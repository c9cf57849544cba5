import http.client
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.support.browser import serving
from waxpad.cli import main, serve


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site/assets").mkdir(parents=True)
    (tmp_path / "site/index.html").write_text("home")
    (tmp_path / "site/assets/a.wasm").write_bytes(b"\0asm")
    (tmp_path / "beside.txt").write_text("not part of the site")
    return tmp_path / "site"


def get(url, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_assets_are_typed_and_cached_but_the_page_is_always_fresh(site):
    with serving(site) as url:
        _, headers, body = get(url, "/assets/a.wasm")
        assert (body, headers["Content-Type"]) == (b"\0asm", "application/wasm")
        assert "immutable" in headers["Cache-Control"]
        status, headers, body = get(
            url, "/", **{"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"}
        )
        assert (status, body, headers["Cache-Control"]) == (200, b"home", "no-cache")


@pytest.mark.parametrize("path", ["/assets/", "/assets/gone.js", "/../beside.txt"])
def test_nothing_but_the_sites_files_is_served(site, path):
    with serving(site) as url:
        status, headers, _ = get(url, path)
    assert (status, headers["Cache-Control"]) == (404, "no-cache")


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(site, monkeypatch, capsys):
    monkeypatch.setattr(serve, "_find_site", lambda: site)
    monkeypatch.setattr(serve.SiteServer, "serve_forever", lambda server: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 123
        assert f"cannot listen on port {port}" in capsys.readouterr().err
        monkeypatch.setattr(serve, "DEFAULT_PORT", port)
        assert main(["serve"]) == 0
    said = capsys.readouterr().out
    assert "http://127.0.0.1:" in said
    assert f":{port}/" not in said
