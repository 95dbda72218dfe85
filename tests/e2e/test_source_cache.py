"""`source-cache`: it changes no byte of an archive, and serves only the graph that it was built from."""

import fcntl
import hashlib
import os
import random
import shutil

import pytest
from harness import EXAMPLE, FIXTURES

V3 = FIXTURES / "ordinary.v3.gbz"


@pytest.fixture
def cache(pngr, tmp_path):
    pngr("source-cache", "build", V3, tmp_path / "cache")
    return tmp_path / "cache"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("graph", [EXAMPLE, FIXTURES / "ordinary.v2.gbz", V3], ids=lambda path: path.name)
@pytest.mark.parametrize("options", [[], ["--format", 1], ["--format", 1, "--path-membership"]], ids=str)
def test_a_cache_changes_no_byte_of_the_archive(pngr, encoded, tmp_path, graph, options):
    built = pngr("source-cache", "build", graph, tmp_path / "cache").json()
    assert built["sourceGbzSha256"] == hashlib.sha256(graph.read_bytes()).hexdigest()
    assert built == pngr("source-cache", "inspect", tmp_path / "cache").json()
    arguments = [*options, "--source-cache", tmp_path / "cache", "--progress", "json"]
    assert "source_load" not in pngr("encode", graph, tmp_path / "out.pngr", *arguments).stderr
    assert (tmp_path / "out.pngr").read_bytes() == encoded(graph, *options).read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "--window-size 3000",
        "--sample ALT --contig chr1 --start 20000 --end 50001",
        "--sample S0001 --reference-haplotype 1",
    ],
)
def test_cached_positions_serve_any_window_and_selection(pngr, encoded, tmp_path, line):
    pngr("source-cache", "build", EXAMPLE, tmp_path / "cache")
    options = ["--format", 1, "--path-membership", *line.split()]
    pngr("encode", EXAMPLE, tmp_path / "out.pngr", *options, "--source-cache", tmp_path / "cache")
    assert (tmp_path / "out.pngr").read_bytes() == encoded(EXAMPLE, *options).read_bytes()


def test_a_cache_serves_a_copy_of_its_graph_and_no_other(pngr, cache, tmp_path):
    copy = shutil.copyfile(V3, tmp_path / "copy.gbz")
    pngr("encode", copy, tmp_path / "a.pngr", "--source-cache", cache)
    data = bytearray(copy.read_bytes())
    data[len(data) // 2] ^= 1
    copy.write_bytes(data)
    assert "built from another file" in pngr.fails("encode", copy, tmp_path / "b.pngr", "--source-cache", cache)
    assert not (tmp_path / "b.pngr").exists()


def test_damage_to_any_file_of_a_cache_is_caught_and_a_rebuild_mends_it(pngr, cache, tmp_path):
    rng = random.Random(1)
    before = contents(cache)
    for name, whole in before.items():
        if not whole:
            continue
        places = rng.sample([at for at, byte in enumerate(whole) if byte not in b" \n"], 10)
        for damaged in [whole[:-2], *(whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :] for at in places)]:
            (cache / name).write_bytes(damaged)
            assert "--rebuild" in pngr.fails("source-cache", "inspect", cache)
        assert "--rebuild" in pngr.fails("encode", V3, tmp_path / "out.pngr", "--source-cache", cache)
        pngr("source-cache", "build", V3, cache, "--rebuild")
        assert contents(cache) == before


@pytest.mark.parametrize("graph", [FIXTURES / "ordinary.v1.gbz", V3], ids=lambda path: path.name)
def test_with_a_trusted_cache_a_job_reads_no_record_of_another_contig(pngr, encoded, tmp_path, graph):
    copy, cache = shutil.copyfile(graph, tmp_path / "copy.gbz"), tmp_path / "cache"
    pngr("source-cache", "build", copy, cache)
    pngr("source-cache", "build", V3, tmp_path / "unpacked")
    records = (tmp_path / "unpacked" / "records.pngr-cache").read_bytes()
    holder = cache / "records.pngr-cache" if graph == V3 else copy
    status, last_records = holder.stat(), records[-len(records) // 10 :]
    assert holder.read_bytes().count(last_records) == 1
    holder.write_bytes(holder.read_bytes().replace(last_records, b"\xff" * len(last_records)))
    os.utime(holder, ns=(status.st_atime_ns, status.st_mtime_ns))

    job = ("encode", copy, tmp_path / "out.pngr", "--force", "--source-cache", cache)
    assert "--rebuild" in pngr.fails(*job, "--contig", "chr1")
    assert "damaged" in pngr.fails(*job, "--contig", "chr2", "--trust-source-cache")
    pngr(*job, "--contig", "chr1", "--trust-source-cache")
    assert (tmp_path / "out.pngr").read_bytes() == encoded(graph, "--contig", "chr1").read_bytes()


def test_a_trusted_cache_still_refuses_a_graph_that_was_written_since(pngr, tmp_path):
    copy = shutil.copyfile(V3, tmp_path / "copy.gbz")
    os.utime(copy, (0, 0))
    pngr("source-cache", "build", copy, tmp_path / "cache")
    job = (
        "encode",
        copy,
        tmp_path / "out.pngr",
        "--force",
        "--source-cache",
        tmp_path / "cache",
        "--trust-source-cache",
    )
    copy.touch()
    pngr(*job)
    copy.write_bytes(V3.read_bytes()[:-1] + b"x")
    assert "built from another file" in pngr.fails(*job)


def test_a_cache_is_replaced_only_on_request_and_only_by_a_whole_one(pngr, cache):
    before = contents(cache)
    assert "--rebuild" in pngr.fails("source-cache", "build", EXAMPLE, cache)
    assert "damaged" in pngr.fails("source-cache", "build", FIXTURES / "damaged-truncated.gbz", cache, "--rebuild")
    assert contents(cache) == before
    pngr("source-cache", "build", EXAMPLE, cache, "--rebuild")
    assert "records.pngr-cache" in before.keys() - contents(cache).keys()


@pytest.mark.parametrize("graph", ["damaged-truncated.gbz", "plain.gfa", "absent.gbz"])
def test_a_failed_build_leaves_nothing(pngr, tmp_path, graph):
    assert graph in pngr.fails("source-cache", "build", FIXTURES / graph, tmp_path / "cache")
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_no_cache_is_left_alone(pngr, tmp_path):
    (tmp_path / "manifest.json").write_text("mine")
    assert "other files" in pngr.fails("source-cache", "build", V3, tmp_path, "--rebuild")
    assert "not a source cache" in pngr.fails("source-cache", "prune", tmp_path)
    assert contents(tmp_path) == {"manifest.json": b"mine"}


def test_prune_removes_only_the_cache(pngr, cache):
    (cache / "notes.txt").write_text("mine")
    pngr("source-cache", "prune", cache)
    assert contents(cache) == {"notes.txt": b"mine"}
    (cache / "notes.txt").unlink()
    pngr("source-cache", "build", V3, cache)
    pngr("source-cache", "prune", cache)
    assert not cache.exists()


def test_a_cache_in_use_is_shared_but_not_changed(pngr, cache, tmp_path):
    with open(cache / "pngr-source-cache.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        pngr("encode", V3, tmp_path / "out.pngr", "--source-cache", cache)
        assert "another run" in pngr.fails("source-cache", "prune", cache)
        assert "another run" in pngr.fails("source-cache", "build", V3, cache, "--rebuild")
