"""What `board[index]` names. NumPy would take a list of cells for a list of whole rows."""

from collections.abc import Mapping, Set, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import JumpBFSError
from .._values import Cell
from .coordinates import as_cells, check_on_board

_FEW_CELLS = 8  # Writing these one by one is quicker than NumPy's indexing.


def as_index(index: Any, shape: Cell) -> Any:
    """An index for the NumPy array of a board's cells."""
    if index is ... or isinstance(index, (range, Mapping)):
        return index
    if isinstance(index, tuple):
        _check_tuple(index, shape)
        return index
    if index is None or isinstance(index, (bool, np.bool_)):
        raise TypeError(f"{index} names no cell, but as an index it would stand for all of them")
    if not isinstance(index, Sized) or not _lists_cells(index, shape):
        return index
    cells = as_cells(index, "cell", len(shape))
    check_on_board(cells, "cell", shape)
    return tuple(cells.T)


def few_cells(index: Any, shape: Cell) -> list[int] | None:
    """The places in row order of the cells, if an index plainly names a few. Otherwise None."""
    if type(index) is tuple:
        return None if (flat := _flat_index(index, shape)) is None else [flat]
    if type(index) not in (list, set) or len(index) > _FEW_CELLS:
        return None
    found = []
    for cell in index:
        if (flat := _flat_index(cell, shape)) is None or min(cell) < 0:
            return None
        found.append(flat)
    return found


def _flat_index(index: Any, shape: Cell) -> int | None:
    if type(index) not in (tuple, list) or len(index) != len(shape):
        return None
    flat = 0
    for axis, side in enumerate(shape):
        part = int(index[axis]) if isinstance(index[axis], np.integer) else index[axis]
        if type(part) is not int or not -side <= part < side:
            return None
        flat = flat * side + part % side
    return flat


def _check_tuple(index: tuple[Any, ...], shape: Cell) -> None:
    if all(isinstance(part, tuple) and len(part) == len(shape) for part in index):
        raise JumpBFSError(
            "a tuple of tuples may be cells, or an entry for each axis; give cells as a list, "
            "as in board[list(cells)], and entries as arrays"
        )
    if len(index) == 1 and np.ndim(index[0]) == 2:
        _check_not_layer_mask(np.asarray(index[0]), shape)


def _check_not_layer_mask(array: NDArray[Any], shape: Cell) -> None:
    if array.dtype == bool and array.ndim == 2 and array.shape == shape[1:]:
        raise JumpBFSError(
            "NumPy would match a mask of one layer's shape with the layers and the rows; for every "
            "layer write board[:, mask], or in set_costs numpy.s_[:, mask]"
        )


def _lists_cells(index: Any, shape: Cell) -> bool:
    axes = len(shape)
    try:
        array = np.asarray(index)
    except ValueError:  # They differ in length, which is reported as a cell's fault.
        return True
    if array.dtype == bool:
        _check_not_layer_mask(array, shape)
        return False
    if array.shape == (axes,) and array.dtype.kind in "iu":
        raise JumpBFSError(
            f"the index {array.tolist()} may be one cell or {axes} rows: write "
            "board[tuple(cell)] for the cell, or board[rows, :] for the rows"
        )
    return isinstance(index, Set) or array.ndim == 2 or array.shape == (0,)
