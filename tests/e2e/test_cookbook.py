"""The commands of docs/cookbook.md, and the C++ example against an installed library."""

import os
import re
import subprocess

import pytest
from harness import EXAMPLE, PROGRAM, ROOT, SANITIZED
from plain_regions import Graph, fasta_rows
from servers import nginx


def test_every_command_of_the_cookbook(tool, tmp_path):
    for name in ("bcftools", "samtools", "nginx"):
        tool(name)
    (tmp_path / "examples").symlink_to(EXAMPLE.parent)
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL))
    with nginx(tmp_path) as address:
        environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "URL": f"{address}/example.pngr"}
        subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, env=environment, check=True)

    def read(name):
        return (tmp_path / name).read_text()

    rows = fasta_rows(read("birch1.fasta"))
    assert len(rows) >= 90 and read("remote.fasta") == read("birch1.fasta")
    assert sorted(row[4] for row in fasta_rows(read("distinct.fasta"))) == sorted({row[4] for row in rows})
    assert {row[0].split("#")[0] for row in fasta_rows(read("some.fasta"))} == set(read("samples.txt").split())
    assert read("back.bed") == "REF#0#chr1\t101200\t108900\tpeak1\t.\t+\nREF#0#chr2\t44000\t49200\tpeak2\t.\t+\n"
    assert read("nearby.tsv").startswith("chr1\t100") and ">BIRCH1" in read("birch1.svg")
    carriers = [line.split("\t")[2:] for line in read("carriers.tsv").splitlines()]
    assert carriers and all("1" in carrier.split("=")[1] for line in carriers for carrier in line)
    assert read("region.odgi.gfa").count("\nP\t") == len(Graph(read("region.gfa")).walks)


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
