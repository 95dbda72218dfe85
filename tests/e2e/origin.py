"""A web host on loopback that serves ranges with CORS, logs each request, and misbehaves on demand.

    with Origin(delay=0.05) as origin:
        pngr("query", origin.url(archive, "weak-etag", "status=503:2"), region)
        origin.requests, origin.rounds(), origin.bytes_sent(), origin.clear()

As a program, `origin.py FOLDER [DELAY]` prints its address and serves until its standard input closes. A file is at
/NAME, or at /FAULT,FAULT/NAME with the faults below. GET /_log gives the log as JSON, and starts afresh.

`FAULT:N` holds for the first N requests of a URL only, `FAULT:+N` for all after those, and `FAULT:~N` for one in N.

    status=CODE  retry-after=VALUE  hang-up  stall  cut  stall-body  extra  wrong-range  flip-bit  gzip  web-page
    ignore-range  strict-416  weak-etag  no-etag  other-etag  no-accept-ranges  repeat-accept-ranges  no-cache-control
    no-cors  hide-headers  no-preflight  no-head  no-content-range  chunked  close  token=VALUE  delay=SECONDS
    redirect (to the same URL without it)  redirect=PORT  redirect-loop  together=N (waits until N requests wait)
    most=BYTES (of a range in one answer)
"""

import contextlib
import gzip
import json
import random
import re
import sys
import threading
import time
from collections import Counter
from dataclasses import asdict, dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

TYPES = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}


