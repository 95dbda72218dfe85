"""What every command shares: help, bad usage, the man page and completions."""

import re
import shlex
import shutil

import pytest
from harness import FIXTURES, ROOT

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


@pytest.mark.parametrize(
    "line", ["inspect {}", "query {} chr1:0-10", "paths {}", "summary {} chr1", "search {} GENE", "export {}"]
)
def test_no_result_overwrites_the_archive_that_it_is_read_from(pngr, encoded, tmp_path, line):
    archive = shutil.copyfile(encoded(PLAIN), tmp_path / "graph.gfa")
    assert "would destroy" in pngr.fails(*line.format("graph.gfa").split(), "-o", archive, status=2, cwd=tmp_path)
    assert archive.read_bytes() == encoded(PLAIN).read_bytes()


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
