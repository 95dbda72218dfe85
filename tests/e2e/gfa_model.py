"""What a GFA says, whatever its line order and spelling; and graphs to try."""

import gzip
import random
import re
from dataclasses import dataclass, field
from itertools import pairwise

FLIP = {"+": "-", "-": "+"}
COMPLEMENT = str.maketrans("ACGT", "TGCA")


@dataclass
class Graph:
    segments: dict = field(default_factory=dict)
    links: set = field(default_factory=set)  # with those that only a path shows
    paths: dict = field(default_factory=dict)  # the fields before the steps: the steps
    references: set = field(default_factory=set)

    def add_link(self, left, right):
        self.links.add(min((left, right), ((right[0], FLIP[right[1]]), (left[0], FLIP[left[1]]))))

    def spelled(self):
        """Each path's bases; only A, C, G and T are complemented."""
        turned = {name: bases[::-1].translate(COMPLEMENT) for name, bases in self.segments.items()}
        sides = {"+": self.segments, "-": turned}
        return {key: "".join(sides[sign][name] for name, sign in steps) for key, steps in self.paths.items()}


def parse(text):
    graph = Graph()
    for kind, *fields in (line.split("\t") for line in text.splitlines()):
        if kind == "H":
            graph.references.update(name for tag in fields if tag.startswith("RS:Z:") for name in tag[5:].split())
        elif kind == "S":
            assert fields[0] not in graph.segments
            graph.segments[fields[0]] = fields[1]
        elif kind == "L":
            graph.add_link(tuple(fields[:2]), tuple(fields[2:4]))
        elif kind == "P":
            graph.paths[(fields[0],)] = re.findall(r"(.+?)([+-])(?:,|$)", fields[1])
        elif kind == "W":
            steps = re.findall(r"([<>])([^<>]+)", fields[5])
            graph.paths[tuple(fields[:5])] = [(name, "+" if arrow == ">" else "-") for arrow, name in steps]
    for pair in {pair for steps in graph.paths.values() for pair in pairwise(steps)}:
        graph.add_link(*pair)
    return graph


def read_text(path):
    return gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()


def random_walk(rng, count):
    """Mostly along the segments in order, with deletions, loops and inversions."""
    steps, at = [], rng.randrange(count) if rng.random() < 0.3 else 0
    while at < count and len(steps) < 6 * count and (not steps or rng.random() > 0.01):
        event, span = rng.random(), min(rng.randint(1, 8), count - at)
        if event < 0.05:
            steps += [(index, "-") for index in reversed(range(at, at + span))]
            at += span
        else:
            steps.append((at, "+"))
            at = max(0, at + 1 - span) if event < 0.12 else at + (span if event < 0.3 else 1)
    return [(index, FLIP[sign]) for index, sign in reversed(steps)] if rng.random() < 0.4 else steps


def random_gfa(seed):
    rng = random.Random(seed)
    count = rng.randint(1, 80)
    spell = rng.choice([str, lambda n: str(1000 + 7 * n), lambda n: str(n << 40), "s{}".format, "0{}.x-y".format])
    names = [spell(number) for number in range(1, count + 1)]
    if rng.random() < 0.3:
        rng.shuffle(names)
    lengths = [rng.choice([1, 1, 1, 5, 40, 700]) for _ in names]
    if rng.random() < 0.25:
        lengths[rng.randrange(count)] = rng.choice([65_536, 65_537, 140_000])
    letters = rng.choice(["ACGT", "ACGTACGTNRYacgtn"])
    lines = [f"S\t{name}\t{''.join(rng.choices(letters, k=n))}" for name, n in zip(names, lengths, strict=True)]
    links = {tuple((rng.randrange(count), rng.choice("+-")) for _ in "ab") for _ in range(rng.randrange(4))}
    for number in range(rng.randint(1, 12)):
        steps = random_walk(rng, count)
        links.update(pair for pair in pairwise(steps) if rng.random() < 0.9)
        sample, start = "REF" if number < 2 else f"S{number % 3}", number * 10**7
        end = start + sum(lengths[index] for index, _ in steps)
        if rng.random() < 0.7:
            walk = "".join((">" if sign == "+" else "<") + names[index] for index, sign in steps)
            lines.append(f"W\t{sample}\t{number // 6}\tchr1\t{start}\t{end}\t{walk}")
        else:
            name = rng.choice([f"{sample}#0#chr1:{start}-{end}", f"{sample}#c{number}[{start}]", f"plain{number}"])
            lines.append(f"P\t{name}\t{','.join(names[index] + sign for index, sign in steps)}\t*")
    lines += [f"L\t{names[a]}\t{a_sign}\t{names[b]}\t{b_sign}\t0M" for (a, a_sign), (b, b_sign) in sorted(links)]
    if rng.random() < 0.5:
        rng.shuffle(lines)
    return "\n".join(["H\tVN:Z:1.1\tRS:Z:REF", *lines, ""])


def separate_graphs(folder, prefix=""):
    """Two graphs that both number their segments from 1."""
    for contig, bases in (("chr1", "AC"), ("chr2", "GT")):
        segments = "".join(f"S\t{prefix}{number}\t{bases * number}\n" for number in (1, 2, 3))
        one, two, three = (f">{prefix}{number}" for number in (1, 2, 3))
        walks = f"W\tREF\t0\t{contig}\t0\t8\t{one}{three}\nW\tash\t1\t{contig}b\t4\t16\t{one}{two}{three}\n"
        (folder / f"{contig}.gfa").write_text(f"H\tRS:Z:REF\n{segments}{walks}")
    return [folder / "chr1.gfa", folder / "chr2.gfa"]
