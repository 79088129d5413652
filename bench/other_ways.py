"""A question that is asked another way, beside the plain call that has the same answer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from jumpbfs import Board, fast

from . import boards
from .boards import Cell
from .timing import Contest, Workload, checked

_PAIRS = 30
_RIVAL = "fast, asked plainly"
Way = Callable[[boards.Board, Cell, Cell], dict[str, Any]]  # keywords, for a start and a goal


def _with_even_costs(cells: boards.Board, *_: Cell) -> dict[str, Any]:
    return {"board": Board(costs=np.where(cells, np.inf, 1.0))}


def _with_a_second_goal(cells: boards.Board, _start: Cell, goal: Cell) -> dict[str, Any]:
    return {"goal": fast.reachable(cells, "step", goal, max_moves=1)[0][:2]}


_WAYS: dict[str, Way] = {
    "a loose limit": lambda *_: {"max_cost": 10**6},
    "two goals": _with_a_second_goal,
    "costs of 1 and inf": _with_even_costs,
    "a start cost": lambda *_: {"start_costs": 0},
    "an array": lambda cells, *_: {"board": cells},
}


def _paths(side: int, rule: str, way: Way) -> Contest:
    cells = boards.city((side, side))[0]
    pairs, board = boards.pairs(cells, _PAIRS), Board(cells)
    plain = [{"board": board, "rule": rule, "start": start, "goal": goal} for start, goal in pairs]
    other = [asked | way(cells, *pair) for asked, pair in zip(plain, pairs, strict=True)]
    for asked in other:  # One board serves them all, as the plain one does.
        asked["board"] = other[0]["board"]

    def find(questions: list[dict[str, Any]]) -> list[Any]:
        return [fast.shortest_path(**asked) for asked in questions]

    def are_as_long(*answers: list[Any]) -> bool:
        return np.allclose(*([len(path) for path in paths] for paths in answers), atol=2)

    return checked(partial(find, other), {_RIVAL: partial(find, plain)}, are_as_long)


def _map_with_even_costs(side: int) -> Contest:
    cells, start = boards.city((side, side))
    other, plain = (
        partial(fast.distances, board, "step", start)
        for board in (_with_even_costs(cells)["board"], Board(cells))
    )
    return checked(other, {_RIVAL: plain}, np.array_equal)


def workloads(side: int) -> Iterator[Workload]:
    for rule in ("step", "king", "octile"):
        for label, way in _WAYS.items():
            yield f"another way, {label}, {rule} paths", partial(_paths, side, rule, way)
    yield "another way, costs of 1 and inf, step map", partial(_map_with_even_costs, side)
