"""Seeded regions of the main graph."""

import random
from dataclasses import dataclass
from typing import Any

from bench.harness import Bench, Unavailable


@dataclass(frozen=True)
class Region:
    name: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.name}:{self.start}-{self.end}"

    def query(self) -> dict[str, Any]:
        """As pangenome-range's workloads have it."""
        parts = self.name.split("#")
        return {"sample": parts[0], "contig": parts[-1], "start": self.start, "end": self.end, "context": 100}


def scattered(bench: Bench, size: int, count: int, on_reference: bool = True) -> list[Region]:
    """On the first reference, or else on haplotypes that are no reference."""
    header, *lines = (
        line.split("\t") for line in bench.pngr("paths", bench.encode(bench.graph).path, repeat=1).stdout.splitlines()
    )
    paths = [dict(zip((name.lstrip("#") for name in header), line, strict=True)) for line in lines]
    sample = next(path["sample"] for path in paths if path["sense"] != "haplotype")
    chosen = [path for path in paths if (path["sample"] == sample if on_reference else path["sense"] == "haplotype")]
    wholes = [Region(path["name"], int(path["start"]), int(path["end"])) for path in chosen]
    if not (wholes := [whole for whole in wholes if whole.end - whole.start > size]):
        raise Unavailable(f"{bench.graph.name} has no path of over {size:,} bases")
    rng = random.Random(size)
    picks = rng.choices(wholes, [whole.end - whole.start - size for whole in wholes], k=count)
    return [Region(whole.name, start := rng.randrange(whole.start, whole.end - size), start + size) for whole in picks]


def size_text(size: int) -> str:
    return f"{size // 1_000_000} Mb" if size >= 1_000_000 else f"{size // 1000} kb"
