"""Judge input in, answers out. Nothing here imports NumPy until it is asked for arrays."""

from __future__ import annotations

import io
from functools import cache, lru_cache, partial

from .._backends.choice import BoundToBackend
from .._backends.layout import MoveTable
from .._errors import JumpBFSError, quote, warn
from .._rules.rule import Rule
from .._text.source import Source
from .cases import Cases
from .checkers import MOST_CELLS, CheckersCase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    from .._backends.interface import Backend
    from .._backends.judge_interface import CaseScanner, Write
    from .._types import BoardArray, ReadBoards, SolveStream

FORMATS = ("auto", "checkers", "knight")
_HOP2 = Rule.parse("hop2")


@lru_cache(maxsize=16)
def _hop2_table(rows: int, cols: int) -> MoveTable:
    return MoveTable(_HOP2, rows, cols)


def writer(sink: Any) -> Write:
    """A function that writes all it is given, and passes it on at once."""
    if isinstance(sink, io.TextIOBase) or not hasattr(sink, "write"):
        raise TypeError(f"sink must be a binary file, not {type(sink).__name__}")

    def write_raw(data: bytes | memoryview) -> None:
        while (written := sink.write(data)) != len(data):
            if written is None:
                raise BlockingIOError("the output is non-blocking and is full")
            data = memoryview(data)[written:]

    def write_buffered(data: bytes | memoryview) -> None:
        sink.write(bytes(data))  # a copy, since the sink may keep what it gets
        if hasattr(sink, "flush"):
            sink.flush()

    return write_raw if isinstance(sink, io.RawIOBase) else write_buffered


def solve(
    backend: Backend,
    stream: object,
    write: Write,
    format: str,
    note: Callable[[str], None],
    *,
    spaced: bool = False,
) -> Cases:
    """Answer a whole stream. Returns its reader, which knows the format and the count.

    `write` gets whole rows. If `spaced`, each case's last row comes with a blank line.
    """
    checkers = backend.Checkers(_hop2_table(MOST_CELLS, MOST_CELLS), write, spaced)
    counts = bytearray()

    def flush() -> None:
        checkers.flush()
        if counts:
            text = bytes(counts)
            counts.clear()
            write(text)

    scanners: dict[str, CaseScanner] = {
        "checkers": checkers.answer_clean,
        "knight": partial(backend.answer_knights, counts, spaced),
    }
    cases = Cases(Source(stream, flush), backend, format, note, scanners)
    try:
        for case in cases:
            if isinstance(case, CheckersCase):
                table = _hop2_table(case.rows, case.cols)
                checkers.answer(table, case.rows, case.cols, case.cells)
            else:
                from .knight import count_knight

                side, moves, start = case
                counts.extend(
                    b"%d\n" % count_knight(backend, side, side, start, moves) + b"\n" * spaced
                )
    finally:
        flush()
    return cases


class Streams(BoundToBackend):
    def solve_stream(self, source: BinaryIO, sink: BinaryIO, *, format: str = "auto") -> int:
        """Answer every `checkers` or `knight` case in `source`, and return how many there were.

        Both are binary files. A case's answer is written and flushed before the next wait for
        input. Bad text raises InputError, after every earlier answer is written. A `checkers` case
        has at most 10^8 cells. Time is linear in the input; memory follows the largest case.

        >>> import io, jumpbfs
        >>> sink = io.BytesIO()
        >>> jumpbfs.solve_stream(io.BytesIO(b"1 4\\n3 2 2 0\\n"), sink), sink.getvalue()
        (1, b'0 0 0 1\\n')
        """
        if not isinstance(format, str):
            raise TypeError(f"format must be a str, not {type(format).__name__}")
        if format not in FORMATS:
            raise JumpBFSError(f"format must be auto, checkers or knight, not {quote(format)}")
        return solve(self._backend, source, writer(sink), format, warn).done

    def read_boards(self, source: BinaryIO) -> Iterator[BoardArray]:
        """Yield the boards of a binary `checkers` stream as uint8 arrays, reading as it goes.

        Errors, limits and cost are those of `solve_stream`.

        >>> import io, jumpbfs
        >>> list(jumpbfs.read_boards(io.BytesIO(b"1 4\\n3 2 2 0\\n")))
        [array([[3, 2, 2, 0]], dtype=uint8)]
        """
        import numpy as np

        return (
            np.frombuffer(case.cells, np.uint8).reshape(case.rows, case.cols)
            for case in Cases(Source(source), self._backend, "checkers", warn, {})
            if isinstance(case, CheckersCase)
        )


@cache
def stream_functions(backend: str) -> tuple[SolveStream, ReadBoards]:
    """The same two objects for `jumpbfs` and for the back end's own module."""
    streams = Streams(backend)
    return streams.solve_stream, streams.read_boards
