"""A board and its distances as one array to draw, which can be shrunk to fit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._types import BoardArray, MapArray
from .._values import PIECE, UNREACHABLE, WALL

# A shade is a number of moves, UNREACHABLE, or one of these.
WALL_SHADE = UNREACHABLE - WALL
PIECE_SHADE = UNREACHABLE - PIECE


def shade(board: BoardArray | None, distances: NDArray[Any]) -> MapArray:
    shades = distances.astype(np.int32)
    if board is not None:
        shades[board == WALL] = WALL_SHADE
        shades[(board == PIECE) & (distances < 0)] = PIECE_SHADE  # the mover may be a piece
    return shades


def shrink(shades: MapArray, down: int, across: int) -> MapArray:
    """One shade for each block: its most moves, unless it is mostly walls or has none."""
    if down == across == 1:
        return shades
    rows, cols = np.arange(0, shades.shape[0], down), np.arange(0, shades.shape[1], across)

    def combine(how: np.ufunc, values: NDArray[Any]) -> MapArray:
        return how.reduceat(how.reduceat(values, cols, 1, np.int32), rows, 0)

    sizes = np.outer(np.diff(rows, append=shades.shape[0]), np.diff(cols, append=shades.shape[1]))
    blocks = combine(np.maximum, shades)
    blocks[2 * combine(np.add, shades == WALL_SHADE) >= sizes] = WALL_SHADE
    return blocks
