"""A full disk, a closed pipe, a missing file, no memory, Ctrl-C, and unhelpful settings."""

import os
import signal
import sys
from pathlib import Path

import pytest
from judging import (
    ANSWER,
    CASE,
    PATIENCE,
    not_on_windows,
    only_on_linux,
    read_exactly,
    run,
    run_python,
    started,
)

# AddressSanitizer reserves terabytes of addresses and keeps freed memory mapped.
needs_plain_malloc = pytest.mark.skipif(
    sys.platform != "linux"
    or "asan" in os.environ.get("LD_PRELOAD", "")
    or "JUMPBFS_TESTS_ARE_EMULATED" in os.environ,
    reason="only Linux, with no sanitizer or emulator, has a limit on a process's addresses",
)
needs_a_full_disk = only_on_linux("/dev/full")
MAP = ["map", "--size", "2x3", "--rule", "step", "--from", "0,0"]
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


@needs_a_full_disk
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


@not_on_windows("no SIGINT for one process to send to another")
def test_ctrl_c_while_waiting_for_input(backend):
    with started("--backend", backend) as process:
        process.stdin.write(CASE * 2)
        assert read_exactly(process.stdout, 2 * len(ANSWER)) == 2 * ANSWER
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"")


def run_after(code, *arguments, **options):
    """Run the command in a Python that has run `code` first."""
    code += "\nimport sys, jumpbfs.__main__\nsys.exit(jumpbfs.__main__._main())"
    return run(*arguments, command=[sys.executable, "-c", code], **options)


@pytest.mark.parametrize("module", ["numpy", "matplotlib"])
def test_ctrl_c_during_an_import_is_not_a_broken_library(folder, module):
    code = f"""
import signal, sys, traceback
class LikeACompiledModule:
    def find_spec(name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                sys.excepthook(*sys.exc_info())
            raise ImportError("initialization failed")
sys.meta_path.insert(0, LikeACompiledModule)
"""
    assert run_after(code, *MAP, "-o", "a.png") == (130, b"", "")
    assert os.listdir() == []


def test_an_unforeseen_error_is_one_line_and_status_2():
    code = "import jumpbfs._cli.solve as s; s.solve = lambda *_, **__: 1 / 0"
    assert run_after(code) == (2, b"", "jumpbfs: ZeroDivisionError: division by zero\n")


@needs_a_full_disk
def test_an_unwritable_stderr_leaves_the_status_alone():
    with open("/dev/full", "wb") as full:
        assert run(given=b"Sample\n" + CASE, stderr=full)[:2] == (0, ANSWER)
        assert run(given=CASE + b"oops", stderr=full)[:2] == (2, ANSWER)


@pytest.mark.parametrize(("setting", "notes"), [("error", 1), ("ignore", 0)])
def test_pythonwarnings_cannot_make_a_note_an_error(setting, notes):
    arguments = ["count", "-", "--rule", "hop2"]
    status, output, errors = run(*arguments, given=b"S#G\n", env={"PYTHONWARNINGS": setting})
    assert (status, output, errors.count("jumpbfs: ")) == (0, b"1\n", notes)


def test_a_picture_is_saved_from_a_notebooks_shell(folder):
    for name in ("module://matplotlib_inline.backend_inline", "no such back end"):
        assert run(*MAP, "-o", "a.png", env={"MPLBACKEND": name})[0] == 0


@only_on_linux("/proc, which lists the threads")
@pytest.mark.skipif(
    "JUMPBFS_TESTS_ARE_EMULATED" in os.environ, reason="QEMU has threads of its own"
)
def test_numpy_starts_no_threads():
    code = "import atexit, os; atexit.register(lambda: print(len(os.listdir('/proc/self/task'))))"
    status, output, _ = run_after(code, *MAP, env={"OPENBLAS_NUM_THREADS": "8"})
    assert (status, output.split()[-1]) == (0, b"1")


def test_the_progress_bar_makes_no_lock_between_processes():
    code = """
import sys, jumpbfs._cli.progress as progress
progress.Progress(None)._draw(0)
print("multiprocessing.synchronize" in sys.modules)
"""
    assert run_python(code)[0] == "False\n"


