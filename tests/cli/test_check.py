"""`jumpbfs check`."""

from pathlib import Path

import numpy as np
import oracle
import pytest
from judging import ANSWER, CASE, case_text, deep_board, run

from jumpbfs._cli.check import check


@pytest.fixture
def verdict(folder, backend, monkeypatch, capfd):
    monkeypatch.setattr("jumpbfs._cli.check.default_backend", lambda: backend)

    def verdict(given, answers):
        Path("in").write_bytes(given)
        Path("theirs").write_bytes(answers)
        return check("in", "theirs", "auto"), capfd.readouterr().out.removeprefix("theirs: ")

    return verdict


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text,
        lambda text: text.rstrip(),
        lambda text: b"\n \n" + text.replace(b"\n", b"  \r\n\r\n") + b"\x1a",
        lambda text: text.replace(b"\n", b"\r").replace(b" ", b"\t"),
        lambda text: text.replace(b"\n", b" "),
        lambda text: text.replace(b" ", b"\n"),
        lambda text: text.replace(b" ", b"; "),
        lambda text: text.replace(b" ", b",").replace(b"\n", b",,\r\n"),
        lambda text: text.replace(b" ", b".0, +"),
        lambda text: text.decode().replace("0", "０").encode("utf-8-sig"),
        lambda text: text.decode().encode("utf-16"),
    ],
)
def test_spacing_and_spelling_do_not_count(verdict, respell):
    assert verdict(CASE * 3000, respell(ANSWER * 3000)) == (0, "the answers agree (3,000 cases)\n")
    wrong = respell(ANSWER * 2998 + ANSWER.replace(b"1", b"7") + ANSWER)
    status, said = verdict(CASE * 3000, wrong)
    assert status == 1
    assert said.startswith("case 2999, row 1, column 4: expected 1, found ")


def test_the_place_of_a_wrong_number(verdict):
    """The large board's answer is written in several parts."""
    rng = np.random.default_rng(0)
    boards = [deep_board(rng, *shape) for shape in [(2, 5), (1, 3), (700, 500), (4, 1), (9, 9)]]
    given, answers = b"".join(map(case_text, boards)), list(map(oracle.checkers_answer, boards))
    for case, board in enumerate(boards):
        for at in (0, board.size * 9 // 10, board.size - 1):
            numbers = answers[case].split()
            right, numbers[at] = int(numbers[at]), b"9999"
            theirs = b"".join([*answers[:case], b" ".join(numbers), b"\n", *answers[case + 1 :]])
            row, col = divmod(at, board.shape[1])
            place = f"case {case + 1}, row {row + 1}, column {col + 1}"
            assert verdict(given, theirs) == (1, f"{place}: expected {right}, found 9999\n")


@pytest.mark.parametrize(
    ("given", "answers", "said"),
    [
        (CASE * 2, ANSWER, "the answers end early, at case 2, row 1, column 1, where 0 is due"),
        (CASE, ANSWER[:-2], "the answers end early, at case 1, row 2, column 7, where 0 is due"),
        (CASE, ANSWER + b"5", "the answers run on: found 5 after the last case"),
        (CASE, ANSWER[:-1] + b"5", "case 1, row 2, column 7: expected 0, found 05"),
        (CASE, b"Case 1:\n" + ANSWER, "case 1, row 1, column 1: expected 0, found 'Case'"),
        (CASE, b"0,,0", "case 1, row 1, column 2: expected 0, found an empty field"),
        (CASE * 2, ANSWER + b" ;0\n", "case 2, row 1, column 1: expected 0, found an empty field"),
        (b"4 1\n1 1\n" * 3, b"3 3 -3", "case 3: expected 3, found -3"),
        (
            b"%d %d 1 1" % (10**18, 10**18),
            b"%d" % (10**36 + 1),
            f"case 1: expected {10**36}, found {10**36 + 1}",
        ),
    ],
)
def test_each_kind_of_difference(verdict, given, answers, said):
    assert verdict(given, answers) == (1, said + "\n")


def test_an_error_names_the_file_at_fault(folder):
    Path("in").write_bytes(CASE + b"1 3\n3 7 0\n")
    Path("theirs").write_bytes(ANSWER)
    assert run("check", "-", "theirs", given=CASE) == (
        0,
        b"theirs: the answers agree (1 case)\n",
        "",
    )
    for arguments, start in [
        (["in", "theirs"], "in: line 5, case 2:"),
        (["in", "-"], "<stdin>: line 1: the input is UTF-32"),
        (["in", "gone"], "gone: No such file"),
        (["gone", "theirs"], "gone: No such file"),
        (["-", "-"], "only one of"),
    ]:
        status, output, errors = run("check", *arguments, given="0".encode("utf-32"))
        assert (status, output) == (2, b"")
        assert errors.startswith(f"jumpbfs: {start}")


@pytest.mark.parametrize("answers", [b"", b"0"])
def test_no_case_is_no_pass(folder, answers):
    Path("in").write_bytes(b"\n")
    assert run("check", "in", "-", given=answers) == (
        2,
        b"",
        "jumpbfs: in: there is no case to check\n",
    )


_SAVED = b"1 4\n0 2 2 3\n"


@pytest.mark.parametrize(
    ("given", "answers", "status", "saved"),
    [
        (CASE * 999 + b"1,4\r\n0223\r\n" + CASE, ANSWER * 999 + b"0 0 0 0" + ANSWER, 1, _SAVED),
        (CASE + _SAVED + CASE, ANSWER + b"1 0", 1, _SAVED),
        (b"4 1 1 1\n4 1 2 3\n4 1 1 1\n", b"3 4 3", 1, b"4 1\n2 3\n"),
        (CASE, ANSWER, 0, b"as it was"),
        (CASE, ANSWER + b"0", 1, b"as it was"),
    ],
    ids=["wrong", "early end", "knight", "right", "run on"],
)
def test_the_first_case_that_differs_is_saved(folder, backend, given, answers, status, saved):
    Path("theirs").write_bytes(answers)
    Path("case").write_bytes(b"as it was")
    env = {"JUMPBFS_BACKEND": backend}
    assert run("check", "-", "theirs", "-o", "case", given=given, env=env)[0] == status
    assert Path("case").read_bytes() == saved


def test_the_case_is_not_saved_over_an_input(folder):
    Path("in").write_bytes(CASE)
    assert run("check", "in", "-", "-o", "in", given=b"7")[0] == 2
    assert Path("in").read_bytes() == CASE
