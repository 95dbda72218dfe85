"""However a run ends, no partial file has the final name, an existing file is unharmed, and leftovers go."""

import contextlib
import ctypes
import json
import os
import pty
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest
from harness import EXAMPLE

OLD = b"the file that was there"
GENES = "##gff-version 3\nchr1\t.\tgene\t1001\t2000\t.\t+\t.\tID=g1;Name=ONE\n"
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


@pytest.fixture
def out(tmp_path):
    """An existing file, alone in its folder."""
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "result").write_bytes(OLD)
    return tmp_path / "out" / "result"


def assert_untouched(out):
    assert out.read_bytes() == OLD
    assert list(out.parent.iterdir()) == [out]


def default_signals():
    for number in SIGNALS:  # the tests themselves may run in the background or under nohup
        signal.signal(number, signal.SIG_DFL)


def start(command, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "preexec_fn": default_signals} | options
    return subprocess.Popen(command, text=True, **options)


def open_once_read(pipe, process):
    while process.poll() is None:
        with contextlib.suppress(OSError):  # no reader yet
            return open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "w")
        time.sleep(0.002)
    pytest.fail(f"it ended before reading {pipe}: {process.communicate()[1]}")


@contextlib.contextmanager
def held(command, out, text, **options):
    """A run whose last option gets a pipe, on which it waits for `text` until the block ends."""
    pipe = out.parents[1] / "pipe"
    os.mkfifo(pipe)
    process = start([*command, pipe], **options)
    with contextlib.suppress(BrokenPipeError), open_once_read(pipe, process) as writing:
        yield process
        writing.write(text)
    process.message = process.communicate(timeout=120)[1]


def held_encode(pngr, graph, out, *arguments, **options):
    """An encode that has opened its input and output, and waits for its annotations."""
    command = pngr.command("encode", graph, out, "--force", "--sample", "REF", *arguments, "--annotations")
    return held(command, out, GENES, **options)


def held_merge(pngr, out, *parts):
    """A merge that has read the indexes of its parts, and will open each again for its tiles."""
    return held(
        pngr.command("merge", out, *parts, "--force", "--annotation-sample", "REF", "--annotations"), out, GENES
    )


@pytest.fixture(params=["encode", "encode --format 1", "query", "export", "merge"])
def writer(request, pngr, encoded, out):
    """The arguments of each kind of command that replaces `out`."""
    match request.param.split():
        case ["encode", *options]:
            return ["encode", EXAMPLE, out, "--force", *options]
        case ["query"]:
            return ["query", encoded(EXAMPLE), "chr1:0-100000", "--to", "fasta", "-o", out]
        case ["export"]:
            return ["export", encoded(EXAMPLE), "-o", out]
        case ["merge"]:
            return ["merge", out, *(encoded(EXAMPLE, "--contig", contig) for contig in ("chr1", "chr2")), "--force"]


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_signal_removes_the_temporary_files_at_once(pngr, out, number):
    with held_encode(pngr, EXAMPLE, out, "--report", out.parent / "report.json") as process:
        assert len(list(out.parent.iterdir())) == 3
        process.send_signal(number)
        assert process.wait() == -number
    assert_untouched(out)


