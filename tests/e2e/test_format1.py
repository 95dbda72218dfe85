"""Format 1 on its own: encoding, queries, names, validation and verification."""

import hashlib
import json
import random
import re

import gfa_model
import pytest
from format1_model import Model, manifests, random_model
from harness import EXAMPLE, FIXTURES

ONE = ("--format", 1)
NAMED = (*ONE, "--path-membership")
SOUND = """ordinary.v1 ordinary.v2 ordinary.v3 plain no-da-samples no-metadata generic-paths-only fragmented-reference
coordinates-past-32-bits sparse-ids high-ids reverse-reference inversion-hairpin palindromic-reference cycles
tandem-5000 long-insertion long-deletion long-segments-iupac single-base"""


@pytest.mark.parametrize("seed", range(40))
def test_tiles_queries_and_members_are_those_of_brute_force(pngr, tmp_path, seed):
    model, rng = random_model(seed), random.Random(seed)
    graph, archive = tmp_path / "graph.gfa", tmp_path / "graph.pngr"
    graph.write_text(model.gfa())
    pngr("encode", graph, archive, *NAMED, "--window-size", rng.choice([64, 350, 1000, 16384]))
    start = rng.randrange(model.start, model.end)
    end, context = rng.randint(start + 1, model.end), rng.choice([0, 1, 30, 100])
    found = pngr("query", archive, f"chr1:{start}-{end}", "--context", context, "--to", "json").json()

    nodes = model.select(start, end, context)
    assert found["nodes"] == [{"id": node, "sequence": model.sequences[node]} for node in sorted(nodes)]
    assert found["links"] == model.links(nodes)
    (walk,) = found["reference"]
    assert walk["start"] <= start < end <= walk["end"]
    assert walk["steps"] == [step for step, first, _ in model.reference if walk["start"] <= first < walk["end"]]
    for tile in found["tiles"]:
        rows = [
            (
                row["weight"],
                row["steps"],
                {(one["path"], one["reverse"]): one["multiplicity"] for one in row["members"]},
            )
            for row in tile["traversals"]
        ]
        assert (tile["reference"]["steps"], rows) == model.tile(tile["start"], tile["end"])
    pngr("validate", archive, "--mode", "full")
    pngr("verify", archive, "--against", graph)


@pytest.mark.parametrize("name", SOUND.split())
def test_a_hard_graph_is_encoded_with_names_and_verifies(pngr, encoded, name):
    graph = FIXTURES / f"{name}.gbz"
    archive = encoded(graph, *NAMED)
    tiles = pngr("validate", archive, "--mode", "full").json()["path_membership_tile_pages"]
    assert pngr("verify", archive, "--against", graph).json()["haplotype_tiles_checked"] == tiles > 0


def test_the_bytes_depend_on_neither_threads_nor_queue(encoded):
    expected = encoded(EXAMPLE, *NAMED).read_bytes()
    for options in (("--threads", 1), ("--threads", 7), ("--max-queued-bytes", 1)):
        assert encoded(EXAMPLE, *NAMED, *options).read_bytes() == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no-reference-tag", "--sample. The samples are: REF, S1, S2"),
        ("reference-tag-names-no-path", "ABSENT"),
        ("diploid-reference", "--reference-haplotype 1, or use format 2"),
        ("diploid-reference-same-length", "--reference-haplotype 1, or use format 2"),
        ("tandem-17m-visits", "at most 16777216 visits. Use format 2"),
        *((f"damaged-{how}", "the file is damaged") for how in ("truncated", "record", "length", "endless")),
    ],
)
def test_an_unsuitable_graph_is_refused_and_leaves_nothing(pngr, tmp_path, name, words):
    message = pngr.fails("encode", FIXTURES / f"{name}.gbz", tmp_path / "out.pngr", *ONE)
    assert words in message
    assert f"{name}.gbz" in message
    assert message.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_overlapping_fragments_of_a_reference_are_refused(pngr, tmp_path):
    model = Model({1: "ACGT", 2: "TT"}, {("REF", 0, "chr1", 0): [1, 2], ("REF", 0, "chr1", 5): [2]})
    message = pngr.fails("encode", "-", tmp_path / "out.pngr", *ONE, input=model.gfa())
    assert "overlap, at 0-6 and 5-7" in message


@pytest.mark.parametrize(
    ("name", "options"),
    [("no-reference-tag", ("--sample", "REF")), ("diploid-reference", ("--sample", "REF", "--reference-haplotype", 2))],
)
def test_a_chosen_reference_verifies(pngr, encoded, name, options):
    graph = FIXTURES / f"{name}.gbz"
    assert pngr("verify", encoded(graph, *ONE, *options), "chr1", "--against", graph).json()["correctness"]


