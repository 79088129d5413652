"""Going back along a best route."""

from __future__ import annotations

from ..._values import EMPTY, UNREACHABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ..._light_types import Buffer
    from ..._values import Cell
    from .grid import Grid
    from .neighbours import Neighbours


def trace_path(grid: Grid, goal: int, step_back: Callable[[int], int]) -> list[Cell]:
    """`step_back` gives the index before another on its route, and for a start the start itself."""
    path = [goal]
    while (source := step_back(path[-1])) != path[-1]:
        path.append(source)
    return [grid.cell_at(index) for index in reversed(path)]


def by_levels(grid: Grid, neighbours: Neighbours, levels: Sequence[int]) -> Callable[[int], int]:
    """The step back that Dijkstra's arrivals would give, from the levels of `levels_by_steps`."""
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

    return lambda cell: min(arrivals(cell, levels[cell]))[1] if levels[cell] else cell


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
