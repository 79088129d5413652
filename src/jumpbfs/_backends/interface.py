"""The interface that both back ends implement. Only type checkers import this module.

Callers have checked every argument but the values of the cells, which the back end checks as it
reads them. A start or goal is the index `row * cols + col`, in a buffer of 32-bit ints.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from .layout import MoveTable

# Anything C-contiguous with the buffer protocol, which has no type before Python 3.12.
Buffer: TypeAlias = Any
Write: TypeAlias = Callable[[bytes | memoryview], None]


class Searcher(Protocol):
    """Breadth-first search under one table of moves. Threads may share one."""

    def search(
        self,
        rows: int,
        cols: int,
        cells: Buffer | None,
        starts: Buffer,
        goals: Buffer | None,
        limit: int,
        out: Buffer | None,
    ) -> tuple[int, int, int]:
        """Search 2-D uint8 `cells`, or an empty board, to level `limit` or to the nearest goal.

        Starts count as empty. The last level is finished. A 2-D int32 `out` gets the whole map.
        Returns the census (`_cells.HAS_*`), the number of cells reached, and the level of the
        nearest goal or -1. If the census has a bad value, nothing is searched or written.
        """

    def search_batch(
        self,
        boards: Buffer | None,
        starts: Buffer,
        bounds: Buffer,
        limit: int,
        out: Buffer,
        stop: bytearray,
    ) -> int:
        """Fill each `out[i]` from `starts[bounds[i]:bounds[i + 1]]`; `bounds` has 64-bit ints.

        3-D `boards` has a board for each map, or one for all. Returns the census of all boards.
        Gives up at a bad value, and soon after another thread sets `stop[0]`.
        """


class Checkers(Protocol):
    """Answers one `checkers` stream, in order."""

    def answer(self, table: MoveTable, rows: int, cols: int, cells: bytearray) -> None:
        """Answer a valid board, given row after row."""

    def answer_clean(
        self, data: bytearray, position: int, end: int, most: int
    ) -> tuple[int, int, int, bool]:
        """Answer up to `most` cases, as far as they are provably clean; this may be none.

        `data[position:end]` is whole lines. Returns the new position, the cases and lines taken,
        and whether it was only the end of the data that stopped it. Never judges text to be bad.
        """

    def flush(self) -> None:
        """Write every answer that is held back."""


class Backend(Protocol):
    """A back end: the module `_native` or `_pure`."""

    def __hash__(self) -> int: ...

    @property
    def Searcher(self) -> Callable[[MoveTable], Searcher]: ...

    @property
    def Checkers(self) -> Callable[[MoveTable, Write, bool], Checkers]: ...

    def scan_rows(
        self, data: bytearray, position: int, end: int, cols: int, most: int, cells: bytearray
    ) -> tuple[int, int]:
        """Add to `cells` up to `most` provably clean rows that do not hold the mover.

        `data[position:end]` is whole lines. Returns the new position and the lines taken.
        """
