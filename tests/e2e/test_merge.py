"""`merge`: the answers of one encode, and the parts that are refused."""

import pytest
from gfa_model import parse, separate_graphs
from harness import CASES, EXAMPLE, FIXTURES

ORDINARY = FIXTURES / "ordinary.v1.gbz"
GENES = FIXTURES / "genes.gff3"
REGIONS = ["chr1:100000-140000", "ALT#0#chr2:5-900"]


def by_contig(encoded, source, *options):
    return [encoded(source, "--contig", contig, *options) for contig in ("chr1", "chr2")]


def merged(pngr, tmp_path, *arguments):
    notes = pngr("merge", tmp_path / "merged.pngr", *arguments).stderr
    pngr("validate", tmp_path / "merged.pngr", "--mode", "full")
    return tmp_path / "merged.pngr", notes


def lines(pngr, *arguments):
    return sorted(pngr(*arguments).stdout.splitlines())


def test_merged_parts_are_the_same_graph_with_the_same_answers(pngr, encoded, tmp_path):
    whole = encoded(EXAMPLE)
    archive, notes = merged(pngr, tmp_path, *reversed(by_contig(encoded, EXAMPLE)))
    assert notes == ""
    assert lines(pngr, "export", archive) == lines(pngr, "export", whole)
    pngr("verify", archive, "--against", EXAMPLE)
    for region in [*REGIONS, "S0001#1#ctg1000201.1:0-5000000"]:
        for to in ("gfa", "fasta", "vcf"):
            assert lines(pngr, "query", archive, region, "--to", to) == lines(pngr, "query", whole, region, "--to", to)


@pytest.mark.parametrize("options", [(), ("--format", 1), ("--format", 1, "--path-membership")], ids=str)
def test_genes_and_summaries_are_joined(options, pngr, encoded, tmp_path):
    parts = by_contig(encoded, ORDINARY, "--annotations", GENES, *options)
    archive, _ = merged(pngr, tmp_path, *parts)
    assert lines(pngr, "search", archive) == lines(pngr, "search", encoded(ORDINARY, "--annotations", GENES, *options))
    for part, contig in zip(parts, ("chr1", "chr2"), strict=True):
        assert pngr("summary", archive, contig).stdout == pngr("summary", part, contig).stdout


@pytest.mark.parametrize("options", [(), ("--format", 1)], ids=str)
def test_genes_can_be_added_while_merging(options, pngr, encoded, tmp_path):
    archive, _ = merged(pngr, tmp_path, *by_contig(encoded, ORDINARY, *options), "--annotations", GENES)
    assert [line.split()[3] for line in lines(pngr, "search", archive)] == ["ALPHA", "BETA", "GAMMA"]


def test_format_1_parts_give_the_answers_of_one_encode(pngr, encoded, tmp_path):
    options = ("--format", 1, "--path-membership")
    archive, _ = merged(pngr, tmp_path, *by_contig(encoded, EXAMPLE, *options))
    whole = encoded(EXAMPLE, *options)
    assert pngr("paths", archive).stdout == pngr("paths", whole).stdout
    for region in REGIONS:
        assert pngr("query", archive, region).stdout == pngr("query", whole, region).stdout


@pytest.mark.parametrize("graphs", ["one", "two"])
def test_pangenome_range_accepts_merged_format_1(graphs, pngr, reference, encoded, tmp_path):
    options = ("--format", 1, "--path-membership")
    if graphs == "one":
        parts = by_contig(encoded, ORDINARY, *options)
    else:
        parts = [encoded(graph, *options) for graph in separate_graphs(tmp_path)]
    reference("validate", merged(pngr, tmp_path, *parts)[0], "--mode", "full")


