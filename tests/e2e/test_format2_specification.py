"""docs/format-2.md is enough to read an archive: this reader follows that page and shares no code with pngr."""

import re
import struct
from dataclasses import dataclass, field

import pytest
from harness import FIXTURES, ROOT

GOLDEN = ROOT / "tests" / "data" / "golden"


def unzigzag(code):
    return -(code + 1) // 2 if code & 1 else code // 2


class Column:
    def __init__(self, data):
        self.data, self.at = data, 0

    def __bool__(self):
        return self.at < len(self.data)

    def take(self, count):
        self.at += count
        return self.data[self.at - count : self.at]

    def varint(self):
        byte = self.take(1)[0]
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def delta(self, base):
        return base + unzigzag(self.varint())

    def text(self):
        return self.take(self.varint()).decode()


@dataclass
class Record:
    handle: int
    count: int = 0
    inlets: list = field(default_factory=list)  # (first index, count)
    targets: list = field(default_factory=list)  # for each edge, a record or None
    edges: list = field(default_factory=list)  # for each occurrence
    next: list = field(default_factory=list)  # for each occurrence, (record, index) or None


def read_sequences(columns, count):
    lengths = [columns[7].varint() + 1 for _ in range(count)]
    bases = ["ACTG"[byte >> shift & 3] for byte in columns[16].data for shift in (0, 2, 4, 6)]
    for column in (columns[4], columns[5]):
        end = 0
        while column:
            start = end + column.varint()
            end = start + column.varint() + 1
            run = "".join(bases[start:end])
            bases[start:end] = column.take(1).decode() * len(run) if column is columns[4] else run.lower()
    letters = Column("".join(bases))
    return [letters.take(length) for length in lengths]


def read_names(columns, ids):
    names = [] if columns[14] else list(map(str, ids))
    while columns[14]:
        code = columns[14].varint()
        assert code < 3, "these graphs have no long segments"
        if code == 1:
            stem, number = re.fullmatch(r"(.*?)([1-9][0-9]*|0)", names[-1]).groups()
            names.append(f"{stem}{columns[14].delta(int(number))}")
        else:
            names.append(columns[15].text() if code == 2 else names[-1])
    return names


