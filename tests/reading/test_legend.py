"""The legend, on text, lists and arrays; and the other forms of a board in memory."""

import csv
import typing
from pathlib import Path

import numpy as np
import pytest
from board_files import drawn, read, with_warnings

import jumpbfs
from jumpbfs import InputError, JumpBFSError, parse_board
from jumpbfs._blocks import BLOCK_CELLS, blocks
from jumpbfs._reading.forms import as_board
from jumpbfs._reading.values import as_bytes, check_values


@pytest.mark.parametrize(
    ("text", "legend", "expected"),
    [
        ("~~^\nS~G", {"walls": "^"}, "..# S.G"),
        ("~g^\nS~g", {"floor": "~"}, ".## S.#"),
        ("⬜️⬛\n⬛️⬜", {"walls": "⬛️"}, ".# #."),
        ("🧑🏽‍🌾🇳🇴e\u0301\n🇳🇴e\u0301e\u0301", {"start": "🧑🏽‍🌾", "walls": "🇳🇴"}, "S#. #.."),
        ("S~G\n^~!", {"floor": "~", "goal": "!"}, "S.# #.G"),
        ("GS.", {"walls": "G"}, "#S."),
        ("k.#\nG.o", {"start": "k"}, "S.# G.o"),
        ("S 0 1\n0 2 T", {"goal": "T"}, "S.# .oG"),
        ("7;-1;1e1\n+7;7.0;0.5", {"floor": [7, "10"]}, ".#. ..#"),
        ("１0\n01", {"floor": True}, ".# #."),
        ("1.1\n...", {"walls": 1}, "#.# ..."),
        ("-1\n-2", {"floor": -1}, ". #"),
        ("−1,1,－１", {"floor": -1}, ".#."),
        ("2 1\n12\n5", {"floor": 12}, ". #"),
        (',,#\n";,', {"floor": ',"', "pieces": ";"}, "..# .o."),
        ("\n🌲🌲\n\n S\n\n", {"floor": " "}, "## .. .S"),
        ("2 4\n#\n #", {"floor": " "}, "#... .#.."),
        ("height 1\nwidth 3\nmap\nSWG", {"walls": "W"}, ".#."),
    ],
)
def test_text(text, legend, expected):
    assert read(text, **legend) == (drawn(expected), [])
    assert parse_board(text.split("\n"), **legend).tolist() == drawn(expected)


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i4", "u8", "f4", object, "U1"])
def test_arrays(dtype):
    array = np.array([[7, 0, 9], [8, 7, 3]]).astype(dtype)
    assert parse_board(array, floor=7, start="8", goal={9}).tolist() == drawn(".#G S.#")
    assert parse_board([array, array], walls=range(4)).tolist() == [drawn(".#. ..#")] * 2
    with pytest.raises(JumpBFSError, match=r"cell \(0, 2\).* '9"):
        parse_board(array, walls=0, floor=7)


def test_lists_of_characters_and_layers_of_text(api):
    assert api.min_moves([["S", "#", "G"], [".", ".", "."]], "step") == 4
    assert parse_board([["S", True, " "]], walls=1).tolist() == drawn("S#.")
    layers = [["S.", ".."], ["#.", ".G"]]
    expected = [drawn("S. .."), drawn("#. .G")]
    assert as_board(layers)[0].tolist() == parse_board(layers, walls="#").tolist() == expected
    with pytest.raises(InputError, match="line 2: in layer 1"):
        as_board([["S.", ".."], ["#.", ".?"]])


@pytest.mark.parametrize("dtype", [str, bytes, object])
def test_an_array_of_characters(api, dtype):
    assert api.min_moves(np.array([list("S#G"), list("...")], dtype), "step") == 4


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("S, #, .\n., ., G\n\n", {}),
        ("3.0 ,1.0 ,0.0\n\n0.0 ,0.0 ,4.0", {}),
        ("30,10,20\n20,20,40", {"walls": 10, "start": 30, "goal": 40}),
    ],
)
def test_rows_from_a_csv_reader(text, legend):
    assert parse_board(list(csv.reader(text.split("\n"))), **legend).tolist() == drawn("S#. ..G")


def test_the_result_is_a_new_array():
    array = np.zeros((2, 2), np.uint8)
    parse_board(array)[0, 0] = 1
    assert not array.any()


