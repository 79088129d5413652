"""The queries that go as far as they can from the starts, once their arguments are checked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST
from .._board.coordinates import cells_at
from .._judge.knight import FORMULA_FROM, KNIGHT, count_knight
from .._rules.moves import Skid
from .._types import CellsArray, MapArray
from .._values import START
from .area import Question, as_rows
from .dtypes import (
    check_total,
    in_least_dtype,
    is_measured_in,
    new_map,
    scratch_map,
    store,
)
from .routes import Routes
from .windows import windows


def map_of(question: Question, start: Any, dtype: Any, out: Any) -> NDArray[Any]:
    starts, prices = question.indices(question.starts(start), START), question.prices
    with question as searcher:
        found = result = new_map(question.shape, prices, dtype, out, question.array)
        if not is_measured_in(result.dtype, prices):
            found = scratch_map(question.shape, prices)
        greatest = searcher.measure(starts, question.limit, as_rows(found))
    if found is not result:
        store(result, found, prices)
    elif prices.has_costs:
        check_total(greatest, prices, result.dtype)
    return result


def cells_in_reach(question: Question, start: Any) -> tuple[CellsArray, NDArray[Any]]:
    parts, greatest = [], 0.0
    for area, starts in windows(question, question.starts(start), question.limit):
        indices = area.indices(starts, START)
        with area as searcher:
            found, totals, furthest = searcher.reach(indices, question.limit)
        cells = cells_at(np.frombuffer(found, np.intc), area.shape, area.corner)
        parts.append((cells, np.frombuffer(totals)))
        greatest = max(greatest, furthest)
    cells, totals = parts[0]
    if len(parts) > 1:
        cells, totals = map(np.concatenate, zip(*parts, strict=True))
        row_order = np.lexsort(cells.T[::-1])
        cells, totals = cells[row_order], totals[row_order]
    return cells, in_least_dtype(totals, greatest, question.prices)


def count_of(question: Question, start: Any) -> int:
    starts, shape = question.starts(start), question.shape
    is_open_field = question.array is None and len(shape) == 2 and min(shape) >= FORMULA_FROM
    if is_open_field and starts is not None and np.size(starts) == 2 and question.rule == KNIGHT:
        only, moves = tuple(np.ravel(starts).tolist()), int(min(question.limit, 2 * LARGEST))
        return count_knight(question.backend, shape[0], shape[1], only, moves)
    count = 0
    for area, group in windows(question, starts, question.limit):
        indices = area.indices(group, START)
        with area as searcher:
            count += searcher.count(indices, question.limit)
    return count


def routes_of(question: Question, start: Any) -> Routes:
    starts, shape = question.indices(question.starts(start), START), question.shape
    with question as searcher:
        found, nearest = scratch_map(shape, question.prices), np.empty(shape, np.int32)
        toward = np.empty((*shape, len(shape)), np.int32)
        greatest = searcher.routes(starts, question.limit, *map(as_rows, (found, toward, nearest)))
    distances = in_least_dtype(found, greatest, question.prices)
    routes = Routes(distances, toward, nearest, reverse=question.reverse)
    routes._backend = question.backend
    return routes


def components_of(question: Question) -> tuple[MapArray, int]:
    # The same cells are joined either way, and reversed skids take linear time.
    question.reverse = any(isinstance(move, Skid) for move in question.rule)
    with question as searcher:
        labels = np.empty(question.shape, np.int32)
        return labels, searcher.components(as_rows(labels))
