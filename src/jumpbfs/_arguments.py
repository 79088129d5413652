"""Checks of the plain arguments: whole numbers, amounts, cells and offsets."""

from __future__ import annotations

import sys
from operator import index

from ._errors import JumpBFSError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._values import Cell

# No side, coordinate or offset is larger, so a sum of two fits 64 bits.
LARGEST = 10**18


def show(number: int) -> str:
    """Python refuses to print an int of thousands of digits."""
    return str(number) if abs(number) < 10**40 else f"a number of {number.bit_length()} bits"


def whole_number(value: Any, name: str, least: int | None = None) -> int:
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if least is not None and number < least:
        raise JumpBFSError(f"{name} must be at least {least}, not {show(number)}")
    return number


def amount(value: Any, name: str) -> int | float:
    """A number from 0 up, infinity included. A whole float becomes an int."""
    number: int | float
    try:
        number = index(value)
    except TypeError:
        is_single = hasattr(value, "__float__") and not getattr(value, "ndim", 0)
        if not is_single or getattr(value, "imag", 0) != 0:
            raise TypeError(f"{name} must be a number, not {type(value).__name__}") from None
        number = float(value)
    if not number >= 0:  # which NaN is not either
        shown = show(number) if isinstance(number, int) else number
        raise JumpBFSError(f"{name} must be a number from 0, not {shown}")
    return int(number) if isinstance(number, float) and number.is_integer() else number


def finite_cost(value: Any, name: str) -> int | float:
    cost = amount(value, name)
    if cost > sys.float_info.max:
        raise JumpBFSError(f"{name} must be finite, and at most {sys.float_info.max:.3g}")
    return cost


def coordinates(value: Any, name: str, lengths: tuple[int, ...] = (2, 3)) -> Cell:
    """A cell or an offset, with one of these numbers of parts."""
    is_unordered = isinstance(value, (str, bytes, set, frozenset, dict))
    if is_unordered or not hasattr(value, "__len__"):
        raise TypeError(f"{name} must be {_ints(lengths)}, not {type(value).__name__}")
    if len(value) not in lengths:
        raise JumpBFSError(f"{name} must be {_ints(lengths)}, but its length is {len(value)}")
    try:
        parts = tuple(map(index, value))
    except TypeError:  # The slow way names the fault.
        parts = tuple([whole_number(part, f"each part of {name}") for part in value])
    if max(map(abs, parts)) > LARGEST:
        raise JumpBFSError(f"{name} ({', '.join(map(show, parts))}) is beyond the limit of 10^18")
    return parts


def _ints(lengths: tuple[int, ...]) -> str:
    if len(lengths) > 1:
        return "two or three ints"
    return "a pair of ints" if lengths == (2,) else "three ints"


def in_three_axes(parts: Cell, filler: int = 0) -> Cell:
    """A 2-D board is a volume of one layer, so (row, col) is (0, row, col)."""
    return parts if len(parts) == 3 else (filler, *parts)
