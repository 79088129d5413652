"""A route towards a goal that may be out of reach."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import JumpBFSError, counted
from .._values import Cell
from .floods import cells_in_reach, map_of
from .goals import check_area, seek
from .request import Request

_LONGEST_SQUARED = 10**9  # The squares of three such gaps still add up within 64 bits.


def closest_path(request: Request) -> list[Cell] | None:
    area, goals = request.area, request.area.cells(request.goals)
    if len(goals) != 1:
        raise JumpBFSError(f"closest needs one goal, but there are {counted(len(goals), 'goal')}")
    if path := seek(request, wants_path=True)[1]:
        return path
    coordinates, totals = _flood(request)
    if not (is_reached := totals >= 0).any():
        return None
    wrap = area.board.wrap if area.is_kept else [False] * len(area.shape)
    squares: Any = sum(map(_squared_gaps, coordinates, goals[0], area.shape, wrap))
    tied = np.flatnonzero(is_reached & (squares == squares[is_reached].min()))
    best = tied[totals.take(tied).argmin()]
    request.goals = tuple(np.broadcast_to(axis, totals.shape).item(best) for axis in coordinates)
    return seek(request, wants_path=True)[1]


def _flood(request: Request) -> tuple[Any, NDArray[Any]]:
    """Totals in row order, and their cells' coordinates along each axis. A map is the quicker."""
    if request.limit == inf:
        check_area(request.area, "the goal is out of reach, so give max_moves or max_cost")
        totals = map_of(request, np.float64 if request.cost_range.has_costs else None, None)
        return np.indices(totals.shape, sparse=True), totals
    cells, totals = cells_in_reach(request)
    return cells.T, totals


def _squared_gaps(coordinates: NDArray[Any], goal: int, side: int, wraps: bool) -> Any:
    gaps = abs(coordinates - np.int64(goal)).astype(np.int64)
    if wraps:
        gaps = np.minimum(gaps, side - gaps)
    return (gaps if gaps.max() <= _LONGEST_SQUARED else gaps.astype(object)) ** 2
