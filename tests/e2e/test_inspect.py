"""`inspect`, on graphs and on archives."""

import hashlib
import shutil

import pytest
from harness import EXAMPLE, FIXTURES


def facts_of_gfa(path):
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    walks = [row for row in rows if row[0] == "W"]
    return {
        "paths": len(walks),
        "samples": len({row[1] for row in walks}),
        "haplotypes": len({(row[1], row[2]) for row in walks}),
        "steps": sum(row[6].count(">") + row[6].count("<") for row in walks),
    }


@pytest.mark.parametrize("name", ["ordinary.gfa", "ordinary.v1.gbz", "ordinary.v2.gbz", "ordinary.v3.gbz"])
def test_a_graph_has_the_same_counts_in_every_container(pngr, name):
    facts = pngr("inspect", FIXTURES / name, "--json").json()
    assert facts.items() >= facts_of_gfa(FIXTURES / "ordinary.gfa").items()
    assert facts["bytes"] == (FIXTURES / name).stat().st_size
    assert facts["kind"] == "GFA" or facts["version"] == int(name[-5])


def test_a_missing_temporary_folder_is_no_obstacle(pngr, tmp_path):
    command = ["inspect", FIXTURES / "ordinary.gfa", "--json"]
    assert pngr(*command, env={"TMPDIR": str(tmp_path / "gone")}, cwd=tmp_path).json() == pngr(*command).json()
    assert not list(tmp_path.iterdir())


def test_a_gfa_may_come_through_a_pipe(pngr):
    facts = pngr("inspect", "-", "--json", input=(FIXTURES / "more-than-72-tiles.gfa.gz").read_bytes()).json()
    assert facts["gzipped"] and facts["segments"] > 0


@pytest.mark.parametrize("options", [[], ["--format", 1], ["--format", 1, "--path-membership"]], ids=str)
def test_an_archive_tells_its_references_and_provenance_under_any_name(pngr, encoded, tmp_path, options):
    archive = shutil.copyfile(encoded(EXAMPLE, *options, "--dataset-title", "one\nformat: 9"), tmp_path / "download")
    facts = pngr("inspect", archive, "--json").json()
    assert facts["format"] == (1 if options else 2)
    assert facts["paths"] == (None if options == ["--format", 1] else 190)
    assert facts["source_sha256"] == hashlib.sha256(EXAMPLE.read_bytes()).hexdigest()
    assert facts["title"] == "one\nformat: 9"
    graph = pngr("inspect", EXAMPLE, "--json").json()

    def places(described):
        return sorted((path["sample"], path["contig"], path["start"]) for path in described["references"])

    assert places(facts) == places(graph)
    lines = pngr("inspect", archive).stdout.splitlines()
    assert [line.split() for line in lines if line.startswith("format:")] == [["format:", str(facts["format"])]]


def test_long_lists_are_cut_short_for_people_only(pngr):
    graph = FIXTURES / "contigs-2000.gbz"
    assert len(pngr("inspect", graph).stdout.splitlines()) < 100
    assert len(pngr("inspect", graph, "--json").json()["references"]) == 2000


def test_a_file_that_is_none_of_them_is_named(pngr, tmp_path):
    (tmp_path / "page.pngr").write_text("<html>Not found</html>")
    assert "web page" in pngr.fails("inspect", tmp_path / "page.pngr")
    assert "damaged-truncated.gbz" in pngr.fails("inspect", FIXTURES / "damaged-truncated.gbz")
    assert "folder" in pngr.fails("inspect", tmp_path)
