"""Queries by URL: through nginx, an S3 server, and an origin that injects each fault."""

import base64
import json
import shutil
import signal
import ssl
import subprocess
import time
from types import SimpleNamespace

import pytest
from harness import EXAMPLE, FIXTURES, needs
from origin import Origin
from servers import nginx, seaweedfs

REGION = "chr1:300,000-305,000"


@pytest.fixture(scope="module", params=[1, 2], ids=["format1", "format2"])
def either(request, pngr, encoded):
    path = encoded(EXAMPLE, "--format", request.param)
    return SimpleNamespace(path=path, answer=pngr("query", path, REGION).raw)


@pytest.fixture(scope="module")
def archive(pngr, encoded):
    path = encoded(EXAMPLE, "--format", 2)
    return SimpleNamespace(path=path, answer=pngr("query", path, REGION).raw)


@pytest.fixture
def origin():
    with Origin() as running:
        yield running


@pytest.fixture(scope="module")
def certificate(tool, tmp_path_factory):
    """A self-signed certificate for 127.0.0.1, and its key."""
    folder = tmp_path_factory.mktemp("tls")
    files = folder / "certificate.pem", folder / "key.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    tool("openssl")(*options.split(), "-addext", "subjectAltName=IP:127.0.0.1", "-out", files[0], "-keyout", files[1])
    return files


def stats(result):
    return json.loads(result.stderr.splitlines()[-1])


@needs("nginx")
def test_nginx_gives_the_files_answer(pngr, either):
    with nginx(either.path.parent) as address:
        assert pngr("query", f"{address}/{either.path.name}", REGION).raw == either.answer
        pngr("validate", f"{address}/{either.path.name}")


@needs("weed")
def test_s3_serves_a_public_object_and_a_signed_one(pngr, archive):
    private = "/private/a graph+1.pngr"
    with seaweedfs(dict.fromkeys(["/public/graph.pngr", private], archive.path.read_bytes())) as s3:
        assert pngr("query", f"{s3.address}/public/graph.pngr", REGION).raw == archive.answer
        assert pngr("query", s3.address + s3.signed(private), REGION).raw == archive.answer
        message = pngr.fails("query", s3.address + s3.signed(private) + "0", REGION)
    assert "refused access" in message
    assert "Amz" not in message


@needs("nginx")
def test_tls_is_verified(pngr, archive, certificate):
    with nginx(archive.path.parent, *certificate) as address:
        url = f"{address}/{archive.path.name}"
        assert "certificate" in pngr.fails("query", url, REGION, env={"SSL_CERT_FILE": ""})
        assert pngr("query", url, REGION, "--ca-file", certificate[0]).raw == archive.answer
        assert pngr("query", url, REGION, env={"SSL_CERT_FILE": str(certificate[0])}).raw == archive.answer
        other_name = url.replace("127.0.0.1", "localhost")
        assert "certificate" in pngr.fails("query", other_name, REGION, "--ca-file", certificate[0])


def test_https_never_redirects_to_http(pngr, archive, certificate, origin):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate)
    with Origin(tls=context) as secure:
        url = secure.url(archive.path, f"redirect={origin.server_port}")
        assert "from https to http" in pngr.fails("query", url, REGION, "--ca-file", certificate[0])
    assert origin.requests == []


def test_a_cold_query_takes_three_rounds_and_a_repeated_one_none(pngr, either, origin):
    once = stats(pngr("query", origin.url(either.path), REGION, "--stats"))
    assert once["rounds"] <= 3
    assert (once["requests"], once["bytes"]) == (len(origin.requests), origin.bytes_sent())
    assert {request.method for request in origin.requests} == {"GET"}
    assert not any("if-range" in request.headers or "," in request.headers["range"] for request in origin.requests)
    origin.clear()
    pngr("query", origin.url(either.path), REGION, REGION, "--threads", 1, "--connections", 1)
    assert len(origin.requests) == once["requests"]
    assert len({request.connection for request in origin.requests}) == 1


@pytest.mark.parametrize(
    "faults",
    [
        "weak-etag",
        "no-etag,no-content-range,no-accept-ranges,no-head,no-preflight",
        "no-content-range,chunked",
        "repeat-accept-ranges,close",
        "redirect",
        "status=503:2",
        "status=429:1,retry-after=0",
        "hang-up:1",
        "most=3000",
        "most=3000,strict-416,cut:1",
        "cut:2",
        "cut:1,chunked",
        "stall:1",
        "stall-body:1",
    ],
)
def test_a_passing_fault_changes_nothing(pngr, archive, origin, faults):
    url = origin.url(archive.path, faults)
    # On a busy machine, sound answers can miss so short a time too.
    patience = ["--timeout", 0.5, "--retries", 20] if "stall" in faults else []
    assert pngr("query", url, REGION, *patience).raw == archive.answer


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ("ignore-range", "ignores Range"),
        ("ignore-range,chunked", "ignores Range"),
        ("web-page", "web page"),
        ("gzip", "compresses"),
        ("wrong-range", "was asked for"),
        ("most=10", "was asked for"),
        ("extra", "more bytes"),
        ("status=404", "no such file"),
        ("status=503", "status 503 (tried 2 times)"),
        ("status=429,retry-after=3600", "3600 seconds"),
        ("cut", "cut its answer short"),
        ("stall", "timed out"),
        ("redirect-loop", "redirects too many times"),
        ("other-etag:+1", "the archive changed"),
        ("status=416:+1", "the archive changed"),
        ("flip-bit:+1", "checksum"),
    ],
)
def test_a_lasting_fault_is_named_without_the_secrets(pngr, archive, origin, faults, words):
    plain = origin.url(archive.path, faults)
    url = plain.replace("//", "//me:hush@") + "?signature=hush"
    timeout = 0.2 if "stall" in faults else 15
    message = pngr.fails("query", url, REGION, "--retries", 1, "--timeout", timeout, "--header", "X-Key: hush")
    assert words in message
    assert message.count(plain) == 1
    assert "hush" not in message


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("inspect {url} --json", 0),
        ("validate {url}", 0),
        ("verify {url} chr1:5-9 --against {graph}", 0),
        ("query {url} chr1:5-9 --trace --to vcf", 0),
        ("query {url} chr1:5-9 --to svg", 0),
        ("encode {graph} out.pngr --without {url} --report -", 0),
        ("search {url} nothing", 1),
        ("merge out.pngr {url} {url}", 2),
        ("encode {url} out.pngr", 1),
        ("query {url} --bed={url}", 1),
        ("query {url} {url}", 1),
        ("export {url} {url}", 2),
    ],
)
def test_no_report_and_no_misplaced_url_shows_a_secret(pngr, archive, origin, tmp_path, line, status):
    url = origin.url(archive.path).replace("//", "//me:hush@") + "?signature=hush"
    result = pngr(*(word.format(url=url, graph=EXAMPLE) for word in line.split()), status=status, cwd=tmp_path)
    assert "hush" not in result.stdout + result.stderr


