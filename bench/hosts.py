"""The tests' web hosts, on loopback."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.harness import ROOT, Word


@contextmanager
def hosted(script: str, folder: Path, *options: Word) -> Iterator[str]:
    """Serves `folder` by origin.py, which logs and delays, or by servers.py, which is nginx. Gives the address."""
    command = [sys.executable, str(ROOT / "tests/e2e" / script), str(folder), *map(str, options)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as host:
        assert host.stdout is not None
        yield host.stdout.readline().strip()
