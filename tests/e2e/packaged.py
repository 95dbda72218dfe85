"""What every package must do."""

import subprocess
from urllib.parse import urljoin
from urllib.request import urlopen

from harness import ROOT

APP = ROOT / "js/dist/app"


def expect_the_viewer(program, archive):
    """With an empty environment, `view` serves the built app and its scripts."""
    command = [program, "view", archive.name]
    with subprocess.Popen(command, cwd=archive.parent, env={}, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            with urlopen(url) as page:
                assert page.read() == (APP / "index.html").read_bytes()
            for script in APP.rglob("*.js"):
                with urlopen(urljoin(url, str(script.relative_to(APP)))) as served:
                    assert served.read() == script.read_bytes()
        finally:
            server.terminate()
