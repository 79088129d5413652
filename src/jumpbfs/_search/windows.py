"""The parts of a plain board that a bounded search can touch. Only those are read and checked."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST, in_three_axes
from .._board.coordinates import within
from .._reading.values import check_values
from .._rules.moves import Leap, Ride, offsets_of
from .._rules.rule import Rule
from .._types import CellsArray
from .._values import Cell
from .area import Places
from .limits import most_moves
from .request import Request

# Searching a window of its own takes a start about as long as reading this many cells does.
_CELLS_A_WINDOW = 1 << 15
_LARGEST_SHARED_WINDOW = 1 << 28
_FEW_CELLS = 64  # Testing these takes no longer than halving the windows would.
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


def windows(request: Request, limit: float) -> list[Request]:
    """Parts of the board, each with its starts, whose searches cannot meet within the limit."""
    area, starts = request.area, request.starts
    if not request.may_use_windows:
        return [request]
    if (moves := most_moves(limit, request.cost_range, request.least_start_cost)) == LARGEST:
        return [request]
    goes, looks = reach_of(area.rule, len(area.shape))
    margins = [moves * far + look for far, look in zip(goes, looks, strict=True)]
    parts = []
    for numbers in [None] if isinstance(starts, tuple) else _groups(starts, margins, area.shape):
        part = request.part(area, numbers)
        low, high = _box(part.starts, margins, area.shape)
        if not any(low) and high == area.shape:
            return [request]
        part.area = area.window(low, high)
        parts.append(part)
    for name in ("goals", "opened", "blocked", "stops"):
        _share(parts, name, getattr(request, name))
    if area.array is not None and isinstance(area.board, (str, list, tuple)):
        check_values(area.array)  # Lists and text have been read whole anyway.
    return parts


def _share(parts: list[Request], name: str, cells: Places) -> None:
    """Leave each window only those of a request's cells that may lie in it.

    The windows are halved again and again, so that a cell is not tested against every one.
    """
    if len(parts) == 1 or isinstance(cells, tuple) or len(cells) <= _FEW_CELLS:
        for part in parts:
            setattr(part, name, cells)
        return
    lows = np.array([part.area.corner for part in parts], np.int64)
    highs = lows + [part.area.shape for part in parts]
    cells = within(cells, lows.min(axis=0), highs.max(axis=0))
    in_order = lows[:, np.ptp(lows, axis=0).argmax()].argsort()
    for half in np.array_split(in_order, 2):
        _share([parts[i] for i in half], name, cells)


def _box(starts: Cell | CellsArray, margins: list[int], shape: Cell) -> tuple[Cell, Cell]:
    if isinstance(starts, tuple):
        first = last = starts
    elif len(starts):
        first, last = starts.min(axis=0).tolist(), starts.max(axis=0).tolist()
    else:
        return (0,) * len(shape), (1,) * len(shape)
    low = [max(at - margin, 0) for at, margin in zip(first, margins, strict=True)]
    high = [
        min(at + margin + 1, side) for at, margin, side in zip(last, margins, shape, strict=True)
    ]
    return tuple(low), tuple(high)


def _groups(
    starts: CellsArray, margins: list[int], shape: Cell
) -> Iterator[NDArray[np.intp] | None]:
    """Part the starts wherever a gap between them is too wide to cross, if that saves work.

    Yields the numbers of each group's starts, or None for all.
    """
    if len(starts) > _MOST_PARTED:
        yield None
        return
    waiting = [np.arange(len(starts))]
    while waiting:
        numbers = waiting.pop()
        group = starts[numbers]
        low, high = _box(group, margins, shape)
        area = prod(end - first for first, end in zip(low, high, strict=True))
        if len(group) <= 1 or area <= min(_CELLS_A_WINDOW * len(group), _LARGEST_SHARED_WINDOW):
            yield numbers
            continue
        for axis, margin in enumerate(margins):
            order = group[:, axis].argsort()
            cuts = np.flatnonzero(np.diff(group[order, axis]) > min(2 * margin, LARGEST)) + 1
            if len(cuts):
                waiting += np.split(numbers[order], cuts)
                break
        else:
            yield numbers
