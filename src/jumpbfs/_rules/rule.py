"""A rule: a set of moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from .._errors import JumpBFSError
from .._light_types import Offset
from .cost_range import CostRange
from .moves import Leap, Move, Ride, Skid, offsets_of, only_from, with_changes
from .names import moves_of
from .regions import in_window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._values import Cell

MOST_MOVES = 4096


class Rule:
    """The moves that a mover may make: an immutable, sorted set. `a | b` joins two rules.

    Args:
        moves: At most 4,096 of `Leap`, `Ride` and `Skid`. A plain offset stands for its `Leap`.

    >>> Rule([(1, 0)]) | Rule.parse("leap:0,1@2")
    Rule([Leap((0, 1), cost=2), Leap((1, 0))])
    """

    __module__ = "jumpbfs"
    __slots__ = ("_axes", "_cost_range", "_has_regions", "_hash", "_moves", "_needs_pieces")

    def __init__(self, moves: Iterable[Leap | Ride | Skid | Offset] = ()) -> None:
        if isinstance(moves, str):
            raise TypeError("Rule() takes moves; for text, use Rule.parse()")
        if isinstance(moves, Mapping):
            raise TypeError(
                "a rule is not a dict, whose values would be ignored; give list() of its keys, "
                "or Leap(offset, cost=...) for each"
            )
        distinct = set()
        for move in moves:
            distinct.add(_as_move(move))
            if len(distinct) > MOST_MOVES:
                raise JumpBFSError(f"too many moves in a rule: the limit is {MOST_MOVES:,}")
        self._moves = tuple(sorted(distinct))
        self._hash = hash(self._moves)
        # Every query asks about these four, so they are worked out once.
        self._cost_range = CostRange.of_moves([move.cost for move in distinct])
        self._needs_pieces = any(isinstance(move, Leap) and move.over for move in distinct)
        indices = [index for move in distinct if (index := only_from(move))]
        self._has_regions = bool(indices)
        offsets = [offset for move in distinct for offset in offsets_of(move)]
        self._axes = max(map(len, offsets + indices), default=0)

    @staticmethod
    def parse(text: str) -> Rule:
        """Read a rule from text.

        Args:
            text: Names such as `knight` and forms such as `rider:0,1:3`, joined by `+`. A part
                may end in `@` and a number, which multiplies its moves' costs. `jumpbfs rules`
                lists the names and the forms.

        Returns:
            The rule with the moves of all the parts.

        >>> len(Rule.parse("step@0+knight@2.5"))
        12
        """
        if not isinstance(text, str):
            raise TypeError(f"Rule.parse() takes a str, not {type(text).__name__}")
        return _parse(text)

    def __iter__(self) -> Iterator[Leap | Ride | Skid]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __or__(self, other: Rule) -> Rule:
        return Rule(self._moves + other._moves) if isinstance(other, Rule) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._moves == other._moves if isinstance(other, Rule) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Rule({list(self._moves)})"

    def __reduce__(self) -> tuple[type[Rule], tuple[object]]:
        return Rule, (self._moves,)


def _as_move(move: Leap | Ride | Skid | Offset) -> Leap | Ride | Skid:
    if isinstance(move, Move):
        return move
    if isinstance(move, str) or not hasattr(move, "__len__"):
        kind = type(move).__name__
        raise TypeError(f"a move must be a Leap, Ride or Skid, or an offset, not {kind}")
    return Leap(move)


def rule_in_window(rule: Rule, low: Cell, high: Cell) -> Rule:
    if not rule._has_regions:
        return rule
    return Rule(
        with_changes(move, only_from=in_window(index, low, high)) if index else move
        for move, index in zip(rule, map(only_from, rule), strict=True)
    )


def three_parts(rule: Rule) -> str:
    """What makes this a rule for 3-D boards."""
    is_offset = any(len(offset) == 3 for move in rule for offset in offsets_of(move))
    return "an offset of three parts" if is_offset else "an only_from of three entries"


def as_rule(rule: Any) -> Rule:
    if isinstance(rule, str):
        return _parse(rule)
    if isinstance(rule, Rule):
        return rule
    if isinstance(rule, bytes) or not hasattr(rule, "__iter__"):
        kind = type(rule).__name__
        raise TypeError(f"rule must be a Rule or its text, or a list of moves, not {kind}")
    return Rule(rule)


@lru_cache(maxsize=256)
def _parse(text: str) -> Rule:
    return Rule(moves_of(text))
