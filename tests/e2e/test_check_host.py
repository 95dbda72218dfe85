"""`pngr check-host` against nginx and against hosts with one fault each."""

import pytest
from harness import EXAMPLE, needs
from origin import Origin
from servers import nginx


@pytest.fixture
def archive(tmp_path):
    """Only its first bytes matter here."""
    path = tmp_path / "graph.pngr"
    path.write_bytes(b"PNGRNG02" + bytes(100_000))
    return path


def complaints(report):
    return {check["topic"]: check["result"] for check in report["checks"] if check["result"] != "ok"}


@needs("nginx")
def test_the_documented_nginx_passes_and_a_bare_one_lacks_cors(pngr, archive):
    with nginx(archive.parent) as address:
        assert complaints(pngr("check-host", f"{address}/graph.pngr", "--json").json()) == {}
        bare = pngr("check-host", f"{address}/plain/graph.pngr", status=1).stdout
    assert "Access-Control-Allow-Origin" in bare
    assert bare.endswith("terminal: yes\nbrowser: no\n")


@pytest.mark.parametrize(
    ("fault", "topic", "terminal", "browser"),
    [
        ("ignore-range", "ranges", False, False),
        ("wrong-range", "ranges", False, False),
        ("web-page", "ranges", False, False),
        ("status=404", "ranges", False, False),
        ("gzip", "compression", False, False),
        ("no-cors", "cors", True, False),
        ("no-preflight", "preflight", True, True),
        ("hide-headers", "exposed-headers", True, True),
        ("weak-etag", "etag", True, True),
        ("no-cache-control", "caching", True, True),
        ("close", "keep-alive", True, True),
    ],
)
def test_each_fault_is_named_with_a_remedy(pngr, archive, fault, topic, terminal, browser):
    with Origin() as origin:
        report = pngr("check-host", origin.url(archive, fault), "--json", status=0 if browser else 1).json()
    assert (report["terminal"], report["browser"]) == (terminal, browser)
    assert topic in complaints(report)
    assert all(check["remedy"] for check in report["checks"] if check["result"] != "ok")


def test_a_header_needs_the_preflight_and_stays_out_of_the_report(pngr, archive):
    with Origin() as origin:
        url = origin.url(archive, "no-preflight") + "?signature=hush"
        result = pngr("check-host", url, "--header", "X-Key: hush", "--json", status=1)
    assert complaints(result.json()) == {"preflight": "failed"}
    assert "hush" not in result.stdout + result.stderr


def test_a_graph_that_is_no_archive_is_told_apart_from_a_bad_host(pngr):
    with Origin() as origin:
        assert complaints(pngr("check-host", origin.url(EXAMPLE), "--json", status=1).json()) == {"archive": "failed"}


def test_a_path_is_bad_usage(pngr, archive):
    assert "https://HOST/PATH" in pngr.fails("check-host", archive, status=2)
