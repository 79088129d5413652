"""What a reader says besides the board: notes on what it skipped, warnings, and hints in errors.

None of this changes what is read. A function that has nothing to say returns an empty string.
Options are spelled for the library first, and then for the commands.
"""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import quote, warn
from .._values import EMPTY, GOAL, WALL
from .text import COMMA, Line, Symbols

LEGEND = "name the symbols with a legend, such as walls= or floor= (--walls, --floor)"
NAME_THE_SPACE = 'if spaces are floor, give floor=" " (--floor " ")'
SKIP_LINES = "to drop lines from the top of a board file, give skip_lines= (--skip-lines)"
LOAD_BOARD = "to read a file, call jumpbfs.load_board(path)"
TWO_NUMBERS = "a first line of two numbers is rows and columns, so a grid two wide needs one"

_FILE_NAME = re.compile(r".{1,999}\.(txt|csv|tsv|map|npy|json|png|pgm|bmp|gif|jpe?g)", re.I)
_SHORTEST_INDEX = 4  # 0, 1, 2 is too likely to be three cells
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


class Looks:
    """How the rows of a text grid are laid out, which may show that it was meant otherwise."""

    def __init__(self) -> None:
        self._gaps: set[str | None] = set()
        self._indents: set[int] = set()  # of packed rows
        self._has_line_of_spaces = False
        self._blocks = self._rows_in_block = self._rows = 0  # a block has two rows or more
        self._has_header = self._has_index = False
        self._first_row = ""

    def see_blank(self, line: Line) -> None:
        """Note a blank line that stands between two rows."""
        self._has_line_of_spaces |= " " in line.text
        self._rows_in_block = 0

    def see_row(self, line: Line, symbols: Symbols, gap: str | None) -> None:
        self._gaps.add(gap)
        if gap == "":
            self._indents.add(len(line.text) - len(line.text.lstrip()))
        if not self._rows:
            self._first_row = line.text
            self._has_index = COMMA in (gap or "") or "\t" in line.text.strip()
            is_wide = len(symbols) >= _SHORTEST_INDEX
            self._has_header = self._has_index and is_wide and counts_up(symbols)
        if self._rows <= GOAL:
            self._has_index = self._has_index and symbols[0] == str(self._rows)
        self._rows += 1
        self._rows_in_block += 1
        self._blocks += self._rows_in_block == 2

    def spaces(self, seen: Mapping[Any, int]) -> str:
        # Only marks may be missing from a grid of characters, and only they stand among numbers.
        ground = [symbol for symbol in seen if seen[symbol] in (EMPTY, WALL)] or seen
        if " " in seen or not any(isinstance(symbol, str) for symbol in ground):
            return ""
        gaps = {gap for gap in self._gaps if COMMA not in (gap or "")}
        if None in gaps or len(gaps) > 1:
            cause = "the cells are spaced unevenly"
        elif len(self._indents) > 1:
            cause = "the rows are indented unequally"
        elif self._has_line_of_spaces:
            cause = "a line of spaces stands between rows"
        else:
            return ""
        return f"{cause}, and no space was read as a cell; {NAME_THE_SPACE}"

    def several_boards(self) -> str:
        if self._blocks < 2:
            return ""
        return (
            f"blank lines part {self._blocks} blocks of rows, which were read as one board; "
            "if they are several boards, give each a file of its own"
        )

    def header(self) -> str:
        if self._has_header:
            cause = "the first row counts 0, 1, 2, 3 like a header, but was read as cells"
            return f"{cause}; {SKIP_LINES}"
        if self._has_index and self._rows >= _SHORTEST_INDEX:
            return (
                "the first column counts 0, 1, 2, 3 like an index, but was read as cells; "
                "if it is one, save the file without it"
            )
        return ""

    def for_row(self, line: Line, *, is_on_top: bool, is_space_named: bool) -> str:
        """The end of the error about a row."""
        if is_binary(line.text):
            return ""
        rows = self._first_row + line.text
        has_spaces = not is_space_named and " " in rows and not re.search(r"[\d,;]", rows)
        return f"; {NAME_THE_SPACE}" * has_spaces + f"; {SKIP_LINES}" * is_on_top


def counts_up(symbols: Sequence[str]) -> bool:
    return all(symbol == str(number) for number, symbol in enumerate(symbols))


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
