"""The program on an imitated processor of 2003, which has SSE2 and nothing later."""

import platform

import pytest
from harness import EXAMPLE, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED or platform.machine() != "x86_64", reason="needs a plain build for x86-64")


@pytest.mark.parametrize("options", [(), ("--format", 1, "--path-membership")], ids=str)
def test_it_writes_the_same_bytes_and_gives_the_same_answers(pngr, tool, encoded, tmp_path, options):
    def old_pngr(*arguments):
        return tool("qemu-x86_64")("-cpu", "Opteron_G1", pngr.path, *arguments)

    old_pngr("encode", EXAMPLE, tmp_path / "old.pngr", *options)
    assert (tmp_path / "old.pngr").read_bytes() == encoded(EXAMPLE, *options).read_bytes()
    query = ("query", tmp_path / "old.pngr", "chr1:100000-120000")
    assert old_pngr(*query).raw == pngr(*query).raw
