"""An option that changes no answer does not multiply the cells that a search examines."""

import numpy as np
import pytest
from cases import Case
from drawing import scattered

from jumpbfs import Board, Rule, _native, fast

SIDE = 200
START, GOAL, BEYOND_GOAL = (20, 12), (170, 182), (190, 196)


def town():
    cells = np.zeros((SIDE, SIDE), np.uint8)
    for row, col, rows, cols in np.random.default_rng(3).integers(1, (160, 160, 16, 16), (50, 4)):
        cells[row + 24 : row + 24 + rows, col : col + cols] = 1
    cells[165:, 178:] = 0
    return cells


TOWN = town()
OTHER_WAYS = {
    "a loose limit": {"max_cost": 10**6},
    "costs of 1 and inf": {"board": Board(costs=np.where(TOWN, np.inf, 1))},
    "costs of 3": {"board": Board(TOWN, costs=np.full(TOWN.shape, 3))},
    "gates that are open": {"board": Board(TOWN, gates={(0, 1): np.ones(TOWN.shape, bool)})},
    "a NumPy row": {"start": np.array(START)},
    "a set": {"start": {START}},
    "a start twice": {"start": [START, START]},
    "a start cost": {"start_costs": 7},
    "open ends": {"open_ends": True},
    "units that are out of the way": {"blocked": [START, (0, 0), (199, 0)]},
    "no stops": {"stops": []},
    "closest": {"goal": GOAL, "closest": True},
    "a goal that is further": {"goal": [GOAL, BEYOND_GOAL]},
}


@pytest.mark.parametrize("rule", ["step", "king", "octile", "knight", "hex", "rook", "queen"])
@pytest.mark.parametrize("query", [fast.shortest_path, fast.min_cost, fast.distances])
def test_another_way_to_ask_is_as_little_work(last_run, query, rule):
    plain = {"board": Board(TOWN), "rule": rule, "start": START}
    if query is not fast.distances:
        plain["goal"] = GOAL

    def work(**changes):
        assert query(**plain | changes) is not None
        return last_run()[1]

    usual = work()
    for way, changes in OTHER_WAYS.items():
        is_asked = "goal" in plain or "goal" not in changes
        is_asked &= "closest" not in changes or query is fast.shortest_path
        if is_asked and (rule != "knight" or "gates" not in way):  # It has no such move.
            assert work(**changes) <= 2 * usual, way


@pytest.mark.parametrize("extra", [{"wrap": True}, {"links": [((0, 0), (199, 199))]}])
def test_components_stay_with_their_runs(last_run, extra):
    fast.components(Board(TOWN, **extra), "step")
    assert last_run()[0] == "components by runs"


@pytest.mark.parametrize("barrier", [10**9, 1e30])
def test_a_barrier_is_one_cell_of_work(last_run, barrier):
    costs = np.random.default_rng(1).integers(1, 10, TOWN.shape).astype(type(barrier))
    fast.shortest_path(Board(costs=costs), "step", START, GOAL)
    kernel, usual = last_run()
    costs[100, 100] = barrier
    fast.shortest_path(Board(costs=costs), "step", START, GOAL)
    assert last_run()[0] == kernel
    assert last_run()[1] <= 2 * usual


@pytest.mark.parametrize("kernel", ["dijkstra pruned", "sweep"])
@pytest.mark.parametrize("rule", ["step", "king"])
def test_a_steered_search_goes_to_the_first_of_tied_goals(last_run, kernel, rule):
    rng = np.random.default_rng(5)
    _native.force_kernel(kernel)
    for _ in range(60):
        cells = scattered(rng, (18, 19), 0.15)
        ends = [tuple(cell) for cell in rng.permutation(np.argwhere(cells == 0)).tolist()]
        starts = ends[: rng.integers(1, 3)]
        level = fast.distances(cells, rule, starts)
        ring = [cell for cell in ends if abs(level[cell] - level.max() // 2) < 2]
        case = Case(cells, Rule.parse(rule), starts, ring[: rng.integers(2, 7)], None, {})
        case.check_path(fast, Board(cells))
