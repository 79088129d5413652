"""A rule fitted to a board's shape: the padding, the strides, and each move as plain numbers.

A back end keeps a board in one flat *grid*, with enough walls around it that no move needs a bounds
test. A move is then one addition to an index. This is a 2 x 3 board under the king's rule:

    # # # #      `width` is 4: one column of padding serves the rows on both its sides.
    # . . .      `origin` is 5, the index of cell (0, 0).
    # . . .      A move of (1, -1) goes `by` 3.
    # # # # #    Layers follow one another in the same way, `plane` apart.
"""

from __future__ import annotations

from math import gcd

from .._arguments import in_three_axes
from .._errors import JumpBFSError
from .._rounding import SLACK
from .._rules.cost_range import as_float
from .._rules.lines import line_to
from .._rules.moves import Leap, Ride, Skid, only_from, with_changes
from .._values import EMPTY, PIECE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._light_types import Index
    from .._rules.rule import Rule
    from .._values import Cell

    Probe = tuple[Cell, int]  # an offset, and the EMPTY or PIECE that must be there

# The most cells in a padded board, so that an index plus an offset fits 32 bits.
MOST_AREA = 2**30

# The bits of a cell's flags. Those of the gates follow, running on into further planes.
ON_SEAM = 0  # Some move from the cell goes, or looks, across a wrapped edge.
NO_GATE = 1  # This is set everywhere, and is the gate of each move that has none.
FIRST_GATE = 2


class Step:
    """One move of a layout. Its offsets have three parts, and point the way the search goes."""

    def __init__(self, move: Leap | Ride | Skid, offset: Cell, probes: list[Probe]) -> None:
        self.move = move
        self.offset = offset
        self.probes = probes
        self.cost = as_float(move.cost)  # the least, if it varies from cell to cell
        self.usual_costs = self.cost, self.cost  # It seldom lies outside these.
        self.column: int | None = None  # of the graph's `move_costs`, if it varies
        self.end_share = 0.5  # of a mean, for each end
        self.crossings: list[tuple[Cell, float]] = []  # the offsets and shares of those between
        self.only_from: list[Index] = []  # It may begin in any of these, or if none, anywhere.
        self.gate = NO_GATE  # Whoever lays out the flags gives it another bit.
        self.length = float(sum(part * part for part in offset))  # squared, as a ruler measures it
        most_steps = move.max_steps if isinstance(move, Ride) else None
        self.most_steps = min(most_steps or MOST_AREA, MOST_AREA)


class Layout:
    """The moves of a rule that fit a shape, turned round if `reverse`.

    Without wrap, the steps and the padding also serve any smaller board.
    """

    def __init__(
        self,
        rule: Rule,
        shape: Cell,
        reverse: bool = False,
        wrap: tuple[bool, ...] = (),
        pays_mean: bool = False,
    ) -> None:
        self.shape = shape
        self.reverse = reverse
        self.pays_mean = pays_mean
        self.sides = in_three_axes(shape, 1)
        self.wraps = (False,) * (3 - len(wrap)) + wrap
        steps = []
        for move, indices in _merged(rule).items():
            if step := self._fit(move):
                step.only_from = [] if None in indices else indices
                steps.append(step)
        # A route is traced back through the first leap that serves. So the shortest come first,
        # and among those the one from the earliest cell in row order.
        steps.sort(key=lambda step: (step.length, [-part for part in step.offset]))
        self.leaps = [step for step in steps if isinstance(step.move, Leap)]
        self.rides = [step for step in steps if isinstance(step.move, Ride)]
        self.skids = [step for step in steps if isinstance(step.move, Skid)]
        self.steps = self.leaps + self.rides + self.skids

        offsets = [step.offset for step in steps]
        offsets += [offset for step in steps for offset, _ in (*step.probes, *step.crossings)]
        self.padding: Cell = tuple(
            max(map(abs, parts)) for parts in zip((0, 0, 0), *offsets, strict=True)
        )
        (layers, rows, cols), (pad_layers, pad_rows, pad_cols) = self.sides, self.padding
        self.width: int = cols + pad_cols
        self.plane: int = (rows + pad_rows) * self.width
        self.origin = self.by(self.padding)
        self.size = self.origin + (layers + pad_layers) * self.plane

    def by(self, offset: Cell) -> int:
        """An offset as a distance in the grid."""
        return offset[0] * self.plane + offset[1] * self.width + offset[2]

    def coordinates(self, index: int) -> Cell:
        """These have three parts, whatever the board's shape."""
        layer, rest = divmod(index - self.origin, self.plane)
        return layer, *divmod(rest, self.width)

    def moved(self, index: int, offset: Cell) -> int:
        """The index at an offset from a cell, going round any edge that wraps."""
        axes = zip(self.coordinates(index), offset, self.sides, self.wraps, strict=True)
        cell = [(at + part) % side if wraps else at + part for at, part, side, wraps in axes]
        return self.origin + self.by(tuple(cell))

    def check_area(self) -> None:
        if self.size > MOST_AREA:
            raise JumpBFSError(
                f"too many cells to search: {' x '.join(map(str, self.shape))} is {self.size:,} "
                f"with its padding, and the limit is 2^30 ({MOST_AREA:,})"
            )

    def costs_are_lengths(self) -> bool:
        """Whether each leap costs what a ruler says, at some scale, as under `octile`."""
        scales = [leap.cost / leap.length**0.5 for leap in self.leaps]
        return max(scales, default=0) < min(scales, default=0) * (1 + SLACK)

    def lattice(self) -> tuple[int, int]:
        """Every cell reached is a multiple of this many rows and columns from its start."""
        rows, cols = (gcd(*(step.offset[axis] for step in self.steps)) or 1 for axis in (1, 2))
        return rows, cols

    def _fit(self, move: Leap | Ride | Skid) -> Step | None:
        """None if the move can never be made, or goes right round to where it began."""
        offset = in_three_axes(move.offset)
        probes = []
        if isinstance(move, Leap):
            probes += [(in_three_axes(cell), EMPTY) for cell in move.clear]
            probes += [(in_three_axes(cell), PIECE) for cell in move.over]
        if self.reverse:
            probes = [(_minus(cell, offset), kind) for cell, kind in probes]
            offset = _minus((0, 0, 0), offset)
        line = line_to(offset) if self.pays_mean else []
        if any(self.wraps):
            offset = self._short_way_round(offset)
            probes = [(self._short_way_round(cell), kind) for cell, kind in probes]
        touched = zip((0, 0, 0), offset, *(cell for cell, _ in probes), strict=True)
        for parts, side, wraps in zip(touched, self.sides, self.wraps, strict=True):
            if not wraps and max(parts) - min(parts) >= side:
                return None
        step = Step(move, offset, probes)
        if line:
            step.end_share = line[0][1]
            step.crossings = [(self._short_way_round(cell), share) for cell, share in line[1:-1]]
        return step if any(offset) else None

    def _short_way_round(self, offset: Cell) -> Cell:
        return tuple(
            (part + side // 2) % side - side // 2 if wraps else part
            for part, side, wraps in zip(offset, self.sides, self.wraps, strict=True)
        )


def _merged(rule: Rule) -> dict[Leap | Ride | Skid, list[Any]]:
    """Leaps that differ only in where they may begin are one step, which a search tests once."""
    indices: dict[Leap | Ride | Skid, list[Any]] = {}
    for move in rule:
        index = only_from(move)
        anywhere = with_changes(move, only_from=None) if index else move
        indices.setdefault(anywhere, []).append(index)
    return indices


def _minus(a: Cell, b: Cell) -> Cell:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]
