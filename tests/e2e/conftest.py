"""Fixtures for the tests that drive the program. Constants such as FIXTURES and CASES are in harness.py."""

import fcntl
import hashlib
import os
import shutil

import pytest
from harness import PROGRAM, REFERENCE, SHARED, Program


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left alone with them at the end."""
    items.sort(key=lambda item: item.path.name != "test_scaling.py")


@pytest.fixture(scope="session")
def pngr():
    """`pngr("inspect", path, "--json").json()`, or `pngr.fails("inspect", missing)` for the message."""
    assert PROGRAM.exists(), f"{PROGRAM} is missing; run make"
    return Program(PROGRAM)


@pytest.fixture(scope="session")
def shared():
    """The folder of public graphs; skips the test without it."""
    if not (SHARED / "real").is_dir():
        pytest.skip(f"needs the public graphs in {SHARED} (PNGR_SHARED)")
    return SHARED


@pytest.fixture(scope="session")
def reference():
    """pangenome-range, called like `pngr`; skips the test without it."""
    if not REFERENCE.exists():
        pytest.skip("needs pangenome-range (PNGR_REFERENCE)")
    return Program(REFERENCE)


@pytest.fixture(scope="session")
def tool():
    """`tool("bcftools")` is that program, called like `pngr`; skips the test if it is not installed."""

    def find(name):
        return Program(shutil.which(name) or pytest.skip(f"needs {name}"))

    return find


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(key, name, make)` is a path that `make(path)` writes once in a run, however many workers ask for it."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "once"

    def get(key, name, make):
        folder = cache / hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        with open(folder / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / name).exists():
                make(folder / name)
        return folder / name

    return get


def cached_encoder(program, once):
    def encode(source, *options):
        key = program.command(source, *options)
        return once(key, "graph.pngr", lambda path: program("encode", source, path, *options))

    return encode


@pytest.fixture(scope="session")
def encoded(pngr, once):
    """`encoded(FIXTURES / "plain.gbz", "--format", 1)` is an archive that tests share. Copy it before changing it."""
    return cached_encoder(pngr, once)


@pytest.fixture(scope="session")
def reference_encoded(reference, once):
    """The same, written by pangenome-range."""
    return cached_encoder(reference, once)
