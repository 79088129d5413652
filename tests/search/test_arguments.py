"""Every form of a board, a start and `out`, and the same error from both back ends."""

import numpy as np
import pandas as pd
import pytest

from jumpbfs import Board, JumpBFSError, Leap, Rule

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
    [
        np.zeros(1, "i4,i4"),
        [0, 0],
        [(0, 0), (0, 0)],
        {(0, 0)},
        np.zeros(2, "u8"),
        np.zeros((1, 2), "i1"),
        BOARD[0, 1::2],
    ],
)
def test_start_forms(api, start):
    assert api.distances(BOARD, "king", start).tolist() == KING_MAP


class Labelled:
    """Like xarray's arrays, whose items are arrays of no axes that claim to have a length."""

    def __init__(self, values):
        self.values = np.asarray(values)
        self.ndim = self.values.ndim

    def __array__(self, dtype=None, copy=None):
        return self.values

    def __len__(self):
        return len(self.values)

    def __iter__(self):
        return map(Labelled, self.values)


@pytest.mark.parametrize("form", [Labelled, lambda cell: pd.Series(cell, ["row", "col"])])
def test_a_cell_from_a_labelled_array(api, form):
    assert api.min_moves(BOARD, "king", form([0, 0]), form([1, 3])) == 3
    assert api.distances_batch([CELLS] * 2, "king", form([0, 0])).tolist() == [KING_MAP] * 2
    assert api.routes(BOARD, "king").path(form([0, 1])) == [(0, 0), (0, 1)]


def test_a_mask_is_read_in_row_order(api):
    mask = np.array([[False, False, True], [True, False, False]], order="F")
    assert api.routes((2, 3), "step", mask).nearest.tolist() == [[1, 0, 0], [1, 1, 0]]
    assert api.shortest_path((2, 3), "step", (1, 2), mask) == [(1, 2), (0, 2)]
    assert api.distances_batch((2, 3), "step", mask)[:, 0, 2].tolist() == [0, 3]
    for form in (mask.tolist(), tuple(map(tuple, mask.tolist())), list(mask), pd.DataFrame(mask)):
        assert np.array_equal(api.distances((2, 3), "step", form) == 0, mask)


def test_two_columns_of_bools_are_not_cells(api):
    mask = [[False, True], [False, False], [True, False]]
    assert np.array_equal(api.distances((3, 2), "step", mask) == 0, mask)


def test_strings_of_several_lines_are_boards(api):
    texts = ["S.\n..", "S#\r\n..\n"]
    assert api.distances_batch(texts, "step").tolist() == [[[0, 1], [1, 2]], [[0, -1], [1, 2]]]
    assert api.distances(texts, "step3d").shape == (2, 2, 2)
    with pytest.raises(JumpBFSError, match="mixes"):
        api.distances([*texts, ".."], "step")


@pytest.mark.parametrize("board", [BOARD, Board(BOARD), Board(costs=BOARD + 0.5)])
@pytest.mark.parametrize("none", [[], set(), BOARD == 9, np.empty((0, 2), int)])
@pytest.mark.parametrize("limit", [None, 1])
def test_no_starts_or_goals_at_all(api, board, none, limit):
    assert (api.distances(board, "step", none, max_cost=limit) == -1).all()
    assert (api.routes(board, "step", none, max_cost=limit).toward == -1).all()
    assert api.count_reachable(board, "step", none, max_cost=limit) == 0
    assert api.reachable(board, "step", none, max_cost=limit)[0].shape == (0, 2)
    assert api.shortest_path(board, "step", none, (0, 0), max_cost=limit) is None
    assert api.min_cost(board, "step", (0, 0), none, max_cost=limit) is None
    assert api.distances_batch(board, "step", none, max_cost=limit).shape == (0, 2, 4)


def test_a_flat_rule_on_several_layers_warns_unless_there_are_links(api):
    with pytest.warns(UserWarning, match="step3d"):
        assert api.count_reachable((2, 1, 3), "step", (0, 0, 0)) == 3
    stairs = Board((2, 1, 3), links=[((0, 0, 2), (1, 0, 2))])
    assert api.min_moves(stairs, "step", (0, 0, 0), (1, 0, 0)) == 5


def test_moves_are_not_counted_where_there_are_costs(api):
    with pytest.raises(JumpBFSError, match="min_cost"):
        api.min_moves(BOARD, "octile")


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
        ({"board": [[0, 256]]}, JumpBFSError, r"cell \(0, 1\) holds 256"),
        ({"board": [[0, 0], [-1, 0]]}, JumpBFSError, r"cell \(1, 0\) holds -1"),
        ({"board": [[0, np.ma.masked]]}, JumpBFSError, "masked"),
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
        ({"start": np.array([True, False])}, JumpBFSError, r"mask of shape \(2,\)"),
        ({"start": "a1"}, TypeError, "must be a cell"),
        ({"max_moves": -1}, JumpBFSError, "at least 0"),
        ({"max_moves": 1.5}, TypeError, "must be an int"),
        ({"max_moves": 1, "max_cost": 1}, JumpBFSError, "not both"),
        ({"max_moves": 1, "rule": "octile"}, JumpBFSError, "max_cost"),
        ({"max_cost": np.ones(2)}, TypeError, "max_cost must be a number, not ndarray"),
        ({"max_cost": np.nan}, JumpBFSError, "max_cost must be a number from 0"),
        ({"max_cost": "1"}, TypeError, "max_cost must be a number"),
        ({"rule": "step3d"}, JumpBFSError, "three parts"),
        ({"start": (0, 0, 0)}, JumpBFSError, "length is 3"),
        ({"start": BOARD.T == 0}, JumpBFSError, r"mask of shape \(4, 2\)"),
        ({"start": np.where(BOARD == 0)}, JumpBFSError, "argwhere"),
        ({"start": np.where(BOARD > 2)}, JumpBFSError, "argwhere"),
        ({"start": {(0, 0): 5}}, TypeError, "list"),
        ({"start": [[True, False], [False, False]]}, JumpBFSError, r"mask of shape \(2, 2\)"),
        ({"dtype": "\033" * 999}, TypeError, r"^[ -~]{9,300}$"),
        ({"dtype": "uint8"}, JumpBFSError, "not uint8"),
        ({"dtype": "whole"}, TypeError, "dtype must be one of"),
        ({"dtype": np.int64, "rule": "octile"}, JumpBFSError, "int64 cannot hold"),
        ({"out": _SHARED, "rule": "octile"}, JumpBFSError, "dtype float64"),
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
