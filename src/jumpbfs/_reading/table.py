"""The rows below a header, whether of characters, numbers or costs."""

from collections.abc import Callable
from functools import cached_property

from .._errors import InputError, counted, quote
from .fields import PACKED, Splitter, Symbols, characters, is_numeral
from .header import TWO_NUMBERS, Header
from .translator import UNKNOWN, Translator
from .values import check_size

Convert = Callable[[Symbols], bytes]
_ENOUGH_ROWS = 1000  # to choose the message for a file that will be refused in any case


class Table:
    """Each row as the bytes that `convert` makes of its symbols, and how the rows were laid out.

    Rows are converted as they are split, since a str for each cell would take far more memory.
    """

    def __init__(
        self, header: Header, translator: Translator, convert: Convert, *, is_board: bool
    ) -> None:
        self.header, self.translator, self.is_board = header, translator, is_board
        self.is_literal = " " in translator.legend.named  # Then every character is a cell.
        self.numbers: list[int] = []  # of the lines that hold the rows
        self.rows: list[bytes] = []
        self.widths: list[int] = []
        self.first_column: list[str] = []
        self.gaps: set[str] = set()
        self._splitter = Splitter(translator.legend.named, header.separator)
        below = header.lines[header.top :]
        indents = (len(line) - len(line.lstrip("\t")) for line in below if line.strip())
        self._indent = min(indents, default=0)  # Other tabs that begin a row are empty fields.
        for number, line in enumerate(below, header.top + 1):
            if line:
                self._add(number, convert)
            if len(self.rows) == _ENOUGH_ROWS and UNKNOWN in translator.seen.values():
                break
        if self.is_literal and self.rows and not self.line(self.numbers[-1]).strip(" "):
            self._drop_last_spaces()

    def line(self, number: int) -> str:
        return self.header.lines[number - 1]

    @cached_property
    def text(self) -> str:
        return "\n".join(map(self.line, self.numbers))

    @cached_property
    def blank_lines(self) -> list[int]:
        """The numbers of those that stand between rows."""
        return sorted(set(range(self.numbers[0], self.numbers[-1])).difference(self.numbers))

    def split(self, number: int) -> tuple[Symbols, set[str]]:
        """The symbols of one line, with its index if it has one, and the gaps between them."""
        if self.is_literal:
            return characters(self.line(number)), {PACKED}
        fields, gaps = self._splitter.split(self.line(number)[self._indent :])
        is_packed = gaps == {PACKED} and self._is_packed(fields[0])
        return characters(fields[0]) if is_packed else fields, gaps

    def overhanging_rows(self) -> list[int]:
        """Where the space is named and rows are unequal: those with spaces past all else."""
        widths = {*self.widths, *([0] if self.blank_lines else [])}
        if not self.is_literal or self.header.size or len(widths) == 1:
            return []
        furthest = max(self._drawn_widths())
        return [n for n, width in zip(self.numbers, self.widths, strict=True) if width > furthest]

    def fill_out(self, space: bytes) -> None:
        """Where the space is named: give back the spaces that an editor trims, and drop strays."""
        size, drawn = self.header.size, self._drawn_widths()
        cols = size[1] if size else max(drawn if self.overhanging_rows() else self.widths)
        rows = dict(zip(self.numbers, zip(self.rows, drawn, strict=True), strict=True))
        self.numbers = list(range(self.numbers[0], self.numbers[-1] + 1))
        check_size(len(self.numbers) * cols)
        found = (rows.get(number, (b"", 0)) for number in self.numbers)
        self.rows = [row[: max(cols, width)].ljust(cols, space) for row, width in found]
        self.widths = list(map(len, self.rows))

    def rectangle(self) -> bytearray:
        """All the rows in turn, once it is checked that they fit each other and the size."""
        size = self.header.size
        cols = size[1] if size else self.widths[0]
        is_in_doubt = self.widths[-1] == 2 and self.is_board and not self.header.is_moving_ai
        hint = f"; {TWO_NUMBERS}" * is_in_doubt
        for row, (number, width) in enumerate(zip(self.numbers, self.widths, strict=True), 1):
            if width != cols:
                authority = f"the header says {cols}{hint}" if size else f"row 1 has {cols}"
                raise InputError(f"row {row} has {counted(width, 'cell')}, but {authority}", number)
            if size and row > size[0]:
                raise InputError(f"more rows than the header's {size[0]}{hint}", number)
        if size and len(self.rows) < size[0]:
            found = f"{counted(len(self.rows), 'row')} of the header's {size[0]}"
            raise InputError(f"the input ends after {found}{hint}", len(self.header.lines))
        check_size(len(self.rows) * cols)
        return bytearray().join(self.rows)

    def _drawn_widths(self) -> list[int]:
        return [len(characters(self.line(number).rstrip(" "))) for number in self.numbers]

    def _drop_last_spaces(self) -> None:
        """A last line of spaces is no row if it is short, or beyond the size."""
        size, others = self.header.size, set(self.widths[:-1])
        if size:
            is_spare = self.numbers[-1] - self.numbers[0] >= size[0]
        else:
            is_spare = self.widths[-1] < max(others if len(others) == 1 else self._drawn_widths())
        if is_spare:
            del self.numbers[-1], self.rows[-1], self.widths[-1]

    def _add(self, number: int, convert: Convert) -> None:
        symbols, gaps = self.split(number)
        if not symbols:
            return
        if self.header.column_names:
            index = str(int(self.first_column[0]) + len(self.rows)) if self.rows else symbols[0]
            if symbols[0] != index:
                raise InputError(f"expected the index {index}, found {quote(symbols[0])}", number)
        self.first_column.append(symbols[0])
        symbols = symbols[bool(self.header.column_names) :]
        try:
            self.rows.append(convert(symbols))
        except InputError as error:
            raise InputError(error.args[0], number) from None
        self.numbers.append(number)
        self.widths.append(len(symbols))
        self.gaps |= gaps

    def _is_packed(self, field: str) -> bool:
        """A lone field has a cell in each character, unless it is one number such as -1 or 2.0."""
        size = self.header.size
        cols = size[1] if size else self.widths[0] if self.widths else None
        if field.isdigit():
            return not size or cols != 1
        if not self.is_board or cols not in (None, 1) or not is_numeral(field):
            return self.is_board
        named = self.translator.legend.named
        return any(sign in named for sign in field) or not float(field).is_integer()
