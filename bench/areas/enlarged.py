"""Encoding of real graphs, each repeated to a size at which start-up does not count. Nothing was tuned to these."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.rows import Row, faster

COPIES = {
    "mhc-5hap": 5,
    "c4-hprc2-466hap": 10,
    "micb-kir3dl1": 100,
    "c4-pggb-90hap": 100,
    "lpa-pggb": 50,
    "drb1-pggb": 100,
    "yeast-5strain": 20,
    "drb1-generic-paths": 20,
    "vg-small-sim": 300,
}


def rows(bench: Bench) -> Iterator[Row]:
    for name, copies in COPIES.items():
        graph = bench.repeated(bench.data(f"real/{name}.gbz"), copies)
        theirs = bench.reference_encode(graph)
        for number, target in ((2, 4), (1, None)):
            ours = bench.encode(graph, "--format", number)
            work = f"{copies} copies of {name}, format {number} encode"
            yield faster(work, ours.run.seconds, theirs.run.seconds, target)
            bench.discard(ours)
        bench.discard(theirs)
