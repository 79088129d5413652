"""Every query against the oracle, over random rules and small boards."""

from itertools import pairwise, product

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpbfs import Leap, Ride, Rule, Skid, hopper, leaper
from jumpbfs._rules.names import NAMED

pytestmark = pytest.mark.filterwarnings("ignore:the rule hops over pieces")

nearby = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
offsets = (nearby | st.tuples(st.integers(-20, 20), st.integers(-20, 20))).filter(any)
conditions = st.just([]) | st.lists(nearby, max_size=3)
moves = st.one_of(
    st.builds(Leap, offsets, clear=conditions, over=conditions),
    st.builds(Ride, offsets, max_steps=st.none() | st.integers(1, 4)),
    st.builds(Skid, offsets),
)
families = st.one_of(
    st.sampled_from(list(NAMED)).map(Rule.parse),
    st.builds(leaper, st.integers(0, 8), st.integers(1, 8)),
    st.builds(hopper, st.integers(0, 1), st.integers(1, 2), pieces=st.integers(1, 3)),
)
random_rules = st.lists(moves, max_size=8).map(Rule)
rules = families | random_rules | st.builds(Rule.__or__, families, families | random_rules)
limits = st.none() | st.integers(0, 6)


@st.composite
def positions(draw):
    """A board, its starts, and goals that may be anywhere."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = rng.integers(1, 19, 2)
    shares = draw(st.sampled_from([(1, 0, 0), (0.75, 0.15, 0.1), (0.5, 0.05, 0.45)]))
    board = rng.choice(3, shape, p=shares).astype(np.uint8)
    starts, goals = (
        [tuple(cell) for cell in rng.integers(shape, size=(count, 2)).tolist()]
        for count in (draw(st.integers(1, 3)), draw(st.integers(1, 3)))
    )
    for start in starts:
        board[start] = 2 if len(starts) == 1 and draw(st.booleans()) else 0
    return board, starts, goals


@given(positions(), rules, limits, st.booleans())
def test_distances(api, position, rule, limit, reverse):
    board, starts, _ = position
    before = board.copy()
    found = api.distances(board, rule, starts, max_moves=limit, reverse=reverse)
    assert found.dtype == np.int32
    assert found.tolist() == oracle.distances(board, rule, starts, limit, reverse).tolist()
    assert (board == before).all()


@given(positions(), rules, limits)
def test_cells_in_reach(api, position, rule, limit):
    board, starts, _ = position
    expected = oracle.distances(board, rule, starts, limit)
    cells, moves = api.reachable(board, rule, starts, max_moves=limit)
    assert (cells.dtype, moves.dtype) == (np.int64, np.int32)
    assert cells.tolist() == np.argwhere(expected >= 0).tolist()
    assert moves.tolist() == expected[expected >= 0].tolist()
    assert api.count_reachable(board, rule, starts, max_moves=limit) == len(cells)


@given(positions(), rules, limits)
def test_path_is_the_smallest_of_the_shortest(api, position, rule, limit):
    board, starts, goals = position
    expected = oracle.distances(board, rule, starts, limit)
    fewest, goal = min(((expected[g], g) for g in goals if expected[g] >= 0), default=(None, None))
    assert api.min_moves(board, rule, starts, goals, max_moves=limit) == fewest
    path = api.shortest_path(board, rule, starts, goals, max_moves=limit)
    if fewest is None:
        assert path is None
        return
    assert (len(path), path[-1]) == (fewest + 1, goal)
    edges = oracle.graph(board, rule, starts)
    for level, (cell, landing) in enumerate(pairwise(path)):
        assert cell == min(c for c in edges if expected[c] == level and landing in edges[c])


@given(positions(), rules, limits)
def test_a_shape_is_an_empty_board(api, position, rule, limit):
    board, starts, _ = position
    expected = oracle.distances(np.zeros_like(board), rule, starts, limit)
    assert api.distances(board.shape, rule, starts, max_moves=limit).tolist() == expected.tolist()
    assert api.count_reachable(board.shape, rule, starts, max_moves=limit) == (expected >= 0).sum()


@pytest.mark.parametrize("name", NAMED)
def test_every_small_size(api, name):
    rng, rule = np.random.default_rng(1), Rule.parse(name)
    for shape in product(range(1, 11), repeat=2):
        board = rng.choice(3, shape, p=(0.65, 0.05, 0.3))
        start = tuple(rng.integers(shape).tolist())
        board[start] = 3
        expected = oracle.distances(board, rule, [start])
        assert api.distances(board, name).tolist() == expected.tolist()


def test_marks_stand_in_for_start_and_goal(api):
    board = ["S..#G", "..S.."]
    assert api.min_moves(board, "step") == 3
    assert api.min_moves(board, "step", (0, 0)) == 6
    assert api.min_moves(board, "step", goal=(0, 1)) == 1
    assert api.min_moves(board, "step", goal=(0, 3)) is None


def test_a_limited_ride_goes_on_through_cells_of_its_own_level(api):
    found = api.distances((1, 9), "rider:0,1:3", [(0, 0), (0, 1)])
    assert found.tolist() == [[0, 0, 1, 1, 1, 2, 2, 2, 3]]


def test_max_moves_bounds_the_work_on_a_huge_board(api):
    huge, middle = (10**18, 10**9), (10**17, 10**8)
    near = api.distances((61, 61), "camel", (30, 30), max_moves=10)
    cells, moves = api.reachable(huge, "camel", middle, max_moves=10)
    assert (cells - middle + 30).tolist() == np.argwhere(near >= 0).tolist()
    assert moves.tolist() == near[near >= 0].tolist()
    goal = middle[0] + 1, middle[1] + 3
    assert api.shortest_path(huge, "camel", middle, goal, max_moves=10) == [middle, goal]
    assert api.min_moves(huge, "camel", middle, (0, 0), max_moves=10) is None


def test_cells_outside_the_window_are_not_read(api):
    board = np.zeros((5, 50), np.uint8)
    board[0, 40] = 9
    assert api.count_reachable(board, "step", (2, 2), max_moves=2) == 13
    with pytest.raises(ValueError, match=r"cell \(0, 40\) holds 9"):
        api.count_reachable(board, "step", (2, 39), max_moves=2)


def test_moves_longer_than_the_board_need_no_padding(api):
    rule = Rule.parse("step") | Rule([Leap((10**18, 1)), Ride((1, 10**17)), Skid((-(10**12), 0))])
    assert api.distances((1, 4), rule, (0, 1)).tolist() == [[1, 0, 1, 2]]
