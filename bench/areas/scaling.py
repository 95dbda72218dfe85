"""Time and memory at ten times the usual size, in each way that a job can grow. All inputs are simulated."""

import shutil
from collections.abc import Iterator

from bench.harness import NOWHERE, Bench, Run
from bench.rows import Row, within
from bench.scaling_inputs import DIMENSIONS, Dimension

MOST_GROWTH = 15  # ten, and a margin for sorting and for the processor's caches


def runs(bench: Bench, dimension: Dimension, size: int) -> dict[str, Run]:
    folder = bench.scratch / "scaling"
    folder.mkdir()
    commands = dimension.prepare(folder, size)
    found = {name: bench.pngr(*words, repeat=1, stdout=NOWHERE) for name, words in commands.items()}
    shutil.rmtree(folder)
    return found


def rows(bench: Bench) -> Iterator[Row]:
    for dimension in DIMENSIONS:
        usual, large = runs(bench, dimension, dimension.usual), runs(bench, dimension, 10 * dimension.usual)
        against = f"{dimension.usual:,} {dimension.name}"
        for kind in ("format 2 encode", "format 1 encode", "format 2 query", "format 1 query"):
            # The outputs of a query are summed. The raw results have each, and the other commands too.
            before, after = ([run for name, run in found.items() if name.startswith(kind)] for found in (usual, large))
            work = f"{10 * dimension.usual:,} {dimension.name}, {kind}"
            seconds = [sum(run.cpu_seconds for run in some) for some in (after, before)]
            peaks = [max(run.peak_bytes for run in some) for some in (after, before)]
            yield within(f"{work}, CPU time", seconds[0], seconds[1], MOST_GROWTH, against)
            yield within(f"{work}, memory", peaks[0], peaks[1], MOST_GROWTH, against, "bytes")
