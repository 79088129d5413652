"""The lines above a grid: its size, a Moving AI header, and what is not the board."""

import re

from .._backends.layout import MOST_AREA
from .._errors import InputError, counted, quote
from .._text.numbers import read_number
from .._values import GOAL
from . import hints
from .fields import COMMA, Splitter, as_utf8, is_blank, is_numeral
from .legend import USUAL, Legend
from .looks import counts_up
from .text import Line, LineReader, check_length

_MOVING_AI_KEYS = {"type", "height", "width"}
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.I)
_WORD = re.compile(r"(?:[^\W\d_]|[\udc80-\udcff]){2,}")  # in any encoding
_FLOAT_WORDS = ("inf", "infinity", "nan")
_DIGIT = re.compile(r"\d")
_SAMPLE_LINES = 6  # a Moving AI header and a row, or the rows that show an index
_SAMPLE_LENGTH = 1 << 15


def check_size(cells: int) -> None:
    if cells > MOST_AREA:
        raise InputError(f"too many cells: the limit is 2^30 ({MOST_AREA:,})")


class Heading:
    """Takes lines off the top of a file, judging them by a sample of the lines that follow."""

    def __init__(self, lines: LineReader) -> None:
        self.size: tuple[int, int] | None = None
        self.is_moving_ai = self.has_index = False
        self.separator = ","
        self.skipped: list[str] = []
        self.last_line = 0  # the number of the last line taken
        self.sample: list[Line] = []  # every line that was read to judge by
        self._ahead: list[Line] = []  # those that are neither blank nor taken
        self._splitter = Splitter()
        length = 0
        for line in lines:
            self.sample.append(line)
            if not is_blank(line.text):
                self._ahead.append(line)
            length += len(line.text) + 1
            if line.is_preview or (length > _SAMPLE_LENGTH and len(self._ahead) >= _SAMPLE_LINES):
                break

    def take_from_board(self, legend: Legend, *, may_skip: bool, is_map: bool) -> None:
        keys = {self._fields(index)[0].lower() for index in range(len(self._ahead[:4]))}
        if is_map or len(keys & {"map", *_MOVING_AI_KEYS}) > 1:
            self._take_moving_ai()
            return
        if may_skip:
            self._skip_sep_line()
            if not legend.roles:
                self._skip_titles()
            if self._skip_pandas_header() or self._skip_wide_header():
                return
            if all(isinstance(symbol, str) for symbol in legend.named):
                self._skip_judge_lines()
        if self._has_two_numbers():
            self._take_size()

    def take_from_costs(self) -> None:
        self._skip_sep_line()
        self._skip_titles()
        # Unlike cells, any two numbers may be costs, so the rows must show that these are not.
        if not self._skip_pandas_header() and self._has_two_numbers() and self._width(1) > 2:
            self._take_size()

    def _fields(self, index: int = 0) -> list[str]:
        if index >= len(self._ahead):
            return []
        return list(self._splitter.split(self._ahead[index].text).symbols) or [""]

    def _width(self, index: int) -> int:
        fields = self._fields(index)
        return len(fields[0]) if len(fields) == 1 else len(fields)

    def _has_numbers(self, index: int = 0) -> bool:
        return all(is_numeral(field) for field in self._fields(index))

    def _has_two_numbers(self) -> bool:
        return len(self._fields()) == 2 and self._has_numbers()

    def _take(self, count: int = 1, skipped: str = "") -> None:
        check_length(self._ahead[count - 1])
        self.last_line = self._ahead[count - 1].number
        del self._ahead[:count]
        if skipped:
            self.skipped.append(skipped)

    def _take_size(self) -> None:
        sides = self._fields()
        self._take()
        self._set_size(sides, f"; {hints.TWO_NUMBERS}; {hints.SKIP_LINES}")

    def _set_size(self, sides: list[str], why: str = "") -> None:
        try:
            rows, cols = (read_number(as_utf8(side), "a size") for side in sides)
            if min(rows, cols) < 1:
                raise InputError(f"a board cannot be {rows} x {cols}")
            check_size(rows * cols)
        except InputError as error:
            raise InputError(error.args[0] + why, self.last_line) from None
        self.size = rows, cols

    def _take_moving_ai(self) -> None:
        header: dict[str, str] = {}
        while self._ahead:
            line, fields = self._ahead[0], [field.lower() for field in self._fields()]
            self._take()
            if fields == ["map"] and {"height", "width"} <= set(header):
                self.is_moving_ai = True
                self._set_size([header["height"], header["width"]])
                return
            if len(fields) != 2 or fields[0] not in _MOVING_AI_KEYS - set(header):
                expected = "a Moving AI header of type, height and width, and then 'map'"
                raise InputError(f"expected {expected}, found {quote(line.text)}", line.number)
            header[fields[0]] = fields[1]

    def _skip_sep_line(self) -> None:
        if self._ahead and (match := _SEP_LINE.fullmatch(self._ahead[0].text)):
            self.separator = match[1]
            self._splitter = Splitter(separator=self.separator)
            self._take(skipped="Excel's sep= line")

    def _skip_titles(self) -> None:
        count = next((i for i, line in enumerate(self._ahead) if not _has_words(line.text)), 0)
        if count and not any(self._is_as_wide(title.text, count) for title in self._ahead[:count]):
            self._take(count, f"the title {quote(self._ahead[0].text.strip())}")

    def _is_as_wide(self, title: str, first_untitled: int) -> bool:
        """Whether a title is as wide as the rows, or is a row with a word added."""
        index = min(first_untitled + 1, len(self._ahead) - 1)  # the first may be the size
        width, row_gap = self._width(index), self._splitter.split(self._ahead[index].text).gap
        fields, gap = self._splitter.split(title)
        if row_gap == "":
            drawings = [field for field in fields if len(field) > 1 and set(field) <= set(USUAL)]
            return width in map(len, [title.strip(), *drawings])
        cells = [field for field in fields if field in USUAL or is_numeral(field)]
        same_separator = (COMMA in (gap or "")) == (COMMA in (row_gap or ""))
        return same_separator and width in (len(fields), len(cells))

    def _skip_pandas_header(self) -> bool:
        names, row = self._fields(), self._fields(1)
        if row[:1] != ["0"] or not (names[0] == "" or self._ahead[0].text[0].isspace()):
            return False
        names = names[1:] if names[0] == "" else names
        are_labels = all(name and name not in USUAL and not is_numeral(name) for name in names)
        self.has_index = len(row) == len(names) + 1 > 1 and (counts_up(names) or are_labels)
        if self.has_index:
            self._take(skipped="the header and index that pandas writes")
        return self.has_index

    def _skip_wide_header(self) -> bool:
        names = self._fields()
        is_header = len(self._ahead) > 1 and len(names) > GOAL + 1 and counts_up(names)
        if is_header:
            self._take(skipped="the header 0, 1, 2, ...")
        return is_header

    def _skip_judge_lines(self) -> None:
        """Skip lines of numbers above a grid that holds no digit, as judges' problems have."""
        has_digit = [bool(_DIGIT.search(line.text)) for line in self._ahead]
        count = sum(has_digit)
        are_on_top = 0 < count < len(has_digit) and all(has_digit[:count])
        is_size = count == 1 and self._has_two_numbers()
        if not are_on_top or is_size or not all(map(self._has_numbers, range(count))):
            return
        # One last line is more likely a footer to a grid of numbers, unless they give its width.
        if count + 1 < len(has_digit) or str(self._width(count)) in self._fields():
            self._take(count, f"{counted(count, 'line')} of numbers")


def _has_words(text: str) -> bool:
    """Letters of the usual alphabet are cells, and inf and nan are costs."""
    words = (match[0] for match in _WORD.finditer(text))
    return any(set(word) - set(USUAL) and word.lower() not in _FLOAT_WORDS for word in words)
