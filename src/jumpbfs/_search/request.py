"""The checks of a query's starts, goals and limit. Nothing below here checks them again."""

from math import inf
from typing import Any

import numpy as np

from .._board.coordinates import cells_on_board, check_ground, find_value, missing, plain_cell
from .._errors import JumpBFSError
from .._reading.values import check_values
from .._types import IndexArray
from .._values import GOAL, START, WALL
from .area import Area, Places
from .limits import as_limit

_NAMES = {START: "start", GOAL: "goal"}
_NO_GOAL = object()  # None would stand for the board's marks.


class Request:
    """One query's arguments, as plain values."""

    __slots__ = ("area", "goals", "limit", "may_use_windows", "starts")

    def __init__(
        self, area: Area, start: Any, max_moves: Any, max_cost: Any, goal: Any = _NO_GOAL
    ) -> None:
        self.area = area
        self.limit = inf
        if max_moves is not None or max_cost is not None:
            self.limit = as_limit(max_moves, max_cost, area.cost_range, area.costs)
        self.starts = as_starts(area, start)
        self.goals = () if goal is _NO_GOAL else _as_places(area, goal, GOAL)
        # A kept board needs no windows, and one with marks has been read whole to find them.
        self.may_use_windows = not (area.is_kept or start is None or goal is None)


def as_starts(area: Area, given: Any) -> Places:
    starts, array = _as_places(area, given, START), area.array
    if given is None or array is None:
        return starts
    if type(starts) is not tuple or array.item(starts) == WALL:
        check_ground(np.atleast_2d(starts), array, area.costs, is_drawn=area.is_drawn)
    return starts


def _as_places(area: Area, given: Any, mark: int) -> Places:
    if given is None:
        return marks_of(area, mark)
    return plain_cell(given, area.shape) or cells_on_board(given, _NAMES[mark], area.shape)


def marks_of(area: Area, mark: int) -> IndexArray:
    area.pool()  # A huge board is refused before it is read.
    marks: IndexArray = np.empty(0, np.intc)
    if area.is_kept:
        marks = area.board._cells.marks(mark)
    elif area.array is not None:
        marks = find_value(area.array, mark).astype(np.intc)
        if not len(marks):
            check_values(area.array)  # the likelier cause
    if not len(marks):
        raise JumpBFSError(missing(_NAMES[mark], mark))
    return marks
