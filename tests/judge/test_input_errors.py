"""Bad judge input: the place, the cause, and every earlier answer."""

import io
import tracemalloc

import pytest
from judging import ANSWER, CASE, outcome

from jumpbfs import InputError

MIB = 1 << 20


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        (b"1 5\n3 0 7 0 0\n", 2, "expected 0, 2 or 3, found '7'"),
        (b"1 5\n3 0 1 0 0\n", 2, "found '1'"),
        (b"1 5\n3 0 0 0 -2\n", 2, "found '-2'"),
        (b"1 3\n3 2.5 0\n", 2, "found '2.5'"),
        (b"1 3\n3 02 0\n", 2, "found '02'"),
        (b"1 3\n3,,2\n", 2, "found an empty field"),
        (b"1 3\n3 \x1b[2J 0\n", 2, r"found '\x1b[2J'"),
        (b"1 3\n3 \xff 0\n", 2, r"found '\xff'"),
        (b"1 3\n3 " + b"x" * 999 + b" 0\n", 2, f"found '{'x' * 24}'..."),
        (b"2 5\n3 0 0 0 0\n0 0 0 0\n", 3, "row 2 has 4 cells, expected 5"),
        (b"2 5\n3 0 0 0 0\n0 0 0 0 0 0\n", 3, "row 2 has 6 cells, expected 5"),
        (b"3 2\n3 0 0\n0 0 0\n", 2, "are n and m swapped?"),
        (b"2 5\n30000\n0000\n", 3, "expected 5 digits in packed row 2"),
        (b"2 5\n0 0 0 0 0\n0 0 0 0 0\n", 3, "no 3"),
        (b"3 5\n3 0 0 0 0\n0 0 0 0 3\n0 0 0 0 0\n", 3, "a second 3"),
        (b"2 5\n3 0 0 0 0\n\n", 3, "the input ends after 5 of the 2 x 5"),
        (b"2\n", 1, "the input ends where m is due"),
        (b"2 0\n", 1, "expected m from 1"),
        (b"1,000\n", 1, "thousands group"),
        (b"1.000 5\n", 1, "thousands group"),
        (b'"1,000" 5\n', 1, "no thousands separators"),
        (b"1.000.000 5\n", 1, "no thousands separators"),
        (b"10001 10000\n", 1, "limit of 100,000,000"),
        (b"0 0\n1 1\n3\n", 2, "after the closing 0 0"),
        (b"Sample Output\n", 1, "was the sample output pasted too?"),
        (ANSWER, 1, "was the sample output pasted too?"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_third_case(api, bad, line, cause):
    for size in (1, 5, MIB):
        answers, error, _ = outcome(api, CASE * 2 + bad, [size])
        assert answers == ANSWER * 2
        assert error.startswith(f"line {6 + line}, case 3: ")
        assert cause in error
        assert error.isprintable()


@pytest.mark.parametrize(
    ("text", "answers", "cause"),
    [
        (b"4 1\n5 1\n", b"", "expected x from 1 to 4, found '5' (read as knight)"),
        (b"4 1\n1 1\n4 -1\n1 1\n", b"3\n", "expected k from 0"),
        (b"4 1\n1 1\n4 1\n1\n", b"3\n", "line 4, case 2: the input ends where y is due"),
        (b"1000000000000000001 1\n1 1\n", b"", "to 10^18"),
        (b"1.23457E+12 1\n1 1\n", b"", "may be rounded"),
        (b"1 3\n3 0 9\n", b"", "(read as checkers)"),
        (b"3\n" + CASE * 2, ANSWER * 2, "after 2 cases, but its count is 3"),
        (b"2\n" + CASE * 4, ANSWER * 2, "more cases than the count of 2"),
        (b"# nothing\n", b"", "no case"),
        (b"0 0\n", b"", "no case"),
        (
            b"S..#\n...G\n",
            b"",
            "no case in it, after 2 title lines; a board file needs map or path",
        ),
        (CASE.decode().encode("utf-32"), b"", "UTF-32"),
        (CASE.decode().encode("utf-16-le"), b"", "UTF-16 without a byte order mark"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file(api, text, answers, cause):
    found, error, _ = outcome(api, text)
    assert found == answers
    assert cause in error


class Endless(io.RawIOBase):
    def __init__(self, start, unit):
        self.given, self._next, self._block = 0, start, unit * 1024

    def readinto(self, buffer):
        data, self._next = self._next or self._block, b""
        buffer[: len(data)] = data
        self.given += len(data)
        assert self.given < 20 * MIB, "the reader should have stopped"
        return len(data)


@pytest.mark.parametrize(
    ("start", "unit", "cause"),
    [
        (b"", b"title ", "a title is longer than the limit of 1 MiB"),
        (CASE + b"# ", b"word ", "a comment is longer than the limit of 1 MiB"),
        (CASE, b"1", "a value is longer than the limit of 1 MiB"),
        (b"2 5\n3 ", b"0 ", "row 1 has more than"),
        (b"", b"\0", "1 MiB"),
    ],
)
def test_an_endless_line_is_refused(api, start, unit, cause):
    with pytest.raises(InputError, match=cause):
        api.solve_stream(Endless(start, unit), io.BytesIO())


@pytest.mark.parametrize("blank", [b"\n", b"\r", b"\r\n", b" ,\t\n\r"])
@pytest.mark.parametrize("size", [999, MIB])
def test_long_runs_of_blank_lines_are_counted(api, blank, size):
    text = blank * 50_000 + CASE + blank * 50_000 + b"oops"
    answers, error, _ = outcome(api, text, [size])
    assert (answers, error.split(",")[0]) == (ANSWER, f"line {len(text.splitlines())}")


def test_a_header_alone_reserves_nothing(api):
    tracemalloc.start()
    try:
        error = outcome(api, CASE + b"10000 10000\n")[1]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "the input ends after 0 of" in error
    assert peak < 10 * MIB, "the board would take 100"
