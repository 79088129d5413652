"""`max_moves` and `max_cost`, as the greatest total that is in reach."""

import sys
from math import inf
from typing import Any

import numpy as np

from .._arguments import LARGEST, amount, whole_number
from .._errors import JumpBFSError
from .._rounding import FLOAT32_EPSILON, SHARE_OF_A_MOVE, SLACK, SPARE_MOVES, TIE
from .._rules.cost_range import LARGEST_EXACT, CostRange


def as_limit(
    max_moves: Any, max_cost: Any, cost_range: CostRange, *costs: Any, spent: float = 0
) -> float:
    """Each of `costs` that has a dtype tells how far some costs were rounded.

    `spent` is the least start cost.
    """
    if max_moves is None:
        limit = inf if max_cost is None else amount(max_cost, "max_cost")
    elif max_cost is not None:
        raise JumpBFSError("give max_moves or max_cost, not both")
    elif cost_range.has_costs:
        raise JumpBFSError("this search has costs, so give max_cost in place of max_moves")
    else:
        limit = whole_number(max_moves, "max_moves", 0)
    if limit >= sys.float_info.max:
        return inf
    if cost_range.is_whole and limit <= LARGEST_EXACT:
        return limit
    share = max(SLACK, *map(_epsilon, (max_cost, *costs)))
    # A share of a timestamp, or float16's share of anything, could pay for whole moves.
    return limit + max(
        min(share * limit, cost_range.cheapest * SHARE_OF_A_MOVE),
        min(share, FLOAT32_EPSILON) * (limit - spent),
        TIE * limit,
    )


def _epsilon(numbers: Any) -> float:
    """A narrow float, such as float32, was rounded before the search ever saw it."""
    dtype = getattr(numbers, "dtype", None)
    return float(np.finfo(dtype).eps) if isinstance(dtype, np.dtype) and dtype.kind == "f" else 0


def most_moves(limit: float, cost_range: CostRange, spent: float = 0) -> int:
    """No route within the limit has more moves, if its start has `spent` so much.

    LARGEST, which crosses any board, is no bound.
    """
    limit = max(limit - spent + (0 if cost_range.is_whole else spent * SLACK), 0)
    if limit >= cost_range.cheapest * LARGEST:
        return LARGEST
    return int(limit / cost_range.cheapest * (1 + SPARE_MOVES))