def test_a_crowded_bucket_is_narrowed(pngr, encoded):
    archive = encoded(FIXTURES / "more-than-72-tiles.gbz", *ONE)
    (manifest,) = manifests(archive)
    assert len(manifest["entries"]) > 72
    assert manifest["bucket_span"] < 32 * manifest["window_size"]
    assert pngr("query", archive, "chr1:0-10", "--to", "json").json()["reference"][0]["start"] == 0


def test_oversized_tiles_are_halved_as_far_as_allowed(pngr, encoded, tmp_path):
    options = (*ONE, "--codec", "none", "--sample", "REF", "--contig", "chr2", "--max-uncompressed-chunk-bytes")
    archive = encoded(EXAMPLE, *options, 20_000)
    (manifest,) = manifests(archive)
    assert max(len(entry.stored) for entry in manifest["entries"]) <= 20_000
    assert {entry.end - entry.start for entry in manifest["entries"]} >= {4096, 8192}
    pngr("verify", archive, "--against", EXAMPLE)
    assert "--min-window-size" in pngr.fails("encode", EXAMPLE, tmp_path / "out.pngr", *options, 500)
    message = pngr.fails(
        "encode", EXAMPLE, tmp_path / "out.pngr", *options, 6000, "--window-size", 2**18, "--min-window-size", 1
    )
    assert "Lower --window-size" in message


def test_a_selection_clips_the_manifest(pngr, encoded, tmp_path):
    options = (*ONE, "--sample", "REF", "--contig", "chr1", "--start", 20_000)
    (manifest,) = manifests(encoded(EXAMPLE, *options, "--end", 40_000))
    assert [(entry.start, entry.end) for entry in manifest["entries"]] == [(20_000, 32_768), (32_768, 40_000)]
    assert manifests(encoded(EXAMPLE, *options, "--max-chunks", 3))[0]["end"] == 65_536
    assert "no reference path has a base" in pngr.fails("encode", EXAMPLE, tmp_path / "out.pngr", *options[:-1], 10**9)


def test_the_bases_left_out_are_counted(pngr, tmp_path):
    assert "2100 bases in 39 nodes" in pngr("encode", FIXTURES / "long-insertion.gbz", tmp_path / "a.pngr", *ONE).stderr
    assert pngr("encode", FIXTURES / "plain.gbz", tmp_path / "b.pngr", *ONE).stderr == ""


def test_a_gap_is_reported_and_parts_the_reference(pngr, encoded):
    archive = encoded(FIXTURES / "fragmented-reference.gbz", *ONE)
    first, second = manifests(archive)
    result = pngr("query", archive, "chr1", "--to", "json")
    assert result.json()["gaps"] == [{"start": first["end"], "end": second["start"]}]
    assert [walk["start"] for walk in result.json()["reference"]] == [1000, second["start"]]
    assert str(first["end"]) in result.stderr


@pytest.mark.parametrize("lines", ["W", "P"])
def test_gfa_is_closed_under_its_walks(pngr, encoded, lines):
    archive, regions = encoded(EXAMPLE, *NAMED), ("chr1:16000-17000", "chr1:16500-18000")
    text = pngr("query", archive, *regions, "--paths", lines).stdout
    graph = gfa_model.parse(text)
    assert graph.links == gfa_model.parse(re.sub(r"(?m)^[WP]\t.*\n", "", text)).links
    assert {name for steps in graph.paths.values() for name, _ in steps} <= set(graph.segments)
    answers = [pngr("query", archive, region, "--to", "json").json() for region in regions]
    assert graph.segments == {str(node["id"]): node["sequence"] for answer in answers for node in answer["nodes"]}
    tags = re.findall(r"WT:i:(\d+)\tTS:i:\d+\tTE:i:\d+\tPN:Z:(.*)", text)
    assert len(tags) == len(graph.paths) - len(regions)
    for weight, members in tags:
        assert int(weight) == sum(int(member.partition("*")[2] or 1) for member in members.split(","))


def test_a_region_of_many_tiles_streams_the_same_answer(pngr, encoded):
    small = encoded(EXAMPLE, *NAMED, "--window-size", 256, "--sample", "REF", "--contig", "chr2")
    found = pngr("query", small, "chr2", "--to", "json").json()
    assert [(tile["start"], tile["end"]) for tile in found["tiles"]] == [
        (entry.start, entry.end) for entry in manifests(small)[0]["entries"]
    ]
    assert len(found["tiles"]) > 512
    assert found["tiles"][-1] == pngr("query", small, "chr2:199990-200000", "--to", "json").json()["tiles"][0] | {
        "other_nodes": found["tiles"][-1]["other_nodes"]
    }
    whole = pngr("verify", encoded(EXAMPLE, *NAMED), "chr2", "--against", EXAMPLE).json()
    assert found["canonical_hash"] == whole["canonical_hash"]


def test_what_format_1_cannot_answer_points_to_format_2(pngr, encoded):
    archive = encoded(EXAMPLE, *ONE)
    assert "format 2" in pngr.fails("query", archive, "chr1:0-10", "--context", 101, status=2)
    assert "format 2" in pngr.fails("query", archive, "chr1:0-10", "--to", "fasta")
    assert "--path-membership" in pngr.fails("paths", archive)


