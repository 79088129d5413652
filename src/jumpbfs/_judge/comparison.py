"""Someone's answers held against ours, number by number, as both stream past.

Both texts are brought to one form, with a single space after every number. Where they agree, they
are then compared as bytes, and no number is looked at by itself.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from .._errors import quote
from .._text.lines import EMPTY_FIELD, Lines
from .._text.numbers import is_number, unquote

_SPACING = b" \t,;\r\n"
_TO_SPACES = bytes.maketrans(_SPACING, b" " * len(_SPACING))
_TO_PLAIN_CSV = bytes.maketrans(b";\r", b",\n")
_PART_SIZE = 1 << 16
_CASE_END = b"\n\n"


class Difference(Exception):
    """The answers differ. The message says where and how."""


class RunOn(Difference):
    """The answers to every case agree, but more follow."""


def _is_plain(lines: bytes) -> bool:
    """Whether these lines hold only digits and separators, with no field that may be empty."""
    if lines.translate(None, b"0123456789" + _SPACING):
        return False
    if b"," not in lines and b";" not in lines:
        return True
    fields = b"\n" + lines.translate(_TO_PLAIN_CSV, b" \t")
    return b",," not in fields and b"\n," not in fields


def _single_spaced(lines: bytes) -> bytes:
    text = lines.translate(_TO_SPACES)
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.lstrip(b" ")


def read_numbers(lines: Lines) -> bytes:
    """Take some more values, each followed by one space. Gives none only at the input's end."""
    source = lines.source
    if lines.between_lines():
        block = bytes(source.data[source.position : max(source.position, source.lines_end)])
        if _is_plain(block):
            lines.skip_scanned(source.position + len(block), len(block.splitlines()))
            if numbers := _single_spaced(block):
                return numbers
    # Any other spelling goes through the reader of judge input, a line at a time.
    values: list[bytes] = []
    while len(values) < _PART_SIZE and (lines.has_more() or lines.next_line()):
        values += lines.take(_PART_SIZE)
        if source.position >= source.lines_end:
            break
    return b" ".join([*values, b""])


@lru_cache(maxsize=1 << 12)
def _is_same_number(ours: bytes, theirs: bytes) -> bool:
    return is_number(theirs) and Decimal(unquote(theirs).decode()) == int(ours)


def _shown(value: bytes) -> str:
    if value == EMPTY_FIELD:
        return "an empty field"
    return value.decode() if len(value) < 50 and is_number(value) else quote(value)


class Comparison:
    """Give `compare` our answers, with a blank line after each case, and then call `finish`."""

    def __init__(self, read_theirs: Callable[[], bytes]) -> None:
        self._read_theirs = read_theirs
        self._theirs = bytearray()  # read, but not yet compared
        self._cases = self._rows = 0  # that agreed; the rows are those of the case in hand

    def compare(self, answers: bytes | memoryview) -> None:
        """Compare some whole rows, or raise Difference."""
        rows = bytes(answers)
        ours = rows.replace(_CASE_END, b"\n").translate(_TO_SPACES)
        while len(self._theirs) < len(ours) and self._read_more():
            pass
        if self._theirs.startswith(ours):
            del self._theirs[: len(ours)]
        else:
            self._compare_values(rows)
        self._pass(rows)

    def finish(self) -> None:
        if extra := self._take(1):
            raise RunOn(f"the answers run on: found {_shown(extra[0])} after the last case")

    def _read_more(self) -> bool:
        more = self._read_theirs()
        self._theirs += more
        return bool(more)

    def _take(self, most: int) -> list[bytes]:
        """Take their next values: fewer than `most` only at the end."""
        values: list[bytes] = []
        while len(values) < most and (self._theirs or self._read_more()):
            *taken, rest = bytes(self._theirs).split(b" ", most - len(values))
            values += taken
            self._theirs = bytearray(rest)
        return values

    def _pass(self, rows: bytes) -> None:
        """Move the place on, past rows that agreed."""
        if ended := rows.count(_CASE_END):
            self._cases, self._rows = self._cases + ended, 0
        self._rows += rows.rpartition(_CASE_END)[2].count(b"\n")

    def _compare_values(self, rows: bytes) -> None:
        """The texts differ, but perhaps only in how they spell a number, such as 2 and 2.0."""
        ours = rows.split()
        theirs = self._take(len(ours))
        agreed = list(map(_is_same_number, ours, theirs))
        if not all(agreed):
            at = agreed.index(False)
            found = f"expected {_shown(ours[at])}, found {_shown(theirs[at])}"
            raise Difference(f"{self._place(rows, at)}: {found}")
        if (at := len(theirs)) < len(ours):
            due = f"{self._place(rows, at)}, where {_shown(ours[at])} is due"
            raise Difference(f"the answers end early, at {due}")

    def _place(self, rows: bytes, index: int) -> str:
        """Name the place of one of the numbers in `rows`."""
        rest = rows.split(None, index)[-1]
        before = rows[: len(rows) - len(rest)]
        self._pass(before)
        case, row = self._cases + 1, self._rows + 1
        column = before.rpartition(b"\n")[2].count(b" ") + 1
        is_whole_answer = row == column == 1 and rest.lstrip(b"0123456789").startswith(_CASE_END)
        return f"case {case}" if is_whole_answer else f"case {case}, row {row}, column {column}"
