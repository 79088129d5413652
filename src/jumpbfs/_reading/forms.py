"""Every form of a board as an array."""

import os
import re
import sys
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST, show, whole_number
from .._arrays import as_array
from .._errors import InputError, JumpBFSError, advised, quote, warn
from .._types import BoardArray, BoardLike
from .arrays import is_json, read_json
from .doubts import check_doubts
from .grids import read_grid
from .legend import GIVE_A_LEGEND, ROLES, Legend, Names, as_symbol
from .lines import as_lines
from .pictures import read_picture
from .translator import Translator, is_word
from .values import as_bytes, check_size, check_values

_LOAD_BOARD = "to read a file, call jumpbfs.load_board(path)"
_FILE_NAME = r"(?i).{1,999}\.(txt|[ct]sv|map|asc|np[yz]|json|png|p[gbp]m|bmp|gif|jpe?g|tiff?)"
_UINT8 = np.dtype(np.uint8)
_LISTS = (list, tuple)


def as_board(board: Any) -> tuple[NDArray[Any] | None, tuple[int, ...]]:
    """The board's array, with its values unread, or None for an empty one; and its shape.

    There are two axes or three. Only an array may be without cells: a stack of no boards.
    """
    if type(board) is np.ndarray and board.dtype is _UINT8 and board.ndim == 2 and board.size:
        return board, board.shape  # the usual case, where a small search takes less than the checks
    if isinstance(board, tuple) and board and not hasattr(board[0], "__len__"):
        return None, _as_shape(board)
    if (small := _as_small_ints(board)) is not None:
        return small, small.shape
    array = board if type(board) is np.ndarray or _is_written(board) else _as_array(board)
    if _is_written(array) or (array.dtype.kind in "USTO" and _has_text(array)):
        array = _parse_without_options(array)
    _check_axes(array.shape)
    if array.dtype.kind not in "biuf":
        _check_objects(array)
    return array, array.shape


def _as_small_ints(rows: Any) -> BoardArray | None:
    """Equal lists of ints from 0 to 255, which `bytes` reads several times as fast as NumPy."""
    if type(rows) is not list or set(map(type, rows)) != {list} or len(set(map(len, rows))) > 1:
        return None
    if not rows[0] or not isinstance(rows[0][0], int):
        return None
    try:
        return np.frombuffer(bytearray().join(map(bytes, rows)), np.uint8).reshape(len(rows), -1)
    except (TypeError, ValueError):
        return None


def _parse_without_options(data: Any) -> BoardArray:
    try:
        return _parse(data, Legend(), None)
    except JumpBFSError as error:
        if error.names_options:
            advised(error, "these are options of jumpbfs.parse_board")
        raise


def parse_board(
    data: BoardLike,
    *,
    walls: Names = None,
    floor: Names = None,
    pieces: Names = None,
    start: Names = None,
    goal: Names = None,
    skip_lines: int | None = None,
) -> BoardArray:
    """Read a board that is written in symbols of your own, and return it as a new uint8 array.

    data: text, a list of text rows, nested lists, an array or a Pillow image.
    walls, floor: the symbols of those cells. Given one of the two, every symbol that is not named
        is the other; given both, it is an error. `S` and `G` still mark a start and a goal.
    pieces, start, goal: the symbols of those cells, in place of the usual ones.
    skip_lines: how many lines to drop from the top of a text. Once it is given, even as 0, the rest
        is one grid, with or without a line that gives its size.

    Each keyword takes a str, of which each character is a symbol, an int, or a collection of strs
    and ints. Naming a symbol twice is an error.

    >>> parse_board(["A |", "  B"], floor=" ", start="A", goal="B")
    array([[3, 0, 1],
           [0, 0, 4]], dtype=uint8)
    """
    legend = Legend(walls=walls, floor=floor, pieces=pieces, start=start, goal=goal)
    cells = _parse(data, legend, as_skip_lines(skip_lines))
    return cells if legend.roles or isinstance(data, (str, *_LISTS)) else cells.copy()


parse_board.__module__ = "jumpbfs"


def as_skip_lines(given: Any) -> int | None:
    return None if given is None else whole_number(given, "skip_lines", 0)


def _parse(data: Any, legend: Legend, skip_lines: int | None) -> BoardArray:
    translator = Translator(legend)
    return finish(translate(data, translator, skip_lines), translator)


def finish(cells: BoardArray, translator: Translator) -> BoardArray:
    """What can be judged only once all the layers of a board are read."""
    translator.settle_marks(cells)
    check_doubts(translator)
    legend, seen = translator.legend, translator.seen
    idle = legend.roles - {cell for symbol, cell in seen.items() if symbol in legend.named}
    if unmatched := [keyword for keyword in ("walls", "floor") if ROLES[keyword] in idle]:
        warn(f"no cell matches the legend's {' or its '.join(unmatched)}")
    return cells


def translate(data: Any, translator: Translator, skip_lines: int | None) -> BoardArray:
    """Any form but a shape as checked cells. Those of an array may be the array itself."""
    if _is_text(data):
        return _from_text(data, translator, skip_lines)
    if skip_lines:
        raise JumpBFSError("skip_lines (--skip-lines) is only for a grid in text")
    if _is_picture(data):
        return read_picture(data, translator)
    array = _as_array(data)
    if array.dtype.kind in "UST" and array.size:
        strings = array.astype(str) if array.dtype.kind == "S" else array
        return translate(strings.tolist(), translator, None)
    _check_axes(array.shape)
    check_size(array.size)
    if array.dtype.kind not in "biuf":
        _check_objects(array, str)
    if translator.legend.roles or array.dtype.kind == "O":
        return translator.array(array)
    try:
        check_values(array)
    except JumpBFSError as error:
        raise advised(error, GIVE_A_LEGEND) from None
    return as_bytes(array)


