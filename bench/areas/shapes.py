"""The commands that pass over a whole graph, on shapes that they were not tuned to, each beside a limit."""

from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench
from bench.rows import Row, within

TIMES = 3


def rows(bench: Bench) -> Iterator[Row]:
    shapes = {
        "loops (50 copies of lpa-pggb)": bench.repeated(bench.data("real/lpa-pggb.gbz"), 50),
        "5 haplotypes (5 copies of mhc-5hap)": bench.repeated(bench.data("real/mhc-5hap.gbz"), 5),
        "long nodes (10 copies of c4-hprc2)": bench.repeated(bench.data("real/c4-hprc2-466hap.gbz"), 10),
        "5,008 haplotypes (sim5008)": bench.data("bench/sim5008.gbz"),
        "20,000 simulated contigs": bench.repeated(ROOT / "tests/data/fixtures/contigs-2000.gbz", 10),
    }
    for shape, graph in shapes.items():
        yield from from_gbz(bench, shape, graph)
        yield from through_gfa(bench, shape, graph)
        yield from merge(bench, shape, graph)
    yield from version_3(bench)


def from_gbz(bench: Bench, shape: str, graph: Path) -> Iterator[Row]:
    ours, theirs = bench.encode(graph), bench.reference_encode(graph)
    yield within(f"{shape}, encode", ours.run.seconds, theirs.run.seconds, TIMES, "pangenome-range")
    validated = bench.pngr("validate", ours.path, "--threads", bench.threads)
    limit = bench.reference("validate", theirs.path, repeat=3)
    yield within(f"{shape}, validate", validated.seconds, limit.seconds, TIMES, "pangenome-range")
    yield inspect(bench, shape, graph)


def through_gfa(bench: Bench, shape: str, graph: Path) -> Iterator[Row]:
    archive, threads = bench.encode(graph).path, ("--threads", bench.threads)
    gfa, packed, out = (bench.scratch / name for name in ("shape.gfa", "shape.gfa.gz", "shape.pngr"))
    exported = bench.pngr("export", archive, "-o", gfa, *threads, repeat=2, fresh=gfa)
    yield within(f"{shape}, export", exported.seconds, bench.copy([gfa], flush=True).seconds, TIMES, "cat and sync")
    gfa.unlink()
    bench.pngr("export", archive, "-o", packed, *threads, repeat=1)
    encoded = bench.pngr("encode", packed, out, *threads, repeat=1, fresh=out)
    inflated = bench.run(bench.tool("gzip"), "--test", packed)
    yield within(f"{shape}, encode gzipped GFA", encoded.seconds, inflated.seconds, TIMES, "gzip --test")
    packed.unlink()
    out.unlink()


def merge(bench: Bench, shape: str, graph: Path) -> Iterator[Row]:
    """One contig's component, and all the others, if there are any."""
    contig = bench.pngr("inspect", graph, "--json", repeat=1).json()["references"][0]["contig"]
    first, rest, out = (bench.scratch / name for name in ("first.pngr", "rest.pngr", "shape.pngr"))
    bench.pngr("encode", graph, first, "--contig", contig, repeat=1)
    bench.pngr("encode", graph, rest, "--without", first, repeat=1)
    merged = bench.pngr("merge", out, first, rest, "--threads", bench.threads, fresh=out)
    yield within(
        f"{shape}, merge", merged.seconds, bench.copy([first, rest], flush=True).seconds, TIMES, "cat and sync"
    )
    for path in (first, rest, out):
        path.unlink()


def version_3(bench: Bench) -> Iterator[Row]:
    graph = bench.scratch / "version3.gbz"
    bench.run(bench.build / "bench" / "gbz_version3", bench.graph, graph)
    shape, plain = f"{bench.graph.stem} as GBZ 3", bench.encode(bench.graph)
    yield within(f"{shape}, encode", bench.encode(graph).run.seconds, plain.run.seconds, TIMES, "as GBZ 1")
    yield inspect(bench, shape, graph)
    graph.unlink()


def inspect(bench: Bench, shape: str, graph: Path) -> Row:
    ours, theirs = bench.pngr("inspect", graph), bench.reference("inspect", graph, repeat=3)
    return within(f"{shape}, inspect the GBZ", ours.seconds, theirs.seconds, TIMES, "pangenome-range")
