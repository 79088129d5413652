"""Cases written as clean judge input."""

from collections.abc import Iterable, Iterator

from .._values import Cell

_DIGITS = b"0123456789".ljust(256)


def checkers_lines(shape: Cell, rows: Iterable[bytes | bytearray]) -> Iterator[bytes]:
    yield b"%d %d\n" % shape
    line = bytearray(b"0 " * (shape[1] - 1) + b"0\n")
    for row in rows:
        line[::2] = row.translate(_DIGITS)
        yield bytes(line)


def knight_lines(side: int, moves: int, start: Cell) -> Iterator[bytes]:
    yield b"%d %d\n" % (side, moves)
    yield b"%d %d\n" % (start[0] + 1, start[1] + 1)
