"""SciPy's graph searches and labelling. Building the sparse graph is not timed."""

from typing import Any

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from jumpbfs import EMPTY

from .boards import STEPS, Board, Cell, can_move
from .timing import Job


def _step_graph(costs: Any) -> Any:
    """Here a cost of 0 is a wall."""
    sources = [np.flatnonzero(can_move(costs > 0, step)).astype(np.int32) for step in STEPS]
    strides = [down * costs.shape[1] + across for down, across in STEPS]
    targets = np.concatenate([each + stride for each, stride in zip(sources, strides, strict=True)])
    edges = costs.ravel()[targets].astype(float), (np.concatenate(sources), targets)
    return sparse.csr_array(edges, (costs.size, costs.size))


def cost_map(costs: Any, start: Cell) -> Job:
    graph, index = _step_graph(costs), np.ravel_multi_index(start, costs.shape)
    return lambda: csgraph.dijkstra(graph, indices=index)


def priced_map(prices: dict[Cell, Any], start: Cell) -> Job:
    """Each offset has its cost from each cell, or inf where there is no such move."""
    costs = np.reshape(list(prices.values()), (len(prices), -1))
    cols, area = next(iter(prices.values())).shape[1], costs.shape[1]
    moves, sources = np.int32(np.nonzero(costs < np.inf))
    targets = sources + np.int32([down * cols + across for down, across in prices])[moves]
    graph = sparse.csr_array((costs[moves, sources], (sources, targets)), (area, area))
    return lambda: csgraph.dijkstra(graph, indices=start[0] * cols + start[1])


def routes(board: Board, starts: list[Cell]) -> Job:
    graph = _step_graph(board == EMPTY)
    indices = np.ravel_multi_index(np.transpose(starts), board.shape)
    return lambda: csgraph.dijkstra(graph, indices=indices, min_only=True, return_predecessors=True)


def components(is_empty: Any) -> Job:
    return lambda: ndimage.label(is_empty)
