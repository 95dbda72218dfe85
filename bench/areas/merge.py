"""`merge` against copying its parts."""

import os
from collections.abc import Iterator

from bench.harness import Bench, Unavailable
from bench.rows import Row, within

COPIES = 20  # so that the time is not that of starting a process


def rows(bench: Bench) -> Iterator[Row]:
    graph = bench.repeated(bench.graph, COPIES)
    references = bench.pngr("inspect", graph, "--json", repeat=1).json()["references"]
    contigs = sorted({path["contig"] for path in references if path["sample"] == references[0]["sample"]})
    if len(contigs) < 2:
        raise Unavailable(f"{graph.name} has fewer than two reference contigs")
    parts = [bench.scratch / f"part-{number}.pngr" for number in range(len(contigs))]
    out = bench.scratch / "merged.pngr"
    for version in (2, 1):
        for contig, part in zip(contigs, parts, strict=True):
            bench.pngr("encode", graph, part, "--format", version, "--contig", contig, repeat=1, fresh=part)
        os.sync()
        merged = bench.pngr("merge", out, *parts, "--threads", bench.threads, fresh=out)
        work = f"{COPIES} copies of {bench.graph.stem}, format {version}, merge of {len(parts)} parts"
        # `merge` flushes its result to the disk before it gives it its name, which a plain copy leaves for later.
        yield within(work, merged.seconds, bench.copy(parts, flush=True).seconds, 2, "cat and sync")
        yield within(work, merged.seconds, bench.copy(parts, flush=False).seconds, 2, "cat alone")
    for path in (*parts, out):
        path.unlink()
