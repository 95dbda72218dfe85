"""What every command shares, and the options of `encode`."""

import hashlib
import json
import os
import re
import shlex
import shutil

import pytest
from harness import EXAMPLE, FIXTURES, ROOT

PLAIN = FIXTURES / "plain.gbz"


def all_commands(pngr, *words):
    """Each command's words and its help."""
    help_text = pngr(*words, "--help").stdout
    yield words, help_text
    if listed := re.search(r"\nCommands:\n(.*?)(\n\n|\Z)", help_text, re.DOTALL):
        for name in re.findall(r"^  (\S+)", listed[1], re.MULTILINE):
            yield from all_commands(pngr, *words, name)


def test_version_and_help_have_the_usual_spellings(pngr):
    for word in ("--version", "-V", "version"):
        assert re.fullmatch(r"pngr \d+\.\d+\.\d+\n", pngr(word).stdout)
    assert pngr().stdout == pngr("help").stdout == pngr("-h").stdout
    assert pngr("help", "encode").stdout == pngr("encode", "in.gbz", "--help").stdout


def test_every_command_has_an_example_that_uses_real_options(pngr):
    commands = dict(all_commands(pngr))
    for words, help_text in commands.items():
        assert "\nExamples:\n" in help_text, words
        for example in re.findall(r"^  pngr ([^|>\n]*)", help_text.split("\nExamples:\n")[1], re.MULTILINE):
            typed = tuple(shlex.split(example))
            described = commands.get(typed[:2]) or commands[typed[:1]]
            for option in re.findall(r" (--[a-z-]+)", example):
                assert option in described.split("\nExamples:\n")[0], example


def test_the_docs_name_every_command_and_option(pngr):
    docs = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    for words, help_text in all_commands(pngr):
        assert " ".join(["pngr", *words]) in docs
        for option in re.findall(r"^  (?:-\S+, )?(--[a-z-]+)", help_text, re.MULTILINE):
            assert option in docs, (words, option)


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("encdoe", "did you mean encode?"),
        ("source-cache", "a command is missing"),
        ("encode in.gbz", "OUT is missing"),
        ("encode a b c", '"c" is one argument too many'),
        ("encode a b --thread 2", "did you mean --threads?"),
        ("encode a b --threads", "--threads needs a value"),
        ("encode a b --threads 0", "at least 1"),
        ("encode a b --threads -1", "whole number"),
        ("encode a b --window-size 16k", "whole number"),
        ("encode a b --window-size 1,5", "whole number"),
        ("encode a b --window-size 99999999999999999999", "whole number"),
        ("encode a b --sample A --reference-haplotype 4294967296", "at most 4294967295"),
        ("encode a b --format 3", "1 or 2"),
        ("encode a b --force=no", "force"),
        ("encode a b --sample ''", "--sample is empty"),
        ("encode a b --sample A --sample B", "2 times"),
        ("encode a b --reference-haplotype 1", "needs --sample"),
        ("encode a b --start 5", "need --contig"),
        ("encode a b --contig c --start 1,000 --end=1000", "half-open"),
        ("encode a b --window-size 100 --min-window-size 200", "must not be greater"),
        ("encode a b --annotation-release 1", "need --annotations"),
        ("encode a b --source-uri /home/me/graph.gbz", "local path"),
        ("encode a -", "standard output"),
    ],
)
def test_bad_usage_has_status_2_and_says_what_is_wrong(pngr, tmp_path, line, part):
    result = pngr(*shlex.split(line), status=2, cwd=tmp_path)
    assert result.stderr.startswith("pngr: ") and part in result.stderr
    assert result.stdout == "" and not list(tmp_path.iterdir())


def test_names_cannot_steer_the_terminal(pngr, tmp_path):
    assert "é\\x1b[2J" in pngr.fails("encode", "é\x1b[2J", tmp_path / "out.pngr")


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


@pytest.mark.parametrize(
    "line", ["inspect {}", "query {} chr1:0-10", "paths {}", "summary {} chr1", "search {} GENE", "export {}"]
)
def test_no_result_overwrites_the_archive_that_it_is_read_from(pngr, encoded, tmp_path, line):
    archive = shutil.copyfile(encoded(PLAIN), tmp_path / "graph.gfa")
    assert "would destroy" in pngr.fails(*line.format("graph.gfa").split(), "-o", archive, status=2, cwd=tmp_path)
    assert archive.read_bytes() == encoded(PLAIN).read_bytes()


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


def test_the_man_page_has_every_option_and_no_fault(pngr, tool):
    shown = tool("groff")("-man", "-ww", "-Tascii", "-P-cbou", "-rLL=500n", input=pngr("generate", "man").stdout)
    assert shown.stderr == ""
    for _, help_text in all_commands(pngr):
        assert all(option in shown.stdout for option in re.findall(r"--[a-z-]+", help_text))


COMPLETIONS = [
    ("pngr enc", ["encode"]),
    ("pngr source-cache p", ["prune"]),
    ("pngr source-cache build a b --reb", ["--rebuild"]),
    ("pngr encode a b --codec zstd", ["zstd-1", "zstd-3", "zstd-6"]),
]


@pytest.mark.parametrize(("line", "expected"), COMPLETIONS)
def test_bash_completes_commands_options_and_values(pngr, tool, line, expected):
    words = line.split()
    call = f"COMP_WORDS=({line}); COMP_CWORD={len(words) - 1}; _pngr pngr {words[-1]} {words[-2]}"
    call += '; echo "${COMPREPLY[@]}"'
    assert tool("bash")("-c", pngr("generate", "bash").stdout + call).stdout.split() == expected


def test_a_closed_standard_error_does_not_end_up_in_the_archive(pngr, encoded, tmp_path):
    pngr("encode", EXAMPLE, tmp_path / "out.pngr", "--progress", "json", preexec_fn=lambda: os.close(2))
    assert (tmp_path / "out.pngr").read_bytes() == encoded(EXAMPLE).read_bytes()
