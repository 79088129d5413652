"""Clean `checkers` streams: right answers at every size, in order, and without delay."""

import io

import numpy as np
import oracle
import pytest
from judging import (
    ANSWER,
    CASE,
    CLEAN_FORMS,
    Trickle,
    case_text,
    deep_board,
    outcome,
    run,
    winding_board,
)

from jumpbfs import InputError, JumpBFSError, Rule, fast
from jumpbfs._judge.header import read_header as real_read_header


def check(api, boards, sizes=(1 << 30,)):
    # The reader takes a file's first case, so one goes in front for the scanner to get these.
    text = CASE + b"".join(map(case_text, boards))
    expected = ANSWER + b"".join(map(oracle.checkers_answer, boards))
    assert outcome(api, text, sizes) == (expected, None, [])


def test_every_small_size(api):
    rng = np.random.default_rng(1)
    check(api, [deep_board(rng, rows, cols) for rows in range(1, 14) for cols in range(1, 21)])


def test_runs_of_one_size_leave_nothing_behind(api):
    rng = np.random.default_rng(2)
    sizes = [(9, 9)] * 200 + [(40, 33)] * 20 + [(33, 40), (5, 100)] * 5
    check(api, [deep_board(rng, *size, pieces=rng.choice([0.6, 0.9, 1])) for size in sizes])


def test_every_width_around_the_word_and_vector_sizes(api):
    rng = np.random.default_rng(3)
    check(api, [deep_board(rng, 13, cols) for cols in [*range(21, 70), *range(186, 200)]])


def test_judge_sizes_cut_by_the_reads(api):
    rng = np.random.default_rng(4)
    check(api, [deep_board(rng, *rng.integers(60, 101, 2)) for _ in range(12)], (4096, 30_011))


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("hops", [1200, 110_000])
def test_long_boards_and_long_numbers(api, hops, upright):
    board = np.array([[3] + [2, 2, 0] * hops])
    answer = np.zeros_like(board)
    answer[0, ::3] = range(hops + 1)
    board, answer = (board.T, answer.T) if upright else (board, answer)
    expected = ANSWER + case_text(answer).partition(b"\n")[2] + ANSWER
    assert outcome(api, CASE + case_text(board) + CASE) == (expected, None, [])


def test_a_winding_route_with_many_levels(api):
    board = winding_board(100, 100)
    board[0, 0] = 3
    check(api, [board, board.T, board[::-1]])


@pytest.mark.parametrize("form", CLEAN_FORMS)
def test_the_compiled_scanner_takes_every_case_but_the_first(form, monkeypatch):
    rng, read_in_python = np.random.default_rng(7), []
    boards = [deep_board(rng, 7, cols) for cols in (9, 1, 2, 3, 5, 33, 100)]

    def read_header(*arguments):
        read_in_python.append(real_read_header(*arguments))
        return read_in_python[-1]

    monkeypatch.setattr("jumpbfs._judge.cases.read_header", read_header)
    expected = b"".join(map(oracle.checkers_answer, boards))
    assert outcome(fast, form(b"".join(map(case_text, boards)))) == (expected, None, [])
    assert outcome(fast, form(b"4 1\n1 1\n100 90\n17 10\n" * 3))[0] == b"3\n10000\n" * 3
    assert read_in_python == [(7, 9), (4, 1)]


def test_more_output_than_one_buffer(api):
    sink = io.BytesIO()
    board = deep_board(np.random.default_rng(6), 100, 100)
    assert api.solve_stream(io.BytesIO(case_text(board) * 100), sink) == 100
    assert sink.getvalue() == oracle.checkers_answer(board) * 100


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(("case", "answer"), [(CASE, ANSWER), (b"4 1\n1 1\n", b"3\n")])
def test_a_case_is_answered_before_the_next_read(api, case, answer, line_end):
    lines, sink = case.replace(b"\n", line_end).splitlines(True), io.BytesIO()
    waiting = lines * 3

    class Typist:
        def read(self, _size):
            assert sink.getvalue() == answer * ((3 * len(lines) - len(waiting)) // len(lines))
            return waiting.pop(0) if waiting else b""

    assert api.solve_stream(Typist(), sink) == 3


@pytest.mark.parametrize("base", [io.RawIOBase, io.BufferedIOBase, object])
def test_a_sink_that_takes_a_little_at_a_time(api, base):
    taken = bytearray()

    class Narrow(base):
        def write(self, data):
            taken.extend(data[:5])
            return len(data[:5])

    class Full(base):
        def write(self, data):
            return 0

    api.solve_stream(io.BytesIO(CASE * 3000), Narrow())
    assert taken == ANSWER * 3000
    with pytest.raises(OSError, match="took none"):
        api.solve_stream(io.BytesIO(CASE), Full())


def test_read_boards_is_lazy(api):
    board = deep_board(np.random.default_rng(5), 30, 41)
    boards = api.read_boards(Trickle(case_text(board) * 2 + b"oops", [100]))
    first, second = next(boards), next(boards)
    assert first.dtype == np.uint8
    assert first.tolist() == second.tolist() == board.tolist()
    with pytest.raises(InputError) as caught:
        next(boards)
    assert (caught.value.line, caught.value.case) == (63, 3)


def test_bad_arguments(api):
    with pytest.raises(TypeError, match="source must be a binary file"):
        api.solve_stream(io.StringIO(), io.BytesIO())
    with pytest.raises(TypeError, match="sink must be a binary file"):
        api.solve_stream(io.BytesIO(), io.StringIO())
    with pytest.raises(JumpBFSError, match="auto, checkers or knight"):
        api.solve_stream(io.BytesIO(), io.BytesIO(), format="chess")


@pytest.mark.parametrize(
    "text", ["hex-hop", "knight", "horse", "queen", "ice", "rider:2,4", "king+leaper:1,4000"]
)
def test_another_rule(api, text):
    rng, rule = np.random.default_rng(5), Rule.parse(text)
    sizes = [size for size in rng.integers(1, 28, (12, 2)).tolist() for _ in range(2)]
    boards = [deep_board(rng, *size, pieces=0.3) for size in [(2, 2), *sizes]]
    maps = (oracle.distances(b, rule, [*map(tuple, np.argwhere(b == 3))]) for b in boards)
    expected = b"".join(case_text(found.clip(0)).partition(b"\n")[2] for found in maps)
    assert outcome(api, b"".join(map(case_text, boards)), rule=rule) == (expected, None, [])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rule": "octile"}, "has costs"),
        ({"rule": "hex-odd-r"}, "only_from"),
        ({"rule": "step3d"}, "three parts"),
        ({"rule": "step", "format": "knight"}, "for checkers input"),
    ],
)
def test_a_rule_that_judge_input_cannot_have(api, options, words):
    with pytest.raises(JumpBFSError, match=words):
        outcome(api, CASE, **options)


def test_the_commands_take_a_rule(folder):
    (folder / "in").write_bytes(b"1 5\n3 2 0 2 0\n")
    assert run("in", "--rule", "hopper:0,1", "--rule", "leap:0,4") == (0, b"0 0 1 0 1\n", "")
    assert run("check", "in", "-", "--rule", "hopper:0,1", given=b"0 0 1 0 2")[0] == 0