def _check_axes(shape: tuple[int, ...]) -> None:
    if len(shape) not in (2, 3):
        raise JumpBFSError(f"a board must be 2-D or 3-D, but this one's shape is {shape}")
    if shape[-1] < 1 or shape[-2] < 1:
        raise JumpBFSError(f"a board needs a row and a column, but this one's shape is {shape}")


def _as_shape(sides: tuple[Any, ...]) -> tuple[int, ...]:
    if len(sides) not in (2, 3):
        raise JumpBFSError(f"a board's shape has two or three sides, but this has {len(sides)}")
    shape = tuple([whole_number(side, "each part of a board's shape") for side in sides])
    if max(map(abs, shape)) > LARGEST:
        shown = ", ".join(map(show, shape))
        raise JumpBFSError(f"a board's shape ({shown}) is beyond the limit of 10^18")
    _check_axes(shape)
    if shape[0] < 1:
        raise JumpBFSError(f"a board needs a layer, but this one's shape is {shape}")
    return shape


def _is_picture(board: Any) -> bool:
    return isinstance(board, getattr(sys.modules.get("PIL.Image"), "Image", ()))


def _is_written(board: Any) -> bool:
    return _is_text(board) or _is_picture(board)


def _has_text(array: NDArray[Any]) -> bool:
    return array.dtype.kind != "O" or any(isinstance(value, str) for value in array.flat)


def _is_text(board: Any, depth: int = 0) -> bool:
    """Whether this is a str, or lists with nothing but strs in them."""
    if not isinstance(board, _LISTS):
        return isinstance(board, str)
    if not any(map(_is_filled, board)) or depth == 3:
        return False
    if isinstance(board[0], str):
        return all(issubclass(kind, str) for kind in set(map(type, board)))
    return all(not isinstance(p, str) and _is_text(p, depth + 1) for p in filter(_is_filled, board))


def _is_filled(part: Any) -> bool:
    """`csv.reader` gives an empty list for a blank line."""
    return not isinstance(part, list) or bool(part)


def _from_text(text: Any, translator: Translator, skip_lines: int | None) -> BoardArray:
    if isinstance(text, str):
        return _from_str(text, translator, skip_lines)
    if isinstance(text[0], str):
        rows = list(map(str.rstrip, text, repeat("\r\n")))
        if "\r" not in (joined := "\n".join(rows)) and joined.count("\n") < len(rows):
            return _from_str(joined, translator, skip_lines)
        if not all("\n" in row or "\r" in row for row in rows):
            cause = "the list mixes strings of one line, which are rows, with strings of several"
            raise InputError(f"{cause}, which are boards; give each board as a list of its rows")
    elif _are_cells(parts := list(filter(None, text[skip_lines:])), translator.legend):
        return translator.array(_as_array(parts))
    layers = []
    for index, rows in enumerate(filter(None, text)):
        try:
            layers.append(_from_text(rows, translator, skip_lines))
        except InputError as error:
            error.args = (f"in layer {index}, {error.args[0]}",)
            raise
    cells = _as_array(layers)
    _check_axes(cells.shape)
    return cells


def _are_cells(lists: list[Any], legend: Legend) -> bool:
    """Whether lists of strs hold cells, as `csv.reader` gives them, and not rows of layers."""
    if not lists or not all(isinstance(part[0], str) for part in lists):
        return bool(lists)
    fields = {field for part in lists for field in part}
    if " " in legend.named and any(len(field) > 1 and " " in field for field in fields):
        return False
    is_packed = len({len(field) for field in fields}) == 1 and "".join(fields).isdigit()
    if (
        is_packed
        and len(min(fields)) > 1
        and legend.named.keys().isdisjoint(map(as_symbol, fields))
    ):
        return False
    return not any(is_word(as_symbol(field)) for field in fields if field)


def _from_str(text: str, translator: Translator, skip_lines: int | None) -> BoardArray:
    try:
        if is_json(text):
            return translate(read_json(text), translator, skip_lines)
        if not re.fullmatch(_FILE_NAME, text):
            return read_grid(as_lines(text), translator, skip_lines)
    except InputError:
        if not os.path.isfile(text):
            raise
    raise InputError(f"{quote(text)} is a file's name and not a board; {_LOAD_BOARD}", 1)


def _as_array(board: Any) -> NDArray[Any]:
    array = as_array(board, "the board")
    if array.ndim == 0:
        cause = f"a board must be an array, lists, text or (rows, cols), not {type(board).__name__}"
        if isinstance(board, os.PathLike):
            cause += f"; {_LOAD_BOARD}"
        raise TypeError(cause)
    return array


def _check_objects(array: NDArray[Any], *other_types: type) -> None:
    """NumPy keeps ints beyond 64 bits as objects; those are bad values, not bad types."""
    if array.dtype.kind != "O":
        raise TypeError(f"a board's cells must be numbers, not {array.dtype.type.__name__}")
    allowed = (int, float, np.integer, np.floating, np.bool_, *other_types)
    for value in array.flat:
        if not isinstance(value, allowed):
            advice = "; fill in what is missing, as with fillna()" * (repr(value) == "<NA>")
            raise TypeError(f"a board's cells must be numbers, not {type(value).__name__}{advice}")
