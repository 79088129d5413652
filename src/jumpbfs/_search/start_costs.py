"""What each start has already spent."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import as_array
from .._board.coordinates import cell_at, stands_for
from .._board.weights import as_addends
from .._errors import JumpBFSError, counted
from .._rules.cost_range import CostRange, as_float
from .._values import Cell
from .area import Area, Places


class StartCosts(NamedTuple):
    each: NDArray[np.float64]  # in the order of the starts
    dtype: np.dtype[Any]  # as they were given
    range: CostRange  # None of them lies outside it.

    def of(self, numbers: NDArray[Any]) -> StartCosts:
        return self._replace(each=self.each[numbers])


def as_start_costs(given: Any, starts: Places, area: Area, are_ordered: bool) -> StartCosts:
    values = as_array(given, "start_costs")
    if values.dtype.kind not in "biuf":
        raise TypeError(
            "start_costs must be a number, a list or an array that NumPy holds as ints or floats, "
            f"but this {type(given).__name__} has dtype {values.dtype.name}"
        )
    places = area.cells(starts) if isinstance(starts, tuple) else starts
    costs = _for_each(values, places, area.shape, are_ordered)
    if (
        not costs.min(initial=0) >= 0
        or (dearest := as_float(costs.max(initial=0).item())) == np.inf
    ):
        raise _refusal(costs, area.cells(starts))
    cost_range = CostRange(True, costs.dtype.kind != "f", 0, dearest)
    return StartCosts(np.array(as_addends(costs, dearest), np.float64), costs.dtype, cost_range)


def _for_each(
    values: NDArray[Any], starts: NDArray[Any], shape: Cell, are_ordered: bool
) -> NDArray[Any]:
    if not values.ndim:
        return np.broadcast_to(values, len(starts))
    if stands_for(values, shape):
        if starts.ndim == 1:  # They are indices in row order.
            return values.take(starts, mode="wrap")
        picked: NDArray[Any] = values[tuple(starts.T[-values.ndim :])]
        return picked
    if values.shape != (len(starts),):
        raise JumpBFSError(
            f"start_costs has shape {values.shape}, for {counted(len(starts), 'start')}; give one "
            f"number, a number for each start, or an array of the board's shape, {shape}"
        )
    if not are_ordered:
        raise JumpBFSError(
            "a set of starts has no order to match start_costs with; give the starts as a list"
        )
    return values


def _refusal(costs: NDArray[Any], starts: NDArray[Any]) -> JumpBFSError:
    i = ((costs >= 0) & (costs.astype(float) < np.inf)).argmin()
    cause = f"start_costs has {costs[i]} for the start {cell_at(starts, i)}"
    advice = "subtract the least from them all, or leave out the cells not reached"
    if not -np.inf < costs[i] < 0:
        advice = "leave that cell out of the starts"
    return JumpBFSError(f"{cause}; each must be finite and 0 or more, so {advice}")
