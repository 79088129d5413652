"""The rows of a grid in text, whether of characters, numbers or costs."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from .._errors import InputError, counted, quote
from .._types import BoardArray
from . import hints
from .fields import Fields, Splitter, Symbols, is_numeral, symbols_alike
from .heading import Heading, check_size
from .legend import MOVING_AI, Legend
from .looks import Looks
from .text import Line, LineReader, check_length
from .translator import Translator


def read_grid(
    stream: object, translator: Translator, *, skip_lines: int = 0, is_map: bool = False
) -> BoardArray:
    """A board in text. `is_map` says that a Moving AI header must come first."""
    lines = LineReader(stream)
    lines.skip(skip_lines)
    heading = Heading(lines)
    heading.take_from_board(translator.legend, may_skip=not skip_lines, is_map=is_map)
    if heading.is_moving_ai:
        translator.use(MOVING_AI)
    grid = Grid(heading, translator.legend, translator.row)
    rows = grid.read(lines)
    if min(map(len, rows)) < grid.cols:  # allowed only where the space is named
        space = translator.row(" ")
        rows = [row.ljust(grid.cols, space) for row in rows]
    translator.doubt = (
        translator.doubt
        or grid.looks.spaces(translator.seen)
        or grid.looks.several_boards()
        or translator.alphabet_doubt()
        or grid.looks.header()
    )
    return np.frombuffer(bytearray().join(rows), np.uint8).reshape(-1, grid.cols)


class Grid:
    """Collects the rows below a heading, each as the bytes that `convert` makes of its symbols."""

    def __init__(
        self, heading: Heading, legend: Legend, convert: Callable[[Symbols], bytes]
    ) -> None:
        self.cols = heading.size[1] if heading.size else 0
        self.looks = Looks()
        self._rows: list[bytes] = []
        self._heading = heading
        self._named = legend.named
        self._is_literal = " " in legend.named  # then every character is a cell
        self._convert = convert
        self._splitter = Splitter(legend.named, heading.separator)

    def read(self, lines: LineReader) -> list[bytes]:
        heading = self._heading
        blanks: list[Line] = []  # since the last row; they count only if another follows
        for line in chain(heading.sample, lines):
            if line.number <= heading.last_line:
                continue
            fields = Fields(line.text, "") if self._is_literal else self._splitter.split(line.text)
            if fields.symbols:
                self._add_blanks(blanks)
                self._add(line, fields, lines)
                blanks = []
                continue
            check_length(line)
            if self._rows:
                blanks.append(line)
        if not self._rows:
            raise InputError("the input ends with no row of cells in it", lines.number or None)
        if heading.size and len(self._rows) < heading.size[0]:
            found = f"{counted(len(self._rows), 'row')} of the header's {heading.size[0]}"
            hint = self._size_hint(self.cols)
            raise InputError(f"the input ends after {found}{hint}", lines.number)
        hints.give(hints.skipped(heading.skipped))
        return self._rows

    def _add_blanks(self, blanks: list[Line]) -> None:
        for line in blanks:
            if self._is_literal:
                self._rows.append(b"")
            elif line.text.strip():
                raise InputError("a row of empty fields", line.number)
            else:
                self.looks.see_blank(line)

    def _add(self, line: Line, fields: Fields, lines: LineReader) -> None:
        try:
            symbols = self._cells_among(fields.symbols)
            # A preview may cut a number or a pair of quotes in two, so its ends are left out.
            row = self._convert(symbols[1:-1] if line.is_preview else symbols)
        except InputError as error:
            cause = error.args[0] + self._hint(line, is_on_top=not self._rows)
            raise InputError(cause, line.number) from None
        if line.is_preview:
            return
        self._check_fit(line, len(symbols))
        self._rows.append(row)
        self.looks.see_row(line, symbols, fields.gap)
        if line.number == lines.number and self._add_rows_alike(line, lines):
            self.looks.see_row(line, symbols, fields.gap)  # once more, for the rows like it

    def _add_rows_alike(self, model: Line, lines: LineReader) -> bool:
        """Take many rows at once. If one of them is at fault, leave them all to be read singly."""
        if not (text := lines.offer()):
            return False
        punctuation = "" if self._is_literal else self._splitter.punctuation
        symbols = symbols_alike(text, model.text, punctuation, self.cols)
        count = len(symbols) // self.cols
        total, size = len(self._rows) + count, self._heading.size
        if not count or (size and total > size[0]):
            return False
        check_size(total * self.cols)
        try:
            cells = self._convert(symbols)
        except InputError:
            return False
        step = len(cells) // count
        self._rows += [cells[start : start + step] for start in range(0, len(cells), step)]
        lines.accept(count, len(model.text) + 1)
        return True

    def _cells_among(self, symbols: Symbols) -> Symbols:
        if self._heading.has_index:
            index = str(len(self._rows))
            if symbols[0] != index or len(symbols) == 1:
                raise InputError(f"expected the index {index} and cells, found {quote(symbols[0])}")
            symbols = symbols[1:]
        elif isinstance(symbols, list) and len(symbols) == 1 and self._is_packed(symbols[0]):
            return symbols[0]
        if isinstance(symbols, list) and not all(symbols):
            raise InputError("expected a cell, found an empty field")
        return symbols

    def _is_packed(self, field: str) -> bool:
        """A lone field has a cell in each character, unless it is one number such as -1 or 2.0."""
        if self.cols > 1 or not is_numeral(field):
            return True
        if field.isdigit():
            return self._heading.size is None
        return any(sign in self._named for sign in field) or not float(field).is_integer()

    def _check_fit(self, line: Line, count: int) -> None:
        size, number = self._heading.size, len(self._rows) + 1
        if not size and (self._is_literal or not self.cols):
            self.cols = max(self.cols, count)
        if size and number > size[0]:
            cause = f"more rows than the header's {size[0]}"
            raise InputError(cause + self._size_hint(count), line.number)
        if count > self.cols or (count < self.cols and not self._is_literal):
            authority = "the header says" if size else "row 1 has"
            cause = f"row {number} has {counted(count, 'cell')}, but {authority} {self.cols}"
            if size and number == 1 and count == 2:
                raise InputError(cause + self._size_hint(count), line.number)
            raise InputError(cause + self._hint(line, is_on_top=number <= 2), line.number)
        check_size(number * self.cols)

    def _size_hint(self, width: int) -> str:
        """The end of the error about a first line that may not be the size after all."""
        if self._heading.is_moving_ai:
            return ""
        return f"; {hints.TWO_NUMBERS if width == 2 else hints.SKIP_LINES}"

    def _hint(self, line: Line, *, is_on_top: bool) -> str:
        return self.looks.for_row(line, is_on_top=is_on_top, is_space_named=self._is_literal)
