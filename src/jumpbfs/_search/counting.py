"""The number of best routes. A map is measured as far as the goals, and counted back from them."""

from copy import copy
from math import inf
from typing import Any

import numpy as np

from .._arguments import show, whole_number
from .._backends.query import Query
from .._board.coordinates import cell_at, cells_at, find_value
from .._errors import JumpBFSError
from .._values import PIECE, WALL
from .area import as_rows
from .dtypes import scratch_map
from .goals import seek
from .request import Request
from .windows import windows

_LARGEST_MODULO = 2**63


def count_best_routes(request: Request, given_modulo: Any) -> int:
    modulo = 0 if given_modulo is None else whole_number(given_modulo, "modulo", 1)
    if modulo > _LARGEST_MODULO:
        raise JumpBFSError(f"modulo must be at most 2^63, not {show(modulo)}")
    _check_costs(request)
    total = seek(request, wants_path=False)[0]
    if total == inf:
        return 0
    count = sum(_count_within(window, total, modulo) for window in windows(request, total))
    return count % modulo if modulo else count


def _count_within(request: Request, total: float, modulo: int) -> int:
    area = request.area
    starts, goals = (
        np.array(area.indices(places), np.intc, ndmin=1)
        for places in (request.starts, request.goals)
    )
    opened = np.concatenate([starts, goals]) if request.open_ends else starts
    with area as searcher:
        found = as_rows(scratch_map(area.shape, area.cost_range))
        searcher.measure(Query(starts, total, opened=opened), found)
    backward = copy(area)
    backward.reverse = True
    with backward as searcher:
        nearest = goals[found.take(goals) == total]
        return searcher.count_routes(Query(nearest, total, opened=opened), found, modulo)


def _check_costs(request: Request) -> None:
    """Floats cannot tell which routes tie, and free moves could go round in circles."""
    area = request.area
    terrain = area.board._terrain if area.is_kept else None
    moves = terrain.cost_range(area.rule) if terrain else area.cost_range
    move_costs = terrain.move_costs if terrain else None
    if not area.cost_range.is_whole:
        advice = "give the cells' costs as ints, with a WALL among the cells for each inf"
        if not moves.is_whole or area.costs is None or (np.floor(area.costs) != area.costs).any():
            advice = f"scale them up, and {advice}"
        if move_costs and any(entry.dtype.kind == "f" for entry in move_costs.given.values()):
            advice = "give move_costs as ints, with gates for each inf"
        if terrain and terrain.pays_mean:
            advice = 'give pay="landing", as a mean has fractions'
        raise JumpBFSError(
            f"count_paths needs whole costs, since rounding would decide which routes tie; {advice}"
        )
    needs = "count_paths needs every move to have a cost above 0"
    if move_costs and (offset := move_costs.free_offset()):
        raise JumpBFSError(f"{needs}, but move_costs[{offset}] has a 0")
    if area.cost_range.cheapest > 0:
        return
    if moves.cheapest == 0 or area.costs is None or area.array is None:
        raise JumpBFSError(f"{needs}, but a move of the rule or a link is free")
    free = find_value(area.costs, 0)
    under = area.array.take(free)
    is_open = (under != WALL) & (under != PIECE)
    if request.open_ends:
        is_open |= np.isin(free, area.indices(request.goals))
    if len(free := free[is_open & ~np.isin(free, area.indices(request.starts))]):
        cell = cell_at(cells_at(free[:1], area.shape), 0)
        raise JumpBFSError(
            f"{needs}, but cell {cell} has cost 0; make it a wall, or raise its cost"
        )
