"""Files as people save them give the clean file's result, and odd names stay text in every output."""

import csv
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from harness import CASES, FIXTURES

SMALL = CASES / "named-haplotypes.gfa"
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

SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last line end": lambda text: text.rstrip("\n"),
    "comments": lambda text: ("// note\n" if text.startswith("[") else "# note\n") + text,
}


@pytest.fixture(params=["gfa", "gff3", "aliases", "bed", "samples", "attributes", "workload"])
def reading(request, pngr, encoded, tmp_path):
    """A clean text, and a function from its file to the result."""
    out = tmp_path / "out.pngr"

    def query(*arguments):
        return pngr("query", encoded(SMALL), *arguments).stdout

    def exported(path):
        pngr("encode", path, out, "--force")
        return pngr("export", out).stdout

    def genes(*options):
        pngr("encode", SMALL, out, "--force", "--annotations", *options)
        return pngr("search", out, "ALPHA").stdout

    def verified(path):
        graph = FIXTURES / "plain.gbz"
        report = pngr("verify", encoded(graph, "--format", 1), "--against", graph, "--workload", path).stdout
        return re.findall(r'"canonical_hash": "\w+"', report)

    gene = "\t.\tgene\t2\t9\t.\t+\t.\tID=G1;Name=ALPHA\n"
    (tmp_path / "other.gff3").write_text("other" + gene)
    workload = {"id": "q", "class": "c", "sample": "REF", "contig": "chr1", "start": 5, "end": 9, "context": 100}
    return {
        "gfa": (SMALL.read_text(), exported),
        "gff3": ("chr1" + gene, genes),
        "aliases": ("other\tchr1\n", lambda path: genes(tmp_path / "other.gff3", "--annotation-aliases", path)),
        "bed": ("chr1\t5\t9\tone\nchr1\t20\t30\n", lambda path: query("--bed", path, "--to", "bed")),
        "samples": ("ash\nbirch#2\n", lambda path: query("chr1", "--samples", path, "--to", "bed")),
        "attributes": (
            "sample\torigin\nash\tAFR\nbirch\tEUR\n",
            lambda path: query("chr1", "--attributes", path, "--to", "svg", "--drawing", "rows"),
        ),
        "workload": (json.dumps([workload], indent=1) + "\n", verified),
    }[request.param]


def test_a_file_as_people_save_it_gives_the_clean_files_result(reading, tmp_path):
    text, read = reading
    (tmp_path / "clean").write_text(text)
    expected = read(tmp_path / "clean")
    assert expected
    for how, change in SAVED.items():
        path = tmp_path / f"données, {how}.txt"
        path.write_bytes(change(text).encode())
        assert read(path) == expected, how


@pytest.mark.parametrize(
    "bed",
    [
        "chrom\tchromStart\tchromEnd\tname\nchr1\t5\t9\tone\nchr1\t20\t30\n",
        "track\tname=x\nbrowser position chr1:1-9\nchrom start stop\nchr1 5 9\tone\t0\t+\nchr1\t20\t30\t\t0\t+\n",
        'chr1\t\t5\t\t9\t"one"\nchr1\t7\t7\tan insertion\nchr1   20   30   .\n',
    ],
    ids=["heading", "settings, spaces and an empty name", "aligned, and a point"],
)
def test_bed_is_read_as_its_specification_and_its_users_write_it(pngr, encoded, bed):
    query = ["query", encoded(SMALL), "--bed", "-", "--to", "bed"]
    found = pngr(*query, input=bed)
    assert found.stdout == pngr(*query, input="chr1\t5\t9\tone\nchr1\t20\t30\n").stdout
    assert ("line 2: chr1:7-7 lies between two bases" in found.stderr) == ("insertion" in bed)


@pytest.mark.parametrize("numbers", ["1 200\t1 300", "1e+05\t2e+05", "1.000\t2.000"])
def test_a_bed_line_with_doubtful_numbers_is_refused(pngr, encoded, numbers):
    assert "plain digits" in pngr.fails("query", encoded(SMALL), "--bed", "-", input=f"chr1\t{numbers}\n")


@pytest.mark.parametrize("table", ["Sample ID\torigin\nash\tAFR\n", '"sample","origin"\n"ash","AFR"\n', "name\nash\n"])
def test_a_table_of_samples_may_have_a_heading(pngr, encoded, table):
    query = ["query", encoded(SMALL), "chr1", "--to", "bed", "--samples"]
    assert pngr(*query, "-", input=table).stdout == pngr(*query, "ash").stdout


def test_a_gene_may_have_its_accession_for_a_type(pngr, tmp_path):
    genes = "chr1\t.\tSO:0000704\t2\t9\t.\t+\t.\tID=G1\n"
    pngr("encode", SMALL, tmp_path / "out.pngr", "--annotations", "-", input=genes)
    assert pngr("search", tmp_path / "out.pngr", "G1").stdout == "chr1\t1\t9\tG1\n"


@pytest.mark.parametrize(
    ("gfa", "words"),
    [(SMALL.read_text()[:-3], "stops inside this walk, 10 bases"), ("S\t1\tA\nP\tx\t1+;1+\t*\n", "has a jump")],
    ids=["cut short", "jump"],
)
def test_a_gfa_that_cannot_be_held_whole_is_refused(pngr, tmp_path, gfa, words):
    assert words in pngr.fails("encode", "-", tmp_path / "out.pngr", input=gfa)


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


def test_samtools_indexes_a_fasta_whose_last_row_is_empty(pngr, tool, encoded, tmp_path):
    pngr("query", encoded(SMALL), "chr1:21-26", "-o", tmp_path / "rows.fasta")
    assert (tmp_path / "rows.fasta").read_bytes().endswith(b"strand=+\n\r\n")
    tool("samtools")("faidx", tmp_path / "rows.fasta")
    assert (tmp_path / "rows.fasta.fai").read_text().startswith("REF#0#chr1:21-26\t5\t")
