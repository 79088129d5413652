"""What a reader says besides the board: notes on what it skipped, warnings, and hints in errors.

None of this changes what is read. A function that has nothing to say returns an empty string.
Options are spelled for the library first, and then for the commands.
"""

import os
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import quote, warn
from .._values import EMPTY, GOAL, WALL

LEGEND = "name the symbols with a legend, such as walls= or floor= (--walls, --floor)"
NAME_THE_SPACE = 'if spaces are floor, give floor=" " (--floor " ")'
SKIP_LINES = "to drop lines from the top of a board file, give skip_lines= (--skip-lines)"
LOAD_BOARD = "to read a file, call jumpbfs.load_board(path)"
TWO_NUMBERS = "a first line of two numbers is rows and columns, so a grid two wide needs one"

_FILE_NAME = re.compile(r".{1,999}\.(txt|csv|tsv|map|npy|json|png|pgm|bmp|gif|jpe?g)", re.I)
_SAMPLE_SIDES = {2: 2048, 3: 160}  # by the number of axes: some four million cells


def give(*messages: str) -> None:
    for message in filter(None, messages):
        warn(message)


def skipped(things: list[str]) -> str:
    return f"skipped what is not the board: {'; '.join(things)}" if things else ""


def unmatched(keywords: list[str]) -> str:
    return f"no cell matches the legend's {' or its '.join(keywords)}" if keywords else ""


def many_greys(count: int) -> str:
    if count <= 2:
        return ""
    return (
        f"the picture has {count} greys, and those from 128 up were read as floor; "
        "to choose others, name them with floor= (--floor)"
    )


def another_alphabet(seen: Mapping[Any, int]) -> str:
    for cell, noun, advice in (
        (WALL, "a wall", LEGEND),
        (GOAL, "a goal", "give goal= (--goal-mark)"),
    ):
        spellings = {str(symbol).upper(): repr(symbol) for symbol in seen if seen[symbol] == cell}
        if len(spellings) > 1:
            return f"{' and '.join(spellings.values())} were each read as {noun}; if not, {advice}"
    if "O" in seen and "." not in seen:
        return f"'O' was read as a piece, and no cell is floor; if that is wrong, {LEGEND}"
    return ""


def is_binary(text: str) -> bool:
    """Whether it holds a control character, or a byte that is not UTF-8, kept as a surrogate."""
    return re.search(r"[\x00-\x08\x0a-\x1f\ud800-\udfff]", text) is not None


def for_symbol(text: str, is_word: bool) -> str:
    """The end of the error about a symbol that means nothing."""
    if is_binary(text):
        return "; text must be UTF-8 or UTF-16, and a picture needs its extension, such as .png"
    if text == " ":
        return f"; {NAME_THE_SPACE}"
    return "" if is_word else f"; {LEGEND}"


def file_name(text: str, *, was_refused: bool = False) -> str:
    """The error for a board's text that is the name of a file."""
    if _FILE_NAME.fullmatch(text) or (was_refused and os.path.isfile(text)):
        return f"{quote(text)} is a file's name and not a board; {LOAD_BOARD}"
    return ""


def wall_start_hint(array: NDArray[Any]) -> str:
    """The sentence for a start on a wall. Of a large board, an even sample is looked at."""
    side = _SAMPLE_SIDES[array.ndim]
    sample = array[tuple(slice(None, None, length // side + 1) for length in array.shape)]
    if not np.all((sample == EMPTY) | (sample == WALL)):
        return ""
    return "if 1 means floor on this board, read it with parse_board(board, floor=1) or --floor 1"
