"""The interface that both back ends implement. Only type checkers import this module.

Callers have checked every argument but the values of the cells, which the back end checks as it
reads them. A start or goal is the index `row * cols + col`, in a buffer of 32-bit ints.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from .judge_interface import JudgeBackend
from .judge_interface import Write as Write
from .layout import MoveTable

# Anything C-contiguous with the buffer protocol, which has no type before Python 3.12.
Buffer: TypeAlias = Any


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


class Backend(JudgeBackend, Protocol):
    """A back end: the module `_native` or `_pure`."""

    def __hash__(self) -> int: ...

    @property
    def Searcher(self) -> Callable[[MoveTable], Searcher]: ...