def test_an_ignored_hangup_stays_ignored(pngr, out):
    with held_encode(pngr, EXAMPLE, out, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 0


def test_the_next_run_removes_what_a_killed_one_left(pngr, out):
    with held_encode(pngr, EXAMPLE, out) as process:
        process.kill()
        process.wait()
    assert out.read_bytes() == OLD and len(list(out.parent.iterdir())) == 2
    pngr("encode", EXAMPLE, out, "--force")
    assert list(out.parent.iterdir()) == [out]


def test_keep_partial_keeps_it(pngr, out):
    with held_encode(pngr, EXAMPLE, out, "--keep-partial") as process:
        process.terminate()
        process.wait()
    assert out.read_bytes() == OLD and (out.parent / ".result.partial").exists()


def test_a_signal_at_any_moment_leaves_the_old_file_or_the_whole_new_one(pngr, writer, out):
    started = time.monotonic()
    pngr(*writer)
    duration, whole = time.monotonic() - started, out.read_bytes()
    rng = random.Random(9)
    for number in [signal.SIGINT, signal.SIGTERM] * 5 + [signal.SIGKILL] * 5:
        out.write_bytes(OLD)
        process = start(pngr.command(*writer))
        time.sleep(rng.uniform(0, duration))  # the outcome must hold wherever this lands
        process.send_signal(number)
        process.communicate(timeout=120)
        assert process.returncode in (0, -number)
        assert out.read_bytes() in (OLD, whole)
        assert number == signal.SIGKILL or list(out.parent.iterdir()) == [out]
    pngr(*writer)
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("room", [0, 100_000])
def test_running_out_of_room_is_a_clear_failure(pngr, writer, out, room):
    message = pngr.fails(*writer, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert str(out.parent) in message and "File too large" in message
    assert_untouched(out)


# Runs a command with a tmpfs of $1 bytes over the folder $2, and then shows what that held.
ON_A_SMALL_DISK = """mount -t tmpfs -o size=$1 small "$2" && printf "$OLD" > "$2/result" || exit 77
folder=$2; shift 2; "$@"; status=$?; ls -A "$folder"; cat "$folder/result"; exit $status"""


@pytest.mark.parametrize("room", [4096, 65536])
def test_a_full_disk_is_a_clear_failure(pngr, tool, writer, out, room):
    unshare = tool("unshare")
    if subprocess.run(unshare.command("-rm", "mount", "-t", "tmpfs", "small", out.parent), check=False).returncode != 0:
        pytest.skip("needs a private mount namespace, which this system does not allow")
    script = ["sh", "-c", ON_A_SMALL_DISK, "sh", room, out.parent]
    found = unshare("-rm", *script, *pngr.command(*writer), env={"OLD": OLD.decode()}, status=1)
    assert str(out.parent) in found.stderr and "No space left on device" in found.stderr
    assert found.raw == b"result\n" + OLD


def obey_permissions():
    drop_capability, override_permissions = 24, 1  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE: only root has it
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_destination_is_a_clear_failure(pngr, writer, out, locked):
    target = out.parent if locked == "folder" else out
    target.chmod(0o555)
    message = pngr.fails(*writer, preexec_fn=obey_permissions)
    target.chmod(0o755)
    assert str(out) in message and "Permission denied" in message
    assert_untouched(out)


def test_a_second_run_to_one_name_is_refused_and_the_first_succeeds(pngr, writer, out):
    with held_encode(pngr, EXAMPLE, out) as process:
        assert "another run is writing it" in pngr.fails(*writer)
    assert process.returncode == 0, process.message
    assert "ONE" in pngr("search", out, "ONE").stdout


def test_of_many_encodes_to_one_new_name_exactly_one_succeeds(pngr, encoded, tmp_path):
    processes = [start(pngr.command("encode", EXAMPLE, tmp_path / "out.pngr")) for _ in range(6)]
    messages = [process.communicate(timeout=120)[1] for process in processes]
    assert sorted(process.returncode for process in processes) == [0] + [1] * 5, messages
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [encoded(EXAMPLE).read_bytes()]


@pytest.mark.parametrize("kind", ["encode --format 1", "encode --format 2", "query", "merge"])
@pytest.mark.parametrize("change", ["emptied", "halved", "zeroed", "grown"])
def test_an_input_that_changes_during_the_run_is_named_as_the_cause(pngr, encoded, out, tmp_path, kind, change):
    command, *options = kind.split()
    path = shutil.copyfile(EXAMPLE if command == "encode" else encoded(EXAMPLE, "--contig", "chr1"), tmp_path / "in")
    os.utime(path, (0, 0))
    size = path.stat().st_size
    if command == "encode":
        run = held_encode(pngr, path, out, *options)
    elif command == "query":
        run = held(pngr.command("query", path, "-o", out, "--bed"), out, "chr1\t0\t400000\n")
    else:
        run = held_merge(pngr, out, path, encoded(EXAMPLE, "--contig", "chr2"))
    with run as process, open(path, "r+b") as file:
        if change == "zeroed":
            os.pwrite(file.fileno(), bytes(size // 4), size // 4)
        else:
            file.truncate({"emptied": 0, "halved": size // 2, "grown": size + 8}[change])
    assert process.returncode == 1
    assert re.search(f"{re.escape(str(path))}: " if command == "merge" else "shrank|changed while", process.message)
    assert_untouched(out)


@pytest.mark.parametrize("archive_format", [1, 2])
def test_a_part_that_is_replaced_during_a_merge_is_never_mixed(pngr, encoded, out, tmp_path, archive_format):
    first, second = (encoded(EXAMPLE, "--format", archive_format, "--contig", contig) for contig in ("chr1", "chr2"))
    part = shutil.copyfile(first, tmp_path / "part.pngr")
    with held_merge(pngr, out, part, second) as process:
        shutil.copyfile(encoded(EXAMPLE, "--format", archive_format), part)
    assert process.returncode == 1 and f"{part}: " in process.message
    assert_untouched(out)


@pytest.fixture(params=["--help", "inspect", "query", "export", "paths", "validate"])
def printer(request, encoded):
    """The arguments of commands that print their result."""
    region = ["chr1:0-100000"] if request.param == "query" else []
    return [request.param] if request.param == "--help" else [request.param, encoded(EXAMPLE), *region]


def test_a_failed_write_to_standard_output_is_a_failure(pngr, printer):
    with open("/dev/full", "wb") as full:
        assert "No space left" in pngr.fails(*printer, stdout=full)
    assert "standard output" in pngr.fails(*printer, preexec_fn=lambda: os.close(1))


def test_a_closed_pipe_ends_the_program_quietly(pngr, printer):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert pngr(*printer, stdout=pipe, status=-signal.SIGPIPE).stderr == ""


def test_devices_and_descriptors_are_written_and_not_replaced(pngr, tmp_path):
    pngr("generate", "man", "-o", "/dev/null")
    assert "No space left" in pngr.fails("generate", "man", "-o", "/dev/full")
    (tmp_path / "log").write_text("earlier\n")
    with open(tmp_path / "log", "a") as log:
        pngr("generate", "man", "-o", "/dev/stdout", stdout=log)
    assert (tmp_path / "log").read_text() == "earlier\n" + pngr("generate", "man").stdout


def test_a_terminal_gets_a_bar_that_is_gone_at_the_end(pngr, out):
    screen, terminal = pty.openpty()
    with held_encode(pngr, EXAMPLE, out, stderr=terminal):
        time.sleep(0.15)  # a run shorter than the first redraw shows nothing
    os.close(terminal)
    shown = ""
    with open(screen, "rb", buffering=0) as reading, contextlib.suppress(OSError):  # a terminal ends with EIO
        while chunk := reading.read(65536):
            shown += chunk.decode()
    assert re.search(r"\r[a-z ]+ \[#+-*\] +\d+% .* left", shown)
    assert shown.endswith("\r\x1b[K")


def test_a_failed_encode_keeps_an_earlier_report(pngr, tmp_path):
    report = tmp_path / "report.json"
    pngr("encode", EXAMPLE, tmp_path / "out.pngr", "--report", report)
    pngr.fails("encode", EXAMPLE, tmp_path / "other.pngr", "--report", report, "--sample", "nobody")
    assert json.loads(report.read_text())["sample"] is None
