"""The grammar of one `checkers` case."""

from __future__ import annotations

from .._errors import InputError, counted
from .._text.lines import LONGEST_TEXT, Lines
from .._text.numbers import CellReader, is_number, unexpected, unquote
from .._values import START
from .header import read_header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._backends.interface import Backend

MOST_CELLS = 10**8
_MOST_COUNTED = 10_000  # of the spare values in a long row


def check_cell_count(rows: int, cols: int) -> None:
    if rows * cols > MOST_CELLS:
        raise InputError(f"too many cells: {rows} x {cols} is above the limit of {MOST_CELLS:,}")


class CheckersCase:
    """Making one reads a case's cells, in whichever layout their first line shows."""

    def __init__(self, lines: Lines, backend: Backend, header: tuple[int, int]) -> None:
        self.rows, self.cols = header
        self.cells = bytearray()
        self._lines = lines
        self._backend = backend
        self._reader = CellReader(b"023", "0, 2 or 3")
        self._has_mover = False
        self._size = self.rows * self.cols
        check_cell_count(self.rows, self.cols)
        if lines.has_more():
            self._read_line(self._size)
            if len(self.cells) < self._size:
                raise self._wrong_length("the header's line", len(self.cells), self._size)
        else:
            lines.longest_value = max(LONGEST_TEXT, self.cols)
            self._read_lines()
            lines.longest_value = LONGEST_TEXT
        if not self._has_mover:
            raise InputError("the board has no 3: exactly one cell must hold the mover")

    def _read_lines(self) -> None:
        if not self._scan_rows():
            self._next_line()
            count = self._read_row(self._size)
            if count == 1 < self.cols:
                self._read_column()
            elif count == self._size and self._lines.has_more():
                self._expect_another_case()
                return
            elif count not in (self.cols, self._size):
                raise self._wrong_length("row 1", count, self.cols)
        while len(self.cells) < self._size:
            if not self._scan_rows():
                row = len(self.cells) // self.cols + 1
                self._next_line()
                count = self._read_row(self.cols)
                if count != self.cols or self._lines.has_more():
                    raise self._wrong_length(f"row {row}", count, self.cols)

    def _scan_rows(self) -> bool:
        lines, source, before = self._lines, self._lines.source, len(self.cells)
        if lines.between_lines() and source.position < source.lines_end:
            most = self.rows - before // self.cols
            text = source.data, source.position, source.lines_end
            lines.skip_scanned(*self._backend.scan_rows(*text, self.cols, most, self.cells))
        return len(self.cells) > before

    def _next_line(self) -> None:
        if not self._lines.next_line():
            done = f"{len(self.cells):,} of the {self.rows} x {self.cols} board's cells"
            raise InputError(f"the input ends after {done}")

    def _read_row(self, most: int) -> int:
        """Read a packed row or up to `most` values. Returns the number of cells."""
        first = self._lines.take(1)
        digits = unquote(first[0])
        if self.cols > 1 and len(digits) > 1 and digits.isdigit() and not self._lines.has_more():
            if len(digits) != self.cols:
                row = len(self.cells) // self.cols + 1
                raise unexpected(f"{self.cols} digits in packed row {row}", digits)
            self._add(self._reader.packed(digits))
            return self.cols
        self._add(self._reader.separate(first))
        return 1 + self._read_line(most - 1)

    def _read_line(self, most: int) -> int:
        count = 0
        while count < most and (values := self._lines.take(most - count)):
            self._add(self._reader.separate(values))
            count += len(values)
        return count

    def _read_column(self) -> None:
        first_line = self._lines.number
        while len(self.cells) < self._size:
            self._next_line()
            self._read_line(1)
            if self._lines.has_more():
                raise InputError(
                    f"row 1, on line {first_line}, has one value, but this line has more: "
                    f"expected {self.cols} on each line, or one on each"
                )

    def _add(self, cells: bytes) -> None:
        movers = cells.count(START)
        if movers + self._has_mover > 1:
            raise InputError("a second 3: exactly one cell must hold the mover")
        self._has_mover |= movers > 0
        self.cells += cells

    def _expect_another_case(self) -> None:
        """Values after a board that began its line are a long row, unless they are a case."""
        lines = self._lines
        with lines.lookahead():
            try:
                header = read_header(lines, "checkers") if len(lines.peek(3)) == 3 else None
                if header:
                    CheckersCase(lines, self._backend, header)  # raises unless a case follows
                    return
            except InputError:
                pass
        raise self._wrong_length("row 1", self._size, self.cols)

    def _wrong_length(self, what: str, count: int, expected: int) -> InputError:
        rest = self._lines.take_up_to(_MOST_COUNTED)
        for value in rest:
            if not is_number(value):
                return unexpected(f"the end of {what}", value)
        count += len(rest)
        more = "more than " if len(rest) == _MOST_COUNTED else ""
        swapped = "; are n and m swapped?" if what == "row 1" and count == self.rows else ""
        return InputError(
            f"{what} has {more}{counted(count, 'cell')}, expected {expected}{swapped}"
        )
