"""Every query against the oracle, over random rules and small boards."""

from dataclasses import replace
from itertools import product

import numpy as np
import oracle
import pytest
from cases import ODD_RULES_ALLOWED
from drawing import EVERYTHING, FLAT_NAMES, UNPRICED, cases
from hypothesis import given, settings

from jumpbfs import Board, Leap, Ride, Rule, Skid, fast, pure

pytestmark = ODD_RULES_ALLOWED
KINDS = {
    "plain": {"layers", "move costs", "start costs", "open ends", "blocked", "stops"},
    "no costs": UNPRICED,
    "everything": EVERYTHING,
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_query(kind):
    @settings(max_examples=settings().max_examples * 2 // 3)
    @given(cases(KINDS[kind]))
    def check(case):
        before = case.cells.copy()
        for board, api in product(case.boards(), (fast, pure)):
            case.check(api, board)
            case.check_components(api, board)
            case.check_count_paths(api, board)
        assert np.array_equal(case.cells, before)

    check()


@settings(max_examples=settings().max_examples // 5)
@given(cases(EVERYTHING - {"start costs", "blocked", "stops"}))
def test_a_batch_is_a_map_from_each_start(case):
    board = Board(case.cells, **case.carried)
    for reverse in (False, True):
        maps = [replace(case, starts=[start]).solutions[reverse][1] for start in case.starts]
        for api, threads in ((fast, 1), (fast, 2), (pure, 1)):
            options = {"reverse": reverse, "threads": threads, "dtype": float, **case.bound}
            found = api.distances_batch(board, case.rule, case.starts, **options)
            np.testing.assert_allclose(found, maps, rtol=1e-12)


@pytest.mark.parametrize("name", FLAT_NAMES)
def test_every_small_size(api, name):
    rng, rule = np.random.default_rng(1), Rule.parse(name)
    for shape in product(range(1, 11), repeat=2):
        board = rng.choice(3, shape, p=(0.65, 0.05, 0.3))
        start = tuple(rng.integers(shape).tolist())
        board[start] = 3
        expected = oracle.distances(board, rule, [start])
        np.testing.assert_allclose(api.distances(board, name), expected, rtol=1e-12)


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
