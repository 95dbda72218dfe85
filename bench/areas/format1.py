"""Format 1 against pangenome-range: encoding, validation, queries, path membership and verification."""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import Bench, Run
from bench.reference_queries import query_seconds
from bench.rows import Row, faster, within

FORMAT_1 = ("--format", 1)
# Bases, with the number of queries of that size.
QUERY_SIZES = {"1 kb": (1_000, 15), "10 kb": (10_000, 15), "100 kb": (100_000, 7), "1 Mb": (1_000_000, 3)}


def rows(bench: Bench) -> Iterator[Row]:
    name = bench.graph.stem
    ours, theirs = bench.encode(bench.graph, *FORMAT_1), bench.reference_encode(bench.graph)
    yield faster(f"{name}, format 1 encode", ours.run.seconds, theirs.run.seconds, 5)
    yield faster(f"{name}, format 1 encode, memory", ours.run.peak_bytes, theirs.run.peak_bytes, 1, unit="bytes")

    validate = ("validate", ours.path, "--mode", "full", "--workers", bench.threads)
    yield faster(
        f"{name}, format 1 validate --mode full", bench.pngr(*validate).seconds, bench.reference(*validate).seconds, 30
    )
    yield from queries(bench, ours.path)

    named = bench.encode(bench.graph, *FORMAT_1, "--path-membership")
    baseline = bench.reference_encode(bench.graph, "--path-membership")
    yield faster(f"{name}, format 1 encode --path-membership", named.run.seconds, baseline.run.seconds, 40)

    copies = bench.encode(bench.repeated(bench.graph, 20), *FORMAT_1)
    yield within(f"20 copies of {name}, format 1 encode", copies.run.seconds, ours.run.seconds, 22, "one copy")
    bench.discard(copies)


def queries(bench: Bench, archive: Path) -> Iterator[Row]:
    references = bench.pngr("inspect", archive, "--json", repeat=1).json()["references"]
    longest = max(references, key=lambda reference: reference["end"] - reference["start"])
    workload = [
        query
        for label, (size, count) in QUERY_SIZES.items()
        for query in random_queries(longest, label, size, count)
        if query["end"] <= longest["end"]
    ]
    path = bench.scratch / "format1-workload.json"
    path.write_text(json.dumps(workload))
    verify = ("verify", archive, "--against", bench.graph)
    ours, theirs = bench.pngr(*verify, "--workload", path), bench.reference(*verify, "--workload", path)
    if hashes(ours) != hashes(theirs):
        raise RuntimeError("the two programs give different canonical hashes")
    for label in dict.fromkeys(query["class"] for query in workload):
        work = f"{bench.graph.stem}, format 1 query of {label}, empty caches"
        yield faster(work, median_seconds(ours, label), median_seconds(theirs, label), 10)

    last = workload[-1]
    region = [word for key in ("sample", "contig", "start", "end") for word in (f"--{key}", last[key])]
    yield faster(
        f"{bench.graph.stem}, format 1 verify of {last['class']}",
        bench.pngr(*verify, *region, "--threads", bench.threads).seconds,
        bench.reference(*verify, *region).seconds,
        10,
    )


def random_queries(reference: dict[str, Any], label: str, size: int, count: int) -> Iterator[dict[str, Any]]:
    choose = random.Random(size)
    names = {"class": label, "sample": reference["sample"], "contig": reference["contig"], "context": 100}
    for number in range(count):
        start = choose.randint(reference["start"], max(reference["start"], reference["end"] - size))
        yield names | {"id": f"{label} {number}", "start": start, "end": start + size}


def hashes(run: Run) -> list[str]:
    return [measured["canonical_hash"] for measured in run.json()["measurements"]]


def median_seconds(run: Run, label: str) -> float:
    measurements = [measured for measured in run.json()["measurements"] if measured["query_class"] == label]
    return statistics.median(map(query_seconds, measurements))
