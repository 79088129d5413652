"""The named rules, and the reading of a rule's text into moves."""

from __future__ import annotations

from functools import lru_cache

from .._arguments import finite_cost
from .._errors import JumpBFSError, quote
from .._locks import no_fork
from .lines import euclidean_moves
from .moves import Leap, Ride, Skid, hops, mirror_images, offsets_of, with_changes, without_cost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    Moves = Iterable[Leap | Ride | Skid]

# A few characters can ask for thousands of offsets, so this bounds the time that a text can take.
_MOST_OFFSETS = 1 << 18


def _lame(a: int, b: int) -> Moves:
    """A leaper that is blocked halfway, rounding towards the cell it leaves."""
    return [Leap((r, c), clear=[(int(r / 2), int(c / 2))]) for r, c in mirror_images(a, b)]


def _hex_hop() -> Moves:
    return hops([move.offset for move in moves_of("hex")])


def _offset_hex(axis: int, shifted: int) -> Moves:
    """The rows, or the columns, whose number has the parity `shifted` sit half a cell further."""
    turn = -1 if axis else 1
    diagonals = (
        Leap((side, way)[::turn], only_from=(slice(parity, None, 2), slice(None))[::turn])
        for parity, way in ((shifted, 1), (1 - shifted, -1))
        for side in (-1, 1)
    )
    return [*moves_of("step"), *diagonals]


def _uncut_king(diagonal_cost: float) -> Moves:
    corners = mirror_images(1, 1)
    diagonals = (Leap((r, c), clear=[(r, 0), (0, c)], cost=diagonal_cost) for r, c in corners)
    return [*moves_of("step"), *diagonals]


# name: (its text, or how to build it where text cannot say; what it does)
NAMED: dict[str, tuple[str | Callable[[], Moves], str]] = {
    "hop2": ("hopper:0,1:2", "over exactly two adjacent pieces: the checkers format's rule"),
    "knight": ("leaper:1,2", "the chess knight"),
    "camel": ("leaper:1,3", "a longer knight that keeps its colour"),
    "zebra": ("leaper:2,3", "a longer knight that changes colour"),
    "step": ("leaper:0,1", "one cell up, down, left or right"),
    "king": ("step+leaper:1,1", "one cell in any of eight directions"),
    "hex": ("step+leap:1,-1+leap:-1,1", "six neighbours; each row sits half a cell further right"),
    "hex-odd-r": (lambda: _offset_hex(0, 1), "six neighbours; odd rows sit half a cell right"),
    "hex-even-r": (lambda: _offset_hex(0, 0), "six neighbours; even rows sit half a cell right"),
    "hex-odd-q": (lambda: _offset_hex(1, 1), "six neighbours; odd columns sit half a cell lower"),
    "hex-even-q": (lambda: _offset_hex(1, 0), "six neighbours; even columns sit half a cell lower"),
    "hex-hop": (_hex_hop, "over one piece, along the six hex directions"),
    "rook": ("rider:0,1", "any distance along a row or column"),
    "bishop": ("rider:1,1", "any distance along a diagonal"),
    "queen": ("rook+bishop", "any distance along a row, column or diagonal"),
    "nightrider": ("rider:1,2", "any number of knight leaps in one line"),
    "ice": ("skidder:0,1", "along a row or column until something stops it"),
    "horse": (lambda: _lame(1, 2), "a knight, blocked by the adjacent cell along its long side"),
    "elephant": (lambda: _lame(2, 2), "two cells diagonally, blocked by the cell between"),
    "king-nocut": (lambda: _uncut_king(1), "a king that cuts no corner"),
    "octile": (lambda: _uncut_king(2**0.5), "king-nocut, with diagonals that cost the root of 2"),
    "euclidean": (euclidean_moves, "a king whose moves cost their length, as in a GIS"),
    "step3d": ("leaper:0,0,1", "one cell along any of three axes"),
    "king3d": ("step3d+leaper:0,1,1+leaper:1,1,1", "to any of the 26 neighbours in 3-D"),
    "knight3d": ("leaper:0,1,2", "a knight's leap in any of three planes"),
}

