"""One searcher's own copy of the cells' costs, laid out as its grid is.

It is brought up to date only between queries, so no search sees a cost change.
"""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.layout import Layout
from .._rules.cost_range import LARGEST_EXACT, as_float
from .costs import Costs
from .padding import board_within

_FEW_WRITES = 8  # A loop over these is quicker than NumPy's indexing.


class Weights:
    def __init__(self, layout: Layout, costs: Costs) -> None:
        self.padded = np.zeros(layout.size, np.uint8 if _are_small(costs) else np.float64)
        self._inside = board_within(layout, self.padded).reshape(layout.shape)
        self._costs = costs
        self.summary: tuple[object, ...] = ()  # of the costs, as the searcher was last given it
        self.update(None)

    def can_hold_costs(self) -> bool:
        return self.padded.itemsize > 1 or _are_small(self._costs)

    def update(self, written: array[int] | None) -> None:
        """Read the costs at these indices again, or all of them."""
        inside, costs = self._inside, self._costs
        if written is None:
            inside[...] = as_addends(costs.values, costs.range.dearest)
        elif len(written) <= _FEW_WRITES:
            for index in written:
                inside.flat[index] = as_float(costs.flat.item(index))
        else:
            indices = np.frombuffer(written, np.intc)
            inside.flat[indices] = as_addends(costs.flat[indices], costs.range.dearest)


def _are_small(costs: Costs) -> bool:
    return costs.is_whole and costs.range.dearest < 256


def as_addends(costs: NDArray[Any], dearest: float) -> NDArray[Any]:
    """Costs that can be cast to float64, with the care that `as_float` takes over one."""
    if dearest <= LARGEST_EXACT or costs.dtype.kind == "f":
        return costs
    return np.where(costs == LARGEST_EXACT + 1, costs + 1, costs)
