"""Format 2 from GBZ: size, encoding speed, use of threads, and memory on large graphs."""

from collections.abc import Iterator
from pathlib import Path

from bench.harness import GIBIBYTE, Bench
from bench.rows import Row, at_most, faster, figure

# The real graphs of which format 1 leaves nothing out.
STORED_WHOLE = ["c4-pggb-90hap", "lpa-pggb", "drb1-generic-paths", "vg-small-sim", "vg-giraffe-chr7"]


def rows(bench: Bench) -> Iterator[Row]:
    name = bench.graph.stem
    ours = bench.encode(bench.graph)
    if name == "sim464":
        yield at_most("sim464, format 2, size with names and all indexes", ours.size, 10_900_000, "bytes")
    else:
        yield figure(f"{name}, format 2, size", ours.size, "bytes")
    yield two_threads(bench)
    yield faster(f"{name}, format 2 encode", ours.run.seconds, bench.reference_encode(bench.graph).run.seconds, 10)
    yield from serial_share(bench, bench.graph, name)
    yield from serial_share(bench, bench.repeated(bench.graph, 6), f"6 copies of {name}")
    yield from one_component(bench)

    wide = bench.data("bench/sim5008.gbz")
    yield faster(
        "sim5008, format 2 encode", bench.encode(wide).run.seconds, bench.reference_encode(wide).run.seconds, 3
    )
    for real in STORED_WHOLE:
        graph = bench.data(f"real/{real}.gbz")
        theirs = bench.reference_encode(graph, "--path-membership")
        yield faster(f"{real}, format 2, size", bench.encode(graph).size, theirs.size, 4, "with names", "bytes")
    if bench.large:
        yield from many_copies(bench)


def two_threads(bench: Bench) -> Row:
    """The runs take turns, so that a slow moment of the machine falls on both."""
    out = bench.scratch / "threads.pngr"
    turns = [
        [
            bench.pngr("encode", bench.graph, out, "--threads", threads, repeat=1, fresh=out).seconds
            for threads in (1, 2)
        ]
        for _ in range(9)
    ]
    one, two = map(min, zip(*turns, strict=True))
    return faster(f"{bench.graph.stem}, format 2 encode, two threads", two, one, 1.8, "one thread")


def serial_share(bench: Bench, graph: Path, name: str) -> Iterator[Row]:
    """The share of Amdahl's law that gives the time which serial_share.cpp works out for many cores."""
    out = bench.scratch / "serial.pngr"
    timed = min((bench.cpp("serial_share", graph, out) for _ in range(3)), key=lambda run: run["seconds_on_cores"])
    cores, all_work, on_cores = timed["cores"], timed["seconds"], timed["seconds_on_cores"]
    share = (on_cores / all_work - 1 / cores) / (1 - 1 / cores)
    yield at_most(f"{name}, format 2 encode, part on one thread", 100 * share, 3, "percent")
    yield faster(f"{name}, format 2 encode, modelled for {cores} cores", on_cores, all_work, None, "CPU time")
    out.unlink()


def one_component(bench: Bench) -> Iterator[Row]:
    graph = bench.scratch / "one-component.gbz"
    bench.run(bench.build / "bench" / "one_component", 20_000_000, graph)
    ours = bench.encode(graph)
    yield at_most("one component of 20 million nodes, format 2 encode, memory", ours.run.peak_bytes, GIBIBYTE, "bytes")
    bench.discard(ours)
    graph.unlink()


def many_copies(bench: Bench) -> Iterator[Row]:
    graph = bench.repeated(bench.graph, 198)
    ours = bench.encode(graph)
    work = f"198 copies of {bench.graph.stem}, format 2 encode"
    yield faster(work, ours.run.seconds, bench.reference_encode(graph).run.seconds, 10)
