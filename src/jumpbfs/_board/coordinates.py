"""Starts and goals: their forms, and the checks of where they are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import pair
from .._errors import JumpBFSError, board_prefix
from .._types import BoardArray, CellsArray
from .._values import PIECE, SYMBOLS, WALL, Cell

_BLOCK = 1 << 18


def is_one_cell(given: Any) -> bool:
    is_sequence = isinstance(given, (tuple, list)) or np.ndim(given) == 1
    return is_sequence and len(given) > 0 and not hasattr(given[0], "__len__")


def as_cells(given: Any, name: str) -> CellsArray:
    """One cell or several, as a (K, 2) array."""
    if isinstance(given, (str, bytes)) or not hasattr(given, "__len__"):
        raise TypeError(f"{name} must be a cell or a sequence of cells, not {type(given).__name__}")
    if is_one_cell(given):
        return np.array([pair(given, name)], np.int64)
    try:
        array = np.asarray(given)
        if array.dtype.kind in "iu" and array.ndim == 2 and array.shape[1] == 2:
            return array.astype(np.int64, casting="safe")
    except (ValueError, TypeError):
        pass  # the loop below takes it, or names the fault
    return np.array([pair(cell, f"a {name}") for cell in given], np.int64).reshape(-1, 2)


def cell_at(cells: CellsArray, i: Any) -> Cell:
    return int(cells[i, 0]), int(cells[i, 1])


def check_on_board(
    cells: CellsArray, name: str, shape: tuple[int, ...], *, in_batch: bool = False
) -> None:
    rows, cols = shape[-2:]
    unsigned = cells.view(np.uint64)  # which makes negative ones large
    is_off = (unsigned[:, 0] >= np.uint64(rows)) | (unsigned[:, 1] >= np.uint64(cols))
    if is_off.any():
        i = is_off.argmax()
        raise JumpBFSError(
            f"{board_prefix(i, in_batch)}{name} {cell_at(cells, i)} is off the board, "
            f"whose rows are 0 to {rows - 1} and columns 0 to {cols - 1}"
        )


def check_ground(starts: CellsArray, under: NDArray[Any], *, in_batch: bool = False) -> None:
    """`under` has the board's value at each start. In a batch, each start has its own map."""
    if (on_wall := under == WALL).any():
        i = on_wall.argmax()
        raise JumpBFSError(f"{board_prefix(i, in_batch)}start {cell_at(starts, i)} is on a wall")
    if not in_batch and (on_piece := under == PIECE).any() and (starts != starts[0]).any():
        cell = cell_at(starts, on_piece.argmax())
        raise JumpBFSError(f"start {cell} is on a piece, which only a single start may be")


def missing(name: str, mark: int) -> str:
    return f"no {name}: give one, or mark a cell with {mark} ({SYMBOLS[mark]})"


def find_marks(cells: BoardArray, mark: int) -> NDArray[np.intp]:
    """The flat indices of a value, found in blocks so that no second board is allocated."""
    flat = cells.reshape(-1)
    blocks = range(0, max(flat.size, 1), _BLOCK)
    return np.concatenate([(flat[at : at + _BLOCK] == mark).nonzero()[0] + at for at in blocks])
