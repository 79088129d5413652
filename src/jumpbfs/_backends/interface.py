"""The interface that both back ends implement. Only type checkers import this module.

Callers have checked every argument but the values of the cells, which `load` checks. An array is
passed as a C-contiguous 2-D buffer with the right number of items, so a volume is its rows.
"""

from collections import deque
from collections.abc import Callable
from types import ModuleType
from typing import Any, Protocol, TypeAlias

from .._light_types import Buffer
from .._values import Cell
from .graph import Graph
from .judge_interface import JudgeBackend

# Cells, by their indices in row order: one int, or a 1-D buffer of 32-bit ints.
Indices: TypeAlias = int | Buffer


class Outcome(Protocol):
    """What a search for a goal found."""

    @property
    def total(self) -> float:
        """The distance to the nearest goal, or -1."""

    @property
    def furthest(self) -> float:
        """If no goal was found, no cell that the search went on from is further than this."""

    @property
    def path(self) -> list[Cell] | None: ...


class Searcher(Protocol):
    """Searches one graph, for one thread at a time. After an exception it must be dropped.

    One that is *kept* holds on to the cells that it has loaded, and its queries cost what they
    visit. Any other must load cells before each query.

    Starts count as empty, unless their weight is infinite. A cell further than `limit` is out of
    reach. A map has int32 items or, where there are costs, float64 ones. "The furthest" is the
    greatest total where there are costs, and otherwise at least that. It tells whether a total was
    too large for the map, or to be exact.
    """

    # These two are for the caller to note what it has been given.
    version: int  # -1 at first
    weights: Any  # None at first

    @property
    def graph(self) -> Graph: ...

    def reprice(self, graph: Graph) -> None:
        """Turn to a graph that differs only in its costs."""

    def load(self, cells: Buffer | None) -> int:
        """Take uint8 cells, or an empty board. Returns their contents, a union of `HAS_*`."""

    def patch(self, changed: Indices) -> None:
        """Read some of the loaded cells again."""

    def open(self, cells: Indices) -> None:
        """Have these cells count as empty in the next query."""

    def charge(self, start_costs: Buffer) -> None:
        """Give the next query's starts these float64 costs. The graph must allow for them."""

    def measure(self, starts: Indices, limit: float, out: Buffer) -> float:
        """Fill a map, and return the furthest."""

    def count(self, starts: Indices, limit: float) -> int:
        """Count the cells in reach."""

    def reach(self, starts: Indices, limit: float) -> tuple[Buffer, Buffer, float]:
        """List the cells in reach: their int32 indices, their float64 totals, and the furthest."""

    def seek(self, starts: Indices, goals: Indices, limit: float, wants_path: bool) -> Outcome:
        """Search as far as the nearest goal."""

    def routes(
        self, starts: Indices, limit: float, out: Buffer, toward: Buffer, nearest: Buffer
    ) -> float:
        """Fill the three arrays of a `Routes`, and return the furthest."""

    def count_routes(self, goals: Indices, total: float, distances: Buffer, modulo: int) -> int:
        """On a reversed graph, count the best routes of a forward map to goals at this distance.

        Costs must be whole, and only the starts may be at 0. A `modulo` of 0 is none.
        """

    def components(self, out: Buffer) -> int:
        """Fill an int32 map with labels, and return their number. Skids must be reversed."""

    def measure_batch(
        self,
        boards: Buffer | None,
        starts: Buffer,
        bounds: Buffer,
        limit: float,
        out: Buffer,
        stop: bytearray,
    ) -> tuple[int, float]:
        """Fill each row i of `out` from `starts[bounds[i]:bounds[i + 1]]`, where bounds are int64.

        `boards` has a row of cells for each map, or one for all, and need not be loaded. A kept
        searcher uses its own cells instead. Returns the contents of the boards, and the furthest.
        Gives up at a bad value, and raises InterruptedError soon after `stop[0]` is set.
        """


class UsualCalls(Protocol):
    """Answers a call that has no options, if it can see that all is in order.

    Otherwise each method returns NotImplemented, and the call goes the way of any other.
    """

    def distances(self, board: Any, rule: Any, start: Any, /) -> Any: ...
    def min_moves(self, board: Any, rule: Any, start: Any, goal: Any, /) -> Any: ...
    def min_cost(self, board: Any, rule: Any, start: Any, goal: Any, /) -> Any: ...
    def shortest_path(self, board: Any, rule: Any, start: Any, goal: Any, /) -> Any: ...


class Backend(JudgeBackend, Protocol):
    """A back end: the module `jumpbfs._native` or `jumpbfs._backends.pure`."""

    def __hash__(self) -> int: ...

    @property
    def Searcher(self) -> Callable[[Graph, bool, deque[object] | None], Searcher]:
        """Takes the graph, whether the board is kept, and perhaps a place for spare memory.

        Between queries a searcher may leave working memory there, for any other to use.
        """

    @property
    def UsualCalls(self) -> Callable[[ModuleType, type, type, Callable[..., Any]], UsualCalls]:
        """Takes NumPy, `Board`, `Rule`, and what gives the pool for a rule and a shape, or None."""

    def follow(self, toward: Buffer, shape: Cell, cell: Cell) -> list[Cell] | None:
        """Follow `toward`, which has a row for each cell, from a cell to one that holds itself.

        Returns None if that leads off the board, or round in a circle.
        """
