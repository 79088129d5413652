"""Every form of a board, a start and `out`, and the same error from both back ends."""

import numpy as np
import pytest

from jumpbfs import JumpBFSError, Leap, Rule

CELLS = [[3, 0, 1, 0], [0, 2, 0, 4]]
KING_MAP = [[0, 1, -1, 3], [1, -1, 2, 3]]
BOARD = np.array(CELLS, np.uint8)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "board",
    [
        CELLS,
        tuple(map(tuple, CELLS)),
        "S.#.\n.o.G\n",
        "\n  s.X.\n  .O.e\n",
        "3,0,1,0\r\n0,2,0,4",
        ["S.#.\n", ".o.G\n"],
        ["3010", "0204"],
        *(BOARD.astype(kind) for kind in ("i1", "u2", ">i4", "i8", "u8", "f2", "f8", object)),
        np.asfortranarray(BOARD),
        BOARD[::-1, ::-1].copy()[::-1, ::-1],
        BOARD.repeat(2, axis=1)[:, ::2],
        read_only(BOARD),
        memoryview(BOARD),
    ],
)
def test_board_forms(api, board):
    assert api.distances(board, "king").tolist() == KING_MAP


def test_true_is_a_wall(api):
    assert api.distances(BOARD == 1, "king", (0, 0)).tolist() == [[0, 1, -1, 3], [1, 1, 2, 3]]


@pytest.mark.parametrize(
    "start",
    [[0, 0], [(0, 0), (0, 0)], {(0, 0)}, np.zeros(2, "u8"), np.zeros((1, 2), "i1"), BOARD[0, 1::2]],
)
def test_start_forms(api, start):
    assert api.distances(BOARD, "king", start).tolist() == KING_MAP


def test_out_is_filled_and_returned(api):
    out = np.full((2, 4), 99, np.int32)
    assert api.distances(BOARD, "king", out=out) is out
    assert out.tolist() == KING_MAP


def test_walls_without_pieces_warn_a_hopper(api):
    with pytest.warns(UserWarning, match="should they be 2") as caught:
        api.distances([[3, 1, 1, 0]], "hop2")
    assert caught[0].filename == __file__


_SHARED = np.zeros((2, 4), np.int32)
_LONG_LEAP = Rule([Leap((29_000, 29_000))])


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"board": [[0, 0], [7, 5]]}, JumpBFSError, r"cell \(1, 0\) holds 7"),
        ({"board": np.array([[0, 256]])}, JumpBFSError, r"cell \(0, 1\) holds 256"),
        ({"board": np.array([[0, -1]], "i1")}, JumpBFSError, "holds -1"),
        ({"board": [[0, 0.5]]}, JumpBFSError, "holds 0.5"),
        ({"board": [[0, np.nan]]}, JumpBFSError, "holds nan"),
        ({"board": [[0, 2**70]]}, JumpBFSError, f"holds {2**70}"),
        ({"board": [[0, 0], [0]]}, JumpBFSError, "row 1 has 1 cell, but row 0 has 2"),
        ({"board": "..\n.?"}, JumpBFSError, r"line 2: .* found '\?'"),
        ({"board": np.zeros((2, 2, 2, 2))}, JumpBFSError, "must be 2-D or 3-D"),
        ({"board": [4, 4]}, JumpBFSError, "must be 2-D"),
        ({"board": np.zeros((0, 3), "u1")}, JumpBFSError, "needs a row and a column"),
        ({"board": (3, -1)}, JumpBFSError, "needs a row and a column"),
        ({"board": (2**32, 2**32)}, JumpBFSError, r"limit is 2\^30"),
        ({"board": (30_000, 30_000), "rule": _LONG_LEAP}, JumpBFSError, "with its padding"),
        ({"board": np.ma.masked_equal(BOARD, 1)}, JumpBFSError, "masked"),
        ({"board": None}, TypeError, "not NoneType"),
        ({"board": (2.0, 4)}, TypeError, "must be an int"),
        ({"board": BOARD.astype(complex)}, TypeError, "must be numbers"),
        ({"rule": 12}, TypeError, "Rule or its text"),
        ({"start": (-1, 0)}, JumpBFSError, r"start \(-1, 0\) is off the board"),
        ({"start": (3, 1)}, JumpBFSError, "rows are 0 to 1 and columns 0 to 3"),
        ({"start": np.array([[2**64 - 1, 0]], "u8")}, JumpBFSError, r"10\^18"),
        ({"start": (0, 2)}, JumpBFSError, "on a wall"),
        ({"start": [(0, 0), (1, 1)]}, JumpBFSError, "on a piece"),
        ({"start": None, "board": (2, 4)}, JumpBFSError, "no start"),
        ({"start": (0.0, 0.0)}, TypeError, "must be an int"),
        ({"start": "a1"}, TypeError, "must be a cell"),
        ({"max_moves": -1}, JumpBFSError, "at least 0"),
        ({"max_moves": 1.5}, TypeError, "must be an int"),
        ({"out": [[0] * 4] * 2}, TypeError, "NumPy array"),
        ({"out": np.zeros((2, 4), np.int64)}, JumpBFSError, "dtype int32"),
        ({"out": np.zeros((4, 2), np.int32)}, JumpBFSError, r"shape \(2, 4\)"),
        ({"out": np.zeros((2, 8), np.int32)[:, ::2]}, JumpBFSError, "C-contiguous"),
        ({"out": read_only(_SHARED)}, JumpBFSError, "writable"),
        ({"out": _SHARED, "board": _SHARED}, JumpBFSError, "share memory"),
        ({"out": _SHARED, "board": _SHARED.view("u1")[:, :4]}, JumpBFSError, "share memory"),
    ],
)
def test_bad_arguments(api, changes, error, words):
    with pytest.raises(error, match=words):
        api.distances(**{"board": BOARD, "rule": "king", "start": (0, 0), **changes})


@pytest.mark.parametrize(("goal", "words"), [(None, "no goal"), ((0, 4), "off the board")])
def test_bad_goals(api, goal, words):
    for query in (api.min_moves, api.shortest_path):
        with pytest.raises(JumpBFSError, match=words):
            query((2, 4), "king", (0, 0), goal)
