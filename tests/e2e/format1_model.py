"""Format 1 by brute force: what tiles and queries must hold, from a graph's paths alone; and an archive's parts."""

import random
import struct
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from gfa_model import random_walk


def handle(step):
    return 2 * abs(step) + (step < 0)


@dataclass
class Model:
    """A step is a node's id, negative in reverse, as in the JSON output. The first path is the reference."""

    sequences: dict
    paths: dict  # (sample, haplotype, contig, start): steps

    def __post_init__(self):
        self.successors = defaultdict(set)
        for steps in self.paths.values():
            for left, right in pairwise(steps):
                self.successors[left].add(right)
                self.successors[-right].add(-left)
        (*_, self.start), steps = next(iter(self.paths.items()))
        bounds = list(accumulate(map(self.length, steps), initial=self.start))
        self.reference = list(zip(steps, bounds, bounds[1:], strict=False))
        self.end = bounds[-1]

    def length(self, step):
        return len(self.sequences[abs(step)])

    def gfa(self):
        lines = ["H\tVN:Z:1.1\tRS:Z:REF", *(f"S\t{node}\t{bases}" for node, bases in self.sequences.items())]
        for name, steps in self.paths.items():
            walk = "".join(f">{step}" if step > 0 else f"<{-step}" for step in steps)
            lines.append("\t".join(map(str, ["W", *name, name[3] + sum(map(self.length, steps)), walk])))
        return "\n".join(lines) + "\n"

    def select(self, start, end, context):
        distances, waiting = {}, []
        for step, first, last in self.reference:
            if first < end and start < last:
                waiting += [(-step, max(start - first, 0)), (step, max(last - end - 1, 0))]
        while waiting:
            side, distance = waiting.pop()
            if distance < distances.get(side, distance + 1):
                distances[side] = distance
                moves = [
                    (-side, distance + self.length(side) - 1),
                    *((-to, distance + 1) for to in self.successors[side]),
                ]
                waiting += [move for move in moves if move[1] <= context]
        return {abs(side) for side in distances}

    def links(self, nodes):
        pairs = ([left, right] for left, rights in self.successors.items() for right in rights)
        kept = [pair for pair in pairs if set(map(abs, pair)) <= nodes and handle(pair[0]) <= handle(-pair[1])]
        return sorted(kept, key=lambda pair: list(map(handle, pair)))

    def tile(self, start, end):
        """The reference walk, and the traversals in order as (weight, steps, members)."""
        nodes = self.select(start, end, 100)
        anchor = next(index for index, (_, _, last) in enumerate(self.reference) if last > start)
        walk, members = None, defaultdict(Counter)
        for number, forward in enumerate(self.paths.values()):
            for reverse, steps in ((False, forward), (True, [-step for step in reversed(forward)])):
                for inside, group in groupby(enumerate(steps), lambda item: abs(item[1]) in nodes):
                    indexes, piece = zip(*group, strict=True)
                    if inside and (number, reverse) == (0, False) and anchor in indexes:
                        walk = list(piece)
                    elif inside and is_kept(piece[0], piece[-1]):
                        members[piece][number, reverse] += 1
        rows = [(found.total(), list(piece), dict(found)) for piece, found in members.items()]
        return walk, sorted(rows, key=lambda row: (row[0], list(map(handle, row[1]))))


def is_kept(first, last):
    return first > 0 if (first > 0) == (last > 0) else handle(first) <= handle(-last)


def random_model(seed):
    rng = random.Random(seed)
    ids = rng.sample(range(1, 200), rng.randint(1, 70))
    if rng.random() < 0.7:
        ids.sort()
    sequences = {node: "".join(rng.choices("ACGT", k=rng.choice([1, 1, 2, 30, 99, 100, 101, 400]))) for node in ids}
    names = [
        ("REF", 0, "chr1", rng.choice([0, 777])),
        *((f"S{n}", 1, "contig", n % 2) for n in range(rng.randrange(14))),
    ]
    walks = (random_walk(rng, len(ids)) for _ in names)
    paths = [[ids[index] if sign == "+" else -ids[index] for index, sign in walk] for walk in walks]
    return Model(sequences, dict(zip(names, paths, strict=True)))


@dataclass
class Entry:
    start: int
    end: int
    offset: int
    stored: bytes


def manifests(archive):
    """Each as a dict of its fields, with its directory's entries."""
    data = archive.read_bytes()
    at, found = 72, []
    for _ in range(struct.unpack_from("<Q", data, 64)[0]):
        manifest = {"entries": []}
        for field in ("sample", "contig"):
            (length,) = struct.unpack_from("<Q", data, at)
            manifest[field], at = data[at + 8 : at + 8 + length].decode(), at + 8 + length
        fields = ("start", "end", "grid_start", "window_size", "bucket_span", "first_page", "pages")
        manifest |= zip(fields, struct.unpack_from("<7Q", data, at), strict=True)
        at += 72
        for page in range(manifest["first_page"], manifest["first_page"] + 4096 * manifest["pages"], 4096):
            for slot in range(struct.unpack_from("<I", data, page)[0]):
                start, end, offset, length = struct.unpack_from("<4Q", data, page + 16 + 56 * slot)
                manifest["entries"].append(Entry(start, end, offset, data[offset : offset + length]))
        found.append(manifest)
    return found
