"""`load_board`: characters, numbers, .npy and Moving AI maps."""

import io
from pathlib import Path

import numpy as np
import pytest

from jumpbfs import InputError, JumpBFSError, distances, load_board

CELLS = [[3, 0, 1], [2, 0, 4]]
MAP_HEADER = b"type octile\nheight 2\nwidth 4\nmap\n"


def npy(array, **options):
    data = io.BytesIO()
    np.save(data, array, **options)
    return data.getvalue()


def load(name, data):
    Path(name).write_bytes(data)
    return load_board(Path(name))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"S.#\no.G"),
        ("a.txt", b"2 3\r\ns.x\r\n\r\nO.e\r\n"),
        ("a.txt", b"S . @\no . g\n"),
        ("a.txt", "S.*\ro.E\r".encode("utf-16")),
        ("a", b"301\n204\n"),
        ("a.CSV", b'\xef\xbb\xbf"3";"0";"1";\n2.0;0;4E+00;\n;;;\n'),
        ("a.csv", b"2,3,\nS,.,#\no,.,G\n"),
        ("a.txt", b"\xef\xbb\xbf [[3, 0, 1],\r\n [2, 0, 4]]"),
        ("a.tsv", b"\t3\t0\t1\t\n\t2\t0\t4\n\t\t\t\n"),
        ("a.NPY", npy(np.array(CELLS, ">f4"))),
        ("a.npy", npy(np.asfortranarray(CELLS))),
        ("no-extension", npy(np.array(CELLS, "u1"))),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_forms(folder, name, data):
    board = load(name, data)
    assert (board.dtype, board.tolist()) == (np.uint8, CELLS)
    assert board.flags.writeable


def test_a_moving_ai_map_has_its_own_letters(folder):
    assert load("a.Map", MAP_HEADER + b".GS@\nOTW.\n").tolist() == [[0, 0, 0, 1], [1, 1, 1, 0]]


ESRI = "NCOLS 3\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 1\n"


@pytest.mark.parametrize("name", ["a.asc", "a.map", "a.json"])
@pytest.mark.parametrize(
    "rest",
    ["0 1 2\n-9999 0 3", "NODATA_value 9\n0 1\n2 9.0 0\n3", "nodata_value NaN\n0 1 2 nan 0 3"],
)
def test_an_esri_grid(folder, name, rest):
    assert load(name, (ESRI + rest).encode()).tolist() == [[0, 1, 2], [1, 0, 3]]
    assert load_board(name, walls=2).tolist() == [[0, 0, 1], [1, 0, 0]]
    with pytest.raises(InputError, match="7 values, but its header says 2 x 3"):
        load(name, f"{ESRI}{rest} 0".encode())


def test_a_hash_is_a_wall_and_two_numbers_are_a_header(folder):
    assert load("a.txt", b"# # #\n# S .\n").tolist() == [[1, 1, 1], [1, 3, 0]]
    assert load("a.txt", b"2 2\n3 0\n0 4\n").tolist() == [[3, 0], [0, 4]]


@pytest.mark.parametrize(
    ("name", "data", "line", "cause"),
    [
        ("a.txt", b"", None, "no row of cells"),
        ("a.txt", b"S..\n\n..\n", 3, "row 2 has 2 cells, but row 1 has 3"),
        ("a.txt", "S..\n.墙.\n".encode(), 2, "found '墙'"),
        ("a.txt", b"0 0 0\n0 5 0\n", 2, "found '5'"),
        ("a.txt", b"3 0\n0 0\n", 1, "first line of two numbers"),
        ("a.txt", b"3 3\n...\n...\n", 3, "after 2 rows of the header's 3"),
        ("a.txt", b"1 3\n...\n...\n", 3, "more rows"),
        ("a.txt", b"99999 99999\n", 1, r"2\^30"),
        ("a.csv", b"0,0,0\n,,\n0,0,0\n", 2, "a row of empty fields"),
        ("a.csv", b"0,,0\n", 1, "an empty field"),
        ("a.tmx", b'<?xml version="1.0"?>\n<map width="3">', None, "XML of a Tiled map"),
        ("a.json", b'{"height": 1,\n"layers": []}', None, "JSON of a Tiled map"),
        ("a.yaml", b"resolution: 0.1\nimage: a.pgm\n", None, "ROS map"),
        ("a.map", b"....\n", 1, "Moving AI header"),
        ("a.map", MAP_HEADER + b"....\n..#.\n", 6, "found '#'"),
        ("a.npy", b"....\n", None, "not a .npy file"),
        ("a.npy", npy(np.zeros((3, 3)))[:-8], None, "72 bytes got 64"),
        ("a.npy", npy(np.zeros((2, 2, 2, 2))), None, "2-D or 3-D"),
        ("a.npy", npy(np.array([[0, 9]])), None, r"cell \(0, 1\) holds 9"),
        ("a.npy", npy(np.array([[0, 1]], object), allow_pickle=True), None, "Object arrays"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_files(folder, name, data, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(name, data)
    assert (caught.value.line, caught.value.case) == (line, None)


def test_a_raster_of_costs_is_told_where_costs_go(folder):
    Path("dem.asc").write_text(ESRI + "7 8 -9999\n9 9 9")
    with pytest.raises(JumpBFSError, match="if these are costs"):
        load_board("dem.asc")
    assert load_board("dem.asc", walls=-9999).tolist() == [[0, 0, 1], [0, 0, 0]]


def test_a_query_says_which_function_takes_a_legend():
    with pytest.raises(InputError, match=r"walls=.*options of jumpbfs\.parse_board"):
        distances(["J.F", "..#"], "step", (0, 0))
