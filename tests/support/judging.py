"""Judge text for the tests: making it, feeding it in pieces, and running the command on it."""

import ctypes
import io
import itertools
import os
import re
import select
import signal
import subprocess
import sys
import time
import warnings
from contextlib import contextmanager

import numpy as np
import pytest

from jumpbfs import InputError

ON_WINDOWS = os.name == "nt"
ON_WINE = ON_WINDOWS and hasattr(ctypes.cdll.ntdll, "wine_get_version")
COMMAND = [sys.executable, "-m", "jumpbfs"]
PATIENCE = 120  # seconds, for any wait
CASE = b"2 7\n3 2 2 0 2 2 0\n0 0 2 0 0 2 0\n"
ANSWER = b"0 0 0 1 0 0 2\n0 0 0 0 0 0 0\n"
# Ways to save a file that the compiled scanner takes. The last packs the rows.
CLEAN_FORMS = [
    lambda text: text,
    lambda text: text.replace(b"\n", b" \r\n"),
    lambda text: text.replace(b"\n", b"\r"),
    lambda text: text.replace(b"0\n", b"0\r\n").replace(b"2\n", b"2\r"),
    lambda text: text.replace(b" ", b"\t"),
    lambda text: text.replace(b" ", b"  "),
    lambda text: text.replace(b" ", b","),
    lambda text: text.replace(b" ", b", "),
    lambda text: text.replace(b" ", b";").replace(b"\n", b";;\r\n"),
    lambda text: text.replace(b"\n", b" # 3\n"),
    lambda text: re.sub(rb"(?m)^(?=\d+ \d+$)", b"# case 2\n#\n,,\n", text),
    lambda text: re.sub(rb"(?m)^\d( \d){2,}$", lambda row: row[0].replace(b" ", b""), text),
]


def not_on_windows(which_has):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has {which_has}")


def only_on_linux(which_has):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"only Linux has {which_has}")


def deep_board(rng, rows, cols, pieces=0.9):
    """A `checkers` board on which the mover gets somewhere."""
    board = (rng.random((rows, cols)) < pieces).astype(np.uint8) * 2
    row, col = rng.integers(rows), rng.integers(cols)
    landings = board[row % 3 :: 3, col % 3 :: 3]
    landings[rng.random(landings.shape) < 0.95] = 0
    board[row, col] = 3
    return board


def winding_board(rows, cols):
    """One route for hop2, to and fro, with an open field across its middle. It has no mover."""
    board = np.zeros((rows, cols), np.uint8)
    board[::3] = board[rows // 2 - 9 : rows // 2 + 9] = 2
    for turn, row in enumerate(range(1, rows, 3)):
        board[row : row + 2, 0 if turn % 2 else (cols - 1) // 3 * 3] = 2
    board[::3, ::3] = 0
    return board


def case_text(board):
    lines = [np.shape(board), *np.asarray(board).tolist()]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines).encode()


def knight_text(rng, cases):
    """Cases of all sizes, each on two lines or on one."""
    text = b""
    for _ in range(cases):
        side, moves = rng.integers((1, 0), rng.choice([7, 7, 100, 10**9, 10**18], 2))
        row, col = rng.integers(1, side + 1, 2)
        text += b"%d %d%c%d %d\n" % (side, moves, b"\n\n "[rng.integers(3)], row, col)
    return text


class Trickle(io.RawIOBase):
    """Gives its bytes in reads of these sizes, round and round."""

    def __init__(self, data, sizes):
        self._data, self._sizes = io.BytesIO(data), itertools.cycle(sizes)

    def readinto(self, buffer):
        return self._data.readinto(memoryview(buffer)[: next(self._sizes)])


def outcome(api, data, sizes=(1 << 30,), **options):
    """The answers, the InputError or None, and the notes."""
    sink, error = io.BytesIO(), None
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            api.solve_stream(Trickle(data, sizes), sink, **options)
        except InputError as caught:
            error = str(caught)
    return sink.getvalue(), error, [str(note.message) for note in notes]


def _restore_signals():
    """A child would inherit the signals that nohup, or a shell's `&`, has set to be ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


_CHILD = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
if not ON_WINDOWS:
    _CHILD["preexec_fn"] = _restore_signals


def run(*arguments, given=b"", command=COMMAND, env=(), **options):
    """Run the command. Returns its status, output and errors."""
    options = {**_CHILD, "env": {**os.environ, **dict(env)}, **options}
    done = subprocess.run([*command, *arguments], input=given, timeout=PATIENCE, **options)
    assert b"Traceback" not in (done.stderr or b"")
    return done.returncode, done.stdout, (done.stderr or b"").decode()


@contextmanager
def started(*arguments, command=COMMAND, **options):
    """The running command, which is killed if the block leaves it running."""
    options = {**_CHILD, "stdin": subprocess.PIPE, "bufsize": 0, **options}
    with subprocess.Popen([*command, *arguments], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def read_exactly(pipe, size):
    data = b""
    while len(data) < size:
        assert ON_WINDOWS or select.select([pipe], [], [], PATIENCE)[0]
        chunk = os.read(pipe.fileno(), size - len(data))
        assert chunk
        data += chunk
    return data


def run_python(code, **options):
    status, output, errors = run("-c", code, command=[sys.executable], **options)
    assert status == 0, errors
    return output.decode().replace(os.linesep, "\n"), errors
