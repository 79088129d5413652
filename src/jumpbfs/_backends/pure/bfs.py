"""Breadth-first search, one level at a time."""

from __future__ import annotations

from itertools import compress
from operator import itemgetter

from ..._values import EMPTY
from ..features import EDITS, GATES, LAYERS, LINKS, PROBES, REVERSE, RIDES, SKIDS, WRAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..layout import Step
    from .grid import Grid
    from .neighbours import Neighbours

_WIDE_FRONTIER = 48

# The features that each of the two searches handles. Dijkstra's takes any other.
BY_STEPS = PROBES | RIDES | SKIDS | LAYERS | REVERSE | EDITS
BY_NEIGHBOURS = BY_STEPS | GATES | LINKS | WRAP


def levels_by_neighbours(
    neighbours: Neighbours, grid: Grid, frontier: list[int]
) -> Iterator[list[int]]:
    """Yield the indices in each level, from the starts on."""
    unseen, skids = grid.unseen, grid.layout.skids
    tracks: dict[Step, set[int]] = {skid: set() for skid in skids}
    found: set[int] = set()

    def is_covered(_source: int, cell: int, slide: Step) -> bool:
        """A cell of this level or an earlier one slides at least as far, and no later."""
        if not unseen[cell] and cell not in found:
            return True
        if slide not in tracks or cell in tracks[slide]:
            return slide in tracks
        tracks[slide].add(cell)
        return False

    while frontier:
        yield frontier
        found.clear()
        for cell in frontier:
            for landing, _, _ in neighbours.of(cell, is_covered):
                if unseen[landing]:
                    unseen[landing] = False
                    found.add(landing)
        frontier = list(found)


def levels_by_steps(grid: Grid, frontier: list[int]) -> Iterator[list[int]]:
    """The same, many times as quickly, where every step is one addition."""
    layout, unseen, kinds = grid.layout, grid.unseen, grid.kinds
    plain = [layout.by(leap.offset) for leap in layout.leaps if not leap.probes]
    # Most leaps have one or two probes, which are tested without a loop.
    probed = [
        (layout.by(leap.offset), probes[0], probes[-1], probes[1:-1])
        for leap in layout.leaps
        if (probes := [(layout.by(offset), kind) for offset, kind in leap.probes])
    ]
    tracks: list[set[int]] = [set() for _ in layout.skids]
    while frontier:
        yield frontier
        found: list[int] = []
        if plain and len(frontier) >= _WIDE_FRONTIER:
            _leap_abreast(grid, plain, frontier, found)
        elif plain:
            for index in frontier:
                for by in plain:
                    if unseen[index + by]:
                        unseen[index + by] = 0
                        found.append(index + by)
        for by, (first, first_kind), (last, last_kind), others in probed:
            for index in frontier:
                if (
                    unseen[index + by]
                    and kinds[index + first] == first_kind
                    and kinds[index + last] == last_kind
                    and (not others or _all_hold(kinds, index, others))
                ):
                    index += by
                    unseen[index] = 0
                    found.append(index)
        if layout.rides:
            _ride(grid, frontier, found)
        for skid, track in zip(layout.skids, tracks, strict=True) if tracks else ():
            for index in _skid_ends(grid, layout.by(skid.offset), track, frontier):
                if unseen[index]:
                    unseen[index] = 0
                    found.append(index)
        frontier = found


def _all_hold(kinds: bytearray, index: int, probes: list[tuple[int, int]]) -> bool:
    return all(kinds[index + by] == kind for by, kind in probes)


def _leap_abreast(grid: Grid, leaps: list[int], frontier: list[int], found: list[int]) -> None:
    """Look up a leap's landings in one call, through a view of the board shifted by it."""
    unseen, origin = grid.unseen, grid.layout.origin
    look_up = itemgetter(*[index - origin for index in frontier])
    for by in leaps:
        for index in compress(frontier, look_up(memoryview(unseen)[origin + by :])):
            index += by
            unseen[index] = 0
            found.append(index)


def _ride(grid: Grid, frontier: list[int], found: list[int]) -> None:
    """A ride stops at a cell of this level or an earlier one, which rides at least as far."""
    unseen, in_next_level = grid.unseen, set(found)
    for ride in grid.layout.rides:
        by, most_steps = grid.layout.by(ride.offset), ride.most_steps
        for index in frontier:
            steps_left = most_steps
            while steps_left:
                index, steps_left = index + by, steps_left - 1
                if unseen[index]:
                    unseen[index] = 0
                    in_next_level.add(index)
                    found.append(index)
                elif index not in in_next_level:
                    break


def _skid_ends(grid: Grid, by: int, track: set[int], frontier: list[int]) -> Iterator[int]:
    kinds = grid.kinds
    for index in frontier:
        if not grid.layout.reverse:
            # A skid that meets the track of an earlier one would end where that did.
            while kinds[index + by] == EMPTY and index not in track:
                track.add(index)
                index += by
            if kinds[index + by] != EMPTY:
                yield index
        elif kinds[index - by] != EMPTY:  # A skid can end here, from the whole line before.
            while kinds[index := index + by] == EMPTY:
                yield index
