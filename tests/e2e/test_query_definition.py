"""Passes, rows and graphs equal those of a plain implementation, and of the oracle beside the public graphs."""

import importlib.util
import json
import random

import pytest
from harness import FIXTURES
from plain_regions import Graph, fasta_rows, gfa_text, random_graph, steps_text

REAL = ["mhc-5hap", "c4-hprc2-466hap", "micb-kir3dl1", "c4-pggb-90hap", "lpa-pggb", "drb1-pggb", "yeast-5strain"]
REAL += ["drb1-generic-paths", "vg-small-sim", "vg-giraffe-chr7"]


def random_region(rng, name, start, end, lengths):
    low = rng.randrange(start, end)
    return name, low, min(end, low + rng.choice(lengths))


def check_region(pngr, archive, graph, name, start, end, context):
    query = ("query", archive, f"{name}:{start}-{end}", "--context", context, "--to")
    rows = fasta_rows(pngr(*query, "fasta").stdout)
    assert sorted(rows) == graph.rows(name, start, end, context)
    bed = [line.split("\t") for line in pngr(*query, "bed").stdout.splitlines()]
    assert [(row[0], int(row[1]), int(row[2]), row[5]) for row in bed] == [row[:4] for row in rows]

    ours = Graph(pngr(*query, "gfa").stdout)
    assert ours.whole_walks() == graph.pass_walks(name, start, end, context)
    used = {node for walk in ours.walks for node, _ in walk.steps}
    assert ours.nodes == {node: graph.nodes[node] for node in used}
    assert sorted(ours.links) == sorted({link for link in graph.links if {link[0][0], link[1][0]} <= used})


@pytest.mark.parametrize("seed", range(24))
def test_random_graphs_give_the_plain_answer_whatever_the_tile_size(pngr, tmp_path, seed):
    rng = random.Random(seed)
    source = tmp_path / "graph.gfa"
    source.write_text(random_graph(seed, tangled=True))
    graph = Graph(source.read_text())
    for window in (16, 300, 32768):
        archive = tmp_path / f"{window}.pngr"
        pngr("encode", source, archive, "--window-size", window, "--min-window-size", 1)
        for walk in [graph.walks[0], graph.walks[0], rng.choice(graph.walks), rng.choice(graph.walks)]:
            region = random_region(rng, walk.name, walk.start, walk.edges[-1], [1, 3, 40, 600, 30_000])
            check_region(pngr, archive, graph, *region, rng.choice([0, 5, 100]))


@pytest.mark.parametrize(
    "name", ["cycles", "inversion-hairpin", "palindromic-reference", "reverse-reference", "single-base", "tandem-5000"]
)
def test_hard_fixtures_give_the_plain_answer(pngr, encoded, name):
    rng = random.Random(name)
    graph = Graph((FIXTURES / f"{name}.gfa").read_text())
    for walk in graph.walks[:4]:
        region = random_region(rng, walk.name, walk.start, walk.edges[-1], [1, 10, 200])
        check_region(pngr, encoded(FIXTURES / f"{name}.gbz"), graph, *region, rng.choice([0, 100]))


@pytest.mark.parametrize(("inserted", "passes"), [(1_000_000, 1), (1_000_001, 2)])
def test_an_insertion_of_over_a_megabase_ends_a_pass(pngr, tmp_path, inserted, passes):
    nodes = {"1": "ACGTT", "2": "GGCAT", "3": "C" * inserted}
    ends = [("1", False), ("2", False)]
    walks = [("REF#0#chr1", 0, ends), ("ash#1#c", 0, [ends[0], ("3", False), ends[1]])]
    (tmp_path / "graph.gfa").write_text(gfa_text(nodes, walks))
    pngr("encode", tmp_path / "graph.gfa", tmp_path / "graph.pngr")
    assert pngr("query", tmp_path / "graph.pngr", "chr1", "--to", "bed").stdout.count("ash#1#c") == passes


def test_json_holds_the_same_graph_and_rows(pngr, encoded):
    query = ("query", encoded(FIXTURES / "inversion-hairpin.gbz"), "chr1:20-90", "--to")
    graph, ours = Graph(pngr(*query, "gfa").stdout), json.loads(pngr(*query, "json").stdout)
    assert {node["segment"]: node["sequence"] for node in ours["nodes"]} == graph.nodes
    assert len(ours["links"]) == len(graph.links)
    passes = ours["passes"]
    spelled = [(one["name"], one["start"], steps_text((str(abs(s)), s < 0) for s in one["steps"])) for one in passes]
    assert sorted(spelled) == graph.whole_walks()
    rows = [(one["name"], *one["row"].values()) for one in passes if one["row"]]
    assert rows == [row[:4] for row in fasta_rows(pngr(*query, "fasta").stdout)]


@pytest.mark.parametrize("name", REAL)
def test_real_graphs_give_the_oracles_answer(pngr, encoded, shared, tmp_path, name):
    spec = importlib.util.spec_from_file_location("region_oracle", shared / "tools" / "region_oracle.py")
    oracle = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(oracle)
    archive = encoded(shared / "real" / f"{name}.gbz")
    pngr("export", archive, "--paths", "W", "--nodes", "-o", tmp_path / "all.gfa")
    graph = oracle.read_gfa(str(tmp_path / "all.gfa"))
    rng = random.Random(name)
    for path in (graph.paths[0], *rng.sample(graph.paths, 2)):
        _, start, end = random_region(rng, path.name, path.offsets[0], path.offsets[-1], [1, 300, 2000])
        query = ("query", archive, f"{path.name.removeprefix('*#0#')}:{start}-{end}", "--to")
        walks = [line for line in pngr(*query, "gfa", "--nodes").stdout.splitlines() if line.startswith("W")]
        assert sorted(walks) == sorted(oracle.w_line(*one) for one in oracle.passes(graph, path.name, start, end))
        rows = [(row.name.removeprefix("*#0#"), *row[1:]) for row in oracle.rows(graph, path.name, start, end)]
        assert sorted(fasta_rows(pngr(*query, "fasta").stdout)) == sorted(rows)


def test_c4_has_172_copies(pngr, encoded, shared):
    found = pngr(
        "query", encoded(shared / "real/c4-pggb-90hap.gbz"), "grch38#0#chr6:31982056-32002681", "--to", "fasta"
    )
    assert len(fasta_rows(found.stdout)) == 172
    assert "itself loops through this region" in found.stderr
