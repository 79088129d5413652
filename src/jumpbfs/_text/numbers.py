"""The spellings of a whole number, and rows of cells made of them."""

from __future__ import annotations

from .._arguments import LARGEST
from .._errors import InputError, quote
from .lines import EMPTY_FIELD, LONGEST_TEXT, too_long

DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_MOST_DIGITS = len(str(LARGEST))
_NUMBER = rb"[+-]?\d+(\.\d+)?([eE][+-]?\d{1,8})?"
_ROUNDED_ABOVE = 10**11  # where spreadsheets turn to six digits and an exponent


def unquote(value: bytes) -> bytes:
    return value[1:-1] if len(value) > 2 and value[:1] == value[-1:] == b'"' else value


def unexpected(expected: str, value: bytes, why: str = "") -> InputError:
    if value == EMPTY_FIELD:
        return InputError(f"expected {expected}, found an empty field")
    if len(value) > LONGEST_TEXT:
        return too_long("a value", value)
    if b"\0" in value:
        why = ": is this a binary file, or UTF-16 without a byte order mark?"
    return InputError(f"expected {expected}, found {quote(value)}{why}")


def is_number(value: bytes) -> bool:
    if value.isdigit():
        return len(value) <= LONGEST_TEXT
    import re  # slow to import, and most files have only plain digits

    return len(value) <= LONGEST_TEXT and bool(re.fullmatch(_NUMBER, unquote(value)))


def read_number(value: bytes, expected: str, *, is_cell: bool = False) -> int:
    """Read a whole number of either sign. One beyond 10^18 may come back as 10^19."""
    if value == b"0" or (value.isdigit() and len(value) < _MOST_DIGITS and value[:1] != b"0"):
        return int(value)
    import re
    from decimal import Decimal

    text = unquote(value).lstrip(b"+-")
    if not is_number(value):
        is_grouped = re.fullmatch(
            rb'"[\d.]+|\d*(\.\d*){2,}', value
        )  # "1,000" is split at its comma.
        raise unexpected(
            expected, value, ": write it with no thousands separators" * bool(is_grouped)
        )
    if re.match(rb"0\d", text):
        raise unexpected(
            expected, value, ": a leading zero may be a thousands group" * (not is_cell)
        )
    number = Decimal(unquote(value).decode())
    if number and not is_cell and re.fullmatch(rb"\d{1,3}\.\d{3}", text):
        raise unexpected(expected, value, ": the point may mark a thousands group")
    if number != number.to_integral_value():
        raise unexpected(expected, value)
    if number.copy_abs() > _ROUNDED_ABOVE and not text.isdigit() and not is_cell:
        raise unexpected(expected, value, ": it may be rounded, so write all its digits")
    return int(min(number.copy_abs(), Decimal(10 * LARGEST)).copy_sign(number))


class CellReader:
    """Turns values into cells, allowing only some digits."""

    def __init__(self, digits: bytes, expected: str) -> None:
        self._digits = digits
        self._expected = expected
        self._known: dict[bytes, int] = {}

    def packed(self, digits: bytes) -> bytes:
        stray = digits.translate(None, self._digits)
        if stray:
            raise unexpected(self._expected, stray[:1])
        return digits.translate(DIGIT_VALUES)

    def separate(self, values: list[bytes]) -> bytes:
        digits = b"".join(values)
        if len(digits) == len(values):
            return self.packed(digits)
        try:
            return bytes(map(self._known.__getitem__, values))
        except KeyError:
            # Only this call's spellings are kept, so that odd ones cannot pile up.
            self._known = {value: self._cell(value) for value in dict.fromkeys(values)}
            return bytes(map(self._known.__getitem__, values))

    def _cell(self, value: bytes) -> int:
        number = read_number(value, self._expected, is_cell=True)
        if not 0 <= number <= 9 or ord("0") + number not in self._digits:
            raise unexpected(self._expected, value)
        return number
