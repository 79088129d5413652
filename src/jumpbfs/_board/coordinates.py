"""Starts and goals: their forms, and the checks of where they are."""

from collections.abc import Mapping, Sequence
from operator import index, lt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import coordinates
from .._arrays import as_array
from .._blocks import blocks
from .._errors import JumpBFSError, board_prefix
from .._reading.values import check_values
from .._types import CellsArray, IndexArray
from .._values import EMPTY, PIECE, SYMBOLS, WALL, Cell

_MOST_AXES = 3
_LARGEST_CHECKED = 1 << 24  # cells; a refusal must be quick
_OPEN_IT = "to count its cell as empty, give open_ends=True (--open-ends)"
_SAMPLE_SIDES = {2: 2048, 3: 160}  # by the number of axes: some four million cells


def plain_cell(given: Any, shape: Cell) -> Cell | None:
    """The commonest start or goal, read quickly: one cell that is on the board. Otherwise None."""
    if type(given) is not tuple and type(given) is not list:
        if type(given) is not np.ndarray or given.shape != (len(shape),) or given.dtype == bool:
            return None
        given = given.tolist()
    try:
        if len(given) == len(shape) == 2:
            row, col = index(given[0]), index(given[1])
            return (row, col) if 0 <= row < shape[0] and 0 <= col < shape[1] else None
        if len(given) == len(shape):
            cell = tuple(map(index, given))
            return cell if min(cell) >= 0 and all(map(lt, cell, shape)) else None
    except TypeError:
        pass
    return None


def is_one_cell(given: Any) -> bool:
    """Whether this is a flat sequence of numbers, as against a sequence of cells."""
    is_flat = isinstance(given, (tuple, list)) or np.ndim(given) == 1
    if not is_flat or not len(given):
        return False
    first = next(iter(given))  # A pandas Series takes no [0], and xarray's parts have a __len__.
    is_scalar = getattr(first, "ndim", None) == 0 and not isinstance(first, np.void)
    return is_scalar or not hasattr(first, "__len__")


def _as_mask(given: Any, name: str) -> NDArray[np.bool_] | None:
    """An array of bools, or nested lists of them. A cell of two bools is still a cell."""
    first, depth = given, 0
    while isinstance(first, (list, tuple)) and first and depth < _MOST_AXES:
        first, depth = first[0], depth + 1
    if isinstance(first, (bool, np.bool_)):
        is_likely = depth > 1
    else:
        is_likely = hasattr(first, "__array__") and np.asarray(first).dtype == bool
    if not is_likely:
        return None
    array = as_array(given, name)
    return array if array.dtype == bool else None


def as_cells(given: Any, name: str, axes: int) -> CellsArray:
    """One cell or several, as an array with a row for each."""
    if isinstance(given, (str, bytes)) or not hasattr(given, "__len__"):
        raise TypeError(f"{name} must be a cell or a sequence of cells, not {type(given).__name__}")
    if isinstance(given, Mapping):
        hint = ", and list() of its values as start_costs" * (name == "start")
        raise TypeError(
            f"{name} is a dict, whose values would be ignored; give list() of its keys{hint}"
        )
    for part in given if isinstance(given, Sequence) else [given]:
        if hasattr(part, "mask"):
            as_array(part, name, "numpy.ma.compress_rows(), which leaves them out")
    if is_one_cell(given):
        parts = given if isinstance(given, (tuple, list)) else np.asarray(given).tolist()
        return np.array([coordinates(parts, name, (axes,))], np.int64)
    _check_not_from_where(given, name, axes)
    try:
        array = np.asarray(given)
        if array.dtype.kind in "iu" and array.ndim == 2 and array.shape[1] == axes:
            return array.astype(np.int64, casting="safe")
    except (ValueError, TypeError):
        pass  # The loop below takes it, or names the fault.
    cells = [coordinates(cell, f"each cell of {name}", (axes,)) for cell in given]
    return np.array(cells, np.int64).reshape(-1, axes)


def _check_not_from_where(given: Any, name: str, axes: int) -> None:
    """`numpy.where` gives the rows of all its cells and then their columns, not cell after cell."""
    if type(given) is not tuple or len(given) != axes:
        return
    if all(isinstance(part, np.ndarray) and part.ndim == 1 for part in given):
        raise JumpBFSError(
            f"{name} is a tuple of an array for each axis, as numpy.where gives; pass the mask "
            "itself or numpy.argwhere(mask), or put cells in a list"
        )


def cells_on_board(given: Any, name: str, shape: Cell, *, in_batch: bool = False) -> CellsArray:
    """Any form of starts or goals, a mask included, checked to be on the board."""
    _check_not_from_where(given, name, len(shape))
    mask = _as_mask(given, name)
    if mask is not None:
        return cells_at(indices_in_mask(mask, name, shape), shape)
    if _is_raster(given, shape):
        raise JumpBFSError(
            f"{name} has the board's shape, but is no mask, which holds bools; compare it with "
            "something, as in raster > 0"
        )
    cells = as_cells(given, name, len(shape))
    check_on_board(cells, name, shape, in_batch=in_batch)
    return cells


def _is_raster(given: Any, shape: Cell) -> bool:
    """Whether this has an item for each cell, and could not be a list of cells."""
    sides: list[int] = []
    while isinstance(given, (list, tuple)) and given and len(sides) <= _MOST_AXES:
        sides.append(len(given))
        given = given[0]
    sides += getattr(given, "shape", ())
    return tuple(sides) in (shape, shape[-2:]) and sides[1:] != [len(shape)]


