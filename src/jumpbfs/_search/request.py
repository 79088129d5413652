"""The checks of a query's starts, goals and limit. Nothing below here checks them again."""

from __future__ import annotations

from copy import copy
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.query import Query
from .._board.coordinates import (
    cells_on_board,
    check_ground,
    find_value,
    indices_in_mask,
    missing,
    plain_cell,
)
from .._errors import JumpBFSError
from .._reading.values import check_values
from .._types import IndexArray
from .._values import GOAL, PIECE, START, WALL
from .area import Area, Places
from .limits import as_limit
from .start_costs import StartCosts, as_start_costs

_NAMES = {START: "start", GOAL: "goal"}
_NO_GOAL = object()  # None would stand for the board's marks.


class Request:
    """One query's arguments, as plain values."""

    def __init__(
        self,
        area: Area,
        start: Any,
        max_moves: Any,
        max_cost: Any,
        open_ends: Any,
        start_costs: Any = None,
        goal: Any = _NO_GOAL,
        *,
        blocked: Any = None,
        stops: Any = None,
    ) -> None:
        self.area = area
        self.open_ends = bool(open_ends)
        self.starts = as_starts(area, start, self.open_ends)
        self.goals = () if goal is _NO_GOAL else _as_ends(area, goal, GOAL)
        self.blocked = () if blocked is None else as_places(area, blocked, "blocked")
        self.stops = () if stops is None else as_places(area, stops, "stops")
        self.opened = self.goals if self.open_ends else ()  # They count as empty, as starts do.
        self.start_costs: StartCosts | None = None
        self.cost_range = area.cost_range
        if start_costs is not None:
            are_ordered = not isinstance(start, (set, frozenset))
            self.start_costs = as_start_costs(start_costs, self.starts, area, are_ordered)
            self.cost_range = area.cost_range.with_starts(self.start_costs.range)
        self.limit = inf
        if max_moves is not None or max_cost is not None:
            costs, least = (*area.given_costs, self.start_costs), self.least_start_cost
            self.limit = as_limit(max_moves, max_cost, self.cost_range, *costs, spent=least)
        # A kept board needs no windows, and one with marks has been read whole to find them.
        self.may_use_windows = not (area.is_kept or start is None or goal is None)

    @property
    def least_start_cost(self) -> float:
        spent = self.start_costs
        return 0 if spent is None else float(spent.each.min(initial=spent.range.dearest))

    def part(self, area: Area, numbers: NDArray[Any] | None = None) -> Request:
        """The same of another area, from all the starts or from those with these numbers."""
        part = copy(self)
        part.area = area
        if numbers is not None and not isinstance(self.starts, tuple):
            part.starts = self.starts[numbers]
            part.start_costs = self.start_costs and self.start_costs.of(numbers)
        return part

    def query(self, limit: float | None = None) -> Query:
        """As the area's searcher takes it, perhaps with a limit other than its own."""
        area, spent = self.area, self.start_costs
        lists = self.goals, self.opened, self.blocked, self.stops
        goals, opened, blocked, stops = [area.indices(one) if len(one) else None for one in lists]
        return Query(
            area.indices(self.starts),
            self.limit if limit is None else limit,
            goals,
            opened,
            blocked,
            stops,
            *((spent.each, spent.range) if spent else ()),
        )


def as_starts(area: Area, given: Any, open_ends: bool) -> Places:
    starts, array = _as_ends(area, given, START), area.array
    if given is None or array is None:
        return starts
    if isinstance(starts, tuple):
        if array.item(starts) != WALL:
            return starts
    elif starts.ndim == 1:
        under = array.take(starts)
        if not ((under == WALL) | (under == PIECE)).any():
            return starts
    cells = area.cells(starts)
    check_ground(cells, array, area.costs, open_ends=open_ends)
    return starts


def _as_ends(area: Area, given: Any, mark: int) -> Places:
    return marks_of(area, mark) if given is None else as_places(area, given, _NAMES[mark])


def as_places(area: Area, given: Any, name: str) -> Places:
    if cell := plain_cell(given, area.shape):
        return cell
    if area.is_kept and type(given) is np.ndarray and given.dtype == bool:
        return indices_in_mask(given, name, area.shape).astype(np.intc)
    return cells_on_board(given, name, area.shape)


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
