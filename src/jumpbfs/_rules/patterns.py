"""Moves that come in sets: an offset with its mirror images, and hops along lines."""

from __future__ import annotations

from itertools import permutations, product

from .._arguments import coordinates, show, whole_number
from .._errors import JumpBFSError
from .._light_types import Amount, Offsets, Whole
from .._values import Cell
from .moves import MOST_CONDITIONS, Leap


def mirror_images(a: Whole, b: Whole, c: Whole | None = None) -> set[Cell]:
    parts = coordinates((a, b) if c is None else (a, b, c), "an offset")
    orders = permutations([(part, -part) for part in parts])
    return {offset for order in orders for offset in product(*order)}


def hops(steps: Offsets, pieces: Whole = 1, cost: Amount = 1) -> list[Leap]:
    count = whole_number(pieces, "pieces", 1)
    if count > MOST_CONDITIONS:
        raise JumpBFSError(f"pieces is {show(count)}; the limit is {MOST_CONDITIONS:,}")
    lines = ([[int(part) * i for part in step] for i in range(1, count + 2)] for step in steps)
    return [Leap(line[-1], over=line[:-1], cost=cost) for line in lines]
