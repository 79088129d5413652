"""What a `Board` carries that never changes, and how that is laid out for a graph."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import in_three_axes
from .._backends.layout import FIRST_GATE, NO_GATE, ON_SEAM, Layout
from .._errors import JumpBFSError
from .._rules.cost_range import CostRange
from .._rules.rule import Rule
from .._values import Cell
from .extras import Links


class Terrain:
    def __init__(
        self,
        shape: Cell,
        gates: dict[Cell, NDArray[np.bool_]],
        links: Links | None,
        wrap: tuple[bool, ...],
    ) -> None:
        self.shape = shape
        self.gates = gates
        self.links = links
        self.wrap = wrap
        self._link_range = links and _range_of_links(links)

    def cost_range(self, rule: Rule) -> CostRange:
        """Of the moves and the links, before the cells' costs multiply them."""
        links = self._link_range
        return rule._cost_range.with_links(links) if links else rule._cost_range

    def flags_for(self, rule: Rule, layout: Layout) -> NDArray[np.uint8] | None:
        """A bit for each gate that the layout's steps have, and one for the cells on a seam."""
        self._check_gates(rule)
        gates = {in_three_axes(offset): mask for offset, mask in self.gates.items()}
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

    def _check_gates(self, rule: Rule) -> None:
        """A gate of two parts is for moves within a layer, but may have been meant for others."""
        offsets = {in_three_axes(move.offset) for move in rule}
        for offset in sorted(offsets - self.gates.keys()):
            if offset[1:] in self.gates and in_three_axes(offset[1:]) not in offsets:
                raise JumpBFSError(
                    f"the gate {offset[1:]} is for a move that stays in its layer, but the rule's "
                    f"move is {offset}; give the gate that offset of three parts"
                )


def board_within(layout: Layout, padded: NDArray[Any]) -> NDArray[Any]:
    """A view, with three axes, of the board's cells in an array that is laid out as the grid is."""
    layers, rows, cols = layout.sides
    planes = padded[layout.origin :][: layers * layout.plane]
    return planes.reshape(layers, -1, layout.width)[:, :rows, :cols]


def _range_of_links(links: Links) -> CostRange:
    """The cheapest, the dearest and the one with the largest fraction stand for all."""
    costs = links.costs
    return CostRange.of_moves(
        costs[[costs.argmin(), costs.argmax(), (costs % 1).argmax()]].tolist()
    )