def test_reused_node_ids_are_shifted_and_that_is_said(pngr, encoded, tmp_path):
    archive, notes = merged(pngr, tmp_path, *map(encoded, separate_graphs(tmp_path)))
    assert "3 was added" in notes
    graph = parse(pngr("export", archive).stdout)
    assert graph.segments == {"1": "AC", "2": "ACAC", "3": "ACACAC", "4": "GT", "5": "GTGT", "6": "GTGTGT"}
    assert graph.paths["REF", "0", "chr2", "0", "8"] == [("4", "+"), ("6", "+")]
    assert "GT" * 6 in pngr("query", archive, "ash#1#chr2b", "--to", "fasta").stdout


def test_reused_segment_names_are_told_apart_in_an_export(pngr, encoded, tmp_path):
    archive, _ = merged(pngr, tmp_path, *map(encoded, separate_graphs(tmp_path, "s")))
    exported = pngr("export", archive)
    assert "3 segments" in exported.stderr
    assert list(parse(exported.stdout).segments) == ["s1", "s2", "s3", "s1.4", "s2.5", "s3.6"]


def test_format_1_keeps_reused_node_ids_and_renumbers_paths(pngr, encoded, tmp_path):
    parts = [encoded(graph, "--format", 1, "--path-membership") for graph in separate_graphs(tmp_path)]
    archive, notes = merged(pngr, tmp_path, *parts)
    assert "keep their node ids" in notes
    answer = pngr("query", archive, "chr2", "--to", "json").stdout
    assert "ash#1#chr2b" in answer
    assert "chr1b" not in answer


def test_regions_merge_unless_they_share_a_node(pngr, encoded, tmp_path):
    parts = [
        encoded(EXAMPLE, "--contig", "chr1", "--start", start, "--end", start + 5000) for start in (0, 90_000, 4000)
    ]
    assert "overlap" in pngr.fails("merge", tmp_path / "no.pngr", parts[0], parts[2], status=2)
    archive, _ = merged(pngr, tmp_path, *parts[:2])
    pngr("verify", archive, "--against", EXAMPLE)


@pytest.mark.parametrize("options", [(), ("--format", 1)], ids=str)
def test_overlapping_or_damaged_parts_are_refused_and_nothing_is_left(options, pngr, encoded, tmp_path):
    first, second = by_contig(encoded, EXAMPLE, *options)
    out = tmp_path / "out" / "merged.pngr"
    out.parent.mkdir()
    for other in (first, encoded(EXAMPLE, *options), encoded(CASES / "split-reference.gfa", *options)):
        assert "overlap" in pngr.fails("merge", out, first, other, status=2)
    damaged = bytearray(second.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / "damaged.pngr").write_bytes(damaged)
    assert "damaged.pngr" in pngr.fails("merge", out, first, tmp_path / "damaged.pngr")
    assert not list(out.parent.iterdir())


def test_mixed_formats_and_overwriting_are_refused(pngr, encoded, tmp_path):
    first, second = encoded(ORDINARY, "--contig", "chr1"), encoded(ORDINARY, "--contig", "chr2", "--format", 1)
    assert "one format" in pngr.fails("merge", tmp_path / "a.pngr", first, second, status=2)
    named = encoded(ORDINARY, "--contig", "chr1", "--format", 1, "--path-membership")
    assert "--path-membership" in pngr.fails("merge", tmp_path / "a.pngr", named, second, status=2)
    assert "parts" in pngr.fails("merge", first, first, "--force", status=2)


def test_without_encodes_what_other_archives_lack(pngr, encoded, tmp_path):
    source = FIXTURES / "long-insertion.gbz"
    placed = encoded(source, "--contig", "chr1")
    rest = encoded(source, "--without", placed)
    assert "damaged" not in pngr.fails("encode", source, tmp_path / "no.pngr", "--without", CASES / "line-order.gfa")
    assert len(parse(pngr("export", rest).stdout).paths) == 1
    archive, _ = merged(pngr, tmp_path, placed, rest, encoded(source, "--without", placed, "--without", rest))
    assert lines(pngr, "export", archive) == lines(pngr, "export", encoded(source))
