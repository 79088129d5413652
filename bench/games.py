"""Units in the way, offset hexagons, and partial and smooth routes."""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from jumpbfs import WALL, Board, fast

from . import boards, peers
from .timing import Contest, Workload, on_both_back_ends

_PAIRS = 30
_UNITS = 200


def _among_units(side: int) -> Contest:
    """They are named in each of our calls, and the rival's array already holds them."""
    cells = boards.scattered((side, side), 0.1)[0]
    units = np.array([cell for cell, _ in boards.pairs(cells, _UNITS)])
    board, taken = Board(cells), cells.copy()
    taken[tuple(units.T)] = WALL
    pairs, find = boards.pairs(taken, _PAIRS, 20), peers.prepare("pyastar2d", "path_finder", taken)

    def ask(api: ModuleType) -> list[Any]:
        return [len(api.shortest_path(board, "step", *pair, blocked=units)) for pair in pairs]

    rival = find and (lambda: [len(find(*pair)) for pair in pairs])
    return on_both_back_ends(ask, "pyastar2d", rival, np.array_equal)


def _offset_hexagons(side: int) -> Contest:
    cells, start = boards.scattered((side, side), 0.2)
    ask = partial(fast.distances, Board(cells), start=start)
    return Contest(partial(ask, "hex-odd-r"), {"fast, under hex": partial(ask, "hex")})


def _closest(side: int) -> Contest:
    cells, start = boards.scattered((side, side), 0.1)
    cells[:3, :3], cells[1, 1] = WALL, 0
    asked = Board(cells), "step", start
    ours = partial(fast.shortest_path, *asked, (1, 1), closest=True)
    return Contest(ours, {"fast, routes": partial(fast.routes, *asked)})


def _smoothing(side: int) -> Contest:
    cells = boards.city((side, side))[0]
    board, pairs = Board(cells), boards.pairs(cells, _PAIRS)

    def search() -> list[Any]:
        return [fast.shortest_path(board, "octile", *pair) for pair in pairs]

    paths = search()
    rivals = {"fast, the search": search}
    return Contest(lambda: [fast.smooth_path(board, path) for path in paths], rivals)


def workloads(side: int) -> Iterator[Workload]:
    for name, job in {
        f"{_PAIRS} near paths among {_UNITS} units": _among_units,
        "a map under hex-odd-r": _offset_hexagons,
        "the closest route to a goal out of reach": _closest,
        f"smoothing {_PAIRS} octile paths, city": _smoothing,
    }.items():
        yield f"game, {name}, {boards.size((side, side))}", partial(job, side)