def test_validate_lists_every_damaged_tile(pngr, encoded, tmp_path):
    sound = encoded(EXAMPLE, *ONE)
    data, entries = bytearray(sound.read_bytes()), manifests(sound)[0]["entries"][1:20:6]
    for entry in entries:
        data[entry.offset + 50] ^= 1
    (archive := tmp_path / "damaged.pngr").write_bytes(data)
    message = pngr.fails("validate", archive)
    assert re.findall(r"tile REF#chr1:(\d+)-", message) == [str(entry.start) for entry in entries]
    assert "Fetch the archive again" in pngr.fails("query", archive, f"chr1:{entries[0].start}")
    pngr("query", archive, "chr1:0-100")


TRUE_PATHS = {
    ("REF", 0, "chr1", 0): [1, 2, 4, 5, 7],
    ("A", 1, "a", 0): [1, 3, 4, 6, 7],
    ("B", 1, "b", 0): [1, 2, 4, 5, 7],
}
TRUE_BASES = dict(enumerate(["ACGT", "A", "C", "TTT", "G", "T", "CCCC"], 1))


@pytest.mark.parametrize(
    ("bases", "paths", "words"),
    [
        ({3: "G"}, {}, "node 3 has another sequence"),
        ({}, {("B", 1, "b", 0): [1, 2, 4, 7]}, "the link from node 4 to node 7 should not be there"),
        ({}, {("A", 1, "a", 0): [1, 2, 4, 6, 7]}, "node 3 is missing"),
        ({}, {("B", 1, "b", 0): [1, 3, 4, 5, 7]}, "traversals are not the source's"),
        ({}, {("C", 1, "c", 0): [1, 2, 4, 5, 7]}, "traversals are not the source's"),
        ({}, {("REF", 0, "chr1", 0): [1, 3, 4, 5, 7]}, "the reference takes another step at base 4"),
    ],
)
@pytest.mark.parametrize("region", [(), ("chr1:2-9",)])
def test_verify_finds_an_archive_that_is_well_formed_but_wrong(pngr, tmp_path, bases, paths, words, region):
    graph, archive = tmp_path / "true.gfa", tmp_path / "wrong.pngr"
    graph.write_text(Model(TRUE_BASES, TRUE_PATHS).gfa())
    pngr("encode", "-", archive, *ONE, input=Model(TRUE_BASES | bases, TRUE_PATHS | paths).gfa())
    pngr("validate", archive, "--mode", "full")
    assert words in pngr.fails("verify", archive, *region, "--against", graph)


def test_a_workload_is_held_to_its_archive_and_its_hashes(pngr, encoded, tmp_path):
    archive, path = encoded(EXAMPLE, *ONE), tmp_path / "workload.json"
    query = {"id": "q", "class": "c", "sample": "ALT", "contig": "chr2", "start": 5000, "end": 25_000, "context": 7}
    right = pngr("query", archive, "ALT#chr2:5000-25000", "--context", 7, "--to", "json").json()["canonical_hash"]
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()

    def run(expected, archive_digest, status):
        queries = [query | {"expectedCanonicalHash": expected}, query | {"id": "negative", "expectedError": "absent"}]
        path.write_text(json.dumps({"schemaVersion": 1, "archiveSha256": archive_digest, "queries": queries}))
        return pngr("verify", archive, "--against", EXAMPLE, "--workload", path, status=status)

    report = run(right, digest, 0).json()
    assert [(one["canonical_hash"], one["selected_chunks"]) for one in report["measurements"]] == [(right, 2)]
    assert report["skipped_negative_queries"] == ["negative"]
    assert "the workload expects" in run("0" * 64, digest, 1).stderr
    assert "another archive" in run(right, "0" * 64, 1).stderr


def test_the_conformance_files_do_what_their_manifest_says(pngr, tmp_path):
    pngr("fixtures", "export", tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["canonicalHash"] == "bf984cbc5b106306ab848fdb3c00e8b4124370006d3601c9d4873ae3a6fa1724"
    assert manifest["tileHash"] == "283a80ba58d2841b5dc39b91b6623698f84aeec100938793db7bb39f65f6aabb"
    for item in manifest["fixtures"] + manifest["expectedFailures"]:
        archive, status = tmp_path / item["file"], int(item["expected"] == "reject")
        assert hashlib.sha256(archive.read_bytes()).hexdigest() == item["sha256"]
        pngr("validate", archive, "--mode", "full", status=status)
        result = pngr("query", archive, "GRCh38#chr1:100-102", "--to", "json", status=status)
        assert status or result.json()["canonical_hash"] == manifest["canonicalHash"]
    assert "--force" in pngr.fails("fixtures", "export", tmp_path, status=None)
