"""Boards in text: what is skipped, what a refusal advises, and large files."""

import io
import random

import numpy as np
import pytest
from board_files import drawn, read, read_stream

from jumpbfs import InputError, parse_board
from jumpbfs._reading.fields import Splitter


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("sep=|\n3|0|1\n0|0|4", "sep="),
        (",0,1,2\n0,3,0,1\n1,0,0,4", "pandas"),
        ("\t0\t1\t2\n0\tS\t.\t#\n1\t.\t.\tG", "pandas"),
        (",west,middle,east\n0,3,0,1\n1,0,0,4", "pandas"),
        ('"","V1","V2","V3"\n"1",3,0,1\n"2",0,0,4', "R"),
        ('"";"1";"2";"3"\n"1";3;0;1\n"2";0;0;4', "R"),
        ("Title\n,far west,B,E\n0,3,0,1\n1,0,0,4", "pandas"),
        ("The cellar\nby night\n\n2 3\nS.#\n..G", "'The cellar'"),
        ("Level 1,,\n3,0,1\n0,0,4", "'Level 1,,'"),
        ("地下室的迷宫\nS.#\n..G".encode("gbk"), "title"),
        ("1\n3 2\n0 0 7\nS.#\n..G", "3 lines of numbers"),
    ],
)
def test_skipped_with_one_note(text, note):
    cells, (said,) = read(text)
    assert cells == drawn("S.# ..G")
    assert note in said


def test_a_counting_header_is_skipped_only_if_it_cannot_be_cells():
    assert read("0,1,2,3,4,5\n0,0,0,0,0,1")[0] == drawn(".....#")
    assert read("1,2,3,4,5\n0,0,0,0,1")[0] == drawn("....#")


def test_skip_lines_counts_every_line_and_stops_the_guessing():
    assert read("S#\r\n\r\n1 2\r\n.G", skip_lines=2) == (drawn(".G"), [])
    with pytest.raises(InputError, match="line 2"):
        read("one\nanother\nS.G", skip_lines=1)


@pytest.mark.parametrize(
    "text",
    [
        "\n \nSxX\n..G\n \n",
        "S . #\n\n . . G\n\n. . .",
        "S,  .,#\n., .,G",
        "3  0 1\n \n0 0   4",
        "2 4\n0 1 2 3\n0 0 0 0",
        "0,\t1, 0\n0 ,0,0;",
        "0,0,0\n1,0,0\n2,0,0\n3,0,0\n0,0,0",
        "WIDTH 3\nHEIGHT 1\nMAP\n@to",
    ],
)
def test_a_clean_file_says_nothing(text):
    assert read(text)[1] == []


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("3 3\n1 1\n0 0 0\n0 0 0\n0 0 0", 2, "--skip-lines 2"),
        ('0,0,0\n0,"1,200",0', 2, "'1,200'"),
        ("0\t\t1\n0\t0\t0", 1, "empty field"),
        ("...\n.~.", 2, "legend"),
        ("0,0,0\n0,255,0", 2, "legend"),
        ("Maze\nS..G", 1, "skip_lines"),
        ("west,middle,east\n0,0,0", 1, "skip_lines"),
        ("about 3,0,0\n0,0,4", 1, "'about'"),
        ("2 2 1\n0 0 0 0", 2, "skip_lines"),
        ("1 1\n0 0", 2, "two numbers"),
        (",0,1\n0,0,0\n2,0,0", 3, "index 1"),
        ("3 2\nS.#\n..G", 2, "header says 2"),
        ("0,0,0\n0,0,0\nE", 3, "found 'E'"),
        ("type octile\nheigth 1\nwidth 1\nmap\n.", 2, "Moving AI header"),
        (b"\0;1,2\n3,4", 1, "binary"),
        (b"..\n.\xe9", 2, "UTF-8"),
    ],
)
def test_a_refusal_has_the_line_and_advice(text, line, advice):
    with pytest.raises(InputError, match=advice) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "legend", "count"),
    [
        ("a,b,c\nm,m,m\n0,0,0\n1,1,1", {}, 2),
        ("a,b,c\n0,0,0\n1,1,1", {}, 1),
        ("Maze\n0000\n1111", {}, 1),
        ("3 4\n1 1\n3 4\n0 0 0 0\n0 1 0 0\n0 0 0 0", {}, 3),
        ("#..#\n.P..\n..#.", {}, None),
        ("0,7,0\n0,1,0\n0,0,0", {}, None),
        ("about 0,0,1\n0,1,0", {}, None),
        ("0.0,7.0,0.0\n0,1,0", {}, None),
        ("0,0,0\n0,0,0\n0,0", {}, None),
        ("###\n..\n...\n...", {}, None),
        (",a,b\n0,7,0\n1,0,0", {}, None),
        (" #~#\n##  ##\n######", {"walls": "#", "floor": " "}, None),
    ],
)
def test_only_lines_that_cannot_be_rows_are_advised_to_be_skipped(text, legend, count):
    with pytest.raises(InputError) as caught:
        read(text, **legend)
    assert (
        (f"skip_lines={count} " in str(caught.value)) if count else "skip" not in str(caught.value)
    )


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("  00\n0  0\n000 ", 1),
        ("0  0\n0000", 1),
        ("2 4\n0 00\n0000", 1),
        ("#  #\n####", 1),
        ("0 0 0\n0 0", 0),
        ("0,0,0\n0, 10", 0),
    ],
)
def test_equal_lines_that_spaces_part_unequally_name_the_space_as_floor(text, times):
    with pytest.raises(InputError) as caught:
        read(text, walls="0#")
    assert str(caught.value).count('floor=" "') == times


