"""Every form of a board as an array, and the check of its values."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import pair, show
from .._backends.layout import MoveTable
from .._errors import JumpBFSError, board_prefix, counted, warn
from .._types import BoardArray
from .._values import GOAL, HAS_BAD_VALUE, HAS_PIECE, HAS_WALL, Cell
from .grids import read_grid

_UINT8 = np.dtype(np.uint8)


def as_board(board: Any, *, stack: bool = False) -> tuple[NDArray[Any] | None, tuple[int, ...]]:
    """The board's array, with its values unread, or None for an empty one; and its shape."""
    if type(board) is np.ndarray and board.dtype is _UINT8 and board.ndim == 2 and board.size:
        return board, board.shape  # the usual case, where a small search takes less than the checks
    if isinstance(board, tuple) and len(board) == 2 and not hasattr(board[0], "__len__"):
        array = None
        shape: tuple[int, ...] = pair(board, "a board's shape")
    else:
        array = board if type(board) is np.ndarray else _as_array(board)
        shape = array.shape
        if array.dtype.kind not in "biuf":
            array = _from_objects(array)
        if len(shape) != 2 and not (stack and len(shape) == 3):
            wanted = "2-D or 3-D" if stack else "2-D"
            raise JumpBFSError(f"a board must be {wanted}, but this one's shape is {shape}")
    if shape[-1] < 1 or shape[-2] < 1:
        raise JumpBFSError(f"a board needs a row and a column, but this one's shape is {shape}")
    return array, shape


def read_text_board(stream: object, *, moving_ai: bool = False) -> BoardArray:
    rows, cols, cells = read_grid(stream, moving_ai=moving_ai)
    return np.frombuffer(cells, np.uint8).reshape(rows, cols)


def _as_array(board: Any) -> NDArray[Any]:
    if isinstance(board, str):
        return read_text_board(io.BytesIO(board.encode(errors="replace")))
    if isinstance(board, (list, tuple)):
        if board and all(isinstance(row, str) for row in board):
            return _as_array("\n".join(row.rstrip("\r\n") for row in board))
        try:
            return np.array(board)
        except ValueError:
            raise JumpBFSError(_describe_ragged(board)) from None
    if np.ma.is_masked(board):
        raise JumpBFSError("the board has masked cells; say what they are with board.filled()")
    array = np.asarray(board)
    if array.ndim == 0:
        name = type(board).__name__
        raise TypeError(f"a board must be an array, lists, text or (rows, cols), not {name}")
    return array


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


def as_bytes(array: NDArray[Any], corner: Cell = (0, 0)) -> BoardArray:
    """C-contiguous uint8. Values that would not survive are refused; a search checks the rest."""
    if array.dtype is _UINT8:
        return np.ascontiguousarray(array)
    if array.dtype.itemsize == 1:
        return np.ascontiguousarray(array).view(np.uint8)
    if array.dtype.kind in "iu":
        # Seen as unsigned, a negative value is a large one, so one pass finds both.
        unsigned = array.view(array.dtype.str.replace("i", "u"))
        is_valid = unsigned.max(initial=0) <= GOAL
    else:
        is_valid = not _is_bad(array).any()
    if not is_valid:
        check_values(array, corner)
    return array.astype(np.uint8, order="C")


def _is_bad(array: NDArray[Any]) -> NDArray[np.bool_]:
    is_bad: NDArray[np.bool_] = array != 0
    for value in range(1, GOAL + 1):
        is_bad &= array != value
    return is_bad


def check_values(array: NDArray[Any], corner: Cell = (0, 0)) -> None:
    """Name the first bad value of a board, of a stack, or of a window with this corner."""
    is_bad = _is_bad(array.view(np.uint8) if array.dtype == bool else array)
    if is_bad.any():
        place = np.unravel_index(is_bad.argmax(), array.shape)
        value = array[place]
        cell = int(place[-2]) + corner[0], int(place[-1]) + corner[1]
        board = board_prefix(place[0], array.ndim == 3)
        raise JumpBFSError(
            f"{board}cell {cell} holds {show(value) if isinstance(value, int) else value}; "
            "expected 0 (empty), 1 (wall), 2 (piece), 3 (start) or 4 (goal)"
        )


def act_on_census(
    census: int, table: MoveTable, array: NDArray[Any] | None, corner: Cell | None = None
) -> None:
    """Act on what the back end saw in `array`, which is a window if it has a corner."""
    if census & HAS_BAD_VALUE and array is not None:
        check_values(array, corner or (0, 0))
        raise JumpBFSError("the board changed while it was being searched")
    if table.needs_pieces and census & (HAS_WALL | HAS_PIECE) == HAS_WALL and corner is None:
        warn("the rule hops over pieces (2), but the board has only walls (1): should they be 2?")


def as_out(out: Any, shape: tuple[int, ...], board: NDArray[Any] | None) -> Any:
    """The array for a result: a new one, or the caller's once it is known to be safe."""
    if out is None:
        return np.empty(shape, np.int32)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype != np.int32:
        raise JumpBFSError(f"out must have dtype int32, not {out.dtype}")
    if out.shape != shape:
        raise JumpBFSError(f"out must have shape {shape}, not {out.shape}")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise JumpBFSError("out must be C-contiguous and aligned")
    if not out.flags.writeable:
        raise JumpBFSError("out must be writable")
    if board is not None and np.shares_memory(out, board):
        raise JumpBFSError("out must not share memory with the board")
    return out
