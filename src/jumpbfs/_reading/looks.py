"""The signs in a text grid's layout that it was meant otherwise.

Each warning is an empty string if there is nothing to say.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .._values import EMPTY, GOAL, WALL
from .fields import COMMA, Symbols
from .hints import NAME_THE_SPACE, SKIP_LINES, is_binary
from .text import Line

_SHORTEST_INDEX = 4  # 0, 1, 2 is too likely to be three cells


class Looks:
    """Is shown each row and blank line of a grid, and then words the warnings about them."""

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
        # Only a grid of characters is doubted. Its walls and floor show whether it is one, since
        # marks such as S may also stand among numbers.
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
        hint = f"; {NAME_THE_SPACE}" if has_spaces else ""
        return f"{hint}; {SKIP_LINES}" if is_on_top else hint


def counts_up(symbols: Sequence[str]) -> bool:
    return all(symbol == str(number) for number, symbol in enumerate(symbols))
