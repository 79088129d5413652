"""What a searcher is asked, as one value."""

from __future__ import annotations

from math import inf

from .features import EDITS, START_COSTS, STOPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._light_types import Buffer
    from .._rules.cost_range import CostRange

    # Cells, by their indices in row order: one int, or a 1-D buffer of 32-bit ints.
    Indices = int | Buffer


class Query:
    """The starts and the `opened` cells count as empty, unless their cost is infinite.

    Any other empty cell that is `blocked` counts as a wall. No route goes on from one of the
    `stops`, unless that is a start. A cell further than `limit` is out of reach. `start_costs` has
    a float64 for each start, and `start_range` sums those up.
    """

    def __init__(
        self,
        starts: Indices,
        limit: float = inf,
        goals: Indices | None = None,
        opened: Indices | None = None,
        blocked: Indices | None = None,
        stops: Indices | None = None,
        start_costs: Buffer | None = None,
        start_range: CostRange | None = None,
    ) -> None:
        self.starts, self.limit, self.goals = starts, limit, goals
        self.opened, self.blocked, self.stops = opened, blocked, stops
        self.start_costs, self.start_range = start_costs, start_range
        self.features = (
            START_COSTS * (start_costs is not None)
            | EDITS * (opened is not None or blocked is not None)
            | STOPS * (stops is not None)
        )
