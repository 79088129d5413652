"""Each doubt refuses its file, and each remedy that its message names then reads the file."""

import re

import numpy as np
import pytest
from board_files import drawn, read

from jumpbfs import InputError, parse_board
from jumpbfs._reading.doubts import DOUBTS

_SPACE = {"floor": " "}
# The text, its legend, words of the cause, and the board that each remedy gives in turn.
DOUBTFUL = [
    ("0,1,2\n0,0,0", {}, "header", ["...", ".#o ..."]),
    ("\n1 2 3\n0 1 0", {}, "header", [".#.", "#oS .#."]),
    ("A title\n0;1;2\n0;0;0", {}, "header", ["...", ".#o ..."]),
    ("sep=|\n0|1|2\n0|0|0", {}, "header", ["...", ".#o ..."]),
    ("0.0,1.0,2.0,3.0,4.0,5.0\n0,0,0,0,0,5", {"walls": 5}, "header", [".....#", ".....# .....#"]),
    ("Level\n#S.G#", {"floor": "."}, "title", ["#S.G#", "##### #S.G#"]),
    ("A,B,C\n0,1,0", {"walls": 1}, "title", [".#.", "... .#."]),
    ("; 1\n# #", _SPACE, "title", ["#.#", "#.# #.#"]),
    ("2x3\n2# \n #3", _SPACE, "title", ["##. .##", "### ##. .##"]),
    ("S#\n..\n\n..\n#G", {}, "boards", ["S# .. .. #G"]),
    ("S#\n #\n\n #\n#G", _SPACE, "boards", ["S# .# .. .# #G"]),
    ("0,0,0\n1,1,0\n2,0,0", {}, "index", ["... ##. o.."]),
    ("A title\n1,0,0\n2,1,0\n3,0,0", {}, "index", ["#.. o#. S.."]),
    (",Unnamed: 0,0,1\n0,0,0,1\n1,1,0,0", {}, "index", []),
    ("S  #\n# #G", {}, "unevenly", ["S..# #.#G"]),
    ("S.#\n. G", {}, "unevenly", ["S.# ..G"]),
    (" S#\n#G", {}, "indented", [".S# #G."]),
    ("S#\n  \n#G", {}, "line of spaces", ["S# .. #G"]),
    ("S # #\n# # G", {"walls": "#"}, "none is floor", ["S.#.# #.#.G"]),
    ("# - #\n- - #", {}, "none is floor", ["#.#.# #.#.#", "#.# ..#"]),
    ("0|1|0\n0|0|0", {"floor": 0}, "part the numbers", []),
    ("| 0 | 10 |\n| -1 | 0 |", {"walls": 10}, "part the numbers", []),
    ("|0:1|\n|0:0|", {"walls": "|"}, "':' seems to part", []),
    ("+--+\n|S |\n+-G+", {}, "unevenly", ["#### #S.# ##G#"]),
    ("S   \n##\n\nG", _SPACE, "reach past", ["S... ##.. .... G..."]),
    ("S#@", {}, "'#' and '@'", []),
    ("SEG", {}, "'E' and 'G'", []),
    ("SOX", {}, "'O'", []),
    ("#S E#", _SPACE, "mark the goal", ["#S.G#", "#S.##"]),
    ("s.G", {"floor": "."}, "mark the start", ["S.G", "#.G"]),
    ("0,0;1,0\n0,0;0,0", {}, "semicolons", []),
    ("0,0\t1,0\n0,0\t0,0", {}, "comma", []),
    ("1 000;2;3", {"walls": 2}, "space parts", []),
    ("1.000\t2\t3", {"walls": 2}, "thousands", []),
    ("0,0,0\n,,\n0,0,0", {}, "empty fields", []),
    ("0\t0\t0\n\t\t\n0\t0\t0", {}, "empty fields", []),
    ("-1\n-1", {"floor": "-1"}, "a number", []),
    ("0,10,0", {"walls": "10", "floor": []}, "a number", []),
    ("0,1,3", {"walls": "1 3"}, "a number", []),
    ("0,1,3", {"walls": "1,3"}, "a number", []),
    ("0,2,3", {"walls": "1-3"}, "a number", []),
    ("0,0.5,1", {"walls": 1}, "0.5 would be floor", []),
    ("0,NaN,1", {"walls": 1}, "nan would be floor", []),
]


