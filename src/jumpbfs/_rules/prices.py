"""What a search needs to know about its costs before it begins."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

LARGEST_EXACT = 2**53  # Totals are added as floats, which hold every whole number up to this.


class Prices:
    """A summary of some costs: of a rule's moves, of links, of cells, or of all three together."""

    __slots__ = ("greatest", "has_costs", "is_whole", "least")

    def __init__(self, has_costs: bool, is_whole: bool, least: float, greatest: float) -> None:
        self.has_costs = has_costs  # If not, a search counts moves.
        self.is_whole = is_whole
        self.least = least
        self.greatest = greatest

    @staticmethod
    def of_moves(costs: Collection[float]) -> Prices:
        has_costs = any(cost != 1 for cost in costs)
        is_whole = all(cost % 1 == 0 for cost in costs)
        least, greatest = min(costs, default=1), max(costs, default=1)
        return Prices(has_costs, is_whole, float(least), float(greatest))

    def with_links(self, links: Prices) -> Prices:
        least, greatest = min(self.least, links.least), max(self.greatest, links.greatest)
        is_whole = self.is_whole and links.is_whole
        return Prices(self.has_costs or links.has_costs, is_whole, least, greatest)

    def with_cells(self, cells: Prices) -> Prices:
        least, greatest = self.least * cells.least, self.greatest * cells.greatest
        return Prices(True, self.is_whole and cells.is_whole, least, greatest)


def as_float(cost: float) -> float:
    """A cost for a back end. One that is too large to be exact must not round to one that is."""
    return max(float(cost), LARGEST_EXACT + 2.0) if cost > LARGEST_EXACT else float(cost)