def indices_in_mask(mask: NDArray[np.bool_], name: str, shape: Cell) -> NDArray[np.intp]:
    if not stands_for(mask, shape):
        raise JumpBFSError(f"{name} is a mask of shape {mask.shape}, but the board's is {shape}")
    found = np.flatnonzero(mask)
    if mask.ndim < len(shape) and len(found):
        return np.add.outer(np.arange(shape[0], dtype=np.intp) * mask.size, found).reshape(-1)
    return found


def stands_for(array: NDArray[Any], shape: Cell) -> bool:
    """Whether it has an item for each cell of a board, or for one layer that stands for all."""
    return array.shape in (shape, shape[-2:])


def check_on_board(cells: CellsArray, name: str, shape: Cell, *, in_batch: bool = False) -> None:
    # Seen as unsigned, a negative part is a large one.
    is_off = cells.view(np.uint64) >= np.array(shape, np.uint64)
    if is_off.any():
        i = int(is_off.any(axis=1).argmax())
        cause = f"{name} {cell_at(cells, i)} is off the board, whose {_ranges(shape)}"
        raise JumpBFSError(board_prefix(i, in_batch) + cause)


def _ranges(shape: Cell) -> str:
    *layers, rows, cols = (f"0 to {side - 1}" for side in shape)
    if layers:
        return f"layers are {layers[0]}, rows {rows} and columns {cols}"
    return f"rows are {rows} and columns {cols}"


def check_ground(
    starts: CellsArray,
    board: NDArray[Any],
    costs: NDArray[Any] | None,
    *,
    open_ends: bool,
    in_batch: bool = False,
) -> None:
    """Refuse a start on a wall, and one of several on a piece, unless it can be opened.

    In a batch each start has a map of its own, and `board` may be a stack with a board for each.
    """
    owners = [np.arange(len(starts))] if board.ndim > starts.shape[1] else []
    under = board[(*owners, *starts.T)]
    on_wall = under == WALL
    if open_ends:
        on_wall &= costs is not None and np.isinf(costs[tuple(starts.T)])
    if on_wall.any():
        if board.dtype.kind == "f" and board.size <= _LARGEST_CHECKED:
            check_values(board)  # Costs may have been given as the board.
        i = on_wall.argmax()
        cause = f"{board_prefix(i, in_batch)}start {cell_at(starts, i)} is on a wall"
        if costs is not None and np.isinf(costs[cell_at(starts, i)]):
            raise JumpBFSError(f"{cause}; its cost is inf")
        raise JumpBFSError(f"{cause}; {_floor_hint(board)}{_OPEN_IT}")
    if in_batch or open_ends:
        return
    if (on_piece := under == PIECE).any() and (starts != starts[0]).any():
        cell = cell_at(starts, on_piece.argmax())
        cause = f"start {cell} is on a piece, which only a single start may be"
        raise JumpBFSError(f"{cause}; {_OPEN_IT}")


def _floor_hint(board: NDArray[Any]) -> str:
    """Advice for a board of 0 and 1. Of a large one, an even sample is looked at.

    The board may have been drawn in other symbols, so the advice says when it applies.
    """
    side = _SAMPLE_SIDES[board.ndim]
    sample = board[tuple(slice(None, None, length // side + 1) for length in board.shape)]
    if not np.all((sample == EMPTY) | (sample == WALL)):
        return ""
    return "if you wrote 1 for floor, read it with parse_board(board, floor=1) or --floor 1; "


def missing(name: str, mark: int) -> str:
    return (
        f"no {name}: give one, or mark a cell as {name.upper()} ({SYMBOLS[mark]}); a legend names "
        f"the board's own mark with {name}= (--{name}-mark)"
    )


def cell_at(cells: CellsArray, i: Any) -> Cell:
    return tuple(cells[i].tolist())


def find_value(array: NDArray[Any], value: int) -> NDArray[np.intp]:
    """The indices in row order at which an array holds a value, with no mask of its size."""
    found, done = [np.empty(0, np.intp)], 0
    for block in blocks(array.shape):
        part = array[block]
        found.append(np.flatnonzero(part == value) + done)
        done += part.size
    return np.concatenate(found)


def cells_at(indices: NDArray[Any], shape: Cell) -> CellsArray:
    """The cells at some indices in row order."""
    cells = np.empty((len(indices), len(shape)), np.int64)
    for (rows,) in blocks(indices.shape):
        rest = indices[rows]
        for axis in range(len(shape) - 1, 0, -1):
            rest, cells[rows, axis] = np.divmod(rest, shape[axis])
        cells[rows, 0] = rest
    return cells


def within(cells: CellsArray, low: ArrayLike, high: ArrayLike) -> CellsArray:
    """Those of the cells that lie from `low` up to `high`."""
    for axis, (first, end) in enumerate(np.transpose([low, high])):
        cells = cells[(cells[:, axis] >= first) & (cells[:, axis] < end)]
    return cells


def indices_of(cells: CellsArray, shape: Cell, corner: Cell | None = None) -> IndexArray:
    """The inverse of `cells_at`, for a board or a window with this corner. It drops other cells."""
    found = [np.empty(0, np.intc)]
    for block in blocks(cells.shape):
        part = cells[block]
        if corner:
            part = within(part, corner, np.add(corner, shape, dtype=np.int64)) - corner
        found.append(np.ravel_multi_index(tuple(part.T), shape).astype(np.intc))
    return np.concatenate(found)
