"""Names with quotes, tabs, angle brackets or a leading `=` stay text in every output."""

import csv
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

CONTIG = '=c"<h>&1 é'
SAMPLES = ['=R"<b>', "=SUM(A1)", '"quoted', "@at", "-cmd|x"]
GENE = '=cmd\t"<svg>\n&x'
SEGMENT = "b;c=d,\x1b"
ODD_GFA = f"""H\tRS:Z:{SAMPLES[0]}
S\t1\tGATTACAGGC
S\t{SEGMENT}\tT
S\t<i>\tC
S\t4\tAAGCTTGCAT
P\t{SAMPLES[0]}#0#{CONTIG}\t1+,{SEGMENT}+,4+\t*
""" + "".join(f"P\t{sample}#1#<script>\t1+,<i>+,4+\t*\n" for sample in SAMPLES[1:])
NAMES = sorted([f"{SAMPLES[0]}#0#{CONTIG}", *(f"{sample}#1#<script>" for sample in SAMPLES[1:])])


@pytest.fixture(scope="module")
def odd(pngr, once):
    def make(path):
        name = GENE.replace("\t", "%09").replace("\n", "%0A").replace("=", "%3D")
        path.with_name("genes.gff3").write_text(f"{CONTIG}\t.\tgene\t2\t15\t.\t+\t.\tID=g;Name={name}\n")
        pngr("encode", "-", path, "--annotations", path.with_name("genes.gff3"), input=ODD_GFA)

    return once("odd names", "odd.pngr", make)


def table(text):
    """The cells as a spreadsheet takes them, none of which may be a formula."""
    rows = list(csv.reader([line for line in text.splitlines() if not line.startswith("#")], delimiter="\t"))
    assert len(set(map(len, rows))) == 1
    assert not [cell for row in rows for cell in row if re.match(r"[=@]|[+-].", cell)]
    return [[unquote(cell) for cell in row] for row in rows]


def test_names_stay_text_in_tables(pngr, odd):
    rows = table(pngr("query", odd, GENE, "--to", "bed").stdout)
    assert sorted(row[0] for row in rows) == NAMES and {row[3] for row in rows} == {GENE}
    assert sorted(row[1] for row in table(pngr("paths", odd).stdout)) == NAMES
    assert table(pngr("search", odd, GENE).stdout) == [[CONTIG, "1", "15", GENE]]
    assert table(pngr("summary", odd, CONTIG).stdout)[0][0] == f"{SAMPLES[0]}#0#{CONTIG}"


def test_names_stay_text_in_json_and_svg(pngr, odd):
    found = pngr("query", odd, GENE, "--to", "json").json()
    assert sorted(one["name"] for one in found["passes"]) == NAMES and found["nodes"][1]["segment"] == SEGMENT
    for drawing in ("tubes", "rows"):
        figure = ElementTree.fromstring(pngr("query", odd, GENE, "--to", "svg", "--drawing", drawing).stdout)
        assert not {element.tag.split("}")[1] for element in figure.iter()} & {"script", "b", "i", "h"}
        assert "<svg>" in "".join(figure.itertext())


def test_names_stay_text_in_gfa(pngr, odd):
    for gfa in (pngr("query", odd, CONTIG, "--paths", "P").stdout, pngr("export", odd).stdout):
        lines = [line.split("\t") for line in gfa.splitlines()]
        assert "\x1b" not in gfa and SEGMENT in [unquote(line[1]) for line in lines if line[0] == "S"]
        assert sorted(line[1].removesuffix(":0-21") for line in lines if line[0] == "P") == NAMES


def test_bcftools_and_samtools_take_odd_names(pngr, tool, odd, tmp_path):
    vcf = pngr("query", odd, CONTIG, "--to", "vcf").stdout
    found = tool("bcftools")("query", "-f", "%CHROM\t%AT[\t%SAMPLE]\n", input=vcf)
    chrom, walks, *samples = found.stdout.rstrip("\n").split("\t")
    assert found.stderr == "" and unquote(chrom) == CONTIG and sorted(map(unquote, samples)) == sorted(SAMPLES[1:])
    steps = [[unquote(step) for step in re.split("[<>]", walk)[1:]] for walk in walks.split(",")]
    assert steps == [["1", SEGMENT, "4"], ["1", "<i>", "4"]]
    pngr("query", odd, CONTIG, "-o", tmp_path / "rows.fasta")
    tool("samtools")("faidx", tmp_path / "rows.fasta")
    index = (tmp_path / "rows.fasta.fai").read_text().splitlines()
    assert sorted(unquote(line.split("\t")[0]).removesuffix(":0-21") for line in index) == NAMES
