"""`smooth_path`, against the definition of a clear line."""

from itertools import pairwise, product

import numpy as np
import pytest
from drawing import scattered

from jumpbfs import Board, JumpBFSError, fast, pure


def touched(a, b):
    """The cells whose squares, with their edges and corners, meet the line."""
    down, across = b[0] - a[0], b[1] - a[1]
    box = product(*(range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True)))
    reach = (abs(down) + abs(across)) / 2
    return {(r, c) for r, c in box if abs((r - a[0]) * across - (c - a[1]) * down) <= reach}


@pytest.mark.parametrize("rule", ["step", "king", "octile", "knight", "queen"])
@pytest.mark.parametrize("walls", [0, 0.04, 0.2])
def test_each_leg_is_clear_and_none_can_be_dropped(rule, walls):
    rng = np.random.default_rng(3)
    for _ in range(25):
        cells = scattered(rng, (25, 33), walls, walls / 2)
        start, goal, *_ = units = [*map(tuple, rng.integers(cells.shape, size=(12, 2)).tolist())]
        path = fast.shortest_path(cells, rule, start, goal, blocked=units, open_ends=True)
        found, *others = (
            api.smooth_path(board, path, blocked=units)
            for api, board in product((fast, pure), (cells, Board(cells), cells.tolist()))
        )
        assert others == [found] * 5
        if path is None:
            assert found is None
            continue
        obstacles = {*map(tuple, np.argwhere(cells).tolist()), *units} - {*path}
        places = [path.index(cell) for cell in found]
        assert (places[0], places[-1]) == (0, len(path) - 1)
        for i, j in pairwise(places):
            assert j == i + 1 or (i < j and not touched(path[i], path[j]) & obstacles)
        assert all(touched(a, b) & obstacles for a, b in zip(found, found[2:], strict=False))


def test_short_paths_and_huge_boards(api):
    far = 10**17
    corner = [(far, far), (far, far + 1), (far + 1, far + 1)]
    assert api.smooth_path((10**18, 10**18), corner, blocked=[(0, 0)]) == corner[::2]
    assert api.smooth_path((10**18, 10**18), corner, blocked=(far + 1, far)) == corner
    for board in ((10**9, 10**9), Board((2, 2))):
        assert [api.smooth_path(board, path) for path in ([], [(1, 1)])] == [[], [(1, 1)]]


def test_a_long_straight_path_takes_few_lines(last_run):
    board = Board((2, 20_000))
    path = fast.shortest_path(board, "step", (0, 0), (1, 19_999))
    assert fast.smooth_path(board, path) == [(0, 0), (1, 19_999)]
    assert last_run()[1] < 60 * len(path)


@pytest.mark.parametrize(
    ("board", "path", "words"),
    [
        (Board(costs=np.ones((2, 2))), [(0, 0)], r"\.cells, and as blocked"),
        (Board((2, 2), gates={(0, 1): np.eye(2, dtype=bool)}), [(0, 0)], r"\.cells"),
        ((2, 2, 2), [(0, 0, 0)], "2-D board"),
        (Board((2, 2)), [(0, 0), (0, 2)], "off the board"),
        (Board((2, 2)), {(0, 0), (0, 1)}, "no order"),
    ],
)
def test_refusals(api, board, path, words):
    with pytest.raises((JumpBFSError, TypeError), match=words):
        api.smooth_path(board, path)
