"""A rule as the back ends take it: plain numbers, fitted to a board's size and a direction."""

from __future__ import annotations

from math import gcd

from .._arguments import LARGEST
from .._errors import JumpBFSError
from .._rules.moves import Leap, Ride
from .._values import EMPTY, PIECE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._rules.rule import Rule
    from .._values import Cell

    Probe = tuple[int, int, int]  # an offset, and the EMPTY or PIECE that must be there

# The most cells in a padded board, so that an index plus an offset fits 32 bits.
MOST_AREA = 2**30


class MoveTable:
    """The moves of a rule that fit on `rows` x `cols` cells, turned round if `reverse`.

    The back ends surround a board with `pad_rows` rows of walls and put `pad_cols` walls between
    its rows. No offset here is longer, so they need no bounds tests. A table also serves any
    smaller board.
    """

    def __init__(self, rule: Rule, rows: int, cols: int, reverse: bool = False) -> None:
        self.reverse = reverse
        self.leaps: list[tuple[int, int, list[Probe]]] = []
        self.rides: list[tuple[int, int, int]] = []  # an offset, and the most steps
        self.skids: list[Cell] = []
        self.needs_pieces = any(isinstance(move, Leap) and move.over for move in rule)
        self.pad_rows = self.pad_cols = 0
        for move in rule:
            down, across = move.offset
            probes = _probes(move) if isinstance(move, Leap) else []
            if reverse:
                probes = [(r - down, c - across, kind) for r, c, kind in probes]
                down, across = -down, -across
            touched_rows, touched_cols, _ = zip((0, 0, 0), (down, across, 0), *probes, strict=True)
            if _span(touched_rows) >= rows or _span(touched_cols) >= cols:
                continue
            self.pad_rows = max(self.pad_rows, *map(abs, touched_rows))
            self.pad_cols = max(self.pad_cols, *map(abs, touched_cols))
            if isinstance(move, Leap):
                self.leaps.append((down, across, probes))
            elif isinstance(move, Ride):
                self.rides.append((down, across, min(move.max_steps or MOST_AREA, MOST_AREA)))
            else:
                self.skids.append((down, across))

    def padded_area(self, rows: int, cols: int) -> int:
        return (rows + 2 * self.pad_rows) * (cols + self.pad_cols) + self.pad_cols

    def check_area(self, rows: int, cols: int) -> None:
        area = self.padded_area(rows, cols)
        if area > MOST_AREA:
            raise JumpBFSError(
                f"too many cells to search: {rows} x {cols} is {area:,} with its padding, "
                f"and the limit is 2^30 ({MOST_AREA:,})"
            )

    def lattice(self) -> Cell:
        """Every cell reached is a multiple of this many rows and columns from its start."""
        moves: list[tuple[int, int, *tuple[object, ...]]] = [*self.leaps, *self.rides, *self.skids]
        return gcd(*(move[0] for move in moves)) or 1, gcd(*(move[1] for move in moves)) or 1


def _probes(leap: Leap) -> list[Probe]:
    return [(*cell, EMPTY) for cell in leap.clear] + [(*cell, PIECE) for cell in leap.over]


def _span(offsets: tuple[int, ...]) -> int:
    return max(offsets) - min(offsets)


def reach(rule: Rule, axis: int) -> tuple[int, int]:
    """How far one move can go along an axis, and how far it can look."""
    goes = looks = 0
    for move in rule:
        steps = LARGEST
        if isinstance(move, Leap):
            steps = 1
            looks = max([looks, *(abs(probe[axis]) for probe in _probes(move))])
        elif isinstance(move, Ride):
            steps = move.max_steps or LARGEST
        goes = max(goes, steps * abs(move.offset[axis]))
    return goes, looks