@pytest.mark.parametrize(
    "text",
    [
        "True,False\nFALSE,false",
        '"TRUE";"FALSE"\n"FALSE";"FALSE"',
        " True False\nFalse  False",
        "2 2\ntrue\tfalse\n0\t0",
    ],
)
def test_true_and_false_are_1_and_0(text):
    assert read(text) == (drawn("#. .."), [])
    assert read(text, floor=True) == (drawn(".# ##"), [])


def test_numbers_above_true_and_false_are_a_row():
    assert read("0,1,0\nTrue,False,True\nTrue,True,True") == (drawn(".#. #.# ###"), [])


@pytest.mark.parametrize("legend", [{}, {"floor": "."}])
@pytest.mark.parametrize("more", ["// a note", "...", "\n\nend"])
def test_text_after_a_moving_ai_map(more, legend):
    with pytest.raises(InputError, match=r"follows the map's 1 row; .* height$"):
        read(f"height 1\nwidth 3\nmap\n.T.\n{more}", **legend)


@pytest.mark.parametrize("rows", [[".", "#"], ["0,1,0", "1,1,0"], ["S . #", ""]])
def test_a_line_that_repeats_is_split_once(monkeypatch, rows):
    lines, split = [], Splitter.split
    monkeypatch.setattr(Splitter, "split", lambda *given: lines.append(given) or split(*given))
    assert parse_board(rows * 5000).tolist() == parse_board(rows).tolist() * 5000
    assert len(lines) < 100


def large_rows(spell, gap):
    cells = np.random.default_rng(1).integers(0, 5, (700, 150))
    return cells.tolist(), [gap.join(map(spell, row)) for row in cells.tolist()]


@pytest.mark.parametrize("end", ["\n", "\r\n", ",\r", "\n\n"])
@pytest.mark.parametrize(
    ("spell", "gap"),
    [(str, ","), (str, ""), (str, " ; "), ('"{}"'.format, "\t"), ("{}.0".format, " ")],
)
def test_large_files(spell, gap, end):
    cells, rows = large_rows(spell, gap)
    assert read(end.join(rows)) == (cells, [])


@pytest.mark.parametrize(
    ("fault", "cause"), [("7,0", "'7'"), ("0,,", "empty field"), ("0.0", "149 cells")]
)
def test_a_fault_deep_in_a_large_file_has_its_line(fault, cause):
    for index in random.Random(2).sample(range(2, 700), 4):
        _, rows = large_rows(str, ",")
        rows[index] = fault + rows[index][3:]
        with pytest.raises(InputError, match=cause) as caught:
            read("\n".join(rows))
        assert caught.value.line == index + 1


def test_large_files_are_checked_like_small_ones():
    _, rows = large_rows(str, ",")
    with pytest.raises(InputError, match="line 602: more rows"):
        read("\n".join(["600 150", *rows]))
    with pytest.raises(InputError, match=r"line 401: .* several boards"):
        read("\n".join([*rows[:400], "", *rows[400:]]))


@pytest.mark.parametrize(("spell", "gap"), [(str, ""), (str, ","), ('"{}e0"'.format, " ")])
def test_the_first_part_of_a_long_file_may_end_anywhere(monkeypatch, spell, gap):
    cells, rows = large_rows(spell, gap)
    for size in range(1000, 1012):
        monkeypatch.setattr("jumpbfs._reading.lines._PART", size)
        assert read("\n".join(["9 150", *rows[:9]])) == (cells[:9], [])


@pytest.mark.parametrize(
    "row", ["T." * 600_000, '"' + "T." * 600_000 + '"'], ids=["bare", "quoted"]
)
def test_rows_longer_than_a_mebibyte(row):
    cells, said = read(f"height 2\nwidth 1200000\nmap\n{row}\n{row}")
    assert (cells, said) == ([[1, 0] * 600_000] * 2, [])


class Endless(io.RawIOBase):
    """Repeats a pattern, and fails the test if it is read for too long."""

    def __init__(self, pattern):
        self._block, self._given = pattern * 4096, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        count = min(len(buffer), len(self._block))
        buffer[:count] = self._block[:count]
        self._given += count
        assert self._given < 1 << 23
        return count


@pytest.mark.parametrize("options", [{}, {"floor": "."}, {"walls": 1}, {"skip_lines": 1}])
@pytest.mark.parametrize("pattern", [b"\0", b"\x80\n", b" ", b",", b"some words\n", b"word "])
def test_endless_junk_is_refused_early(pattern, options):
    with pytest.raises(InputError):
        read_stream(io.BufferedReader(Endless(pattern)), **options)
