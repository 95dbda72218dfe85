"""Simulated inputs that grow in one way each, and the commands whose work should grow no faster."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

Commands = dict[str, list[str | Path]]  # by their names, in the order to run them
SPACING = 25  # reference bases from one bubble to the next
LETTERS = bytes(b"ACGT"[byte % 4] for byte in range(256))


class Graph:
    """Contigs that are rows of two-way bubbles."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        self.lines = ["H\tVN:Z:1.1\tRS:Z:REF"]
        self.segments = 0

    def segment(self, length: int) -> int:
        self.segments += 1
        self.lines.append(f"S\t{self.segments}\t{self.random.randbytes(length).translate(LETTERS).decode()}")
        return self.segments

    def bubbles(self, count: int, spacing: int = SPACING) -> list[tuple[str, str]]:
        """The two ways through each, as steps of a walk."""
        nodes = [(self.segment(spacing - 1), self.segment(1), self.segment(1)) for _ in range(count)]
        return [(f">{shared}>{usual}", f">{shared}>{other}") for shared, usual, other in nodes]

    def walk(self, sample: str, contig: str, bubbles: list[tuple[str, str]], start: int = 0) -> None:
        share = 0 if sample == "REF" else 0.1
        steps = "".join([ways[self.random.random() < share] for ways in bubbles])
        self.lines.append(f"W\t{sample}\t{int(sample != 'REF')}\t{contig}\t{start}\t*\t{steps}")

    def contig(self, name: str, bubbles: list[tuple[str, str]], haplotypes: int) -> None:
        for sample in ["REF", *(f"S{number}" for number in range(haplotypes))]:
            self.walk(sample, name, bubbles)

    def save(self, folder: Path) -> Path:
        return write(folder / "graph.gfa", self.lines)


def write(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines))
    return path


def encodes(graph: Path, *options: str | Path) -> Commands:
    encode: list[str | Path] = ["encode", graph, "--force", *options]
    return {
        "format 2 encode": [*encode, graph.with_name("2.pngr")],
        "format 1 encode": [*encode, graph.with_name("1.pngr"), "--format", "1"],
    }


def queries(folder: Path, *regions: str | Path) -> Commands:
    second: Commands = {
        f"format 2 query to {kind}": ["query", folder / "2.pngr", *regions, "--to", kind]
        for kind in ("gfa", "fasta", "bed", "vcf")
    }
    return second | {"format 1 query": ["query", folder / "1.pngr", *regions, "--to", "json"]}


def whole_graph(graph: Graph, folder: Path, *regions: str | Path) -> Commands:
    sweeps: Commands = {
        "export": ["export", folder / "2.pngr"],
        "full validation": ["validate", folder / "2.pngr", "--mode", "full"],
    }
    return encodes(graph.save(folder)) | queries(folder, *regions) | sweeps


def haplotypes(folder: Path, count: int) -> Commands:
    graph = Graph()
    graph.contig("chr1", graph.bubbles(1000), count)
    return whole_graph(graph, folder, "chr1")


def contigs(folder: Path, count: int) -> Commands:
    graph = Graph()
    for number in range(count):
        graph.contig(f"c{number}", graph.bubbles(4), 2)
    regions = write(folder / "all.bed", (f"c{number}\t10\t90" for number in range(count)))
    return whole_graph(graph, folder, "--bed", regions)


def fragments(folder: Path, count: int) -> Commands:
    """One haplotype in `count` fragments, which is also queried, and a reference in a tenth as many."""
    graph = Graph()
    bubbles = graph.bubbles(2 * count)
    for sample, step in (("REF", 20), ("S", 2)):
        for first in range(0, len(bubbles), step):
            graph.walk(sample, "chr1", bubbles[first : first + step], first * SPACING)
    graph.walk("whole", "chr1", bubbles)
    bed = write(folder / "pieces.bed", (f"S#1#chr1\t{at}\t{at + 9}" for at in range(0, 2 * count * SPACING, 1000)))
    pieces: Commands = {"format 2 query of pieces": ["query", folder / "2.pngr", "--bed", bed, "--to", "bed"]}
    return whole_graph(graph, folder, "chr1") | pieces


def segment_length(folder: Path, length: int) -> Commands:
    graph = Graph()
    graph.contig("chr1", graph.bubbles(2, length), 3)
    return whole_graph(graph, folder, "chr1")


def passes(folder: Path, count: int) -> Commands:
    """Two haplotypes, one in each direction, that come back to the region so many times from far along its contig."""
    graph = Graph()
    near, between, far = (graph.segment(length) for length in (200, 500, 1020))
    walks = {"REF": f">{near}>{between}>{far}", "S1": f">{near}>{far}" * count, "S2": f"<{far}<{near}" * count}
    graph.lines += [f"W\t{sample}\t0\tchr1\t0\t*\t{steps}" for sample, steps in walks.items()]
    figure: Commands = {
        "format 2 figure": ["query", folder / "2.pngr", "chr1:10-20", "--to", "svg", "--drawing", "rows"]
    }
    return whole_graph(graph, folder, "chr1:10-20") | figure


def one_megabase(folder: Path) -> Path:
    graph = Graph()
    graph.contig("chr1", graph.bubbles(4000, 250), 4)
    return graph.save(folder)


def scattered(count: int) -> Iterator[tuple[int, int, int]]:
    """A number, a start and an end for each of so many stretches of that megabase, in no order."""
    starts = random.Random(2).choices(range(1, 999_000), k=count)
    return ((number, start, start + 300) for number, start in enumerate(starts))


def genes(folder: Path, count: int) -> Commands:
    rows = (f"chr1\t.\tgene\t{start}\t{end}\t.\t+\t.\tID=id{n};Name=G{n}" for n, start, end in scattered(count))
    commands = encodes(one_megabase(folder), "--annotations", write(folder / "genes.gff3", rows))
    for version in "21":
        commands[f"format {version} query"] = ["query", folder / f"{version}.pngr", "G7"]
        commands[f"format {version} validation"] = ["validate", folder / f"{version}.pngr"]
    return commands


def regions(folder: Path, count: int) -> Commands:
    bed = write(folder / "regions.bed", (f"chr1\t{start}\t{end}" for _, start, end in scattered(count)))
    return encodes(one_megabase(folder)) | queries(folder, "--bed", bed)


@dataclass(frozen=True)
class Dimension:
    name: str
    usual: int
    prepare: Callable[[Path, int], Commands]


DIMENSIONS = [
    Dimension("haplotypes", 500, haplotypes),
    Dimension("contigs", 2_000, contigs),
    Dimension("path fragments", 10_000, fragments),
    Dimension("bases in a segment", 1_000_000, segment_length),
    Dimension("passes", 8_000, passes),
    Dimension("genes", 60_000, genes),
    Dimension("regions", 2_000, regions),
]
