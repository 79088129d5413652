"""Dijkstra's search over a heap, which also keeps the move that each route arrives by."""

from __future__ import annotations

import sys
from heapq import heappop, heappush
from math import inf

from ..._rounding import TIE
from ..._rules.cost_range import LARGEST_EXACT
from ..features import BOTTLENECK, FRACTIONS, FREE_MOVES, KEEP_SLIDES_IN_ORDER
from ..layout import MOST_AREA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..layout import Step
    from .neighbours import Edge, Neighbours
    from .pricing import Link, Pricing

_NO_RIDE = -1


class Dijkstra:
    """One search. Iterating it yields each index as it is settled, the cheapest first.

    `arrivals` has each index's move as (its free length, its length squared, its source). Of
    equally good moves that is the least, so the shortest, which makes routes look straight. The
    free length is how far the route has gone since it last paid, and indices that tie are
    settled in its order. An arrival changes only until its index is settled, and its source is
    settled already, so free moves make no circle.
    """

    def __init__(
        self,
        neighbours: Neighbours,
        pricing: Pricing,
        starts: dict[int, float],
        stops: set[int],
        limit: float,
        features: int,
    ) -> None:
        self.totals = dict(starts)
        self.arrivals = {start: (0.0, 0.0, start) for start in starts}
        self._layout = pricing.layout
        self._neighbours = neighbours
        self._stops = stops
        self._limit = limit
        self._pricing = pricing
        self._tolerance = TIE if features & (FRACTIONS | FREE_MOVES) == FRACTIONS else 0.0
        self._is_bottleneck = bool(features & BOTTLENECK)
        self._can_cut_slides = not features & ~KEEP_SLIDES_IN_ORDER
        self._settled: set[int] = set()
        self._tracks: set[tuple[Step, int]] = set()
        self._heap = sorted((cost, 0.0, start, _NO_RIDE) for start, cost in starts.items())

    def __iter__(self) -> Iterator[int]:
        layout, neighbours, heap = self._layout, self._neighbours, self._heap
        # A reversed ride's cost depends on the cell that it leaves, so it waits for its turn.
        rides_wait = layout.reverse and self._pricing.weights is not None
        while heap:
            _, _, cell, ride = heappop(heap)
            if ride != _NO_RIDE:
                self._relax(cell, neighbours.line(cell, layout.rides[ride], self._is_covered))
            elif cell not in self._settled:
                self._settled.add(cell)
                yield cell
                if cell in self._stops:
                    continue
                self._relax(cell, neighbours.of(cell, self._is_covered, with_rides=not rides_wait))
                if rides_wait:
                    for ride, step in enumerate(layout.rides):
                        if (total := self._total_on_leaving(cell, step)) <= self._limit:
                            heappush(heap, (total, 0.0, cell, ride))

    def _relax(self, source: int, edges: Iterator[Edge]) -> None:
        totals, arrivals = self.totals, self.arrivals
        for landing, move, length in edges:
            if landing in self._settled:
                continue
            total, known = self._total_after(move, source, landing), totals.get(landing, inf)
            rounding = total * self._tolerance
            if total > self._limit or total - rounding > known:
                continue
            free_length = arrivals[source][0] + length**0.5 if total == totals[source] else 0.0
            beats_start = total < known and arrivals.get(landing) == (0.0, 0.0, landing)
            if total < known or free_length < arrivals[landing][0]:
                totals[landing] = min(total, known)
                heappush(self._heap, (totals[landing], free_length, landing, _NO_RIDE))
            if (
                beats_start
                or total + rounding < known
                or (free_length, length, source) < arrivals[landing]
            ):
                arrivals[landing] = free_length, length, source

    def _total_after(self, move: Step | Link, source: int, landing: int) -> float:
        """A total that is too large to hold, or to be exact, can be told by its size."""
        before, cost = self.totals[source], self._pricing.edge_cost(move, source, landing)
        if self._is_bottleneck:
            return min(max(before, cost), sys.float_info.max)
        if before + cost == LARGEST_EXACT < int(before) + int(cost):
            return LARGEST_EXACT + 2.0
        return min(before + cost, sys.float_info.max)

    def _total_on_leaving(self, cell: int, slide: Step) -> float:
        """The part of a slide's total that does not depend on where it ends."""
        is_paid = self._layout.reverse
        return self._total_after(slide, cell, cell) if is_paid else self.totals[cell]

    def _is_covered(self, source: int, cell: int, slide: Step) -> bool:
        """Slides begin in order of cost, so one that left a track was no dearer than this one."""
        if not self._can_cut_slides:
            return False
        goes_on = cell in self.totals and cell not in self._stops
        if goes_on and (
            self._total_on_leaving(cell, slide) <= self._total_on_leaving(source, slide)
        ):
            return True
        if (slide, cell) in self._tracks:
            return True
        if slide.most_steps == MOST_AREA:
            self._tracks.add((slide, cell))
        return False