@pytest.mark.parametrize(
    ("data", "legend", "error", "cause"),
    [
        ("01", {"walls": "1", "floor": [True]}, JumpBFSError, "1 is named twice"),
        ("01", {"walls": "##"}, JumpBFSError, "twice, in walls"),
        ("01", {"walls": 1.5}, TypeError, "walls must be"),
        ("01", {"floor": b"0"}, TypeError, "floor must be"),
        ("01", {"floor": 10**400}, JumpBFSError, "64 bits"),
        ("S.A", {"start": "A"}, InputError, "found 'S'"),
        ("..2", {"start": "A"}, InputError, "found '2'"),
        ("..\0", {"floor": "."}, InputError, "binary"),
        ("maze.txt", {"floor": "."}, InputError, "load_board"),
        (Path("maze"), {}, TypeError, "load_board"),
        ([[0, 255]], {}, JumpBFSError, "legend"),
        ([["S", " "]], {}, JumpBFSError, 'floor=" "'),
        ([[0, None]], {"floor": 0}, TypeError, "NoneType"),
    ],
)
def test_refusals(data, legend, error, cause):
    with pytest.raises(error, match=cause):
        parse_board(data, **legend)


@pytest.mark.parametrize("data", ["00\n00", [[0, 0]], np.zeros((2, 2), bool)])
def test_a_legend_that_matches_nothing_warns(data):
    assert with_warnings(parse_board, data, floor=1)[1] == ["no cell matches the legend's floor"]


def test_type_hints_resolve():
    for function in (parse_board, jumpbfs.load_board, jumpbfs.load_scenarios):
        assert "return" in typing.get_type_hints(function)


@pytest.mark.parametrize(
    ("board", "is_advised"),
    [
        (np.broadcast_to(np.uint8(1), (10**9, 10**9)), True),
        (["110", "011"], True),
        (jumpbfs.Board([[1, 0]]), True),
        ([[1, 0, 2]], False),
        (["##.", ".#S"], False),
    ],
)
def test_floor_1_is_advised_only_for_a_board_of_0_and_1(board, is_advised):
    with pytest.raises(JumpBFSError, match="on a wall") as caught:
        jumpbfs.count_reachable(board, "step", (0, 0), max_moves=1)
    assert ("floor=1" in str(caught.value)) == is_advised


def test_shapes():
    assert as_board((2, 3, 4)) == (None, (2, 3, 4))
    assert as_board(np.zeros((0, 3, 4)))[1] == (0, 3, 4)
    for board in [(0, 3, 4), (3, 0), np.zeros((0, 3)), np.zeros((1, 1, 1, 1))]:
        with pytest.raises(JumpBFSError, match="shape is"):
            as_board(board)


def test_masked_rows_are_refused_at_any_depth():
    row = np.ma.array([0, 0], mask=[False, True])
    for board in ([[0, 0], row], [[[0, 0]], [row]], [row[None]]):
        with pytest.raises(JumpBFSError, match="masked"):
            as_board(board)


@pytest.mark.parametrize("side", [3, 700])
def test_any_true_byte_is_a_wall(side):
    walls = np.eye(side, dtype=np.uint8)
    pillows = (walls * 255).view(bool)
    assert np.array_equal(as_bytes(pillows), walls)
    assert np.array_equal(parse_board(pillows, floor=True), 1 - walls)


@pytest.mark.parametrize("shape", [(1, 1), (900, 700), (2, 600_000), (3, 600, 600), (0, 4, 4)])
def test_blocks_cover_a_shape_in_row_order(shape):
    numbers = np.arange(np.prod(shape)).reshape(shape)
    parts = [numbers[block].ravel() for block in blocks(shape)]
    assert all(len(part) <= BLOCK_CELLS for part in parts)
    assert np.array_equal(np.concatenate([[], *parts]), numbers.ravel())


def test_a_bad_value_is_found_in_any_block():
    array = np.zeros((600, 600, 3)).T
    array[2, 500, 7] = array[2, 501, 0] = 0.5
    with pytest.raises(JumpBFSError, match=r"^cell \(3, 510, 107\) holds 0.5"):
        as_bytes(array, (1, 10, 100))
    with pytest.raises(JumpBFSError, match=r"^board 2: cell \(500, 7\) holds 0.5"):
        check_values(array, is_stack=True)
