"""What a move costs. The search and the counting of routes both ask `edge_cost`."""

from __future__ import annotations

from ..._rules.cost_range import LARGEST_EXACT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._light_types import Buffer
    from ..layout import Layout, Step


class Link:
    """Of a move, a link has only the cost."""

    def __init__(self, cost: float) -> None:
        self.cost = cost


class Pricing:
    def __init__(self, layout: Layout, weights: Buffer | None) -> None:
        self.weights = None if weights is None else memoryview(weights)  # the cells' costs
        self.layout = layout

    def edge_cost(self, move: Step | Link, source: int, landing: int) -> float:
        """The move's own cost, times that of the cell that the mover lands on.

        The search goes from `source` to `landing`. If it is reversed, the mover goes the other way.
        """
        paid_cell = source if self.layout.reverse else landing
        paid = 1 if self.weights is None else self.weights[paid_cell]
        cost = move.cost * paid
        if cost == LARGEST_EXACT < int(move.cost) * int(paid):
            return cost + 2  # A cost that is too large to be exact must not round to one that is.
        return cost
