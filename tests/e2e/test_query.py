"""The `query` command: regions as typed, lists, options and failures."""

import gzip
import json
import random
import signal
import subprocess

import pytest
from harness import CASES, EXAMPLE, FIXTURES
from origin import Origin
from plain_regions import Graph, fasta_rows, vcf_records


@pytest.fixture(scope="module")
def example(encoded):
    return encoded(EXAMPLE, "--annotations", EXAMPLE.with_suffix(".gff3"))


@pytest.fixture(scope="module")
def small(encoded):
    return encoded(CASES / "named-haplotypes.gfa")


def first_row(result):
    name, start, end, *_ = result.stdout.split("\t")
    return name, int(start), int(end)


@pytest.mark.parametrize(
    "typed",
    [
        "chr1:101200-108900",
        " chr1 : 101,200 - 108,900 ",
        "1:101_200..108_900",
        "CHR1:101 200\u2013108\u00a0900",
        "chr1\t101200\t108900",
        "chr1 101,200-108,900",
        "ref#Chr1:101.2kb-108.9k",
        "REF#0#chr1:101200-108900",
        "REF chr1:101200-108900",
        "{chr1}:101200-108900",
        "BIRCH1",
        "betula",
    ],
)
def test_regions_as_people_type_them(pngr, example, typed):
    assert first_row(pngr("query", example, typed, "--to", "bed")) == ("REF#0#chr1", 101200, 108900)


def test_short_forms(pngr, small):
    forms = {"chr1:7": ("REF#0#chr1", 7, 8), "chr1:7-": ("REF#0#chr1", 7, 36), "ctgB": ("ash#2#ctgB", 2000, 2036)}
    for typed, row in forms.items():
        assert first_row(pngr("query", small, typed, "--to", "bed")) == row


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("chr3:1-2", 1, "nearest: REF#0#chr1"),
        ("BIRCH3", 1, "nearest: BIRCH1, BIRCH2"),
        ("chr1:9-5", 2, "0-based and half-open"),
        ("chr1:5-5", 2, "0-based and half-open"),
        ("chr1:abc", 2, "'abc' is no range"),
        ("chr1:-5-10", 2, "is no range"),
        ("chr1:99999999999999999999999-", 1, "not covered"),
        ("", 2, "empty"),
    ],
)
def test_a_bad_region_says_why(pngr, example, typed, status, words):
    assert words in pngr.fails("query", example, typed, status=status)


@pytest.mark.parametrize("version", [1, 2])
def test_one_of_several_regions_may_lie_on_no_path(pngr, encoded, version):
    archive, covered, beyond = encoded(EXAMPLE, "--format", version), "chr1:1000-2000", "chr1:900000-900100"
    graph = pngr("query", archive, beyond, covered)
    assert graph.stdout == pngr("query", archive, covered).stdout and "not covered" in graph.stderr
    empty, full = pngr("query", archive, beyond, covered, "--to", "json").stdout.splitlines(keepends=True)
    assert json.loads(empty)["nodes"] == [] and json.loads(empty)["gaps"] == [{"start": 900000, "end": 900100}]
    assert full == pngr("query", archive, covered, "--to", "json").stdout


def test_an_ambiguous_name_gets_the_choices(pngr, encoded):
    archive = encoded(FIXTURES / "diploid-reference.gbz")
    assert "REF#1#chr1, REF#2#chr1" in pngr.fails("query", archive, "chr1:0-10", status=2)
    assert first_row(pngr("query", archive, "REF#2#chr1:0-10", "--to", "bed"))[0] == "REF#2#chr1"


def test_coordinates_pass_32_bits(pngr, encoded):
    archive = encoded(FIXTURES / "coordinates-past-32-bits.gbz")
    assert first_row(pngr("query", archive, "chr1:4294967290-4294967300", "--to", "bed"))[1:] == (2**32 - 6, 2**32 + 4)
    assert all(record.pos > 4294967000 for record in vcf_records(pngr("query", archive, "chr1", "--to", "vcf").stdout))


@pytest.mark.parametrize("to", ["bed", "fasta", "vcf", "json"])
def test_many_regions_come_in_input_order_on_any_threads(pngr, example, to):
    rng = random.Random(to)
    intervals = [(rng.choice(["chr1", "chr2"]), start, start + 300) for start in rng.sample(range(190_000), 12)]
    intervals.insert(5, ("chr1", 0, 120_000))  # more than a thread makes ahead of its turn
    bed = "".join("\t".join(map(str, interval)) + "\n" for interval in intervals)

    def body(*arguments, **options):
        lines = pngr("query", example, *arguments, "--to", to, **options).stdout.splitlines()
        return [line for line in lines if not line.startswith("#")]

    expected = [line for name, start, end in intervals for line in body(f"{name}:{start}-{end}")]
    for threads in (1, 3):
        assert body("--bed", "-", "--threads", threads, input=bed) == expected


def test_a_bed_file_shares_its_reads(pngr, example):
    bed = "".join(f"chr1\t{start}\t{start + 100}\n" for start in range(0, 390_000, 1000))
    with Origin() as origin:
        found = pngr("query", origin.url(example), "--bed", "-", "--to", "bed", "--stats", input=bed)
        assert len(origin.requests) <= 8 and origin.bytes_sent() < example.stat().st_size
        assert json.loads(found.stderr.splitlines()[-1])["requests"] == len(origin.requests)


