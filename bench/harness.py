"""What an area needs to measure: the two programs, the graphs, and results that areas share."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
NOWHERE = Path("/dev/null")
GIBIBYTE = 1 << 30
Word = str | int | float | Path


class Unavailable(Exception):
    """Something that an area needs is absent. The area ends there, and the table says why."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    stdout: str
    stderr: str

    def json(self) -> Any:
        return json.loads(self.stdout)


@dataclass(frozen=True)
class Archive:
    """Areas share it, so leave the file as it is."""

    path: Path
    run: Run
    size: int


@dataclass
class Bench:
    build: Path
    reference_program: Path
    shared: Path  # holds bench/, real/ and tools/
    graph: Path  # the main graph: sim464.gbz unless the user names another
    threads: int
    large: bool  # whether to run the rows that take many minutes and gigabytes
    scratch: Path  # removed when the run ends
    log: list[dict[str, Any]] = field(default_factory=list)
    _archives: dict[tuple[str, ...], Archive] = field(default_factory=dict)

    @property
    def program(self) -> Path:
        return self.build / "pngr"

    def need(self, path: Path) -> Path:
        if not path.exists():
            raise Unavailable(f"{path} is absent")
        return path

    def data(self, relative: str) -> Path:
        """Such as "bench/sim5008.gbz" or "real/mhc-5hap.gbz"."""
        return self.need(self.shared / relative)

    def tool(self, name: str) -> Path:
        if (found := shutil.which(name)) is None:
            raise Unavailable(f"{name} is not installed")
        return Path(found)

    def record(self, name: str, raw: Any) -> None:
        """Keeps any JSON value in the raw results."""
        self.log.append({"name": name, "raw": raw})

    def run(self, *command: Word, repeat: int = 1, stdout: Path | None = None, fresh: Path | None = None) -> Run:
        """The fastest of `repeat` runs of a whole process. The file `fresh` is removed before each."""
        words = [str(word) for word in command]
        runs = [self._run_once(words, stdout, fresh) for _ in range(repeat)]
        timings = [{key: getattr(run, key) for key in ("seconds", "cpu_seconds", "peak_bytes")} for run in runs]
        self.log.append({"command": words, "runs": timings})
        return min(runs, key=lambda run: run.seconds)

    def _run_once(self, words: list[str], stdout: Path | None, fresh: Path | None) -> Run:
        if fresh:
            fresh.unlink(missing_ok=True)
        report, captured = self.scratch / "measure.txt", self.scratch / "stdout.txt"
        with open(stdout or captured, "wb") as out:
            measured = [str(self.build / "bench" / "measure"), str(report), *words]
            done = subprocess.run(measured, stdout=out, stderr=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(words)}: status {done.returncode}\n{done.stderr}")
        seconds, cpu_seconds, peak = report.read_text().split()
        return Run(float(seconds), float(cpu_seconds), int(peak), "" if stdout else captured.read_text(), done.stderr)

    def pngr(self, *arguments: Word, repeat: int = 3, stdout: Path | None = None, fresh: Path | None = None) -> Run:
        return self.run(self.program, *arguments, repeat=repeat, stdout=stdout, fresh=fresh)

    def reference(self, *arguments: Word, repeat: int = 1) -> Run:
        return self.run(self.need(self.reference_program), *arguments, repeat=repeat)

    def cpp(self, name: str, *arguments: Word) -> Any:
        """Runs the program built from bench/NAME.cpp, and returns the JSON that it prints."""
        raw = self.run(self.build / "bench" / name, *arguments).json()
        self.record(name, raw)
        return raw

    def encode(self, graph: Path, *options: Word) -> Archive:
        """pngr's archive, made once in a run. It uses `threads` unless `options` say otherwise."""
        return self._encode(self.program, graph, options)

    def reference_encode(self, graph: Path, *options: Word) -> Archive:
        return self._encode(self.need(self.reference_program), graph, options)

    def _encode(self, program: Path, graph: Path, options: tuple[Word, ...]) -> Archive:
        if "--threads" not in options:
            options = (*options, "--threads", self.threads)
        key = tuple(map(str, (program, self.need(graph), *options)))
        if key not in self._archives:
            path = self.scratch / f"{graph.name.split('.')[0]}-{len(self.log)}.pngr"
            command = (program, "encode", graph, path, *options)
            os.sync()  # or this run would wait for the last one's writes
            runs = [self.run(*command)]
            # Either program gets up to five runs, for as long as another fits into ten seconds.
            while len(runs) < 5 and sum(run.seconds for run in runs) + runs[-1].seconds < 10:
                runs.append(self.run(*command, fresh=path))
            self._archives[key] = Archive(path, min(runs, key=lambda run: run.seconds), path.stat().st_size)
        return self._archives[key]

    def copy(self, files: list[Path], flush: bool) -> Run:
        """Joins the files into a new one, which with `flush` also reaches the disk."""
        out = self.scratch / "copy"
        script = 'out=$1; shift; cat "$@" > "$out"' + (' && sync "$out"' if flush else "")
        run = self.run("sh", "-c", script, "sh", out, *files, repeat=3, fresh=out)
        out.unlink()
        return run

    def discard(self, archive: Archive) -> None:
        """Frees the disk of a large archive."""
        self._archives = {key: kept for key, kept in self._archives.items() if kept is not archive}
        archive.path.unlink()

    def repeated(self, graph: Path, copies: int) -> Path:
        """A GBZ of so many separate copies of `graph`."""
        path = self.scratch / f"{graph.stem}x{copies}.gbz"
        repeater = self.scratch / "gbz_repeat"
        if not repeater.exists():
            self.run(self.tool("g++"), "-O2", "-std=c++17", self.data("tools/gbz_repeat.cpp"), "-o", repeater)
        if not path.exists():
            self.run(repeater, self.need(graph), copies, path)
        return path


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
