"""Ten times the input costs about ten times the CPU and memory. The bounds are wide: squares would cost a hundred."""

import os
import subprocess

import pytest
from harness import SANITIZED, cap

from bench.scaling_inputs import DIMENSIONS

MOST_GROWTH = 35
MOST_MEMORY = 1 << 30  # twice what the hungriest needs
SHRINKING = {"path fragments": 1, "genes": 4}  # the larger set of fragments must outgrow the cache of pages
LEAST_SECONDS = 0.02  # below this, CPU time is too coarse to compare


def costs(pngr, folder, dimension, size):
    """The CPU seconds of each command, with its address space capped."""
    folder.mkdir()
    found = {}
    for name, arguments in dimension.prepare(folder, size).items():
        command = pngr.command(*arguments)
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=lambda: cap(MOST_MEMORY, 60))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, command
        found[name] = max(usage.ru_utime, LEAST_SECONDS)
    return found


@pytest.mark.skipif(SANITIZED, reason="sanitizers change both costs")
@pytest.mark.parametrize("dimension", DIMENSIONS, ids=lambda dimension: dimension.name)
def test_work_grows_in_line_with_the_job(pngr, tmp_path, dimension):
    size = dimension.usual // SHRINKING.get(dimension.name, 2)
    small, large = (costs(pngr, tmp_path / str(times), dimension, times * size) for times in (1, 10))
    assert {name: large[name] / small[name] for name in small if large[name] > MOST_GROWTH * small[name]} == {}
