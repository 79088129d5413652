"""What `board[index]` names. NumPy would take a list of cells for a list of whole rows."""

from collections.abc import Mapping, Set, Sized
from typing import Any

import numpy as np

from .._errors import JumpBFSError
from .._values import Cell
from .coordinates import as_cells, check_on_board


def as_index(index: Any, shape: Cell) -> Any:
    """An index for the NumPy array of a board's cells."""
    if index is ... or isinstance(index, (tuple, range, Mapping)):
        return index
    if index is None or isinstance(index, (bool, np.bool_)):
        raise TypeError(f"{index} names no cell, but as an index it would stand for all of them")
    if not isinstance(index, Sized) or not _lists_cells(index, len(shape)):
        return index
    cells = as_cells(index, "cell", len(shape))
    check_on_board(cells, "cell", shape)
    return tuple(cells.T)


def flat_index(index: Any, shape: Cell) -> int | None:
    """The place in row order of the one cell on the board that an index names. Otherwise None."""
    if type(index) is not tuple or len(index) != len(shape):
        return None
    flat = 0
    for axis, side in enumerate(shape):
        part = int(index[axis]) if isinstance(index[axis], np.integer) else index[axis]
        if type(part) is not int or not -side <= part < side:
            return None
        flat = flat * side + part % side
    return flat


def _lists_cells(index: Any, axes: int) -> bool:
    try:
        array = np.asarray(index)
    except ValueError:  # They differ in length, which is reported as a cell's fault.
        return True
    if array.dtype == bool:
        return False
    if array.shape == (axes,) and array.dtype.kind in "iu":
        raise JumpBFSError(
            f"the index {array.tolist()} may be one cell or {axes} rows: write "
            "board[tuple(cell)] for the cell, or board[rows, :] for the rows"
        )
    return isinstance(index, Set) or array.ndim == 2 or array.shape == (0,)