@dataclass
class Request:
    method: str
    target: str
    headers: dict  # names in lower case
    connection: int  # the client's port
    round: int  # one more than that of any request that was answered before this one came
    started: float
    status: int = 0
    bytes: int = 0


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(OSError):  # clients hang up when they are cancelled
            super().handle()

    def parse_request(self):
        self.due = time.monotonic()  # the delay counts from here, so that it includes this server's own work
        return super().parse_request()

    def serve(self):
        origin = self.server
        path = unquote(self.path.partition("?")[0])[1:]
        if path == "_log":
            self.faults, self.entry = {}, None
            with origin.lock:
                log = {"requests": [asdict(request) for request in origin.requests], "rounds": origin.rounds()}
                origin.clear()
            return self.reply(200, {"Cache-Control": "no-store"}, json.dumps(log).encode())
        spec, _, name = ("", "", path) if origin.find(path) else path.partition("/")
        self.entry, self.faults = origin.admit(self, spec)
        self.due += float(self.faults.get("delay", origin.delay))
        if "stall" in self.faults:
            self.rfile.read()
        if "stall" in self.faults or "hang-up" in self.faults:
            self.close_connection = True
            return None
        if "together" in self.faults and not origin.gather(int(self.faults["together"])):
            return self.reply(400, {})
        return self.reply(*self.refusal() or self.content(origin.find(name)))

    do_GET = do_HEAD = do_OPTIONS = serve

    def refusal(self):
        faults = self.faults
        if self.command == "OPTIONS":
            allowed = {"Access-Control-Allow-Headers": self.headers.get("Access-Control-Request-Headers", "")}
            return (403, {}) if "no-preflight" in faults else (204, allowed)
        if "token" in faults and faults["token"] not in self.path.partition("?")[2] + str(self.headers):
            return 403, {}
        if "redirect" in faults or "redirect-loop" in faults:
            host = f"http://127.0.0.1:{faults['redirect']}" if faults.get("redirect") else ""
            return 302, {"Location": host + re.sub(r"redirect(=\d+)?(?=[,/])", "plain", self.path, count=1)}
        if "status" in faults:
            return int(faults["status"]), {"Retry-After": faults["retry-after"]} if "retry-after" in faults else {}
        if "web-page" in faults:
            return 200, {"Content-Type": "text/html"}, b"<html>" + b"Sign in. " * 5000
        return (403, {}) if "no-head" in faults and self.command == "HEAD" else None

    def content(self, file):
        if not file:
            return 404, {}
        faults, status = self.faults, file.stat()
        size = status.st_size
        etag = "other" if "other-etag" in faults else f"{size}-{status.st_mtime_ns}"
        headers = {
            "Content-Type": TYPES.get(file.suffix, "application/octet-stream"),
            "ETag": f'W/"{random.random()}"' if "weak-etag" in faults else f'"{etag}"',
            "Accept-Ranges": "bytes, bytes" if "repeat-accept-ranges" in faults else "bytes",
            "Cache-Control": "public, max-age=31536000, immutable, no-transform",
        }
        asked = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        first, last, code = 0, size - 1, 200
        if asked and "ignore-range" not in faults:
            first, last, code = int(asked[1]) + ("wrong-range" in faults), int(asked[2] or last), 206
            if first >= size or (last >= size and "strict-416" in faults):
                return 416, {"Content-Range": f"bytes */{size}"}
            last = min(last, size - 1, first + int(faults.get("most", size)) - 1)
            headers["Content-Range"] = f"bytes {first}-{last}/{size}"
        with file.open("rb") as stream:
            stream.seek(first)
            body = bytearray(stream.read(last - first + 1))
        if "flip-bit" in faults:
            body[len(body) // 2] ^= 1
        if "gzip" in faults:
            return code, headers | {"Content-Encoding": "gzip"}, gzip.compress(body)
        return code, headers, body + b"!" * ("extra" in faults)

    def reply(self, status, headers, body=b""):
        faults = self.faults
        if "no-cors" not in faults:
            headers["Access-Control-Allow-Origin"] = "*"
            if "hide-headers" not in faults:
                headers["Access-Control-Expose-Headers"] = "Content-Range, ETag, Retry-After, Content-Encoding"
        headers |= {"Transfer-Encoding": "chunked"} if "chunked" in faults else {"Content-Length": len(body)}
        headers |= {"Connection": "close"} if "close" in faults else {}
        body = b"" if self.command == "HEAD" else body
        if broken := "cut" in faults or "stall-body" in faults:
            body = body[: len(body) // 2]
        self.send_response(status)
        for name, value in headers.items():
            if f"no-{name.lower()}" not in faults:
                self.send_header(name, value)
        time.sleep(max(0, self.due - time.monotonic()))
        if self.entry:
            self.server.finish(self.entry, status, len(body))
        self.end_headers()
        if "chunked" in faults:
            body = (b"%x\r\n%s\r\n" % (len(body), body) if body else b"") + (b"" if broken else b"0\r\n\r\n")
        self.wfile.write(body)
        if "stall-body" in faults:
            self.rfile.read()
        self.close_connection |= broken


class Origin(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, folder=None, delay=0.0, tls=None):
        """`delay` is in seconds for each request. `tls` is an ssl.SSLContext."""
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.folder, self.delay, self.files = folder and Path(folder).absolute(), delay, {}
        self.lock = threading.RLock()
        self.clear()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, file, *faults):
        """The URL of any file, which is served from now on."""
        name = f"{self.files.setdefault(Path(file), len(self.files))}-{Path(file).name}"
        return "/".join([self.address, *([quote(",".join(faults), safe=",=:+")] if faults else []), quote(name)])

    def clear(self):
        """Empties the log, and lets faults that count requests start again."""
        with self.lock:
            self.requests, self.answered_round, self.counts, self.barriers = [], 0, Counter(), {}

    def rounds(self):
        """Exact when `delay` is long enough for the requests of one round to overlap."""
        return max((request.round for request in self.requests), default=0)

    def bytes_sent(self):
        return sum(request.bytes for request in self.requests)

    def find(self, name):
        for file, number in list(self.files.items()):
            if name == f"{number}-{file.name}":
                return file
        inside = self.folder and ".." not in name and not name.startswith("/")
        return self.folder / name if inside and (self.folder / name).is_file() else None

    def admit(self, handler, spec):
        headers = {name.lower(): value for name, value in handler.headers.items()}
        with self.lock:
            port, number = handler.client_address[1], self.answered_round + 1
            entry = Request(handler.command, handler.path, headers, port, number, time.monotonic())
            self.requests.append(entry)
            self.counts[handler.path] += 1
            count = self.counts[handler.path]
        faults = {}
        for fault in filter(None, spec.split(",")):
            name, value, when, limit = re.fullmatch(r"([^=:]+)=?(.*?)(?::([+~]?)(\d+))?", fault).groups()
            by_chance = limit and random.Random(f"{fault} {count}").randrange(int(limit)) == 0
            if not limit or {"": count <= int(limit), "+": count > int(limit), "~": by_chance}[when]:
                faults[name] = value
        return entry, faults

    def finish(self, entry, status, length):
        with self.lock:
            entry.status, entry.bytes = status, length
            self.answered_round = max(self.answered_round, entry.round)

    def gather(self, count):
        """Whether `count` requests came to wait at once. Later ones pass straight through."""
        with self.lock:
            waiting, full = self.barriers.setdefault(count, ([], threading.Event()))
            waiting.append(None)
            if len(waiting) >= count:
                full.set()
        return full.wait(timeout=15)


if __name__ == "__main__":
    with Origin(sys.argv[1], float(sys.argv[2]) if len(sys.argv) > 2 else 0.0) as running:
        print(running.address, flush=True)
        sys.stdin.read()
