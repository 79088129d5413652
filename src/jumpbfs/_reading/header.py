"""The lines above a grid that say what they are: a format's header, a size or a title."""

import re
from collections.abc import Sequence
from itertools import takewhile

from .._errors import InputError, counted, quote, warn
from .._values import GOAL, Cell
from .fields import BOOLS, PACKED, Splitter, filled, is_numeral
from .legend import USUAL, Legend, as_symbol, is_fraction
from .values import MAY_BE_COSTS, check_size

TWO_NUMBERS = "a first line of two numbers is rows and columns, so a grid two wide needs one"
SKIP = "give skip_lines={0} (--skip-lines {0})"
MOVING_AI_HEADER = "a Moving AI header of type, height and width, and then 'map'"
_MOVING_AI_KEYS = "type|height|width"
_ESRI_KEYS = "ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|d[xy]|nodata_value"
_MOST_TITLES = 1000
DIGIT = re.compile(r"\d|\b(?:true|false)\b", re.I)  # These words stand for 1 and 0.
_NUMBER_WORDS = {"inf", "infinity", "nan", *BOOLS}
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.I)
_WORD = re.compile(r"(?:[^\W\d_]|[\udc80-\udcff]){2,}")  # in any encoding


class Header:
    """Takes lines off the top of a text. The grid is what is left: `lines[top:]`."""

    def __init__(self, lines: list[str], skip_lines: int | None, *, is_alone: bool = True) -> None:
        self.lines, self.top, self.skip_lines = lines, skip_lines or 0, skip_lines
        self.is_alone = is_alone  # `skip_lines` is not for costs that go with a board.
        self.may_skip = skip_lines is None  # and so may doubt whether the rest is one grid
        self.size: Cell | None = None
        self.is_moving_ai = False
        self.column_names: list[str] = []  # from pandas or R, which also number each row
        self.esri: dict[str, str] = {}
        self.skipped: list[str] = []
        sep_line = _SEP_LINE.fullmatch(lines[0])
        self.separator = sep_line[1] if sep_line else ","
        self._split = Splitter(separator=self.separator).split
        self._ahead = filled(lines[self.top :], self.top)
        if sep_line and self.may_skip:
            self._take(1, "Excel's sep= line")

    def take_esri(self) -> float | None:
        """Take the header of an ESRI ASCII grid, if this is one, and return its NODATA value."""
        values = self._values_of(_ESRI_KEYS)
        if not {"nrows", "ncols"} <= values.keys():
            return None
        self.esri = values
        self._take(len(values))
        self._set_size([values["nrows"], values["ncols"]])
        nodata = as_symbol(values.get("nodata_value", "-9999"))
        if isinstance(nodata, str):
            raise InputError(f"expected a number as NODATA_value, found {quote(nodata)}", self.top)
        return nodata

    def take_from_board(self, legend: Legend) -> None:
        keys = {key.lower() for index in range(4) for key in self.fields(index)[:1]}
        if sum(bool(re.fullmatch(f"map|{_MOVING_AI_KEYS}", key)) for key in keys) > 1:
            return self._take_moving_ai()
        if self.may_skip:
            is_plain = not legend.roles
            is_table = " " not in legend.named and self._skip_above_table(has_titles=is_plain)
            if is_table or (is_plain and self._skip_wide_header()):
                return None
            if all(isinstance(symbol, str) for symbol in legend.named):
                self._skip_judge_lines()
        return self._take_size() if self._has_two_numbers() else None

    def take_from_costs(self, shape: Cell | None) -> None:
        """Unlike cells, any two numbers may be costs, so the rows or the board must tell."""
        if (
            self.may_skip and self._skip_above_table(has_titles=True)
        ) or not self._has_two_numbers():
            return
        given, rows = tuple(map(as_symbol, self.fields())), len(self._ahead) - 1
        if len(self.fields(1)) not in (0, 2) or given == shape == (rows, 2):
            self._take_size()

    def note_skipped(self) -> None:
        if self.skipped:
            warn(f"skipped what is not the grid: {'; '.join(self.skipped)}")

    def fields(self, index: int = 0) -> list[str]:
        """Those of a line that is neither blank nor taken."""
        return list(self._split(self._line(index))[0])

    def _line(self, index: int) -> str:
        return self.lines[self._ahead[index]] if index < len(self._ahead) else ""

    def _width(self, index: int) -> int:
        fields = self.fields(index)
        return len(fields[0]) if len(fields) == 1 else len(fields)

    def _has_two_numbers(self) -> bool:
        return len(fields := self.fields()) == 2 and all(map(is_numeral, fields))

    def _take(self, count: int, skipped: str = "") -> None:
        if count:
            self.top, self._ahead = self._ahead[count - 1] + 1, self._ahead[count:]
        self.skipped += [skipped] if skipped else []

    def _take_size(self) -> None:
        sides = self.fields()
        self._take(1)
        self._set_size(sides, f"; {TWO_NUMBERS}{MAY_BE_COSTS * any(map(is_fraction, sides))}")

    def _set_size(self, sides: list[str], why: str = "") -> None:
        rows, cols = map(as_symbol, sides)
        if isinstance(rows, str) or isinstance(cols, str) or not (rows % 1 == cols % 1 == 0):
            raise InputError(f"expected a size, found {quote(' '.join(sides))}{why}", self.top)
        if min(rows, cols) < 1:
            raise InputError(f"a board cannot be {rows:g} x {cols:g}{why}", self.top)
        check_size(rows * cols, self.top)
        self.size, self.may_skip = (int(rows), int(cols)), False

    def _take_moving_ai(self) -> None:
        values = self._values_of(_MOVING_AI_KEYS)
        self._take(len(values))
        last = self._line(0)
        self._take(bool(last))
        if last.strip(' \t,;"').lower() != "map" or not {"height", "width"} <= values.keys():
            raise InputError(f"expected {MOVING_AI_HEADER}, found {quote(last)}", self.top)
        self.is_moving_ai = True
        self._set_size([values["height"], values["width"]])

    def _values_of(self, keys: str) -> dict[str, str]:
        """Those on the next lines that are each one of these keys and then a value."""
        lines = ([field.lower() for field in self.fields(index)] for index in range(9))
        pairs = takewhile(lambda pair: len(pair) > 1 and re.fullmatch(keys, pair[0]), lines)
        return {key: ",".join(value) for key, *value in pairs}

    def _skip_above_table(self, *, has_titles: bool) -> bool:
        """Returns whether the header of pandas or R was among what is skipped."""
        lines = map(self.lines.__getitem__, self._ahead[:_MOST_TITLES])
        count = next((i for i, line in enumerate(lines) if not _has_words(line)), 0)
        titles = count - bool(count and self._column_names(count - 1))
        if has_titles and titles and not self._is_any_as_wide(titles, count):
            self._take(titles, f"the title {quote(self._line(0).strip())}")
        self.column_names = self._column_names(0)
        if self.column_names:
            self._take(1, "the header and index that pandas or R writes")
        return bool(self.column_names)

    def _is_any_as_wide(self, titles: int, first_untitled: int) -> bool:
        """Whether a title is as wide as the rows, or is a row with a word added."""
        index = min(first_untitled + 1, len(self._ahead) - 1)  # The first may be the size.
        width, row_gaps = self._width(index), self._split(self._line(index))[1]
        for title in map(self.lines.__getitem__, self._ahead[:titles]):
            fields, gaps = self._split(title)
            cells = [
                field
                for field in fields
                if set(field) <= set(USUAL) or is_numeral(field) or field.lower() in BOOLS
            ]
            if row_gaps == {PACKED}:
                widths = [len(title.strip()), *(len(cell) for cell in cells if len(cell) > 1)]
            else:
                is_parted_alike = "".join(gaps).strip(" ") == "".join(row_gaps).strip(" ")
                widths = [len(fields), len(cells)] if is_parted_alike else []
            if width in widths:
                return True
        return False

    def _column_names(self, index: int) -> list[str]:
        """Both pandas and R leave the first name empty, and number the rows under it."""
        line, row = self._line(index), self.fields(index + 1)
        names = self.fields(index)
        if len(names) > len(row):  # A name may hold spaces.
            names = [name.strip('" ') for name in re.split("[,;\t]", line.rstrip(",;\t "))]
        if row[:1] not in (["0"], ["1"]) or not (names[:1] == [""] or line[:1].isspace()):
            return []
        names = names[1:] if names[:1] == [""] else names
        are_labels = any(name not in USUAL and not is_numeral(name) for name in names)
        is_header = all(names) and (are_labels or counts_up(names, (0, 1)))
        return names if is_header and len(row) == len(names) + 1 else []

    def _skip_wide_header(self) -> bool:
        names = self.fields()
        is_header = len(self._ahead) > 1 and counts_up(names, (0, 1))
        if is_header := is_header and len(names) - (as_symbol(names[0]) == 0) > GOAL:
            self._take(1, f"the header {', '.join(names[:3])}, ...")
        return is_header

    def _skip_judge_lines(self) -> None:
        """Skip lines of numbers above a grid that holds no digit, as judges' problems have."""
        if not self._ahead or DIGIT.search(self._line(-1)):
            return
        has_digit = (DIGIT.search(self.lines[i]) for i in self._ahead)
        count = next((i for i, digit in enumerate(has_digit) if not digit), 0)
        if not count or (count == 1 and self._has_two_numbers()) or any(has_digit):
            return
        fields = (self._split(self.lines[i])[0] for i in self._ahead[:count])
        # One last line is more likely a footer to a grid of numbers, unless they give its width.
        is_grid = count + 1 < len(self._ahead) or str(self._width(count)) in self.fields()
        if is_grid and all(is_numeral(field) for line in fields for field in line):
            self._take(count, f"{counted(count, 'line')} of numbers")


def counts_up(fields: Sequence[str], firsts: tuple[int, ...]) -> bool:
    """Whether these are consecutive numbers, from one of `firsts`."""
    return any(all(as_symbol(f) == n for n, f in enumerate(fields, first)) for first in firsts)


def _has_words(line: str) -> bool:
    """Letters of the usual alphabet are cells, and inf, nan, True and False are numbers."""
    words = (match[0] for match in _WORD.finditer(line))
    return any(set(word) - set(USUAL) and word.lower() not in _NUMBER_WORDS for word in words)
