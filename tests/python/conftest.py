"""Makes `import pngr` find the package in the build folder."""

import sys

import pytest
from harness import EXAMPLE, PROGRAM, Program

sys.path.insert(0, str(PROGRAM.parent / "python"))


@pytest.fixture(scope="session")
def command():
    return Program(PROGRAM)


@pytest.fixture(scope="session")
def example(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("example") / "example.pngr"
    command("encode", EXAMPLE, path, "--annotations", EXAMPLE.with_suffix(".gff3"))
    return path