def test_bed_files_as_people_save_them(pngr, small, tmp_path):
    clean = pngr("query", small, "--bed", "-", "--to", "bed", input="chr1\t5\t9\tone\nchr1\t20\t30\n").stdout
    assert [line.split("\t")[3] for line in clean.splitlines()] == ["one"] * 5 + ["chr1:20-30"] * 5
    messy = "\ufefftrack name=x\r\n# note\r\n\r\nchr1 5  9 one\r\nchr1\t900\t910\r\nchr1\t20\t30\t.\t0\t+ "
    (tmp_path / "in.bed.gz").write_bytes(gzip.compress(messy.encode()))
    found = pngr("query", small, "--bed", tmp_path / "in.bed.gz", "--to", "bed")
    assert found.stdout == clean and "900-910 is not covered" in found.stderr
    for line, words in {"chr1\t5": "2 fields", "chrom\tstart\tend": "heading", "chrU\t1\t2": "nearest"}.items():
        message = pngr.fails("query", small, "--bed", "-", input=f"chr1\t1\t2\n{line}\n")
        assert "line 2" in message and words in message


def test_samples_come_from_a_list_or_a_file(pngr, small, tmp_path):
    def names(samples):
        found = pngr("query", small, "chr1:5-31", "--to", "fasta", "--samples", samples, cwd=tmp_path)
        return [row[0] for row in fasta_rows(found.stdout)]

    (tmp_path / "names.txt").write_text("# chosen\r\nASH\tAFR\r\nbirch#2\r\n")
    (tmp_path / "ash").write_text("birch\n")
    assert names("ash, birch#2") == names("names.txt") == ["ash#1#ctgA", "ash#2#ctgB", "birch#2#ctgD"]
    assert names("ash") == ["ash#1#ctgA", "ash#2#ctgB"]
    assert "nearest: birch" in pngr.fails("query", small, "chr1", "--samples", "brich")
    (record,) = vcf_records(pngr("query", small, "chr1", "--to", "vcf", "--samples", "birch#2").stdout)
    assert record.calls == {"birch": "1"}


def test_identical_sequences_collapse(pngr, small):
    assert pngr("query", small, "chr1:5-31", "--to", "fasta", "--collapse").stdout.splitlines()[::2] == [
        ">REF#0#chr1:5-31 strand=+ count=2 members=REF#0#chr1:5-31,ash#2#ctgB:2005-2031",
        ">ash#1#ctgA:105-126 strand=+ count=2 members=ash#1#ctgA:105-126,birch#1#ctgC:5-26",
        ">birch#2#ctgD:55-76 strand=+ count=1 members=birch#2#ctgD:55-76",
    ]
    assert "only FASTA" in pngr.fails("query", small, "chr1", "--collapse", status=2)


@pytest.mark.parametrize("options", [(), ("--paths", "P"), ("--nodes",)])
def test_a_regions_gfa_encodes_again(pngr, example, tmp_path, options):
    regions = ["chr1:100000-104000", "chr2:5000-6000"]
    pngr("query", example, *regions, "-o", tmp_path / "part.gfa", *options)
    pngr("encode", tmp_path / "part.gfa", tmp_path / "part.pngr")
    again, first = (pngr("query", one, *regions, "--to", "fasta") for one in (tmp_path / "part.pngr", example))
    assert again.stdout == first.stdout


def test_several_regions_make_one_graph(pngr, example):
    regions = ["chr1:1000-2000", "chr1:1500-2500", "chr1:1000-2000"]
    text = pngr("query", example, *regions).stdout
    assert len(set(text.splitlines())) == len(text.splitlines())
    apart = {walk for region in regions for walk in Graph(pngr("query", example, region).stdout).whole_walks()}
    assert Graph(text).whole_walks() == sorted(apart)


def test_the_extension_chooses_the_format(pngr, small, tmp_path):
    for name, start in {"a.FA": b">", "a.bed": b"REF", "a.vcf.gz": b"##file", "a.json": b"{", "a.txt": b"H\t"}.items():
        pngr("query", small, "chr1", "-o", tmp_path / name)
        content = (tmp_path / name).read_bytes()
        assert (gzip.decompress(content) if name.endswith(".gz") else content).startswith(start)
    for name, advice in {"a.PNG": ".svg", "a.pdf": ".svg", "a.bcf": ".vcf"}.items():
        assert advice in pngr.fails("query", small, "chr1", "-o", tmp_path / name, status=2)
        assert not (tmp_path / name).exists()
        pngr("query", small, "chr1", "-o", tmp_path / name, "--to", "gfa")
    assert "the archive" in pngr.fails("query", small, "chr1", "-o", small, status=2)


def test_format_1_points_to_format_2_for_whole_haplotypes(pngr, encoded):
    archive = encoded(FIXTURES / "plain.gbz", "--format", 1)
    for to in ("fasta", "bed", "vcf"):
        assert "format 2" in pngr.fails("query", archive, "chr1", "--to", to)


def test_a_closed_pipe_ends_it_quietly(pngr, example):
    command = pngr.command("query", example, "chr1", "--to", "fasta")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(1) == b">"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)


@pytest.mark.parametrize("to", ["fasta", "gfa", "vcf"])
@pytest.mark.parametrize("options", [(), ("--samples", "ALT")])
def test_thousands_of_tiles_give_the_same_text_as_a_few(pngr, encoded, to, options):
    many = encoded(EXAMPLE, "--window-size", 128, "--min-window-size", 1)
    texts = [pngr("query", archive, "chr2", "--to", to, *options).raw for archive in (many, encoded(EXAMPLE))]
    assert sorted(texts[0].splitlines()) == sorted(texts[1].splitlines())
