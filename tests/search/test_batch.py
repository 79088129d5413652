"""Many maps in one call, and many threads in one back end."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Event, Thread

import numpy as np
import oracle
import pytest
from judging import deep_board

from jumpbfs import Board, JumpBFSError, Rule, fast, pure
from jumpbfs._search.threads import share_out


def stack(count=12, pieces=0.3):
    rng = np.random.default_rng(4)
    boards = np.array([deep_board(rng, 25, 34, pieces) for _ in range(count)])
    return boards, np.argwhere(boards == 3)[:, 1:]


@pytest.mark.parametrize("rule", ["knight", "hop2", "horse", "rook", "ice"])
def test_each_board_gets_its_own_map(rule):
    boards, starts = stack(5, pieces=0.9 if rule == "hop2" else 0.3)
    for options in ({}, {"max_moves": 3, "reverse": True}):
        expected = [
            oracle.distances(board, Rule.parse(rule), [tuple(start)], **options)
            for board, start in zip(boards, starts.tolist(), strict=True)
        ]
        ways = (None, 1), (starts, 3), (starts.tolist(), None), (None, 50)
        for api, (given, threads) in product((fast, pure), ways):
            found = api.distances_batch(boards, rule, given, threads=threads, **options)
            assert np.array_equal(found, expected)


def test_one_start_for_all_into_out(api):
    boards, _ = stack()
    out = np.empty(boards.shape, np.int32)
    assert api.distances_batch(boards, "king", (2, 5), out=out) is out
    assert np.array_equal(out, [api.distances(board, "king", (2, 5)) for board in boards])


def test_one_board_from_each_start(api):
    """A piece is the mover only in its own map."""
    found = api.distances_batch(["o.o."], "step", [(0, 0), (0, 2), (0, 3)], threads=2)
    assert found.tolist() == [[[0, 1, -1, -1]], [[-1, 1, 0, 1]], [[-1, -1, -1, 0]]]
    assert api.distances_batch(["S.S"], "step").tolist() == [[[0, 1, 2]], [[2, 1, 0]]]


def test_a_board_of_a_stack_starts_from_all_its_marks(api):
    found = api.distances_batch([[[3, 0, 3]], [[0, 0, 3]]], "step")
    assert found.tolist() == [[[0, 1, 0]], [[2, 1, 0]]]


def test_no_boards(api):
    assert api.distances_batch(np.zeros((0, 2, 3)), "step", (0, 0)).shape == (0, 2, 3)


@pytest.mark.parametrize("threads", [1, 4])
def test_an_error_names_the_first_bad_board(api, threads):
    boards, starts = stack()
    for value, given, words in [
        (9, starts, r"board 7: cell .* holds 9"),
        (1, starts, r"board 7: start .* is on a wall"),
        (0, None, "board 7: no start"),
    ]:
        for i in (7, 11):
            boards[i, starts[i, 0], starts[i, 1]] = value
        with pytest.raises(JumpBFSError, match=words):
            api.distances_batch(boards, "king", given, threads=threads)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"starts": [(0, 0), (0, 0)]}, "2 starts for 3 boards"),
        ({"starts": [(0, 0), (0, 0), (0, 34)]}, "board 2: start .* off the board"),
        ({"threads": 0}, "at least 1"),
        ({"out": np.empty((25, 34), np.int32)}, "shape"),
    ],
)
def test_bad_arguments(api, options, words):
    with pytest.raises(JumpBFSError, match=words):
        api.distances_batch(stack(3)[0], "king", **options)


def test_a_volume_is_given_as_a_board(api):
    found = api.distances_batch(Board((2, 1, 2)), "step3d", [(0, 0, 0), (1, 0, 1)])
    assert found.reshape(2, 4).tolist() == [[0, 1, 1, 2], [2, 1, 1, 0]]
    with pytest.raises(JumpBFSError, match="Board"):
        api.distances_batch((2, 1, 2), "step3d", [(0, 0, 0)])


@pytest.mark.parametrize("allowed", [0, 1])
def test_threads_that_cannot_start_are_done_without(api, monkeypatch, allowed):
    asked, start = [], Thread.start

    def start_a_few(thread):
        asked.append(thread)
        if len(asked) > allowed:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(Thread, "start", start_a_few)
    boards, _ = stack()
    found = api.distances_batch(boards, "king", threads=4)
    assert len(asked) > allowed
    assert np.array_equal(found, api.distances_batch(boards, "king"))


def test_ctrl_c_while_a_thread_starts_leaves_none_at_work(monkeypatch):
    start, join = Thread.start, Thread.join
    has_begun, is_awaited, finished = Event(), Event(), []

    def start_and_interrupt(thread):
        start(thread)
        has_begun.wait()
        raise KeyboardInterrupt

    def search(first, last):
        has_begun.set()
        is_awaited.wait(5)
        finished.append((first, last))
        return 0

    monkeypatch.setattr(Thread, "start", start_and_interrupt)
    monkeypatch.setattr(Thread, "join", lambda thread: (is_awaited.set(), join(thread)))
    with pytest.raises(KeyboardInterrupt):
        share_out(search, 2, 2, bytearray(1))
    assert finished == [(0, 1)]


def test_threads_may_share_a_function(api):
    boards, _ = stack(60)
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(api.distances, boards, ["knight"] * len(boards)))
    assert np.array_equal(found, api.distances_batch(boards, "knight"))


def test_a_distance_that_does_not_fit_names_its_board(api):
    with pytest.raises(JumpBFSError, match=r"board 1: .* 199 does not fit int8"):
        api.distances_batch(np.zeros((2, 1, 200)), "step", [(0, 100), (0, 0)], dtype=np.int8)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("starts", [None, (0, 1), [(0, 0), (0, 1), (0, 2)] * 2])
def test_each_board_of_a_list_keeps_what_it_carries(api, threads, starts):
    boards = [
        Board("S.S.", costs=[[1, 5, 7, 2]]),
        Board("S...", wrap=True),
        Board("S...", gates={(0, 1): [True, False, True, True]}),
        [[3, 0, 0, 1]],
        "..So",
        Board("S...", links=[((0, 1), (0, 3), 0.5)]),
    ]
    each = starts if isinstance(starts, list) else [starts] * 6
    expected = [api.distances(b, "step", s).tolist() for b, s in zip(boards, each, strict=True)]
    found = api.distances_batch(boards, "step", starts, threads=threads)
    assert (found.dtype, found.tolist()) == (np.float64, expected)
    assert api.distances_batch(tuple(boards[:5]), "step").dtype == np.int32


def test_a_list_of_volumes(api):
    out = np.empty((2, 2, 1, 1), np.int8)
    boards = [Board(costs=[[[1]], [[7]]]), (2, 1, 1)]
    assert api.distances_batch(boards, "step3d", (0, 0, 0), dtype="int8", out=out) is out
    assert out.ravel().tolist() == [0, 7, 0, 1]
    assert api.distances_batch(boards, "step3d", []).shape == (0, 2, 1, 1)


@pytest.mark.parametrize(
    ("second", "options", "words"),
    [
        ("S..", {}, "shape"),
        ("..", {}, "no start"),
        ([[3, 9]], {}, r"cell \(0, 1\) holds 9"),
        ("#.", {"starts": (0, 0)}, "on a wall"),
        (Board("S.", costs=[[1, 2]]), {"max_moves": 1}, "max_cost"),
        (Board("S.", costs=[[1, 200]]), {"dtype": "int8"}, "does not fit int8"),
    ],
)
def test_an_error_names_its_board_in_a_list(api, second, options, words):
    with pytest.raises(JumpBFSError, match=f"^board 1: .*{words}"):
        api.distances_batch([Board("S."), second], "step", **options)
