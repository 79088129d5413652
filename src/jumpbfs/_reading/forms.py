"""Every form of a board as an array."""

import io
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST, show, whole_number
from .._errors import InputError, JumpBFSError
from .._types import BoardArray, BoardLike
from . import hints
from .fields import as_utf8
from .grids import read_grid
from .heading import check_size
from .legend import Legend, Names
from .lossless import as_array
from .translator import Translator
from .values import as_bytes, check_values

_UINT8 = np.dtype(np.uint8)
_LISTS = (list, tuple)


def as_board(board: Any) -> tuple[NDArray[Any] | None, tuple[int, ...]]:
    """The board's array, with its values unread, or None for an empty one; and its shape.

    There are two axes or three. Only an array may be without cells: a stack of no boards.
    """
    if type(board) is np.ndarray and board.dtype is _UINT8 and board.ndim == 2 and board.size:
        return board, board.shape  # the usual case, where a small search takes less than the checks
    if isinstance(board, tuple) and len(board) in (2, 3) and not hasattr(board[0], "__len__"):
        return None, _as_shape(board)
    if type(board) is np.ndarray:
        array = board
    elif _is_text(board):
        array = _parse(board, Legend())
    else:
        array = _as_array(board)
    _check_axes(array.shape)
    if array.dtype.kind not in "biuf":
        _check_objects(array)
    return array, array.shape


def parse_board(
    data: BoardLike,
    *,
    walls: Names = None,
    floor: Names = None,
    pieces: Names = None,
    start: Names = None,
    goal: Names = None,
) -> BoardArray:
    """Read a board that is written in symbols of your own, and return it as a new uint8 array.

    data: text, a list of text rows, nested lists or an array.
    walls, floor: the symbols of those cells. Given one of the two, every symbol that is not named
        is the other; given both, it is an error. `S` and `G` still mark a start and a goal.
    pieces, start, goal: the symbols of those cells, in place of the usual ones.

    Each keyword takes a str, of which each character is a symbol, an int, or a collection of strs
    and ints. Naming a symbol twice is an error.

    >>> parse_board(["A |", "  B"], floor=" ", start="A", goal="B")
    array([[3, 0, 1],
           [0, 0, 4]], dtype=uint8)
    """
    legend = Legend(walls=walls, floor=floor, pieces=pieces, start=start, goal=goal)
    cells = _parse(data, legend)
    is_new = legend.roles or isinstance(data, (str, *_LISTS))
    return cells if is_new else cells.copy()


parse_board.__module__ = "jumpbfs"


def _parse(data: Any, legend: Legend) -> BoardArray:
    translator = Translator(legend)
    cells = translate(data, translator)
    translator.warn()
    return cells


def translate(data: Any, translator: Translator) -> BoardArray:
    """Text, lists or an array as checked cells. Those of an array may be the array itself."""
    if isinstance(data, np.ndarray) and data.dtype.kind == "U" and data.ndim == 1:
        data = data.tolist()
    if _is_text(data):
        return _from_text(data, translator)
    array = _as_array(data)
    _check_axes(array.shape)
    check_size(array.size)
    if array.dtype.kind == "U" and isinstance(data, _LISTS):
        array = np.array(data, object)  # or the numbers among the characters would become text
    elif array.dtype.kind not in "biufU":
        _check_objects(array, str)
    if translator.legend.roles or array.dtype.kind in "UO":
        return translator.array(array)
    try:
        check_values(array)
    except JumpBFSError as error:
        raise JumpBFSError(f"{error}; {hints.LEGEND}") from None
    return as_bytes(array)


def _check_axes(shape: tuple[int, ...]) -> None:
    if len(shape) not in (2, 3):
        raise JumpBFSError(f"a board must be 2-D or 3-D, but this one's shape is {shape}")
    if shape[-1] < 1 or shape[-2] < 1:
        raise JumpBFSError(f"a board needs a row and a column, but this one's shape is {shape}")


def _as_shape(sides: tuple[Any, ...]) -> tuple[int, ...]:
    shape = tuple([whole_number(side, "each part of a board's shape") for side in sides])
    if max(map(abs, shape)) > LARGEST:
        shown = ", ".join(map(show, shape))
        raise JumpBFSError(f"a board's shape ({shown}) is beyond the limit of 10^18")
    _check_axes(shape)
    if shape[0] < 1:
        raise JumpBFSError(f"a board needs a layer, but this one's shape is {shape}")
    return shape


def _is_text(board: Any, depth: int = 0) -> bool:
    """Whether this is a str, or lists with nothing but strs in them."""
    if not isinstance(board, _LISTS):
        return isinstance(board, str)
    if not board or depth == 3:
        return False
    if isinstance(board[0], str):
        return all(issubclass(kind, str) for kind in set(map(type, board)))
    return all(not isinstance(part, str) and _is_text(part, depth + 1) for part in board)


def _from_text(text: Any, translator: Translator) -> BoardArray:
    if isinstance(text, str):
        return _from_str(text, translator)
    if isinstance(text[0], str):
        rows = [row.rstrip("\r\n") for row in text]
        have_lines = {"\n" in row or "\r" in row for row in rows}
        if have_lines == {False}:
            return _from_str("\n".join(rows), translator)
        if False in have_lines:
            raise InputError(
                "the list mixes strings of one line, which are rows, with strings of several, "
                "which are boards; give each board as a list of its rows"
            )
    elif not all(isinstance(part[0], str) for part in text) or all(
        max(map(len, part)) <= 1 for part in text
    ):
        return translator.array(_as_array(text))  # each character is a cell
    layers = []
    for index, rows in enumerate(text):
        try:
            layers.append(_from_text(rows, translator))
        except InputError as error:
            raise InputError(f"in layer {index}, {error.args[0]}", error.line) from None
    cells = _as_array(layers)
    _check_axes(cells.shape)
    return cells


def _from_str(text: str, translator: Translator) -> BoardArray:
    if cause := hints.file_name(text):
        raise InputError(cause, 1)
    try:
        return read_grid(io.BytesIO(as_utf8(text)), translator)
    except InputError:
        if cause := hints.file_name(text, was_refused=True):
            raise InputError(cause, 1) from None
        raise


def _as_array(board: Any) -> NDArray[Any]:
    array = as_array(board, "the board")
    if array.ndim == 0:
        cause = f"a board must be an array, lists, text or (rows, cols), not {type(board).__name__}"
        if isinstance(board, os.PathLike):
            cause += f"; {hints.LOAD_BOARD}"
        raise TypeError(cause)
    return array


def _check_objects(array: NDArray[Any], *other_types: type) -> None:
    """NumPy keeps ints beyond 64 bits as objects; those are bad values, not bad types."""
    if array.dtype.kind != "O":
        raise TypeError(f"a board's cells must be numbers, not {array.dtype.type.__name__}")
    allowed = (int, float, np.integer, np.floating, np.bool_, *other_types)
    for value in array.flat:
        if not isinstance(value, allowed):
            raise TypeError(f"a board's cells must be numbers, not {type(value).__name__}")
