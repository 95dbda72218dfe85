"""Runs clang-tidy on some files in parallel, and skips each one that passed before with the same inputs."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "pngr" / "tidy"
# What decides the checks, the flags and the libraries' headers.
SETTINGS = [".clang-tidy", "scripts/tidy.py", "environment.yml", "environment-dev.yml"]
INCLUDE = re.compile(rb'^#include ["<]([^">]+)[">]', re.MULTILINE)


@cache
def own_includes(path: Path) -> list[Path]:
    names = map(bytes.decode, INCLUDE.findall(path.read_bytes()))
    places = (folder / name for name in names for folder in (path.parent, ROOT / "src", ROOT / "include", ROOT))
    return [place.resolve() for place in places if place.is_file()]


def stamp(path: Path) -> Path:
    """The file whose presence says that `path` passed, with the project's headers as they are now."""
    inputs = [path.resolve()]
    for item in inputs:
        inputs += [header for header in dict.fromkeys(own_includes(item)) if header not in inputs]
    digest = hashlib.sha256()
    for item in [*inputs, *(ROOT / name for name in SETTINGS)]:
        digest.update(hashlib.sha256(item.read_bytes()).digest())
    return PASSED / digest.hexdigest()


def flags(build: Path) -> list[str]:
    """One set for all files, since the bindings and the fuzzers are not part of the main build."""
    prefix, packages = Path(sys.prefix), Path(sysconfig.get_path("purelib"))
    libraries = [prefix / "include", build / "sources/blake3/package/c", packages / "nanobind/include"]
    libraries.append(Path(sysconfig.get_path("include")))
    own = [f"-I{ROOT / folder}" for folder in ("src", "include", "")]
    return ["-std=c++20", "-w", '-DPNGR_SOURCE_DIR=""', *own, *(f"-isystem{folder}" for folder in libraries)]


def passes(path: Path, build: Path) -> bool:
    passed = stamp(path)
    if passed.exists():
        return True
    command = ["clang-tidy", "--quiet", str(path), "--", *flags(build)]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout, end="", flush=True)
        return False
    passed.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda path: passes(path, arguments.build), arguments.files))
    print(f"clang-tidy: {sum(results)} of {len(results)} files pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
