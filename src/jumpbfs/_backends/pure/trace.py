"""Going back along a best route."""

from __future__ import annotations

from ..._values import EMPTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..._values import Cell
    from ..interface import Buffer
    from .grid import Grid
    from .neighbours import Neighbours


def back_by_arrivals(arrivals: dict[int, tuple[float, float, int]], goal: int) -> list[int]:
    path = [goal]
    while (source := arrivals[path[-1]][-1]) != path[-1]:
        path.append(source)
    return path


def back_by_levels(
    grid: Grid, neighbours: Neighbours, levels: Sequence[int], goal: int
) -> list[int]:
    """The same path from a breadth-first search by leaps, which are sorted as arrivals are."""
    path, leaps = [goal], [(grid.layout.by(leap.offset), leap) for leap in grid.layout.leaps]
    for level in reversed(range(levels[goal])):
        for by, leap in leaps:
            source = path[-1] - by
            is_reached = grid.kinds[source] == EMPTY and not grid.unseen[source]
            if is_reached and levels[source] == level and neighbours.allows(source, leap):
                path.append(source)
                break
    return path


def follow(toward: Buffer, shape: Cell, cell: Cell) -> list[Cell] | None:
    path: list[Cell] = []
    while len(path) <= len(toward):
        if path and cell == path[-1]:
            return path
        path.append(cell)
        index = 0
        for part, side in zip(cell, shape, strict=True):
            if not 0 <= part < side:
                return None
            index = index * side + part
        cell = tuple(toward[index].tolist())
    return None
