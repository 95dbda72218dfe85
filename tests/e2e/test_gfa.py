"""GFA as tools write it and as people save it."""

import gzip

import pytest
from gfa_model import parse
from harness import CASES, FIXTURES

SEGMENTS = "S\t1\tACGT\nS\t2\tGG\nS\t3\tT\n"
CLEAN = f"H\tVN:Z:1.1\tRS:Z:REF\n{SEGMENTS}L\t1\t+\t2\t-\t0M\nW\tREF\t0\tchr1\t5\t11\t>1<2\nP\tp\t2+,1-\t*\n"


@pytest.fixture
def through(pngr, tmp_path):
    """Encodes a text from standard input; gives what `export` then prints, and the encoder's notes."""

    def run(text, *options):
        notes = pngr("encode", "-", tmp_path / "a.pngr", "--force", input=text).stderr
        return pngr("export", tmp_path / "a.pngr", *options).stdout, notes

    return run


def walks(text):
    return [line.split("\t")[1:] for line in text.splitlines() if line[0] == "W"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        "# a comment\n\n" + CLEAN.replace("\n", " \t\n\n"),
        CLEAN.rstrip(),
        "\n".join(reversed(CLEAN.splitlines()[:-2])) + "\n" + "\n".join(CLEAN.splitlines()[-2:]),
        CLEAN.replace("\t0M", "").replace("\t*", ""),
        CLEAN.replace("\t*", "\t2M,4M"),
        CLEAN.replace("L\t1\t+\t2\t-\t0M\n", ""),
        CLEAN + "L\t2\t+\t1\t-\t*\n",
        CLEAN.replace("\t11\t", "\t*\t"),
        gzip.compress(CLEAN[:30].encode()) + gzip.compress(CLEAN[30:].encode()),
    ],
    ids=[
        "crlf",
        "bom",
        "blanks",
        "no-newline",
        "order",
        "no-overlaps",
        "step-lengths",
        "no-links",
        "link-twice",
        "no-end",
        "gzip-members",
    ],
)
def test_an_untidy_file_gives_the_clean_files_graph(text, through):
    assert through(text)[0] == CLEAN


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("chrM", "* 0 chrM 0"),
        ("GRCh38#chr6", "GRCh38 0 chr6 0"),
        ("HG002#2#chr6", "HG002 2 chr6 0"),
        ("HG002#2#chr6#500", "HG002 2 chr6 500"),
        ("HG002#2#chr6#x", "HG002 2 chr6#x 0"),
        ("HG002#mat#chr6", "HG002 0 mat#chr6 0"),
        ("HG002#2#chr6#0[70]", "HG002 2 chr6 70"),
        ("GRCh38#0#chr6[100-106]", "GRCh38 0 chr6 100"),
        ("GRCh38#chr6:100-106", "GRCh38 0 chr6 100"),
        ("chr6:101-106", "* 0 chr6 100"),
        ("chr6:100-200", "* 0 chr6:100-200 0"),
        ("HLA-A*01:02", "* 0 HLA-A*01:02 0"),
        ("#1#", "* 0 #1# 0"),
    ],
)
def test_a_p_lines_name_gives_sample_haplotype_contig_and_start(name, fields, through):
    text = f"{SEGMENTS}P\t{name}\t1+,2+\t*\n"
    assert walks(through(text, "--paths", "W")[0])[0][:4] == fields.split()
    assert f"P\t{name}\t1+,2+\t*\n" in through(text)[0]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("S\t4\tA\tDP:i:3", "DP tags on S lines"),
        ("J\t1\t+\t2\t+\t100", "J lines"),
        ("P\tq:1-4\t1+\t*", "line 8: the path is one base longer"),
        ("P\tq:1-40\t1+\t*", "line 8: the path's length does not fit"),
        ("W\ts\t1\tc\t0\t9\t>1", "line 8: the walk's length"),
    ],
)
def test_what_is_left_out_or_reinterpreted_is_said(line, note, through):
    assert note in through(f"{CLEAN}{line}\n")[1]
    assert through(CLEAN)[1] == ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("L\t1\t+\t2\t+\t3M", "overlap"),
        ("P\tq\t1+,2+\t1M", "overlap"),
        ("S\t2\tA", "already defined on line 3"),
        ("S\t4\t*", "sequence"),
        ("S\t4\tAC-T", "base 2"),
        ("S\t4", "no sequence"),
        ("S 4 ACGT", "needs tabs"),
        ("S\t4\tAC\tGT", "not a tag"),
        ("L\t1\t+\t9\t+\t0M", 'segment "9"'),
        ("L\t1\t>\t2\t+\t0M", "+ or -"),
        ("P\tq\t1+,x+\t*", 'segment "x"'),
        ("P\tq\t1+,2\t*", "11+,12-"),
        ("P\tp\t1+\t*", "already on line 7"),
        ("W\tREF\t0\tchr1\t5\t9\t>1", "already on line 6"),
        ("W\ts\t1\tc\t0\t4\t1>2", ">11<12"),
        ("W\ts\t1\tc\t0\t4\t>1>", ">11<12"),
        ("W\ts\t1\tc\t0\t4\t>01", 'segment "01"'),
        ("W\ts\tone\tc\t0\t4\t>1", "haplotype"),
        ("W\ts\t1\tc\t-1\t4\t>1", "start"),
        ("W\ts\t1\tc\t0\t4", "no steps"),
        ("Z\ts\t1\tc\t0\t4\t>1", "compressed walks"),
        ("H\tVN:Z:2.0", "GFA 2"),
        (">chr1", "capital letter"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_nothing_is_left(line, cause, pngr, tmp_path):
    message = pngr.fails("encode", "-", tmp_path / "a.pngr", input=f"{CLEAN}{line}\n")
    assert "standard input: line 8: " in message
    assert cause in message
    assert not list(tmp_path.iterdir())


def test_overlaps_and_empty_files_are_refused_by_name(pngr, tmp_path):
    assert "overlap" in pngr.fails("encode", CASES / "overlaps.gfa", tmp_path / "a.pngr")
    assert "no S line" in pngr.fails("encode", "-", tmp_path / "a.pngr", input="H\tVN:Z:1.0\n")


def test_a_graph_with_no_path_or_an_empty_one_comes_back(through):
    for text in (f"H\tVN:Z:1.0\n{SEGMENTS}L\t1\t+\t3\t+\t0M\n", CLEAN + "P\tnone\t*\t*\nW\ts\t1\tc\t7\t7\t*\n"):
        assert through(text)[0] == text


@pytest.mark.parametrize("prefix", ["", "node-"])
@pytest.mark.parametrize("kind", "PW")
def test_a_line_of_megabytes_is_cut_between_steps(kind, prefix, through):
    names = [f"{prefix}{number}" for number in (7, 99_999, 1_234_567)]
    steps = [(names[number * number % 7 % 3], number % 5 == 0) for number in range(150_000)]
    walk = "".join("><"[reverse] + name for name, reverse in steps)
    path = ",".join(name + "+-"[reverse] for name, reverse in steps)
    line = f"P\tp\t{path}\t*\n" if kind == "P" else f"W\ts\t1\tc\t0\t{len(steps)}\t{walk}\n"
    assert through("".join(f"S\t{name}\tA\n" for name in names) + line)[0].endswith(line)


RGFA = """\
S\ts1\tACGT\tSN:Z:{0}\tSO:i:0\tSR:i:0
S\ts4\tCCC\tSN:Z:{1}\tSO:i:500\tSR:i:1
S\ts3\tTT\tSN:Z:{0}\tSO:i:5\tSR:i:0
S\ts2\tG\tSN:Z:{0}\tSO:i:4\tSR:i:0
S\ts5\tA\tSN:Z:{1}\tSO:i:900\tSR:i:1
L\ts1\t+\ts2\t+\t0M
L\ts2\t+\ts3\t+\t0M
L\ts1\t+\ts4\t+\t0M
L\ts4\t+\ts3\t+\t0M
L\ts3\t+\ts5\t-\t0M
"""


@pytest.mark.parametrize(
    ("names", "reference", "other", "tag"),
    [(("chr1", "tig"), "* 0 chr1", "* 0 tig", set()), (("hg#0#chr1", "ash#1#tig"), "hg 0 chr1", "ash 1 tig", {"hg"})],
)
def test_rgfa_tags_stand_in_for_paths(names, reference, other, tag, through, pngr, tmp_path):
    text, notes = through(RGFA.format(*names), "--paths", "W")
    assert [" ".join(walk) for walk in walks(text)] == [
        f"{reference} 0 7 >s1>s2>s3",
        f"{other} 500 503 >s4",
        f"{other} 900 901 >s5",
    ]
    assert (parse(text).links, parse(text).references, notes) == (parse(RGFA).links, tag, "")
    assert "CGTGT" in pngr("query", tmp_path / "a.pngr", "chr1:1-6", "--to", "fasta").stdout


@pytest.mark.parametrize("name", ["ordinary", "cycles", "inversion-hairpin", "long-deletion", "sparse-ids"])
def test_format_1_answers_alike_from_a_gfa_and_its_gbz(name, pngr, encoded):
    gbz = FIXTURES / ("ordinary.v1.gbz" if name == "ordinary" else f"{name}.gbz")
    archives = [encoded(source, "--format", 1, "--path-membership") for source in (FIXTURES / f"{name}.gfa", gbz)]
    pngr("verify", archives[0], "--against", FIXTURES / f"{name}.gfa")
    first, second = (pngr("query", archive, "chr1", "--to", "json").json() for archive in archives)
    assert first["canonical_hash"] == second["canonical_hash"]
