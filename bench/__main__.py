"""Runs the chosen areas, and prints one table of every target beside what was measured."""

import argparse
import dataclasses
import importlib
import json
import os
import pkgutil
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path

from bench import areas
from bench.harness import ROOT, Bench, Unavailable, say
from bench.rows import Row, cells, table

AREAS = [module.name for module in pkgutil.iter_modules(areas.__path__)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}; all by default")
    shared = os.environ.get("PNGR_SHARED", ROOT.parent / "shared")
    add("--shared", type=Path, default=shared, help="a folder with graphs in bench/ and real/")
    add("--reference", type=Path, default=os.environ.get("PNGR_REFERENCE"), help="the pangenome-range program")
    add("--graph", type=Path, help="a GBZ to use in place of sim464.gbz")
    add("--threads", type=int, default=min(len(os.sched_getaffinity(0)), 8), help="for both programs")
    add("--large", action="store_true", help="add the rows on a 5.9 GB graph: half an hour, and 40 GB of disk")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--scratch", type=Path, help="where the archives go; by default the build folder")
    add("--json", type=Path, help="for the raw results; by default bench.json in the build folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.areas) - set(AREAS):
        parser.error(f"no area named {', '.join(sorted(unknown))}; there are {', '.join(AREAS)}")
    return arguments


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.machine())
    return f"{model}, {len(os.sched_getaffinity(0))} cores"


def run_areas(bench: Bench, names: list[str]) -> tuple[list[Row], dict[str, str], list[str]]:
    rows: list[Row] = []
    skipped: dict[str, str] = {}
    failed: list[str] = []
    for name in names:
        started = time.monotonic()
        say(f"{name}:")
        try:
            for row in importlib.import_module(f"bench.areas.{name}").rows(bench):
                say("  " + "  ".join(filter(None, cells(row))))
                rows.append(row)
        except Unavailable as reason:
            skipped[name] = str(reason)
        except Exception:  # the other areas' figures are still worth having
            traceback.print_exc()
            failed.append(name)
        say(f"  ({time.monotonic() - started:.0f} s)")
    return rows, skipped, failed


def main() -> int:
    arguments = parse_arguments()
    build, shared = arguments.build.resolve(), arguments.shared.resolve()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=arguments.scratch or build) as scratch:
        bench = Bench(
            build=build,
            reference_program=(arguments.reference or shared / "tools" / "reference").resolve(),
            shared=shared,
            graph=(arguments.graph or shared / "bench" / "sim464.gbz").resolve(),
            threads=arguments.threads,
            large=arguments.large,
            scratch=Path(scratch).resolve(),
        )
        rows, skipped, failed = run_areas(bench, arguments.areas or AREAS)
    results = {"machine": machine(), "threads": bench.threads, "graph": bench.graph.name, "skipped": skipped}
    results |= {"failed": failed, "rows": [dataclasses.asdict(row) for row in rows], "log": bench.log}
    destination = arguments.json or build / "bench.json"
    destination.write_text(json.dumps(results, indent=1) + "\n")

    print(f"\n{table(rows)}\n")
    verdicts = [row.met for row in rows if row.met is not None]
    print(f"{sum(verdicts)} of {len(verdicts)} targets met with {bench.threads} threads on {machine()}.")
    for name, reason in skipped.items():
        print(f"{name} was cut short: {reason}.")
    for name in failed:
        print(f"{name} FAILED; its error is above.")
    print(f"Raw results: {destination}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
