"""Ten times the input costs about ten times the work and memory. Work is counted in instructions, which repeat."""

import re
import subprocess
import sys

import pytest
from harness import SANITIZED, Program, cap

from bench.scaling_inputs import DIMENSIONS, fragments

pytestmark = pytest.mark.skipif(SANITIZED, reason="sanitizers change both costs")
each_dimension = pytest.mark.parametrize("dimension", DIMENSIONS, ids=lambda dimension: dimension.name)

MOST_GROWTH = 15  # ten, and a margin for sorting and for pages that fill up; a square would be a hundred

# A child's peak memory starts at its parent's, so the parent is a new and bare interpreter.
PRINT_PEAK = """import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""


@pytest.fixture
def expect_growth_in_line(tmp_path):
    """`costs(commands)` runs the commands of one size, and gives the cost of each by its name."""

    def compare(prepare, size, costs):
        small, large = (costs(prepare(tmp_path, times * size)) for times in (1, 10))
        growth = {name: large[name] / small[name] for name in small}
        assert max(growth.values()) <= MOST_GROWTH, growth

    return compare


@pytest.fixture
def instructions(pngr, tool):
    valgrind = tool("valgrind")

    def count(arguments):
        options = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null", "--vgdb=no"]
        counted = valgrind(*options, *pngr.command(*arguments, "--threads", 1), stdout=subprocess.DEVNULL)
        return int(re.search(r"I +refs: +([\d,]+)", counted.stderr)[1].replace(",", ""))

    return lambda commands: {name: count(arguments) for name, arguments in commands.items()}


@each_dimension
def test_work_grows_in_line_up_to_the_usual_size(expect_growth_in_line, instructions, dimension):
    expect_growth_in_line(dimension.prepare, dimension.usual // 10, instructions)


def test_work_grows_in_line_once_a_paths_page_outgrows_the_cache(expect_growth_in_line, instructions, pngr):
    def of_the_pieces(commands):
        pngr(*commands["format 2 encode"])
        return instructions({"query": commands["format 2 query of pieces"]})

    expect_growth_in_line(fragments, 10_000, of_the_pieces)


@each_dimension
def test_memory_grows_in_line_up_to_ten_times_the_usual_size(expect_growth_in_line, pngr, dimension):
    def peak(arguments):
        options = {"stdout": subprocess.DEVNULL, "preexec_fn": lambda: cap(4 << 30, 120)}
        measured = Program(sys.executable)("-ISc", PRINT_PEAK, *pngr.command(*arguments), **options)
        return int(measured.stderr.splitlines()[-1])

    def peaks(commands):
        return {name: peak(arguments) for name, arguments in commands.items()}

    expect_growth_in_line(dimension.prepare, dimension.usual, peaks)
