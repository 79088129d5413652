"""The search for the nearest goal, behind `min_moves`, `min_cost` and `shortest_path`."""

from math import inf, prod
from typing import Any

import numpy as np

from .._arguments import LARGEST
from .._blocks import blocks
from .._board.coordinates import bounds_of
from .._errors import JumpBFSError
from .._types import CellsArray
from .._values import GOAL, PIECE, START, UNREACHABLE, WALL, Cell
from .area import Places, Question
from .dtypes import check_total
from .windows import reach_of, windows

# The total to the nearest goal, or infinity; the path, if it is wanted; and the greatest total that
# the search went on from.
Found = tuple[float, list[Cell] | None, float]

_LARGEST_READ_WHOLE = 10**6  # cells; a larger plain board is searched through windows that grow
_FIRST_MARGIN = 32  # cells
_LARGEST_TRIAL = 1 << 20  # cells
_LARGEST_WITHOUT_TRIALS = 1 << 24


def seek(question: Question, start: Any, goal: Any, wants_path: bool) -> Found:
    starts, goals = question.starts(start), question.places(goal, GOAL)
    if question.is_kept or starts is None or goals is None:
        found = _search(question, starts, goals, question.limit, wants_path)
    elif question.limit == inf and prod(question.shape) > _LARGEST_READ_WHOLE:
        found = _through_growing_windows(question, starts, goals, wants_path)
    else:
        found = _nearest(
            windows(question, starts, question.limit), goals, question.limit, wants_path
        )
    if question.prices.has_costs and found[0] < inf:
        check_total(found[0], question.prices)
    return found


def _search(area: Question, starts: Places, goals: Places, limit: float, wants_path: bool) -> Found:
    start_indices, goal_indices = area.indices(starts, START), area.indices(goals, GOAL)
    if isinstance(goals, np.ndarray) and not len(goals):
        limit = 0  # There is nothing to look for, but the board is still checked.
    with area as searcher:
        outcome = searcher.seek(start_indices, goal_indices, limit, wants_path)
    path = outcome.path
    if path and area.corner:
        path = list(map(tuple, np.add(path, area.corner).tolist()))
    return inf if outcome.total == UNREACHABLE else outcome.total, path, outcome.greatest


def _nearest(
    parts: list[tuple[Question, Places]], goals: Places, limit: float, wants_path: bool
) -> Found:
    results = [_search(part, starts, goals, limit, wants_path) for part, starts in parts]
    if len(results) == 1:
        return results[0]
    # Of goals that tie, the first in row order is taken, as it is within one window.
    total, path, _ = min(results, key=lambda found: (found[0], found[1][-1] if found[1] else ()))
    return total, path, max(greatest for _, _, greatest in results)


def _through_growing_windows(
    question: Question, starts: Any, goals: Any, wants_path: bool
) -> Found:
    """Search with a limit that doubles, until a goal is found or the limit was never met."""
    if not np.size(starts) or not np.size(goals):
        return inf, None, 0
    prices, goes = question.prices, reach_of(question.rule, len(question.shape))[0]
    longest = max(*goes, 1)
    if longest >= LARGEST or not prices.least:
        _check_area(question, "max_moves cannot bound a search with free or endless moves")
        return _search(question, starts, goals, inf, wants_path)
    moves = max(_FIRST_MARGIN // longest, 1)
    while True:
        limit = moves * prices.least
        parts = windows(question, starts, limit)
        can_grow = any(
            0 < moves * far < side for far, side in zip(goes, question.shape, strict=True)
        )
        if parts[0][0] is question or not can_grow:
            limit = inf
        for part, _ in parts:
            _check_area(part, "no goal is near, so bound the search with max_moves or max_cost")
        total, _, greatest = found = _nearest(parts, goals, limit, wants_path)
        if total < inf or greatest + prices.greatest <= limit:
            return found
        if _are_blocked(question, np.atleast_2d(goals)):
            return found
        moves *= 2
        # On a huge board, windows too small for any goal are still tried: a start may be shut in.
        searched = sum(prod(part.shape) for part, _ in parts)
        if searched > _LARGEST_TRIAL or prod(question.shape) <= _LARGEST_WITHOUT_TRIALS:
            moves = max(moves, _fewest_moves(np.atleast_2d(starts), np.atleast_2d(goals), goes))


def _check_area(area: Question, advice: str) -> None:
    try:
        area.pool()
    except JumpBFSError as error:
        raise JumpBFSError(f"{error}; {advice}") from None


def _are_blocked(question: Question, goals: CellsArray) -> bool:
    array = question.array
    if array is None:
        return False
    under = (array[tuple(goals[block].T)] for block in blocks(goals.shape))
    return all(np.isin(values, (WALL, PIECE)).all() for values in under)


def _fewest_moves(starts: CellsArray, goals: CellsArray, goes: Cell) -> int:
    """No goal is nearer than this to the box around the starts."""
    low, high = bounds_of(starts)
    gaps = (np.maximum(low - goals[block], goals[block] - high) for block in blocks(goals.shape))
    return min(int((gap // np.maximum(goes, 1)).max(axis=1).min()) for gap in gaps)
