"""A board and its distances as one array to draw, which can be cropped or shrunk to fit."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._types import BoardArray, CellsArray
from .._values import PIECE, UNREACHABLE, WALL

# A shade is a distance, UNREACHABLE, or one of these.
WALL_SHADE = UNREACHABLE - WALL
PIECE_SHADE = UNREACHABLE - PIECE

Shades: TypeAlias = NDArray[Any]

LARGEST_DRAWN_BOARD = 1 << 26  # cells
_MOST_DECIMALS = 6
_LARGEST_PLAIN_FLOAT = 1e15


def shade(cells: BoardArray | None, distances: NDArray[Any]) -> Shades:
    shades = distances.astype(np.promote_types(distances.dtype, np.int32))
    if cells is not None:
        shades[cells == WALL] = WALL_SHADE
        shades[(cells == PIECE) & (distances < 0)] = PIECE_SHADE  # the mover may be a piece
    return shades


def number_format(shades: Shades) -> str:
    """One format for all the distances, so that their points line up.

    It shows the least of them to three figures, but has no decimal place that none of them needs.
    """
    if shades.dtype.kind != "f":
        return "d"
    least = shades.min(where=shades > 0, initial=1)
    decimals = 2 - math.floor(math.log10(least))
    if decimals > _MOST_DECIMALS or shades.max() > _LARGEST_PLAIN_FLOAT:
        return ".2e"
    shown = shades.round(decimals)
    needed = (places for places in range(decimals) if (shown.round(places) == shown).all())
    return f".{next(needed, decimals)}f"


def shrink(shades: Shades, down: int, across: int) -> Shades:
    """One shade for each block of cells: its greatest distance, unless it is drawn as a wall."""
    if down == across == 1:
        return shades
    rows, cols = np.arange(0, shades.shape[0], down), np.arange(0, shades.shape[1], across)

    def combine(how: np.ufunc, values: NDArray[Any]) -> Shades:
        return how.reduceat(how.reduceat(values, cols, 1, shades.dtype), rows, 0)

    sizes = np.outer(np.diff(rows, append=shades.shape[0]), np.diff(cols, append=shades.shape[1]))
    is_wall = shades == WALL_SHADE
    is_mostly_wall = 2 * combine(np.add, is_wall) >= sizes
    # A thin wall fills little of a block, so half a line of its cells is enough. They must stand
    # out from what the emptier blocks hold, or scattered walls would black out the whole picture.
    thin = combine(np.add, _thin_walls(is_wall, down) | _thin_walls(is_wall.T, across).T)
    has_thin_wall = thin > 2 * np.quantile(thin, 0.25) + min(down, across) / 2
    blocks = combine(np.maximum, shades)
    blocks[is_mostly_wall | has_thin_wall] = WALL_SHADE
    return blocks


def _thin_walls(is_wall: NDArray[np.bool_], block_rows: int) -> NDArray[np.bool_]:
    """The wall cells that have no wall a little way above them, and none as far below."""
    gap = max(block_rows // 4, 1)
    is_thin = is_wall.copy(order="K")
    is_thin[gap:] &= ~is_wall[:-gap]
    is_thin[:-gap] &= ~is_wall[gap:]
    return is_thin


def area_around(
    cells: CellsArray, margins: Sequence[int], shape: tuple[int, ...]
) -> tuple[slice, ...]:
    """The box that holds these cells, grown by a margin for each axis but kept on the board."""
    low = np.maximum(cells.min(0) - margins, 0)
    high = np.minimum(cells.max(0) + margins + 1, shape)
    return tuple(map(slice, low.tolist(), high.tolist()))
