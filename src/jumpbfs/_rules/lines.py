"""The straight line between two cells' centres, and the rule whose moves cost its length."""

from __future__ import annotations

from itertools import pairwise
from math import hypot, inf, lcm

from .._arguments import amount, show, whole_number
from .._errors import JumpBFSError
from .moves import Leap, mirror_images

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._values import Cell

_FLAT = [(0, 1), (1, 1), (1, 2), (1, 3), (2, 3)]
_SOLID = [(0, 0, 1), (0, 1, 1), (1, 1, 1)]
_NEIGHBOURHOODS: dict[int, list[Any]] = {
    **{4: _FLAT[:1], 8: _FLAT[:2], 16: _FLAT[:3], 32: _FLAT},
    **{6: _SOLID[:1], 18: _SOLID[:2], 26: _SOLID},
}


def line_to(offset: Cell) -> list[tuple[Cell, float]]:
    """The cells under the line to an offset, from end to end, each with its share of the length.

    A cell that the line touches only at a corner is not among them.
    """
    ticks = 2 * lcm(*filter(None, offset))  # along the line, so that it meets each border on one
    borders = {0, ticks}
    for part in filter(None, map(abs, offset)):
        borders.update(range(ticks // (2 * part), ticks, ticks // part))
    return [
        (tuple(round(part * (a + b) / (2 * ticks)) for part in offset), (b - a) / ticks)
        for a, b in pairwise(sorted(borders))
    ]


def euclidean_moves(neighbours: Any = 8, spacing: Any = None) -> list[Leap]:
    count = whole_number(neighbours, "neighbours", 0)
    if count not in _NEIGHBOURHOODS:
        choices = "4, 8, 16 or 32, or in 3-D 6, 18 or 26"
        raise JumpBFSError(f"neighbours must be {choices}, not {show(count)}")
    offsets = [image for offset in _NEIGHBOURHOODS[count] for image in mirror_images(*offset)]
    gaps = _as_spacing(1 if spacing is None else spacing, len(offsets[0]))
    return [
        Leap(
            offset,
            clear=[cell for cell, _ in line_to(offset)[1:-1]],
            cost=hypot(*(part * gap for part, gap in zip(offset, gaps, strict=True))),
        )
        for offset in offsets
    ]


def _as_spacing(given: Any, axes: int) -> list[float]:
    if isinstance(given, (set, frozenset, dict)):
        raise TypeError(f"spacing must be a number or a sequence, not {type(given).__name__}")
    is_one = isinstance(given, (str, bytes)) or not hasattr(given, "__len__")
    parts = [given] * axes if is_one or getattr(given, "ndim", 1) == 0 else list(given)
    if len(parts) != axes:
        raise JumpBFSError(f"spacing must be one number, or one for each of {axes} axes")
    gaps = [amount(part, "spacing") for part in parts]
    if not all(0 < gap < inf for gap in gaps):
        raise JumpBFSError("spacing must be finite and above 0")
    return gaps
