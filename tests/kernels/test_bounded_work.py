"""On boards that are made to be hard, each kernel's work follows the area. It is counted."""

import numpy as np
import pytest
from drawing import corridor

from jumpbfs import Board, Rule, fast


def pillars(side):
    cells = np.zeros((side, side), np.uint8)
    cells[::5, ::5] = 1
    return cells


def one_door(side):
    cells = pillars(side)
    cells[2:, side // 2] = 1
    return cells


def shut_in(side):
    cells = pillars(side)
    cells[-6, -6:] = cells[-6:, -6] = 1
    return cells


def stairs(side):
    cells = np.uint8(np.add.outer(np.arange(side), np.arange(side)) % 7 == 6)
    cells[0] = cells[:, -1] = 0
    return cells


def rings(side):
    along = np.minimum(np.arange(side), np.arange(side)[::-1])
    depth = np.minimum.outer(along, along)
    cells = np.uint8(depth % 6 == 5)
    cells[side // 2, : side // 2] &= depth[side // 2, : side // 2] % 12 != 5
    cells[side // 2, side // 2 :] &= depth[side // 2, side // 2 :] % 12 != 11
    return cells


def snake(side):
    return corridor((side, side))


@pytest.mark.parametrize("make", [pillars, one_door, shut_in, stairs, rings, snake])
@pytest.mark.parametrize(
    "rule", ["octile", "step", "king", "knight", "elephant", "queen", "step@2+leaper:1,1@3"]
)
def test_each_cell_is_examined_a_few_times_for_each_move(make, rule, last_run):
    cells, start, most = make(640), (638, 317), 8 * len(Rule.parse(rule)) + 16
    cells[start] = 0
    board = Board(cells)
    for goal in [(638, 323), (638, 638), (320, 320)]:
        fast.shortest_path(board, rule, start, goal)
        assert last_run()[1] < most * cells.size
    fast.distances(board, rule, start)
    assert last_run()[1] < most * cells.size


@pytest.mark.parametrize("make", [one_door, shut_in])
def test_jump_points_give_way_among_pillars(make, last_run):
    board, start, goal = Board(make(300)), (298, 147), (298, 298)
    expected = fast.distances(board, "octile", start)[goal]
    assert (fast.min_cost(board, "octile", start, goal) or -1) == pytest.approx(expected)
    assert last_run()[0] != "jump points"
    assert fast.min_cost(board, "octile", start, (290, 147)) == 8
    assert last_run()[0] == "jump points"
