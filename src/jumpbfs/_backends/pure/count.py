"""The number of best routes, found by going back from the goals, the furthest cell first."""

from heapq import heapify, heappop, heappush

from ..._light_types import Buffer
from ..graph import Graph
from .grid import Grid
from .neighbours import Neighbours


def count_routes(
    graph: Graph, grid: Grid, neighbours: Neighbours, goals: list[int], flat: Buffer, modulo: int
) -> int:
    """The graph is reversed, and `flat` is the forward map."""
    weights = None if graph.weights is None else memoryview(graph.weights)
    ways, routes = dict.fromkeys(goals, 1), 0
    heap = [(-flat[grid.to_board(goal)], goal) for goal in goals]
    heapify(heap)
    while heap:
        negated, cell = heappop(heap)
        distance, own = -negated, ways.pop(cell) % modulo if modulo else ways.pop(cell)
        if not distance:  # Only a start is so near.
            routes += own
            continue
        weight = 1 if weights is None else weights[cell]
        sources = {  # Two moves between the same cells are one way.
            source: before
            for source, cost, _ in neighbours.of(cell, lambda *_: False)
            if 0 <= (before := flat[grid.to_board(source)]) < distance
            and distance - before == cost * weight
        }
        for source, before in sources.items():
            if source not in ways:
                heappush(heap, (-before, source))
            ways[source] = ways.get(source, 0) + own
    return routes % modulo if modulo else routes
