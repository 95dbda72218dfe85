"""Real hosts on loopback: nginx, set up as docs/hosting.md says, and SeaweedFS as an S3 server.

As a program, `servers.py FOLDER` serves a folder by nginx, prints its address, and stops when its input closes.
"""

import contextlib
import hashlib
import hmac
import http.client
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, urlencode

HOSTING_PAGE = Path(__file__).resolve().parents[2] / "docs" / "hosting.md"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def status_of(port, method, target, body=None):
    try:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request(method, target, body)
            return connection.getresponse().status
    except OSError:
        return None


@contextlib.contextmanager
def running(command, work):
    """Runs a server, and gives a function that waits until a condition holds or the server has died."""
    log = Path(work) / "server.log"
    with log.open("w") as output, subprocess.Popen(command, cwd=work, stdout=output, stderr=output) as process:

        def wait_until(condition):
            deadline = time.monotonic() + 180
            while not condition():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
                time.sleep(0.05)

        try:
            yield wait_until
        finally:
            process.kill()


@contextlib.contextmanager
def nginx(folder, certificate=None, key=None):
    """Serves `folder` with the documented settings, and under /plain/ with none. Gives the address."""
    (port,) = free_ports(1)
    documented = re.search(r"```nginx\n(.*?)```", HOSTING_PAGE.read_text(), re.DOTALL)[1]
    tls = f"ssl; ssl_certificate {certificate}; ssl_certificate_key {key}" if certificate else ""
    paths = "".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with tempfile.TemporaryDirectory() as work:
        Path(work, "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; {"user root;" if os.geteuid() == 0 else ""}
            events {{}}
            http {{
              access_log off; {paths}
              server {{
                listen 127.0.0.1:{port} {tls};
                root "{folder}";
                location ^~ /plain/ {{ alias "{folder}/"; }}
                {documented}
              }}
            }}""")
        with running(["nginx", "-p", work, "-c", "nginx.conf", "-e", "stderr"], work) as wait_until:
            wait_until(lambda: status_of(port, "GET", "/"))
            yield f"{'https' if certificate else 'http'}://127.0.0.1:{port}"


class S3:
    """Anyone may read the bucket `public`; `private` needs a signature."""

    KEY, SECRET = "test", "made-up-for-this-test"

    def __init__(self, port):
        self.port, self.address = port, f"http://127.0.0.1:{port}"

    def signed(self, path, method="GET"):
        """The target of a presigned URL, by Signature Version 4."""
        now = datetime.now(UTC).strftime("%Y%m%dT%H%M%SZ")
        scope = f"{now[:8]}/us-east-1/s3/aws4_request"
        fields = {"Algorithm": "AWS4-HMAC-SHA256", "Credential": f"{self.KEY}/{scope}", "Date": now}
        fields |= {"Expires": 3600, "SignedHeaders": "host"}
        query = urlencode({f"X-Amz-{name}": value for name, value in fields.items()})
        request = f"{method}\n{quote(path)}\n{query}\nhost:127.0.0.1:{self.port}\n\nhost\nUNSIGNED-PAYLOAD"
        digest = hashlib.sha256(request.encode()).hexdigest()
        signature = f"AWS4{self.SECRET}".encode()
        for part in [*scope.split("/"), f"AWS4-HMAC-SHA256\n{now}\n{scope}\n{digest}"]:
            signature = hmac.digest(signature, part.encode(), "sha256")
        return f"{quote(path)}?{query}&X-Amz-Signature={signature.hex()}"

    def put(self, path, content=b""):
        return status_of(self.port, "PUT", self.signed(path, "PUT"), content) in (200, 409)


@contextlib.contextmanager
def seaweedfs(files):
    """An S3 server that holds `files`, a dict from /BUCKET/KEY to bytes."""
    parts = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = free_ports(len(parts))
    s3 = S3(ports[0])
    owner = {"name": "owner", "credentials": [{"accessKey": S3.KEY, "secretKey": S3.SECRET}]}
    identities = [owner | {"actions": ["Admin", "Read", "Write"]}, {"name": "anonymous", "actions": ["Read:public"]}]
    command = ["weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-filer"]
    command += ["-s3", "-s3.port.iceberg=0", "-s3.config=s3.json", "-master.volumeSizeLimitMB=64", "-volume.max=32"]
    command += ["-volume.minFreeSpace=64MiB", *(f"-{part}={port}" for part, port in zip(parts, ports, strict=True))]
    with tempfile.TemporaryDirectory() as work:
        Path(work, "s3.json").write_text(json.dumps({"identities": identities}))
        with running(command, work) as wait_until:
            wait_until(lambda: s3.put("/public") and s3.put("/private"))
            wait_until(lambda: all(s3.put(path, content) for path, content in files.items()))
            yield s3


if __name__ == "__main__":
    with nginx(Path(sys.argv[1]).absolute()) as address:
        print(address, flush=True)
        sys.stdin.read()
