"""What a searcher is asked, as one value."""

from __future__ import annotations

from math import inf

from .features import EDITS, START_COSTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._light_types import Buffer
    from .._rules.cost_range import CostRange

    # Cells, by their indices in row order: one int, or a 1-D buffer of 32-bit ints.
    Indices = int | Buffer


class Query:
    """The starts and the `opened` cells count as empty, unless their cost is infinite.

    A cell further than `limit` is out of reach. `start_costs` has a float64 for each start, and
    `start_range` sums those up.
    """

    __slots__ = ("features", "goals", "limit", "opened", "start_costs", "start_range", "starts")

    def __init__(
        self,
        starts: Indices,
        limit: float = inf,
        goals: Indices | None = None,
        opened: Indices | None = None,
        start_costs: Buffer | None = None,
        start_range: CostRange | None = None,
    ) -> None:
        self.starts, self.limit, self.goals, self.opened = starts, limit, goals, opened
        self.start_costs, self.start_range = start_costs, start_range
        self.features = START_COSTS * (start_costs is not None) | EDITS * (opened is not None)
