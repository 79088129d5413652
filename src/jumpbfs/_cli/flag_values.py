"""The text of a flag's value, read for argparse."""

import re
from argparse import ArgumentTypeError
from collections.abc import Sequence

from .._errors import quote

_LONGEST_NUMBER = 99  # digits
_WHOLE_NUMBER = rf"[+-]?[0-9]{{1,{_LONGEST_NUMBER}}}"
_NUMBER = rf"{_WHOLE_NUMBER}(\.[0-9]+)?([eE][+-]?[0-9]+)?|nan|NaN"
_RANGE = rf"{_WHOLE_NUMBER}\.\.{_WHOLE_NUMBER}"
_LONGEST_RANGE = 1 << 20


def whole(text: str, least: int = 0) -> int:
    if not (text.strip().isdecimal() and len(text) <= _LONGEST_NUMBER and int(text) >= least):
        raise ArgumentTypeError(f"expected a whole number from {least}, not {quote(text)}")
    return int(text)


def cost(text: str) -> float:
    try:
        number = int(text) if text.isdecimal() and len(text) <= _LONGEST_NUMBER else float(text)
        if number >= 0:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from 0, such as 2.5, not {quote(text)}")


def _parts(text: str, separator: str, least: int, most_parts: int, form: str) -> tuple[int, ...]:
    try:
        parts = tuple(whole(part, least) for part in text.lower().split(separator))
        if 2 <= len(parts) <= most_parts:
            return parts
    except ArgumentTypeError:
        pass
    raise ArgumentTypeError(f"expected {form}, not {quote(text)}")


def flat_size(text: str) -> tuple[int, ...]:
    return _parts(text, "x", 1, 2, "ROWSxCOLS, such as 6x9")


def board_size(text: str) -> tuple[int, ...]:
    return _parts(text, "x", 1, 3, "ROWSxCOLS, such as 6x9, or LAYERSxROWSxCOLS")


def cell(text: str) -> tuple[int, ...]:
    return _parts(text, ",", 0, 3, "ROW,COL counted from 0, such as 2,5, or LAYER,ROW,COL")


def symbols(text: str) -> list[str | int]:
    """A legend flag is numbers if it is numbers, ranges and commas, and otherwise characters."""
    parts = re.split(", *", text)
    if all(".." in part or re.fullmatch(_NUMBER, part) for part in parts):
        return [number for part in parts for number in _numbers(part)]
    return list(text[::2]) if re.fullmatch("[^,](,[^,])+", text) else [text]


def _numbers(text: str) -> Sequence[str | int]:
    if ".." not in text:
        return [int(text) if re.fullmatch(_WHOLE_NUMBER, text) else text]
    if not re.fullmatch(_RANGE, text):
        advice = "for fractions, apply the threshold first, and save the result as the board"
        raise ArgumentTypeError(f"expected a range of whole numbers, not {quote(text)}; {advice}")
    first, last = map(int, text.split(".."))
    if not 0 <= last - first < _LONGEST_RANGE:
        raise ArgumentTypeError(
            f"expected a rising range of at most 2^20 numbers, not {quote(text)}"
        )
    return range(first, last + 1)
