"""Input past a limit is refused at once: every run here has a few seconds of CPU and little memory."""

import gzip
import json
import struct

import pytest
from harness import EXAMPLE, FIXTURES, PROGRAM, SANITIZED, cap

pytest.importorskip("blake3", reason="needs the blake3 module, from conda-forge")
import hostile

MIB = 1 << 20
REFUSED = hostile.refused()
ONE_SEGMENT = "S\t1\tACGT\n"


def capped(memory=256 * MIB, seconds=5):
    return {"preexec_fn": lambda: cap(memory, seconds)}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="input"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def refusal(pngr, tmp_path):
    """The message of an encode that must fail, and leave nothing."""

    def encode(graph, *options, **caps):
        (tmp_path / "out").mkdir(exist_ok=True)
        message = pngr.fails("encode", graph, tmp_path / "out" / "graph.pngr", *options, **capped(**caps))
        assert not list((tmp_path / "out").iterdir())
        return message

    return encode


def test_the_archive_that_the_hostile_ones_start_from_is_sound(pngr, saved):
    archive = saved(hostile.archive())
    pngr("validate", archive, "--mode", "full", **capped())
    assert pngr("query", archive, "chr1", "--to", "fasta", **capped()).stdout.endswith("\nACTG\n")


@pytest.mark.parametrize("name", REFUSED)
def test_a_hostile_archive_is_refused(pngr, saved, name):
    content, reason = REFUSED[name]
    commands = [["query", "chr1"], ["validate", "--mode", "full"], ["export"]]
    for command, *arguments in commands[: 2 if name.startswith("format 1") else 3]:
        assert reason in pngr.fails(command, saved(content), *arguments, **capped())


@pytest.mark.parametrize("part", ["root", "tile", "page"])
def test_a_lower_limit_holds(pngr, saved, part):
    """The root is that large as it is stored, and the others once they are decoded."""
    archive = saved(hostile.accepted()[f"{part} of 2 MiB"])
    for command in (["query", archive, "chr1"], ["export", archive]):
        pngr(*command)
        assert f"the limit is {MIB}" in pngr.fails(*command, f"--max-{part}-bytes", MIB)


@pytest.mark.parametrize("version", [1, 2])
def test_only_the_root_counts_against_its_limit(pngr, encoded, version):
    query = ["query", encoded(EXAMPLE, "--format", version), "chr1:100-200"]
    assert pngr(*query, "--max-root-bytes", 4096).stdout == pngr(*query).stdout
    assert "the limit is 90" in pngr.fails(*query, "--max-root-bytes", 90)


@pytest.mark.skipif(SANITIZED, reason="sanitizers allow no cap on memory")
def test_a_tile_within_the_limits_that_does_not_fit_in_memory_is_a_clear_failure(pngr, saved):
    archive = saved(hostile.accepted()["run of 2^26 visits"])
    assert "out of memory" in pngr.fails("query", archive, "chr1:0-4", **capped())


@pytest.mark.parametrize(
    ("paths", "reason"), [((1 << 28) + 1, "limit is 268435456"), (1 << 28, "for a file of its size")]
)
def test_a_gbz_may_not_claim_too_many_paths(refusal, saved, paths, reason):
    content = (FIXTURES / "plain.gbz").read_bytes()
    counts = content.index(struct.pack("<I", 0x6B376B37)) + 8
    assert reason in refusal(
        saved(content[:counts] + struct.pack("<QQ", 2 * paths, 4 * paths) + content[counts + 16 :])
    )


def test_a_gbz_section_may_not_expand_without_bound(refusal, saved):
    content = (FIXTURES / "ordinary.v2.gbz").read_bytes()
    start = content.index(b"\x28\xb5\x2f\xfd")
    bomb = hostile.zstd([(ord("A"), 1 << 35)])
    content = content[: start - 16] + struct.pack("<QQ", 1 << 35, len(bomb)) + bomb + bytes(-len(bomb) % 8)
    assert "would expand to 34359738368" in refusal(saved(content))


def words(*values):
    return struct.pack(f"<{len(values)}Q", *values)


def gbz_list(value, universe):
    """A GBZ's sorted list of one value."""
    return words(universe, 1, 2, 1, 1, 0, 0, 0, 1, 32, 32, 1, value)


