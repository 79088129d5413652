"""The compiled entry for common arguments answers as the checks in Python do, or stands aside."""

import gc
import weakref
from itertools import product

import numpy as np
import pytest

from jumpbfs import Board, JumpBFSError, Rule, fast, pure

CELLS = np.array([[0, 1, 0, 0], [0, 0, 2, 0], [3, 0, 0, 4]], np.uint8)
BOARDS = [
    CELLS,
    CELLS == 1,
    (CELLS * 50).view(bool),
    CELLS[::-1],
    np.asfortranarray(CELLS),
    CELLS + 1,
    CELLS[None],
    CELLS[:0],
    CELLS[0],
    Board(CELLS),
    Board(CELLS, costs=np.full(CELLS.shape, 2**30)),
    Board(CELLS, costs=np.full(CELLS.shape, 2**52)),
    Board(CELLS, costs=np.full(CELLS.shape, 1e308)),
    Board(CELLS, costs=CELLS + 0.5, wrap=True),
]
PLACES = [(0, 0), [2, 3], (np.int8(1), True), (0, 1), (1, 2), (3, 0), (0, -1), (2**70, 0), (0.0, 0)]


def outcome(query, *arguments, **options):
    try:
        found = query(*arguments, **options)
    except (JumpBFSError, TypeError) as error:
        return type(error), str(error)
    if query.__name__ == "reachable":
        return [(part.dtype, part.tolist()) for part in found]
    return type(found), getattr(found, "dtype", None), np.asarray(found).tolist()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rule", ["step", Rule.parse("knight"), "rook@2", "step3d", "stepp", "hop2"]
)
def test_both_back_ends_agree_on_every_call(rule):
    for board in BOARDS:
        for start in [*PLACES, [(0, 0), (2, 0)]]:
            for name in ("distances", "min_moves", "min_cost"):
                asked = (board, rule, start, (2, 3))[: 3 if name == "distances" else 4]
                assert outcome(getattr(fast, name), *asked) == outcome(getattr(pure, name), *asked)


GROUPS = [
    (0, 0),
    np.array([0, 2]),
    np.array([[0, 0], [2, 1]]),
    np.array([[0, 0], [2, 1]], np.int32),
    np.array([[0, 9], [2, 1]]).T,
    np.array([[0.0, 0.0]]),
    np.empty((0, 2), int),
    {(0, 0), (0, 2)},
    [(0, 0), np.array([1, 1])],
    [(0, 0), (1, 2)],
    [(0, 0), (0, 1)],
    [(0, 0), (0, 0, 0)],
    [],
]
OPTIONS = [
    {},
    {"open_ends": True},
    {"max_moves": 2, "max_cost": 2},
    {"blocked": [(0, 3), (2, 1)], "stops": (1, 3), "open_ends": True},
    {"blocked": (0, 4)},
    {"stops": {(1, 0), (2, 1)}, "blocked": None},
    *({name: limit} for name in ("max_moves", "max_cost") for limit in (None, 0, 2, 2.5, -1, True)),
    *({"max_cost": limit} for limit in (np.inf, np.nan, 2**31, 2**70, "2")),
]


@pytest.mark.parametrize("board", [CELLS, *BOARDS[-5:]])
@pytest.mark.parametrize(
    "name", ["distances", "reachable", "count_reachable", "min_moves", "min_cost"]
)
def test_both_back_ends_agree_on_every_option_and_form_of_cells(board, name):
    for cells, options in product(GROUPS, OPTIONS):
        for ends in [(cells, (0, 3)), ((2, 2), cells)] if "min" in name else [(cells,)]:
            found, expected = (
                outcome(getattr(api, name), board, "step", *ends, **options) for api in (fast, pure)
            )
            assert found == expected, (ends, options)


def test_no_array_is_kept_alive():
    cells = np.zeros((20, 20), np.uint8)
    fast.shortest_path(cells, "step", (0, 0), (3, 3))
    alive = weakref.ref(cells)
    del cells
    gc.collect()
    assert alive() is None
