"""The definitions of docs/regions.md, followed one step and one base at a time, and random graphs to try them on."""

import random
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

PAIRS = str.maketrans("ACGTRYKMBDHVacgtrykmbdhv", "TGCAYRMKVHDBtgcayrmkvhdb")


def turned(bases):
    return bases[::-1].translate(PAIRS)


def flipped(steps):
    return [(node, not backwards) for node, backwards in reversed(steps)]


def parse_steps(text):
    return [(node, arrow == "<") for arrow, node in re.findall(r"([<>])([^<>]+)", text)]


def steps_text(steps):
    return "".join("><"[backwards] + node for node, backwards in steps)


def canonical(a, b):
    return min((a, b), tuple(flipped([a, b])))


@dataclass
class Walk:
    name: str
    start: int
    steps: list
    nodes: dict

    @cached_property
    def edges(self):
        return list(accumulate((len(self.nodes[node]) for node, _ in self.steps), initial=self.start))

    @cached_property
    def sequence(self):
        return spell(self.nodes, self.steps)

    def bases(self, step):
        """(coordinate, which base of which node, whether it is read backwards) for each base of a step."""
        node, backwards = self.steps[step]
        size = len(self.nodes[node])
        return [(self.edges[step] + i, (node, size - 1 - i if backwards else i), backwards) for i in range(size)]


def spell(nodes, steps):
    return "".join(turned(nodes[node]) if backwards else nodes[node] for node, backwards in steps)


class Graph:
    def __init__(self, text):
        lines = [line.split("\t") for line in text.splitlines()]
        self.nodes = {line[1]: line[2] for line in lines if line[0] == "S"}
        self.links = [canonical((x[1], x[2] == "-"), (x[3], x[4] == "-")) for x in lines if x[0] == "L"]
        self.walks = [Walk("#".join(x[1:4]), int(x[4]), parse_steps(x[6]), self.nodes) for x in lines if x[0] == "W"]

    def whole_walks(self):
        return sorted((walk.name, walk.start, steps_text(walk.steps)) for walk in self.walks)

    def anchor_visits(self, name, low, high):
        own = sorted((walk for walk in self.walks if walk.name == name), key=lambda walk: walk.start)
        return [(w, i) for w in own for i, (a, b) in enumerate(pairwise(w.edges)) if a < high and b > low]

    def passes(self, name, start, end, context):
        """(walk, first step, last step) for each."""
        anchors = {walk.steps[i][0] for walk, i in self.anchor_visits(name, start - context, end + context)}
        own = {node for walk in self.walks if walk.name == name for node, _ in walk.steps}
        found = []
        for walk in self.walks:
            gap = stray = float("inf")
            for i, (node, _) in enumerate(walk.steps):
                if node not in anchors:
                    gap += len(self.nodes[node])
                    stray += len(self.nodes[node]) * (node in own)
                    continue
                if gap > 1_000_000 or stray > 1_000:
                    found.append([walk, i, i])
                found[-1][2] = i
                gap = stray = 0
        return found

    def pass_walks(self, *query):
        return sorted((w.name, w.edges[a], steps_text(w.steps[a : b + 1])) for w, a, b in self.passes(*query))

    def rows(self, name, start, end, context):
        """(name, start, end, strand, sequence) for each, sorted."""
        seen = [base for walk, i in self.anchor_visits(name, start - context, end + context) for base in walk.bases(i)]
        inside, sides = {}, {}
        for at, base, backwards in seen:
            if start <= at < end:
                inside.setdefault(base, backwards)
            else:
                sides.setdefault(base, at < start)
        ends = [base for at, base, _ in seen if start <= at < end]
        found = []
        for walk, first, last in self.passes(name, start, end, context):
            bases = [base for i in range(first, last + 1) for base in walk.bases(i)]
            if row := trim(bases, inside, sides, ends[0], ends[-1]):
                low, high, plus = row
                sequence = walk.sequence[low - walk.start : high - walk.start]
                found.append((walk.name, low, high, "+" if plus else "-", sequence if plus else turned(sequence)))
        return sorted(found)


def trim(bases, inside, sides, first_base, last_base):
    copies = [(at, base, inside[base] == backwards) for at, base, backwards in bases if base in inside]
    flanks = [(at, sides[base]) for at, base, _ in bases if base in sides and base not in inside]
    if not copies:
        return next(((a + 1, b, left) for (a, left), (b, then) in pairwise(flanks) if left != then), None)
    (low, low_base, low_agrees), (high, high_base, high_agrees) = copies[0], copies[-1]
    if low_base != (first_base if low_agrees else last_base):
        low = next((at + 1 for at, _ in reversed(flanks) if at < low), low)
    if high_base != (last_base if high_agrees else first_base):
        high = next((at - 1 for at, _ in flanks if at > high), high)
    votes = sum(1 if agrees else -1 for _, _, agrees in copies)
    return low, high + 1, low_agrees if low_agrees == high_agrees else votes >= 0


