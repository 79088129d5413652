"""What a `Board` carries that never changes, and the graph that it makes under a rule."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import in_three_axes
from .._backends.graph import FIRST_GATE, MOST_FEW_LINKS, NO_GATE, ON_SEAM, Graph
from .._backends.layout import Layout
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

    @staticmethod
    def bare(shape: Cell) -> "Terrain":
        return Terrain(shape, {}, None, (False,) * len(shape))

    def cost_range(self, rule: Rule) -> CostRange:
        """Of the moves and the links, before the cells' costs multiply them."""
        links = self._link_range
        return rule._cost_range.with_links(links) if links else rule._cost_range

    def graph(self, rule: Rule, reverse: bool) -> Graph:
        layout = Layout(rule, self.shape, reverse, self.wrap)
        layout.check_area()
        graph = Graph(layout, self.cost_range(rule))
        self._check_gates(rule)
        self._add_flags(graph)
        if self.links:
            _add_links(graph, self.links)
        return graph

    def _check_gates(self, rule: Rule) -> None:
        """A gate of two parts is for moves within a layer, but may have been meant for others."""
        offsets = {in_three_axes(move.offset) for move in rule}
        for offset in sorted(offsets - self.gates.keys()):
            if offset[1:] in self.gates and in_three_axes(offset[1:]) not in offsets:
                raise JumpBFSError(
                    f"the gate {offset[1:]} is for a move that stays in its layer, but the rule's "
                    f"move is {offset}; give the gate that offset of three parts"
                )

    def _add_flags(self, graph: Graph) -> None:
        layout, gates = graph.layout, {in_three_axes(key): mask for key, mask in self.gates.items()}
        offsets = [in_three_axes(step.move.offset) for step in layout.steps]
        used = sorted(gates.keys() & offsets)
        if not used and not any(self.wrap):
            return
        bits = {offset: FIRST_GATE + number for number, offset in enumerate(used)}
        graph.gates = [bits.get(offset, NO_GATE) for offset in offsets]
        graph.flags = flags = np.zeros(((FIRST_GATE + len(used) + 7) // 8, layout.size), np.uint8)
        flags[0] = 1 << NO_GATE
        for offset, bit in bits.items():
            plane = board_within(layout, flags[bit // 8])
            plane |= gates[offset] * np.uint8(1 << bit % 8)
        for axis, (wraps, reach) in enumerate(zip(layout.wraps, layout.padding, strict=True)):
            if wraps and reach:
                along = board_within(layout, flags[0]).swapaxes(0, axis)
                along[:reach] |= 1 << ON_SEAM
                along[-reach:] |= 1 << ON_SEAM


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


def _add_links(graph: Graph, links: Links) -> None:
    """Sort the links by source. Those of index i then lie from `bounds[i]` to `bounds[i + 1]`."""
    layout = graph.layout
    strides = [layout.plane, layout.width, 1][-len(layout.shape) :]
    ends = (layout.origin + links.ends[:, :: -1 if layout.reverse else 1] @ strides).astype(np.intc)
    # `bincount` would give an int64 for every cell of the grid.
    sources, counts = np.unique(ends[:, 0], return_counts=True)
    bounds, order = np.zeros(layout.size + 1, np.intc), ends[:, 0].argsort()
    bounds[sources + 1] = counts
    graph.link_bounds = bounds.cumsum(dtype=np.intc, out=bounds)
    graph.link_targets, graph.link_costs = ends[order, 1], links.costs[order]
    if len(ends) <= MOST_FEW_LINKS:
        graph.few_links = ends.tolist()
