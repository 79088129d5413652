"""What a move costs. The search and the counting of routes both ask `edge_cost`."""

from __future__ import annotations

from ..._rules.cost_range import LARGEST_EXACT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._light_types import Buffer
    from ..graph import Graph
    from ..layout import Step


class Link:
    """Of a move, a link has only the cost, and two ends."""

    column, end_share, crossings = None, 0.5, ()

    def __init__(self, cost: float) -> None:
        self.cost = cost


class Pricing:
    def __init__(self, graph: Graph) -> None:
        self.layout = graph.layout
        self.weights: memoryview | None = None  # the cells' costs
        self._move_costs: Buffer = (
            None if graph.move_costs is None else memoryview(graph.move_costs)
        )

    def edge_cost(self, move: Step | Link, source: int, landing: int) -> float:
        """The move's own cost where the mover begins it, times what it pays of the cells' costs.

        The search goes from `source` to `landing`. If it is reversed, the mover goes the other way.
        """
        begin, end = (landing, source) if self.layout.reverse else (source, landing)
        own = move.cost if move.column is None else self._move_costs[begin, move.column]
        if (weights := self.weights) is None:
            return own
        paid: float = weights[end]
        if self.layout.pays_mean:
            ends = move.end_share * weights[begin] + move.end_share * paid
            paid = ends + self.paid_between(move, source)
        if (cost := own * paid) == LARGEST_EXACT < int(own) * int(paid):
            return cost + 2  # A cost that is too large to be exact must not round to one that is.
        return cost

    def paid_between(self, move: Step | Link, source: int) -> float:
        """The part of a mean that is for the cells between the ends. If inf, there is no move."""
        weights: Buffer = self.weights
        moved = self.layout.moved
        return sum(
            (share * weights[moved(source, offset)] for offset, share in move.crossings), 0.0
        )
