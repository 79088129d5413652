"""The three kinds of move, as immutable values, and the sets that they come in."""

from __future__ import annotations

from functools import partial
from itertools import permutations, product

from .._arguments import coordinates, finite_cost, in_three_axes, show, whole_number
from .._errors import JumpBFSError
from .._light_types import Amount, Index, Offset, Offsets, Parts, Whole
from .regions import as_index, as_region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .._values import Cell

MOST_CONDITIONS = 4096


class Move:
    """What the kinds share. A move is its kind, its offset and the values of its keywords."""

    __slots__ = ("_key",)
    _defaults: tuple[tuple[str, object], ...] = ()  # of the keywords

    def __init__(self, kind: str, offset: Offset, cost: Amount, *values: object) -> None:
        checked = coordinates(offset, "an offset")
        if not any(checked):
            raise JumpBFSError(f"a move's offset cannot be {checked}")
        self._key: tuple[Any, ...] = (kind, checked, *values, finite_cost(cost, "a move's cost"))

    @property
    def offset(self) -> Parts:
        """The move's (rows down, columns right), with layers first if it has three parts."""
        return tuple(self._key[1])

    @property
    def cost(self) -> float:
        """What the whole move costs, before that is multiplied by the cost of its landing."""
        cost: float = self._key[-1]
        return cost

    def _builder(self) -> partial[Any]:
        """Makes this move again from its offset, naming only the keywords that were given."""
        values = [(name, getattr(self, name)) for name, _ in self._defaults]
        given = dict(keyword for keyword in values if keyword not in self._defaults)
        return partial(type(self), **given)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Move) else NotImplemented

    def __lt__(self, other: Move) -> bool:
        return self._key < other._key if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value}" for name, value in self._builder().keywords.items())
        return f"{type(self).__name__}({self.offset}{keywords})"

    def __reduce__(self) -> tuple[Callable[..., Move], tuple[Cell]]:
        return self._builder(), (self.offset,)


def with_changes(move: Move, **keywords: object) -> Leap | Ride | Skid:
    changed: Leap | Ride | Skid = move._builder()(move.offset, **keywords)
    return changed


def without_cost(move: Move) -> tuple[Any, ...]:
    """A value that is the same for two moves exactly if they differ in nothing but their costs."""
    kind, offset, *conditions, _cost = move._key
    return kind, in_three_axes(offset), *conditions


def _conditions(offsets: Offsets, name: str) -> tuple[Cell, ...]:
    checked = {coordinates(offset, f"each offset in {name}") for offset in offsets}
    if len(checked) > MOST_CONDITIONS:
        raise JumpBFSError(f"{name} has {len(checked):,} offsets; the limit is {MOST_CONDITIONS:,}")
    return tuple(sorted(checked))


class Leap(Move):
    """A move straight to one cell. Nothing in between matters but the cells that it names.

    Every offset is measured from the cell where the move begins. Off the board counts as a wall.

    Args:
        offset: Where the move lands: (rows down, columns right), or (layers, rows, columns).
        clear: The offsets of cells that must be empty.
        over: The offsets of cells that must hold pieces.
        cost: What the move costs: a finite number from 0.
        only_from: Where it may begin, as an index with an int or a slice for each axis, such as
            `numpy.s_[1::2, :]` for the odd rows. No part may be negative, and a step is 1 or 2.

    >>> Leap((0, 2), over=[(0, 1)])
    Leap((0, 2), over=((0, 1),))
    """

    __module__ = "jumpbfs"
    __slots__ = ()
    _defaults = (("clear", ()), ("over", ()), ("cost", 1), ("only_from", None))

    def __init__(
        self,
        offset: Offset,
        *,
        clear: Offsets = (),
        over: Offsets = (),
        cost: Amount = 1,
        only_from: Index | None = None,
    ) -> None:
        conditions = _conditions(clear, "clear"), _conditions(over, "over")
        region = () if only_from is None else as_region(only_from)
        super().__init__("leap", offset, cost, *conditions, region)

    @property
    def clear(self) -> tuple[Parts, ...]:
        """The offsets that must be empty."""
        return tuple(self._key[2])

    @property
    def over(self) -> tuple[Parts, ...]:
        """The offsets that must hold pieces."""
        return tuple(self._key[3])

    @property
    def only_from(self) -> Index | None:
        """The index of the cells where it may begin, or None for all."""
        return as_index(self._key[4]) or None


class Ride(Move):
    """A move that repeats a step over empty cells and may stop on any of them, as a rook does.

    Args:
        offset: The step: (rows down, columns right), or (layers, rows, columns).
        max_steps: The most steps in one move, or None for any number.
        cost: What the whole move costs, however long it is: a finite number from 0.

    >>> Ride((0, 1), max_steps=3)
    Ride((0, 1), max_steps=3)
    """

    __module__ = "jumpbfs"
    __slots__ = ()
    _defaults = (("max_steps", None), ("cost", 1))

    def __init__(self, offset: Offset, *, max_steps: Whole | None = None, cost: Amount = 1) -> None:
        sortable = 0 if max_steps is None else whole_number(max_steps, "max_steps", 1)
        super().__init__("ride", offset, cost, sortable)

    @property
    def max_steps(self) -> int | None:
        """The most steps in one move, or None for any number."""
        return int(self._key[2]) or None


class Skid(Move):
    """A move that repeats a step, at least once, until the next cell is not empty, as on ice.

    Args:
        offset: The step: (rows down, columns right), or (layers, rows, columns).
        cost: What the whole move costs, however long it is: a finite number from 0.

    >>> Skid((1, 0), cost=2)
    Skid((1, 0), cost=2)
    """

    __module__ = "jumpbfs"
    __slots__ = ()
    _defaults = (("cost", 1),)

    def __init__(self, offset: Offset, *, cost: Amount = 1) -> None:
        super().__init__("skid", offset, cost)


def only_from(move: Leap | Ride | Skid) -> Index | None:
    return move.only_from if isinstance(move, Leap) else None


def offsets_of(move: Leap | Ride | Skid) -> tuple[tuple[int, ...], ...]:
    """A move's own offset, and then those of the cells that it looks at."""
    return (move.offset, *move.clear, *move.over) if isinstance(move, Leap) else (move.offset,)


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
