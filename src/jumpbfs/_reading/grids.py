"""The rows of a grid in text, whether of characters, numbers or costs. Python works on each row."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from .._errors import InputError, counted, quote
from .._text.lines import too_long
from .._types import BoardArray
from . import hints
from .heading import Heading, check_size
from .legend import MOVING_AI, USUAL, Legend, Translator
from .text import Fields, Line, Splitter, Symbols, read_lines

_SPELLED_NUMBER = re.compile(r"[+-]\d|[+-]?\d(\.\d+)?[eE][+-]?\d+|[+-]?\d\.0+|-\d+")
_COMMAS = re.compile('[,;，；"]')


def read_grid(
    stream: object, legend: Legend, *, skip_lines: int = 0, is_map: bool = False
) -> BoardArray:
    """A board in text. `is_map` says that a Moving AI header must come first."""
    lines = _after(read_lines(stream), skip_lines)
    heading = Heading(lines)
    heading.take_from_board(legend, may_skip=not skip_lines, is_map=is_map)
    translator = Translator(legend, MOVING_AI if heading.is_moving_ai else USUAL)
    grid = Grid(heading, legend, translator.row)
    grid.read(lines)
    if " " in legend.named and any(len(row) < grid.cols for row in grid.rows):
        grid.rows = [row.ljust(grid.cols, translator.row(" ")) for row in grid.rows]
    looks = grid.looks
    hints.give(hints.skipped(heading.skipped))
    translator.warn(
        looks.spaces(translator.seen)
        or looks.several_boards()
        or translator.alphabet_doubt()
        or looks.header()
    )
    return np.frombuffer(bytearray().join(grid.rows), np.uint8).reshape(-1, grid.cols)


def _after(lines: Iterator[Line], count: int) -> Iterator[Line]:
    for line in lines:
        if line.number > count:
            yield line
        elif line.is_preview:
            raise too_long("a line above the grid", line.text, line.number)


class Grid:
    """Collects the rows below a heading, each as the bytes that `convert` makes of its symbols."""

    def __init__(
        self, heading: Heading, legend: Legend, convert: Callable[[Symbols], bytes]
    ) -> None:
        self.rows: list[bytes] = []
        self.cols = heading.size[1] if heading.size else 0
        self.looks = hints.Looks()
        self._heading = heading
        self._named = legend.named
        self._is_drawn = " " in legend.named  # then every character is a cell
        self._convert = convert
        self._splitter = Splitter(legend.named, heading.separator)

    def read(self, lines: Iterator[Line]) -> None:
        heading, blanks = self._heading, []
        last = heading.sample[-1].number if heading.sample else None
        for line in _after(chain(heading.sample, lines), heading.last_line):
            last = line.number
            fields = Fields(line.text, "") if self._is_drawn else self._splitter.split(line.text)
            if not fields.symbols:
                blanks += [line] * bool(self.rows and not line.is_preview)
                continue
            while blanks:
                self._add_blank(blanks.pop())
            self._add(line, fields)
        if not self.rows:
            raise InputError("the input ends with no row of cells in it", last)
        if heading.size and len(self.rows) < heading.size[0]:
            found = counted(len(self.rows), "row")
            raise InputError(
                f"the input ends after {found} of the header's {heading.size[0]}", last
            )

    def _add_blank(self, line: Line) -> None:
        if self._is_drawn:
            self.rows.append(b"")
        elif _COMMAS.search(line.text):
            raise InputError("a row of empty fields", line.number)
        else:
            self.looks.see_blank(line)

    def _add(self, line: Line, fields: Fields) -> None:
        try:
            symbols = self._cells_among(fields.symbols)
            if line.is_preview:
                self._convert(symbols[1:-1])  # a quote at the start is not closed yet
                return
            row = self._convert(symbols)
        except InputError as error:
            raise InputError(error.args[0] + self._hint(line, not self.rows), line.number) from None
        self._check_fit(line, len(symbols))
        self.rows.append(row)
        self.looks.see_row(line, Fields(symbols, fields.gap))

    def _cells_among(self, symbols: Symbols) -> Symbols:
        if self._heading.has_index:
            if symbols[0] != str(len(self.rows)) or len(symbols) == 1:
                raise InputError(
                    f"expected the index {len(self.rows)} and cells, found {quote(symbols[0])}"
                )
            symbols = symbols[1:]
        elif isinstance(symbols, list) and len(symbols) == 1 and self._is_packed(symbols[0]):
            return symbols[0]
        if isinstance(symbols, list) and not all(symbols):
            raise InputError("expected a cell, found an empty field")
        return symbols

    def _is_packed(self, field: str) -> bool:
        """A lone field has a cell in each character, unless it is one number such as -1 or 2.0."""
        if self.cols:
            return self.cols > 1 or (not field.isdigit() and not _SPELLED_NUMBER.fullmatch(field))
        return not _SPELLED_NUMBER.fullmatch(field) or any(sign in self._named for sign in field)

    def _check_fit(self, line: Line, count: int) -> None:
        size, number = self._heading.size, len(self.rows) + 1
        if not size and (self._is_drawn or not self.cols):
            self.cols = max(self.cols, count)
        if size and number > size[0]:
            raise InputError(f"more rows than the header's {size[0]}", line.number)
        if count > self.cols or (count < self.cols and not self._is_drawn):
            authority = "the header says" if size else "row 1 has"
            cause = f"row {number} has {counted(count, 'cell')}, but {authority} {self.cols}"
            raise InputError(cause + self._hint(line, number <= 2), line.number)
        check_size(number * self.cols)

    def _hint(self, line: Line, is_on_top: bool) -> str:
        return hints.for_row(line, is_on_top=is_on_top, is_space_named=self._is_drawn)
