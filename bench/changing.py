"""What games and robots ask every turn, and the count of best routes."""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from jumpbfs import Board, fast

from . import boards, peers
from .boards import Position
from .timing import Contest, Workload, on_both_back_ends

_TURNS = 200
_MODULUS = 10**9 + 7


def _replanning(side: int) -> Contest:
    """A cost changes before each near path. tcod reads its array in place."""
    costs = boards.hills((side, side), np.int8)
    pairs = boards.pairs(np.zeros(costs.shape, np.uint8), _TURNS, 12)
    turns = [(start, goal, 1 + turn % 20) for turn, (start, goal) in enumerate(pairs)]
    for _, goal, cost in turns:  # So every run begins with the costs that a run leaves.
        costs[goal] = cost
    board = Board(costs=costs)

    def ask(api: ModuleType) -> list[Any]:
        paths = []
        for start, goal, cost in turns:
            board.set_costs(goal, cost)
            paths.append(api.shortest_path(board, "step", start, goal))
        return paths

    def cost_the_same(*answers: list[Any]) -> bool:
        ours, theirs = ([int(costs[cell]) for path in paths for cell in path] for paths in answers)
        return abs(sum(ours) - sum(theirs)) < sum(ours) / 100  # A few goals come twice.

    rival = peers.prepare("tcod", "replanning", costs.copy(), turns)
    return on_both_back_ends(ask, "tcod", rival, cost_the_same)


def _new_costs() -> Contest:
    stack = boards.costs((_TURNS, 32, 32), np.uint8)
    board = Board(costs=stack[0])

    def ask(api: ModuleType) -> list[Any]:
        maps = []
        for costs in stack:
            board.set_costs(..., costs)
            maps.append(api.distances(board, "step", (0, 0)))
        return maps

    jobs = [peers.prepare("dijkstra3d", "cost_map", costs, (0, 0)) for costs in stack]
    rival = jobs[0] and (lambda: [job() for job in jobs])
    return on_both_back_ends(ask, "dijkstra3d", rival, np.array_equal)


def _flee_map(position: Position) -> Contest:
    cells, player = position
    board, chase = Board(cells), fast.distances(cells, "king", player)
    is_start, fear = chase >= 0, 6 * (chase.max() - chase)
    return on_both_back_ends(
        lambda api: api.distances(board, "king@5", is_start, start_costs=fear),
        "tcod",
        peers.prepare("tcod", "flee_map", cells, is_start, fear),
        peers.same_map,
    )


def _path_count(position: Position) -> Contest:
    cells, start = position
    goal = tuple(np.argwhere(fast.distances(cells, "knight", start) >= 0)[0].tolist())
    return on_both_back_ends(
        lambda api: api.count_paths(cells, "knight", start, goal, modulo=_MODULUS),
        "numba",
        peers.prepare("numba", "knight_routes", cells, start, goal, _MODULUS),
        np.array_equal,
    )


def workloads(town: int, side: int) -> Iterator[Workload]:
    city, square = (town, town), (side, side)
    yield f"{_TURNS} times a cost, then a near path", partial(_replanning, town)
    yield f"{_TURNS} times all costs of 32×32, then a map", _new_costs
    yield f"flee map, city, {boards.size(city)}", lambda: _flee_map(boards.city(city))
    yield (
        f"count of a knight's routes, {boards.size(square)}",
        lambda: _path_count(boards.scattered(square, 0.1)),
    )
