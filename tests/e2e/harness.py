"""Paths and a process runner for the tests that drive the program. conftest.py makes fixtures of them."""

import json
import os
import resource
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("PNGR", ROOT / "build" / "pngr")).resolve()
FIXTURES = ROOT / "tests" / "data" / "fixtures"
CASES = ROOT / "tests" / "data" / "cases"
EXAMPLE = ROOT / "examples" / "example.gbz"
# Public graphs and pangenome-range itself, which are not part of the repository.
SHARED = Path(os.environ.get("PNGR_SHARED", ROOT.parent / "shared"))
REFERENCE = Path(os.environ.get("PNGR_REFERENCE", SHARED / "tools" / "reference"))
# Sanitizers reserve terabytes of address space, so a test cannot cap it.
SANITIZED = bool(os.environ.get("PNGR_SANITIZED"))

slow = pytest.mark.skipif(not os.environ.get("PNGR_LARGE"), reason="takes minutes; set PNGR_LARGE=1")

# A shell's background job ignores SIGINT, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def needs(program):
    """Marks a test that does not start the program itself, and so has no use for the fixture `tool`."""
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def cap(memory, seconds):
    """Caps this process's address space and CPU time, and leaves it one core, since each thread needs address space."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [cores[os.getpid() % len(cores)]])
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


@dataclass
class Result:
    returncode: int
    raw: bytes  # standard output
    stderr: str

    @property
    def stdout(self):
        return self.raw.decode()

    def json(self):
        return json.loads(self.raw)


@dataclass
class Program:
    path: Path

    def command(self, *arguments):
        return [str(self.path), *map(str, arguments)]

    def __call__(self, *arguments, status=0, input=None, env=None, timeout=300, **options):
        """Runs it and asserts the exit status; `status=None` accepts 0, 1 and 2. `env` adds to the environment."""
        options.setdefault("stdout", subprocess.PIPE)
        if "stdin" not in options:
            options["input"] = input.encode() if isinstance(input, str) else input or b""
        command = self.command(*arguments)
        done = subprocess.run(
            command, stderr=subprocess.PIPE, env=os.environ | (env or {}), timeout=timeout, check=False, **options
        )
        result = Result(done.returncode, done.stdout or b"", done.stderr.decode(errors="replace"))
        expected = (0, 1, 2) if status is None else (status,)
        assert result.returncode in expected, f"{' '.join(command)}: status {result.returncode}\n{result.stderr}"
        return result

    def fails(self, *arguments, status=1, **options):
        """Runs it, asserts that it fails with a message, and returns the message."""
        message = self(*arguments, status=status, **options).stderr
        assert "pngr: " in message
        return message
