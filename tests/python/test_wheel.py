"""The wheel, and `pip install` from a git URL, each in a new environment and an empty folder."""

import shutil
import subprocess
import sys

import pytest
from harness import EXAMPLE, PROGRAM, ROOT, slow
from packaged import expect_the_viewer

OFFLINE = ["--quiet", "--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir"]
SCRIPT = """
import sys, pngr
assert pngr.__file__.startswith(sys.prefix)
pngr.encode("example.gbz", "example.pngr")
region = pngr.open("example.pngr").query("chr1:1000-2000")
assert region.graph().steps.size > 0
print(region.haplotypes[0].sequence)
"""


def built_wheel(folder):
    option = f"-Ccmake.define.PNGR_BUILD={PROGRAM.parent}"
    subprocess.run([sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", folder, option, ROOT], check=True)
    return list(folder.glob("pngr-*.whl"))


def git_url(folder):
    """The checkout's files as a new repository. To save minutes, nothing is optimised and the app is the built one."""
    files = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in files.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m."],
    ):
        subprocess.run(["git", *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return ["-Ccmake.build-type=None", f"-Ccmake.define.PNGR_APP={ROOT}/js/dist/app", f"git+{folder.as_uri()}"]


@pytest.mark.parametrize("source", [built_wheel, pytest.param(git_url, marks=slow)])
def test_it_encodes_queries_and_views(tmp_path, source):
    home, work = tmp_path / "environment", tmp_path / "work"
    # The system's packages are NumPy and the build's dependencies, since a test has no package index.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", home], check=True)
    subprocess.run([home / "bin/python", "-m", "pip", "install", *OFFLINE, *source(tmp_path / "source")], check=True)
    work.mkdir()
    shutil.copy(EXAMPLE, work)

    def run(program, *arguments):
        return subprocess.check_output([home / "bin" / program, *arguments], cwd=work, env={}, text=True)

    sequence = run("python", "-c", SCRIPT).strip()
    run("pngr", "encode", "example.gbz", "again.pngr")
    assert len(sequence) == 1000
    assert run("pngr", "query", "again.pngr", "chr1:1000-2000", "--to", "fasta").splitlines()[1] == sequence
    (package,) = home.glob("lib/*/site-packages/pngr")
    assert {"_core.pyi", "py.typed"} <= {path.name for path in package.iterdir()}
    assert "PATH" not in subprocess.check_output(
        ["objdump", "-p", *package.glob("*.so"), home / "bin/pngr"], text=True
    ).replace(str(home), "")

    expect_the_viewer(home / "bin/pngr", work / "example.pngr")
