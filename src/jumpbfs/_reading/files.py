"""Board files: which kind a file is, and so which reader it goes to."""

import io
import os
from typing import Any, BinaryIO

from .._arguments import whole_number
from .._errors import InputError, JumpBFSError
from .._types import BoardArray
from . import hints
from .arrays import PICTURES, kind_of, read_greys, read_json, read_npy
from .forms import translate
from .grids import read_grid
from .legend import GREYS, Legend, Names
from .translator import Translator


def load_board(
    path: str | os.PathLike[str],
    *,
    walls: Names = None,
    floor: Names = None,
    pieces: Names = None,
    start: Names = None,
    goal: Names = None,
    skip_lines: int = 0,
) -> BoardArray:
    """Read a board from a file, and return its cells as a uint8 array.

    path: a grid of characters or numbers, a Moving AI `.map`, `.npy`, `.json`, or a picture.
    walls, floor, pieces, start, goal: the legend, as for `parse_board`. In a picture it names
        greys from 0 to 255; without it, those below 128 are walls.
    skip_lines: how many lines to drop from the top of a text grid.

    A bad file raises InputError with its line and the cause. Nothing is unpickled. A board has at
    most 2^30 cells. Time and memory are linear in the file.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "level.csv")
    ...     _ = path.write_text("1,1,0\\n0,1,1\\n")
    ...     load_board(path, floor=1)
    array([[0, 0, 1],
           [1, 0, 0]], dtype=uint8)
    """
    name = os.fsdecode(path)
    legend = {"walls": walls, "floor": floor, "pieces": pieces, "start": start, "goal": goal}
    with open(name, "rb") as stream:
        return read_board(stream, name, skip_lines=skip_lines, **legend)


load_board.__module__ = "jumpbfs"


def read_board(
    stream: "io.BufferedReader[Any]", name: str, *, skip_lines: int = 0, **keywords: Names
) -> BoardArray:
    """`load_board` on an open stream, which may be a pipe. The keywords are the legend's."""
    translator = Translator(Legend(**keywords))
    skip_lines = whole_number(skip_lines, "skip_lines", 0)
    kind = kind_of(stream, name)
    if kind not in (".npy", ".json", *PICTURES):
        is_map = kind == ".map" and not translator.legend.roles and not skip_lines
        cells = read_grid(stream, translator, skip_lines=skip_lines, is_map=is_map)
    elif skip_lines:
        raise JumpBFSError(f"skip_lines (--skip-lines) is for a grid in text, not for {kind}")
    else:
        try:
            cells = _read_array(stream, kind, translator)
        except InputError:
            raise
        except (JumpBFSError, TypeError) as error:  # here the fault is the file's
            raise InputError(str(error)) from None
    translator.warn()
    return cells


def _read_array(stream: BinaryIO, kind: str, translator: Translator) -> BoardArray:
    if kind not in PICTURES:
        return translate(read_npy(stream) if kind == ".npy" else read_json(stream), translator)
    translator.use(GREYS)
    cells = translator.array(read_greys(stream))
    if not translator.legend.roles:
        translator.doubt = hints.many_greys(len(translator.seen))
    return cells
