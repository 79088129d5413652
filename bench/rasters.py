"""The jobs of a GIS, on a raster of hills."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import jumpbfs
from jumpbfs import Board

from . import boards, peers
from .boards import Cell
from .timing import Contest, Workload, checked


def _beside(values: Any, offset: Cell) -> Any:
    """Each cell's neighbour at an offset, or inf beyond the edge."""
    reach = max(map(abs, offset))
    padded = np.pad(values, reach, constant_values=np.inf)
    return np.roll(padded, np.negative(offset), (0, 1))[reach:-reach, reach:-reach]


def _beside_scipy(board: Board, rule: Any, prices: dict[Cell, Any]) -> Contest:
    start = board.shape[0] // 2, board.shape[1] // 2
    rivals = {"SciPy": peers.prepare("scipy", "priced_map", prices, start)}
    return checked(partial(jumpbfs.fast.distances, board, rule, start), rivals, peers.same_map)


def _mean_of_sixteen(shape: Cell) -> Contest:
    ground, rule, prices = boards.hills(shape, float), jumpbfs.euclidean(16), {}
    for move in rule:  # The cells under each of these lines have equal shares.
        others = [_beside(ground, cell) for cell in (move.offset, *move.clear)]
        prices[move.offset] = move.cost * np.mean([ground, *others], axis=0)
    return _beside_scipy(Board(costs=ground, pay="mean"), rule, prices)


def _slopes(shape: Cell) -> Contest:
    """Walking times by Tobler's hiking function (1993)."""
    heights, hours = boards.hills(shape, float), {}
    for move in jumpbfs.euclidean():
        slope = (_beside(heights, move.offset) - heights) / move.cost
        hours[move.offset] = move.cost * np.exp(3.5 * abs(slope + 0.05)) / 6
    return _beside_scipy(Board(shape, move_costs=hours), list(hours), hours)


def _mean_of_eight(shape: Cell) -> Contest:
    ground, start = boards.hills(shape, float), (shape[0] // 2, shape[1] // 2)
    return checked(
        lambda: jumpbfs.fast.distances(Board(costs=ground, pay="mean"), "euclidean", start),
        {"scikit-image": peers.prepare("skimage", "mean_map", ground, start)},
        peers.same_map,
    )


def _hollows(shape: Cell) -> Contest:
    heights, rim = boards.hills(shape, float), np.ones(shape, bool)
    rim[1:-1, 1:-1] = False
    return checked(
        lambda: jumpbfs.fast.bottlenecks(Board(costs=heights), "king", rim, start_costs=heights),
        {"scikit-image": peers.prepare("skimage", "filled_hollows", heights, rim)},
        peers.same_map,
    )


def workloads(shape: Cell) -> Iterator[Workload]:
    for name, job in {
        "the mean, 8 neighbours": _mean_of_eight,
        "the mean, 16 neighbours": _mean_of_sixteen,
        "slopes, 8 directions": _slopes,
        "hollows filled": _hollows,
    }.items():
        yield f"raster, {name}, {boards.size(shape)}", partial(job, shape)
