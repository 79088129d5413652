"""The queries that have no goal, and so go as far as they can."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST
from .._backends.features import BOTTLENECK
from .._errors import JumpBFSError
from .._judge.knight import FORMULA_FROM, KNIGHT, count_knight
from .._rules.moves import Skid
from .._types import CellsArray, MapArray
from .area import Area, as_rows
from .dtypes import (
    check_total,
    in_least_dtype,
    is_measured_in,
    new_map,
    scratch_map,
    store,
)
from .request import Request
from .routes import Routes
from .windows import windows


def map_of(request: Request, dtype: Any, out: Any) -> NDArray[Any]:
    area, cost_range = request.area, request.cost_range
    with area as searcher:
        found = result = new_map(area.shape, cost_range, dtype, out, area.array)
        if not is_measured_in(result.dtype, cost_range):
            found = scratch_map(area.shape, cost_range)
        furthest = searcher.measure(request.query(), as_rows(found))
    if found is not result:
        store(result, found, cost_range)
    elif cost_range.has_costs:
        check_total(furthest, cost_range, result.dtype)
    return result


def cells_in_reach(request: Request) -> tuple[CellsArray, NDArray[Any]]:
    parts, furthest = [], 0.0
    for window in windows(request, request.limit):
        area = window.area
        with area as searcher:
            cells, totals, own_furthest = searcher.reach(window.query(), np.empty)
        if area.corner:
            cells += area.corner
        parts.append((cells, totals))
        furthest = max(furthest, own_furthest)
    cells, totals = parts[0]
    if len(parts) > 1:
        cells, totals = map(np.concatenate, zip(*parts, strict=True))
        row_order = np.lexsort(cells.T[::-1])
        cells, totals = cells[row_order], totals[row_order]
    return cells, in_least_dtype(totals, furthest, request.cost_range)


def count_of(request: Request) -> int:
    area, starts, shape = request.area, request.starts, request.area.shape
    is_open_field = area.array is None and len(shape) == 2 and min(shape) >= FORMULA_FROM
    has_units = len(request.blocked) or len(request.stops)
    if is_open_field and not has_units and np.size(starts) == 2 and area.rule == KNIGHT:
        only, moves = tuple(np.ravel(starts).tolist()), int(min(request.limit, 2 * LARGEST))
        return count_knight(area.backend, shape[0], shape[1], only, moves)
    count = 0
    for window in windows(request, request.limit):
        with window.area as searcher:
            count += searcher.count(window.query())
    return count


def routes_of(request: Request) -> Routes:
    area, shape = request.area, request.area.shape
    with area as searcher:
        found, nearest = scratch_map(shape, request.cost_range), np.empty(shape, np.int32)
        toward = np.empty((*shape, len(shape)), np.int32)
        furthest = searcher.routes(request.query(), *map(as_rows, (found, toward, nearest)))
    distances = in_least_dtype(found, furthest, request.cost_range)
    routes = Routes(distances, toward, nearest, reverse=area.reverse)
    routes._backend = area.backend
    return routes


def bottlenecks_of(request: Request) -> NDArray[Any]:
    area = request.area
    if area.costs is not None and area.rule._cost_range.has_costs:
        raise JumpBFSError(
            "a move of this rule does not cost 1, so it would scale the cells' costs; for "
            "bottlenecks give a rule without costs, such as king or step"
        )
    with area as searcher:
        found, query = scratch_map(area.shape, request.cost_range), request.query()
        query.features |= BOTTLENECK
        furthest = searcher.measure(query, as_rows(found))
    return in_least_dtype(found, furthest, request.cost_range)


def components_of(area: Area) -> tuple[MapArray, int]:
    # The same cells are joined either way, and reversed skids take linear time.
    area.reverse = any(isinstance(move, Skid) for move in area.rule)
    with area as searcher:
        labels = np.empty(area.shape, np.int32)
        return labels, searcher.components(as_rows(labels))
