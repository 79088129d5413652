"""What a move means: the cells that one move from a cell lands on, with gates, wrap and links."""

from __future__ import annotations

from math import inf

from ..._values import EMPTY
from ..layout import NO_GATE, ON_SEAM
from .pricing import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..._values import Cell
    from ..graph import Graph
    from ..layout import Step
    from .grid import Grid
    from .pricing import Pricing

    Edge = tuple[int, Step | Link, float]  # a landing, the move, and its length squared
    # A ride or skid from the first index is about to go on from the second. It ends there if this
    # says that another covers the rest of its way at no greater cost, which keeps a search linear.
    IsCovered = Callable[[int, int, Step], bool]


class Neighbours:
    def __init__(self, graph: Graph, grid: Grid, pricing: Pricing) -> None:
        self._layout = layout = graph.layout
        self._pricing = pricing
        self._kinds = grid.kinds
        self._by = {step: layout.by(step.offset) for step in layout.steps}
        planes = [] if graph.flags is None else [memoryview(plane) for plane in graph.flags]
        self._seams = planes[0] if any(layout.wraps) else None
        self._gates = {
            step: (planes[step.gate // 8], 1 << step.gate % 8)
            for step in layout.steps
            if step.gate != NO_GATE
        }
        self._links = [memoryview(part) for part in graph.links or ()]

    def of(self, cell: int, is_covered: IsCovered, *, with_rides: bool = True) -> Iterator[Edge]:
        layout = self._layout
        for leap in layout.leaps:
            if (landing := self._step(cell, leap)) is not None and self.allows(cell, leap):
                yield landing, leap, leap.length
        for ride in layout.rides if with_rides else ():
            yield from self.line(cell, ride, is_covered)
        for skid in layout.skids:
            if not layout.reverse:
                yield from self._skid(cell, skid, is_covered)
            elif self._can_end_skid(cell, skid):  # Then it does so from the whole line before.
                yield from self.line(cell, skid, None)
        if self._links:
            bounds, targets, costs = self._links
            for link in range(bounds[cell], bounds[cell + 1]):
                if self._kinds[targets[link]] == EMPTY:
                    yield targets[link], Link(costs[link]), inf

    def allows(self, cell: int, leap: Step) -> bool:
        """Whether the cells that a leap looks at hold what they must, and its line is open."""
        for offset, kind in leap.probes:
            if self._kinds[self._shifted(cell, offset, self._layout.by(offset))] != kind:
                return False
        return not leap.crossings or self._pricing.paid_between(leap, cell) < inf

    def line(self, source: int, slide: Step, is_covered: IsCovered | None) -> Iterator[Edge]:
        """Land on each cell of a line in turn, which is what a ride does."""
        cell = source
        for steps in range(1, slide.most_steps + 1):
            ahead = self._step(cell, slide)
            if ahead is None or ahead == source:
                return
            cell = ahead
            yield cell, slide, float(steps) * steps * slide.length
            if is_covered and is_covered(source, cell, slide):
                return

    def _skid(self, source: int, skid: Step, is_covered: IsCovered) -> Iterator[Edge]:
        cell, steps = self._step(source, skid), 1
        while cell is not None and cell != source:  # A skid that would never stop is no move.
            ahead = self._step(cell, skid)
            if ahead is None:
                yield cell, skid, float(steps) * steps * skid.length
            elif is_covered(source, cell, skid):
                return
            cell, steps = ahead, steps + 1

    def _can_end_skid(self, cell: int, reversed_skid: Step) -> bool:
        forward = tuple([-part for part in reversed_skid.offset])
        beyond = self._shifted(cell, forward, -self._by[reversed_skid])
        return self._kinds[beyond] != EMPTY or self._step(beyond, reversed_skid) is None

    def _step(self, cell: int, step: Step) -> int | None:
        """Where one step lands, or None if that cell is not empty or the gate is shut."""
        landing = cell + self._by[step]
        if self._seams:
            landing = self._shifted(cell, step.offset, self._by[step])
        if self._kinds[landing] != EMPTY:
            return None
        if step in self._gates:
            plane, bit = self._gates[step]
            if not plane[landing if self._layout.reverse else cell] & bit:
                return None
        return landing

    def _shifted(self, cell: int, offset: Cell, by: int) -> int:
        if not (self._seams and self._seams[cell] & 1 << ON_SEAM):
            return cell + by
        return self._layout.moved(cell, offset)
