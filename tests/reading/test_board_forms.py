"""Boards in any form: what a refusal says is there, and arrays of strings."""

import io
import pickle

import numpy as np
import pytest
from board_files import drawn, read, saved

from jumpbfs import Board, InputError, JumpBFSError, distances, distances_batch, parse_board


def query(board):
    return distances(board, "step", (0, 0))


@pytest.mark.parametrize("take", [query, Board, parse_board])
@pytest.mark.parametrize(
    "board",
    [
        np.float16([[0, 1.5]]),
        np.array([[0, 1.5]], object),
        [[10, 1.5]],
        [["1", "1.5"]],
        "1,1.5,2",
        "0.5 1.5\n2 1",
        "1.5\n2.5",
    ],
    ids=repr,
)
def test_fractions_may_be_costs(take, board):
    with pytest.raises(JumpBFSError, match="if these are costs"):
        take(board)


@pytest.mark.parametrize("legend", [{}, {"walls": 1}, {"walls": 1, "floor": 0}])
@pytest.mark.parametrize("data", ["1,1.5,1", "[[1, 1.5]]", saved([[1, 1.5]], "npy")], ids=len)
def test_fractions_in_a_file_may_be_costs(data, legend):
    with pytest.raises(InputError, match="if these are costs"):
        read(data, **legend)


@pytest.mark.parametrize("name", ["a.npz", "a.npy", "-"])
def test_an_npz_is_named(name):
    np.savez(data := io.BytesIO(), np.eye(3))
    with pytest.raises(InputError, match=r"\.npz.*one array as \.npy"):
        read(data.getvalue(), name)


@pytest.mark.parametrize("take", [query, Board])
@pytest.mark.parametrize("shape", [(2,), (2, 2, 2, 2)])
def test_a_shape_has_two_or_three_sides(take, shape):
    with pytest.raises(JumpBFSError, match=f"two or three sides, but this has {len(shape)}"):
        take(shape)


@pytest.mark.parametrize(
    ("board", "has_option"),
    [
        ("S~G", True),
        ([["S.G"], ["S~G"]], True),
        ("0,1,2\n0,0,0", True),
        ("S#@", True),
        ("S..\n..\n...", False),
        ("0,a=1,0", False),
    ],
)
def test_a_query_names_parse_board_only_beside_an_option(board, has_option):
    with pytest.raises(InputError) as caught:
        query(board)
    assert ("parse_board" in str(caught.value)) == has_option
    assert type(caught.value) is InputError
    assert b"jumpbfs._" not in pickle.dumps(caught.value)


@pytest.mark.skipif(not hasattr(np, "strings"), reason="needs NumPy 2")
@pytest.mark.parametrize("rows", [["S.#", "..G"], [list("S.#"), list("..G")]])
def test_an_array_of_strings_is_read_as_one_of_characters(rows):
    strings, cells = np.array(rows, "T"), drawn("S.# ..G")
    assert parse_board(strings).tolist() == Board(strings).cells.tolist() == cells
    assert parse_board(strings, floor="#").tolist() == drawn("S#. ##G")
    assert query(strings).tolist() == query(cells).tolist()
    assert np.array_equal(distances_batch([strings] * 2, "step"), [query(cells)] * 2)
