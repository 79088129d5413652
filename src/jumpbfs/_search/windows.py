"""The parts of a plain board that a bounded search can touch. Only those are read and checked."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

import numpy as np

from .._arguments import LARGEST, in_three_axes
from .._board.coordinates import bounds_of, within
from .._reading.values import check_values
from .._rules.moves import Leap, Ride, offsets_of
from .._rules.rule import Rule
from .._types import CellsArray
from .._values import Cell
from .area import Area, Places
from .limits import most_moves
from .request import Request

# Searching a window of its own takes a start about as long as reading this many cells does.
_CELLS_A_WINDOW = 1 << 15
_LARGEST_SHARED_WINDOW = 1 << 28
_FEW_GOALS = 64  # Testing these takes no longer than halving the windows would.
_MOST_PARTED = 1 << 20  # starts; sorting more would keep Ctrl-C waiting


@lru_cache(maxsize=128)
def reach_of(rule: Rule, axes: int) -> tuple[Cell, Cell]:
    """How far one move can go along each axis, and how far it can look."""
    goes, looks = [0, 0, 0], [0, 0, 0]
    for move in rule:
        steps = move.max_steps if isinstance(move, Ride) else isinstance(move, Leap)
        offset, *probes = map(in_three_axes, offsets_of(move))
        for axis in range(3):
            goes[axis] = max(goes[axis], (steps or LARGEST) * abs(offset[axis]))
            looks[axis] = max([looks[axis], *(abs(probe[axis]) for probe in probes)])
    return tuple(goes[-axes:]), tuple(looks[-axes:])


def windows(request: Request, limit: float) -> list[tuple[Area, Places]]:
    """Parts of the board, each with its starts, whose searches cannot meet within the limit."""
    area, starts = request.area, request.starts
    moves = most_moves(limit, area.cost_range)
    if not request.may_use_windows or moves == LARGEST:
        return [(area, starts)]
    goes, looks = reach_of(area.rule, len(area.shape))
    margins = [moves * far + look for far, look in zip(goes, looks, strict=True)]
    parts: list[tuple[Area, Places]] = []
    for group in [starts] if isinstance(starts, tuple) else _groups(starts, margins, area.shape):
        low, high = _box(group, margins, area.shape)
        if not any(low) and high == area.shape:
            return [(area, starts)]
        parts.append((area.window(low, high), group))
    if area.array is not None and isinstance(area.board, (str, list, tuple)):
        check_values(area.array)  # Lists and text have been read whole anyway.
    return parts


def share_goals(
    parts: list[tuple[Area, Places]], goals: Places
) -> Iterator[tuple[Area, Places, Places]]:
    """Each window with its starts, and the goals that may lie in it.

    The windows are halved again and again, so that a goal is not tested against every one.
    """
    if len(parts) == 1 or isinstance(goals, tuple) or len(goals) <= _FEW_GOALS:
        yield from ((window, starts, goals) for window, starts in parts)
        return
    lows = np.array([window.corner for window, _ in parts])
    highs = lows + [window.shape for window, _ in parts]
    goals = within(goals, lows.min(axis=0), highs.max(axis=0))
    in_order = lows[:, np.ptp(lows, axis=0).argmax()].argsort()
    for half in np.array_split(in_order, 2):
        yield from share_goals([parts[i] for i in half], goals)


def _box(starts: Cell | CellsArray, margins: list[int], shape: Cell) -> tuple[Cell, Cell]:
    if isinstance(starts, tuple):
        first = last = starts
    elif len(starts):
        first, last = bounds_of(starts)
    else:
        return (0,) * len(shape), (1,) * len(shape)
    low = [max(at - margin, 0) for at, margin in zip(first, margins, strict=True)]
    high = [
        min(at + margin + 1, side) for at, margin, side in zip(last, margins, shape, strict=True)
    ]
    return tuple(low), tuple(high)


def _groups(starts: CellsArray, margins: list[int], shape: Cell) -> Iterator[CellsArray]:
    """Part the starts wherever a gap between them is too wide to cross, if that saves work."""
    waiting = [starts]
    while waiting:
        group = waiting.pop()
        low, high = _box(group, margins, shape)
        area = prod(end - first for first, end in zip(low, high, strict=True))
        is_large = area > min(_CELLS_A_WINDOW * len(group), _LARGEST_SHARED_WINDOW)
        if not (is_large and 1 < len(group) <= _MOST_PARTED):
            yield group
            continue
        for axis, margin in enumerate(margins):
            in_order = group[group[:, axis].argsort()]
            cuts = np.flatnonzero(np.diff(in_order[:, axis]) > min(2 * margin, LARGEST)) + 1
            if len(cuts):
                waiting += np.split(in_order, cuts)
                break
        else:
            yield group
