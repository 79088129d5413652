"""The `move_costs` of a `Board`: what each move costs, by the cell where it begins."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import in_three_axes
from .._arrays import as_array
from .._backends.layout import Layout, Step
from .._errors import JumpBFSError
from .._rules.cost_range import LARGEST_EXACT, CostRange, as_float
from .._rules.rule import Rule
from .._values import Cell
from .costs import Costs
from .extras import by_offset, check_broadcasts
from .padding import board_within

_ROWS_AT_A_TIME = 16  # The columns are filled side by side, so a few rows must stay in the cache.


class MoveCosts:
    """`given` has copies of the entries, with the offsets and the shapes that they came in."""

    def __init__(self, given: Any, shape: Cell) -> None:
        self.given: dict[Cell, NDArray[Any]] = {}
        self.gates: dict[Cell, NDArray[np.bool_]] = {}  # for those with a cost of inf
        self._entries: dict[Cell, Costs] = {}
        for offset, value in by_offset(given, "move_costs", shape).items():
            name = f"move_costs[{offset}]"
            values = self.given[offset] = _as_entry(value, name, shape)
            whole = values.reshape((1,) * (len(shape) - values.ndim) + values.shape)
            self._entries[in_three_axes(offset)] = Costs(whole, name)
            if whole.max() == np.inf:
                self.gates[in_three_axes(offset)] = whole < np.inf

    def cost_range(self, rule: Rule) -> CostRange:
        products = []
        for move in rule:
            if (entry := self._entries.get(offset := in_three_axes(move.offset))) is None:
                raise JumpBFSError(
                    f"move_costs has no entry for the rule's move {move.offset}; give it one, such "
                    "as 1, or take list(move_costs) as the rule"
                )
            # An entry that is inf throughout has a range of 0, which would look like a free move.
            if offset not in self.gates or self.gates[offset].any():
                extremes = entry.range.cheapest, entry.range.dearest
                products += [_times(move.cost, factor) for factor in extremes]
        are_whole = all(entry.is_whole for entry in self._entries.values())
        is_whole = rule._cost_range.is_whole and are_whole
        return CostRange(True, is_whole, min(products, default=1), max(products, default=1))

    def free_offset(self) -> Cell | None:
        """One whose entry has a 0."""
        return next((offset for offset, values in self.given.items() if not values.all()), None)

    def lay_out(self, layout: Layout) -> NDArray[np.float64] | None:
        """Put each entry into its steps' costs, or if it is uneven, into columns of a table."""
        uneven: list[tuple[Step, Costs]] = []
        for step in layout.steps:
            entry, own = self._entries[in_three_axes(step.move.offset)], step.move.cost
            step.cost = _times(own, entry.range.cheapest)
            step.usual_costs = _times(own, entry.usual[0]), _times(own, entry.usual[1])
            if entry.range.cheapest < entry.range.dearest:
                step.column = len(uneven)
                uneven.append((step, entry))
        if not uneven:
            return None
        table = np.zeros((layout.size, len(uneven)))
        inside = [board_within(layout, column) for column in table.T]
        factors = [np.broadcast_to(entry.values, layout.sides) for _, entry in uneven]
        stride = max(_ROWS_AT_A_TIME, (1 << 14) // (layout.sides[0] * layout.sides[2]))
        for first in range(0, layout.sides[1], stride):
            rows = np.s_[:, first : first + stride]
            for column, (step, _) in enumerate(uneven):
                inside[column][rows] = _each_times(step.move.cost, factors[column][rows])
        return table


def _as_entry(given: Any, name: str, shape: Cell) -> NDArray[Any]:
    values = as_array(given, name, ".astype(float).filled(numpy.inf), for no move")
    if values.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be ints or floats, not of dtype {values.dtype.name}")
    if values.ndim == 1:
        raise JumpBFSError(
            f"{name} has one axis, which could be rows or columns; give costs[:, None] for a cost "
            "in each row, or costs[None, :] for one in each column"
        )
    check_broadcasts(values, name, shape)
    return values.astype(values.dtype.newbyteorder("="), "C")


def _times(own: float, factor: float) -> float:
    """Whole numbers are multiplied exactly, so that `as_float` can take its care."""
    product = int(own) * int(factor) if own % 1 == factor % 1 == 0 else own * factor
    return as_float(min(product, sys.float_info.max))


def _each_times(own: float, factors: NDArray[Any]) -> NDArray[np.float64]:
    """The same of an array. It is finite, since a gate shuts each move that would cost inf."""
    with np.errstate(over="ignore", invalid="ignore"):
        products: NDArray[np.float64] = factors.astype(float) * as_float(own)
    np.fmin(products, sys.float_info.max, out=products)
    if factors.dtype.kind != "f" and own >= 1 and products.max() >= LARGEST_EXACT:
        is_beyond = factors.astype(np.uint64) > np.uint64(LARGEST_EXACT // int(own))
        products[is_beyond & (products == LARGEST_EXACT)] += 2
    return products
