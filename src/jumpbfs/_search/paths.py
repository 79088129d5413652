"""A shortest path, read back from a distance map so that no kernel's order of work shows in it."""

from collections.abc import Iterator

import numpy as np

from .._backends.layout import MoveTable
from .._types import MapArray
from .._values import EMPTY, PIECE, WALL, Cell
from .question import Problem


def trace_path(problem: Problem, distances: MapArray, moves: int) -> list[Cell]:
    """From the smallest goal that is `moves` away, go back through the smallest predecessors."""
    goals = np.asarray(problem.goals)
    path = [divmod(int(goals[distances.reshape(-1)[goals] == moves].min()), problem.cols)]
    walker = _Walker(problem, distances)
    for level in reversed(range(moves)):
        path.append(min(walker.predecessors(*path[-1], level)))
    top, left = problem.corner or (0, 0)
    return [(row + top, col + left) for row, col in reversed(path)]


class _Walker:
    def __init__(self, problem: Problem, distances: MapArray) -> None:
        self._rows, self._cols = problem.rows, problem.cols
        self._back = MoveTable(problem.rule, problem.rows, problem.cols, reverse=True)
        self._distances = distances.data
        self._cells = None if problem.cells is None else problem.cells.data

    def _level(self, row: int, col: int) -> int | None:
        inside = 0 <= row < self._rows and 0 <= col < self._cols
        return self._distances[row, col] if inside else None

    def _kind(self, row: int, col: int) -> int:
        level = self._level(row, col)
        if level is None:
            return WALL
        if level == 0 or self._cells is None:  # the mover's own cell is empty
            return EMPTY
        value = self._cells[row, col]
        return value if value in (WALL, PIECE) else EMPTY

    def predecessors(self, row: int, col: int, level: int) -> Iterator[Cell]:
        """The cells at `level` from which one move lands on (row, col)."""
        for down, across, probes in self._back.leaps:
            if self._level(row + down, col + across) == level and all(
                self._kind(row + r, col + c) == kind for r, c, kind in probes
            ):
                yield row + down, col + across
        for down, across, most in self._back.rides:
            for steps in range(1, most + 1):
                cell = row + steps * down, col + steps * across
                # A ride from `level` leaves no other levels on its way, which keeps this linear.
                if self._level(*cell) == level:
                    yield cell
                elif self._level(*cell) != level + 1:
                    break
        for down, across in self._back.skids:
            if self._kind(row - down, col - across) != EMPTY:
                cell = row, col
                while self._kind(*(cell := (cell[0] + down, cell[1] + across))) == EMPTY:
                    if self._level(*cell) == level:
                        yield cell
