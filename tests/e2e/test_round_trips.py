"""What goes into format 2 comes back from `export`, passes `validate` and agrees with `verify`."""

import random

import pytest
from gfa_model import parse, random_gfa, read_text
from harness import CASES, EXAMPLE, FIXTURES, SHARED, slow

# Millions of steps are too many for Python to parse, but not to compare as text.
LARGE = {"tandem-17m-visits", "more-than-72-tiles"}
GFAS = [path for folder in (FIXTURES, CASES) for path in sorted(folder.glob("*.gfa*")) if path.stem != "overlaps"]
GBZS = [EXAMPLE, *(path for path in sorted(FIXTURES.glob("*.gbz")) if not path.name.startswith("damaged"))]
PUBLIC = sorted([*SHARED.glob("real/*.gfa.gz"), *SHARED.glob("real/*.gbz")]) or [SHARED / "real" / "absent"]


def stem(path):
    return path.name.split(".")[0]


def path_lines(text):
    return sorted(line for line in text.splitlines() if line[:1] in ("P", "W"))


def check(pngr, archive, source):
    pngr("validate", archive, "--mode", "full")
    pngr("verify", archive, "--against", source)


def check_joined_segments(graph, nodes, gbz):
    """A GBZ that cut its segments has other node ids than their GFA has, so `verify` cannot compare the two."""
    assert "".join(graph.segments.values()) == "".join(nodes.segments.values())
    assert graph.spelled() == nodes.spelled()
    if (gfa := gbz.with_suffix(".gfa.gz")).exists():
        given = parse(read_text(gfa))
        assert sorted(graph.paths.values()) == sorted(given.paths.values())
        assert graph.segments.items() <= given.segments.items()
        assert graph.links <= given.links


def check_round_trip(pngr, archive, source, tmp_path):
    check(pngr, archive, source)
    exported = tmp_path / "exported.gfa"
    pngr("export", archive, "-o", exported)
    if source.suffix == ".gbz" and pngr("inspect", source, "--json").json()["segment_names"]:
        check_joined_segments(parse(exported.read_text()), parse(pngr("export", archive, "--nodes").stdout), source)
    elif source.suffix == ".gbz":
        pngr("verify", archive, "--against", exported)
    elif stem(source) in LARGE:
        assert path_lines(exported.read_text()) == path_lines(read_text(source))
    else:
        assert parse(exported.read_text()) == parse(read_text(source))


@pytest.mark.parametrize("source", GFAS + GBZS, ids=lambda path: path.name)
def test_every_graph_comes_back(source, pngr, encoded, tmp_path):
    check_round_trip(pngr, encoded(source), source, tmp_path)


@pytest.mark.parametrize("source", PUBLIC, ids=lambda path: path.name)
def test_every_public_graph_comes_back(source, shared, pngr, encoded, tmp_path):
    check_round_trip(pngr, encoded(source), source, tmp_path)


@slow
@pytest.mark.parametrize("name", ["sim464", "sim5008"])
def test_the_large_simulated_graphs_come_back(name, shared, pngr, encoded, tmp_path):
    source = shared / "bench" / f"{name}.gbz"
    check_round_trip(pngr, encoded(source), source, tmp_path)
    pngr("encode", tmp_path / "exported.gfa", tmp_path / "again.pngr")
    (tmp_path / "exported.gfa").unlink()
    check(pngr, tmp_path / "again.pngr", source)


@pytest.mark.parametrize("gbz", [path for path in GBZS if (FIXTURES / f"{stem(path)}.gfa").exists()], ids=stem)
def test_a_gbz_exports_the_gfa_that_it_was_made_from(gbz, pngr, encoded):
    given, exported = parse(read_text(FIXTURES / f"{stem(gbz)}.gfa")), parse(pngr("export", encoded(gbz)).stdout)
    assert exported.paths == given.paths
    # A GBZ keeps only what paths use, in upper case.
    used = {name for steps in given.paths.values() for name, _ in steps}
    assert exported.segments == {name: given.segments[name].upper() for name in used}
    assert exported.links <= given.links


@pytest.mark.parametrize("seed", range(60))
def test_a_random_graph_comes_back_at_any_tile_size_and_thread_count(seed, pngr, tmp_path):
    source, archive, other = tmp_path / "in.gfa", tmp_path / "a.pngr", tmp_path / "b.pngr"
    source.write_text(random_gfa(seed))
    rng = random.Random(seed)
    for window in (rng.randint(1, 20), rng.randint(50, 3000)):
        pngr("encode", source, archive, "--window-size", window, "--threads", 1, "--force")
        pngr("encode", source, other, "--window-size", window, "--threads", rng.randint(2, 5), "--force")
        assert archive.read_bytes() == other.read_bytes()
        check_round_trip(pngr, archive, source, tmp_path)