# form: (its moves, given its offsets; the keyword that a number after a second colon gives)
_FORMS: dict[str, tuple[Callable[..., Moves], str | None]] = {
    "leap": (lambda offsets: map(Leap, offsets), None),
    "leaper": (lambda offsets: map(Leap, offsets), None),
    "hopper": (hops, "pieces"),
    "rider": (lambda steps, **most: [Ride(step, **most) for step in steps], "max_steps"),
    "skidder": (lambda steps: map(Skid, steps), None),
}


def moves_of(text: str) -> Iterator[Leap | Ride | Skid]:
    offsets, parts = 0, {}
    for part in dict.fromkeys(text.split("+")):
        parts[part] = _parse_part(part.strip())
        for move in parts[part]:
            offsets += len(offsets_of(move))
            if offsets > _MOST_OFFSETS:
                raise _unreadable(text, f"it spells out more than {_MOST_OFFSETS:,} offsets")
            yield move
    if "@" in text:
        _check_costs_count(parts)


def _check_costs_count(parts: dict[str, Moves]) -> None:
    """A move is made at its lowest cost, so a part that is dearer throughout would do nothing."""
    dearest_first = sorted((m for moves in parts.values() for m in moves), key=lambda m: -m.cost)
    least = {without_cost(move): move.cost for move in dearest_first}
    for part, moves in parts.items():
        if "@" in part and all(least[without_cost(move)] < move.cost for move in moves):
            raise JumpBFSError(
                f"the cost in {quote(part.strip())} would never count, as the rest of the rule has "
                "those moves for less; leave them out of the rest, as in step+leaper:1,1@1.5"
            )


def _unreadable(part: str, why: str) -> JumpBFSError:
    return JumpBFSError(f"cannot read the rule {quote(part)}: {why}")


def _parse_part(part: str) -> Moves:
    moves, has_cost, cost_text = part.partition("@")
    rule = _parse_moves(moves.strip())
    if not has_cost:
        return rule
    try:
        cost = int(cost_text) if cost_text.strip().isdecimal() else float(cost_text)
    except ValueError:
        raise _unreadable(part, "expected a cost after @, such as 2.5, with no + in it") from None
    factor = finite_cost(cost, "a move's cost")
    return [with_changes(move, cost=factor * move.cost) for move in rule]


@lru_cache(maxsize=64)
def _parse_moves(part: str) -> Moves:
    name, *numbers = (field.strip() for field in part.lower().split(":"))
    if name in _FORMS:
        return tuple(_parse_form(part, name, numbers))
    if name == "euclidean" and numbers:
        return tuple(_parse_euclidean(part, numbers))
    if name not in NAMED:
        raise JumpBFSError(f"unknown rule {quote(part)}; {_suggestion(name)}")
    if numbers:
        raise _unreadable(part, f"{name} takes no numbers")
    definition = NAMED[name][0]
    return tuple(moves_of(definition) if isinstance(definition, str) else definition())


def _suggestion(name: str) -> str:
    with no_fork:
        from difflib import get_close_matches

    close = get_close_matches(name[:40], [*NAMED, *_FORMS], n=1, cutoff=0.7)
    return f"the closest name is {close[0]!r}" if close else "`jumpbfs rules` lists the names"


def _parse_euclidean(part: str, numbers: list[str]) -> Moves:
    try:
        count, gaps = numbers if len(numbers) > 1 else (numbers[0], "1")
        neighbours, spacing = int(count), [float(gap) for gap in gaps.split(",")]
    except ValueError:
        usage = "euclidean:NEIGHBOURS or euclidean:NEIGHBOURS:SPACING, as in euclidean:8:30,20"
        raise _unreadable(part, f"expected {usage}") from None
    return euclidean_moves(neighbours, spacing if len(spacing) > 1 else spacing[0])


def _parse_form(part: str, name: str, numbers: list[str]) -> Moves:
    build, keyword = _FORMS[name]
    try:
        offset_text, *extras = numbers
        offset = [int(number) for number in offset_text.split(",")]
        names = [keyword] if keyword and extras else []
        keywords = dict(zip(names, map(int, extras), strict=True))
    except ValueError:
        offset = []
    if len(offset) not in (2, 3):
        usage = f"{name}:A,B" + (f" or {name}:A,B:{keyword.upper()}" if keyword else "")
        raise _unreadable(part, f"expected {usage}, or A,B,C for three axes")
    return build([offset] if name == "leap" else mirror_images(*offset), **keywords)
