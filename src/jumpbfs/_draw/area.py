"""The part of a board that is drawn, where the whole is too large."""

from collections.abc import Sequence

import numpy as np

from .._types import CellsArray

LARGEST_DRAWN_BOARD = 1 << 26  # cells


def area_around(
    cells: CellsArray, margins: Sequence[int], shape: tuple[int, ...]
) -> tuple[slice, ...]:
    """The box that holds these cells, grown by a margin for each axis but kept on the board."""
    low = np.maximum(cells.min(0) - margins, 0)
    high = np.minimum(cells.max(0) + margins + 1, shape)
    return tuple(map(slice, low.tolist(), high.tolist()))
