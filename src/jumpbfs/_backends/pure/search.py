"""Breadth-first search, one level at a time."""

from __future__ import annotations

from array import array

from ..._values import GOAL, HAS_BAD_VALUE, HAS_PIECE, HAS_WALL, PIECE, UNREACHABLE, WALL
from .grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..interface import Buffer
    from ..layout import MoveTable

_VALID = bytes(range(GOAL + 1))


def _census(cells: bytes) -> int:
    bad = bool(cells.translate(None, _VALID))
    return HAS_WALL * (WALL in cells) | HAS_PIECE * (PIECE in cells) | HAS_BAD_VALUE * bad


def levels(grid: Grid, starts: Iterable[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each level and the grid indices in it."""
    level, frontier = 0, grid.begin(starts)
    while frontier:
        yield level, frontier
        level, frontier = level + 1, grid.advance(frontier)


class Searcher:
    def __init__(self, table: MoveTable) -> None:
        self._table = table

    def search(
        self,
        rows: int,
        cols: int,
        cells: Buffer | None,
        starts: Buffer,
        goals: Buffer | None,
        limit: int,
        out: Buffer | None,
        stop: bytes | bytearray = b"\0",
    ) -> tuple[int, int, int]:
        board = b"" if cells is None else bytes(memoryview(cells))
        census, reached, goal_level = _census(board), 0, UNREACHABLE
        if census & HAS_BAD_VALUE:
            return census, reached, goal_level
        grid = Grid(self._table, rows, cols, board)
        targets = grid.indices(() if goals is None else memoryview(goals))
        padded_map = array("i", [UNREACHABLE]) * (0 if out is None else len(grid.kinds))
        for level, frontier in levels(grid, memoryview(starts)):
            reached += len(frontier)
            if padded_map:
                for index in frontier:
                    padded_map[index] = level
            if targets and not targets.isdisjoint(frontier):
                goal_level = level
                break
            if level == limit or stop[0]:
                break
        if out is not None:
            flat, padded = memoryview(out).cast("B").cast("i"), memoryview(padded_map)
            for row in range(rows):
                at = grid.origin + row * grid.width
                flat[row * cols : (row + 1) * cols] = padded[at : at + cols]
        return census, reached, goal_level

    def search_batch(
        self,
        boards: Buffer | None,
        starts: Buffer,
        bounds: Buffer,
        limit: int,
        out: Buffer,
        stop: bytearray,
    ) -> int:
        census = 0
        for i, one_map in enumerate(out):
            if census & HAS_BAD_VALUE or stop[0]:
                break
            rows, cols = one_map.shape
            cells = None if boards is None else boards[min(i, len(boards) - 1)]
            own_starts = starts[bounds[i] : bounds[i + 1]]
            census |= self.search(rows, cols, cells, own_starts, None, limit, one_map, stop)[0]
        return census
