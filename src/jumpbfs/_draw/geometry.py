"""Where the cells lie in a picture, as squares or as hexagons.

Before any row or column is shifted, a cell's centre is at x = col and y = row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import JumpBFSError, quote

OFFSET_LAYOUTS = ("odd-r", "even-r", "odd-q", "even-q")
_HEXAGON = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]) / (2, 3)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_HEXAGON_ROW_HEIGHT = 3**0.5 / 2


class Geometry:
    """For a picture of this shape, whose first cell is at `corner` on its board."""

    def __init__(
        self, hexagons: bool | str, shape: tuple[int, ...], corner: tuple[int, ...] = (0, 0)
    ) -> None:
        self.has_hexagons = bool(hexagons)
        self.outline = _HEXAGON if hexagons else _SQUARE  # the corners of a cell, as (x, y)
        self.row_height = _HEXAGON_ROW_HEIGHT if hexagons else 1.0  # in widths of a column
        self.slant = 0.0  # how far each row sits to the right of the one above
        self._shifts = np.zeros(2)  # of every other row in x, and every other column in y
        self._unshifted = np.zeros(2)  # such a row and such a column
        if not isinstance(hexagons, str):
            self.slant = 0.5 * self.has_hexagons
        elif hexagons in OFFSET_LAYOUTS:
            axis = int(hexagons.endswith("q"))
            self._shifts[axis] = 0.5
            self._unshifted[axis] = (corner[axis] + hexagons.startswith("even")) % 2
            if axis:
                self.outline, self.row_height = _HEXAGON[:, ::-1], 1 / _HEXAGON_ROW_HEIGHT
        else:
            choices = ", ".join(map(repr, OFFSET_LAYOUTS))
            raise JumpBFSError(f"hexagons is {quote(hexagons)}; give a bool, or one of {choices}")
        rows, cols = shape
        self.low = self.outline.min(axis=0)
        last = np.array([cols - 1 + self.slant * (rows - 1), rows - 1])
        self.high = last + self._shifts - self.low
        self.width, self.height = (self.high - self.low) * (1, self.row_height)

    def places(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        """Each (row, col) as an (x, y). A line may have points between the cells."""
        rows, cols = cells.T
        zigzag = 1 - abs((cells - self._unshifted) % 2 - 1)
        return np.array(np.column_stack([cols + self.slant * rows, rows]) + self._shifts * zigzag)
