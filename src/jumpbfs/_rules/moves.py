"""The three kinds of move, as immutable values."""

from __future__ import annotations

from functools import partial

from .._arguments import pair, whole_number
from .._errors import JumpBFSError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from .._values import Cell

MOST_CONDITIONS = 4096


class Move:
    """What the kinds share. `_key` is the kind's name, the offset, then the keywords' values."""

    __slots__ = ("_key",)
    _keywords: tuple[str, ...] = ()
    _key: tuple[str, Cell, *tuple[Any, ...]]

    def __init__(self, kind: str, offset: Sequence[int], *values: object) -> None:
        checked = pair(offset, "an offset")
        if checked == (0, 0):
            raise JumpBFSError("a move's offset cannot be (0, 0)")
        self._key = (kind, checked, *values)

    @property
    def offset(self) -> Cell:
        """The move's (rows down, columns right)."""
        return self._key[1]

    def _given_keywords(self) -> dict[str, Any]:
        return {name: value for name in self._keywords if (value := getattr(self, name))}

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Move) else NotImplemented

    def __lt__(self, other: Move) -> bool:
        return self._key < other._key if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value}" for name, value in self._given_keywords().items())
        return f"{type(self).__name__}({self.offset}{keywords})"

    def __reduce__(self) -> tuple[Callable[..., Move], tuple[Cell]]:
        return partial(type(self), **self._given_keywords()), (self.offset,)


def _conditions(offsets: Iterable[Sequence[int]], name: str) -> tuple[Cell, ...]:
    checked = {pair(offset, f"each offset in {name}") for offset in offsets}
    if len(checked) > MOST_CONDITIONS:
        raise JumpBFSError(f"{name} has {len(checked):,} offsets; the limit is {MOST_CONDITIONS:,}")
    return tuple(sorted(checked))


class Leap(Move):
    """Land at `offset`, if the offsets in `clear` are empty and those in `over` hold pieces.

    All offsets count from the cell left. Off the board counts as a wall.

    >>> Leap((0, 2), over=[(0, 1)])
    Leap((0, 2), over=((0, 1),))
    """

    __module__ = "jumpbfs"
    __slots__ = ()
    _keywords = ("clear", "over")

    def __init__(
        self,
        offset: Sequence[int],
        *,
        clear: Iterable[Sequence[int]] = (),
        over: Iterable[Sequence[int]] = (),
    ) -> None:
        super().__init__("leap", offset, _conditions(clear, "clear"), _conditions(over, "over"))

    @property
    def clear(self) -> tuple[Cell, ...]:
        """The offsets that must be empty."""
        return tuple(self._key[2])

    @property
    def over(self) -> tuple[Cell, ...]:
        """The offsets that must hold pieces."""
        return tuple(self._key[3])


class Ride(Move):
    """Repeat `offset` over empty cells, at most `max_steps` times, and stop on any: one move."""

    __module__ = "jumpbfs"
    __slots__ = ()
    _keywords = ("max_steps",)

    def __init__(self, offset: Sequence[int], *, max_steps: int | None = None) -> None:
        sortable = 0 if max_steps is None else whole_number(max_steps, "max_steps", 1)
        super().__init__("ride", offset, sortable)

    @property
    def max_steps(self) -> int | None:
        """The most steps in one move, or None for any number."""
        return int(self._key[2]) or None


class Skid(Move):
    """Repeat `offset`, at least once, until the next cell is not empty: one move."""

    __module__ = "jumpbfs"
    __slots__ = ()

    def __init__(self, offset: Sequence[int]) -> None:
        super().__init__("skid", offset)
