"""The search for the nearest goal, behind `min_moves`, `min_cost` and `shortest_path`."""

from math import inf, prod

import numpy as np

from .._arguments import LARGEST
from .._blocks import blocks
from .._board.coordinates import bounds_of
from .._errors import JumpBFSError
from .._types import CellsArray
from .._values import PIECE, UNREACHABLE, WALL, Cell
from .area import Area
from .dtypes import check_total
from .request import Request
from .windows import reach_of, windows

# The total to the nearest goal, or infinity; the path, if it is wanted; and the greatest total that
# the search went on from.
Found = tuple[float, list[Cell] | None, float]

_LARGEST_READ_WHOLE = 10**6  # cells; a larger plain board is searched through windows that grow
_FIRST_MARGIN = 32  # cells
_LARGEST_TRIAL = 1 << 20  # cells
_LARGEST_WITHOUT_TRIALS = 1 << 24


def seek(request: Request, wants_path: bool) -> Found:
    area, goals, limit = request.area, request.goals, request.limit
    # With no goals there is nothing to look for, but the board is still checked.
    search_limit = limit if len(goals) else 0
    if not request.may_use_windows:
        found = _search(request, search_limit, wants_path)
    elif limit == inf and prod(area.shape) > _LARGEST_READ_WHOLE:
        found = _through_growing_windows(request, wants_path)
    else:
        found = _nearest(windows(request, limit), search_limit, wants_path)
    if area.cost_range.has_costs and found[0] < inf:
        check_total(found[0], area.cost_range)
    return found


def _search(request: Request, limit: float, wants_path: bool) -> Found:
    area = request.area
    starts, goals = area.indices(request.starts), area.indices(request.goals)
    with request as searcher:
        outcome = searcher.seek(starts, goals, limit, wants_path)
    path = outcome.path
    if path and area.corner:
        path = list(map(tuple, np.add(path, area.corner, dtype=np.int64).tolist()))
    return inf if outcome.total == UNREACHABLE else outcome.total, path, outcome.furthest


def _nearest(parts: list[Request], limit: float, wants_path: bool) -> Found:
    results = [_search(part, limit, wants_path) for part in parts]
    if len(results) == 1:
        return results[0]
    # Of goals that tie, the first in row order is taken, as it is within one window.
    total, path, _ = min(results, key=lambda found: (found[0], found[1][-1] if found[1] else ()))
    return total, path, max(furthest for _, _, furthest in results)


def _through_growing_windows(request: Request, wants_path: bool) -> Found:
    """Search with a limit that doubles, until a goal is found or the limit was never met."""
    area, all_starts, goals = request.area, request.starts, request.goals
    if not np.size(request.starts) or not np.size(goals):
        return inf, None, 0
    cost_range, goes = area.cost_range, reach_of(area.rule, len(area.shape))[0]
    longest = max(*goes, 1)
    if longest >= LARGEST or not cost_range.cheapest:
        _check_area(area, "max_moves cannot bound a search with free or endless moves")
        return _search(request, inf, wants_path)
    moves = first_moves = max(_FIRST_MARGIN // longest, 1)
    fewest: int | None = None
    while True:
        limit = request.least_start_cost + moves * cost_range.cheapest
        parts = windows(request, limit)
        can_grow = any(0 < moves * far < side for far, side in zip(goes, area.shape, strict=True))
        if parts[0].area is area or not can_grow:
            limit = inf
        for part in parts:
            _check_area(
                part.area, "no goal is near, so bound the search with max_moves or max_cost"
            )
        total, _, furthest = found = _nearest(parts, limit, wants_path)
        if total < inf:
            return found
        if furthest + cost_range.dearest <= limit:  # The starts that have set out are shut in.
            spent = request.start_costs
            if spent is None or not len(dearer := np.flatnonzero(spent.each > limit)):
                return found
            request, moves = request.part(area, dearer), first_moves
            request.other_starts = all_starts
            continue
        if not request.open_ends and _are_blocked(area, area.cells(goals)):
            return found
        moves *= 2
        # On a huge board, windows too small for any goal are still tried: a start may be shut in.
        searched = sum(prod(part.area.shape) for part in parts)
        if searched > _LARGEST_TRIAL or prod(area.shape) <= _LARGEST_WITHOUT_TRIALS:
            if fewest is None:
                fewest = _fewest_moves(area.cells(request.starts), area.cells(goals), goes)
            moves = max(moves, fewest)


def _check_area(area: Area, advice: str) -> None:
    try:
        area.pool()
    except JumpBFSError as error:
        raise JumpBFSError(f"{error}; {advice}") from None


def _are_blocked(area: Area, goals: CellsArray) -> bool:
    array = area.array
    if array is None:
        return False
    under = (array[tuple(goals[block].T)] for block in blocks(goals.shape))
    return all(np.isin(values, (WALL, PIECE)).all() for values in under)


def _fewest_moves(starts: CellsArray, goals: CellsArray, goes: Cell) -> int:
    """No goal is nearer than this to the box around the starts."""
    low, high = bounds_of(starts)
    gaps = (np.maximum(low - goals[block], goals[block] - high) for block in blocks(goals.shape))
    return min(int((gap // np.maximum(goes, 1)).max(axis=1).min()) for gap in gaps)
