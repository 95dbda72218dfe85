"""Format 2 queries with every haplotype named, against pangenome-range's time for the same regions without names."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from bench.harness import NOWHERE, Bench
from bench.hosts import hosted
from bench.reference_queries import query_seconds, reference_measurements
from bench.regions import Region, scattered, size_text
from bench.rows import Row, at_most, faster, figure


def rows(bench: Bench) -> Iterator[Row]:
    archive = bench.encode(bench.graph).path
    yield from over_http(bench, archive)
    yield from whole_chromosome(bench, archive)
    for size, count in ((10_000, 25), (100_000, 5), (1_000_000, 3)):
        regions = scattered(bench, size, count)
        theirs = median(reference_seconds(bench, regions))
        ours = median(bench.cpp("region_times", archive, "bed", *map(str, regions)))
        yield faster(f"BED, {size_text(size)}, in process, empty caches", ours, theirs, 20)
    for to, times in (("bed", 20), ("fasta", 5), ("gfa", 5), ("vcf", 5)):
        runs = [bench.pngr("query", archive, str(region), "--to", to, stdout=NOWHERE) for region in regions]
        yield faster(f"{to.upper()}, 1 Mb, whole process", median(run.seconds for run in runs), theirs, times)

    regions = scattered(bench, 10_000, 1000)
    bed = bench.scratch / "scattered.bed"
    bed.write_text("".join(f"{region.name}\t{region.start}\t{region.end}\n" for region in regions))
    run = bench.pngr("query", archive, "--bed", bed, "--to", "bed", "--threads", bench.threads, stdout=NOWHERE)
    # pangenome-range times a query only while it compares it with the source, and takes ten minutes for all of these.
    timed = regions if bench.large else regions[:50]
    theirs = sum(reference_seconds(bench, timed)) * len(regions) / len(timed)
    against = "pangenome-range" if bench.large else f"pangenome-range, scaled from {len(timed)}"
    yield faster("BED, 1,000 scattered 10 kb regions", run.seconds, theirs, 25, against)


def reference_seconds(bench: Bench, regions: list[Region]) -> list[float]:
    return [query_seconds(one) for one in reference_measurements(bench, [region.query() for region in regions])]


def whole_chromosome(bench: Bench, archive: Path) -> Iterator[Row]:
    name = scattered(bench, 1_000_000, 1)[0].name
    for to in ("bed", "fasta", "gfa", "vcf"):
        run = bench.pngr("query", archive, name, "--to", to, repeat=1, stdout=NOWHERE)
        yield figure(f"{to.upper()}, all of {name}", run.seconds)
        yield figure(f"{to.upper()}, all of {name}, memory", run.peak_bytes, "bytes")


def over_http(bench: Bench, archive: Path) -> Iterator[Row]:
    with hosted("origin.py", archive.parent, 0.05) as address:

        def cold(region: Region) -> tuple[int, int]:
            bench.pngr("query", f"{address}/{archive.name}", str(region), "--to", "bed", repeat=1, stdout=NOWHERE)
            with urlopen(f"{address}/_log") as answer:
                log = json.load(answer)
            return log["rounds"], sum(request["bytes"] for request in log["requests"])

        for size, most_rounds, most_bytes in ((10_000, 3, 64_000), (1_000_000, 4, 700_000)):
            for on_reference in (True, False):
                rounds, sent = zip(*map(cold, scattered(bench, size, 9, on_reference)), strict=True)
                work = f"{size_text(size)} of a {'reference' if on_reference else 'haplotype'}, cold over HTTP"
                yield at_most(f"{work}, rounds", median(rounds), most_rounds + (not on_reference), "count")
                yield at_most(f"{work}, bytes", median(sent), most_bytes, "bytes")
                yield figure(f"{work}, most rounds of nine", max(rounds), "count")
                yield figure(f"{work}, most bytes of nine", max(sent), "bytes")
