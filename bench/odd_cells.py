"""Paths and maps on a board with one odd thing added, beside a rival on the board as it was."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from jumpbfs import EMPTY, Board, fast

from . import boards, peers
from .boards import Cell, Position
from .timing import Contest, Job, Workload

_PAIRS = 30
Oddity = Callable[[boards.Board, list[tuple[Cell, Cell]]], dict[str, Any]]  # a Board's keywords


def _links(_cells: boards.Board, ends: list[tuple[Cell, Cell]]) -> dict[str, Any]:
    return {"links": [*ends, *(pair[::-1] for pair in ends)]}


def _cells_that_cost(
    cost: int, cells: boards.Board, ends: list[tuple[Cell, Cell]]
) -> dict[str, Any]:
    costs = np.ones(cells.shape, int)
    costs[tuple(np.transpose([cell for cell, _ in ends]))] = cost
    return {"costs": costs}


def _beside(ours: Job, rival: str, job: Job | None) -> Contest:
    """The two answer different questions, so the caller checks ours by other means."""
    return Contest(ours, {rival: job} if job else {})


def _paths(position: Position, rule: str, oddity: Oddity, count: int) -> Contest:
    cells, library = position[0], "numba" if rule == "octile" else "pyastar2d"
    pairs = boards.pairs(cells, _PAIRS + count)
    board, pairs = Board(cells, **oddity(cells, pairs[_PAIRS:])), pairs[:_PAIRS]
    for start, goal in pairs:
        if not np.isclose(
            fast.min_cost(board, rule, start, goal), fast.distances(board, rule, start)[goal]
        ):
            raise SystemExit(f"the route from {start} to {goal} does not cost what the map says")
    find = peers.prepare(library, "path_finder", cells)
    return _beside(
        lambda: [fast.shortest_path(board, rule, *pair) for pair in pairs],
        library.replace("numba", "Numba"),
        find and (lambda: [find(*pair) for pair in pairs]),
    )


def _doubled(side: int) -> Contest:
    costs = np.random.default_rng(boards.SEED).integers(10_000, 20_000, (side, side), np.uint16)
    ends = (side * 9 // 20,) * 2, (side * 11 // 20,) * 2
    plain, doubled = (
        partial(fast.shortest_path, Board(costs=costs * times), "step", *ends) for times in (1, 2)
    )
    if plain() != doubled():
        raise SystemExit("doubling every cost changed the path")
    return _beside(doubled, "fast, before the doubling", plain)


def on_a_game_map(name: str, make: Callable[[], Position]) -> Iterator[Workload]:
    dear, free = partial(_cells_that_cost, 10**7), partial(_cells_that_cost, 0)
    oddities: dict[str, tuple[str, Oddity, int]] = {
        "a portal, octile": ("octile", _links, 1),
        "10 portals, octile": ("octile", _links, 10),
        "10 portals": ("step", _links, 10),
        "wrap": ("step", lambda *_: {"wrap": True}, 0),
        "0 under walls": ("step", lambda cells, _: {"costs": cells == EMPTY}, 0),
        "a dear cell": ("step", dear, 1),
        "1,000 dear cells": ("step", dear, 1000),
        "a free cell": ("step", free, 1),
        "1,000 free cells": ("step", free, 1000),
    }
    for label, given in oddities.items():
        yield f"odd paths, {label}, {name}", lambda given=given: _paths(make(), *given)


def on_a_raster(side: int) -> Iterator[Workload]:
    yield f"odd path, costs doubled, {boards.size((side, side))}", partial(_doubled, side)
