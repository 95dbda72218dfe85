"""GFA out and in: `export`, `encode` from plain GFA, and the checks of a whole format 2 archive."""

from collections.abc import Iterator

from bench.harness import GIBIBYTE, Bench
from bench.rows import Row, at_most, faster, figure, within


def rows(bench: Bench) -> Iterator[Row]:
    name, threads = bench.graph.stem, ("--threads", bench.threads)
    archive = bench.encode(bench.graph).path
    full = bench.pngr("validate", archive, "--mode", "full", *threads)
    yield figure(f"{name}, format 2 validate --mode full", full.seconds)
    verified = bench.pngr("verify", archive, "--against", bench.graph, *threads, repeat=1)
    yield figure(f"{name}, format 2 verify, whole graph", verified.seconds)

    gfa, packed = bench.scratch / f"{name}.gfa", bench.scratch / f"{name}.gfa.gz"
    exported = bench.pngr("export", archive, *threads, repeat=1, stdout=gfa)
    yield figure(f"{name}, export", exported.seconds)
    yield figure(f"{name}, export, memory", exported.peak_bytes, "bytes")
    ours = bench.encode(gfa)
    gzipped = bench.run(bench.tool("gzip"), "-1", "-c", gfa, stdout=packed)
    work = f"{name} as plain GFA, format 2 encode"
    yield faster(work, ours.run.seconds, gzipped.seconds, 2, "gzip -1")
    yield at_most(f"{work}, memory", ours.run.peak_bytes, GIBIBYTE, "bytes")
    first = bench.encode(gfa, "--format", 1)
    yield within(f"{name} as plain GFA, format 1 encode", first.run.seconds, ours.run.seconds, 3, "format 2")
    bench.discard(first)
    gfa.unlink()
    packed.unlink()
