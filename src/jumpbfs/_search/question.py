"""A query's arguments, checked and cut down to what a back end takes."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._arguments import whole_number
from .._backends.layout import MOST_AREA, MoveTable, reach
from .._board.coordinates import as_cells, check_ground, check_on_board, find_marks, missing
from .._errors import JumpBFSError
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._rules.rule import Rule, as_rule
from .._values import GOAL, START, WALL, Cell
from .results import act_on_census

if TYPE_CHECKING:
    from .._backends.interface import Backend, Buffer, Searcher
    from .._types import BoardArray, CellsArray, MapArray

# Goals for the queries that take none, since None asks for the GOAL marks.
IN_REACH: Any = object()
WHOLE_MAP: Any = object()  # which no window can serve


@lru_cache(maxsize=128)
def prepare(
    backend: Backend, rule: Rule, rows: int, cols: int, reverse: bool
) -> tuple[MoveTable, Searcher]:
    table = MoveTable(rule, rows, cols, reverse)
    table.check_area(rows, cols)
    return table, backend.Searcher(table)


@lru_cache(maxsize=128)
def _reaches(rule: Rule) -> tuple[tuple[int, int], ...]:
    return reach(rule, 0), reach(rule, 1)


def as_limit(max_moves: Any) -> int:
    """No search has as many levels as MOST_AREA."""
    return (
        MOST_AREA if max_moves is None else min(whole_number(max_moves, "max_moves", 0), MOST_AREA)
    )


class Problem:
    """Holds the searched area: the whole board, or a window with its top left at `corner`."""

    def __init__(
        self,
        backend: Backend,
        board: Any,
        rule: Any,
        start: Any,
        goal: Any,
        max_moves: Any,
        reverse: bool = False,
    ) -> None:
        self.rule = as_rule(rule)
        self.limit = as_limit(max_moves)
        self.board, shape = as_board(board)
        if len(shape) != 2:
            raise JumpBFSError(f"a board must be 2-D, but this one's shape is {shape}")
        self.rows, self.cols = shape
        self._area = self.board
        self.corner: Cell | None = None
        starts = None if start is None else self._given(start, "start", START)
        if starts is not None:
            self._check_ground(starts)
        has_goal = goal is not WHOLE_MAP and goal is not IN_REACH
        goals = self._given(goal, "goal", GOAL) if has_goal and goal is not None else None
        if (
            goal is not WHOLE_MAP
            and goal is not None
            and max_moves is not None
            and starts is not None
        ):
            self._cut_window(starts, must_read_all=isinstance(board, (str, list, tuple)))
        self.table, self._searcher = prepare(backend, self.rule, self.rows, self.cols, reverse)
        self.cells: BoardArray | None = None
        if self._area is not None:
            self.cells = as_bytes(self._area, self.corner)
        self.starts = self._indices(starts, "start", START)
        self.goals = self._indices(goals, "goal", GOAL) if has_goal else None

    def search(self, out: MapArray | None = None) -> tuple[int, int]:
        """Returns the number of cells reached, and the moves to the nearest goal or -1."""
        census, reached, goal_level = self._searcher.search(
            self.rows, self.cols, self.cells, self.starts, self.goals, self.limit, out
        )
        act_on_census(census, self.table, self._area, self.corner)
        return reached, goal_level

    def new_map(self) -> MapArray:
        return np.empty((self.rows, self.cols), np.int32)

    def _given(self, given: Any, name: str, mark: int) -> Cell | CellsArray:
        """One plain cell stays a tuple, as NumPy would cost more than a small board's search."""
        if type(given) is tuple and len(given) == 2:
            row, col = given
            if type(row) is type(col) is int and 0 <= row < self.rows and 0 <= col < self.cols:
                return row, col
        cells = as_cells(given, name)
        if not len(cells):
            raise JumpBFSError(missing(name, mark))
        check_on_board(cells, name, (self.rows, self.cols))
        return cells

    def _check_ground(self, starts: Cell | CellsArray) -> None:
        if self.board is None or (type(starts) is tuple and self.board.item(starts) != WALL):
            return
        cells = np.array(starts, np.int64, ndmin=2)
        check_ground(cells, self.board[cells[:, 0], cells[:, 1]])

    def _cut_window(self, starts: Cell | CellsArray, must_read_all: bool) -> None:
        box = (starts, starts) if isinstance(starts, tuple) else (starts.min(0), starts.max(0))
        (top, bottom), (left, right) = (
            (max(int(low) - margin, 0), min(int(high) + margin + 1, side))
            for low, high, side, (goes, looks) in zip(
                *box, (self.rows, self.cols), _reaches(self.rule), strict=True
            )
            for margin in [self.limit * goes + looks]
        )
        if (bottom - top, right - left) == (self.rows, self.cols):
            return
        self.rows, self.cols, self.corner = bottom - top, right - left, (top, left)
        if self.board is not None:
            if must_read_all:
                check_values(self.board)
            self._area = self.board[top:bottom, left:right]

    def _indices(self, given: Cell | CellsArray | None, name: str, mark: int) -> Buffer:
        """Cells as indices into the area; goals outside a window are dropped."""
        if given is None:
            return self._marks(name, mark)
        top, left = self.corner or (0, 0)
        if isinstance(given, tuple):
            row, col = given[0] - top, given[1] - left
            inside = 0 <= row < self.rows and 0 <= col < self.cols
            return array("i", [row * self.cols + col] if inside else [])
        rows, cols = given[:, 0] - top, given[:, 1] - left
        is_inside = (rows >= 0) & (rows < self.rows) & (cols >= 0) & (cols < self.cols)
        return (rows[is_inside] * self.cols + cols[is_inside]).astype(np.intc)

    def _marks(self, name: str, mark: int) -> Buffer:
        if self.cells is not None and self._area is not None:
            marks = find_marks(self.cells, mark)
            if len(marks):
                return marks.astype(np.intc)
            check_values(self._area)  # the likelier cause
        raise JumpBFSError(missing(name, mark))
