"""All that a search reads but the cells: a layout, and what a `Board` carries, laid out for it."""

from __future__ import annotations

from math import inf, prod

from .._locks import no_fork

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._light_types import Buffer
    from .._rules.cost_range import CostRange
    from .layout import Layout

# The bits of a cell's flags. Those of the gates follow, running on into further planes.
ON_SEAM = 0  # Some move from the cell goes, or looks, across a wrapped edge.
NO_GATE = 1  # This is set everywhere, and is the gate of each move that has none.
FIRST_GATE = 2

MOST_FEW_LINKS = 8  # The heuristic takes time for each.

_TOLERANCE = 1e-12
_TINY = 1e-290  # Floats much smaller than this have fewer digits, and so round by a greater share.


class Graph:
    """Never changes once it is filled in, so both back ends and all threads share one.

    Where cells have costs, each searcher has a copy with weights of its own, which change between
    its queries. The buffers have an item for each index of the grid, unless they say otherwise.
    """

    def __init__(self, layout: Layout, cost_range: CostRange) -> None:
        self.layout = layout
        self.weights: Buffer | None = None  # the cells' costs, as uint8 or float64
        self.cell_range: CostRange | None = None  # of the finite weights
        self.usual_weights = 1.0, 1.0  # Few weights lie outside these two.
        self.flags: Buffer | None = None  # uint8, in as many planes as the bits need
        self.gates = [NO_GATE] * len(layout.steps)  # the bit of each step's gate
        # The links from index i are items link_bounds[i] to link_bounds[i + 1] of the other two.
        self.link_bounds: Buffer | None = None  # int32
        self.link_targets: Buffer | None = None  # int32
        self.link_costs: Buffer | None = None  # float64
        self.few_links: list[list[int]] = []  # each one's two indices, unless there are many
        self._take_range(cost_range)

    def with_cell_costs(
        self, weights: Buffer, cell_range: CostRange, usual_weights: tuple[float, float]
    ) -> Graph:
        graph = self._with_range(self.cost_range.with_cells(cell_range))
        graph.weights, graph.cell_range, graph.usual_weights = weights, cell_range, usual_weights
        return graph

    def with_start_costs(self, is_whole: bool, dearest_start: float) -> Graph:
        return self._with_range(self.cost_range.with_starts(is_whole, dearest_start))

    def _with_range(self, cost_range: CostRange) -> Graph:
        graph = Graph.__new__(Graph)  # The judge path does without the module `copy`.
        vars(graph).update(vars(self))
        graph._take_range(cost_range)
        return graph

    def _take_range(self, cost_range: CostRange) -> None:
        self.cost_range = cost_range
        greatest_total = cost_range.dearest_start + cost_range.dearest * prod(self.layout.sides)
        self._greatest_total = greatest_total
        # No total can be too large for a float to hold its whole part exactly.
        self.totals_are_exact = greatest_total < 2**53
        # Every move adds far more than rounding can: none is free, or very cheap beside the rest.
        if cost_range.is_whole:
            self.totals_rise = self.totals_are_exact and cost_range.cheapest > 0
        else:
            self.totals_rise = max(10 * _TOLERANCE * greatest_total, _TINY) < cost_range.cheapest
        # Totals within this share of each other are taken to differ by rounding alone.
        self.tolerance = _TOLERANCE if self.totals_rise and not cost_range.is_whole else 0.0

    def usual_moves(self) -> tuple[float, float]:
        """Few moves cost less than the first or more than the second, which size the buckets."""
        costs, (low, high) = [step.cost for step in self.layout.steps] or [1], self.usual_weights
        high = max(max(costs) * high, self._greatest_total / 2**40)  # Buckets count in 64 bits.
        return min(costs) * low, min(
            high, max(self.cost_range.dearest, self.cost_range.dearest_start)
        )

    def heuristic_planes(self) -> list[tuple[float, ...]]:
        """What A* estimates the rest of a route by, or nothing where it cannot or should not."""
        with no_fork:
            from .heuristic import planes_of  # which the judge path has no use for

        least_weight = self.cell_range.cheapest if self.cell_range else 1.0
        layout, costs = self.layout, [leap.cost * least_weight for leap in self.layout.leaps]
        has_links = self.link_bounds is not None
        if not costs or layout.rides or layout.skids or (has_links and not self.few_links):
            return []
        # Without costs all kernels must give the same path, which A* could not across odd moves.
        if (has_links or any(layout.wraps)) and not self.cost_range.has_costs:
            return []
        # Beyond these bounds, rounding could make the estimate too high.
        is_too_far = self.cost_range.is_whole and max(costs) * sum(layout.sides) > 1e11
        if is_too_far or min(costs) <= max(_TINY, max(costs) / 1e9):
            return []
        if self.weights is not None and _is_mostly_above(self.weights, 2 * least_weight):
            return []  # The estimate would be too low to pay for A*, whose every step is slower.
        return [tuple(least_weight * x for x in plane) for plane in planes_of(layout)]


def _is_mostly_above(weights: Buffer, bound: float) -> bool:
    """Going by a sample. Multiples of the golden ratio fall in step with no pattern."""
    items = memoryview(weights)
    sample = [items[int(i * 0.6180339887 % 1 * len(items))] for i in range(48)]
    finite = [weight for weight in sample if weight < inf]
    return 2 * sum(weight >= bound for weight in finite) > len(finite)