def read_runs(columns, record):
    sigma = len(record.targets)
    major, ranks = None, [0] * sigma
    if sigma == 2:
        code = columns[9].varint()
        major, ranks = code >> 1 & 1, [(code + run) & 1 for run in range(code // 4 + 2)]
    elif sigma > 2:
        major, *ranks = [columns[10].varint() for _ in range(columns[9].varint() + sigma + 1)]
    for rank in ranks[:-1]:
        more = columns[12].take(1)[0] if rank == major else columns[11].varint()
        if rank == major and more >= 128:
            more += 128 * columns[13].varint()
        record.edges += [rank] * (more + 1)
    record.edges += ranks[-1:] * (record.count - len(record.edges))


def read_records(columns, ids):
    records, reverse = [], 0
    for node, shape in zip(ids, columns[8].data, strict=True):
        reverse ^= shape >> 6 & 1
        records.append(Record(2 * node + reverse))
    number = end = 0
    while columns[1]:
        step = columns[1].varint()
        number, first, count = number + step, columns[1].varint() + (0 if step else end), columns[1].varint() + 1
        records[number].inlets.append((first, count))
        records[number].count += count
        end = first + count
    filled = [0] * len(records)
    for number, (record, shape) in enumerate(zip(records, columns[8].data, strict=True)):
        record.targets = [number + 1 + bit for bit in range(6) if shape >> bit & 1]
        if shape >= 128:
            record.count += columns[6].varint()
            codes = [columns[6].varint() for _ in range(columns[6].varint())]
            record.targets = [number + unzigzag(code - 1) if code else None for code in codes]
        read_runs(columns, record)
        record.next = [None] * len(record.edges)
        for rank, target in enumerate(record.targets):
            for index in (index for index, own in enumerate(record.edges) if own == rank and target is not None):
                for first, count in records[target].inlets:
                    filled[target] += count if first == filled[target] else 0
                record.next[index] = (target, filled[target])
                filled[target] += 1
                records[target].count += 1
    return records


class Archive:
    def __init__(self, path, zstd):
        self.zstd, self.segments, self.pieces = zstd, {}, []
        file = path.read_bytes()
        magic, version, size, data_offset, root_offset, root_length = struct.unpack_from("<8sI4x4Q", file)
        assert (magic, version, size) == (b"PNGRNG02", 2, len(file))
        self.data = file[data_offset:]
        *_, facts, sizes = self.frame(file[root_offset : root_offset + root_length], 9)
        *_, self.node_count, _ = (facts.varint() for _ in range(5))
        for _ in range(2):
            self.tagged = [facts.text() for _ in range(facts.varint())]
        facts.take(16)
        _, catalog, tiles, _ = (self.pages(facts, sizes) for _ in range(4))
        self.paths = [path for page in catalog for path in self.path_list(self.frame(page, 6))]
        for page in tiles:
            self.read_tiles(self.frame(page, 2)[0])

    def frame(self, stored, count):
        content = Column(self.zstd("-dc", input=stored).raw)
        return [Column(content.take(size)) for size in [content.varint() for _ in range(count)]]

    def pages(self, facts, sizes):
        _, offset, count = (facts.varint() for _ in range(3))
        table = Column(self.data[offset:])
        return [table.take(sizes.varint())[16:] for _ in range(count)]

    @staticmethod
    def path_list(columns):
        senses, samples, contigs, line_names, starts, lengths = columns
        return [
            (samples.text(), samples.varint() - 1, contigs.text(), starts.varint(), lengths.varint(), line_names.text())
            for _ in senses.data
        ]

    def read_tiles(self, entries):
        end = shift = first_path = end_path = 0
        while entries:
            entries.varint()
            offset, shift, first_path, end_path = map(entries.delta, (end, shift, first_path, end_path))
            end = offset + entries.varint()
            stored = Column(self.data[offset:end])
            graph = self.frame(stored.take(stored.varint()), 17)
            self.read_tile(graph, self.frame(stored.data[stored.at :], 11), shift, first_path)

    def read_tile(self, columns, planes, node, first_path):
        ids, count = [], columns[0].varint()
        while len(ids) < count:
            first = node + columns[0].varint()
            node = first + columns[0].varint() + 1
            ids += range(first, node)
        names = dict(zip(ids, read_names(columns, ids), strict=True))
        self.segments |= zip(names.values(), read_sequences(columns, count), strict=True)
        records = read_records(columns, ids)
        starts = [
            (n, first + i) for n, record in enumerate(records) for first, size in record.inlets for i in range(size)
        ]
        for piece, at in enumerate(starts):
            raw = bytes(plane.data[piece] if plane.data else 0 for plane in planes)
            path, offset = int.from_bytes(raw[:5], "little"), int.from_bytes(raw[5:], "little")
            steps = []
            while at:
                handle = records[at[0]].handle ^ path & 1
                steps.append("><"[handle & 1] + names[handle // 2])
                at = records[at[0]].next[at[1]]
            self.pieces.append((first_path + path // 2, offset, steps[::-1] if path & 1 else steps))

    def lines(self):
        yield from (f"S\t{name}\t{sequence}" for name, sequence in self.segments.items())
        for number, (sample, haplotype, contig, start, length, line_name) in enumerate(self.paths):
            steps = [step for path, _, own in sorted(self.pieces) if path == number for step in own]
            if line_name:
                yield f"P\t{line_name}\t{','.join(step[1:] + '+-'[step[0] == '<'] for step in steps)}\t*"
            else:
                yield f"W\t{sample}\t{haplotype}\t{contig}\t{start}\t{start + length}\t{''.join(steps)}"


def lines_of(gfa):
    return sorted(line for line in gfa.read_text().splitlines() if line[0] in "SPW")


def test_the_golden_archive_still_opens_whole(pngr):
    archive = GOLDEN / "small.pngr"
    assert pngr("export", archive).stdout == (GOLDEN / "small.gfa").read_text()
    assert pngr("search", archive, "alpha").stdout.split()[1:4] == ["110", "140", "ALPHA"]


def test_the_specification_reads_the_golden_archive(tool):
    archive = Archive(GOLDEN / "small.pngr", tool("zstd"))
    assert sorted(archive.lines()) == lines_of(GOLDEN / "small.gfa")
    assert (archive.tagged, archive.node_count) == (["REF"], 9)


@pytest.mark.parametrize("name", ["ordinary", "cycles", "inversion-hairpin", "reverse-reference", "tandem-5000"])
def test_the_specification_reads_new_archives(name, encoded, tool):
    gfa = FIXTURES / f"{name}.gfa"
    assert sorted(Archive(encoded(gfa, "--window-size", 1024), tool("zstd")).lines()) == lines_of(gfa)
