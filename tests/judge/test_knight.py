"""The knight's count: the formula held against the search, and the search against the oracle."""

from itertools import product

import numpy as np
import oracle
import pytest
from judging import outcome

from jumpbfs import Rule, fast


def counts_by_moves(found, most):
    return np.bincount(found[found >= 0], minlength=most + 1).cumsum().tolist()


def test_formula_equals_the_search_on_every_small_rectangle():
    for shape in product([*range(5, 13), 23], repeat=2):
        for start in np.ndindex((shape[0] + 1) // 2, shape[1]):
            searched = counts_by_moves(fast.distances(shape, "knight", start), 16)
            counted = [fast.count_reachable(shape, "knight", start, max_moves=k) for k in range(17)]
            assert counted == searched, (shape, start)


def test_formula_equals_the_search_on_large_boards(api):
    rng = np.random.default_rng(2)
    for _ in range(60):
        shape = tuple(rng.choice([5, 6, 7, 40, 131, 300], 2).tolist())
        start = tuple(rng.integers(shape).tolist())
        searched = counts_by_moves(fast.distances(shape, "knight", start), 160)
        for moves in rng.integers(161, size=25).tolist():
            assert api.count_reachable(shape, "knight", start, max_moves=moves) == searched[moves]
        assert api.count_reachable(shape, "knight", start) == shape[0] * shape[1]


def test_judge_cases_equal_the_oracle(api):
    cases, answers = [], []
    for side in range(1, 8):
        for row, col in np.ndindex(side, side):
            found = oracle.distances(np.zeros((side, side)), Rule.parse("knight"), [(row, col)])
            answers += counts_by_moves(found, 8)
            cases += [f"{side} {moves}\n{row + 1} {col + 1}\n" for moves in range(9)]
    expected = "".join(f"{answer}\n" for answer in answers).encode()
    assert outcome(api, "".join(cases).encode(), format="knight") == (expected, None, [])


def test_compiled_judge_cases_equal_the_search():
    cases, answers = [], []
    for side in [*range(1, 20), 30]:
        for row, col in np.ndindex(side, side):
            answers += counts_by_moves(fast.distances((side, side), "knight", (row, col)), 33)
            cases += [f"{side} {moves} {row + 1} {col + 1}\n" for moves in range(34)]
    assert list(map(int, outcome(fast, "".join(cases).encode())[0].split())) == answers


@pytest.mark.parametrize(
    ("side", "moves", "at", "expected"),
    [
        (10**18, 10**18, 1, 10**36),
        (10**18, 0, 10**18, 1),
        (10**18, 2, 10**9, 41),
        (10**18, 10**6, 10**9, 14 * 10**12 - 6 * 10**6 + 5),
        (10**17, 10**8, 10**9, 14 * 10**16 - 6 * 10**8 + 5),
        (10**17, 10**9, 10**10, 14 * 10**18 - 6 * 10**9 + 5),
        (4, 10**17, 1, 16),
        (3, 10**18, 2, 1),
        (4, 10**18, 1, 16),
    ],
)
def test_huge_cases(api, side, moves, at, expected):
    assert outcome(api, f"{side} {moves}\n{at} {at}\n".encode() * 2)[0] == b"%d\n" % expected * 2
