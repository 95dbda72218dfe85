"""GFF3 files as they really come, the gene indexes, and `pngr search`."""

import gzip
import random
import string

import pytest
from harness import CASES, EXAMPLE, FIXTURES, ROOT

GRAPH = FIXTURES / "ordinary.v1.gbz"
THREE = ["chr1\t1000\t4000\tALPHA", "chr1\t15000\t18000\tBETA", "chr2\t100\t600\tGAMMA"]
both_formats = pytest.mark.parametrize("version", [1, 2])


def row(contig, first, last, attributes, kind="gene", strand="+"):
    return f"{contig}\ttest\t{kind}\t{first}\t{last}\t.\t{strand}\t.\t{attributes}\n"


@pytest.fixture
def index(pngr, tmp_path):
    """Encodes with a GFF3 (a path or its text) and returns what was said; the archive is `index.archive`."""

    def encode(genes, *options, graph=GRAPH, status=0):
        if isinstance(genes, str | bytes):
            (tmp_path / "génes 1.gff3").write_bytes(genes.encode() if isinstance(genes, str) else genes)
            genes = tmp_path / "génes 1.gff3"
        return pngr("encode", graph, encode.archive, "--force", "--annotations", genes, *options, status=status).stderr

    encode.archive = tmp_path / "out.pngr"
    encode.search = lambda *arguments: pngr("search", encode.archive, *arguments).stdout.splitlines()
    encode.all = lambda: sorted(encode.search())
    return encode


def linear_graph(folder, contig, start, length):
    path = folder / "linear.gfa"
    path.write_text(
        f"H\tVN:Z:1.1\tRS:Z:REF\nS\t1\t{'A' * length}\nW\tREF\t0\t{contig}\t{start}\t{start + length}\t>1\n"
    )
    return path


@both_formats
@pytest.mark.parametrize(
    "name",
    [".gff3", ".gff3.gz", *(f"-{n}.gff3" for n in ["crlf", "bom", "fasta", "no-chr-prefix", "latin1", "bare-percent"])],
)
def test_untidy_files_give_the_clean_result(index, name, version):
    assert "indexed 3 genes" in index(FIXTURES / f"genes{name}", "--format", version)
    assert index.all() == THREE


@both_formats
def test_finds_by_name_id_alias_and_prefix(pngr, index, version):
    index(FIXTURES / "genes-ncrna.gff3", "--format", version)
    assert len(index.all()) == 5
    for name in ["ALPHA", " alpha ", "gene:G1", "ALF"]:
        assert index.search(name) == THREE[:1]
    assert index.search("al", "--prefix") == [THREE[0], "chr1\t7000\t8000\tALPHAP1"]
    assert index.search("gene:", "--prefix", "--contig", "chr2") == THREE[2:]
    assert "--prefix finds ALPHA, ALPHAP1" in pngr.fails("search", index.archive, "ALP")
    cut = pngr("search", index.archive, "gene:", "--prefix", "--limit", 2, "--json")
    assert cut.json()["truncated"]
    assert [hit["strand"] for hit in cut.json()["hits"]] == ["forward", "reverse"]
    assert "raise --limit" in cut.stderr


def test_a_gene_past_the_end_is_counted(index):
    assert "skipped 1 gene not within" in index(FIXTURES / "genes-past-end.gff3", "--format", 1)
    assert index.all() == THREE
    assert "clipped 1 gene" in index(FIXTURES / "genes-past-end.gff3")
    assert index.search("DELTA")[0].startswith("chr2\t900\t")


@both_formats
def test_ensembl_style_needs_no_editing(index, version):
    genes = gzip.compress((CASES / "ensembl-style.gff3").read_bytes())
    assert "'1' as 'chr1'" in index(genes, "--format", version, graph=CASES / "named-haplotypes.gfa")
    places = {"ALDER1": "2\t14", "TOYG0001": "2\t14", "TOYG0002": "15\t20", "LINCTOY": "21\t28", "ALDER1P": "29\t36"}
    for name, place in places.items():
        assert index.search(name)[0].startswith(f"chr1\t{place}\t")


def test_contigs_match_by_rule_by_region_rows_and_by_table(index, tmp_path):
    genes = row("NC_000001.11", 1, 9, "ID=a") + row("REF#0#chr2", 1, 9, "ID=b")
    genes += row("BK1.2", 1, 30000, "Name=1;genome=chromosome", "region") + row("BK1.2", 11, 19, "ID=c")
    genes += row("NT_1.1", 1, 500, "Name=1;chromosome=1;genome=genomic", "region") + row("NT_1.1", 1, 9, "ID=scaffold")
    genes += row("odd", 21, 29, "ID=d") + row("chr1", 1, 9, ".")
    said = index(genes)
    assert "skipped 2 genes on 'NT_1.1', 'odd'" in said
    assert "skipped 1 gene with no ID" in said
    assert index.all() == ["chr1\t0\t9\ta", "chr1\t10\t19\tc", "chr2\t0\t9\tb"]
    (tmp_path / "aliases.txt").write_bytes(b"\xef\xbb\xbf# ucsc\tother\r\n\r\nchr2\t\todd \r\n")
    index(genes, "--annotation-aliases", tmp_path / "aliases.txt")
    assert index.search("d") == ["chr2\t20\t29\td"]


