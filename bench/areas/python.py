"""The Python package against the C++ API that it wraps, and on two threads."""

import importlib
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from bench.harness import Bench
from bench.regions import scattered, size_text
from bench.rows import Row, faster, within


def rows(bench: Bench) -> Iterator[Row]:
    sys.path.insert(0, str(bench.need(bench.build / "python" / "pngr").parent))
    pngr = importlib.import_module("pngr")
    path = bench.encode(bench.graph).path
    for size, count in ((10_000, 25), (1_000_000, 5)):
        regions = [str(region) for region in scattered(bench, size, count)]
        archive = pngr.open(path)
        # The two take turns, so that a slow moment of the machine falls on both.
        turns = [
            (
                median(bench.cpp("region_times", path, "rows", *regions)),
                median(min(cold_seconds(archive, region) for _ in range(5)) for region in regions),
            )
            for _ in range(5)
        ]
        native, ours = map(min, zip(*turns, strict=True))
        yield within(f"Python, haplotypes of {size_text(size)}", ours, native, 1.2, "C++ API")

    regions = [str(region) for region in scattered(bench, 100_000, 120)]
    turns = [(pool_seconds(archive, regions, 1), pool_seconds(archive, regions, 2)) for _ in range(9)]
    one, two = map(min, zip(*turns, strict=True))
    yield faster("Python, 120 queries of 100 kb on two threads", two, one, 1.7, "one thread")


def cold_seconds(archive: Any, region: str) -> float:
    archive.clear_caches()
    start = time.perf_counter()
    len(archive.query(region).haplotypes)
    return time.perf_counter() - start


def pool_seconds(archive: Any, regions: list[str], threads: int) -> float:
    archive.clear_caches()
    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        sum(pool.map(lambda region: len(archive.query(region).haplotypes), regions))
    return time.perf_counter() - start
