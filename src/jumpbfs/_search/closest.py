"""A route towards a goal that may be out of reach."""

import numpy as np

from .._errors import JumpBFSError, counted
from .._values import Cell
from .floods import cells_in_reach
from .goals import seek
from .request import Request

_LONGEST_SQUARED = 10**9  # The squares of three such gaps still add up within 64 bits.


def closest_path(request: Request) -> list[Cell] | None:
    area, goals = request.area, request.area.cells(request.goals)
    if len(goals) != 1:
        raise JumpBFSError(f"closest needs one goal, but there are {counted(len(goals), 'goal')}")
    if path := seek(request, wants_path=True)[1]:
        return path
    cells, totals = cells_in_reach(request)
    if not len(cells):
        return None
    gaps = abs(cells - goals)
    if area.is_kept and any(area.board.wrap):
        gaps = np.where(area.board.wrap, np.minimum(gaps, area.shape - gaps), gaps)
    if gaps.max() > _LONGEST_SQUARED:
        gaps = gaps.astype(object)
    squares = sum(gaps[:, axis] ** 2 for axis in range(len(area.shape)))
    tied = np.flatnonzero(squares == np.min(squares))
    request.goals = cells[[tied[totals[tied].argmin()]]]
    return seek(request, wants_path=True)[1]