def gbz_name(length):
    """A GBZ's array of one string, which takes a bit for each letter."""
    return gbz_list(0, 1) + words(1, ord("n"), length, 1, length, length // 64) + bytes(length // 8)


def test_a_gbz_may_not_give_one_long_name_to_many_paths(refusal, saved):
    content = (FIXTURES / "contigs-2000.gbz").read_bytes()
    start = content.index(struct.pack("<I", 0x6B375E7A))
    size, paths = struct.unpack_from("<Q40xQ", content, start - 8)
    names = gbz_name(MIB // 4) + words(1, 1, 1, 1, 0)
    metadata = content[start : start + 8] + words(1, 1, 1, 7, paths) + bytes(16 * paths) + 2 * names
    content = content[: start - 8] + words(len(metadata) // 8) + metadata + content[start + 8 * size :]
    assert "limit is 64 MiB plus 1000 times" in refusal(saved(content))


def test_a_gbz_may_not_have_a_long_segment_name(refusal, saved):
    no_names = 216  # bytes, at the end
    content = (FIXTURES / "single-base.gbz").read_bytes()[:-no_names] + gbz_name(8192) + gbz_list(1, 2)
    assert "8192 bytes, and the limit is 4096" in refusal(saved(content))


def test_format_1_refuses_a_node_with_too_many_visits(refusal):
    assert "format 2" in refusal(FIXTURES / "tandem-17m-visits.gbz", "--format", 1, memory=1024 * MIB)


@pytest.mark.skipif(SANITIZED, reason="sanitizers copy a growing line")
def test_an_endless_line_is_refused(refusal):
    assert "line 1 is longer than the limit" in refusal("/dev/zero", memory=4096 * MIB, seconds=30)


def test_gzipped_padding_takes_no_memory(pngr, saved, tmp_path):
    padding = gzip.compress((b"#" * 1023 + b"\n") * 1024)
    graph = saved(padding * 300 + gzip.compress(f"{ONE_SEGMENT}P\tx\t1+\t*\n".encode()))
    pngr("encode", graph, tmp_path / "out.pngr", **capped())


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("W\tS\t4294967296\tc\t0\t4\t>1\n", "past the limit of 4294967295"),
        (f"W\tS\t1\tc\t{10**18}\t*\t>1\n", "at most 18 digits"),
    ],
    ids=["haplotype", "start"],
)
def test_a_gfa_past_a_limit_is_refused(refusal, saved, lines, reason):
    assert reason in refusal(saved(ONE_SEGMENT + lines))


def test_a_long_list_of_reference_samples_is_read_at_once(pngr, saved, tmp_path):
    names = [f"S{number}" for number in range(100_000)]
    walks = "".join(f"W\t{name}\t1\tc\t0\t4\t>1\n" for name in names)
    graph = saved(f"H\tRS:Z:{' '.join(names)}\n{ONE_SEGMENT}{walks}")
    pngr("inspect", graph, **capped())
    pngr("encode", graph, tmp_path / "out.pngr", **capped())


def test_too_many_genes_of_one_name_are_refused(refusal, saved):
    genes = saved("".join(f"chr1\t.\tgene\t1\t9\t.\t+\t.\tID=g{n};Name=same\n" for n in range(65_537)))
    assert "holds 65536 of one name" in refusal(FIXTURES / "plain.gbz", "--annotations", genes)


def test_a_gene_past_the_limit_of_coordinates_is_refused(refusal, saved):
    genes = saved(f"chr1\t.\tgene\t1\t{10**18}\t.\t+\t.\tID=g\n")
    assert "at most 18 digits" in refusal(FIXTURES / "plain.gbz", "--annotations", genes)


def test_too_many_aliases_are_refused(refusal, saved):
    aliases = saved(" ".join(map(str, range(100_000))))
    options = ["--annotations", FIXTURES / "genes.gff3", "--annotation-aliases", aliases]
    assert "at most 64" in refusal(FIXTURES / "plain.gbz", *options)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: "[" * 500_000 + "]" * 500_000, "deeper than the limit of 64"),
        (lambda: gzip.compress((b" " * 1023 + b"\n") * 1024) * 4096, "limit of 67108864 bytes"),
        (lambda: json.dumps([{}] * 200_000), 'has no "context"'),
    ],
    ids=["deep", "large", "many"],
)
def test_a_hostile_workload_is_refused(pngr, encoded, saved, content, reason):
    graph = FIXTURES / "plain.gbz"
    arguments = [encoded(graph), "--against", graph, "--workload", saved(content())]
    assert reason in pngr.fails("verify", *arguments, **capped())


def test_the_limits_that_only_the_cpp_tests_reach_are_refused_at_once_too(tool):
    report = tool(str(PROGRAM.with_name("pngr_tests")))("--gtest_filter=Limits.*", **capped()).stdout
    assert "[       OK ] Limits." in report
