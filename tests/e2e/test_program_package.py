"""The program's tarball and `cmake --install`, each used from an empty folder with an empty environment."""

import re
import subprocess
import tarfile

import pytest
from harness import EXAMPLE, PROGRAM, ROOT, SANITIZED
from packaged import APP, expect_the_viewer

pytestmark = pytest.mark.skipif(SANITIZED, reason="packages are made from the release build")


@pytest.fixture(scope="module", params=["tarball", "install"])
def prefix(request, tool, once):
    def make(folder):
        if request.param == "install":
            tool("cmake")("--install", PROGRAM.parent, "--component", "program", "--prefix", folder)
            return
        tool("cpack")("--config", PROGRAM.parent / "CPackConfig.cmake", "-B", folder.parent)
        (path,) = folder.parent.glob("pngr-*-linux-*.tar.gz")
        with tarfile.open(path) as tarball:
            tarball.extraction_filter = getattr(tarfile, "data_filter", None)
            tarball.extractall(folder.parent)
        (folder.parent / path.name.removesuffix(".tar.gz")).rename(folder)

    return once("program package", request.param, make)


def test_it_encodes_and_queries(prefix, tmp_path):
    def run(*arguments):
        return subprocess.check_output([prefix / "bin/pngr", *arguments], cwd=tmp_path, env={}, text=True)

    run("encode", prefix / "share/pngr/example.gbz", "example.pngr")
    assert "REF#0#chr1\t1000\t2000\t" in run("query", "example.pngr", "chr1:1000-2000", "--to", "bed")


@pytest.mark.skipif(not APP.exists(), reason="needs the viewer's app; run make js")
def test_it_views(prefix, encoded):
    expect_the_viewer(prefix / "bin/pngr", encoded(EXAMPLE))


def test_it_has_its_manual_completions_and_licences(prefix):
    for name in ("man/man1/pngr.1", "bash-completion/completions/pngr", "zsh/site-functions/_pngr"):
        assert "encode" in (prefix / "share" / name).read_text()
    assert "encode" in (prefix / "share/fish/vendor_completions.d/pngr.fish").read_text()
    assert {path.name for path in (prefix / "share/doc/pngr").iterdir()} == {"LICENSE", "NOTICES.md"}


@pytest.mark.skipif(not (ROOT / ".env").exists(), reason="only a build from conda-forge's packages is portable")
def test_it_needs_only_the_c_library_of_2018(prefix, tool):
    headers = tool("objdump")("-p", prefix / "bin/pngr").stdout
    assert not re.search(r"RPATH|RUNPATH", headers)
    assert all(
        re.match(r"(lib(c|m|dl|rt|pthread)\.so|ld-linux)", name) for name in re.findall(r"NEEDED +(\S+)", headers)
    )
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 28


def test_the_conda_recipe_is_for_this_version(pngr):
    version = pngr("--version").stdout.split()[1]
    assert f'version: "{version}"' in (ROOT / "packaging/conda/recipe.yaml").read_text()
