"""One odd cell changes neither the answer nor, for the most part, the kernel that finds it."""

from itertools import pairwise

import numpy as np
import oracle
import pytest
from drawing import scattered

from jumpbfs import EMPTY, Board, Rule, fast, pure

SHAPE = (24, 30)


def with_costs(usual, odd, count):
    def extras(rng, _cells):
        costs = rng.choice(usual, SHAPE)
        costs.flat[rng.integers(costs.size, size=count)] = odd
        return {"costs": costs}

    return extras


def with_links(count, cost, **others):
    return lambda rng, _: (
        {"links": [(*map(tuple, rng.integers(SHAPE, size=(2, 2))), cost) for _ in range(count)]}
        | others
    )


ODDITIES = {
    "wrap": lambda *_: {"wrap": True},
    "a link": with_links(1, 1),
    "links and wrap": with_links(8, 1, wrap=(True, False)),
    "free links": with_links(8, 0),
    "many dear links": with_links(40, 900),
    "free walls": lambda _, cells: {"costs": 1 - cells},
    "a dear cell": with_costs([1], 10**7, 1),
    "dear cells": with_costs([1, 2, 3], 700, 4),
    "dear floats": with_costs([1.1, 2.7], 1e9, 4),
    "cheap floats": with_costs([1.1, 2.7], 0.01, 20),
    "half cheap floats": with_costs([1e-4, 2e-4, 3e-4, 1, 900.5], 0, 0),
    "a free cell": with_costs([1], 0, 1),
    "free cells": with_costs([1, 2], 0, 100),
    "free ground": with_costs([1, 2], 0, 3000),
    "patches of free ground": with_costs([1, 2], 0, 500),
    "free floats": with_costs([0.3, 0.7], 0, 30),
    "large whole costs": with_costs([10**9, 10**9 + 1], 0, 0),
}


@pytest.mark.parametrize("rule", ["step", "octile", "knight@2"])
@pytest.mark.parametrize("oddity", ODDITIES)
def test_maps_routes_and_paths_agree_with_the_oracle(oddity, rule):
    rng = np.random.default_rng(21)
    for _ in range(4):
        cells = scattered(rng, SHAPE, 0.2)
        extras = ODDITIES[oddity](rng, cells)
        board, prices = Board(cells, **extras), {}
        for source, landing, price, _ in oracle.World(cells, **extras).edges(Rule.parse(rule)):
            prices[source, landing] = min(price, prices.get((source, landing), np.inf))
        start, *goals = map(tuple, rng.permutation(np.argwhere(cells == EMPTY))[:12].tolist())
        routes = fast.routes(board, rule, start)
        expected = pure.distances(board, rule, start, dtype=float)
        assert np.allclose(routes.distances, expected, rtol=1e-11, atol=0)
        for goal in goals:
            for path in (routes.path(goal), fast.shortest_path(board, rule, start, goal)):
                total = -1 if path is None else sum(prices[move] for move in pairwise(path))
                assert total == pytest.approx(expected[goal], rel=1e-11)
                assert path is None or (path[0], path[-1]) == (start, goal)


@pytest.mark.parametrize(
    ("oddity", "rule", "kernel"),
    [
        ("wrap", "step", "bfs in batches"),
        ("a link", "octile", "dijkstra pruned"),
        ("free links", "octile", "dijkstra in batches"),
        ("free walls", "step", "sweep with costs"),
        ("free cells", "step", "sweep with costs"),
        ("large whole costs", "step", "sweep with costs"),
        ("a free cell", "knight", "dial"),
        ("a dear cell", "knight", "dijkstra in batches"),
        ("dear floats", "knight", "dijkstra in batches"),
        ("free ground", "step", "dijkstra"),
    ],
)
def test_only_free_ground_sends_a_path_to_the_visitor(last_run, oddity, rule, kernel):
    cells = np.zeros(SHAPE, np.uint8)
    cells[5, 5] = 1
    board = Board(cells, **ODDITIES[oddity](np.random.default_rng(3), cells))
    assert fast.shortest_path(board, rule, (0, 0), (12, 15))
    assert last_run()[0] == kernel


def test_cheap_floats_do_not_open_cells_again_and_again(last_run):
    """A third of the cells lie in a single bucket, where any order of work could take very long."""
    costs = np.random.default_rng(4).uniform(1e-9, 1e-8, (300, 300))
    costs[100:] = 5.5
    fast.distances(Board(costs=costs), "step", (0, 0))
    assert last_run()[1] < 100 * costs.size


def test_a_link_that_is_no_shorter_is_not_taken(api):
    board = Board((30, 30), links=[((9, 2), (9, 22), 20)])
    assert api.shortest_path(board, "octile", (9, 2), (9, 22)) == [(9, col) for col in range(2, 23)]
