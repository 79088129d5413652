"""Going back along a best route."""

from __future__ import annotations

from ..._values import EMPTY, UNREACHABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..._light_types import Buffer
    from ..._values import Cell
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
    """The same path, from the levels that `levels_by_steps` has reached."""
    layout, kinds = grid.layout, grid.kinds

    def level_of(index: int) -> int:
        return levels[index] if kinds[index] == EMPTY and not grid.unseen[index] else UNREACHABLE

    def arrivals(cell: int, level: int) -> Iterator[tuple[float, int]]:
        """The length squared and the source of moves to a cell from the level before its own."""
        for leap in layout.leaps:  # They are sorted as arrivals are, so the first is the best.
            source = cell - layout.by(leap.offset)
            if level_of(source) == level - 1 and neighbours.allows(source, leap):
                yield leap.length, source
                break
        for slide in layout.rides + layout.skids:
            by, is_ride = layout.by(slide.offset), slide in layout.rides
            if not is_ride and kinds[cell + by] == EMPTY:  # No skid ends here.
                continue
            for steps in range(1, slide.most_steps + 1):
                source = cell - steps * by
                if level_of(source) == level - 1:
                    yield float(steps) * steps * slide.length, source
                # A ride from that level leaves no other on its way, which keeps this linear.
                if kinds[source] != EMPTY or (is_ride and level_of(source) != level):
                    break

    path = [goal]
    for level in range(levels[goal], 0, -1):
        path.append(min(arrivals(path[-1], level))[1])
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
