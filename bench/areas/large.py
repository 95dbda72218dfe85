"""With --large: 198 copies of the graph in both formats, and cold queries through nginx beside those of one copy."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.harness import GIBIBYTE, NOWHERE, Bench
from bench.hosts import hosted
from bench.regions import Region, scattered, size_text
from bench.rows import Row, at_most, figure, within

COPIES = 198


def rows(bench: Bench) -> Iterator[Row]:
    if not bench.large:
        return
    bench.tool("nginx")
    graph = bench.repeated(bench.graph, COPIES)
    for version in (2, 1):
        small, large = (bench.encode(one, "--format", version) for one in (bench.graph, graph))
        work = f"{COPIES} copies of {bench.graph.stem}, format {version}"
        yield figure(f"{work} encode", large.run.seconds)
        yield at_most(f"{work} encode, memory", large.run.peak_bytes, GIBIBYTE, "bytes")
        yield figure(f"{work}, size", large.size, "bytes")
        for size in (10_000, 1_000_000):
            regions = scattered(bench, size, 9)
            in_last_copy = [Region(f"{one.name}_{COPIES - 1}", one.start, one.end) for one in regions]
            rounds, sent = cold(bench, large.path, in_last_copy)
            small_rounds, small_sent = cold(bench, small.path, regions)
            query = f"{work}, {size_text(size)} cold through nginx"
            yield within(f"{query}, rounds", rounds, small_rounds, 1, "one copy", "count")
            yield within(f"{query}, bytes", sent, small_sent, 1.25, "one copy", "bytes")
        bench.discard(large)


def cold(bench: Bench, archive: Path, regions: list[Region]) -> tuple[float, float]:
    """The median rounds and bytes. Each query is a new process."""
    with hosted("servers.py", archive.parent) as address:
        command = ("query", f"{address}/{archive.name}", "--stats")
        runs = [bench.pngr(*command, str(region), repeat=1, stdout=NOWHERE) for region in regions]
    stats = [json.loads(run.stderr.splitlines()[-1]) for run in runs]
    return median(one["rounds"] for one in stats), median(one["bytes"] for one in stats)
