"""The costs of a `Board`'s cells: the check of new ones, and a summary that follows each write."""

from __future__ import annotations

import sys
from math import inf, isqrt, ldexp, nextafter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import show
from .._arrays import as_array
from .._blocks import blocks
from .._errors import JumpBFSError
from .._rules.cost_range import CostRange, as_float
from .._types import IndexArray

_EXPECTED = "expected a number from 0, or inf for a wall"
_SHORTEST_RUN = 4096  # cells; a shorter one would take nearly as long to survey


class Costs:
    """The least and the greatest finite cost are kept for each *run* of cells in row order.

    So a write has only its own run surveyed again, and yet the summary is always tight. A bound
    that merely widened would leave A* with a poor estimate for good.
    """

    def __init__(self, values: NDArray[Any], name: str = "costs") -> None:
        """Takes over `values`, and checks them."""
        self._name = name
        self.values = values
        self.flat = values.reshape(-1)
        self.is_whole = values.dtype.kind != "f"
        self.range = CostRange(True, self.is_whole, inf, inf)
        self.usual = 1.0, 1.0  # Few costs lie outside these two.
        self._largest = _largest(values.dtype)
        self._run = max(_SHORTEST_RUN, isqrt(values.size))
        self._lows, self._highs = np.empty((2, -(-values.size // self._run)))
        self._changed = set(range(len(self._lows)))  # the runs written since they were surveyed
        self._unsampled = 0  # writes since `usual` was worked out
        self.is_stale = True  # The summary may be wrong until the next survey.
        self.survey()

    def note_one(self, index: int, new: float) -> None:
        """This, or the next, goes before a write."""
        cheapest, dearest = self.range.cheapest, self.range.dearest
        self._changed.add(index // self._run)
        self._unsampled += 1
        if not (cheapest < self.flat.item(index) < dearest and cheapest <= new <= dearest):
            self.is_stale = True

    def note_many(self, indices: IndexArray | None) -> None:
        """None stands for all."""
        self.is_stale = True
        self._unsampled += self.flat.size if indices is None else len(indices)
        if indices is None or len(indices) > 16 * len(self._lows):
            self._changed.update(range(len(self._lows)))
        else:
            self._changed.update((indices // self._run).tolist())

    def survey(self) -> None:
        """Update the summary. `range` stays the same object if it can."""
        lows, highs = self._lows, self._highs
        for run in self._changed:
            lows[run], highs[run] = self._extremes(run * self._run)
        dearest = highs.item(highs.argmax())
        cheapest = min(lows.item(lows.argmin()), dearest)
        if (cheapest, dearest) != (self.range.cheapest, self.range.dearest):
            self.range = CostRange(True, self.is_whole, cheapest, dearest)
            self._unsampled = self.flat.size
        if 16 * self._unsampled >= self.flat.size:
            self.usual, self._unsampled = self._usual_costs(), 0
        self._changed, self.is_stale = set(), False

    def checked(self, given: Any) -> Any:
        """A number or an array that can be written as it is."""
        if isinstance(given, (int, float)):
            self._check(given, given, given)
            return given if self.is_whole else float(given)
        values = as_array(given, "the costs", "costs.filled(numpy.inf), for walls")
        if values.dtype.kind not in "biuf":
            cause = f"costs must be ints or floats that fit {self.values.dtype}"
            raise TypeError(f"{cause}, not of dtype {values.dtype.name}")
        if values.dtype == self.values.dtype and values.dtype.kind in "bu":
            return values
        may_have_fractions = self.is_whole and values.dtype.kind == "f"
        for block in blocks(values.shape or (1,)):
            part = values[block] if values.ndim else values.reshape(1)
            lowest, highest = part.item(part.argmin()), part.item(part.argmax())
            if highest == inf and not self.is_whole:
                highest = part.max(initial=0, where=part < inf)
            suspect = part.item((part != np.floor(part)).argmax()) if may_have_fractions else 0
            self._check(lowest, highest, suspect)
        return values

    def _check(self, lowest: float, highest: float, suspect: float) -> None:
        """If any of the costs has a fraction, `suspect` has."""
        if not lowest >= 0:  # which NaN is not either
            raise JumpBFSError(f"cannot write the cost {_shown(lowest)}; {_EXPECTED}")
        is_too_large = highest > self._largest and (self.is_whole or highest != inf)
        if is_too_large or (self.is_whole and suspect % 1):
            cost = _shown(highest if is_too_large else suspect)
            raise JumpBFSError(
                f"cannot write the cost {cost}, as this board's costs are {self.values.dtype}; "
                "make the Board with costs of a wider dtype, such as float64"
            )

    def _extremes(self, first: int) -> tuple[float, float]:
        """On few cells, `argmin` takes a fraction of the time that `min` does."""
        part = self.flat[first : first + self._run]
        lowest, highest = part.item(part.argmin()), part.item(part.argmax())
        if not lowest >= 0:
            cell = np.unravel_index(first + part.argmin(), self.values.shape)
            shown = f"{self.values[cell]} at cell {tuple(map(int, cell))}"
            raise JumpBFSError(f"{self._name} holds {shown}; {_EXPECTED}")
        if highest == inf:
            highest = np.where(part < inf, part, 0).max()
        return lowest, as_float(highest)

    def _usual_costs(self) -> tuple[float, float]:
        """A range that holds nearly all the costs, going by a sample if the whole range is wide."""
        if self.range.dearest <= 64 * self.range.cheapest:
            return self.range.cheapest, self.range.dearest
        # Multiples of the golden ratio fall in step with no pattern.
        sample = self.flat[(np.arange(256) * 0.6180339887 % 1 * self.flat.size).astype(np.intp)]
        paid = np.sort(sample[np.isfinite(sample) & (sample > 0)]).tolist() or [1]
        return float(paid[len(paid) // 20]), 4.0 * paid[-1 - len(paid) // 10]


def _largest(dtype: np.dtype[Any]) -> float:
    if dtype.kind != "f":
        return 1 if dtype.kind == "b" else int(np.iinfo(dtype).max)
    if dtype.itemsize >= 8:
        return sys.float_info.max
    info = np.finfo(dtype)  # A number a little above its greatest rounds down to that.
    return nextafter(ldexp(1 - float(info.eps) / 4, info.maxexp), 0)


def _shown(cost: float) -> str:
    return show(cost) if isinstance(cost, int) else str(cost)