def remedies(message, text):
    """The text and the keywords for each remedy that is spelled out in full."""
    for name, value in re.findall(r'(\w+)=(\d+|"[^"]*")', message):
        yield text, {name: eval(value)}
    for size in re.findall(r"put the size, '(.*?)'", message):
        yield re.sub(r"^(A title\n)?", rf"\g<0>{size}\n", text), {}


@pytest.mark.parametrize(("text", "legend", "cause", "boards"), DOUBTFUL)
def test_a_doubt_and_its_remedies(text, legend, cause, boards):
    for load in (read, parse_board, lambda text, **legend: parse_board(text.split("\n"), **legend)):
        with pytest.raises(InputError, match=cause) as caught:
            load(text, **legend)
    found = [read(text, **legend | more)[0] for text, more in remedies(str(caught.value), text)]
    assert found == list(map(drawn, boards))


@pytest.mark.parametrize(
    ("text", "legend", "board"),
    [
        ("S#@", {"walls": "#@"}, "S##"),
        ("SEG", {"floor": "E"}, "S.G"),
        (",0,1\n0,0,1\n1,1,0\n2,2,0", {}, ".# #. o."),
        ("-1\n-1", {"floor": -1}, ". ."),
        ("0,2,3", {"walls": range(1, 4)}, ".##"),
        ("0,NaN,0.5", {"floor": 0}, ".##"),
        ("0,1,3", {"walls": "13"}, ".##"),
        ("0 1 1\n1 001", {"floor": " 0"}, "..#.# #...#"),
        ("+-+\nS G", _SPACE, "### S.G"),
        ("┌┬┐\nS G", _SPACE, "### S.G"),
        ("@.a\n#.#", {"walls": "#"}, "... #.#"),
        ("0|0\n0|0", {"walls": "|"}, ".#. .#."),
        ("0|0\n000", {"floor": 0}, ".#. ..."),
        ("sep=:\n0:1:0\n0:0:0", {}, ".#. ..."),
        ("  0 \n 1 0", _SPACE, "..#. .#.#"),
        ("s#g", {"walls": "#"}, "S#G"),
        ("sSee", {"walls": ""}, ".S.."),
        ("##  \n S \n# #\n ", _SPACE, "##. .S. #.#"),
        ("2 2\nS   \n #\n  ", _SPACE, "S. .#"),
    ],
)
@pytest.mark.filterwarnings("ignore:skipped", "ignore:no cell matches")
def test_what_is_not_in_doubt(text, legend, board):
    assert parse_board(text, **legend).tolist() == drawn(board)


def test_arrays_and_layers_are_doubted_as_a_whole():
    assert parse_board([["E.", ".."], ["..", "E."]], floor=".").sum() == 2
    for data, legend, cause in [
        ([["#.", ".."], ["..", "X."]], {}, "each be a wall"),
        (np.array([[0, np.inf, 1]]), {"walls": 1}, "inf would be floor"),
        (np.array([[-1, 1]]), {"floor": "-1"}, "a number"),
        (np.array([[0, 10]], np.uint8), {"walls": "10"}, "a number"),
        (np.array([[0, 255]]), {"floor": "255"}, "a number"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_board(data, **legend)


def test_every_doubt_about_a_board_has_a_case_here(monkeypatch):
    met = set()

    def noting(sign):
        return lambda evidence: (found := sign(evidence)) and (met.add(sign.__name__) or found)

    watched = [(kind, noting(sign), message) for kind, sign, message in DOUBTS]
    monkeypatch.setattr("jumpbfs._reading.doubts.DOUBTS", watched)
    for text, legend, _, _ in DOUBTFUL:
        with pytest.raises(InputError):
            read(text, **legend)
    assert {sign.__name__ for _, sign, _ in DOUBTS} - met == {"_size_among_costs"}
