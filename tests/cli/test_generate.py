"""`jumpbfs generate`: valid cases, which catch the usual mistakes."""

import os
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from judging import outcome, run

from jumpbfs import PIECE, Leap, Rule, fast
from jumpbfs._cli.generate import generate


def boards(cases, size, kind):
    generate(cases, size, kind, 1, "checkers", "cases")
    with open("cases", "rb") as source:
        return list(fast.read_boards(source))


def test_a_mix_catches_wrong_solutions(folder):
    one_piece = Rule(Leap(hop.offset, over=hop.over[:1]) for hop in Rule.parse("hop2"))
    mix = boards(100, None, "mixed")
    maps = [fast.distances(board, "hop2") for board in mix]
    assert max(found.max() for found in maps) > 255
    assert max(np.count_nonzero(found > 0) for found in maps) > 900
    assert any(
        not np.array_equal(fast.distances(board, one_piece), found)
        for board, found in zip(mix, maps, strict=True)
    )
    blocked = 0
    for board, found in zip(mix, maps, strict=True):
        lines = np.lib.stride_tricks.sliding_window_view(board, 3, axis=1)[:, 1:]
        blocked += ((found[:, :-3] > 0) & (lines == PIECE).all(axis=2)).any()
    assert blocked > 10, "a hop onto a piece is on offer"


@pytest.mark.parametrize("size", [*product([1, 3, 4, 11], repeat=2), (100, 100)])
def test_a_snake_is_one_route_through_every_landing(folder, size):
    landings = -(-size[0] // 3) * -(-size[1] // 3)
    for board in boards(12, size, "snake"):
        found = fast.distances(board, "hop2")
        assert (board.shape, sorted(found[found >= 0])) == (size, list(range(landings)))


def test_knights_boards_begin_at_one_cell(folder):
    generate(1000, None, "mixed", 1, "knight", "cases")
    assert set(map(int, Path("cases").read_bytes().split()[::4])) >= {1, 2, 3, 4, 100}


@pytest.mark.parametrize("size", [None, (1, 1), (2, 2), (3, 3), (10**18, 10**18)])
def test_generated_knight_cases_need_no_format(folder, size):
    for seed in range(200):
        generate(4, size, "mixed", seed, "knight", "cases")
        text = Path("cases").read_bytes()
        answers, error, _ = outcome(fast, text)
        assert (answers.count(b"\n"), error) == (4, None)
        assert answers == outcome(fast, text, format="knight")[0]


def test_a_knights_board_is_square(folder):
    status, _, errors = run("generate", "--format", "knight", "--size", "3x4", "-o", "cases")
    assert (status, os.listdir()) == (2, [])
    assert "square" in errors
