"""The small cases in tests/data/cases, each with the answer that a user should see."""

import gzip
import shutil

import pytest
from harness import CASES, FIXTURES
from plain_regions import Graph, fasta_rows, vcf_records


@pytest.fixture
def ask(pngr, encoded):
    def query(case, region, to, *encoding):
        return pngr("query", encoded(CASES / f"{case}.gfa", *encoding), region, "--to", to)

    return query


def variants(result):
    return [(record.pos, *record.alleles, record.calls) for record in vcf_records(result.stdout)]


def test_identical_haplotypes_keep_their_names_and_coordinates(ask):
    assert fasta_rows(ask("named-haplotypes", "chr1:5-31", "fasta").stdout) == [
        ("REF#0#chr1", 5, 31, "+", "CAGGCTAAGCTTGCATCCGTAGTCAG"),
        ("ash#1#ctgA", 105, 126, "+", "CAGGCCAAGCTTGCATGTCAG"),
        ("ash#2#ctgB", 2005, 2031, "+", "CAGGCTAAGCTTGCATCCGTAGTCAG"),
        ("birch#1#ctgC", 5, 26, "+", "CAGGCCAAGCTTGCATGTCAG"),
        ("birch#2#ctgD", 55, 76, "+", "CAGGCTAAGCTTGCATGTCAG"),
    ]
    deletion = variants(ask("named-haplotypes", "chr1:5-31", "vcf"))[-1]
    assert deletion == (21, "TCCGTA", "T", {"ash": "1|0", "birch": "1|1"})


@pytest.mark.parametrize("name", ["ordinary", "long-deletion"])
@pytest.mark.parametrize("to", ["fasta", "vcf", "gfa"])
def test_a_gbz_answers_as_its_gfa_does(pngr, encoded, name, to):
    sources = [FIXTURES / f"{name}.gfa", min(FIXTURES.glob(f"{name}*.gbz"))]
    from_gfa, from_gbz = (pngr("query", encoded(source), "chr1", "--to", to).stdout for source in sources)
    assert sorted(from_gfa.splitlines()) == sorted(from_gbz.splitlines())


def test_a_split_reference_is_never_joined(pngr, encoded, ask):
    assert fasta_rows(ask("split-reference", "chr1:1005-1015", "fasta").stdout) == [
        ("REF#0#chr1", 1005, 1015, "+", "GAAGTACATG"),
        ("cedar#1#ctgA", 33, 43, "+", "GAAGTGCATG"),
    ]
    assert variants(ask("split-reference", "chr1:1005-1015", "vcf")) == [(1011, "A", "G", {"cedar": "1"})]
    across = ask("split-reference", "chr1:15-1015", "fasta")
    assert fasta_rows(across.stdout)[:2] == [
        ("REF#0#chr1", 15, 20, "+", "CATCA"),
        ("REF#0#chr1", 1000, 1015, "+", "GACCTGAAGTACATG"),
    ]
    assert "20-1000 is not covered" in across.stderr
    assert "not covered" in pngr.fails("query", encoded(CASES / "split-reference.gfa"), "chr1:500-600")


def test_pggb_names_give_samples_and_coordinates(ask):
    assert fasta_rows(ask("pggb-names", "chr6:1005-1026", "fasta", "--sample", "ref").stdout)[1:] == [
        ("GENE-X*01:02", 5, 16, "+", "CGGACGGGATA"),
        ("oak#1#tig7", 505, 526, "+", "CGGACGCTTAGACGTCGGATA"),
        ("oak#2#tig9", 45, 56, "+", "CGGACAGGATA"),
    ]
    own = fasta_rows(ask("pggb-names", "chr6:1005-1026", "fasta", "--sample", "ref").stdout)[0]
    assert own[1:] == (1005, 1026, "+", "CGGACACTTAGACGTCGGATA")
    for region, start in (("GENE-X*01:02", 0), ("GENE-X*01:02:5-16", 5)):
        assert fasta_rows(ask("pggb-names", region, "fasta", "--sample", "ref").stdout)[0][:2] == (
            "GENE-X*01:02",
            start,
        )


