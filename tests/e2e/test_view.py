"""`pngr view` gives the app and one archive to this machine, and nothing else. js/test has the app's own tests."""

import contextlib
import http.client
import os
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from harness import EXAMPLE, PROGRAM
from origin import Origin


@pytest.fixture
def installed(tmp_path):
    """A copy of the program as it is installed, with a small stand-in for the app and private files near it."""
    app = tmp_path / "share" / "pngr" / "app"
    (app / "assets").mkdir(parents=True)
    (app / "index.html").write_text("the page")
    (app / "assets" / "main.js").write_text("the script")
    (app / "notes.txt").write_text("private")
    (app.parent / "other.html").write_text("private")
    (tmp_path / "bin").mkdir()
    return shutil.copy(PROGRAM, tmp_path / "bin")


@contextlib.contextmanager
def viewing(program, *arguments):
    """Yields `ask(path)`, whose `url` is the printed address."""
    environment = {name: value for name, value in os.environ.items() if name != "PNGR_APP"}
    command = [program, "view", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = urlsplit(server.stdout.readline().strip())

            def ask(path, method="GET", **headers):
                with contextlib.closing(http.client.HTTPConnection(url.hostname, url.port, timeout=60)) as connection:
                    connection.request(method, path, headers=headers)
                    response = connection.getresponse()
                    return response.status, response.read(), response.headers

            ask.url = url
            ask.archive = "/" + parse_qs(url.query).get("archive", [""])[0]
            yield ask
        finally:
            server.terminate()


def test_serves_the_app_and_ranges_of_the_archive(installed, encoded, tmp_path):
    archive = shutil.copy(encoded(EXAMPLE), tmp_path / "mön graph #1.pngr")
    with viewing(installed, archive, "REF#0#chr1:5-9") as ask:
        assert (ask.url.hostname, ask.url.fragment) == ("127.0.0.1", "region=REF%230%23chr1:5-9")
        assert ask("/?archive=x")[:2] == (200, b"the page")
        assert ask("/assets/main.js")[2]["Content-Type"] == "text/javascript"
        path = ask.url.query.replace("archive=", "/")
        status, body, headers = ask(path, Range="bytes=20000-20009")
        assert (status, body) == (206, archive.read_bytes()[20000:20010])
        assert headers["Content-Range"] == f"bytes 20000-20009/{archive.stat().st_size}"
        assert "Access-Control-Allow-Origin" not in headers
        assert ask(path, Range="bytes=99999999-")[0] == 416


def test_refuses_other_paths_methods_and_hosts(installed, encoded):
    with viewing(installed, encoded(EXAMPLE)) as ask:
        for path in ["/notes.txt", "/../other.html", "/%2e%2e/other.html", "/assets/", "/archive/other.pngr"]:
            assert ask(path)[0] == 404, path
        assert ask("/", method="PUT")[0] == 405
        for name in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""]:
            assert ask(ask.archive, Host=name)[0] == 403, name
        assert ask("/", Host="localhost:8000")[0] == 200


def test_a_taken_port_is_an_error(installed, pngr, tmp_path):
    with viewing(installed) as ask:
        assert ask(ask.archive + "archive/graph.pngr")[0] == 404
        environment = {"PNGR_APP": str(tmp_path / "share" / "pngr" / "app")}
        assert "--port" in pngr.fails("view", "--port", ask.url.port, env=environment)


def test_reads_a_url_for_the_browser_and_keeps_its_token(installed, encoded):
    archive = encoded(EXAMPLE)
    with Origin() as origin, viewing(installed, origin.url(archive, "no-cors") + "?token=hidden") as ask:
        assert "hidden" not in ask.url.geturl()
        assert ask(ask.archive, Range="bytes=30000-30009")[1] == archive.read_bytes()[30000:30010]


def test_mistakes_are_told_before_it_listens(pngr, encoded, tmp_path):
    assert "chr9" in pngr.fails("view", encoded(EXAMPLE), "chr9:1-2")
    assert "example.gbz" in pngr.fails("view", EXAMPLE)
    assert "make js" in pngr.fails("view", env={"PNGR_APP": str(tmp_path)})
