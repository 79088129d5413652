"""The search for the nearest goal, behind `min_moves`, `min_cost` and `shortest_path`."""

from math import inf, prod

import numpy as np

from .._arguments import LARGEST
from .._errors import JumpBFSError
from .._values import PIECE, WALL, Cell
from .area import Area
from .dtypes import check_total
from .request import Request
from .windows import reach_of, windows

# The total to the nearest goal, or infinity; the path, if it is wanted; and the greatest total that
# the search went on from.
Found = tuple[float, list[Cell] | None, float]

_LARGEST_READ_WHOLE = 10**6  # cells; on a larger plain board, a window is tried first
_FIRST_MARGIN = 32  # cells
_LARGEST_WITHOUT_TRIALS = 1 << 24  # cells; up to here the first window is the only one
_LARGEST_TRIAL = 1 << 20  # cells; a larger window is tried only if a goal may lie in it


def seek(request: Request, wants_path: bool) -> Found:
    area, goals, limit = request.area, request.goals, request.limit
    # With no goals there is nothing to look for, but the board is still checked.
    search_limit = limit if len(goals) else 0
    if not request.may_use_windows:
        found = _search(request, search_limit, wants_path)
    elif limit == inf and prod(area.shape) > _LARGEST_READ_WHOLE:
        found = _on_large_board(request, wants_path)
    else:
        found = _nearest(windows(request, limit), search_limit, wants_path)
    if request.cost_range.has_costs and found[0] < inf:
        check_total(found[0], request.cost_range)
    return found


def _search(request: Request, limit: float, wants_path: bool) -> Found:
    area = request.area
    with area as searcher:
        total, path, furthest = searcher.seek(request.query(limit), wants_path)
    return total, path and area.on_whole_board(path), furthest


def _nearest(parts: list[Request], limit: float, wants_path: bool) -> Found:
    results = [_search(part, limit, wants_path) for part in parts]
    if len(results) == 1:
        return results[0]
    # Of goals that tie, the first in row order is taken, as it is within one window.
    total, path, _ = min(results, key=lambda found: (found[0], found[1][-1] if found[1] else ()))
    return total, path, max(furthest for _, _, furthest in results)


def _on_large_board(request: Request, wants_path: bool) -> Found:
    """Search with no limit, but spare a near goal the cost of reading the whole board."""
    area = request.area
    if not np.size(request.starts) or not np.size(request.goals):
        return inf, None, 0
    longest = max(*reach_of(area.rule, len(area.shape))[0], 1)
    if longest >= LARGEST or not request.cost_range.cheapest:
        check_area(area, "max_moves cannot bound a search with free or endless moves")
        return _search(request, inf, wants_path)
    moves = max(_FIRST_MARGIN // longest, 1)
    if prod(area.shape) > _LARGEST_WITHOUT_TRIALS:
        return _through_growing_windows(request, moves, wants_path)
    if _fewest_moves(request) <= moves:
        limit = request.least_start_cost + moves * request.cost_range.cheapest
        found = _nearest(windows(request, limit), limit, wants_path)
        if found[0] < inf:
            return found
    return (inf, None, 0) if _are_goals_blocked(request) else _search(request, inf, wants_path)


def _through_growing_windows(request: Request, first_moves: int, wants_path: bool) -> Found:
    """Search with a limit that doubles, until a goal is found or the limit was never met."""
    area, moves = request.area, first_moves
    cost_range, goes = request.cost_range, reach_of(area.rule, len(area.shape))[0]
    while True:
        limit = request.least_start_cost + moves * cost_range.cheapest
        parts = windows(request, limit)
        can_grow = any(0 < moves * far < side for far, side in zip(goes, area.shape, strict=True))
        if parts[0].area is area or not can_grow:
            limit = inf
        for part in parts:
            check_area(
                part.area, "no goal is near, so bound the search with max_moves or max_cost"
            )
        total, _, furthest = found = _nearest(parts, limit, wants_path)
        if total < inf:
            return found
        if furthest + cost_range.dearest <= limit:  # The starts that have set out are shut in.
            spent = request.start_costs
            if spent is None or not len(dearer := np.flatnonzero(spent.each > limit)):
                return found
            opened = np.concatenate([area.cells(request.opened), area.cells(request.starts)])
            request, moves = request.part(area, dearer), first_moves
            request.opened = opened
            continue
        if _are_goals_blocked(request):
            return found
        moves *= 2
        # Small windows are tried even if no goal can lie in them, since a start may be shut in.
        if sum(prod(part.area.shape) for part in parts) > _LARGEST_TRIAL:
            moves = max(moves, _fewest_moves(request))


def check_area(area: Area, advice: str) -> None:
    try:
        area.pool()
    except JumpBFSError as error:
        raise JumpBFSError(f"{error}; {advice}") from None


def _are_goals_blocked(request: Request) -> bool:
    area, goals = request.area, request.area.cells(request.goals)
    if request.open_ends:
        return False
    if area.array is not None:
        under = area.array[tuple(goals.T)]
        goals = goals[(under != WALL) & (under != PIECE)]
    if not len(goals) or not len(request.blocked):
        return not len(goals)
    lists = goals, area.cells(request.blocked), area.cells(request.starts)
    left, blocked, starts = (set(map(tuple, cells.tolist())) for cells in lists)
    return left <= blocked - starts


def _fewest_moves(request: Request) -> int:
    """No goal is nearer than this to the box around the starts."""
    area = request.area
    starts, goals = area.cells(request.starts), area.cells(request.goals)
    fewest = np.zeros(len(goals), np.int64)
    for axis, far in enumerate(reach_of(area.rule, len(area.shape))[0]):
        gaps = goals[:, axis] - goals[:, axis].clip(starts[:, axis].min(), starts[:, axis].max())
        np.maximum(fewest, abs(gaps) // max(far, 1), out=fewest)
    return int(fewest.min())