def test_a_long_segment_keeps_the_files_names(ask):
    rows = fasta_rows(ask("long-segment", "chr1:2495-2506", "fasta").stdout)
    assert rows == [("REF#0#chr1", 2495, 2506, "+", "CACTTACCTGA"), ("elm#1#ctgA", 2495, 2506, "+", "CACTTGCCTGA")]
    (record,) = vcf_records(ask("long-segment", "chr1:2495-2506", "vcf").stdout)
    assert (record.pos, record.alleles, record.info["AT"]) == (2501, ["A", "G"], ">1>2>4,>1>3>4")
    assert "\nS\t2\tA\nS\t3\tG\n" in ask("long-segment", "chr1:2495-2506", "gfa").stdout


def test_a_piece_of_a_segment_that_a_gbz_cut_says_which_it_is(pngr, encoded):
    whole = Graph((FIXTURES / "long-segments-iupac.gfa").read_text()).nodes
    gfa = pngr("query", encoded(FIXTURES / "long-segments-iupac.gbz"), "chr1:1500-1600").stdout
    ((_, name, bases, segment, offset),) = [line.split("\t") for line in gfa.splitlines() if "SN:Z:" in line]
    start = int(offset.removeprefix("SO:i:"))
    assert name == f"{segment[5:]}:{start}-{start + 1024}" and bases == whole[segment[5:]][start : start + 1024]


def test_a_long_insertion_stays_whole(ask):
    nodes = Graph((CASES / "long-insertion.gfa").read_text()).nodes
    inserted = "".join(nodes[str(node)] for node in range(2, 14))
    assert fasta_rows(ask("long-insertion", "chr1:5-15", "fasta").stdout) == [
        ("REF#0#chr1", 5, 15, "+", "GACCATGGCA"),
        ("fir#1#ctgA", 305, 915, "+", f"GACCA{inserted}TGGCA"),
        ("fir#2#ctgB", 5, 15, "+", "GACCATGGCA"),
    ]
    assert Graph(ask("long-insertion", "chr1:5-15", "gfa").stdout).nodes == nodes


def test_a_reversed_contig_is_turned_and_is_no_inversion(ask):
    assert fasta_rows(ask("reverse-strand", "chr1:107-116", "fasta").stdout) == [
        ("REF#0#chr1", 107, 116, "+", "ACCTGATCA"),
        ("hazel#1#ctgA", 705, 714, "-", "ACCGGATCA"),
        ("hazel#2#ctgB", 27, 36, "+", "ACCGGATCA"),
    ]
    assert fasta_rows(ask("reverse-strand", "hazel#1#ctgA:705-714", "fasta").stdout)[0][4] == "TGATCCGGT"
    assert variants(ask("reverse-strand", "chr1:107-116", "vcf")) == [(111, "T", "G", {"hazel": "1|1"})]


def test_lines_in_any_order_come_out_in_order(ask):
    rows = fasta_rows(ask("line-order", "chr1:5-16", "fasta").stdout)
    assert rows == [("REF#0#chr1", 5, 16, "+", "GTCCAGACGAT"), ("ivy#1#ctgA", 15, 26, "+", "GTCCATACGAT")]
    assert "".join(line[0] for line in ask("line-order", "chr1", "gfa").stdout.splitlines()) == "HSSSSLLLLWW"


def test_a_haplotype_that_does_not_cross_a_site_is_missing_there(ask):
    found = ask("missing-haplotype", "chr1", "vcf")
    assert variants(found) == [
        (11, "G", "A", {"larch": "1|0", "maple": "1", "pine": "0|1|."}),
        (21, "AGGTC", "A", {"larch": "1|.", "maple": "0", "pine": "0|1|1"}),
    ]
    assert [vcf_records(found.stdout)[1].info[key] for key in ("AC", "AN", "AF")] == ["3", "5", "0.6"]
    assert "##contig=<ID=chr1,length=35>" in found.stdout


@pytest.mark.parametrize("packed", [False, True])
def test_ensembl_genes_are_regions(ask, tmp_path, packed):
    genes = tmp_path / ("genes.gff3.gz" if packed else "genes.gff3")
    with open(CASES / "ensembl-style.gff3", "rb") as plain, (gzip.open if packed else open)(genes, "wb") as copy:
        shutil.copyfileobj(plain, copy)
    places = {"ALDER1": (2, 14), "TOYG0001": (2, 14), "TOYG0002": (15, 20), "LINCTOY": (21, 28), "alder1p": (29, 36)}
    for gene, (start, end) in places.items():
        bed = ask("named-haplotypes", gene, "bed", "--annotations", genes).stdout
        assert bed.startswith(f"REF#0#chr1\t{start}\t{end}\t{gene}\t.\t+\n")
