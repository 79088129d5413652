"""How much a query reads and examines. Work is counted, never timed."""

import pickle
import pickletools
import tracemalloc

import numpy as np
import pytest

from jumpbfs import WALL, Board, JumpBFSError, Rule, fast, pure
from jumpbfs._backends.pure.grid import Grid
from jumpbfs._board import coordinates
from jumpbfs._search import windows

HUGE, MIDDLE = (10**9, 10**9), (10**8, 10**8)


def slide_queries(api, rule, length, cost, wrap):
    """Every cell of two long lines is reached, so a naive slide from each takes quadratic time."""
    cells, rng = np.zeros((2, length), np.uint8), np.random.default_rng(1)
    cells[0, -1] = WALL  # With wrap, a skid along the other row never stops.
    costs = {
        "none": None,
        "random": rng.integers(0, 9, cells.shape),
        "rising": np.indices(cells.shape)[1] + 0.5,
        "falling": length - np.indices(cells.shape)[1],
    }[cost]
    board, start = Board(cells, costs=costs, wrap=wrap), (1, length // 2)
    for reverse in (False, True):
        yield api.distances(board, rule, start, reverse=reverse)
        yield api.routes(board, rule, start, reverse=reverse)
    yield api.shortest_path(board, rule, start, (0, 7))
    yield api.components(board, rule)


@pytest.mark.parametrize("wrap", [False, (False, True)])
@pytest.mark.parametrize("cost", ["none", "random", "rising", "falling"])
@pytest.mark.parametrize("rule", ["rook", "ice+step", "queen+ice", "rook@9+ice@7+step"])
class TestSlidesAreLinear:
    def test_compiled(self, last_run, rule, cost, wrap):
        short, long = (
            np.array([last_run()[1] for _ in slide_queries(fast, rule, length, cost, wrap)])
            for length in (500, 4000)
        )
        assert (short > 0).all()
        assert (long < 12 * short + 100 * 4000).all()

    def test_pure(self, monkeypatch, rule, cost, wrap):
        reads, build = [], Grid.__init__

        class Counted(bytearray):
            def __getitem__(self, index):
                reads.append(index)
                return super().__getitem__(index)

        def build_counted(grid, *given):
            build(grid, *given)
            grid.kinds, grid.unseen = Counted(grid.kinds), Counted(grid.unseen)

        monkeypatch.setattr(Grid, "__init__", build_counted)
        for _ in slide_queries(pure, rule, 200, cost, wrap):
            assert 0 < len(reads) < 8 * 400 * len(Rule.parse(rule))
            reads.clear()


@pytest.mark.parametrize("rule", ["step", "knight", "octile", "horse", "rider:0,1:3", "step@2"])
@pytest.mark.parametrize("extra", ["nothing", "costs", "gates", "links", "wrap"])
def test_a_query_on_a_board_costs_what_it_visits(last_run, rule, extra):
    shape, start, goal = (700, 700), (300, 300), (303, 304)
    extras = {
        "costs": np.ones(shape, np.uint8),
        "gates": {(0, 1): np.arange(700) % 2 == 0},
        "links": [((0, 0), (9, 9))],
        "wrap": True,
    }
    board = Board(shape, **{name: extras[name] for name in extras.keys() & {extra}})
    fast.count_reachable(board, rule, start, max_cost=0)
    board[5, 5] = board[301, 299:301] = WALL
    for query in (
        lambda: fast.shortest_path(board, rule, start, (302, 300)),
        lambda: fast.min_cost(board, rule, start, [goal, (0, 0)], max_cost=9),
        lambda: fast.min_cost(board, rule, start, (5, 5)),
        lambda: fast.count_reachable(board, rule, start, max_cost=4),
        lambda: fast.reachable(board, rule, start, max_cost=4),
    ):
        query()
        assert last_run()[1] < 700 * 700 // 10


def peak_memory(query, *arguments):
    tracemalloc.start()
    try:
        query(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_board_stays_prepared_for_eight_rules(api):
    """They share a padding and a kernel, as the checked build reallocates if a size changes."""
    board = Board((500, 500))
    board[7, 7], board[7, 8] = 3, 4

    def ask():
        for length in range(1, 9):
            board[400, length] = WALL
            assert api.shortest_path(board, f"step+leaper:9,{length}") == [(7, 7), (7, 8)]

    ask()
    assert peak_memory(ask) < 500 * 500 // 4


def test_plain_boards_leave_little_behind():
    tracemalloc.start()
    try:
        for side in range(340, 360):
            cells = np.zeros((side, 350), np.uint8)
            fast.routes(cells, "queen@2", (0, 0))
            fast.shortest_path(cells, "octile", (0, 0), (300, 310))
            assert tracemalloc.get_traced_memory()[0] < 32 << 20
    finally:
        tracemalloc.stop()


def test_starts_that_are_far_apart_get_a_window_each(api):
    starts = [(10**9 - 5, 7), (3, 3), MIDDLE, (3, 5)]
    cells, moves = api.reachable(HUGE, "step", starts, max_moves=1)
    near = {(r + dr, c + dc) for r, c in starts for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    assert list(map(tuple, cells.tolist())) == sorted({*starts, *near})
    assert moves.sum() == len(near)
    assert api.count_reachable(HUGE, "step", starts, max_moves=1) == len(cells)
    goals = [(10**9 - 5, 8), (10**8, 10**8 + 1), (3, 7)]
    assert api.shortest_path(HUGE, "step", starts, goals, max_moves=2) == [MIDDLE, goals[1]]


@pytest.mark.parametrize(
    ("shape", "rule", "start", "goal", "least"),
    [
        (HUGE, "knight", (0, 0), (1, 1), 4),
        (HUGE, "step", (5, 5), (5, 70), 65),
        (HUGE, "leaper:0,100", (0, 0), (200, 100), 3),
        (HUGE, "rider:0,1:5", (0, 0), (11, 40), 11),
        (HUGE, "step@2.5+leaper:1,1@40", (0, 0), (20, 20), 100.0),
        (HUGE, "step@1000+leap:0,1", (0, 10**9 - 9), (0, 10**9 - 2), 7),
        (HUGE, "leap:0,1+leap:1,0", (10**9 - 150, 10**9 - 150), (0, 0), None),
        (HUGE, Rule(), (0, 0), (1, 1), None),
        (HUGE, "step+knight@40", [], (5, 5), None),
        (HUGE, "step@0", (5, 5), [], None),
        ((2000, 2000), "leap:0,1@1e-300+leap:0,2@1e300", (0, 0), (1, 1), None),
        ((10**6,) * 3, "step3d", (0, 0, 0), (2, 3, 4), 9),
    ],
)
def test_windows_grow_until_the_answer_is_certain(api, shape, rule, start, goal, least):
    assert api.min_cost(shape, rule, start, goal) == least
    path = api.shortest_path(shape, rule, start, goal)
    assert path is None if least is None else (path[0], path[-1]) == (start, goal)


@pytest.mark.parametrize("rule", ["step@2", "octile"])
def test_a_window_grows_while_a_star_runs_on_beyond_its_limit(rule):
    """The goal is just behind a wall, and the corridor round that leaves the first window."""
    board = np.ones((1001, 1000), np.uint8)
    board[0, :41] = board[2, :41] = board[1, 40] = 0
    for col in range(32):
        assert len(fast.shortest_path(board, rule, (0, 0), (2, col))) == 83 - col


def test_only_the_windows_are_read(api):
    board = np.zeros((4200, 4200), np.uint8)
    board[-1, -1] = 9
    board[1, :50] = board[:2, 1000] = board[1, 1000:1003] = board[0, 1002] = WALL
    assert len(api.shortest_path(board, "step", (0, 0), (2, 0))) == 103  # round the wall
    assert api.min_moves(board, "step", (0, 1001), (900, 900)) is None  # shut in
    assert api.min_moves(board, "step", (500, 500), (1, 1)) is None  # The goal is a wall.
    with pytest.raises(JumpBFSError, match=r"cell \(4199, 4199\) holds 9"):
        api.min_moves(board, "step", (4190, 4190), (4190, 4191))


def test_a_board_that_can_be_read_gets_one_window(api):
    board = np.zeros((1200, 1200), np.uint8)
    board[-1, -1], board[900, 900] = 9, WALL
    assert api.min_moves(board, "step", (0, 0), (10, 10)) == 20
    assert api.min_moves(board, "step", (0, 0), (900, 900)) is None
    with pytest.raises(JumpBFSError, match=r"cell \(1199, 1199\) holds 9"):
        api.min_moves(board, "step", (0, 0), (30, 30))


def test_a_goal_beyond_the_largest_window(api):
    with pytest.raises(JumpBFSError, match="max_moves"):
        api.min_moves(HUGE, "step", (0, 0), MIDDLE)


def test_a_narrow_batch_takes_little_more_than_its_result():
    starts = [(0, 0)] * 40
    peak = peak_memory(lambda: fast.distances_batch((400, 400), "step", starts, dtype="int16"))
    assert peak < 1.2 * 40 * 400 * 400 * 2


def test_no_goals_take_no_search(last_run):
    board = Board((300, 300))
    fast.min_cost(board, "octile", (150, 150), (150, 151))
    assert fast.min_cost(board, "octile", (150, 150), []) is None
    assert last_run()[1] < 200


def test_no_window_looks_at_every_goal(monkeypatch):
    looked, within = [], windows.within
    for module in (windows, coordinates):
        monkeypatch.setattr(
            module, "within", lambda cells, *box: looked.append(len(cells)) or within(cells, *box)
        )
    starts = [(10**4 * row, 10**4 * col) for row in range(1, 17) for col in range(1, 17)]
    goals = np.concatenate([np.add(starts, (3, away)) for away in range(1, 21)])
    path = fast.shortest_path(HUGE, "step", starts, goals, max_moves=30)
    assert (path[0], path[-1]) == ((10**4, 10**4), (10**4 + 3, 10**4 + 1))
    assert sum(looked) < 40 * len(goals)


def test_many_links_pickle_as_arrays():
    """Pickle memoises each list and tuple, so its opcodes count the objects."""
    links = [((0, i % 7), (1, i % 5), 0.5 + i) for i in range(2000)]
    saved = pickle.dumps(Board((2, 7), links=links))
    assert len(list(pickletools.genops(saved))) < 500
    assert fast.min_cost(pickle.loads(saved), [], (0, 3), (1, 4)) == 24.5
