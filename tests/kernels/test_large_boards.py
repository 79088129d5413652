"""Boards large enough for each compiled kernel: tiles, the lattice, and wide or deep levels."""

from functools import cache
from itertools import product

import numpy as np
import oracle
import pytest
from drawing import corridor, hop_field, scattered
from hypothesis import given, settings
from hypothesis import strategies as st
from judging import deep_board, winding_board

from jumpbfs import Leap, Rule, fast, pure

_LOPSIDED = Rule(
    [
        Leap((0, 4), over=[(0, 1), (0, 3), (1, 2)], clear=[(0, 0)]),
        Leap((2, 0), over=[(1, 0)]),
        Leap((-2, -2)),
    ]
)
_TWO_WAYS = Rule.parse("leap:1,0+leap:-1,0+leap:0,-1") | Rule(
    Leap((0, 1), **{condition: [(1, 1)]}) for condition in ("clear", "over")
)
SCENES = {
    "knight, open": ("knight", lambda rng: scattered(rng, (61, 83), 0)),
    "knight, walls": ("knight", lambda rng: scattered(rng, (83, 61), 0.4, 0.1)),
    "knight, corridor": ("knight", lambda rng: corridor((41, 70), wall=2)),
    "longest tile leap": ("leaper:6,7+leaper:0,7", lambda rng: scattered(rng, (57, 64), 0.3)),
    "too long for tiles": ("leaper:1,8", lambda rng: scattered(rng, (57, 64), 0.3)),
    "king, few walls": ("king", lambda rng: scattered(rng, (64, 57), 0.2)),
    "king, crowded": ("king", lambda rng: scattered(rng, (64, 57), 0.5)),
    "king, corridor": ("king", lambda rng: corridor((50, 43))),
    "step, wide levels": ("step", lambda rng: scattered(rng, (300, 280), 0.1)),
    "step, corridor": ("step", lambda rng: corridor((50, 43))),
    "hop2": ("hop2", lambda rng: hop_field(rng, (130, 173), 3)),
    "hop2, long rows": ("hop2", lambda rng: hop_field(rng, (25, 1700), 3)),
    "hop2, winding": ("hop2", lambda rng: winding_board(61, 148)),
    "hop2, winding upright": ("hop2", lambda rng: winding_board(61, 148).T.copy()),
    "hex-hop": ("hex-hop", lambda rng: hop_field(rng, (70, 93), 2)),
    "elephant": ("elephant", lambda rng: scattered(rng, (70, 93), 0.15)),
    "lopsided lattice": (_LOPSIDED, lambda rng: hop_field(rng, (70, 93), 2)),
    "two leaps one way": (_TWO_WAYS, lambda rng: scattered(rng, (50, 43), 0.1, 0.2)),
    "leaps of two lengths": ("hopper:0,1+leaper:0,4", lambda rng: hop_field(rng, (50, 43), 2)),
    "horse": ("horse", lambda rng: scattered(rng, (50, 43), 0.25)),
    "queen": ("queen", lambda rng: scattered(rng, (50, 63), 0.2)),
    "ice": ("ice+leap:1,1+leap:-1,2", lambda rng: scattered(rng, (50, 63), 0.15)),
    "hundreds of moves": (
        "+".join(f"leaper:{a},{b}" for a in range(9) for b in range(7, 10)),
        lambda rng: scattered(rng, (30, 41), 0.8),
    ),
}


@cache
def scene(name, reverse):
    rule, make = SCENES[name]
    rule = rule if isinstance(rule, Rule) else Rule.parse(rule)
    board = make(np.random.default_rng(7))
    start = board.shape[0] // 12 * 6, board.shape[1] // 12 * 6
    board[start] = 2
    return board, rule, start, oracle.distances(board, rule, [start], reverse=reverse)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("name", SCENES)
