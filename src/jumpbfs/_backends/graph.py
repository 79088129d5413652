"""All that a search reads but the cells: a layout, and what a `Board` carries, laid out for it."""

from __future__ import annotations

from math import prod

from .._locks import no_fork
from . import features
from .layout import NO_GATE, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from .._light_types import Buffer
    from .._rules.cost_range import CostRange
    from .._rules.rule import Rule
    from .._values import Cell
    from .heuristic import Heuristic

    class Carried(Protocol):
        """What a `Board` carries that never changes."""

        wrap: tuple[bool, ...]
        pays_mean: bool

        def cost_range(self, rule: Rule) -> CostRange: ...
        def flags_for(self, rule: Rule, layout: Layout) -> Buffer | None: ...
        def move_costs_for(self, layout: Layout) -> Buffer | None: ...
        def links_for(self, layout: Layout) -> tuple[Buffer, Buffer, Buffer] | None: ...


class Graph:
    """Never changes, so both back ends and all threads share one. The cells' costs are apart.

    `flags` has uint8 planes of a bit for each gate, with an item for each index of the grid.
    `links` is int32 bounds and targets, and float64 costs. The links from index i are the items
    from `bounds[i]` to `bounds[i + 1]` of the other two. `move_costs` is float64, with a row for
    each index, and a column for each step whose own cost depends on where the mover begins it.
    """

    def __init__(
        self, rule: Rule, shape: Cell, reverse: bool = False, carried: Carried | None = None
    ) -> None:
        self.cost_range = carried.cost_range(rule) if carried else rule._cost_range
        wrap, pays_mean = (carried.wrap, carried.pays_mean) if carried else ((), False)
        self.layout = layout = Layout(rule, shape, reverse, wrap, pays_mean)
        if carried:
            layout.check_area()
        self.move_costs = carried.move_costs_for(layout) if carried else None
        self.flags = carried.flags_for(rule, layout) if carried else None
        self.links = carried.links_for(layout) if carried else None
        self.features = (
            features.PROBES * any(step.probes for step in layout.steps)
            | features.RIDES * bool(layout.rides)
            | features.SKIDS * bool(layout.skids)
            | features.LAYERS * (layout.sides[0] > 1)
            | features.GATES * any(step.gate != NO_GATE for step in layout.steps)
            | features.LINKS * (self.links is not None)
            | features.WRAP * any(layout.wraps)
            | features.REVERSE * reverse
            | features.MOVE_COSTS * (self.move_costs is not None)
            | features.CROSSINGS * any(step.crossings for step in layout.steps)
        )

    def features_under(self, cost_range: CostRange) -> int:
        """With those of a search's costs, which may include the cells' and the starts'."""
        layout, has_crossings = self.layout, bool(self.features & features.CROSSINGS)
        of_costs = features.of_costs(
            cost_range, prod(layout.sides), layout.pays_mean, has_crossings
        )
        return self.features | of_costs

    def heuristic(self, cost_range: CostRange, weights: Buffer | None) -> Heuristic:
        with no_fork:
            from .heuristic import heuristic_of  # which the judge path has no use for

        return heuristic_of(self.layout, self.links, self.move_costs, cost_range, weights)
