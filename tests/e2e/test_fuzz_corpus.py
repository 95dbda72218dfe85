"""Replays fuzz/corpus/ through the fuzz targets, along with seeded changes to it."""

import random

import pytest
from harness import FIXTURES, PROGRAM, ROOT, Program

CORPUS = ROOT / "fuzz" / "corpus"
CHANGES = {"format1": 60, "format2": 60, "archive": 30}  # each of these inputs runs a dozen commands


def changed(rng, seed, target):
    if target.startswith("format"):  # a choice of archive, and one or two patches
        return rng.randbytes(rng.choice([5, 9]))
    data = bytearray(seed)
    at = rng.randrange(len(data))
    data[at : at + 1] = rng.choice([b"", bytes([data[at] ^ (1 << rng.randrange(8))]), rng.randbytes(1), b"9" * 20])
    return bytes(data)


@pytest.mark.parametrize("target", sorted(path.name for path in CORPUS.iterdir()))
def test_no_input_crashes_or_hangs_a_parser(tmp_path, target):
    replay = PROGRAM.with_name("pngr_fuzz")
    if not replay.exists():
        pytest.skip(f"needs {replay}")
    inputs = sorted((CORPUS / target).iterdir())
    if target == "gbz":
        inputs += [FIXTURES / name for name in ("cycles.gbz", "plain.gbz", "ordinary.v3.gbz")]
    seeds = [path.read_bytes() for path in inputs if path.stat().st_size]
    rng = random.Random(target)
    for number in range(CHANGES.get(target, 100)):
        inputs.append(tmp_path / f"changed-{number}")
        inputs[-1].write_bytes(changed(rng, rng.choice(seeds), target))
    result = Program(replay)(*inputs, env={"PNGR_FUZZ_TARGET": target, "PNGR_FUZZ_FOLDER": str(tmp_path)})
    assert result.stderr.count("replaying ") == len(inputs)
