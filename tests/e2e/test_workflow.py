"""The Snakemake workflow, on this machine and through a stand-in for a cluster."""

import json
import os
import subprocess

from gfa_model import parse, separate_graphs
from harness import FIXTURES, ROOT


def workflow(tool, program, folder, **settings):
    settings = {"pngr": program, "output": "my graph.pngr", "threads": 1} | settings
    (folder / "config.json").write_text(json.dumps(settings, default=str))
    files = ("--snakefile", ROOT / "workflow" / "Snakefile", "--configfile", folder / "config.json")
    return tool("snakemake").command(*files, "--directory", folder)


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_the_workflow_resumes_after_a_killed_job(pngr, tool, encoded, tmp_path):
    # The job of chr2 is killed, once, while its archive is open.
    wrapper = script(
        tmp_path / "pngr.sh",
        f"""echo "$*" >> calls
case "$*" in *--contig=chr2*) [ -e killed ] || {{ mkfifo stall; exec 3<> stall
  "{pngr.path}" encode - "$3" <&3 & until ls -A "$(dirname "$3")" | grep -q "$(basename "$3")"; do sleep 0.05; done
  kill -9 $!; touch killed; kill -9 $$; }};; esac
exec "{pngr.path}" "$@" """,
    )
    command = [
        *workflow(tool, wrapper, tmp_path, graph=FIXTURES / "ordinary.v3.gbz", annotations=FIXTURES / "genes.gff3")
    ]
    command += ["--cores", "1", "--keep-going"]
    assert subprocess.run(command, capture_output=True, check=False).returncode != 0
    assert not (tmp_path / "my graph.pngr").exists()
    subprocess.run(command, check=True)

    calls = (tmp_path / "calls").read_text()
    assert (calls.count("--contig=chr1"), calls.count("--contig=chr2")) == (1, 2)
    assert (calls.count("source-cache build"), calls.count("--json"), calls.count("source-cache inspect")) == (1, 1, 1)
    assert all("--trust-source-cache" in call for call in calls.splitlines() if call.startswith("encode"))
    assert not list((tmp_path / "my graph.pngr.parts").rglob("*.partial"))
    archive, whole = tmp_path / "my graph.pngr", encoded(FIXTURES / "ordinary.v1.gbz")
    assert parse(pngr("export", archive).stdout) == parse(pngr("export", whole).stdout)
    assert pngr("search", archive).stdout.count("\n") == 3
    assert json.loads((tmp_path / "my graph.pngr.validation.json").read_text())["validation_mode"] == "full"


def test_the_workflow_submits_a_job_for_each_file_to_a_cluster(pngr, tool, tmp_path):
    submit = script(tmp_path / "submit.sh", 'echo "$1 $2 $3" >> jobs; sh "$4" > /dev/null 2>&1; echo 1')
    command = workflow(tool, pngr.path, tmp_path, graphs=separate_graphs(tmp_path), threads=2, mem_mb=700)
    cluster = ["--jobs", "2", "--cluster", f"{submit} {{rule}} {{threads}} {{resources.mem_mb}}"]
    subprocess.run([*command, *cluster], check=True, env=os.environ | {"CI": "true"})  # it then polls every second
    jobs = (tmp_path / "jobs").read_text().splitlines()
    assert jobs == ["encode_part 2 700", "encode_part 2 700", "merge 2 700", "validate 2 700"]
    assert len(parse(pngr("export", tmp_path / "my graph.pngr").stdout).paths) == 4
