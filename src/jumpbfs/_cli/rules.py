"""`jumpbfs rules`: the named rules, and a diagram of any rule."""

from itertools import zip_longest

from .._arguments import in_three_axes
from .._errors import counted, printable
from .._light_types import Index
from .._rules.moves import Leap, Ride, Skid, only_from
from .._rules.names import NAMED
from .._rules.rule import Rule
from .output import print_lines, print_text

_FORMS = """
Join rules with +, and make others with these:
leaper:A,B  hopper:A,B[:PIECES]  rider:A,B[:MAX_STEPS]  skidder:A,B  leap:DOWN,RIGHT
euclidean:NEIGHBOURS[:SPACING]
Give three numbers for a move in 3-D, and multiply costs with @, as in step+knight@2.5
"""
_LONGEST_NAME = 48
_LARGEST_RADIUS = 12
_STEPS_SHOWN = 3  # of a ride or skid that is too long to draw whole
# Where marks meet, the earlier one here is drawn.
_MARKS = {
    "S": "start",
    "*": "lands here",
    "+": "rides on in the same way",
    "o": "must hold a piece",
    "-": "must be empty",
    "~": "skids on until blocked",
}
_ORIGIN = (0, 0, 0)

Place = tuple[int, ...]  # (layer, row, col), from the start


def _marks(move: Leap | Ride | Skid) -> list[tuple[tuple[int, ...], str]]:
    if isinstance(move, Leap):
        return [(move.offset, "*"), *((c, "o") for c in move.over), *((c, "-") for c in move.clear)]
    length = max(map(abs, move.offset))
    most = move.max_steps if isinstance(move, Ride) else None
    steps = max(_STEPS_SHOWN // length, 2)
    if most is not None:
        steps = most if most * length <= _LARGEST_RADIUS else min(steps, most)
    line = [tuple(part * step for part in move.offset) for step in range(1, steps + 1)]
    if isinstance(move, Skid):
        return [(cell, "~") for cell in line]
    return [(cell, "*") for cell in line[:-1]] + [(line[-1], "*" if steps == most else "+")]


def _grid(shown: dict[Place, str]) -> list[str]:
    """The lines of a diagram. If a move leaves its layer, each layer that is used has a heading."""
    height, width = (max(abs(place[axis]) for place in shown) for axis in (1, 2))
    layers, room = sorted({place[0] for place in shown}), max(map(len, shown.values()))
    lines = []
    for layer in layers:
        if len(layers) > 1:
            lines += ["", f"layer {layer:+}:" if layer else "the start's layer:"]
        for row in range(-height, height + 1):
            texts = (shown.get((layer, row, col), ".") for col in range(-width, width + 1))
            lines.append(" ".join(text.rjust(room) for text in texts))
    return lines[1:] if len(layers) > 1 else lines


def _costs(rule: Rule) -> list[str]:
    costs = {move.cost for move in rule}
    if len(costs) == 1:
        return [] if costs == {1} else ["", f"Each move costs {costs.pop():g}."]
    shown = {
        in_three_axes(offset): f"{move.cost:.4g}"
        for move in sorted(rule, key=lambda move: -move.cost)  # so that the cheapest is drawn
        for offset, mark in _marks(move)
        if mark not in "o-"
    }
    return ["", "The cost of each move:", "", *_grid({**shown, _ORIGIN: "S"})]


def _diagram(rule: Rule) -> list[str]:
    marks = [(in_three_axes(at), mark) for move in rule for at, mark in _marks(move)]
    marks.sort(key=lambda pair: list(_MARKS).index(pair[1]), reverse=True)
    shown = {**dict(marks), _ORIGIN: "S"}
    if max(abs(part) for place in shown for part in place) > _LARGEST_RADIUS:
        return [str(move) for move in rule]
    lines = _grid(shown)
    keys = [f"   {mark} {text}" for mark, text in _MARKS.items() if mark in shown.values()]
    width = max(map(len, lines))
    beside = zip_longest(lines, keys, fillvalue="")
    return [(line.ljust(width) + key).rstrip() for line, key in beside] + _costs(rule)


def _diagrams(rule: Rule) -> list[str]:
    """One for each parity that the rule tells apart, which is all that rule text can."""
    by_place: dict[str, list[Leap | Ride | Skid]] = {}
    for move in rule:
        by_place.setdefault(_parity(only_from(move)), []).append(move)
    always, lines = by_place.pop("", []), []
    for place, moves in sorted(by_place.items()):
        lines += ["", f"From {place}:", "", *_diagram(Rule(always + moves))]
    return lines or ["", *_diagram(rule)]


def _parity(index: Index | None) -> str:
    for entry, axis in zip(index or (), ("row", "column"), strict=False):
        if entry.step:
            return f"an {'odd' if entry.start else 'even'} {axis}"
    return ""


def rule_name(text: str) -> str:
    """The text of a rule, fit for a heading."""
    return printable(" ".join(text.split()), _LONGEST_NAME)


def show_rules(rule: str | None) -> int:
    if rule is None:
        print_text("".join(f"{name:12}{about}\n" for name, (_, about) in NAMED.items()) + _FORMS)
    else:
        moves, name = Rule.parse(rule), rule_name(rule).lower()
        about = f": {NAMED[name][1]}" if name in NAMED else ""
        heading = f"{name}{about} ({counted(len(moves), 'move')})"
        print_lines([heading, *_diagrams(moves)])
    return 0
