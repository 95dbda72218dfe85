"""Every output of a query, on shapes that it was not tuned to, beside pangenome-range's time for the bare graph."""

from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench
from bench.reference_queries import query_seconds, reference_measurements
from bench.regions import Region, scattered
from bench.rows import Row, within

OUTPUTS = ("bed", "fasta", "gfa", "vcf", "json")
TIMES = 3


def rows(bench: Bench) -> Iterator[Row]:
    shapes = {
        "loops (lpa-pggb), 330 kb": ("real/lpa-pggb.gbz", Region("chm13#LPA_tig00000001", 0, 330_243)),
        "5 haplotypes (mhc-5hap), 1 Mb": ("real/mhc-5hap.gbz", Region("CHM13#0", 2_000_000, 3_000_000)),
        "long nodes (c4-hprc2), 119 kb": ("real/c4-hprc2-466hap.gbz", Region("CHM13#chr6", 31_802_576, 31_921_476)),
        "5,008 haplotypes (sim5008), 10 kb": ("bench/sim5008.gbz", Region("REF#chr1", 100_000, 110_000)),
    }
    for shape, (name, region) in shapes.items():
        yield slowest_output(bench, shape, bench.data(name), region)

    many = bench.encode(bench.repeated(ROOT / "tests/data/fixtures/contigs-2000.gbz", 10)).path
    started = bench.pngr("--version", repeat=9).seconds
    queried = bench.pngr("query", many, "REF#0#c1999_9", repeat=9).seconds
    yield within("one of 20,000 simulated contigs, query, whole process", queried, started, TIMES, "start-up")
    yield reversed_contig(bench)


def slowest_output(bench: Bench, shape: str, graph: Path, region: Region) -> Row:
    archive = bench.encode(graph).path
    seconds, to = max((bench.cpp("region_times", archive, to, str(region))[0], to) for to in OUTPUTS)
    (theirs,) = reference_measurements(bench, [region.query()], graph)
    return within(f"{shape}, slowest query ({to.upper()})", seconds, query_seconds(theirs), TIMES, "pangenome-range")


def reversed_contig(bench: Bench) -> Row:
    archive = bench.encode(bench.graph).path
    (region,) = scattered(bench, 1_000_000, 1)
    found = [line.split("\t") for line in bench.pngr("query", archive, str(region), "--to", "bed").stdout.splitlines()]
    name, start, end, *_ = max(found, key=lambda row: (row[5] == "-", int(row[2]) - int(row[1])))
    turned, plain = bench.cpp("region_times", archive, "vcf", f"{name}:{start}-{end}", str(region))
    return within("1 Mb of a reversed contig, VCF", turned, plain, TIMES, "on the reference")