def test_a_graph_at_a_url_must_be_downloaded(pngr, origin, tmp_path):
    assert "download" in pngr.fails("encode", origin.url(EXAMPLE), tmp_path / "out.pngr")


def test_retry_after_is_awaited(pngr, archive, origin):
    pngr("query", origin.url(archive.path, "status=503:1", "retry-after=1"), REGION)
    assert origin.requests[1].started - origin.requests[0].started >= 1


@pytest.mark.parametrize("faults", ["strict-416", "strict-416,no-content-range", "ignore-range"])
def test_a_file_shorter_than_the_first_read(pngr, encoded, origin, faults):
    path = encoded(FIXTURES / "single-base.gbz")
    assert path.stat().st_size < 16384
    assert pngr("paths", origin.url(path, faults)).raw == pngr("paths", path).raw


def test_credentials_reach_their_origin_and_no_other(pngr, archive, origin, tmp_path):
    (tmp_path / "headers").write_bytes(b"\xef\xbb\xbfX-Key: hush\r\n\r\n")
    with Origin() as other:
        other.url(archive.path)
        url = origin.url(archive.path, f"redirect={other.server_port}").replace("//", "//me:p%40ss@")
        assert pngr("query", url, REGION, "--header", f"@{tmp_path / 'headers'}").raw == archive.answer
    (first,) = origin.requests
    assert first.headers["x-key"] == "hush"
    assert first.headers["authorization"] == "Basic " + base64.b64encode(b"me:p@ss").decode()
    assert not any({"x-key", "authorization"} & request.headers.keys() for request in other.requests)


def test_an_expired_redirect_is_asked_for_again(pngr, archive, origin):
    with Origin() as other:
        other.url(archive.path)
        url = origin.url(archive.path, f"redirect={other.server_port}")
        admit = other.admit

        def refuse_the_second(handler, spec):
            return admit(handler, "status=403" if len(other.requests) == 1 else spec)

        other.admit = refuse_the_second
        assert pngr("query", url, REGION, "--connections", 1).raw == archive.answer
    assert len(origin.requests) == 2


def test_a_signed_query_is_sent_byte_for_byte(pngr, archive, origin):
    query = "?name=a%20b+c%2B%2F&Policy=x~y_-&star=%2A&empty=&flag"
    pngr("query", origin.url(archive.path) + query, REGION)
    assert all(request.target.endswith(query) for request in origin.requests)


def test_a_proxy_is_asked_for_the_whole_url(pngr, origin):
    url = "http://archive.invalid/graph.pngr"
    pngr.fails("query", url, REGION, env={"http_proxy": origin.address, "no_proxy": "other.invalid", "NO_PROXY": ""})
    assert [request.target for request in origin.requests] == [url]


def test_a_proxy_gets_its_credentials(pngr, origin):
    proxy = {"http_proxy": origin.address.replace("//", "//name:pass%40word@"), "no_proxy": "", "NO_PROXY": ""}
    pngr.fails("query", "http://archive.invalid/graph.pngr", REGION, env=proxy)
    assert origin.requests[0].headers["proxy-authorization"] == "Basic " + base64.b64encode(b"name:pass@word").decode()


def test_a_file_that_is_replaced_during_a_query_is_never_mixed(pngr, archive, origin, tmp_path):
    path = shutil.copy(archive.path, tmp_path)
    admit = origin.admit

    def replace_after_the_first(handler, spec):
        if len(origin.requests) == 1:
            with open(path, "ab") as file:
                file.write(b"longer")
        return admit(handler, spec)

    origin.admit = replace_after_the_first
    result = pngr("query", origin.url(path, "no-etag"), REGION, status=1)
    assert "the archive changed" in result.stderr
    assert result.raw == b""


def test_an_interrupt_ends_a_stalled_query(pngr, archive, origin):
    command = pngr.command("query", origin.url(archive.path, "stall"), REGION, "--timeout", 3600)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not origin.requests and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) in (-signal.SIGINT, 130)


@pytest.mark.parametrize("header", ["hush", "X-Key: hush\r\nHost: other", "Bearer hush: x"])
def test_a_malformed_header_is_bad_usage_and_not_repeated(pngr, archive, origin, header):
    assert "hush" not in pngr.fails("query", origin.url(archive.path), REGION, "--header", header, status=2)
