"""The npm package in Node and in Chromium, on js/bench/workload.json, against pangenome-range's native query time."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from bench.harness import ROOT, Bench
from bench.reference_queries import query_seconds, reference_measurements
from bench.rows import Row, at_most, faster, figure


def query_rows(work: str, results: list[dict[str, Any]], theirs: list[dict[str, Any]], times: int) -> Iterator[Row]:
    sizes = [result["query"]["end"] - result["query"]["start"] for result in results]
    for size in sorted(set(sizes)):
        chosen = [index for index, other in enumerate(sizes) if other == size]
        ours = median(median(results[index]["milliseconds"][1:]) for index in chosen) / 1e3
        baseline = median(query_seconds(theirs[index]) for index in chosen)
        yield faster(f"{work}, {size // 1000:,} kb", ours, baseline, times)


def first_answer_rows(platform: str, answers: list[dict[str, Any]], round_trip_ms: int) -> Iterator[Row]:
    work = f"{platform}: first named 10 kb answer"
    seconds = median(answer["milliseconds"] for answer in answers) / 1e3
    yield at_most(f"{work}, from `import`, {round_trip_ms} ms a round trip", seconds, (3 * round_trip_ms + 40) / 1e3)
    yield at_most(f"{work}, rounds at the origin", max(answer["originRounds"] for answer in answers), 3, "count")
    yield figure(f"{work}, ranges planned", median(len(answer["plannedRanges"]) for answer in answers), "count")
    yield figure(f"{work}, requests seen", median(len(answer["originRequests"]) for answer in answers), "count")


def rows(bench: Bench) -> Iterator[Row]:
    bench.need(ROOT / "js" / "dist")
    archives = [bench.encode(bench.graph, "--format", version).path for version in (1, 2)]
    raw = bench.run(bench.tool("node"), ROOT / "js" / "bench" / "run.js", *archives).json()
    bench.record("javascript", raw)
    yield at_most("npm reader entry with its WebAssembly, gzipped", raw["gzippedBytes"], 200_000, "bytes")
    for platform, run in raw["runs"].items():
        yield from first_answer_rows(platform, run["firstAnswers"], raw["roundTripMs"])

    theirs = reference_measurements(bench, raw["queries"])
    for platform, run in raw["runs"].items():
        if [result["canonicalHash"] for result in run["format1"]] != [one["canonical_hash"] for one in theirs]:
            raise RuntimeError(f"{platform} and pangenome-range give different canonical hashes")
        yield from query_rows(f"{platform}: format 1 `query()`", run["format1"], theirs, 5)
        yield from query_rows(f"{platform}: format 2 named rows", run["format2"], theirs, 10)
