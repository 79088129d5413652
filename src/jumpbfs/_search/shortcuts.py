"""Short ways through the two commonest calls, where the checks would outweigh a small search.

Like the judge's scanner, each takes only a call that it can see is in order, and never reports a
fault. It leaves anything else to the one way that every query takes.
"""

from functools import lru_cache
from math import inf
from typing import Any

import numpy as np

from .._backends.interface import Backend, Outcome
from .._board.board import Board
from .._board.coordinates import plain_cell
from .._board.pool import LARGEST_RETAINED, Pool, plain_pool
from .._rules.cost_range import LARGEST_EXACT
from .._rules.rule import Rule, as_rule
from .._types import MapArray
from .._values import HAS_BAD_VALUE, WALL, Cell
from .dtypes import INT32

_UINT8 = np.dtype(np.uint8)
_HASHABLE_RULES = (str, Rule)


def usual_map(backend: Backend, board: Any, rule: Any, start: Any) -> MapArray | None:
    """The map of a small 2-D array of bytes, from one cell."""
    if (
        type(board) is not np.ndarray
        or board.dtype is not _UINT8
        or type(rule) not in _HASHABLE_RULES
    ):
        return None
    shape = board.shape
    pool = _usual_pool(rule, shape)
    if pool is None or not board.flags.c_contiguous:
        return None
    cell = plain_cell(start, shape)
    if cell is None or board.item(cell) == WALL:
        return None
    searcher = pool.take(backend)
    if searcher.load(board) & HAS_BAD_VALUE:
        return None
    found = np.empty(shape, INT32)
    searcher.measure(cell[0] * shape[1] + cell[1], inf, found)
    pool.give_back(searcher)
    return found


@lru_cache(maxsize=16)
def _usual_pool(rule: Rule | str, shape: Cell) -> Pool | None:
    moves = as_rule(rule)
    is_small = len(shape) == 2 and 0 < shape[0] * shape[1] <= LARGEST_RETAINED
    if not is_small or moves._axes == 3 or moves._needs_pieces or moves._cost_range.has_costs:
        return None
    return plain_pool(moves, shape, False)


def usual_path(backend: Backend, board: Any, rule: Any, start: Any, goal: Any) -> Outcome | None:
    """The search for a path between two cells of a 2-D `Board`."""
    if type(board) is not Board or type(rule) not in _HASHABLE_RULES:
        return None
    values, moves = board._cells.values, as_rule(rule)
    shape = values.shape
    if len(shape) == 3 or moves._axes == 3 or moves._needs_pieces:
        return None
    first, last = plain_cell(start, shape), plain_cell(goal, shape)
    if first is None or last is None or values.item(first) == WALL:
        return None
    pool: Pool = board._pool(moves, False)
    searcher = pool.take(backend)
    outcome = searcher.seek(first[0] * shape[1] + first[1], last[0] * shape[1] + last[1], inf, True)
    pool.give_back(searcher)
    return outcome if outcome.total < LARGEST_EXACT else None
