"""The commands of docs/cookbook.md."""

import os
import re
import subprocess

from harness import EXAMPLE, PROGRAM, ROOT, needs
from plain_regions import Graph, fasta_rows
from servers import nginx


@needs("bcftools")
@needs("samtools")
@needs("nginx")
def test_every_command_of_the_cookbook(tmp_path):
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
