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
        native = median(bench.cpp("region_times", path, "rows", *regions))
        archive = pngr.open(path)
        ours = median(min(cold_seconds(archive, region) for _ in range(5)) for region in regions)
        yield within(f"Python, haplotypes of {size_text(size)}", ours, native, 1.2, "C++ API")

    regions = [str(region) for region in scattered(bench, 100_000, 120)]
    one, two = (min(pool_seconds(archive, regions, threads) for _ in range(5)) for threads in (1, 2))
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
