"""What a search may have beyond plain leaps on a flat board, as one bit each.

A kernel lists the features that it handles, and gets no query that has any other. So a new feature
goes to the general search, until a quicker kernel claims it. `features.pxd` has the same bits.
"""

from __future__ import annotations

from .._rounding import TIE, TINY
from .._rules.cost_range import LARGEST_EXACT, CostRange

# Of the rule and the board:
PROBES = 1 << 0  # `clear` or `over`
RIDES = 1 << 1
SKIDS = 1 << 2
LAYERS = 1 << 3
GATES = 1 << 4
LINKS = 1 << 5
WRAP = 1 << 6
REVERSE = 1 << 7
# Of the costs:
COSTS = 1 << 8  # Without this, a search counts moves.
CELL_COSTS = 1 << 9  # that are not all the same
FRACTIONS = 1 << 10
FREE_MOVES = 1 << 11  # or ones so cheap beside the rest that rounding could hide them
HUGE_TOTALS = 1 << 12  # A total could be too large for a float to hold its whole part exactly.
# Of the query:
START_COSTS = 1 << 13
EDITS = 1 << 14  # It changes some cells, for itself alone.
STOPS = 1 << 15  # No route goes on from some cells.
# With these, the slide that is cheaper as it begins is cheaper wherever it ends, so the other one
# may be cut short. With any other feature each slide goes its whole length.
KEEP_SLIDES_IN_ORDER = (1 << 16) - 1
# Of other ways to pay:
MOVE_COSTS = 1 << 16  # What a move costs depends on the cell where it begins.
MEAN = 1 << 17  # A move pays the mean of the cells under its line.
CROSSINGS = 1 << 18  # Some such line has cells between its ends, where a cost of inf bars it.
BOTTLENECK = 1 << 19  # A route costs what its dearest move does.


def of_costs(costs: CostRange, area: int, pays_mean: bool, has_crossings: bool) -> int:
    if not costs.has_costs:
        return 0
    greatest_total = costs.dearest_start + costs.dearest * area
    are_exact = greatest_total < LARGEST_EXACT
    if costs.is_whole:
        totals_rise = are_exact and costs.cheapest > 0
    else:
        totals_rise = max(10 * TIE * greatest_total, TINY) < costs.cheapest
    cells = costs.cells
    do_cells_matter = cells is not None and (cells.cheapest < cells.dearest or has_crossings)
    return (
        COSTS
        | (CELL_COSTS | MEAN * pays_mean) * do_cells_matter
        | FRACTIONS * (not costs.is_whole)
        | FREE_MOVES * (not totals_rise)
        | HUGE_TOTALS * (not are_exact)
    )
