"""Writes to a `Board`'s costs, among writes to its cells and every query."""

import copy
import os
import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np
import pytest
from cases import ODD_RULES_ALLOWED
from drawing import EVERYTHING, cases
from hypothesis import given, settings
from hypothesis import strategies as st
from judging import PATIENCE, not_on_windows

from jumpbfs import GOAL, PIECE, START, WALL, Board, JumpBFSError, fast, pure

# Sums of these are exact, and they move the least and the greatest cost, on which kernels depend.
COSTS = {
    np.uint8: [1, 2, 0, 255],
    np.int64: [1, 2, 0, 256, 10**6],
    np.float32: [1, 0.25, 0, 4096, inf],
}


@ODD_RULES_ALLOWED
@pytest.mark.parametrize("back_end", [fast, pure], ids=["fast", "pure"])
@settings(max_examples=settings().max_examples // 3)
@given(cases(EVERYTHING - {"costs"}), st.sampled_from(list(COSTS)), st.integers(0, 2**32))
def test_every_query_answers_as_a_new_board_would(back_end, case, dtype, seed):
    rng, shape = np.random.default_rng(seed), case.cells.shape
    cells, costs = case.cells.copy(), np.full(shape, 2, dtype)
    board = Board(cells, costs=costs, **case.carried)
    for _ in range(4):
        for _ in range(rng.integers(1, 4)):
            cell = tuple(rng.integers(shape).tolist())
            index = [cell, cell, np.s_[-1, :2], rng.random(shape) < 0.3, ...][rng.integers(5)]
            target, write, values = costs, board.set_costs, COSTS[dtype]
            if rng.random() < 0.4:
                target, write, values = cells, board.__setitem__, [0, 0, 1, 2]
            target[index] = new = rng.choice(values, target[index].shape)[()]
            write(index, new)
        for start in case.starts:
            board[start] = cells[start] = case.cells[start]
            if costs[start] == inf:
                costs[start] = 1
                board.set_costs(start, 1)
        now = replace(case, cells=cells.copy(), carried={**case.carried, "costs": costs.copy()})
        assert np.array_equal(board.cells, np.where(costs == inf, WALL, cells))
        now.check(back_end, board)
        now.check_components(back_end, board)
        now.check_count_paths(back_end, board)


@pytest.mark.parametrize("count", [1, 9, 300, 700, 5000])
def test_an_idle_rule_catches_up_on_any_number_of_costs(api, count):
    """This board has several runs of costs, and its journal holds 284 to 568 writes."""
    rng = np.random.default_rng(count)
    board = Board(costs=np.full((64, 220), 5))
    for dearest in (9, 1000, 3):
        for row, col, cost in rng.integers([64, 220, dearest], size=(count, 3)).tolist():
            board.set_costs((row, col), cost)
        found, expected = (
            api.min_cost(each, "step", (3, 3), (60, 30)) for each in (board, Board(board))
        )
        assert found == expected


def test_a_cost_that_is_taken_back_leaves_no_trace_in_the_work(last_run):
    board = Board(costs=np.full((300, 300), 3))

    def run():
        fast.shortest_path(board, "step", (20, 20), (280, 250))
        return last_run()

    before = run()
    for odd in (0, 10**9):
        board.set_costs((299, 0), odd)
        run()
        board.set_costs((299, 0), 3)
        assert run() == before


@pytest.mark.parametrize(
    ("dtype", "value", "error", "words"),
    [
        (np.uint8, 256, JumpBFSError, "256.*uint8"),
        (np.uint8, [1, 2.5, 3], JumpBFSError, "2.5.*uint8"),
        (np.uint8, inf, JumpBFSError, "inf.*uint8"),
        (np.int8, np.array([1, 1, 128], np.uint8), JumpBFSError, "128.*int8"),
        (bool, 2, JumpBFSError, "bool"),
        (np.int64, 2.0**63, JumpBFSError, "int64"),
        (np.int64, 10**5000, JumpBFSError, "bits.*int64"),
        (np.float16, 65520, JumpBFSError, "float16"),
        (np.float32, [inf, 1e39, 1], JumpBFSError, "float32"),
        (float, 10**400, JumpBFSError, "float64"),
        (float, [1, -1, 1], JumpBFSError, "-1; expected a number from 0"),
        (float, [1, np.nan, 1], JumpBFSError, "nan"),
        (float, [1, 1], JumpBFSError, "do not fit"),
        (float, np.ma.masked_equal([1, 1, 2], 2), JumpBFSError, "masked"),
        (float, "1", TypeError, "ints or floats"),
        (float, None, TypeError, "ints or floats"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refused_cost_changes_nothing(dtype, value, error, words):
    board = Board(costs=np.ones((2, 3), dtype))
    with pytest.raises(error, match=words):
        board.set_costs(0, value)
    assert (board.costs == 1).all()


def test_costs_keep_their_dtype_and_their_view():
    board = Board(costs=np.ones((1, 3), np.float16))
    view = board.costs
    board.set_costs([(0, 0), (0, 2)], [0.1, 65519])
    assert view.tolist() == [[np.float16(0.1), 1, 65504]]
    with pytest.raises(JumpBFSError, match=r"Board\(board, costs="):
        Board((1, 3)).set_costs((0, 0), 1)


def test_a_whole_cost_above_2_to_the_53_is_not_rounded_down(api):
    for index in [(0, 1), ([0] * 9, [1] * 9), ...]:
        board = Board(costs=np.ones((1, 2), np.int64))
        api.min_cost(board, "step", (0, 0), (0, 1))
        board.set_costs(index, 2**53 + 1)
        with pytest.raises(JumpBFSError, match=r"2\^53"):
            api.shortest_path(board, "step", (0, 0), (0, 1))


@pytest.mark.parametrize("twin", [Board, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_what_a_cell_holds_is_kept_under_an_infinite_cost(api, twin):
    first = Board("S.G", costs=[[1, inf, inf]])
    first[0, 1] = PIECE
    board = twin(first)
    assert board.cells.tolist() == [[START, WALL, WALL]]
    assert api.min_cost(board, "rook", goal=(0, 1), open_ends=True) is None
    with pytest.raises(JumpBFSError, match="its cost is inf"):
        api.distances(board, "step", (0, 1), open_ends=True)
    board.set_costs(..., 2)
    assert board.cells.tolist() == Board(first, costs=[[1, 1, 1]]).cells.tolist()
    assert api.min_cost(board, "hopper:0,1") == 2
    assert first.cells.tolist() == [[START, WALL, WALL]]


def test_one_layer_of_costs_stands_for_all(api):
    board = Board((2, 1, 3), costs=[[1, 5, 2]])
    board.set_costs((1, 0, 1), 1)
    assert board.costs.tolist() == [[[1, 5, 2]], [[1, 1, 2]]]
    assert api.min_cost(board, "step3d", (0, 0, 0), [[False, False, True]]) == 4


def test_marks_follow_the_writes(api):
    board, rng = Board((20, 20)), np.random.default_rng(2)
    board[0, 0] = START
    for _ in range(60):
        board[rng.integers(1, 20, (3, 2))] = rng.choice([0, START, GOAL])
        expected = api.routes(board.cells, "leap:0,1").nearest
        assert np.array_equal(api.routes(board, "leap:0,1").nearest, expected)


@pytest.mark.parametrize("rule", ["step", "octile", "rook"])
def test_costs_written_during_searches_do_no_harm(rule):
    board = Board(costs=np.ones((30, 30)))

    def search(api, times):
        for _ in range(times):
            with suppress(JumpBFSError):
                api.shortest_path(board, rule, (0, 0), (29, 29), open_ends=True)
                assert api.routes(board, rule, (9, 9), reverse=True).distances.max() < 1e10

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search, *job) for job in [(fast, 40), (fast, 40), (pure, 2)]]
        for turn in range(20_000):
            board.set_costs(np.s_[turn % 30, turn % 7 :], [0, 1e-3, inf, 1e7, 1, 2, 1][turn % 7])
            if all(job.done() for job in searches):
                break
        for job in searches:
            job.result(PATIENCE)
    board.set_costs((9, 9), 1)
    np.testing.assert_allclose(*(fast.distances(b, rule, (9, 9)) for b in (board, Board(board))))


@not_on_windows("no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_waits_for_a_write():
    board, is_writing, may_end = Board(costs=[[1, 1]]), threading.Event(), threading.Event()

    class SlowIndex:
        def __index__(self):
            is_writing.set()
            may_end.wait(PATIENCE)
            return 1

    threading.Thread(target=board.set_costs, args=((0, SlowIndex()), 7)).start()
    is_writing.wait(PATIENCE)
    threading.Timer(0.05, may_end.set).start()
    if not (child := os.fork()):
        os._exit(int(board.costs[0, 1] != 7 or fast.min_cost(board, "step", (0, 0), (0, 1)) != 7))
    assert os.waitpid(child, 0)[1] == 0


def memory_kept_by(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_many_writes_take_no_more_memory_than_a_few():
    board = Board(costs=np.ones((40, 40)))

    def write():
        for turn in range(20_000):
            board.set_costs((turn % 40, turn % 37), turn)

    assert memory_kept_by(write) < 10_000


def test_the_memory_kept_for_each_rule_is_bounded():
    board = Board(costs=np.random.default_rng(1).uniform(1, 9, (500, 500)))
    rules = ["queen", "rook", "king", "octile"]
    kept = memory_kept_by(lambda: [fast.routes(board, rule, (0, 0)) for rule in rules])
    assert kept < 500 * 500 * (8 + 12 * len(rules)) + 2**21 * len(rules)
