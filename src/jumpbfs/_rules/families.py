"""The helpers that make a rule of some offsets, with all their rotations and mirror images."""

from __future__ import annotations

from collections.abc import Iterable

from .._light_types import Amount, Whole
from .lines import euclidean_moves
from .moves import Leap, Ride, Skid, hops, mirror_images
from .rule import Rule


def leaper(a: Whole, b: Whole, c: Whole | None = None, *, cost: Amount = 1) -> Rule:
    """The rule that leaps straight to an offset, in all its rotations and mirror images.

    Args:
        a, b: The offset's parts, in any order.
        c: A third part, which makes a rule for 3-D boards.
        cost: What each move costs.

    >>> leaper(1, 2) == Rule.parse("knight")
    True
    """
    return Rule(Leap(offset, cost=cost) for offset in mirror_images(a, b, c))


def euclidean(neighbours: Whole = 8, *, spacing: Amount | Iterable[Amount] | None = None) -> Rule:
    """The rule of GIS and image analysis, in which each move costs its length.

    A diagonal may pass between two walls. A longer leap needs the cells under its line to be empty.

    Args:
        neighbours: 4, 8, 16 (with a knight's leaps) or 32 (with a camel's and a zebra's), or for
            3-D boards 6, 18 or 26.
        spacing: The distance between the centres of cells: one number, or one for each axis in the
            order of a cell's. The default is 1.

    >>> euclidean(4, spacing=(30, 20)) == Rule.parse("euclidean:4:30,20")
    True
    """
    return Rule(euclidean_moves(neighbours, spacing))


def hopper(
    a: Whole, b: Whole, c: Whole | None = None, *, pieces: Whole = 1, cost: Amount = 1
) -> Rule:
    """The rule that hops over a line of pieces, onto the cell behind them.

    Args:
        a, b: The step from one cell of the line to the next, in any rotation or mirror image.
        c: A third part of the step, which makes a rule for 3-D boards.
        pieces: Exactly how many pieces are hopped over.
        cost: What each move costs.

    >>> hopper(0, 1, pieces=2) == Rule.parse("hop2")
    True
    """
    return Rule(hops(mirror_images(a, b, c), pieces, cost))


def rider(
    a: Whole, b: Whole, c: Whole | None = None, *, max_steps: Whole | None = None, cost: Amount = 1
) -> Rule:
    """The rule that repeats a step over empty cells, and may stop on any of them.

    Args:
        a, b: The step, in any rotation or mirror image.
        c: A third part of the step, which makes a rule for 3-D boards.
        max_steps: The most steps in one move, or None for any number.
        cost: What each whole move costs.

    >>> rider(0, 1) == Rule.parse("rook")
    True
    """
    return Rule(Ride(step, max_steps=max_steps, cost=cost) for step in mirror_images(a, b, c))


def skidder(a: Whole, b: Whole, c: Whole | None = None, *, cost: Amount = 1) -> Rule:
    """The rule that repeats a step until the next cell is not empty.

    Args:
        a, b: The step, in any rotation or mirror image.
        c: A third part of the step, which makes a rule for 3-D boards.
        cost: What each whole move costs.

    >>> skidder(0, 1) == Rule.parse("ice")
    True
    """
    return Rule(Skid(step, cost=cost) for step in mirror_images(a, b, c))


for _helper in (euclidean, leaper, hopper, rider, skidder):
    _helper.__module__ = "jumpbfs"
