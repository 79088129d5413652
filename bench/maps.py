"""Distance maps, timed inside one process."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from jumpbfs import UNREACHABLE, fast, pure

from . import boards, peers
from .timing import Contest, Workload, checked

GROWTH = "knight, 30% walls"
_MOST_CELLS = {"pure": 10**7, "tcod": 10**7}  # beyond which one run takes a quarter of a minute


def _contest(rule: str, make: Callable[[], boards.Position]) -> Contest:
    board, start = make()
    query = "distances_batch" if board.ndim == 3 else "distances"
    ours, fallback = (partial(getattr(api, query), board, rule, start) for api in (fast, pure))
    rivals = {"pure": fallback}
    for library in ("numba", "tcod"):
        rivals |= peers.prepare(library, "searches", board, rule, start) or {}
    rivals = {k: job for k, job in rivals.items() if board.size <= _MOST_CELLS.get(k, board.size)}
    contest = checked(ours, rivals, peers.same_map)
    contest.rivals["limit"] = partial(np.full, board.shape, UNREACHABLE, np.int32)
    contest.cells = board.size
    return contest


def seeded(is_quick: bool) -> Iterator[Workload]:
    side, stack = (100, 300) if is_quick else (1000, 30_000)
    square, grown = (side, side), (8, 100) if is_quick else (8, 100, 300, 1000, 3000, 6000)
    town = (64, 64) if is_quick else (256, 256)
    for name, make, shape, *walls in (
        *((GROWTH, boards.scattered, (each, each), 0.3) for each in grown),
        ("knight, bools", boards.as_bools, (8, 8)),
        ("knight, no walls", boards.scattered, square, 0),
        ("knight, 25% walls", boards.scattered, (stack, 16, 16), 0.25),
        ("step, 30% walls", boards.scattered, square, 0.3),
        ("step, no walls", boards.scattered, square, 0),
        ("step, narrow maze", boards.maze, (side - 1, side - 1)),
        ("step, one corridor", boards.corridor, (1, side * side)),
        ("hop2, deep", boards.deep, square),
        ("queen, 10% walls", boards.scattered, square, 0.1),
        ("queen, city", boards.city, town),
        ("queen, narrow maze", boards.maze, (town[0] - 1, town[1] - 1)),
        ("king, city", boards.city, town),
    ):
        rule = name.partition(",")[0]
        yield f"{name}, {boards.size(shape)}", partial(_contest, rule, partial(make, shape, *walls))


def from_files(paths: list[str]) -> Iterator[Workload]:
    for path in paths:
        for rule in ("step", "king", "knight", "queen"):
            yield f"{rule}, {path}", partial(_contest, rule, partial(boards.from_file, path))
