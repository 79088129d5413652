"""Boards for the tests: Hypothesis strategies, which shrink cell by cell, and large seeded ones."""

from math import inf, prod

import numpy as np
from cases import Case
from hypothesis import strategies as st

from jumpbfs import Leap, Ride, Rule, Skid, hopper, leaper
from jumpbfs._rules.names import NAMED

# Sums of these costs are exact, so no rounding decides whether a cell is within a limit.
MOVE_COSTS = st.sampled_from([1, 1, 2, 0, 3, 0.5, 700])
CELL_COSTS = [[1, 2, 3, 9], [1, 0, 0, 2], [1.0, 0.25, 0, 2.5, 1, inf], [2], [1, 1, 3, 10**6]]
CELL_VALUES = [[0] * 7 + [1, 2], [0] * 5 + [1] + [2] * 4, [0, 0, 1], [0]]
FLAT_NAMES = [name for name in NAMED if "3d" not in name]
START_COSTS = [[0, 1, 2, 3], [0, 5, 10**6], [0.25, 0.0, 7.5], [4]]
UNPRICED = frozenset(["gates", "links", "wrap", "layers", "open ends", "blocked", "stops"])
EVERYTHING = UNPRICED | {"costs", "move costs", "start costs"}


def named(*texts):
    return st.sampled_from(texts).map(Rule.parse)


def offsets(axes=2, longest=3):
    return st.tuples(*[st.integers(-longest, longest)] * axes).filter(any)


def random_rules(axes, costs, slides):
    near = offsets(2, 1) | offsets(axes, 1) | offsets(axes)
    anywhere = near | offsets(axes, 20)
    conditions = st.just([]) | st.lists(near, max_size=3)
    moves = st.builds(Leap, near, cost=costs)
    moves |= st.builds(Leap, anywhere, clear=conditions, over=conditions, cost=costs)
    if slides:
        moves |= st.builds(Ride, near, max_steps=st.none() | st.integers(1, 4), cost=costs)
        moves |= st.builds(Skid, anywhere, cost=costs)
    return st.lists(moves, max_size=8).map(Rule)


def any_rules(axes, has_costs, slides):
    def is_wanted(rule):
        return all((slides or type(m) is Leap) and (has_costs or m.cost == 1) for m in rule)

    costs = MOVE_COSTS if has_costs else st.just(1)
    families = st.one_of(
        st.sampled_from([*filter(is_wanted, map(Rule.parse, NAMED if axes == 3 else FLAT_NAMES))]),
        st.builds(leaper, *[st.integers(0, 2)] * (axes - 1), st.integers(1, 2), cost=costs),
        st.builds(hopper, st.integers(0, 1), st.just(1), pieces=st.integers(1, 2), cost=costs),
    )
    others = random_rules(axes, costs, slides)
    return families | others | st.builds(Rule.__or__, families, families | others)


def arrays(shape, values):
    def as_array(drawn):
        return np.array(values)[np.frombuffer(drawn, np.uint8) % len(values)].reshape(shape)

    return st.binary(min_size=prod(shape), max_size=prod(shape)).map(as_array)


@st.composite
def cases(draw, extras=EVERYTHING, rules=None, sides=(1, 10), slides=True, most_starts=3):
    """A question about a board that may have any of `extras`."""
    has = {extra for extra in sorted(extras) if draw(st.booleans())}
    shape = draw(st.tuples(*[st.integers(*sides)] * 2))
    if "layers" in has:
        shape = draw(st.integers(1, 3)), *(side // 2 + 1 for side in shape)
    rule = draw(any_rules(len(shape), "move costs" in has, slides) if rules is None else rules)
    cells = draw(arrays(shape, draw(st.sampled_from(CELL_VALUES)))).astype(np.uint8)
    anywhere = st.tuples(*[st.integers(0, side - 1) for side in shape])
    starts = draw(st.lists(anywhere, min_size=1, max_size=most_starts))
    goals = draw(st.lists(anywhere, min_size=1, max_size=draw(st.sampled_from([1, 3]))))
    for start in starts:
        if "open ends" not in has:
            cells[start] = 2 if len(starts) == 1 and draw(st.booleans()) else 0

    carried = {}
    if "costs" in has:
        carried["costs"] = costs = draw(arrays(shape, draw(st.sampled_from(CELL_COSTS))))
        for start in starts:
            costs[start] = min(costs[start], 5)
    if "gates" in has:
        masks = st.sampled_from([shape, shape[-1:], (shape[-2], 1)])
        masks = masks.flatmap(lambda mask_shape: arrays(mask_shape, [True, True, False]))
        gated = {(0, *move.offset)[-len(shape) :] for move in rule}
        carried["gates"] = {offset: draw(masks) for offset in sorted(gated) if draw(st.booleans())}
    if "links" in has:
        link = st.tuples(anywhere, anywhere, MOVE_COSTS if "move costs" in has else st.just(1))
        carried["links"] = draw(st.lists(link, max_size=6))
    if "wrap" in has and not rule._has_regions:  # Those may not wrap on a side that is odd.
        carried["wrap"] = draw(st.just(True) | st.tuples(*[st.booleans()] * len(shape)))
    spent = None
    if "start costs" in has:
        spent = draw(arrays((len(starts),), draw(st.sampled_from(START_COSTS)))).tolist()
    limit = draw(st.none() | st.integers(0, 8))
    some = st.lists(anywhere, max_size=12)
    units = {name: draw(some) for name in ("blocked", "stops") if name in has}
    return Case(cells, rule, starts, goals, limit, carried, spent, "open ends" in has, units=units)


def scattered(rng, shape, walls, pieces=0.0):
    return rng.choice(3, shape, p=(1 - walls - pieces, walls, pieces)).astype(np.uint8)


def corridor(shape, wall=1, gap=3):
    """One winding passage, so that neighbouring cells are reached far apart in time."""
    board = np.zeros(shape, np.uint8)
    for turn, row in enumerate(range(2, shape[0] - wall, wall + 2)):
        board[row : row + wall] = 1
        board[row : row + wall, slice(0, gap) if turn % 2 else slice(-gap, None)] = 0
    return board


def hop_field(rng, shape, stride):
    board = scattered(rng, shape, 0.02, 0.88)
    board[::stride, ::stride] = scattered(rng, board[::stride, ::stride].shape, 0.02, 0.03)
    return board
