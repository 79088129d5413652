"""All that a search reads but the cells: a layout, and what a `Board` carries, laid out for it."""

from __future__ import annotations

from math import prod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._light_types import Buffer
    from .._rules.cost_range import CostRange
    from .layout import Layout

# The bits of a cell's flags. Those of the gates follow, running on into further planes.
ON_SEAM = 0  # Some move from the cell goes, or looks, across a wrapped edge.
NO_GATE = 1  # This is set everywhere, and is the gate of each move that has none.
FIRST_GATE = 2

_TOLERANCE = 1e-12
_TINY = 1e-290  # Floats much smaller than this have fewer digits, and so round by a greater share.


class Graph:
    """Never changes once it is filled in, so both back ends and all threads share one.

    Its buffers have an item for each index of the grid, unless they say otherwise.
    """

    def __init__(self, layout: Layout, cost_range: CostRange) -> None:
        self.layout = layout
        self.cost_range = cost_range
        self.weights: Buffer | None = None  # the cells' costs, as uint8 or float64
        self.least_weight = 1.0
        self.flags: Buffer | None = None  # uint8, in as many planes as the bits need
        self.gates = [NO_GATE] * len(layout.steps)  # the bit of each step's gate
        # The links from index i are items link_bounds[i] to link_bounds[i + 1] of the other two.
        self.link_bounds: Buffer | None = None  # int32
        self.link_targets: Buffer | None = None  # int32
        self.link_costs: Buffer | None = None  # float64

        finest = min(cost_range.cheapest, 1) if cost_range.is_whole else cost_range.cheapest
        greatest_total = cost_range.dearest * prod(layout.sides)
        # No total can be too large for a float to hold its whole part exactly.
        self.totals_are_exact = greatest_total < 2**53
        # Every move adds far more than rounding can: none is free, or very cheap beside the rest.
        self.totals_rise = max(10 * _TOLERANCE * greatest_total, _TINY) < finest
        # Totals within this share of each other are taken to differ by rounding alone.
        self.tolerance = _TOLERANCE if self.totals_rise else 0.0

    def heuristic_planes(self) -> list[tuple[float, ...]]:
        """What A* estimates the rest of a route by. Moves must be leaps, none free."""
        from .heuristic import planes_of  # which the judge path has no use for

        return [tuple(self.least_weight * x for x in plane) for plane in planes_of(self.layout)]
