"""`jumpbfs rules`: the named rules, and a diagram of any rule."""

from .._errors import counted
from .._rules.moves import Leap, Ride, Skid
from .._rules.names import NAMED
from .._rules.rule import Rule
from .._values import Cell
from .streams import open_output

_FORMS = """
Join rules with +, and make others with these:
leaper:A,B  hopper:A,B[:PIECES]  rider:A,B[:MAX_STEPS]  skidder:A,B  leap:DOWN,RIGHT
"""
_LARGEST_RADIUS = 12
_STEPS_SHOWN = 3  # of a ride or skid that has no end
# Where marks meet, the earlier one here is drawn.
_MARKS = {
    "S": "start",
    "*": "lands here",
    "+": "rides on in the same way",
    "o": "must hold a piece",
    "-": "must be empty",
    "~": "skids on until blocked",
}


def _marks(move: Leap | Ride | Skid) -> list[tuple[Cell, str]]:
    if isinstance(move, Leap):
        return [(move.offset, "*"), *((c, "o") for c in move.over), *((c, "-") for c in move.clear)]
    down, across = move.offset
    length = max(abs(down), abs(across))
    most = move.max_steps if isinstance(move, Ride) else None
    is_endless = most is None or most * length > _LARGEST_RADIUS
    steps = max(_STEPS_SHOWN // length, 2) if most is None or is_endless else most
    steps = min(steps, most or steps)
    line = [(down * step, across * step) for step in range(1, steps + 1)]
    if isinstance(move, Skid):
        return [(cell, "~") for cell in line]
    return [(cell, "*") for cell in line[:-1]] + [(line[-1], "*" if steps == most else "+")]


def draw_rule(rule: Rule) -> str:
    marks = [((0, 0), "S"), *(mark for move in rule for mark in _marks(move))]
    shown = dict(sorted(marks, key=lambda mark: -list(_MARKS).index(mark[1])))
    height, width = (max(abs(cell[axis]) for cell in shown) for axis in (0, 1))
    if max(height, width) > _LARGEST_RADIUS:
        return "".join(f"{move}\n" for move in rule)
    legend = [f"   {mark} {text}" for mark, text in _MARKS.items() if mark in shown.values()]
    rows = [
        " ".join(shown.get((r, c), ".") for c in range(-width, width + 1))
        for r in range(-height, height + 1)
    ]
    rows += [" " * len(rows[0])] * (len(legend) - len(rows))
    legend += [""] * (len(rows) - len(legend))
    return "".join(f"{row}{key}\n" for row, key in zip(rows, legend, strict=True))


def show_rules(rule: str | None) -> int:
    if rule is None:
        text = "".join(f"{name:12}{about}\n" for name, (_, about) in NAMED.items()) + _FORMS
    else:
        moves, name = Rule.parse(rule), rule.strip().lower()
        about = f": {NAMED[name][1]}" if name in NAMED else ""
        text = f"{name}{about} ({counted(len(moves), 'move')})\n\n{draw_rule(moves)}"
    with open_output() as write:
        write(text.encode())
    return 0
