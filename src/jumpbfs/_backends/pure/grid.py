"""A search's own padded copy of the board. Rows move by slices, never cell by cell."""

from __future__ import annotations

from ..._values import EMPTY, PIECE, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..._values import Cell
    from ..layout import Layout

_KINDS = bytes([EMPTY, WALL, PIECE]).ljust(256, bytes([EMPTY]))
_IS_EMPTY = b"\1".ljust(256, b"\0")


class Grid:
    """`kinds` has EMPTY, WALL or PIECE at each index, and `unseen` is true at an empty one.

    The breadth-first search clears `unseen` where it lands.
    """

    def __init__(self, layout: Layout, cells: bytes | bytearray | None) -> None:
        self.layout = layout
        layers, rows, cols = layout.sides
        board = cells.translate(_KINDS) if cells else bytes(layers * rows * cols)
        wall, area = bytearray([WALL]), rows * cols
        between_rows = wall * layout.padding[2]
        between_layers = between_rows + wall * (layout.padding[1] * layout.width)
        self.kinds = between_layers.join(
            between_rows.join([board[at : at + cols] for at in range(first, first + area, cols)])
            for first in range(0, layers * area, area)
        )
        self.kinds[:0] = wall * layout.origin
        self.kinds += wall * layout.origin
        self.unseen = self.kinds.translate(_IS_EMPTY)

    def write(self, index: int, value: int) -> None:
        self.kinds[index] = kind = _KINDS[value]
        self.unseen[index] = kind == EMPTY

    def lift(self, starts: Iterable[int]) -> list[int]:
        """Begin a search, and return its first level. A mover's own cell counts as empty."""
        indices = list(set(map(self.to_grid, starts)))
        for index in indices:
            self.kinds[index], self.unseen[index] = EMPTY, False
        return indices

    def line_starts(self) -> list[int]:
        """The index of the first cell of each row, layer after layer."""
        layout = self.layout
        layers, rows, _ = layout.sides
        firsts = (layout.origin + layer * layout.plane for layer in range(layers))
        return [first + row * layout.width for first in firsts for row in range(rows)]

    def to_grid(self, cell: int) -> int:
        line, col = divmod(cell, self.layout.sides[2])
        return self.layout.origin + self.layout.by((*divmod(line, self.layout.sides[1]), col))

    def to_board(self, index: int) -> int:
        (layer, row, col), (_, rows, cols) = self.layout.coordinates(index), self.layout.sides
        return (layer * rows + row) * cols + col

    def cell_at(self, index: int) -> Cell:
        return self.layout.coordinates(index)[-len(self.layout.shape) :]
