"""Start costs, open ends and the count of routes, beyond what the random cases reach."""

from math import comb, inf

import numpy as np
import pytest

from jumpbfs import WALL, Board, JumpBFSError, fast, pure

HUGE, ENDS = (10**9, 10**9), [(0, 0), (0, 4)]


@pytest.mark.parametrize("form", [tuple, Board])
def test_the_forms_of_start_costs(api, form):
    board, mask = form((1, 5)), np.array([[True, False, False, False, True]])
    for starts in (ENDS, mask, mask.tolist(), dict.fromkeys(ENDS).keys()):
        for spent in ([0, 1], [[0, np.nan, -1, 9, 1]], np.array([False, True])):
            found = api.distances(board, "step", starts, start_costs=spent)
            assert found.tolist() == [[0, 1, 2, 2, 1]]
            assert found.dtype.kind == np.asarray(spent).dtype.kind.replace("b", "i")
    assert api.min_cost(board, "step", set(ENDS), (0, 3), start_costs=2.5) == 3.5
    assert api.distances(board, "step", [], start_costs=3).max() == -1
    assert api.min_moves(board, "step", (0, 0), (0, 3)) == 3  # They leave nothing behind.


@pytest.mark.parametrize("form", [tuple, Board])
def test_one_layer_stands_for_all(api, form):
    last = np.array([[False, False, True]])
    found = api.distances(form((2, 1, 3)), "step3d", last, start_costs=[[1, 5, 2]])
    assert found.tolist() == [[[4, 3, 2]]] * 2


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"start_costs": [0, -1]}, JumpBFSError, r"-1 for the start \(0, 4\).*subtract the least"),
        ({"start_costs": [inf, 0]}, JumpBFSError, "finite"),
        ({"start_costs": np.nan}, JumpBFSError, "finite"),
        ({"start_costs": [0]}, JumpBFSError, "for 2 starts"),
        ({"start_costs": np.zeros((5, 1))}, JumpBFSError, r"\(1, 5\)"),
        ({"start_costs": ["0", "1"]}, TypeError, "ints or floats"),
        ({"start_costs": {0, 1}}, TypeError, "set"),
        ({"start_costs": 2**53 + 1}, JumpBFSError, r"2\^53"),
        ({"start": set(ENDS)}, JumpBFSError, "no order"),
        ({"start": dict.fromkeys(ENDS, 1)}, TypeError, "start_costs"),
        ({"max_moves": 3}, JumpBFSError, "max_cost"),
    ],
)
def test_bad_start_costs(api, changes, error, words):
    with pytest.raises(error, match=words):
        api.distances((1, 5), "step", **{"start": ENDS, "start_costs": [0, 1], **changes})


@pytest.mark.parametrize("rule", ["step", "king@5", "octile", "rook"])
@pytest.mark.parametrize("scale", [1, 40, 10**9, 0.3, 1e13, 1e300])
def test_start_costs_far_beyond_the_buckets(rule, scale):
    rng = np.random.default_rng(4)
    board = Board(rng.random((24, 31)) < 0.3)
    asked, spent = (board, rule, board == 0), rng.integers(1000, size=board.shape) * scale
    found, expected = (api.routes(*asked, start_costs=spent).distances for api in (fast, pure))
    np.testing.assert_allclose(found, expected, rtol=1e-12)
    for goal in np.argwhere(board == 0)[::40]:
        least = expected[tuple(goal)]
        assert fast.min_cost(*asked, goal, start_costs=spent) == pytest.approx(least, rel=1e-12)
        assert spent[fast.shortest_path(*asked, goal, start_costs=spent)[0]] <= least * (1 + 1e-12)


def test_start_costs_through_windows(api):
    starts, goal = [(5, 5), (10**6, 10**6)], (10**6, 10**6 + 3)
    for spent, limit in [([10**12] * 2, None), ([0, 40], None), ([9.5, 7], 11), ([0, 7], 9)]:
        expected = None if limit == 9 else spent[1] + 3
        assert (
            api.min_cost(HUGE, "step", starts, goal, start_costs=spent, max_cost=limit) == expected
        )


