"""An array's values as bytes, and the check that each is one of the five kinds of cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import show
from .._backends.layout import MOST_AREA
from .._blocks import BLOCK_CELLS, Block, blocks
from .._errors import InputError, JumpBFSError, board_prefix
from .._types import BoardArray
from .._values import GOAL, WALL

MAY_BE_COSTS = "; if these are costs, give them as Board(costs=...), or with --costs"
_UINT8 = np.dtype(np.uint8)


def as_bytes(
    array: NDArray[Any], corner: tuple[int, ...] | None = None, *, is_stack: bool = False
) -> BoardArray:
    """C-contiguous uint8. Values that would not survive are refused; a search checks the rest."""
    if array.dtype is _UINT8 and array.flags.c_contiguous:
        return array
    if array.size <= BLOCK_CELLS and _survives(array):
        return array.astype(np.uint8, order="C")
    if _needs_no_copy(array):
        return array.view(np.uint8)
    cells = np.empty(array.shape, np.uint8)
    for block in blocks(array.shape):
        if not _survives(array[block]):
            check_values(array, corner, is_stack=is_stack)
        cells[block] = array[block]
    return cells


def check_values(
    array: NDArray[Any], corner: tuple[int, ...] | None = None, *, is_stack: bool = False
) -> None:
    """Name the first bad value of a board, of a stack, or of a window with this corner."""
    for block in blocks(array.shape):
        part = array[block]
        if _is_valid(part):
            continue
        cell = first_cell(_is_bad(part), block)
        value = array[cell]
        place = [sum(parts) for parts in zip(cell, corner or [0] * array.ndim, strict=True)]
        has_boards = is_stack and array.ndim == 3
        raise JumpBFSError(
            f"{board_prefix(place[0], has_boards)}cell {tuple(place[has_boards:])} "
            f"holds {bad_value(value)}{MAY_BE_COSTS * isinstance(value, (float, np.floating))}"
        )


def check_size(cells: float, line: int | None = None) -> None:
    if cells > MOST_AREA:
        raise InputError(f"too many cells: the limit is 2^30 ({MOST_AREA:,})", line)


def bad_value(value: object) -> str:
    shown = show(value) if isinstance(value, int) else value
    return f"{shown}; expected 0 (empty), 1 (wall), 2 (piece), 3 (start) or 4 (goal)"


def first_cell(mask: NDArray[np.bool_], block: Block) -> tuple[int, ...]:
    """The first true cell of a block's mask, as a cell of the whole array."""
    inside = np.unravel_index(mask.argmax(), mask.shape)
    return tuple(int(index) + axis.start for index, axis in zip(inside, block, strict=True))


def _needs_no_copy(array: NDArray[Any]) -> bool:
    if array.itemsize != 1 or not array.flags.c_contiguous:
        return False
    # Any byte but 0 is true, and Pillow's is 255. Only a copy turns that into a wall.
    return array.dtype.kind != "b" or bool(array.view(np.uint8).max(initial=0) <= WALL)


def _survives(part: NDArray[Any]) -> bool:
    return part.itemsize == 1 or _is_valid(part)


def _is_valid(part: NDArray[Any]) -> bool:
    if part.dtype.kind in "iu":
        # Seen as unsigned, a negative value is a large one, so one pass finds both.
        return bool(part.view(part.dtype.str.replace("i", "u")).max(initial=0) <= GOAL)
    return part.dtype.kind == "b" or not _is_bad(part).any()


def _is_bad(part: NDArray[Any]) -> NDArray[np.bool_]:
    is_bad: NDArray[np.bool_] = part != 0
    for value in range(1, GOAL + 1):
        is_bad &= part != value
    return is_bad
