"""Distance maps, timed inside one process."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from jumpbfs import UNREACHABLE, fast, pure

from . import boards
from .timing import Result, compare, require_agreement

LIBRARIES = [name for name in ("numba", "tcod") if find_spec(name)]
GROWTH = "knight, 30% walls"
_MOST_CELLS = {"pure": 10**7, "tcod": 10**7}  # beyond which one run takes about a minute


def measure(name: str, rule: str, position: boards.Position, budget: float) -> Result:
    board, start = position
    query = "distances_batch" if board.ndim == 3 else "distances"
    ours, fallback = (partial(getattr(api, query), board, rule, start) for api in (fast, pure))
    rivals = {"pure": fallback}
    for library in LIBRARIES:
        rivals |= import_module(f".with_{library}", __package__).searches(board, rule, start)
    rivals = {k: job for k, job in rivals.items() if board.size <= _MOST_CELLS.get(k, board.size)}
    name = f"{name}, {'×'.join(f'{side:,}' for side in board.shape)}"
    for rival, job in rivals.items():
        found = job()
        found[found == np.iinfo(np.int32).max] = UNREACHABLE
        require_agreement(np.array_equal(found, ours()), name, rival)
    rivals["limit"] = partial(np.full, board.shape, UNREACHABLE, np.int32)
    return compare(name, board.size, ours, rivals, budget)


def seeded(budget: float, is_quick: bool) -> Iterator[Result]:
    side, stack = (100, 300) if is_quick else (1000, 30_000)
    for grown in (8, 100) if is_quick else (8, 100, 300, 1000, 3000, 10_000):
        yield measure(GROWTH, "knight", boards.scattered((grown, grown), 0.3), budget)
    for name, rule, position in (
        ("knight, no walls", "knight", boards.scattered((side, side), 0)),
        ("knight, 25% walls", "knight", boards.scattered((stack, 16, 16), 0.25)),
        ("step, 30% walls", "step", boards.scattered((side, side), 0.3)),
        ("step, no walls", "step", boards.scattered((side, side), 0)),
        ("step, narrow maze", "step", boards.maze(side - 1)),
        ("step, one corridor", "step", (np.zeros((1, side * side), np.uint8), (0, 0))),
        ("hop2, deep", "hop2", boards.deep(side)),
        ("queen, 10% walls", "queen", boards.scattered((side, side), 0.1)),
    ):
        yield measure(name, rule, position, budget)


def from_files(paths: list[str], budget: float) -> Iterator[Result]:
    for path in paths:
        for rule in ("step", "king", "knight", "queen"):
            yield measure(f"{rule}, {path}", rule, boards.from_file(path), budget)
