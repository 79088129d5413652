"""The parts of a plain board that a bounded search can touch. Only those are read and checked."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

import numpy as np

from .._arguments import LARGEST, in_three_axes
from .._board.coordinates import bounds_of
from .._reading.values import check_values
from .._rules.moves import Leap, Ride
from .._rules.rule import Rule, offsets_of
from .._types import CellsArray
from .._values import Cell
from .area import Places, Question
from .limits import most_moves

# Searching a window of its own takes a start about as long as reading this many cells does.
_CELLS_A_WINDOW = 1 << 15
_LARGEST_SHARED_WINDOW = 1 << 28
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


def windows(question: Question, starts: Places, limit: float) -> list[tuple[Question, Places]]:
    """Questions about parts of the board, each with its starts, whose searches cannot meet."""
    moves = most_moves(limit, question.prices)
    if question.is_kept or starts is None or moves == LARGEST:
        return [(question, starts)]
    goes, looks = reach_of(question.rule, len(question.shape))
    margins = [moves * far + look for far, look in zip(goes, looks, strict=True)]
    parts: list[tuple[Question, Places]] = []
    for group in [starts] if isinstance(starts, tuple) else _groups(starts, margins, question):
        low, high = _box(group, margins, question.shape)
        if not any(low) and high == question.shape:
            return [(question, starts)]
        parts.append((question.window(low, high), group))
    if question.array is not None and isinstance(question.board, (str, list, tuple)):
        check_values(question.array)  # Lists and text have been read whole anyway.
    return parts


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


def _groups(starts: CellsArray, margins: list[int], question: Question) -> Iterator[CellsArray]:
    """Part the starts wherever a gap between them is too wide to cross, if that saves work."""
    waiting = [starts]
    while waiting:
        group = waiting.pop()
        low, high = _box(group, margins, question.shape)
        area = prod(end - first for first, end in zip(low, high, strict=True))
        is_large = area > min(_CELLS_A_WINDOW * len(group), _LARGEST_SHARED_WINDOW)
        for axis, margin in enumerate(
            margins if is_large and 1 < len(group) <= _MOST_PARTED else ()
        ):
            in_order = group[group[:, axis].argsort()]
            cuts = np.flatnonzero(np.diff(in_order[:, axis]) > min(2 * margin, LARGEST)) + 1
            if len(cuts):
                waiting += np.split(in_order, cuts)
                break
        else:
            yield group
