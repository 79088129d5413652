"""The spellings of a whole number, and rows of cells made of them."""

from __future__ import annotations

from .._arguments import LARGEST
from .._errors import InputError, quote
from .lines import EMPTY_FIELD, LONGEST_TEXT, too_long

DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_MOST_DIGITS = len(str(LARGEST))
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


def _unsigned(text: bytes) -> bytes:
    return text[1:] if text.startswith((b"+", b"-")) else text


def _parts(value: bytes) -> tuple[bool, bytes, bytes, bytes] | None:
    """Whether a decimal number is negative, its digits before and after the point, its exponent."""
    text = unquote(value)
    mantissa, has_exponent, exponent = _unsigned(text).lower().partition(b"e")
    whole, has_point, fraction = mantissa.partition(b".")
    well_formed = (
        whole.isdigit()
        and (fraction.isdigit() or not has_point)
        and (_unsigned(exponent).isdigit() or not has_exponent)
        and len(exponent) < 10
        and len(value) <= LONGEST_TEXT
    )
    return (text.startswith(b"-"), whole, fraction, exponent) if well_formed else None


def is_number(value: bytes) -> bool:
    return _parts(value) is not None


def read_number(value: bytes, expected: str, *, is_cell: bool = False) -> int:
    """Read a whole number of either sign. One beyond 10^18 may come back as 10^19."""
    if value.isdigit() and len(value) < _MOST_DIGITS and not value.startswith(b"0"):
        return int(value)
    parts = _parts(value)
    if parts is None:
        # A quoted "1,000" has been split at its comma.
        is_grouped = value.count(b".") > 1 or value.startswith(b'"')
        is_grouped &= value.removeprefix(b'"').replace(b".", b"").isdigit()
        why = ": write it with no thousands separators" if is_grouped else ""
        raise unexpected(expected, value, why)
    negative, whole, fraction, exponent = parts
    if len(whole) > 1 and whole.startswith(b"0"):
        why = "" if is_cell else ": a leading zero may be a thousands group"
        raise unexpected(expected, value, why)
    digits = (whole + fraction).lstrip(b"0")
    significant = digits.rstrip(b"0")
    if not significant:
        return 0
    if len(fraction) == 3 and len(whole) <= 3 and not exponent and not is_cell:
        raise unexpected(expected, value, ": the point may mark a thousands group")
    zeros = len(digits) - len(significant) - len(fraction) + int(exponent or 0)
    if zeros < 0:
        raise unexpected(expected, value)
    fits = len(significant) + zeros <= _MOST_DIGITS
    number: int = int(significant) * 10**zeros if fits else 10 * LARGEST
    if number > _ROUNDED_ABOVE and (fraction or exponent) and not is_cell:
        raise unexpected(expected, value, ": it may be rounded, so write all its digits")
    return -number if negative else number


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
