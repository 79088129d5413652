"""The number of best routes, found by going back from the goals, the furthest cell first."""

from heapq import heapify, heappop, heappush

from ..._light_types import Buffer
from .grid import Grid
from .neighbours import Neighbours
from .pricing import Pricing


def count_routes(
    grid: Grid, moves: Neighbours, pricing: Pricing, goals: list[int], flat: Buffer, modulo: int
) -> int:
    """The graph is reversed, and `flat` is the forward map."""
    ways, routes = dict.fromkeys(goals, 1), 0
    heap = [(-flat[grid.to_board(goal)], goal) for goal in goals]
    heapify(heap)
    while heap:
        negated, cell = heappop(heap)
        distance, own = -negated, ways.pop(cell) % modulo if modulo else ways.pop(cell)
        if not distance:  # Only a start is so near.
            routes += own
            continue
        sources = {  # Two moves between the same cells are one way.
            source: before
            for source, move, _ in moves.of(cell, lambda *_: False)
            if 0 <= (before := flat[grid.to_board(source)]) < distance
            and distance - before == pricing.edge_cost(move, cell, source)
        }
        for source, before in sources.items():
            if source not in ways:
                heappush(heap, (-before, source))
            ways[source] = ways.get(source, 0) + own
    return routes % modulo if modulo else routes
