"""What the program costs before it does any work."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.rows import Row, at_most


def rows(bench: Bench) -> Iterator[Row]:
    yield at_most("start-up, `pngr --version`", bench.pngr("--version", repeat=30).seconds, 0.005)
