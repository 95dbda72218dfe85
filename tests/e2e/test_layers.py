"""scripts/check_layers.py, which `make lint` runs."""

import sys

import pytest
from harness import ROOT, Program


@pytest.mark.parametrize(
    ("file", "header", "problem"),
    [
        ("graph/a.h", '"reader/session.h"', "reader/ is not below graph/"),
        ("format1/a.cpp", '"format2/root.h"', "format2/ is not below format1/"),
        ("region/a.cpp", "<thread>", "the core may not use"),
        ("elsewhere/a.cpp", "<vector>", "no place among the layers"),
    ],
)
def test_the_layer_check_finds_an_include_that_points_the_wrong_way(tmp_path, file, header, problem):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(f'#include "base/types.h"\n#include {header}\n')
    (line,) = Program(sys.executable)(ROOT / "scripts/check_layers.py", tmp_path, status=1).stderr.splitlines()
    assert problem in line
