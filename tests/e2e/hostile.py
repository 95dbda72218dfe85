"""Small archives whose checksums are right and whose content asks for far too much.

`python3 hostile.py FOLDER` writes them all, and prints as JSON what each one's refusal must say.
"""

import json
import struct
import sys
from pathlib import Path

from blake3 import blake3

MIB = 1 << 20
SALT = bytes(16)
MOST_VISITS = 1 << 26


def varints(*values):
    out = bytearray()
    for value in values:
        while value >= 128:
            out.append(value & 127 | 128)
            value >>= 7
        out.append(value)
    return bytes(out)


def text(word):
    return varints(len(word)) + word


def check(data):
    return blake3(data).digest(16)


def length(column):
    """A column is a list of parts, each of them bytes or a run: (byte, times)."""
    return sum(len(part) if isinstance(part, bytes) else part[1] for part in column)


def zstd(parts, stated=None):
    """A frame of raw and run-length blocks, which expands up to 32,768 times."""
    blocks = []
    for part in parts:
        for start in range(0, length([part]), 1 << 17):
            size = min(1 << 17, length([part]) - start)
            is_run = not isinstance(part, bytes)
            blocks.append((size << 3 | 2 * is_run, bytes(part[:1]) if is_run else part[start : start + size]))
    frame = struct.pack("<IBBQ", 0xFD2FB528, 0xC0, 0x38, stated or length(parts))
    return frame + b"".join(head.to_bytes(3, "little") + body for head, body in [*blocks, (1, b"")])


def frame(count, columns):
    """So many columns, of which `columns` gives those that are not empty."""
    every = [column if isinstance(column := columns.get(n, []), list) else [column] for n in range(count)]
    return zstd([varints(*map(length, every)), *(part for column in every for part in column)])


def listed(bases):
    """The columns of the one path, REF#0#chr1."""
    return {0: b"\2", 1: text(b"REF") + b"\1", 2: text(b"chr1"), 3: text(b""), 4: b"\0", 5: varints(bases)}


IDS, INLETS, PORTS, WIDE_SHAPES, LENGTHS, SHAPES, RUN_COUNTS, MINOR_RUNS = 0, 1, 2, 6, 7, 8, 9, 11
CODES, TEXTS, BASES = 14, 15, 16
# Node 1 is ACTG, and the path starts and ends on it.
ONE_NODE = {
    IDS: varints(1, 1, 0),
    INLETS: varints(0, 0, 0),
    PORTS: varints(0, 0),
    WIDE_SHAPES: varints(0, 1, 0),
    LENGTHS: varints(3),
    SHAPES: b"\x80",
    BASES: b"\xe4",
}


def graph(changes):
    return frame(17, ONE_NODE | changes)


def loop(visits):
    """The path goes round node 1 so many times."""
    shape = {WIDE_SHAPES: varints(visits - 1, 2, 0, 1)}
    return graph(shape | {RUN_COUNTS: varints(0b01), MINOR_RUNS: varints(visits - 2)})


def archive(tile=None, pieces=None, bases=4, catalog=None, root=None, root_columns=None):
    """One path through one tile. Each frame that is given, or column of the root, replaces a sound one."""
    data = text(tile or graph({})) + (pieces or frame(11, {}))
    entry = {0: varints(0, 0, 0, 0, 2, len(data)), 1: check(data)}
    span = b"\0" + varints(bases << 2 | 2, 0, 0)
    tables, sizes = b"", b""
    pages = [frame(3, entry | {2: span}), catalog or frame(6, listed(bases)), frame(2, entry)]
    for unit, page in zip([bases, 1, 1], pages, strict=True):
        tables += varints(unit, len(data), 1)
        sizes += varints(16 + len(page))
        data += check(page + SALT + struct.pack("<Q", len(data))) + page
    tables += varints(1, len(data), 0)  # the name index has no page
    facts = varints(32768, 1, 1, 1, 4) + 2 * (b"\1" + text(b"REF")) + SALT + tables + varints(0, 1, 1, 0)
    root = root or frame(9, listed(bases) | {6: b"\0", 7: facts, 8: sizes} | (root_columns or {}))
    end = 80 + len(data)
    header = b"PNGRNG02" + struct.pack("<IIQQQQ", 2, 0, end + len(root), 80, end, len(root)) + check(root)
    return header + check(header) + data + root


