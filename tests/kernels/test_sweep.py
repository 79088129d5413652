"""The sweep on boards of many squares, and where it must give way."""

from dataclasses import replace
from itertools import product

import numpy as np
import oracle
import pytest
from cases import Case
from drawing import corridor, scattered

from jumpbfs import Board, Rule, _native, fast, pure

SHAPE = (33, 47)
GROUNDS = {
    "bytes": lambda rng: rng.integers(1, 10, SHAPE),
    "bytes with free cells": lambda rng: rng.choice([0, *range(1, 30)], SHAPE),
    "past 16 bits": lambda rng: rng.integers(1, 3000, SHAPE),
    "floats": lambda rng: rng.choice([0.25, 1, 2.5, 7, 7, 64.5, np.inf], SHAPE),
}


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize(
    ("rule", "pay"),
    [*product(["step", "step@90", "octile"], [None]), *product(["king", "euclidean:16"], ["mean"])],
)
def test_every_query_across_squares(rule, pay, ground, twin, last_run):
    rng = np.random.default_rng(len(rule + ground))
    costs, cells = GROUNDS[ground](rng), scattered(rng, SHAPE, 0.15, 0.02)
    ends = [*map(tuple, rng.permutation(np.argwhere((cells == 0) & (costs < np.inf))).tolist())]
    links = [(ends[i], ends[i + 1], i % 3) for i in range(10, 22, 2)]
    carried = {"costs": costs, "pay": pay, "links": links}
    case = Case(cells, Rule.parse(rule), ends[:3], ends[3:5], None, carried, [0, 40, 7])
    limit = int(np.median(list(case.solutions[False][0].values())))
    _native.force_kernel("sweep with costs")
    for asked in (case, replace(case, limit=limit)):
        (board,) = asked.boards()
        for query in ("distances", "least"):
            getattr(asked, f"check_{query}")(fast, board)
            assert last_run()[0] == "sweep with costs"
        asked.check_path(fast, board)
        asked.check_routes(fast, board)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("rule", ["step", "king", "king-nocut"])
def test_bottlenecks_across_squares(rule, ground, twin, last_run):
    rng = np.random.default_rng(12)
    heights = GROUNDS[ground](rng)
    board = Board(scattered(rng, SHAPE, 0.2), costs=heights, links=[((1, 1), (30, 40))])
    starts = np.argwhere((board.cells == 0) & (heights < np.inf))[::300]
    _native.force_kernel("sweep with costs")
    for options in ({"reverse": True}, {"start_costs": heights}):
        found = fast.bottlenecks(board, rule, starts, **options)
        assert last_run()[0] == "sweep with costs"
        assert np.array_equal(found, pure.bottlenecks(board, rule, starts, **options))


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("rule", ["step", "king", "hex-odd-q", "euclidean:16"])
def test_move_costs_and_gates_across_squares(rule, ground, twin, last_run):
    rng, offsets = np.random.default_rng(16), {move.offset for move in Rule.parse(rule)}
    prices = {offset: GROUNDS[ground](rng) for offset in sorted(offsets)} | {(0, 1): 3}
    gates = {offset: rng.random(SHAPE) < 0.8 for offset in [(1, 0), (1, -1)]}
    _native.force_kernel("sweep with costs")
    for costs in (None, GROUNDS["bytes with free cells"](rng)):
        board = Board(SHAPE, costs=costs, move_costs=prices, gates=gates)
        queries = ["distances"] + ["bottlenecks"] * (rule != "euclidean:16")
        for query, reverse in product(queries, (False, True)):
            found, expected = (
                getattr(api, query)(board, rule, (20, 30), reverse=reverse) for api in (fast, pure)
            )
            assert last_run()[0] == "sweep with costs"
            assert np.allclose(found, expected, rtol=1e-12, atol=0)