def fasta_rows(text):
    """As `Graph.rows`, in the file's order."""
    found = re.findall(r"^>(\S+):(\d+)-(\d+) strand=([+-]).*\n(\S*)\r?\n", text, re.MULTILINE)
    assert 2 * len(found) == text.count("\n")
    return [(name, int(start), int(end), strand, bases) for name, start, end, strand, bases in found]


@dataclass
class Record:
    chrom: str
    pos: int
    alleles: list
    info: dict
    calls: dict  # the whole column of each sample

    def genotype(self, sample):
        return self.calls[sample].split(":")[0].split("|")


def vcf_records(text):
    lines = [line.split("\t") for line in text.splitlines() if not line.startswith("##")]
    return [
        Record(
            line[0],
            int(line[1]),
            [line[3], *line[4].split(",")],
            dict(field.split("=") for field in line[7].split(";")),
            dict(zip(lines[0][9:], line[9:], strict=True)),
        )
        for line in lines[1:]
    ]


def gfa_text(nodes, walks, more_links=()):
    """`walks` are (name, start, steps). The first one's sample is the reference."""
    links = {canonical(a, b) for _, _, steps in walks for a, b in pairwise(steps)}
    links |= {canonical(a, b) for a, b in more_links}
    lines = [["H", "VN:Z:1.1", "RS:Z:" + walks[0][0].split("#")[0]]]
    lines += [["S", node, bases] for node, bases in nodes.items()]
    lines += [["L", a[0], "+-"[a[1]], b[0], "+-"[b[1]], "0M"] for a, b in sorted(links)]
    for name, start, steps in walks:
        lines.append(["W", *name.split("#"), start, start + len(spell(nodes, steps)), steps_text(steps)])
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def random_graph(seed, tangled):
    """Without `tangled`, each haplotype is one contig that starts and ends as the reference does."""
    rng = random.Random(seed)
    nodes = {}

    def new_step(size=None):
        name = f"{'s' if seed % 3 == 0 else ''}{len(nodes) + 1}"
        nodes[name] = "".join(rng.choices("ACGT", k=size or rng.choice([1, 1, 2, 5, 9, 30, 120, 450])))
        return name, rng.random() < 0.2

    def mutate(steps, kinds):
        a = rng.randrange(len(steps))
        b = min(len(steps), a + rng.choice([1, 1, 2, 4, 12]))
        part, elsewhere = steps[a:b], rng.randrange(len(steps))
        steps[a:b] = {
            "swap": lambda: [others[a % len(others)]] + part[1:],
            "insert": lambda: part + [new_step() for _ in range(rng.choice([1, 3, 20]))],
            "delete": lambda: [] if len(steps) > 20 else part,
            "invert": lambda: flipped(part),
            "repeat": lambda: part * rng.choice([2, 3]),
            "copy": lambda: part + steps[elsewhere : elsewhere + 6],
            "turn": lambda: part + flipped(part),
        }[rng.choice(kinds)]()

    head, tail = new_step(9), new_step(9)
    middle = [new_step() for _ in range(rng.randint(25, 70))]
    others = [new_step() for _ in range(30)]
    for _ in range(rng.choice([0, 0, 1, 2])):
        mutate(middle, ["repeat", "copy", "turn"])
    whole = [head, *middle, tail]
    walks = [("REF#0#chr1", rng.choice([0, 700]) * tangled, whole)]
    if tangled and rng.random() < 0.3:
        walks = [("REF#0#chr1", 0, whole[:10]), ("REF#0#chr1", 20_000, whole[13:])]
    for number in range(8):
        steps = list(middle)
        for _ in range(rng.randint(0, 6)):
            mutate(steps, ["swap"] * 6 + ["insert", "delete"] * 2 + ["invert", "repeat", "copy", "turn"])
        steps = [head, *steps, tail]
        if tangled and rng.random() < 0.4:
            steps = steps[rng.randrange(8) : len(steps) - rng.randrange(8)] or steps
        steps = flipped(steps) if rng.random() < 0.4 else steps
        walks.append((f"s{number // 2}#{number % 2 + 1}#c{number}", rng.randrange(500), steps))
    return gfa_text(nodes, walks, [rng.sample(middle + others, 2) for _ in range(5)])
