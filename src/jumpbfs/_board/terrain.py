"""What a `Board` carries that never changes, and how that is laid out for a graph."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import in_three_axes
from .._backends.layout import FIRST_GATE, NO_GATE, ON_SEAM, Layout
from .._errors import JumpBFSError
from .._rules.cost_range import CostRange
from .._rules.moves import Leap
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
        gates: dict[Cell, NDArray[np.bool_]],
        links: Links | None,
        wrap: tuple[bool, ...],
        move_costs: MoveCosts | None = None,
        pays_mean: bool = False,
    ) -> None:
        self.shape = shape
        self.gates = gates
        self.links = links
        self.wrap = wrap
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
        """A bit for each gate that the layout's steps have, and one for the cells on a seam."""
        self._check_gates(rule)
        gates = {in_three_axes(offset): mask for offset, mask in self.gates.items()}
        for offset, mask in self.move_costs.gates.items() if self.move_costs else ():
            gates[offset] = mask & gates.get(offset, True)
        gates = {offset: mask for offset, mask in gates.items() if not mask.all()}
        bits: dict[Cell, int] = {}
        for step in layout.steps:
            if (offset := in_three_axes(step.move.offset)) in gates:
                step.gate = bits.setdefault(offset, FIRST_GATE + len(bits))
        if not bits and not any(self.wrap):
            return None
        flags = np.zeros(((FIRST_GATE + len(bits) + 7) // 8, layout.size), np.uint8)
        flags[0] = 1 << NO_GATE
        for offset, bit in bits.items():
            plane = board_within(layout, flags[bit // 8])
            plane |= gates[offset] * np.uint8(1 << bit % 8)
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


def _range_of_links(links: Links) -> CostRange:
    """The cheapest, the dearest and the one with the largest fraction stand for all."""
    costs = links.costs
    return CostRange.of_moves(
        costs[[costs.argmin(), costs.argmax(), (costs % 1).argmax()]].tolist()
    )
