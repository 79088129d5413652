"""The interface that both back ends implement. Only type checkers import this module.

Callers have checked every argument but the values of the cells, which `load` checks. An array is
passed as a C-contiguous 2-D buffer with the right number of items, so a volume is its rows.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from .._light_types import Buffer
from .._rules.cost_range import CostRange
from .._values import Cell
from .graph import Graph
from .judge_interface import JudgeBackend
from .query import Query


class Searcher(Protocol):
    """Searches one graph, for one thread at a time. After an exception it must be dropped.

    One that is *kept* holds on to the cells that it has loaded, and its queries cost what they
    visit. Any other must load cells before each query.

    A map has int32 items or, where there are costs, float64 ones. "The furthest" is the greatest
    total where there are costs, and otherwise at least that. It tells whether a total was too large
    for the map, or to be exact.
    """

    # These two are for the caller to note what it has been given.
    version: int  # -1 at first
    weights: Any  # None at first

    def load(self, cells: Buffer | None) -> int:
        """Take uint8 cells, or an empty board. Returns their contents, a union of `HAS_*`."""

    def patch(self, changed: Buffer) -> None:
        """Read some of the loaded cells again."""

    def load_costs(self, weights: Buffer, cell_range: CostRange, usual: tuple[float, ...]) -> None:
        """Take the cells' costs as uint8 or float64, laid out as the grid is.

        Few lie outside the `usual` two. They may be written between queries, within their range.
        """

    def measure(self, query: Query, out: Buffer) -> float:
        """Fill a map, and return the furthest."""

    def count(self, query: Query) -> int:
        """Count the cells in reach."""

    def reach(self, query: Query, new_array: Callable[..., Any]) -> tuple[Any, Any, float]:
        """List the cells in reach, their totals and the furthest, in arrays from `numpy.empty`."""

    def seek(self, query: Query, wants_path: bool) -> tuple[float, list[Cell] | None, float]:
        """Search as far as the nearest goal. Returns its distance or infinity, and any path.

        If no goal was found, no cell that the search went on from is further than the third item.
        """

    def routes(self, query: Query, out: Buffer, toward: Buffer, nearest: Buffer) -> float:
        """Fill the three arrays of a `Routes`, and return the furthest."""

    def count_routes(self, query: Query, distances: Buffer, modulo: int) -> int:
        """On a reversed graph, count the best routes of a forward map to some goals.

        Those are the query's starts, and its limit is their distance. Costs must be whole, and only
        the map's starts may be at 0. A `modulo` of 0 is none.
        """

    def smooth(self, query: Query) -> list[Cell]:
        """Pull a path taut on a flat board. Its cells are the query's starts, and so are empty."""

    def components(self, out: Buffer) -> int:
        """Fill an int32 map with labels, and return their number. Skids must be reversed."""

    def measure_batch(
        self, query: Query, bounds: Buffer, boards: Buffer | None, out: Buffer, stop: bytearray
    ) -> tuple[int, float]:
        """Fill row i of `out` from the starts `bounds[i]` to `bounds[i + 1]`. Bounds are int64.

        `boards` has a row of cells for each map, or one for all, and need not be loaded. A kept
        searcher uses its own cells instead. Returns the contents of the boards, and the furthest.
        Gives up at a bad value, and raises InterruptedError soon after `stop[0]` is set.
        """


class Backend(JudgeBackend, Protocol):
    """A back end: the module `jumpbfs._native` or `jumpbfs._backends.pure`."""

    def __hash__(self) -> int: ...

    @property
    def Searcher(self) -> Callable[[Graph, bool, deque[object] | None], Searcher]:
        """Takes the graph, whether the board is kept, and perhaps a place for spare memory.

        Between queries a searcher may leave working memory there, for any other to use.
        """

    def follow(self, toward: Buffer, shape: Cell, cell: Cell) -> list[Cell] | None:
        """Follow `toward`, which has a row for each cell, from a cell to one that holds itself.

        Returns None if that leads off the board, or round in a circle.
        """
