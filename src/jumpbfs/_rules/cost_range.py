"""What a search needs to know about its costs before it begins."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

LARGEST_EXACT = 2**53  # Totals are added as floats, which hold every whole number up to this.


class CostRange:
    """A summary of some costs: of a rule's moves, of links, of cells, or of a whole search."""

    __slots__ = ("cells", "cheapest", "dearest", "dearest_start", "has_costs", "is_whole")

    def __init__(self, has_costs: bool, is_whole: bool, cheapest: float, dearest: float) -> None:
        self.has_costs = has_costs  # If not, a search counts moves.
        self.is_whole = is_whole
        self.cheapest = cheapest
        self.dearest = dearest
        self.dearest_start = 0.0
        self.cells: CostRange | None = None  # of the cells' finite costs, if those are part of it

    @staticmethod
    def of_moves(costs: Collection[float]) -> CostRange:
        has_costs = any(cost != 1 for cost in costs)
        is_whole = all(cost % 1 == 0 for cost in costs)
        cheapest, dearest = min(costs, default=1), max(costs, default=1)
        return CostRange(has_costs, is_whole, float(cheapest), float(dearest))

    def with_links(self, links: CostRange) -> CostRange:
        cheapest, dearest = min(self.cheapest, links.cheapest), max(self.dearest, links.dearest)
        is_whole = self.is_whole and links.is_whole
        return CostRange(self.has_costs or links.has_costs, is_whole, cheapest, dearest)

    def with_cells(self, cells: CostRange) -> CostRange:
        cheapest, dearest = self.cheapest * cells.cheapest, self.dearest * cells.dearest
        cost_range = CostRange(True, self.is_whole and cells.is_whole, cheapest, dearest)
        cost_range.cells = cells
        return cost_range

    def with_starts(self, starts: CostRange | None) -> CostRange:
        if starts is None:
            return self
        cost_range = CostRange(True, self.is_whole and starts.is_whole, self.cheapest, self.dearest)
        cost_range.cells, cost_range.dearest_start = self.cells, starts.dearest
        return cost_range


def as_float(cost: float) -> float:
    """A cost for a back end. One that is too large to be exact must not round to one that is."""
    return max(float(cost), LARGEST_EXACT + 2.0) if cost > LARGEST_EXACT else float(cost)