def test_a_progress_thread_that_cannot_start_is_done_without():
    code = """
import _thread, os, jumpbfs._cli.progress as progress
def refuse(*_):
    os.write(2, b"refused")
    raise RuntimeError("can't start new thread")
_thread.start_new_thread, progress.is_a_terminal = refuse, lambda descriptor: descriptor == 2
"""
    assert run_after(code, given=CASE) == (0, ANSWER, "refused")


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
import signal, threading, time, numpy as np, jumpbfs
out = np.full((2, 3000, 3000), -1, np.int32)
rule = jumpbfs.Rule(jumpbfs.Leap((r, c)) for r in range(40) for c in range(40) if r or c)
def watch():
    deadline = time.monotonic() + {PATIENCE}
    while out[0, 1, 1] < 0 and time.monotonic() < deadline:
        pass
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=watch).start()
try:
    jumpbfs.fast.{call}
except KeyboardInterrupt:
    print(out[:, -1, -1], threading.active_count() <= 2)
"""
    assert run_python(code)[0] == "[-1 -1] True\n"


@pytest.mark.parametrize(
    ("carried", "query"),
    [
        ("", "count_reachable(board, rule, (0, 0))"),
        ("wrap=True", "routes(board, rule, (0, 0))"),
        ("costs=costs", "min_cost(board, rule, (0, 0), (side - 1, side - 1))"),
        ("costs=costs, wrap=True", "distances(board, rule, (0, 0), reverse=True)"),
        ("wrap=True", "components(board, rule)"),
    ],
)
def test_ctrl_c_leaves_a_board_fit_for_the_next_query(carried, query):
    """Uninterrupted, each query has 10^10 moves to make. The signal comes once it has begun."""
    code = f"""
import signal, sys, threading, numpy as np
from jumpbfs import Board, Rule, _native, fast
side, rule = 2000, Rule((r, c) for r in range(50) for c in range(50) if r or c)
costs = np.random.default_rng(1).integers(1, 9, (side, side), np.uint8)
board, has_begun = Board((side, side), {carried}), threading.Event()
_native.force_kernel(None)
before = fast.count_reachable(board, rule, (0, 0), max_cost=1)
last_run = _native.last_run()
def watch():
    has_begun.wait({PATIENCE})
    signal.raise_signal(signal.SIGINT)
def notice(frame, event, _result):
    if event == "return" and frame.f_code.co_name == "take":
        has_begun.set()
threading.Thread(target=watch).start()
sys.setswitchinterval({PATIENCE})  # So the watcher runs only when compiled code frees the GIL.
sys.setprofile(notice)
try:
    fast.{query}
except KeyboardInterrupt:
    print(_native.last_run() == last_run)
    print(fast.count_reachable(board, rule, (0, 0), max_cost=1) == before)
"""
    assert run_python(code)[0] == "True\nTrue\n"  # No search ended, and nothing is left marked.


@needs_plain_malloc
def test_a_failed_allocation_leaks_nothing():
    """Limits in small steps fail each allocation in turn: grid, labels, tracks, goals and queue."""
    code = f"""{LIMIT_MEMORY}
import tracemalloc, numpy as np
from jumpbfs import Rule, _native
from jumpbfs._backends import heuristic  # which would else be loaded while memory is counted
from jumpbfs._backends.graph import Graph
from jumpbfs._backends.query import Query
out, starts = np.empty((1500, 1500), np.int32), np.arange(0, 1500**2, 997, dtype=np.int32)
measure = lambda searcher: searcher.measure(Query(starts, 1), out)
seek = lambda searcher: searcher.seek(Query(starts, 2, 1), True)
no_limit = resource.getrlimit(resource.RLIMIT_AS)
tracemalloc.start()
for rule, query in [("knight", measure), ("step", measure), ("ice", seek), ("rook@2", seek)]:
    graph = Graph(Rule.parse(rule), out.shape)
    before, failures = tracemalloc.get_traced_memory()[0], 0
    for megabytes in np.geomspace(0.1, 200, 40):
        allow(megabytes)
        try:
            query(_native.Searcher(graph, True, None))
            break
        except MemoryError:
            failures += 1
        finally:
            resource.setrlimit(resource.RLIMIT_AS, no_limit)  # `allow` would itself need memory.
    print(0 < failures < 40, tracemalloc.get_traced_memory()[0] - before < 50_000)
"""
    fixed_threshold = {"MALLOC_MMAP_THRESHOLD_": "65536"}  # so that freed memory is given back
    assert run_python(code, env=fixed_threshold)[0] == "True True\n" * 4


@needs_plain_malloc
def test_no_memory_at_the_command_line(backend):
    code = f"{LIMIT_MEMORY}import numpy\nallow(200)"
    arguments = ["count", "--size", "30000x30000", "--rule", "step", "--from", "0,0", "--backend"]
    result = run_after(code, *arguments, backend)
    assert result == (2, b"", "jumpbfs: out of memory\n")
