"""Checks of the plain arguments: whole numbers and pairs of them."""

from __future__ import annotations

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


def pair(value: Any, name: str) -> Cell:
    if isinstance(value, (str, bytes, set, frozenset, dict)) or not hasattr(value, "__len__"):
        raise TypeError(f"{name} must be a pair of ints, not {type(value).__name__}")
    if len(value) != 2:
        raise JumpBFSError(f"{name} must be a pair of ints, but its length is {len(value)}")
    first, second = (whole_number(part, f"each part of {name}") for part in value)
    if max(abs(first), abs(second)) > LARGEST:
        raise JumpBFSError(f"{name} ({show(first)}, {show(second)}) is beyond the limit of 10^18")
    return first, second