def test_paths_can_all_be_written_as_w_or_p_lines(pngr, encoded):
    walks = path_lines(pngr("export", encoded(CASES / "pggb-names.gfa"), "--paths", "W").stdout)
    assert walks[0] == "W\t*\t0\tGENE-X*01:02\t0\t21\t>1>3>5"
    assert walks[3] == "W\tref\t0\tchr6\t1000\t1031\t>1>2>4>5"
    text = pngr("export", encoded(CASES / "split-reference.gfa"), "--paths", "P").stdout
    assert text.startswith("H\tVN:Z:1.0\tRS:Z:REF\n")
    assert path_lines(text)[:2] == ["P\tREF#0#chr1\t1+,2+\t*", "P\tREF#0#chr1:1000-1021\t4+,5+,7+\t*"]


def test_an_export_has_segments_then_links_then_paths(pngr, encoded):
    lines = pngr("export", encoded(CASES / "line-order.gfa")).stdout.splitlines()
    assert "".join(line[0] for line in lines) == "HSSSSLLLLWW"


def test_nodes_can_be_exported_in_place_of_segments(pngr, encoded):
    archive = encoded(FIXTURES / "long-segments-iupac.gbz")
    nodes, segments = (parse(pngr("export", archive, *options).stdout) for options in (["--nodes"], []))
    assert max(map(len, nodes.segments.values())) == 1024
    assert max(map(len, segments.segments.values())) == 5000
    assert "".join(nodes.segments.values()) == "".join(segments.segments.values())


def test_a_segment_name_that_a_walk_cannot_hold_is_refused(pngr, tmp_path):
    pngr("encode", "-", tmp_path / "a.pngr", input="S\ta>b\tAC\nP\tp\ta>b+\t*\n")
    assert "--paths P" in pngr.fails("export", tmp_path / "a.pngr", "--paths", "W", "-o", tmp_path / "out.gfa")
    assert not (tmp_path / "out.gfa").exists()


def test_format_1_cannot_be_exported(pngr, encoded):
    assert "format 2" in pngr.fails("export", encoded(FIXTURES / "plain.gbz", "--format", 1))


def test_verify_counts_what_it_compared(pngr, encoded):
    graph = FIXTURES / "ordinary.v1.gbz"
    assert pngr("verify", encoded(graph), "--against", graph).json()["paths"] > 0
    assert pngr("verify", encoded(graph), "chr1:100-900", "--against", graph).json()["passes"] > 0
    assert "differs" in pngr.fails("verify", encoded(graph), "--against", FIXTURES / "plain.gbz")


def test_verify_fails_against_another_graph(pngr, encoded, tmp_path):
    source, archive = CASES / "named-haplotypes.gfa", encoded(CASES / "named-haplotypes.gfa")
    changed = tmp_path / "changed.gfa"
    changed.write_text(source.read_text() + "W\tnew\t1\tctg\t0\t*\t>1\n")
    assert "new#1#ctg" in pngr.fails("verify", archive, "--against", changed)
    region = ("--sample", "REF", "--contig", "chr1", "--start", 5, "--end", 31)
    pngr("verify", archive, "--against", source, *region)
    assert "new#1#ctg" in pngr.fails("verify", archive, "--against", changed, *region)


@pytest.mark.parametrize(
    ("source", "start", "end"),
    [(EXAMPLE, 100_000, 140_000), (FIXTURES / "inversion-hairpin.gfa", 200, 220), (CASES / "long-segment.gfa", 5, 9)],
    ids=["example", "inversion", "long-segment"],
)
def test_an_archive_of_a_region_holds_its_passes(source, start, end, pngr, encoded):
    part, whole = encoded(source, "--contig", "chr1", "--start", start, "--end", end), encoded(source)
    check(pngr, part, source)
    region = f"chr1:{start}-{end}"
    assert parse(pngr("export", part).stdout) == parse(pngr("query", whole, region).stdout)
    assert pngr("query", part, region, "--to", "fasta").stdout == pngr("query", whole, region, "--to", "fasta").stdout


@pytest.mark.parametrize("seed", range(25))
def test_a_region_of_a_random_graph_is_part_of_it(seed, pngr, tmp_path):
    source, archive = tmp_path / "in.gfa", tmp_path / "a.pngr"
    text = random_gfa(seed)
    walk = max(parse(text).paths.values(), key=len)
    source.write_text(text + "W\tREF\t0\tchrZ\t0\t*\t" + "".join("><"[sign == "-"] + name for name, sign in walk))
    start = random.Random(seed).randrange(sum(len(parse(text).segments[name]) for name, _ in walk))
    pngr("encode", source, archive, "--contig", "chrZ", "--start", start, "--end", start + 50, "--window-size", 200)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.pngr", "in.gfa"]
    check(pngr, archive, source)
    assert parse(pngr("export", archive).stdout).segments.items() <= parse(text).segments.items()
    pngr("encode", source, archive, "--force", "--window-size", 200)
    pngr(
        "verify",
        archive,
        "--against",
        source,
        "--sample",
        "REF",
        "--contig",
        "chrZ",
        "--start",
        start,
        "--end",
        start + 50,
    )


def test_a_region_off_the_contig_is_refused(pngr, tmp_path):
    options = ("--contig", "chr1", "--start", 500, "--end", 600)
    assert "no base" in pngr.fails("encode", CASES / "split-reference.gfa", tmp_path / "a.pngr", *options)
