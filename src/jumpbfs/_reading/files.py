"""Board files: which kind a file is, and so which reader it goes to."""

import io
import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _geotiff
from .._arrays import as_array
from .._errors import InputError, JumpBFSError
from .._types import BoardArray
from .._values import Cell
from .arrays import is_json, read_json, read_npy
from .costs import CostFile, checked_costs, costs_of_text
from .forms import as_skip_lines, finish, translate
from .grids import read_grid
from .header import MOVING_AI_HEADER
from .legend import Legend, Names
from .lines import as_lines, read_text
from .pictures import PICTURES, open_picture
from .translator import Translator

Stream: TypeAlias = "io.BufferedReader[Any]"


def load_board(
    path: str | os.PathLike[str],
    *,
    walls: Names = None,
    floor: Names = None,
    pieces: Names = None,
    start: Names = None,
    goal: Names = None,
    skip_lines: int | None = None,
) -> BoardArray:
    """Read a board from a file, and return its cells as a uint8 array.

    path: a grid of characters or numbers, a Moving AI map, an ESRI grid, `.npy`, JSON or a picture.
    walls, floor, pieces, start, goal: the legend, as for `parse_board`. In a picture it names
        greys from 0 to 255; without it, dark is wall and light is floor.
    skip_lines: as for `parse_board`.

    A file that is bad, or in doubt, raises InputError with the cause and what would read it.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "level.csv")
    ...     _ = path.write_text("1,1,0\\n0,1,1\\n")
    ...     load_board(path, floor=1)
    array([[0, 0, 1],
           [1, 0, 0]], dtype=uint8)
    """
    legend = Legend(walls=walls, floor=floor, pieces=pieces, start=start, goal=goal)
    with open(name := os.fsdecode(path), "rb") as stream:
        return read_board(stream, name, Translator(legend), as_skip_lines(skip_lines))


load_board.__module__ = "jumpbfs"


def read_board(
    stream: Stream, name: str, translator: Translator, skip_lines: int | None
) -> BoardArray:
    """`load_board` on an open stream, which may be a pipe."""

    check = partial(read_grid, translator=Translator(translator.legend))
    data = _read(stream, name, skip_lines, check)
    if isinstance(data, str):
        is_map = name.lower().endswith(".map") and not translator.legend.roles and not skip_lines
        if is_map and not re.search(r"(?im)^\W*(map|ncols)\b", data[:4096]):
            raise InputError(f"expected {MOVING_AI_HEADER}; for a plain grid, rename the file", 1)
        data = as_lines(data)  # The text is freed, which leaves its memory for the rows.
        return finish(read_grid(data, translator, skip_lines), translator)
    try:
        return finish(translate(data, translator, skip_lines), translator)
    except InputError:
        raise
    except (JumpBFSError, TypeError) as error:  # Here the fault is the file's.
        raise InputError(str(error)) from None


def load_costs(
    path: str | os.PathLike[str], *, walls: Names = None, skip_lines: int | None = None
) -> NDArray[Any]:
    """Read the costs of cells from a file, as an array for `Board(costs=...)`.

    path: a grid of numbers in text, an ESRI grid, `.npy`, JSON, or a GeoTIFF of one band.
    walls: numbers that stand for walls. They become `inf`, as do the cells that have no data.
    skip_lines: as for `parse_board`.

    The array holds ints if every cost is whole and finite, and otherwise float64. A file that is
    bad, or in doubt, raises InputError with the cause.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "ground.csv")
    ...     _ = path.write_text("1,-9,4\\n3,2,2\\n")
    ...     load_costs(path, walls=-9).tolist()
    [[1.0, inf, 4.0], [3.0, 2.0, 2.0]]
    """
    with open(name := os.fsdecode(path), "rb") as stream:
        found = read_costs(stream, name, None, walls, as_skip_lines(skip_lines))
    return found.with_infinite_gaps()


load_costs.__module__ = "jumpbfs"


def read_costs(
    stream: Stream, name: str, board: Cell | None, walls: Names, skip_lines: int | None
) -> CostFile:
    """`board` is the shape that they go with. Without one, they have `walls` and `skip_lines`."""
    found: CostFile | None
    if name.lower().endswith(_geotiff.ENDINGS):
        if skip_lines:
            raise InputError("a GeoTIFF has no lines to skip")
        found = CostFile(*_geotiff.read_geotiff(name), {})
    elif name.lower().endswith(PICTURES):
        raise InputError("a picture is not read as costs; save its numbers as GeoTIFF, .npy or CSV")
    else:
        data = _read(stream, name, skip_lines, partial(costs_of_text, board=board))
        found = costs_of_text(as_lines(data), skip_lines, board) if isinstance(data, str) else None
    if found is None:
        values = as_array(data, "the costs")
        if values.dtype.kind not in "biuf" or values.ndim not in (2, 3) or skip_lines:
            raise InputError("expected a 2-D or 3-D array of numbers, with no lines to skip")
        found = CostFile(values, np.zeros(values.shape, bool), {})
    legend = None if board else Legend(walls=walls)
    return CostFile(*checked_costs(found.values, found.gaps, legend), found.esri)


def _read(
    stream: Stream, name: str, skip_lines: int | None, read_lines: Callable[..., object]
) -> Any:
    """An array, a picture, nested lists, or else text. A long text's first lines are checked."""

    def check_start(text: str) -> None:
        if not is_json(text):
            lines = as_lines(text)  # A first line that never ends cannot be skipped.
            read_lines(lines, skip_lines=skip_lines if len(lines) > 1 else 0, is_cut=True)

    kind, start = os.path.splitext(name)[1].lower(), stream.peek(4)[:4]
    if start == b"PK\3\4":
        raise InputError("this is an .npz or another zip archive; save one array as .npy or CSV")
    if kind == ".npy" or start[:2] in (b"\x93N", b"\x93"):  # A pipe may have given one byte so far.
        return read_npy(stream)
    if kind in PICTURES:
        return open_picture(stream)
    text = read_text(stream, check_start)
    is_named_json = kind == ".json" and not re.match(r"(?i)\W*n(cols|rows)", text)
    return read_json(text) if is_json(text) or is_named_json else text
