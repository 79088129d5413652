"""`blocked`, `stops` and `closest`. The property tests of every query draw the first two too."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from cases import ODD_RULES_ALLOWED, Case
from drawing import cases, scattered
from hypothesis import given, settings

from jumpbfs import Board, JumpBFSError, Rule, fast

HUGE = (10**18, 10**18)


@pytest.mark.parametrize("rule", ["step", "octile", "hex-odd-r", "queen", "rook@2", "ice"])
def test_many_units_on_a_larger_board(api, rule):
    rng = np.random.default_rng(1)
    cells = scattered(rng, (30, 40), 0.1)
    free = [*map(tuple, rng.permutation(np.argwhere(cells == 0)).tolist())]
    units = {"blocked": free[:60], "stops": free[:1] + free[50:300]}
    for carried in ({}, {"costs": rng.integers(1, 5, cells.shape)}):
        board = Board(cells, **carried)
        for asked in (units, {"blocked": units["blocked"]}, {}):  # Each must leave no trace.
            ends = free[:2], free[299:301]
            Case(cells, Rule.parse(rule), *ends, None, carried, units=asked).check(api, board)


def test_every_form_of_cells(api):
    mask = np.array([[0, 1, 0], [0, 0, 0]], bool)
    for board in ((2, 3), Board((2, 3))):
        for cells in [(0, 1), [(0, 1)], {(0, 1)}, np.argwhere(mask), mask]:
            assert api.min_moves(board, "step", (0, 0), (0, 2), blocked=cells) == 4
            assert api.min_moves(board, "step", (0, 0), (0, 2), stops=cells) == 4
        for name in ("blocked", "stops"):
            with pytest.raises(JumpBFSError, match=rf"{name} \(2, 0\) is off the board"):
                api.distances(board, "step", (0, 0), **{name: [(2, 0)]})


def test_units_in_windows(api):
    starts = [(10**6 * i, 0) for i in range(1, 101)]
    beside = [(row, 1) for row, _ in starts]
    assert api.count_reachable(HUGE, "step", starts, max_moves=1, blocked=beside) == 300
    assert api.count_reachable(HUGE, "step", starts, max_moves=2, stops=beside) == 800
    assert api.count_reachable(HUGE, "knight", (0, 0), max_moves=1, blocked=(1, 2)) == 2
    assert api.min_moves(HUGE, "step", (0, 0), (9, 10**9), blocked=[(9, 10**9)]) is None


def test_slides_past_many_stops_stay_linear(last_run):
    stops = np.indices((200, 200)).sum(axis=0) % 3 > 0
    for rule in ("queen", "rook@2+bishop@3"):
        fast.distances(Board((200, 200)), rule, (0, 0), stops=stops)
        assert last_run()[1] < 60 * stops.size


def test_other_threads_do_not_see_them():
    board = Board((20, 100))

    def lengths(gap):
        wall = [(row, 50) for row in range(20) if row != gap]
        return {fast.min_moves(board, "step", (0, 0), (0, 99), blocked=wall) for _ in range(200)}

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lengths, range(4))) == [{99 + 2 * gap} for gap in range(4)]


@ODD_RULES_ALLOWED
def test_closest_against_the_oracle(api):
    @settings(max_examples=settings().max_examples // 2)
    @given(cases())
    def check(case):
        for board in case.boards():
            case.check_closest(api, board)

    check()


def test_closest_is_exact_on_a_huge_board(api):
    goal = (10**18 - 2, 10**18 - 1)
    path = api.shortest_path(HUGE, "step", (0, 0), goal, max_moves=3, closest=True)
    assert path[-1] == (1, 2)
    with pytest.raises(JumpBFSError, match="give max_moves"):
        api.shortest_path(HUGE, "step", (0, 0), goal, blocked=[(0, 1), (1, 0)], closest=True)


def test_closest_counts_start_costs_across_windows(api):
    starts, options = [(0, 0), (0, 2 * 10**6)], {"max_cost": 5, "closest": True}
    path = api.shortest_path(HUGE, "step@9", starts, (0, 10**6), start_costs=[2, 1], **options)
    assert path == starts[1:]


@pytest.mark.parametrize("goals", [[], [(0, 1), (0, 2)]])
def test_closest_needs_one_goal(api, goals):
    with pytest.raises(JumpBFSError, match="one goal"):
        api.shortest_path(Board((1, 3)), "step", (0, 0), goals, closest=True)
