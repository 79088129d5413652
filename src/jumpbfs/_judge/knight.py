"""How many cells a knight reaches on an empty board, in constant time."""

from __future__ import annotations

from functools import lru_cache

from .._backends.graph import Graph
from .._backends.layout import MOST_AREA
from .._backends.query import Query
from .._rules.families import leaper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._backends.interface import Backend
    from .._values import Cell

KNIGHT = leaper(1, 2)
# With fewer moves, or on a narrower board, the reachable cells have gaps that the formula lacks.
FORMULA_FROM = 5


def count_knight(backend: Backend, rows: int, cols: int, start: Cell, moves: int) -> int:
    """The board must be at least 5 x 5, or small enough to search."""
    row, col = start
    sides = row, rows - 1 - row, col, cols - 1 - col
    if min(rows, cols, moves) >= FORMULA_FROM:
        return _one_colour(moves, *sides) + _one_colour(moves - 1, *sides)
    return _search(backend, min(moves, MOST_AREA), *(min(side, 2 * moves) for side in sides))


@lru_cache(maxsize=1 << 12)
def _search(backend: Backend, moves: int, up: int, down: int, left: int, right: int) -> int:
    rows, cols = up + 1 + down, left + 1 + right
    searcher = backend.Searcher(Graph(KNIGHT, (rows, cols)), False, None)
    searcher.load(None)
    return searcher.count(Query(up * cols + left, moves))


def _one_colour(k: int, up: int, down: int, left: int, right: int) -> int:
    """The cells of k's colour with |dx|, |dy| <= 2k and |dx| + |dy| <= 3k, within these sides."""
    up, down, left, right = (min(side, 2 * k) for side in (up, down, left, right))
    # Along each axis, the distances from the start are 0 to one side and 1 to the other.
    return sum(
        _triangle(3 * k - first_row - first_col)
        - _triangle(3 * k - (last_row + 1) - first_col)
        - _triangle(3 * k - first_row - (last_col + 1))
        + _triangle(3 * k - (last_row + 1) - (last_col + 1))
        for first_row, last_row in ((0, down), (1, up))
        for first_col, last_col in ((0, right), (1, left))
    )


def _triangle(total: int) -> int:
    """The pairs x, y >= 0 whose sum is `total`, or less by an even number."""
    return (total + 2) ** 2 // 4 if total >= 0 else 0