def test_maps(api, name, reverse):
    board, rule, start, expected = scene(name, reverse)
    assert (expected > 0).sum() > 50, "the scene must let the mover run"
    for limit in (None, 0, 4, 5, expected.max() - 1):
        found = api.distances(board, rule, start, reverse=reverse, max_moves=limit)
        cut = expected if limit is None else np.where(expected > limit, -1, expected)
        assert np.array_equal(found, cut)


@pytest.mark.parametrize("name", SCENES)
def test_counts_and_goals(api, name):
    board, rule, start, expected = scene(name, False)
    assert api.count_reachable(board, rule, start) == (expected >= 0).sum()
    out_of_reach = np.argwhere(expected < 0)[:40].tolist()
    for moves in (1, expected.max() // 2, expected.max()):
        goals = [*out_of_reach, np.argwhere(expected == moves)[-1].tolist()]
        assert api.min_moves(board, rule, start, goals) == moves
        path = api.shortest_path(board, rule, start, goals)
        assert [expected[cell] for cell in path] == list(range(moves + 1))


@pytest.mark.parametrize("rule", ["knight", "step", "rook", "ice", "hop2"])
def test_thousands_of_starts(twin, rule):
    rng = np.random.default_rng(3)
    board = scattered(rng, (70, 90), 0.1, 0.3)
    board[rng.random(board.shape) < 0.3] = 3
    starts = [tuple(cell) for cell in np.argwhere(board == 3).tolist()]
    expected = oracle.distances(board, Rule.parse(rule), starts)
    for api in (fast, pure):
        assert np.array_equal(api.distances(board, rule), expected)


@pytest.mark.parametrize("rule", ["hop2", "hex-hop", "elephant", "knight", "zebra", "king"])
def test_back_ends_agree_at_every_alignment(twin, rule):
    rng = np.random.default_rng(5)
    for _ in range(40):
        shape = rng.integers(8, 110, 2)
        board = deep_board(rng, *shape, pieces=0.9 if "hop" in rule else 0.3)
        assert np.array_equal(fast.distances(board, rule), pure.distances(board, rule))


@settings(max_examples=settings().max_examples // 6)
@given(st.integers(0, 2**32))
def test_random_lattice_rules(api, seed):
    rng = np.random.default_rng(seed)
    strides = np.array([rng.integers(1, 4), rng.choice([1, 2, 3, 8, 9])])
    ways = np.array([way for way in product((-1, 0, 1), repeat=2) if any(way)])
    rule = Rule(
        Leap(offset, clear=[rng.integers(*np.sort([(0, 0), offset], 0), endpoint=True) for _ in n])
        for offset in ways[rng.random(8) < 0.7] * strides
        for n in [range(rng.integers(4))]
    )
    board = scattered(rng, rng.integers(8, 24, 2) * strides + rng.integers(strides), 0.04, 0.04)
    start, *goals = map(tuple, rng.integers(board.shape, size=(9, 2)).tolist())
    board[start], reverse = 2, bool(rng.integers(2))
    expected = oracle.distances(board, rule, [start], reverse=reverse)
    assert np.array_equal(api.distances(board, rule, start, reverse=reverse), expected)
    if not reverse:
        fewest = min((expected[goal] for goal in goals if expected[goal] >= 0), default=None)
        assert api.min_moves(board, rule, start, goals) == fewest
        assert api.count_reachable(board, rule, start) == (expected >= 0).sum()


def test_bad_values_are_found_anywhere_by_every_kernel(api):
    rng = np.random.default_rng(9)
    for name in ("knight, walls", "hop2", "queen"):
        board, rule, start, _ = scene(name, False)
        corners = [(0, 0), (board.shape[0] - 1, board.shape[1] - 1)]
        for row, col in [*corners, *rng.integers(board.shape, size=(10, 2)).tolist()]:
            spoiled, out = board.copy(), np.full(board.shape, 77, np.int32)
            spoiled[row, col] = rng.choice([5, 6, 8, 128, 255])
            with pytest.raises(ValueError, match=rf"cell \({row}, {col}\) holds"):
                api.distances(spoiled, rule, start, out=out)
            assert (out == 77).all()
