"""Rules: sets of moves, the helpers that build them, their names and their text form."""

from __future__ import annotations

from functools import lru_cache

from .._arguments import pair, show, whole_number
from .._errors import JumpBFSError, quote
from .moves import MOST_CONDITIONS, Leap, Move, Ride, Skid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .._values import Cell

MOST_MOVES = 4096


class Rule:
    """An immutable, sorted set of at most 4,096 moves. `a | b` joins two rules.

    >>> Rule([Leap((1, 0))]) | Rule.parse("leap:0,1")
    Rule([Leap((0, 1)), Leap((1, 0))])
    """

    __module__ = "jumpbfs"
    __slots__ = ("_hash", "_moves")

    def __init__(self, moves: Iterable[Leap | Ride | Skid] = ()) -> None:
        if isinstance(moves, str):
            raise TypeError("Rule() takes moves; for text, use Rule.parse()")
        distinct = set()
        for move in moves:
            if not isinstance(move, Move):
                raise TypeError(f"a move must be a Leap, Ride or Skid, not {type(move).__name__}")
            distinct.add(move)
            if len(distinct) > MOST_MOVES:
                raise JumpBFSError(f"too many moves in a rule: the limit is {MOST_MOVES:,}")
        self._moves = tuple(sorted(distinct))
        self._hash = hash(self._moves)

    @staticmethod
    def parse(text: str) -> Rule:
        """Read names such as `knight` and forms such as `rider:0,1:3`, joined by `+`."""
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


def as_rule(rule: Rule | str) -> Rule:
    if isinstance(rule, str):
        return _parse(rule)
    if isinstance(rule, Rule):
        return rule
    raise TypeError(f"rule must be a Rule or its text, not {type(rule).__name__}")


def mirror_images(a: int, b: int) -> set[Cell]:
    a, b = pair((a, b), "an offset")
    return {(r, c) for x, y in ((a, b), (b, a)) for r in (x, -x) for c in (y, -y)}


def leaper(a: int, b: int) -> Rule:
    """Leap by (a, b), in all its rotations and mirror images."""
    return Rule(map(Leap, mirror_images(a, b)))


def hopper(a: int, b: int, *, pieces: int = 1) -> Rule:
    """Hop over exactly `pieces` pieces in a line of (a, b) steps, in all its mirror images."""
    count = whole_number(pieces, "pieces", 1)
    if count > MOST_CONDITIONS:
        raise JumpBFSError(f"pieces is {show(count)}; the limit is {MOST_CONDITIONS:,}")
    return _hops(mirror_images(a, b), count)


def rider(a: int, b: int, *, max_steps: int | None = None) -> Rule:
    """Ride by (a, b), in all its rotations and mirror images."""
    return Rule(Ride(step, max_steps=max_steps) for step in mirror_images(a, b))


def skidder(a: int, b: int) -> Rule:
    """Skid by (a, b), in all its rotations and mirror images."""
    return Rule(map(Skid, mirror_images(a, b)))


for _helper in (leaper, hopper, rider, skidder):
    _helper.__module__ = "jumpbfs"


def _hops(steps: Iterable[Cell], pieces: int) -> Rule:
    lines = ([(r * i, c * i) for i in range(1, pieces + 2)] for r, c in steps)
    return Rule(Leap(line[-1], over=line[:-1]) for line in lines)


def _lame(a: int, b: int) -> Rule:
    """A leaper that is blocked halfway, rounding towards the cell it leaves."""
    return Rule(Leap((r, c), clear=[(int(r / 2), int(c / 2))]) for r, c in mirror_images(a, b))


def _hex_steps() -> list[Cell]:
    return [move.offset for move in _parse("hex")]


# name: (its text, or how to build it where text cannot say; what it does)
NAMED: dict[str, tuple[str | Callable[[], Rule], str]] = {
    "hop2": ("hopper:0,1:2", "over exactly two adjacent pieces: the checkers format's rule"),
    "knight": ("leaper:1,2", "the chess knight"),
    "camel": ("leaper:1,3", "a longer knight that keeps its colour"),
    "zebra": ("leaper:2,3", "a longer knight that changes colour"),
    "step": ("leaper:0,1", "one cell up, down, left or right"),
    "king": ("step+leaper:1,1", "one cell in any of eight directions"),
    "hex": ("step+leap:1,-1+leap:-1,1", "six neighbours; each row sits half a cell further right"),
    "hex-hop": (lambda: _hops(_hex_steps(), 1), "over one piece, along the six hex directions"),
    "rook": ("rider:0,1", "any distance along a row or column"),
    "bishop": ("rider:1,1", "any distance along a diagonal"),
    "queen": ("rook+bishop", "any distance along a row, column or diagonal"),
    "nightrider": ("rider:1,2", "any number of knight leaps in one line"),
    "ice": ("skidder:0,1", "along a row or column until something stops it"),
    "horse": (lambda: _lame(1, 2), "a knight, blocked by the adjacent cell along its long side"),
    "elephant": (lambda: _lame(2, 2), "two cells diagonally, blocked by the cell between"),
}

# form: (its builder, the keyword that a number after a second colon gives)
_FORMS: dict[str, tuple[Callable[..., Rule], str | None]] = {
    "leap": (lambda r, c: Rule([Leap((r, c))]), None),
    "leaper": (leaper, None),
    "hopper": (hopper, "pieces"),
    "rider": (rider, "max_steps"),
    "skidder": (skidder, None),
}


@lru_cache(maxsize=256)
def _parse(text: str) -> Rule:
    return Rule(move for part in text.split("+") for move in _parse_part(part.strip()))


def _parse_part(part: str) -> Rule:
    name, *numbers = (field.strip() for field in part.lower().split(":"))
    if name in _FORMS:
        return _parse_form(part, name, numbers)
    if name not in NAMED:
        from difflib import get_close_matches

        (closest,) = get_close_matches(name[:40], [*NAMED, *_FORMS], n=1, cutoff=0)
        raise JumpBFSError(f"unknown rule {quote(part)}; the closest name is {closest!r}")
    if numbers:
        raise JumpBFSError(f"cannot read the rule {quote(part)}: {name} takes no numbers")
    definition = NAMED[name][0]
    return _parse(definition) if isinstance(definition, str) else definition()


def _parse_form(part: str, name: str, numbers: list[str]) -> Rule:
    build, keyword = _FORMS[name]
    try:
        offset, *extras = numbers
        a, b = map(int, offset.split(","))
        names = [keyword] if keyword and extras else []
        keywords = dict(zip(names, map(int, extras), strict=True))
    except ValueError:
        usage = f"{name}:A,B" + (f" or {name}:A,B:{keyword.upper()}" if keyword else "")
        raise JumpBFSError(f"cannot read the rule {quote(part)}: expected {usage}") from None
    return build(a, b, **keywords)
