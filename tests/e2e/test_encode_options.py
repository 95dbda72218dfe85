"""What `encode` replaces, and what it reports."""

import hashlib
import json
import os
import re
import shutil

import pytest
from harness import EXAMPLE, FIXTURES

PLAIN = FIXTURES / "plain.gbz"


def test_encode_writes_one_file_quietly_and_replaces_it_only_with_force(pngr, tmp_path):
    out = tmp_path / "mon été.pngr"
    assert pngr("encode", PLAIN, out).stderr == ""
    first = out.read_bytes()
    assert "--force" in pngr.fails("encode", EXAMPLE, out)
    assert out.read_bytes() == first
    pngr("encode", EXAMPLE, out, "--force")
    assert out.read_bytes() != first and list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    "line",
    [
        "in.gbz",
        "link.gbz",
        "genes.gff3",
        "out.pngr --report ./in.gbz",
        "out.pngr --report link.gbz",
        "out.pngr --report genes.gff3",
        "out.pngr --report ./out.pngr",
    ],
)
def test_no_option_overwrites_an_input_or_the_archive(pngr, tmp_path, line):
    shutil.copyfile(PLAIN, tmp_path / "in.gbz")
    shutil.copyfile(FIXTURES / "genes.gff3", tmp_path / "genes.gff3")
    (tmp_path / "link.gbz").symlink_to("in.gbz")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    arguments = ["in.gbz", *line.split(), "--force", "--annotations", "genes.gff3"]
    assert "would destroy" in pngr.fails("encode", *arguments, status=2, cwd=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_report_has_checksums_options_and_times(pngr, tmp_path):
    out, title = tmp_path / "out.pngr", 'a "title"\twith <é>'
    pngr("encode", EXAMPLE, out, "--report", tmp_path / "report.json", "--dataset-title", title)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["source_sha256"] == hashlib.sha256(EXAMPLE.read_bytes()).hexdigest()
    assert report["output_sha256"] == hashlib.sha256(out.read_bytes()).hexdigest()
    assert report["build"]["archive_bytes"] == out.stat().st_size
    assert report["dataset_title"] == title
    assert 0 < report["archive_build_wall_ms"] < report["total_wall_ms"]


def test_a_report_that_cannot_be_written_stops_the_encode_before_it_starts(pngr, tmp_path):
    assert "report.json" in pngr.fails("encode", PLAIN, tmp_path / "out.pngr", "--report", tmp_path / "no/report.json")
    assert not list(tmp_path.iterdir())


def test_json_progress_is_one_object_a_line_notes_included(pngr, tmp_path):
    options = ["--progress", "json", "--progress-interval-seconds", 0]
    lines = pngr("encode", FIXTURES / "no-reference-tag.gbz", tmp_path / "out.pngr", *options).stderr.splitlines()
    events = [json.loads(line) for line in lines]
    assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
    assert any(event["phase"] == "note" and "--sample" in event["message"] for event in events)
    build = [event for event in events if event["phase"].startswith("archive_build")]
    assert [build[0]["event"], build[1]["event"], build[-1]["event"]] == ["start", "progress", "complete"]
    percents = [event["percent_complete"] for event in build]
    assert percents == sorted(percents) and percents[-1] == 100


def test_plain_progress_has_a_rate_and_the_time_left(pngr, tmp_path):
    options = ["--progress", "plain", "--progress-interval-seconds", 0]
    stderr = pngr("encode", EXAMPLE, tmp_path / "out.pngr", *options).stderr
    assert re.search(r"^pngr: archive build: +\d+%  .+/s  \d+:\d\d left$", stderr, re.MULTILINE)
    assert "\r" not in stderr


def test_a_closed_standard_error_does_not_end_up_in_the_archive(pngr, encoded, tmp_path):
    pngr("encode", EXAMPLE, tmp_path / "out.pngr", "--progress", "json", preexec_fn=lambda: os.close(2))
    assert (tmp_path / "out.pngr").read_bytes() == encoded(EXAMPLE).read_bytes()
