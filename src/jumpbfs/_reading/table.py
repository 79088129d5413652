"""The rows below a header, whether of characters, numbers or costs."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

from .._errors import InputError, advised, counted, quote
from .fields import PACKED, Splitter, Symbols, characters, filled, is_numeral
from .header import SKIP, TWO_NUMBERS, Header
from .legend import as_symbol
from .translator import UNKNOWN, Translator
from .values import check_size

Convert = Callable[[Symbols], Any]  # to a buffer with an item for each cell
_ENOUGH_ROWS = 1000  # to choose the message for a file that will be refused in any case
_MOST_SKIPPED = 5  # lines that a refusal may advise skipping


class Table:
    """Each row as the buffer that `convert` makes of its symbols, and how the rows were laid out.

    Rows are converted as they are split, since a str for each cell would take far more memory.
    A tall text repeats its lines, so Python works once for each distinct line, and not each row.
    """

    def __init__(
        self, header: Header, translator: Translator, convert: Convert, *, is_board: bool
    ) -> None:
        self.header, self.translator, self.is_board = header, translator, is_board
        self.is_literal = " " in translator.legend.named  # Then every character is a cell.
        self.gaps: set[str] = set()
        self.distinct: dict[str, Any] = {}  # each line that holds a row, and that row
        self._splitter = Splitter(translator.legend.named, header.separator)
        below = header.lines[header.top :]
        lines = dict.fromkeys(below)
        indents = (len(line) - len(line.lstrip("\t")) for line in lines if line.strip())
        # Tabs that begin only some rows are empty fields.
        self._indent = (first := next(indents, 0)) and min([first, *indents])
        self._cols = header.size[1] if header.size else None
        self._firsts: dict[str, str] = {}  # the first symbol of each of those lines
        for line in filter(None, lines):
            symbols, gaps = self.split(line)
            if not symbols:
                continue
            try:
                self.distinct[line] = convert(symbols[1:] if header.column_names else symbols)
            except InputError as error:
                error.line = header.top + below.index(line) + 1
                raise advised(error, self.advice_to_skip(error.line)) from None
            self._firsts[line], self._cols = symbols[0], self._cols or len(self.distinct[line])
            self.gaps |= gaps
            if len(self.distinct) == _ENOUGH_ROWS and UNKNOWN in translator.seen.values():
                del below[below.index(line) + 1 :]
                break
        # Each row has the number of its line.
        self.numbers: Sequence[int] = range(header.top + 1, header.top + 1 + len(below))
        if len(self.distinct) < len(lines):  # Some lines hold no row.
            self.numbers = list(compress(self.numbers, map(self.distinct.__contains__, below)))
            below = list(filter(self.distinct.__contains__, below))
        self.rows = list(map(self.distinct.__getitem__, below))
        self.widths = list(map(len, self.rows))
        if header.column_names:
            self._check_index()
        if self.is_literal and self.rows and not self.line(self.numbers[-1]).strip(" "):
            self._drop_last_spaces()

    def line(self, number: int) -> str:
        return self.header.lines[number - 1]

    @property
    def text(self) -> str:
        """The distinct lines of the rows."""
        return "\n".join(self.distinct)

    @property
    def blank_lines(self) -> list[int]:
        """The numbers of those that stand between rows."""
        span = range(self.numbers[0], self.numbers[-1] + 1)
        return sorted(set(span).difference(self.numbers)) if len(span) > len(self.numbers) else []

    def split(self, line: str) -> tuple[Symbols, set[str]]:
        """The symbols of one line, with its index if it has one, and the gaps between them."""
        if self.is_literal:
            return characters(line), {PACKED}
        fields, gaps = self._splitter.split(line[self._indent :])
        is_packed = gaps == {PACKED} and self._is_packed(fields[0])
        return characters(fields[0]) if is_packed else fields, gaps

    def symbols(self, number: int) -> Symbols:
        return self.split(self.line(number))[0]

    def first_column(self, rows: int | None = None) -> list[str]:
        return [self._firsts[self.line(number)] for number in self.numbers[:rows]]

    def advice_to_skip(self, at_fault: int) -> str:
        """The option that drops this line, if neither it nor any above it could be a row."""
        header = self.header
        is_known = header.is_moving_ai or header.column_names or header.skip_lines is not None
        if is_known or not header.is_alone:
            return ""
        numbers = filled(header.lines, 1)
        lines = list(map(self.line, numbers))
        for index, number in enumerate(numbers[: _MOST_SKIPPED + 1]):
            if self._may_be_row(lines[index], lines[index + 1 :]):
                advice = f"if the grid begins on line {number}, {SKIP.format(number - 1)}"
                return advice if number > at_fault else ""
        return ""

    def overhanging_rows(self) -> list[int]:
        """Where the space is named and rows are unequal: those with spaces past all else."""
        widths = {*self.widths, *([0] if self.blank_lines else [])}
        if not self.is_literal or self.header.size or len(widths) == 1:
            return []
        furthest = max(self._drawn_widths())
        return [n for n, width in zip(self.numbers, self.widths, strict=True) if width > furthest]

    def fill_out(self, space: bytes) -> None:
        """Where the space is named: give back the spaces that an editor trims, and drop strays."""
        if not self.blank_lines and set(self.widths) == {self._cols}:
            return
        size, drawn = self.header.size, self._drawn_widths()
        cols = size[1] if size else max(drawn if self.overhanging_rows() else self.widths)
        rows = dict(zip(self.numbers, zip(self.rows, drawn, strict=True), strict=True))
        self.numbers = range(self.numbers[0], self.numbers[-1] + 1)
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
        rows = size[0] if size else len(self.rows)
        if misfits := set(self.widths[: rows + 1]) - {cols}:
            row = next(row for row, width in enumerate(self.widths) if width in misfits)
            authority = f"the header says {cols}{hint}" if size else f"row 1 has {cols}"
            cause = f"row {row + 1} has {counted(self.widths[row], 'cell')}, but {authority}"
            above = self.numbers[row - 1] if row else self.header.top
            raise advised(InputError(cause, self.numbers[row]), self.advice_to_skip(above))
        if len(self.rows) > rows:
            raise InputError(f"more rows than the header's {rows}{hint}", self.numbers[rows])
        if len(self.rows) < rows:
            found = f"{counted(len(self.rows), 'row')} of the header's {rows}"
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
            self.numbers = self.numbers[:-1]
            del self.rows[-1], self.widths[-1]

    def _check_index(self) -> None:
        column = self.first_column()
        for row, (number, found) in enumerate(zip(self.numbers, column, strict=True)):
            if found != str(expected := row + (column[0] == "1")):
                raise InputError(f"expected the index {expected}, found {quote(found)}", number)

    def _measures(self, line: str) -> set[tuple[str, int]]:
        """Separators are counted too, since a stray space would make two cells of one."""
        gaps = {(gap, line.count(gap)) for gap in ",;\t" if gap in line.strip(",;\t")}
        return {("cells", len(self.split(line)[0])), ("characters", len(characters(line))), *gaps}

    def _may_be_row(self, line: str, below: list[str]) -> bool:
        """Whether it is as wide as the last row, and can be read or has a symbol of those below."""
        symbols = self.split(line)[0]
        # The very last line may be a footer, or cut short, so the one above it counts too.
        is_as_wide = any(self._measures(line) & self._measures(end) for end in below[-2:] or [line])
        if not (is_as_wide or self.is_literal):  # Where the space is named, any width will do.
            return False
        if not self.is_board:
            return any(not isinstance(as_symbol(field), str) for field in symbols)
        if UNKNOWN not in Translator(self.translator.legend).row(symbols):
            return True
        own = set(map(as_symbol, {*symbols, *(line if PACKED in self.gaps else "")}))
        others = (set(self.split(other)[0]) for other in dict.fromkeys(below))
        return any(not own.isdisjoint(map(as_symbol, other)) for other in others)

    def _is_packed(self, field: str) -> bool:
        """A lone field has a cell in each character, unless it is one number such as -1 or 2.0."""
        if self.is_board and self._cols not in (None, 1):
            return True
        if field.isdigit():
            return not self.header.size or self._cols != 1
        if not self.is_board or not is_numeral(field):
            return self.is_board
        named = self.translator.legend.named
        return any(sign in named for sign in field) or not float(field).is_integer()
