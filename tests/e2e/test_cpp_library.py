"""The C++ example, built against an installed library."""

import pytest
from harness import EXAMPLE, PROGRAM, ROOT, SANITIZED


@pytest.mark.skipif(SANITIZED, reason="the library is installed from the release build")
def test_the_cpp_example_builds_against_the_installed_library(pngr, encoded, tool, tmp_path):
    cmake = tool("cmake")
    cmake("--install", PROGRAM.parent, "--component", "library", "--prefix", tmp_path / "prefix")
    cmake(
        "-S", ROOT / "examples/cpp", "-B", tmp_path / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix"
    )
    cmake("--build", tmp_path / "build")
    example, query = tool(str(tmp_path / "build/haplotypes")), (encoded(EXAMPLE), "chr1:100,000-110,000")
    found = example(*query)
    assert found.stdout == pngr("query", *query, "--to", "fasta").stdout
    records = [line for line in pngr("query", *query, "--to", "vcf").stdout.splitlines() if line[0] != "#"]
    assert found.stderr == f"{len(records)} variants\n"
    assert "no path is named 'chrZ'" in example(query[0], "chrZ", status=1).stderr
