"""The numbers outside a board: a case's first two, and the rest of a `knight` case."""

from .._arguments import LARGEST
from .._errors import InputError
from .._text.lines import Lines
from .._text.numbers import read_number, unexpected


def _take(lines: Lines, name: str) -> tuple[bytes, int]:
    value = lines.next_value()
    if value is None:
        raise InputError(f"the input ends where {name} is due")
    return value, read_number(value, f"a whole number for {name}")


def _within(taken: tuple[bytes, int], name: str, least: int, most: int = LARGEST) -> int:
    value, number = taken
    if not least <= number <= most:
        raise unexpected(f"{name} from {least} to {'10^18' if most == LARGEST else most}", value)
    return number


def read_header(lines: Lines, format: str) -> tuple[int, int] | None:
    """Read `n m` or `n k`. None is the closing `0 0`."""
    name, least = ("k", 0) if format == "knight" else ("m", 1)
    first = _take(lines, "n")
    if first[1] != 0:
        _within(first, "n", 1)
    second = _take(lines, name)
    if first[1] == second[1] == 0:
        return None
    return _within(first, "n", 1), _within(second, name, least)


def read_square(lines: Lines, side: int) -> tuple[int, int]:
    """Read a knight's one-based `x y` as a cell."""
    x, y = (_within(_take(lines, name), name, 1, side) for name in "xy")
    return x - 1, y - 1


def read_count(lines: Lines) -> int:
    return _within(_take(lines, "the case count"), "a case count", 1)
