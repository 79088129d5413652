"""What the compiled back end needs to answer the commonest calls without the checks in Python."""

from typing import Any

import numpy as np

from .._board.board import Board
from .._board.pool import Pool, needs_no_check, plain_pool
from .._rules.cost_range import CostRange
from .._rules.rule import Rule, as_rule
from .._values import Cell
from .limits import as_limit


def short_way_of(backend: Any) -> Any:
    return backend.ShortWay(np, Board, Rule, _pool_for, _limit_for)


def _limit_for(board: Any, cost_range: CostRange, max_cost: float) -> float:
    costs = board._given_costs if isinstance(board, Board) else ()
    return as_limit(None, max_cost, cost_range, *costs)


def _pool_for(rule: Any, shape: Cell) -> Pool | None:
    """The back end holds on to the last pool, so that must be one which keeps its searchers."""
    if not needs_no_check(rule, shape) or not all(shape):
        return None
    pool = plain_pool(as_rule(rule), shape, False)
    return pool if pool.retains else None