def test_costs_that_are_written_are_swept(last_run):
    rng = np.random.default_rng(13)
    board = Board(costs=GROUNDS["bytes"](rng))
    for cost in (9, 0, 255, 256, 10**9):
        board.set_costs(tuple(rng.integers(SHAPE)), cost)
        found = fast.distances(board, "step", (0, 0))
        assert last_run()[0] == "sweep with costs"
        assert np.array_equal(found, pure.distances(board, "step", (0, 0)))


@pytest.mark.parametrize("cols", range(126, 132))
def test_totals_that_pass_16_bits_are_swept_as_floats(cols, twin, last_run):
    costs = np.full((16, cols), 255, np.uint8)
    costs[:, 0] = 1
    expected = np.add.outer(np.arange(16), 255 * np.arange(cols))
    board = Board(costs=costs)
    assert np.array_equal(fast.distances(board, "step", (0, 0)), expected)
    assert fast.min_cost(board, "step", (0, 0), (15, cols - 1)) == expected.max()
    assert last_run()[0] == "sweep with costs"


@pytest.mark.parametrize("rule", ["step", "step@2+leaper:1,1@3"])
@pytest.mark.parametrize("barrier", [20_000, 2**15, 2**16 + 1, 10**9])
def test_a_barrier_is_paid_in_full_or_not_crossed(rule, barrier, twin):
    costs = GROUNDS["bytes"](np.random.default_rng(15))
    costs[:, 30] = costs[5:, 20] = barrier
    board = Board(costs=costs)
    for goal in [(32, 25), (32, 40)]:
        found, expected = (api.min_cost(board, rule, (32, 0), goal) for api in (fast, pure))
        assert found == expected


def test_a_near_goal_costs_what_it_visits(last_run):
    costs = np.random.default_rng(14).uniform(1, 9, (1500, 1500))
    fast.shortest_path(Board(costs=costs), "step", (700, 700), (705, 710))
    assert last_run()[0] == "sweep with costs"
    assert last_run()[1] < 30_000


@pytest.mark.parametrize("rule", ["step", "king"])
def test_the_work_is_bounded_where_the_costs_make_a_maze(rule, twin, last_run):
    stairs = np.add.outer(np.arange(300), np.arange(300)) % 4 > 1
    stairs[0] = stairs[:, -1] = False
    for barriers in (stairs, corridor((300, 300)), corridor((300, 300)).T):
        board = Board(costs=np.where(barriers, 1e6, 1.5))
        found = fast.distances(board, rule, (0, 0))
        assert last_run()[1] < 100 * len(Rule.parse(rule)) * found.size
        _native.force_kernel("dijkstra")
        assert np.array_equal(found, fast.distances(board, rule, (0, 0)))
        _native.force_kernel(None)


def test_the_sweep_gives_way_in_a_maze(twin, last_run):
    """Routes turn at every step of these staircases, which have too few walls to look like one."""
    cells = (np.add.outer(np.arange(100), np.arange(120)) % 3 == 2).astype(np.uint8)
    cells[0] = cells[:, -1] = 0
    expected = oracle.distances(cells, Rule.parse("step"), [(0, 0)])
    assert np.array_equal(fast.distances(cells, "step", (0, 0)), expected)
    assert last_run()[0].startswith("bfs")
    _native.force_kernel("sweep")
    assert np.array_equal(fast.distances(cells, "step", (0, 0)), expected)
    assert last_run()[0] == "sweep"


@pytest.mark.parametrize("cols", [32_000, 32_241, 32_243, *range(32_750, 32_754), 66_000])
@pytest.mark.parametrize("limit", [None, 32_000, 32_766, 32_767])
def test_the_sweep_gives_way_beyond_its_16_bits(twin, last_run, cols, limit):
    expected = np.add.outer(np.arange(16), np.arange(cols))
    expected[expected > (limit or cols + 16)] = -1
    assert np.array_equal(fast.distances((16, cols), "step", (0, 0), max_moves=limit), expected)
    if not 32_200 < expected.max() < 32_300:
        assert (last_run()[0] == "sweep") == (expected.max() <= 32_200)
