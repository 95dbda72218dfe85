"""Format 1 against pangenome-range. PNGR_LARGE=1 adds the graphs on which that program takes minutes."""

import json
import random

import pytest
from format1_model import manifests
from harness import EXAMPLE, FIXTURES, SHARED, slow

ONE = ("--format", 1)
# pangenome-range refuses these, but for the first, whose two haplotypes it mixes up.
LEFT_OUT = ("diploid", "damaged", "more-than-72", "no-metadata", "no-reference-tag", "reference-tag", "tandem-17m")
# Its `verify` fails on these, so it cannot tell their hashes.
NO_HASHES = ("coordinates-past-32-bits",)
LARGE = ("sim464", "sim5008", "c4-hprc2-466hap", "mhc-5hap")
GRAPHS = [
    pytest.param(path, id=path.stem, marks=[slow] if path.stem in LARGE else [])
    for path in [EXAMPLE, *sorted([*FIXTURES.glob("*.gbz"), *SHARED.glob("real/*.gbz"), *SHARED.glob("bench/*.gbz")])]
    if not path.name.startswith(LEFT_OUT)
]


def decoded(encode, graph, *options):
    """With no codec, a comparison holds under any version of zstd."""
    return manifests(encode(graph, "--codec", "none", *options))


def workload(archive):
    rng, queries = random.Random(1), []
    for manifest in manifests(archive)[:4]:
        for size, context in ((1, 0), (300, 17), (20_000, 100)):
            start = rng.randint(manifest["start"], max(manifest["start"], manifest["end"] - size))
            query = {
                "id": str(len(queries)),
                "class": "random",
                "sample": manifest["sample"],
                "contig": manifest["contig"],
            }
            queries.append(query | {"start": start, "end": min(start + size, manifest["end"]), "context": context})
    return json.dumps(queries)


@pytest.mark.parametrize("graph", GRAPHS)
def test_payloads_are_the_same(encoded, reference_encoded, graph):
    assert decoded(encoded, graph, *ONE) == decoded(reference_encoded, graph)


@pytest.mark.parametrize(
    "options",
    [
        ("--window-size", 3000, "--sample", "ALT"),
        ("--sample", "REF", "--contig", "chr1", "--start", 12_345, "--end", 99_999),
        ("--max-uncompressed-chunk-bytes", 30_000, "--contig", "chr2"),
        ("--sample", "REF", "--reference-haplotype", 0, "--contig", "chr2", "--max-chunks", 3),
    ],
)
def test_options_give_the_same_payloads(encoded, reference_encoded, options):
    assert decoded(encoded, EXAMPLE, *ONE, *options) == decoded(reference_encoded, EXAMPLE, *options)


@pytest.mark.parametrize("graph", GRAPHS)
def test_each_program_validates_the_others_file_and_gives_its_hashes(
    pngr, reference, encoded, reference_encoded, graph, tmp_path
):
    ours, theirs = encoded(graph, *ONE), reference_encoded(graph)
    reference("validate", ours)
    pngr("validate", theirs, "--mode", "full")
    if graph.stem in NO_HASHES:
        return
    (path := tmp_path / "workload.json").write_text(workload(ours))
    reports = [
        program("verify", archive, "--against", graph, "--workload", path).json()["measurements"]
        for program, archive in ((pngr, theirs), (reference, ours))
    ]
    assert reports[0][0].keys() == reports[1][0].keys()
    found, expected = ([(one["canonical_hash"], one["selected_nodes"]) for one in report] for report in reports)
    assert found == expected


@pytest.mark.parametrize("graph", [graph for graph in GRAPHS if graph.id != "no-da-samples"])
def test_members_paths_and_summaries_are_the_same(pngr, reference, encoded, reference_encoded, graph):
    # pangenome-range's default budget is too small for the members of 5,008 haplotypes.
    options = ("--path-membership", "--codec", "none", "--max-queued-bytes", 4 << 30)
    ours, theirs = encoded(graph, *ONE, *options), reference_encoded(graph, *options)
    reference("validate", ours)
    names = list(dict.fromkeys(f"{{{manifest['sample']}#{manifest['contig']}}}" for manifest in manifests(ours)))[:20]
    for command, *rest in (("paths",), ("summary", names[0]), ("query", *names, "--to", "json")):
        assert pngr(command, ours, *rest).raw == pngr(command, theirs, *rest).raw


def test_it_reads_a_narrowed_bucket(reference, encoded):
    options = ("--sample", "REF", "--contig", "chr1", "--max-uncompressed-chunk-bytes", 14_000, "--min-window-size", 1)
    archive = encoded(EXAMPLE, *ONE, "--path-membership", *options)
    assert manifests(archive)[0]["bucket_span"] < 32 * 16_384
    reference("validate", archive)


def test_its_conformance_archives_are_accepted_and_rejected(pngr, reference, tmp_path):
    reference("fixtures", "export", tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    for fixture in manifest["fixtures"]:
        archive = tmp_path / f"{fixture['id']}.pngr"
        pngr("validate", archive, "--mode", "full")
        found = pngr("query", archive, "GRCh38#chr1:100-102", "--to", "json").json()
        assert found["canonical_hash"] == fixture["expected"]["canonicalHash"]
        assert found["tiles"][0]["hash"] == fixture["expected"]["tileLocalHaplotypeHash"]
    # The other kinds of input are bare parts, which tests/unit/format1_damage_test.cpp gives to the decoders.
    for failure in manifest["expectedFailures"]:
        if failure["inputKind"] == "archive":
            pngr.fails("validate", tmp_path / failure["file"])
