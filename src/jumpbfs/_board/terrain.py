"""What a `Board` carries that never changes, and how that is laid out for a graph."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import in_three_axes
from .._backends.layout import FIRST_GATE, NO_GATE, ON_SEAM, Layout
from .._errors import JumpBFSError
from .._light_types import Index
from .._rules.cost_range import CostRange
from .._rules.moves import Leap, only_from
from .._rules.regions import ranges_of
from .._rules.rule import Rule
from .._values import Cell
from .extras import Links
from .move_costs import MoveCosts
from .padding import board_within

_LONGEST_MEAN = 16  # cells along an axis; a move takes time for each cell under its line
_MOST_RANGES = 16


class Terrain:
    def __init__(
        self,
        shape: Cell,
        gates: dict[Cell, NDArray[np.bool_]] | None = None,
        links: Links | None = None,
        wrap: tuple[bool, ...] | None = None,
        move_costs: MoveCosts | None = None,
        pays_mean: bool = False,
    ) -> None:
        self.shape = shape
        self.gates = gates or {}
        self.links = links
        self.wrap = wrap or (False,) * len(shape)
        self.move_costs = move_costs
        self.pays_mean = pays_mean
        self._link_range = links and _range_of_links(links)
        self._ranges: dict[Rule, CostRange] = {}

    def cost_range(self, rule: Rule) -> CostRange:
        """Of the moves and the links, before the cells' costs multiply them.

        Every query begins with this, so it refuses a rule that cannot be priced here.
        """
        if (moves := self._ranges.get(rule)) is None:
            self._check_pricing(rule)
            moves = self.move_costs.cost_range(rule) if self.move_costs else rule._cost_range
            if self._link_range:
                moves = moves.with_links(self._link_range)
            if self.pays_mean:
                moves = CostRange(True, False, moves.cheapest, moves.dearest)
            if len(self._ranges) >= _MOST_RANGES:
                self._ranges.clear()
            self._ranges[rule] = moves
        return moves

    def move_costs_for(self, layout: Layout) -> NDArray[np.float64] | None:
        return self.move_costs.lay_out(layout) if self.move_costs else None

    def flags_for(self, rule: Rule, layout: Layout) -> NDArray[np.uint8] | None:
        """A bit for each gate that the layout's steps have, and one for the cells on a seam.

        A step's `only_from`, and an `inf` among its costs, are part of its gate.
        """
        self._check_gates(rule)
        self._check_parities(rule)
        gates = {in_three_axes(offset): mask for offset, mask in self.gates.items()}
        for offset, is_finite in self.move_costs.gates.items() if self.move_costs else ():
            gates[offset] = is_finite & gates.get(offset, True)
        masks: dict[object, tuple[int, NDArray[np.bool_]]] = {}  # Steps may share a bit.
        for step in layout.steps:
            offset = in_three_axes(step.move.offset)
            mask: Any = gates.get(offset, np.True_)
            if step.only_from:
                mask = mask & _mask_of(step.only_from, layout.sides)
            if not mask.all():
                key = offset if offset in gates else None, repr(step.only_from)
                step.gate = masks.setdefault(key, (FIRST_GATE + len(masks), mask))[0]
        if not masks and not any(self.wrap):
            return None
        flags = np.zeros(((FIRST_GATE + len(masks) + 7) // 8, layout.size), np.uint8)
        flags[0] = 1 << NO_GATE
        for bit, mask in masks.values():
            plane = board_within(layout, flags[bit // 8])
            plane |= mask * np.uint8(1 << bit % 8)
        for axis, (wraps, reach) in enumerate(zip(layout.wraps, layout.padding, strict=True)):
            if wraps and reach:
                along = board_within(layout, flags[0]).swapaxes(0, axis)
                along[:reach] |= 1 << ON_SEAM
                along[-reach:] |= 1 << ON_SEAM
        return flags

    def links_for(self, layout: Layout) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]] | None:
        """The links in order of their sources, with the bounds of each index's."""
        if self.links is None:
            return None
        strides = [layout.plane, layout.width, 1][-len(layout.shape) :]
        ends = (layout.origin + self.links.ends @ strides).astype(np.intc)
        sources, targets = ends.T[:: -1 if layout.reverse else 1]
        # `bincount` would give an int64 for every cell of the grid.
        distinct, counts = np.unique(sources, return_counts=True)
        bounds, order = np.zeros(layout.size + 1, np.intc), sources.argsort()
        bounds[distinct + 1] = counts
        return bounds.cumsum(dtype=np.intc, out=bounds), targets[order], self.links.costs[order]

    def _check_pricing(self, rule: Rule) -> None:
        for move in rule if self.move_costs or self.pays_mean else ():
            if not isinstance(move, Leap):
                keyword = "move_costs" if self.move_costs else 'pay="mean"'
                raise JumpBFSError(f"a board with {keyword} takes only leaps, not {move}")
            if self.pays_mean and max(map(abs, move.offset)) > _LONGEST_MEAN:
                raise JumpBFSError(
                    f'under pay="mean" a leap may go at most {_LONGEST_MEAN} cells along an axis, '
                    f"but the rule has {move.offset}"
                )

    def _check_gates(self, rule: Rule) -> None:
        """A gate of two parts is for moves within a layer, but may have been meant for others."""
        offsets = {in_three_axes(move.offset) for move in rule}
        for offset in sorted(offsets - self.gates.keys()):
            if offset[1:] in self.gates and in_three_axes(offset[1:]) not in offsets:
                raise JumpBFSError(
                    f"the gate {offset[1:]} is for a move that stays in its layer, but the rule's "
                    f"move is {offset}; give the gate that offset of three parts"
                )

    def _check_parities(self, rule: Rule) -> None:
        for index in filter(None, map(only_from, rule)):
            axes = zip(ranges_of(index, self.shape), self.shape, self.wrap, strict=True)
            for along, side, wraps in axes:
                if wraps and side % 2 and along.step == 2:
                    raise JumpBFSError(
                        "the rule's only_from tells odd from even along an axis that wraps, whose "
                        f"length is {side}; make that even, or do not wrap the axis"
                    )


def _mask_of(indices: list[Index], sides: Cell) -> NDArray[np.bool_]:
    """The cells in any of them. It broadcasts along each axis that none of them cuts."""
    boxes = [ranges_of(index, sides) for index in indices]
    are_cut = (np.array([[*map(len, box)] for box in boxes]) < sides).any(axis=0)
    mask = np.zeros(np.where(are_cut, sides, 1), bool)
    for box in boxes:
        mask[tuple(slice(along.start, along.stop, along.step) for along in box)] = True
    return mask


def _range_of_links(links: Links) -> CostRange:
    """The cheapest, the dearest and the one with the largest fraction stand for all."""
    costs = links.costs
    return CostRange.of_moves(
        costs[[costs.argmin(), costs.argmax(), (costs % 1).argmax()]].tolist()
    )
