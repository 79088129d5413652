"""Judge input as people save it gives the clean file's answers, however the reads split it."""

import io

import numpy as np
import pytest
from judging import ANSWER, CASE, outcome

CHECKERS, KNIGHT = (CASE.decode() * 2, ANSWER * 2), ("4 1\n1 1\n10 2\n3 10\n", b"3\n19\n")
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def each_number(spell):
    return lambda text: "".join(
        " ".join(map(spell, line.split())) + "\n" for line in text.splitlines()
    )


def replacing(old, new):
    return lambda text: text.replace(old, new)


FORMS = {
    "CRLF": replacing("\n", "\r\n"),
    "CR": replacing("\n", "\r"),
    "blank lines": replacing("\n", "\n\n \t\r\n"),
    "trailing blanks": replacing("\n", " \t\r\n"),
    "indented": replacing("\n", "\n  "),
    "no final newline": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a",
    "a BOM on each line": lambda text: "\ufeff" + text.replace("\n", "\n\ufeff"),
    "UTF-16 LE": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    **{f"{mark!a} between": replacing(" ", mark) for mark in [*"\t\xa0\u3000,，;", " , ", "   "]},
    "a spreadsheet's commas": lambda text: text.replace(" ", ",").replace("\n", ",,,\n,,\n"),
    "quotes": each_number('"{}"'.format),
    "full-width digits": lambda text: text.translate(FULL_WIDTH),
    "plus signs": each_number("+{}".format),
    "points": each_number("{}.0".format),
    "exponents": each_number(lambda number: f"{int(number):.0E}"),
    "savetxt": each_number(lambda number: f"{int(number):.18e}"),
    "comments": lambda text: "# 1, 2, 3\n" + text.replace("\n", " # 0 0\n#\n"),
    "a count": lambda text: "2\n" + text,
    "a closing 0 0": lambda text: text + "0 0\n\n",
}


def check(api, text, answers, notes=0, **options):
    data = text if isinstance(text, bytes) else text.encode()
    for size in (1, 2, 3, 7, 1 << 20):
        found, error, noted = outcome(api, data, [size], **options)
        assert (found, error, len(noted)) == (answers, None, notes)


@pytest.mark.parametrize("sample", [CHECKERS, KNIGHT], ids=["checkers", "knight"])
@pytest.mark.parametrize("form", FORMS)
def test_spellings(api, form, sample):
    check(api, FORMS[form](sample[0]), sample[1])


@pytest.mark.parametrize(
    "case",
    [
        "2 7\n3220220\n0020020\n",
        "2 7\n3220220\n0 0 2 0 0 2 0\n",
        "2 7\n3 2 2 0 2 2 0 0 0 2 0 0 2 0\n",
        "2 7\n" + "\n".join("32202200020020") + "\n",
        CASE.decode().replace(" ", "\n"),
        CASE.decode().replace("\n", " "),
        CASE.decode().replace(" ", "\n", 1),
    ],
)
def test_board_layouts(api, case):
    check(api, case * 3, ANSWER * 3)


def test_knight_layouts(api):
    check(api, "4 1 1 1\n10 2 3 10\n", KNIGHT[1])
    for separator in " \n":
        check(api, separator.join(KNIGHT[0].split()), KNIGHT[1], format="knight")


@pytest.mark.parametrize(
    "title", [b"Sample Input\n", "输入1：\n".encode(), "样例\n\nCase #1\n".encode("gbk")]
)
def test_titles_give_one_note(api, title):
    check(api, title + b"2\n" + CASE * 2, ANSWER * 2, notes=1)


@pytest.mark.parametrize("text", ["", "\n \r\n", "\ufeff", "\x1a"])
def test_blank_input(api, text):
    check(api, text, b"")


def test_a_board_two_columns_wide(api):
    check(api, "4 2\n3 0\n2 0\n2 0\n0 0\n", b"0 0\n0 0\n0 0\n1 0\n")
    check(api, "5 2\n3 3\n", b"17\n")
    both = "3 2\n3 2\n2 2\n2 2\n"
    assert "--format" in outcome(api, both.encode())[1]
    check(api, both, b"0 0\n" * 3, format="checkers")
    check(api, both, b"5\n1\n", format="knight")


def test_a_file_from_numpy(api):
    text = io.BytesIO()
    np.savetxt(text, [[3, 2, 2, 0]], header="1 4", comments="")
    check(api, text.getvalue(), b"0 0 0 1\n")


@pytest.mark.parametrize("separator", ["", " ", "，"])
def test_a_row_longer_than_any_buffer(api, separator):
    cols = 1_100_000 if not separator else 300_000
    text = f"1 {cols}\n" + separator.join("3" + "0" * (cols - 1))
    assert outcome(api, text.encode(), [65_537]) == (b"0 " * (cols - 1) + b"0\n", None, [])