def test_a_cheap_start_that_is_shut_in_does_not_end_the_search(api):
    board = np.zeros((4100, 4100), np.uint8)
    board[1, 0] = board[0, 1] = WALL
    board[-1, -1] = 9  # An error would show that the whole board was read.
    path = api.shortest_path(board, "step", [(0, 0), (500, 0)], (500, 50), start_costs=[0, 10**9])
    assert (path[0], len(path)) == ((500, 0), 51)


def test_a_dear_start_does_not_make_a_near_path_long_to_trace(last_run):
    board = Board((600, 600))
    assert len(fast.shortest_path(board, "king", (300, 300), (303, 309), start_costs=10**6)) == 10
    assert last_run()[1] < 5000


def test_open_ends_through_windows(api):
    rock = np.broadcast_to(np.uint8(WALL), HUGE)
    assert api.min_moves(rock, "step", (7, 7), (7, 8), open_ends=True) == 1
    far = np.zeros((1100, 1000), np.uint8)
    far[0, 70] = WALL
    assert api.count_paths(far, "step", (1, 0), (0, 70), open_ends=True) == 71


@pytest.mark.parametrize("board", ["#.", "oo", Board("oo")])
def test_a_blocked_start_names_open_ends(api, board):
    with pytest.raises(JumpBFSError, match="open_ends=True"):
        api.distances(board, "step", np.ones((1, 2), bool))


def test_each_board_of_a_stack_opens_its_own_start(api):
    maps = api.distances_batch(np.ones((2, 1, 2)), "step", [(0, 0), (0, 1)], open_ends=True)
    assert maps.tolist() == [[[0, -1]], [[-1, 0]]]


def test_counts_of_routes_are_exact(api):
    asked, count = ((71, 91), "step", (0, 0), (70, 90)), comb(160, 70)
    assert api.count_paths(*asked) == count
    for modulo in (1, 10**9 + 7, 2**63 - 25, 2**63):
        assert api.count_paths(*asked, modulo=modulo) == count % modulo
    for bad in (0, 2**63 + 1):
        with pytest.raises(JumpBFSError, match="modulo"):
            api.count_paths(*asked, modulo=bad)


def test_a_count_that_just_reaches_64_bits(api):
    """Each diamond of this chain doubles the number of routes."""
    for diamonds in (62, 63, 64, 65):
        shape, goal = (3, 2 * diamonds + 1), (1, 2 * diamonds)
        assert api.count_paths(shape, [(1, 1), (-1, 1)], (1, 0), goal) == 2**diamonds


def test_routes_are_counted_in_each_window(api):
    starts = [(10, 10), (10**6, 10**6), (10**8, 10**8)]
    goals = np.add(starts, [(2, 2), (1, 3), (0, 5)])
    assert api.count_paths(HUGE, "step", starts, goals) == comb(4, 2) + comb(4, 1)


def test_a_start_that_is_shut_in_stays_open_on_a_large_board(api):
    """The horse's leap from the dear start needs the cheap one's cell to be clear."""
    cells = np.ones((1001, 1000), np.uint8)
    cells[5, 5] = cells[6, 7] = 0
    asked = cells, "horse", [(5, 6), (5, 5)], (6, 7)
    assert api.min_cost(*asked, start_costs=[0, 100], open_ends=True) == 101


_MASKED = np.ma.array([[0, 0], [1, 2]], mask=[[0, 0], [1, 1]])


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (_MASKED, "compress_rows"),
        (list(_MASKED), "compress_rows"),
        (_MASKED[1], "compress_rows"),
        (np.eye(3, dtype=np.uint8), "holds bools"),
        (np.eye(3), "holds bools"),
        (np.eye(3, dtype=int).tolist(), "holds bools"),
    ],
)
def test_ends_that_are_no_cells(api, cells, words):
    for ends in (cells, (0, 0)), ((0, 0), cells):
        with pytest.raises(JumpBFSError, match=words):
            api.min_moves((3, 3), "step", *ends)
    assert api.min_moves((3, 3), "step", np.ma.array([[0, 0]]), _MASKED[:1]) == 0


def test_costs_as_the_board_are_named_before_a_start_on_a_wall(api):
    with pytest.raises(JumpBFSError, match="costs"):
        api.distances(np.array([[1, 1.5]]), "step", (0, 0))
