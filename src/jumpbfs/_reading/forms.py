"""Every form of a board as an array."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST, show, whole_number
from .._errors import JumpBFSError, counted
from .._types import BoardArray
from .grids import read_grid

_UINT8 = np.dtype(np.uint8)
_LISTS = (list, tuple)


def as_board(board: Any) -> tuple[NDArray[Any] | None, tuple[int, ...]]:
    """The board's array, with its values unread, or None for an empty one; and its shape.

    There are two axes or three. Only an array may be without cells: a stack of no boards.
    """
    if type(board) is np.ndarray and board.dtype is _UINT8 and board.ndim == 2 and board.size:
        return board, board.shape  # the usual case, where a small search takes less than the checks
    if isinstance(board, tuple) and len(board) in (2, 3) and not hasattr(board[0], "__len__"):
        array, shape = None, _as_shape(board)
    else:
        array = board if type(board) is np.ndarray else _as_array(board)
        shape = array.shape
        if array.dtype.kind not in "biuf":
            array = _from_objects(array)
        if len(shape) not in (2, 3):
            raise JumpBFSError(f"a board must be 2-D or 3-D, but this one's shape is {shape}")
    if shape[-1] < 1 or shape[-2] < 1:
        raise JumpBFSError(f"a board needs a row and a column, but this one's shape is {shape}")
    if array is None and shape[0] < 1:
        raise JumpBFSError(f"a board needs a layer, but this one's shape is {shape}")
    return array, shape


def _as_shape(sides: tuple[Any, ...]) -> tuple[int, ...]:
    shape = tuple([whole_number(side, "each part of a board's shape") for side in sides])
    if max(map(abs, shape)) > LARGEST:
        shown = ", ".join(map(show, shape))
        raise JumpBFSError(f"a board's shape ({shown}) is beyond the limit of 10^18")
    return shape


def read_text_board(stream: object, *, moving_ai: bool = False) -> BoardArray:
    rows, cols, cells = read_grid(stream, moving_ai=moving_ai)
    return np.frombuffer(cells, np.uint8).reshape(rows, cols)


def _as_array(board: Any) -> NDArray[Any]:
    if isinstance(board, str):
        return read_text_board(io.BytesIO(board.encode(errors="replace")))
    if _is_text_rows(board):
        return _as_array("\n".join(row.rstrip("\r\n") for row in board))
    _refuse_masked(board)
    if isinstance(board, _LISTS):
        if board and all(map(_is_text_rows, board)):
            if all(len(cell) == 1 for row in board for cell in row):
                return _as_array(["".join(row) for row in board])
            board = [_as_array(layer) for layer in board]
        try:
            return np.array(board)
        except ValueError:
            raise JumpBFSError(_describe_ragged(board)) from None
    array = np.asarray(board)
    if array.ndim == 0:
        name = type(board).__name__
        raise TypeError(f"a board must be an array, lists, text or (rows, cols), not {name}")
    return array


def _is_text_rows(rows: Any) -> bool:
    return isinstance(rows, _LISTS) and bool(rows) and all(isinstance(row, str) for row in rows)


def _refuse_masked(board: Any, depth: int = 0) -> None:
    """NumPy would drop the mask of a board, a layer or a row."""
    if not isinstance(board, _LISTS):
        if type(board) is not np.ndarray and np.ma.is_masked(board):
            raise JumpBFSError("the board has masked cells; say what they are with board.filled()")
    elif depth < 2 and board and hasattr(board[0], "__len__"):
        for part in board:
            _refuse_masked(part, depth + 1)


def _describe_ragged(items: Any) -> str:
    shapes = []
    for i, item in enumerate(items):
        try:
            shapes.append(np.shape(item))
        except ValueError:
            return f"in item {i}, {_describe_ragged(item)}"
        if shapes[i] == shapes[0]:
            continue
        if len(shapes[i]) == len(shapes[0]) == 1:
            return f"row {i} has {counted(shapes[i][0], 'cell')}, but row 0 has {shapes[0][0]}"
        return f"row or board {i} has shape {shapes[i]}, but the first has {shapes[0]}"
    return "the board's rows differ in length"


def _from_objects(array: NDArray[Any]) -> NDArray[Any]:
    """NumPy keeps ints beyond 64 bits as objects; those are bad values, not bad types."""
    if array.dtype.kind != "O":
        raise TypeError(f"a board's cells must be numbers, not {array.dtype.type.__name__}")
    for value in array.flat:
        if not isinstance(value, (int, float, np.integer, np.floating, np.bool_)):
            raise TypeError(f"a board's cells must be numbers, not {type(value).__name__}")
    return array
