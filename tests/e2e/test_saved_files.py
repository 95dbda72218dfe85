"""Files as people save them give the clean file's result, or a message that names the cause."""

import bz2
import gzip
import json
import re

import pytest
from harness import CASES, FIXTURES

SMALL = CASES / "named-haplotypes.gfa"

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
    (tmp_path / "packed").write_bytes(gzip.compress(text.encode()))
    assert read(tmp_path / "packed") == expected


def test_a_file_that_cannot_be_read_as_it_was_saved_gets_the_cause(reading, tmp_path):
    text, read = reading
    causes = {
        "UTF-16": text.encode("utf-16"),
        "carriage return": (2 * text).replace("\n", "\r").encode(),
        "bzip2": bz2.compress(text.encode()),
    }
    for cause, content in causes.items():
        (tmp_path / "saved").write_bytes(content)
        with pytest.raises(AssertionError, match=f"status 1\npngr: .*saved: .*{cause}"):
            read(tmp_path / "saved")


@pytest.mark.parametrize("line", ["track name=x", "type\tname\tsequence"], ids=["track", "heading"])
def test_a_line_above_a_gfa_is_quoted_in_the_refusal(pngr, tmp_path, line):
    message = pngr.fails("encode", "-", tmp_path / "out.pngr", input=f"{line}\n{SMALL.read_text()}")
    assert f'line 1: a GFA line starts with a capital letter and a tab, but this is "{line[:4]}' in message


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


@pytest.mark.parametrize(
    "genes",
    [
        "track name=x\nchr1\t.\tgene\t2\t9\t.\t+\t.\tID=G1\n",
        "seqid\tsource\ttype\tstart\tend\tscore\tstrand\tphase\tattributes\nchr1\t.\tgene\t2\t9\t.\t+\t.\tID=G1\n",
        'chr1\t.\tgene\t2\t9\t.\t+\t.\t"ID=G1;Note=a,b"\n',
        "chr1\t.\tSO:0000704\t2\t9\t.\t+\t.\tID=G1\n",
    ],
    ids=["track", "heading", "quoted", "an accession for a type"],
)
def test_gff3_is_read_as_its_specification_and_its_users_write_it(pngr, tmp_path, genes):
    pngr("encode", SMALL, tmp_path / "out.pngr", "--annotations", "-", input=genes)
    assert pngr("search", tmp_path / "out.pngr", "G1").stdout == "chr1\t1\t9\tG1\n"


@pytest.mark.parametrize(
    ("gfa", "words"),
    [(SMALL.read_text()[:-3], "stops inside this walk, 10 bases"), ("S\t1\tA\nP\tx\t1+;1+\t*\n", "has a jump")],
    ids=["cut short", "jump"],
)
def test_a_gfa_that_cannot_be_held_whole_is_refused(pngr, tmp_path, gfa, words):
    assert words in pngr.fails("encode", "-", tmp_path / "out.pngr", input=gfa)