@pytest.mark.parametrize(
    ("genes", "cause"),
    [
        (row("other", 1, 9, "ID=a"), "'other', but the contigs of REF are 'chr1', 'chr2'"),
        (row("chr1", 1, 9, "ID=a", "exon"), "It has 'exon'"),
        (row("chr1", 900001, 900009, "ID=a"), "check the assembly"),
        ("#\n" + row("chr1", 9, 1, "ID=a"), "line 2: columns 4 and 5"),
        (row("chr1", "1,000", 2000, "ID=a"), "line 1: columns 4 and 5"),
        (row("chr1", 1, 9, "ID=a", strand="x"), "line 1: the strand"),
        (row("chr1", 1, 9, "ID=a").replace("\t", " "), "with tabs"),
        (row("chr1", 1, 9, 'gene_id "a";'), "GTF"),
        (row("chr1", 1, 9, "ID=caf%E9"), "UTF-8"),
        ("", "no rows"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(index, genes, cause):
    said = index(genes, status=1)
    assert cause in said
    assert GRAPH.name not in said
    assert not index.archive.exists()


def test_genes_never_land_on_a_guessed_reference(pngr, index):
    assert "--annotation-sample" in index(row("chr1", 1, 9, "ID=a"), graph=EXAMPLE, status=2)
    assert "on ALT" in index(row("chr1", 1, 9, "ID=a"), "--annotation-sample", "ALT", graph=EXAMPLE)
    assert "indexed 20 genes on REF" in index(ROOT / "examples" / "example.gff3", graph=EXAMPLE)


def test_names_stay_in_their_column(index):
    index(row("chr1", 1, 9, "ID=a;Name=x%09y%0Az"))
    assert index.search("a") == ["chr1\t0\t9\tx%09y%0Az"]


def test_an_archive_without_genes_says_so(pngr, encoded):
    assert "--annotations" in pngr.fails("search", encoded(GRAPH), "ALPHA")


def many_genes(count):
    rng = random.Random(3)
    word = lambda: "".join(rng.choices(string.ascii_letters[:3] + "ABC", k=rng.randint(1, 7)))  # noqa: E731
    starts = [rng.randrange(1, 19000) for _ in range(count)]
    return [(start, start + rng.randrange(900), f"id{i}", word(), word()) for i, start in enumerate(starts)]


def gff3_of(genes):
    return "".join(row("chr1", a, b, f"ID={key};Name={name};Alias={alias}") for a, b, key, name, alias in genes)


@both_formats
def test_search_agrees_with_a_plain_scan(index, version):
    genes = many_genes(2000)
    index(gff3_of(genes), "--format", version)
    for prefix in ["a", "bc", "ccc", "id1", "id1999", "abca"]:
        for extra, test in [([], str.__eq__), (["--prefix"], str.startswith)]:
            expected = [f"chr1\t{a - 1}\t{b}\t{n[1]}" for a, b, *n in genes if any(test(x.lower(), prefix) for x in n)]
            assert sorted(index.search(prefix, *extra)) == sorted(expected)


def test_format_1_has_the_bytes_of_the_reference(reference, index, tmp_path):
    genes = tmp_path / "many.gff3"
    genes.write_text(gff3_of(many_genes(2000)) * 2)
    options = ["--annotation-release", "r1", "--annotation-assembly", "toy"]
    reference("encode", GRAPH, tmp_path / "theirs.pngr", "--annotations", genes, *options)
    index(genes, "--format", 1, *options)
    reference("validate", index.archive)
    ours = index.archive.read_bytes()
    index.archive = tmp_path / "theirs.pngr"
    theirs = index.archive.read_bytes()
    descriptor = theirs[theirs.index(b"PNGLOC01") :][:1000]
    assert descriptor in ours  # it holds each leaf's checksum


@pytest.mark.parametrize(
    ("name", "contig", "start", "length", "count", "gene"),
    [
        ("gencode-v28-chr1-head.gff3", "chr1", 0, 200_000, 10, "DDX11L1"),
        ("ensembl-97-chr1-head.gff3", "chr1", 0, 200_000, 8, "WASH7P"),
        ("ensembl-myc.gff3", "chr8", 127_730_000, 20_000, 1, "ENSG00000136997"),
        ("refseq-grch38p14-alms1-brca1.gff3", "chr17", 43_040_000, 140_000, 1, "FANCS"),
        ("ncbi-yeast-chrX.gff3.gz", "ChrX", 0, 745_751, 392, "PAU1"),
    ],
)
def test_real_dialects(shared, index, tmp_path, name, contig, start, length, count, gene):
    index(shared / "real" / name, graph=linear_graph(tmp_path, contig, start, length))
    assert len(index.all()) == count
    assert index.search(gene)[0].startswith(contig)
