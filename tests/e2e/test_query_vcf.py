"""VCF: alleles rebuild the haplotypes, and bcftools and samtools agree."""

import random

import pytest
from harness import CASES, EXAMPLE, FIXTURES
from plain_regions import Graph, fasta_rows, flipped, gfa_text, random_graph, spell, turned, vcf_records


def applied(reference, records, sample, slot):
    """The reference with one haplotype's alleles."""
    parts, reached = [], 0
    for record in records:
        start, ref = record.pos - 1, record.alleles[0]
        assert start >= reached and reference[start : start + len(ref)] == ref
        parts += [reference[reached:start], record.alleles[int(record.genotype(sample)[slot])]]
        reached = start + len(ref)
    return "".join(parts) + reference[reached:]


@pytest.mark.parametrize("seed", range(24))
def test_alleles_rebuild_every_haplotype_whatever_the_tile_size(pngr, tmp_path, seed):
    rng = random.Random(seed)
    (tmp_path / "graph.gfa").write_text(random_graph(seed, tangled=False))
    graph = Graph((tmp_path / "graph.gfa").read_text())
    reference, *haplotypes = graph.walks
    starts = [rng.randrange(len(reference.sequence) - 1) for _ in range(6)]
    regions = ["chr1", *(f"chr1:{start}-{start + rng.choice([1, 50, 900])}" for start in starts)]
    texts = []
    for window in (16, 32768):
        pngr(
            "encode",
            tmp_path / "graph.gfa",
            tmp_path / f"{window}.pngr",
            "--window-size",
            window,
            "--min-window-size",
            1,
        )
        texts.append([pngr("query", tmp_path / f"{window}.pngr", region, "--to", "vcf").stdout for region in regions])
    assert texts[0] == texts[1]
    records = vcf_records(texts[0][0])
    for walk in haplotypes:
        sample, number, _ = walk.name.split("#")
        own = walk.sequence if walk.steps[0] == reference.steps[0] else turned(walk.sequence)
        assert applied(reference.sequence, records, sample, int(number) - 1) == own
    for record in records:
        called = [int(allele) for sample in record.calls for allele in record.genotype(sample)]
        assert record.info["AC"] == ",".join(str(called.count(n)) for n in range(1, len(record.alleles)))
        assert len(set(record.alleles)) == len(record.alleles)


class Chain:
    """A reference of 40 nodes of 200 bases, and haplotypes made from its steps."""

    def __init__(self, pngr, folder):
        rng = random.Random(1)
        self.nodes = {str(node): "".join(rng.choices("ACGT", k=200)) for node in range(1, 43)}
        self.steps = [(str(node), False) for node in range(1, 41)]
        self.pngr, self.folder = pngr, folder

    def query(self, region, haplotypes):
        walks = [("REF#0#chr1", 0, self.steps), *((name, 0, steps) for name, steps in haplotypes.items())]
        (self.folder / "graph.gfa").write_text(gfa_text(self.nodes, walks))
        archive = self.folder / "graph.pngr"
        self.pngr("encode", self.folder / "graph.gfa", archive, "--window-size", 1024, "--force")
        self.result = self.pngr("query", archive, region, "--to", "vcf")
        return vcf_records(self.result.stdout)


@pytest.fixture
def chain(pngr, tmp_path):
    return Chain(pngr, tmp_path)


@pytest.mark.parametrize("region", ["chr1:1900-2100", "chr1:5900-6100", "chr1:2050-2060"])
@pytest.mark.parametrize("change", [lambda part: [], flipped], ids=["deletion", "inversion"])
def test_a_site_that_crosses_the_border_is_whole(chain, region, change):
    steps = chain.steps
    changed = steps[:10] + change(steps[10:30]) + steps[30:]
    (record,) = chain.query(region, {"ash#1#a": changed, "ash#2#b": flipped(steps)})
    assert record.calls == {"ash": "1|0"}
    assert applied(spell(chain.nodes, steps), [record], "ash", 0) == spell(chain.nodes, changed)


def test_a_haplotype_that_crosses_a_site_twice_shows_both_copies(chain, tool):
    steps = chain.steps
    other = [*steps[:5], ("41", False), *steps[6:]]
    twice = {"ash#1#a": steps, "ash#1#b": other, "ash#2#c": other, "elm#1#a": other, "elm#1#b": flipped(other)}
    (record,) = chain.query("chr1", twice | {"fir#1#hairpin": steps + flipped(other[2:])})
    assert record.calls == {"ash": ".|1:0+1|1", "elm": "1:1+1", "fir": ".:0+1"}
    assert (record.info["MULTICOPY"], record.info["AC"], record.info["AN"]) == ("ash#1,elm#1,fir#1", "2", "2")
    assert "more than once" in chain.result.stderr
    assert tool("bcftools")("view", input=chain.result.raw).stderr == ""


def test_a_tandem_duplication_is_an_insertion_and_the_sites_in_it_show_both_copies(chain):
    steps = chain.steps
    changed = [*steps[:30], *steps[10:20], ("41", False), *steps[21:]]
    inside, insertion = chain.query("chr1:1900-6100", {"ash#1#a": flipped(changed)})
    assert (inside.pos, inside.calls, insertion.pos, insertion.calls) == (4001, {"ash": "0:0+1"}, 6000, {"ash": "1"})
    assert applied(spell(chain.nodes, steps), [inside, insertion], "ash", 0) == spell(chain.nodes, changed)
    assert chain.query("chr1:5900-6100", {"ash#1#a": changed}) == [insertion]
    assert chain.query("chr1:4100-4110", {"ash#1#a": changed})[0].calls == {"ash": ".:0+1"}


