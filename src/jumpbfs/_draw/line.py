"""The line that shows a route. It breaks where a move takes a link or goes round the board."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._types import CellsArray

_BREAK = (np.nan, np.nan)  # Matplotlib lifts the pen here


def goal_of(route: CellsArray) -> CellsArray:
    """The cells to mark as the route's goal: its last, or none if it makes no move."""
    return route[-1:] if len(route) > 1 else route[:0]


def linked_moves(
    route: CellsArray, links: NDArray[Any] | None, shape: tuple[int, ...]
) -> NDArray[np.bool_]:
    """For each move of the route, whether it takes a link to a cell that is no neighbour."""
    moves = np.hstack([route[:-1], route[1:]])
    if links is None:
        return np.zeros(len(moves), bool)

    def codes(pairs: NDArray[Any]) -> Any:
        return np.ravel_multi_index(tuple(pairs.T), shape * 2)

    is_far: NDArray[np.bool_] = abs(np.diff(route, axis=0)).max(axis=1) > 1
    return is_far & np.isin(codes(moves), codes(links.reshape(-1, 4)))


def route_line(
    route: CellsArray, is_linked: NDArray[np.bool_], shape: tuple[int, ...], wrap: Sequence[bool]
) -> NDArray[np.float64]:
    """The line's points as (row, col). A move is taken to wrap where that is the shorter way."""
    sides = np.array(shape, np.int64)
    steps = np.diff(route, axis=0)
    wraps = np.array(wrap) & (2 * abs(steps) > sides)
    steps -= wraps * np.sign(steps) * sides
    pieces: list[Any] = []
    done = 0
    for move in np.flatnonzero(is_linked | wraps.any(axis=1)).tolist():
        gap: list[Any] = [_BREAK]
        if not is_linked[move]:
            leaves = _edge_crossing(route[move], steps[move], sides)
            returns = _edge_crossing(route[move + 1], -steps[move], sides)
            gap = [leaves, _BREAK, returns]
        pieces += [route[done : move + 1], gap]
        done = move + 1
    return np.concatenate([*pieces, route[done:]], dtype=np.float64)


def _edge_crossing(cell: CellsArray, step: CellsArray, sides: CellsArray) -> NDArray[np.float64]:
    """Where a step from this cell first meets the board's edge."""
    room = np.where(step > 0, sides - 0.5 - cell, cell + 0.5)
    return np.array(cell + step / (abs(step) / room).max())
