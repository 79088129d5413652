"""A short way to the commonest map, for small boards, where a `Question` outweighs the search.

Like the judge's scanner, it takes only a call that it can see is in order, and never reports a
fault. It leaves anything else to the one way that every query takes.
"""

from math import inf
from typing import Any

import numpy as np

from .._backends.interface import Backend
from .._board.coordinates import plain_cell
from .._board.pool import LARGEST_RETAINED, plain_pool
from .._rules.names import as_rule
from .._types import MapArray
from .._values import HAS_BAD_VALUE, WALL
from .results import INT32

_UINT8 = np.dtype(np.uint8)


def usual_map(
    backend: Backend, board: Any, rule: Any, start: Any, reverse: bool
) -> MapArray | None:
    """The map of a small 2-D array of bytes from one cell, under a plain rule. Otherwise None."""
    if type(board) is not np.ndarray or board.dtype is not _UINT8 or board.ndim != 2:
        return None
    shape, moves = board.shape, as_rule(rule)
    cell = plain_cell(start, shape)
    if cell is None or board.size > LARGEST_RETAINED or not board.flags.c_contiguous:
        return None
    if (
        moves._axes == 3
        or moves._needs_pieces
        or moves._prices.has_costs
        or board.item(cell) == WALL
    ):
        return None
    pool = plain_pool(backend, moves, shape, reverse)
    searcher = pool.take()
    if searcher.load(board) & HAS_BAD_VALUE:
        return None
    found = np.empty(shape, INT32)
    searcher.measure(cell[0] * shape[1] + cell[1], inf, found)
    pool.give_back(backend, searcher)
    return found