def format_1(tile, decoded, root_padding=0):
    """A reference of four bases with one tile, which is said to decode to so many bytes."""
    names = struct.pack("<QQ3sQ4s", 1, 3, b"REF", 4, b"chr1")
    page = 64 + len(names) + 72 + root_padding
    root = names + struct.pack("<9Q", 0, 4, 0, 16384, 32 * 16384, page, 1, 1, 3) + bytes(root_padding)
    header = b"PNGRNG01" + struct.pack("<II6Q", 1, 64, 64, len(root), 1, page + 4096, 0, 0)
    directory = struct.pack("<II6Q", 1, 56, 0, 0, 4, page + 4096, len(tile), decoded) + check(tile)
    return header + root + directory.ljust(4096, b"\0") + tile


def refused():
    """For each name, an archive and what its refusal says."""
    bomb = zstd([(0, 4096 * MIB)])
    nodes, paths = 4096, 5_000_000
    one_name = {
        IDS: varints(nodes, 1, nodes - 1),
        LENGTHS: [(3, nodes)],
        BASES: [(0, nodes)],
        CODES: [b"\2", (0, nodes - 1)],
        TEXTS: [varints(MIB), (ord("s"), MIB)],
    }
    return {
        "format 1 tile of 4 GiB": (format_1(bomb, 4096 * MIB), "the limit is 67108864"),
        "format 1 tile that understates its size": (format_1(bomb, 1000), "but the archive records 1000"),
        "format 1 root of 17 MiB": (format_1(bomb, 1000, 17 * MIB), "format 1 allows 16777216"),
        "tile of 4 GiB": (archive(tile=bomb), "the limit is 67108864"),
        "piece names of 4 GiB": (archive(pieces=bomb), "the limit is 67108864"),
        "page of 4 GiB": (archive(catalog=bomb), "the limit is 67108864"),
        "root of 4 GiB": (archive(root=bomb), "the limit is 67108864"),
        "frame that understates its size": (archive(tile=zstd([(0, 4096 * MIB)], stated=1000)), "frame is damaged"),
        "run of 2^26 + 1 visits": (archive(tile=loop(MOST_VISITS + 1)), "over 67108864 visits"),
        "run of 2^32 visits": (archive(tile=loop(1 << 32)), "over 67108864 visits"),
        "2^26 pieces with no names": (archive(tile=graph({INLETS: varints(0, 0, MOST_VISITS - 1)})), "names fewer"),
        "2^22 + 1 nodes": (archive(tile=graph({IDS: varints((1 << 22) + 1)})), "4194304"),
        "node of 4 Gb with no bases": (archive(tile=graph({LENGTHS: varints((1 << 32) - 1)})), "is corrupt"),
        "one long name on many nodes": (archive(tile=graph(one_name)), "segment names take over"),
        "five million paths": (archive(catalog=frame(6, {0: [(0, paths)], 5: [(0, paths)]})), "the limit is 4194304"),
    }


def accepted():
    long_name = [varints(2 * MIB), (ord("s"), 2 * MIB)]
    return {
        "sound": archive(),
        "tile of 2 MiB": archive(tile=graph({CODES: b"\2", TEXTS: long_name})),
        "root of 2 MiB": archive(root_columns={3: text(b"s" * 2 * MIB)}),
        "page of 2 MiB": archive(catalog=frame(6, listed(4) | {3: long_name})),
        "run of 2^26 visits": archive(tile=loop(MOST_VISITS), bases=4 * MOST_VISITS),
    }


if __name__ == "__main__":
    cases = refused()
    for name, content in (accepted() | {name: content for name, (content, _) in cases.items()}).items():
        Path(sys.argv[1], f"{name}.pngr").write_bytes(content)
    print(json.dumps({name: words for name, (_, words) in cases.items()}))