def test_a_loop_through_the_references_ends_is_an_insertion_after_them(chain):
    (record,) = chain.query("chr1", {"ash#1#a": chain.steps * 2})
    assert applied(spell(chain.nodes, chain.steps), [record], "ash", 0) == spell(chain.nodes, chain.steps * 2)


def test_a_long_region_is_cut_between_sites(pngr, tmp_path):
    rng = random.Random(2)
    nodes = {str(node): "".join(rng.choices("ACGT", k=700 if node % 3 == 1 else 2)) for node in range(1, 6002)}
    steps = [(str(node), False) for node in range(1, 6002) if node % 3]
    other = [(str(int(node) + (int(node) % 3 == 2)), False) for node, _ in steps]
    gone = steps[:1200] + steps[1500:]  # across a third of the way along
    (tmp_path / "graph.gfa").write_text(
        gfa_text(nodes, [("REF#0#c", 0, steps), ("a#1#c", 0, other), ("a#2#c", 0, gone)])
    )
    pngr("encode", tmp_path / "graph.gfa", tmp_path / "graph.pngr")
    records = vcf_records(pngr("query", tmp_path / "graph.pngr", "c", "--to", "vcf").stdout)
    for slot, walk in enumerate([other, gone]):
        assert applied(spell(nodes, steps), records, "a", slot) == spell(nodes, walk)


def write_reference(pngr, tool, archive, name, folder):
    """The queried path as FASTA under its contig's name, with N for the bases before it."""
    rows = fasta_rows(pngr("query", archive, name, "--to", "fasta").stdout)
    own = rows[0]
    (folder / "ref.fa").write_text(f">{name.split('#')[-1]}\n{'N' * own[1]}{own[4]}\n")
    assert tool("samtools")("faidx", folder / "ref.fa").stderr == ""
    return rows


def check_with_bcftools(pngr, tool, archive, name, folder):
    bcftools, vcf = tool("bcftools"), folder / "calls.vcf.gz"
    rows = write_reference(pngr, tool, archive, name, folder)
    pngr("query", archive, name, "-o", vcf)
    assert bcftools("view", "-Ou", vcf).stderr == ""
    bcftools("norm", "--check-ref", "e", "-f", folder / "ref.fa", "-Ou", vcf)
    bcftools("index", vcf)
    return rows


@pytest.mark.parametrize(
    "name", ["ordinary.v1", "cycles", "inversion-hairpin", "long-deletion", "long-segments-iupac", "reverse-reference"]
)
def test_bcftools_accepts_hard_fixtures(pngr, encoded, tool, tmp_path, name):
    check_with_bcftools(pngr, tool, encoded(FIXTURES / f"{name}.gbz"), "chr1", tmp_path)


@pytest.mark.parametrize(
    ("name", "path"), [("lpa-pggb", "LPA_tig00000001"), ("yeast-5strain", "ChrX"), ("vg-small-sim", "chr1")]
)
def test_bcftools_accepts_real_graphs(pngr, encoded, shared, tool, tmp_path, name, path):
    check_with_bcftools(pngr, tool, encoded(shared / "real" / f"{name}.gbz"), path, tmp_path)


def test_bcftools_consensus_rebuilds_the_fasta(pngr, encoded, tool, tmp_path):
    rows = check_with_bcftools(pngr, tool, encoded(EXAMPLE), "chr1", tmp_path)
    owners = [row[0].split("#")[:2] for row in rows]
    whole = [(*owner, row) for owner, row in zip(owners, rows, strict=True) if owners.count(owner) == 1]
    whole = [one for one in whole[1:] if one[2][4][:20] == rows[0][4][:20] and one[2][4][-20:] == rows[0][4][-20:]]
    assert {row[3] for _, _, row in whole[:8]} == {"+", "-"}
    for sample, number, row in whole[:8]:
        options = ("-f", tmp_path / "ref.fa", "-s", sample, "-H", max(int(number), 1), tmp_path / "calls.vcf.gz")
        assert "".join(tool("bcftools")("consensus", *options).stdout.splitlines()[1:]) == row[4]


def test_samtools_indexes_fasta_that_holds_a_deleted_row(pngr, encoded, tool, tmp_path):
    pngr("query", encoded(CASES / "named-haplotypes.gfa"), "chr1:22-25", "-o", tmp_path / "rows.fa.gz")
    assert tool("samtools")("faidx", tmp_path / "rows.fa.gz").stderr == ""
    assert tool("samtools")("faidx", tmp_path / "rows.fa.gz", "ash#2#ctgB:2022-2025").stdout.endswith("\nCGT\n")
    assert len((tmp_path / "rows.fa.gz.fai").read_text().splitlines()) >= 3


def test_samtools_indexes_a_fasta_whose_last_row_is_empty(pngr, tool, encoded, tmp_path):
    pngr("query", encoded(CASES / "named-haplotypes.gfa"), "chr1:21-26", "-o", tmp_path / "rows.fasta")
    assert (tmp_path / "rows.fasta").read_bytes().endswith(b"strand=+\n\r\n")
    tool("samtools")("faidx", tmp_path / "rows.fasta")
    assert (tmp_path / "rows.fasta.fai").read_text().startswith("REF#0#chr1:21-26\t5\t")
