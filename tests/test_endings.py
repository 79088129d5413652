"""A full disk, a closed pipe, a missing file, no memory and Ctrl-C; and what `-o` leaves."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from judging import ANSWER, CASE, COMMAND, run, run_python

# AddressSanitizer reserves terabytes of addresses and keeps freed memory mapped.
needs_plain_malloc = pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""), reason="limits the address space"
)
LIMIT_MEMORY = """
import resource
def allow(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + int(megabytes * 2**20), resource.RLIM_INFINITY))
"""


def test_a_bad_case_gets_one_line(folder, backend):
    Path("in.txt").write_bytes(CASE + b"1 3\n3 7 0\n")
    message = "jumpbfs: in.txt: line 5, case 2: expected 0, 2 or 3, found '7'\n"
    assert run("in.txt", "--backend", backend) == (2, ANSWER, message)


def test_a_missing_file_keeps_earlier_answers(folder):
    message = "jumpbfs: gone.txt: No such file or directory\n"
    assert run("-", "gone.txt", given=CASE) == (2, ANSWER, message)


@pytest.mark.parametrize("arguments", [[], ["generate"], ["--help"]])
def test_a_full_disk(arguments):
    with open("/dev/full", "wb") as full:
        status, _, errors = run(*arguments, given=CASE, stdout=full)
    assert (status, errors) == (2, "jumpbfs: <stdout>: No space left on device\n")


def test_a_closed_pipe_is_silent(backend):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert run("--backend", backend, given=CASE, stdout=pipe) == (141, None, "")


def test_ctrl_c_while_waiting_for_input(backend):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "--backend", backend], **pipes) as process:
        process.stdin.write(CASE * 2)
        process.stdin.flush()
        assert process.stdout.read(2 * len(ANSWER)) == 2 * ANSWER
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    "call",
    [
        "distances(out.shape[1:], rule, (0, 0), out=out[0])",
        "distances_batch(out.shape[1:], rule, [(0, 0)] * 2, threads=1, out=out)",
        "distances_batch(out.shape[1:], rule, [(0, 0)] * 2, threads=2, out=out)",
    ],
)
def test_ctrl_c_stops_a_compiled_search_partway(call):
    """The watcher runs only if the GIL is free, and the far corner shows that no search ended."""
    code = f"""
import os, signal, threading, numpy as np, jumpbfs
out = np.full((2, 3000, 3000), -1, np.int32)
rule = jumpbfs.Rule(jumpbfs.Leap((r, c)) for r in range(40) for c in range(40) if r or c)
def watch():
    while out[0, 1, 1] < 0:
        pass
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=watch).start()
try:
    jumpbfs.fast.{call}
except KeyboardInterrupt:
    print(out[:, -1, -1], threading.active_count() <= 2)
"""
    assert run_python(code)[0] == "[-1 -1] True\n"


@needs_plain_malloc
def test_a_failed_allocation_leaks_nothing():
    """Limits in small steps fail each allocation in turn: board, logs, tracks, goals and ring."""
    code = f"""{LIMIT_MEMORY}
import tracemalloc, numpy as np
from jumpbfs import Rule, _native
from jumpbfs._backends import layout as _table
out, starts = np.empty((1500, 1500), np.int32), np.arange(0, 1500**2, 7, dtype=np.int32)
tracemalloc.start()
for rule in ("knight", "step", "ice"):
    searcher = _native.Searcher(_table.MoveTable(Rule.parse(rule), *out.shape))
    before, failures = tracemalloc.get_traced_memory()[0], set()
    for eighths in range(1, 160):
        allow(eighths / 8)
        try:
            reached = searcher.search(*out.shape, None, starts, starts[:1], 9, out)[1]
            break
        except MemoryError as error:
            failures.add(str(error))
        finally:
            allow(1000)
    print(len(failures) > 3, tracemalloc.get_traced_memory()[0] - before < 50_000, reached)
"""
    fixed_threshold = {"MALLOC_MMAP_THRESHOLD_": "65536"}  # so that freed memory is given back
    assert run_python(code, env=fixed_threshold)[0] == "True True 321429\n" * 3


@needs_plain_malloc
def test_no_memory_at_the_command_line(backend):
    code = f"{LIMIT_MEMORY}import numpy, jumpbfs.__main__ as m\nallow(200)\nexit(m._main())"
    arguments = ["count", "--size", "30000x30000", "--rule", "step", "--from", "0,0", "--backend"]
    result = run(*arguments, backend, command=[sys.executable, "-c", code])
    assert result == (2, b"", "jumpbfs: out of memory\n")


def test_output_is_replaced_only_on_success(folder):
    target, link = Path("target.txt"), Path("link.txt")
    target.write_text("precious")
    target.chmod(0o640)
    link.symlink_to(target)
    assert run("-o", link, given=CASE + b"oops")[0] == 2
    assert target.read_text() == "precious"
    assert run("-o", link, given=CASE) == (0, b"", "")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (ANSWER, 0o640)
    assert link.is_symlink()
    assert sorted(os.listdir()) == ["link.txt", "target.txt"]


def test_output_may_not_be_an_input(folder):
    Path("in.txt").write_bytes(CASE)
    os.link("in.txt", "same.txt")
    status, _, errors = run("in.txt", "-o", "same.txt")
    assert (status, errors) == (2, "jumpbfs: same.txt: the output file is also an input\n")
    assert Path("in.txt").read_bytes() == CASE


def test_output_goes_straight_to_a_pipe(folder):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert run("-o", "pipe", given=CASE + b"oops")[0] == 2
        assert pipe.read() == ANSWER
