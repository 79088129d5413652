"""Pulls a finished path taut, on a grid where its own cells have been made empty.

From each cell that stays, it looks ever further along the path until a line is not clear, and then
halves its stride to find the last that is. So a leg of n cells takes about log n lines.
"""

from ..._values import EMPTY
from .grid import Grid


def pull_taut(grid: Grid, path: list[int]) -> list[int]:
    kept: list[int] = []
    at = len(path) - 1
    while at >= 0:
        cell = path[at]
        while len(kept) > 1 and _is_line_clear(grid, kept[-2], cell):
            kept.pop()
        kept.append(cell)
        at, stride, is_growing = at - 1, 1, True
        while stride:
            if stride <= at and _is_line_clear(grid, cell, path[at - stride]):
                at -= stride
            else:
                is_growing = False
            stride = 2 * stride if is_growing else stride // 2
    return kept[::-1]


def _is_line_clear(grid: Grid, cell: int, end: int) -> bool:
    (row, col), (end_row, end_col) = grid.cell_at(cell), grid.cell_at(end)
    rows, cols, width = abs(end_row - row), abs(end_col - col), grid.layout.width
    down, across = width if end_row > row else -width, 1 if end_col > col else -1
    # This is below 0 if the line leaves its row before its column. At 0 it meets a corner, and
    # touches the cells on both sides.
    lead = cols - rows
    while cell != end:
        if lead == 0 and grid.kinds[cell + across] != EMPTY:
            return False
        cell += down if lead <= 0 else across
        lead += 2 * cols if lead <= 0 else -2 * rows
        if grid.kinds[cell] != EMPTY:
            return False
    return True
