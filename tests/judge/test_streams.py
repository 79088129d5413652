"""Sources and sinks that are not plain files, and the two public functions that take them."""

import gzip
import inspect
import io
import os
import pickle
import select
import sys
import typing
from pathlib import Path

import numpy as np
import pytest
from judging import (
    ANSWER,
    CASE,
    COMMAND,
    PATIENCE,
    only_on_linux,
    read_exactly,
    run_python,
    started,
    wait_until,
)

import jumpbfs

LIBRARY = "import sys, jumpbfs; jumpbfs.solve_stream(sys.stdin.buffer{0}, sys.stdout.buffer{0})"
SOLVERS = [COMMAND, *([sys.executable, "-c", LIBRARY.format(raw)] for raw in ("", ".raw"))]
COUNT = [*COMMAND, "count", "-", "--rule", "step", "--from", "0,0"]
needs_to_see_waiting = only_on_linux("both pipes that do not block and /proc, which shows a wait")


@pytest.fixture(autouse=True)
def buffered_children(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def waits_or_has_ended(process):
    state = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2][0]
    return state in "SZ"


def npy_file():
    file = io.BytesIO()
    np.save(file, np.zeros((3, 4), np.uint8))
    return file.getvalue()


@needs_to_see_waiting
@pytest.mark.parametrize(
    ("command", "given", "expected"),
    [
        *((solver, CASE * 2, ANSWER * 2) for solver in SOLVERS),
        (COUNT, b"...\n" * 4, b"12\n"),
        (COUNT, npy_file(), b"12\n"),
        ([*COMMAND, "bench", "-"], CASE * 2, b"<stdin>: 2 checkers cases"),
        ([*COMMAND, "check", "in", "-"], ANSWER * 2, b"<stdin>: the answers agree"),
    ],
)
def test_a_pause_in_a_nonblocking_pipe_is_not_its_end(folder, command, given, expected):
    Path("in").write_bytes(CASE * 2)
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with open(reading, "rb") as source, started(command=command, stdin=source) as process:
        with open(writing, "wb", buffering=0) as pipe:
            for part in (given[: len(given) // 2], given[len(given) // 2 :]):
                wait_until(lambda: waits_or_has_ended(process))
                pipe.write(part)
                wait_until(lambda: is_empty(source) or process.poll() is not None)
        output, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, output[: len(expected)], errors) == (0, expected, b"")


def is_empty(pipe):
    return not select.select([pipe], [], [], 0)[0]


@needs_to_see_waiting
@pytest.mark.parametrize("command", SOLVERS)
def test_a_full_nonblocking_pipe_is_waited_for(folder, command):
    Path("in").write_bytes(CASE * 20_000)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with (
        open("in", "rb") as given,
        open(reading, "rb") as pipe,
        started(command=command, stdin=given, stdout=writing) as process,
    ):
        os.close(writing)
        wait_until(lambda: not is_empty(pipe) and waits_or_has_ended(process))
        assert read_exactly(pipe, len(ANSWER) * 20_000) == ANSWER * 20_000
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("base", [io.BufferedIOBase, io.RawIOBase, object])
def test_objects_with_only_read_or_write(api, base):
    inner, parts = io.BytesIO(CASE * 2), []
    source = type("Source", (base,), {"read": lambda _, size: inner.read(size)})()
    sink = type("Sink", (), {"write": lambda _, data: parts.append(data)})()
    assert (api.solve_stream(source, sink), b"".join(parts)) == (2, ANSWER * 2)


def test_a_pause_with_nothing_to_wait_on_is_refused(api):
    source = type("Source", (), {"read": lambda _, size: None})()
    with pytest.raises(BlockingIOError):
        api.solve_stream(source, io.BytesIO())


def test_gzip_files(api, folder):
    Path("in.gz").write_bytes(gzip.compress(CASE * 2))
    with gzip.open("in.gz") as source, gzip.open("out.gz", "wb") as sink:
        assert api.solve_stream(source, sink) == 2
    assert gzip.decompress(Path("out.gz").read_bytes()) == ANSWER * 2


@pytest.mark.parametrize("name", ["solve_stream", "read_boards"])
def test_they_are_plain_functions(backend, name):
    function = getattr(getattr(jumpbfs, backend), name)
    assert inspect.isfunction(function)
    assert set(typing.get_type_hints(function)) == {
        *inspect.signature(function).parameters,
        "return",
    }
    assert pickle.dumps(function, 0).startswith(f"cjumpbfs.{backend}\n{name}\n".encode())
    version_1 = (
        f"cbuiltins\ngetattr\n(cimportlib\nimport_module\n(Vjumpbfs.{backend}\ntRV{name}\ntR."
    )
    assert pickle.loads(version_1.encode()) is function


def test_solve_stream_needs_no_numpy():
    code = LIBRARY.format("") + "; import typing; typing.get_type_hints(jumpbfs.solve_stream)"
    output, _ = run_python(code + "; print('numpy' in sys.modules)", given=CASE)
    assert output == ANSWER.decode() + "False\n"
