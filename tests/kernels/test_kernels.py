"""Each compiled kernel, forced to run, against the oracle; and which one is chosen unforced."""

from dataclasses import replace
from itertools import pairwise, product
from math import dist

import numpy as np
import pytest
from cases import ODD_RULES_ALLOWED, QUERIES, Case
from drawing import (
    UNPRICED,
    arrays,
    cases,
    corridor,
    hop_field,
    named,
    offsets,
    scattered,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpbfs import Board, Leap, Ride, Rule, _native, fast, leaper, pure

pytestmark = [ODD_RULES_ALLOWED, pytest.mark.usefixtures("last_run")]


def leaps(costs, longest):
    moves = st.builds(Leap, offsets(2, 1) | offsets(2, longest), cost=st.sampled_from(costs))
    return st.lists(moves, min_size=1, max_size=8).map(Rule)


_EDITS = {"open ends", "blocked"}
_LEAPERS = st.builds(leaper, st.integers(0, 7), st.integers(1, 7))
_STEERED = named("step", "king", "knight", "king-nocut", "hex", "camel") | leaps([1], 3)
_PRICED = named("octile", "step@2+leaper:1,1@3") | leaps([1, 2, 3, 1.5], 2)
_RIDERS = st.lists(st.builds(Ride, offsets(2, 1)), min_size=1).map(Rule)
_JOINING = _LEAPERS | leaps([1, 2], 3) | _RIDERS | named("step", "king", "octile", "nightrider")
_OCTILE = cases(_EDITS, named("octile", "octile@0.3"), (2, 20)).map(
    lambda case: replace(case, goals=case.goals[:1], limit=None)
)
_UNPRICED = cases(UNPRICED)
_EVEN = named("step", "king", "king@2") | leaps([3], 1)
_TERRAIN = cases({"layers", "blocked"}, _EVEN, (2, 9)).flatmap(
    lambda case: arrays(case.cells.shape, [1, 2, 0, 3, 9, 120]).map(
        lambda costs: replace(case, carried={"costs": costs})
    )
)
_SWEPT = named("step", "step@2", "king", "octile", "euclidean:8:3,4", "euclidean:16", "hex")
_GROUND = cases({"costs", "links", "gates", "start costs", *_EDITS}, _SWEPT, (16, 19))
_GROUND = _GROUND.filter(lambda case: case.has_costs)
_COUNTING = ["distances", "count", "least"]
# For each kernel, cases that it can serve, and the queries that it must then answer itself.
SERVED = {
    "word": (cases({"blocked"}, _LEAPERS | leaps([1], 15), (1, 16)), _COUNTING),
    "sweep": (cases({*_EDITS, "links"}, named("step"), (2, 36)), ["distances", "least"]),
    "sweep with costs": (_GROUND, ["distances", "least"]),
    "tiles": (cases(_EDITS, _LEAPERS | named("king", "knight+step"), (1, 20)), _COUNTING),
    "lattice": (
        cases({"blocked"}, named("hop2", "hex-hop", "elephant"), (4, 24), most_starts=1),
        _COUNTING[:2],
    ),
    "rays": (cases(_EDITS, _RIDERS | named("rook", "queen"), (2, 12)), _COUNTING),
    "jump points": (_OCTILE, ["least", "path"]),
    "dial": (_TERRAIN, ["distances"]),
    "dijkstra pruned": (
        cases({"wrap", "start costs", *_EDITS}, _STEERED | _PRICED, (4, 14)),
        QUERIES,
    ),
    "dijkstra in batches": (cases(slides=False), QUERIES[:4]),
    "bfs in batches": (_UNPRICED, QUERIES),
    "bfs": (cases({"layers", "stops", *_EDITS}, _LEAPERS | leaps([1], 3)), QUERIES),
    "dijkstra": (cases(), QUERIES),
    "components by runs": (cases({"layers"}, _JOINING, (1, 24)), ["components"]),
    "components by visitor": (cases(), ["components"]),
}


@pytest.mark.parametrize(
    ("kernel", "twin"),
    [
        *product(_native.KERNELS, ["vectors"]),
        *product(["word", "sweep", "sweep with costs", "tiles", "lattice"], ["no vectors"]),
    ],
    indirect=["twin"],
)
def test_a_forced_kernel(kernel, twin, last_run):
    strategy, served = SERVED[kernel]
    _native.force_kernel(kernel)

    @settings(max_examples=settings().max_examples // 5)
    @given(strategy)
    def check(case):
        if kernel.startswith("dijkstra") and not case.has_costs:  # It cannot rank tied goals.
            case = replace(case, goals=case.goals[:1])
        for board, query in product(case.boards(), {*served, "path", "routes"}):
            getattr(case, f"check_{query}")(fast, board)
            # A window may be so small that the moves which a kernel needs do not fit it.
            if query in served and (isinstance(board, Board) or case.limit is None):
                assert last_run()[0] == kernel

    check()


@pytest.mark.parametrize("kernel", ["word", "sweep", "tiles", "lattice", "rays"])
def test_a_kernel_that_reads_the_board_itself_respects_open_ends(kernel, twin):
    rule = {"sweep": "step", "lattice": "hop2", "rays": "rook"}.get(kernel, "knight")
    _native.force_kernel(kernel)
    for value in (1, 2):
        cells = hop_field(np.random.default_rng(1), (16, 16), 3) * (kernel == "lattice")
        cells[3, 3] = cells[9, 12] = value
        case = Case(cells, Rule.parse(rule), [(3, 3)], [(9, 12)], open_ends=True)
        assert case.with_goals.nearest_goal[0] > 0
        for board in case.boards():
            case.check(fast, board)


def test_the_word_kernel_at_every_size(twin, last_run):
    rng, rules = np.random.default_rng(2), ["step", "knight", "king", "leap:0,1+leap:15,-15+hex"]
    for shape in product(range(1, 17), repeat=2):
        boards = scattered(rng, (3, *shape), 0.15, 0.05)
        boards[0, 0, 0] = boards[1, -1, -1] = boards[2, 0, -1] = 3
        for rule in rules:
            found = fast.distances_batch(boards, rule)
            assert last_run()[0] == "word"
            assert np.array_equal(found, pure.distances_batch(boards, rule))


def test_the_word_kernel_counts_to_255(twin, last_run):
    line = Rule([(0, 1), (1, -15)])
    assert fast.distances((16, 16), line, (0, 0)).ravel().tolist() == list(range(256))
    assert last_run()[0] == "word"


@pytest.mark.parametrize("rule", ["step", "king", "king-nocut", "knight", "hex", "camel+step"])
@pytest.mark.parametrize("kernel", ["dijkstra pruned", "dijkstra in batches"])
def test_a_star_takes_the_first_of_the_routes_that_tie(rule, kernel, last_run):
    """Open ground has plateaus, where A* leaves most of the tied cells without a label."""
    rng = np.random.default_rng(6)
    for walls in (0, 0.03, 0.15, 0.3):
        cells = scattered(rng, (50, 61), walls)
        start, *goals = map(tuple, rng.permutation(np.argwhere(cells == 0))[:25].tolist())
        expected = pure.routes(cells, rule, start)
        _native.force_kernel(kernel)
        for board, goal in product((cells, Board(cells)), goals):
            assert fast.shortest_path(board, rule, start, goal) == expected.path(goal)
            assert last_run()[0] == kernel or len(Rule.parse(rule)) > 8


_RUNNING_ON = ["step", "king", "octile", "step@5+leaper:1,1@7"]


@pytest.mark.parametrize(
    ("kernel", "rule"),
    [("sweep", "step"), ("jump points", "octile"), *product(["dijkstra pruned"], _RUNNING_ON)],
)
def test_long_routes_to_a_goal_cost_what_the_map_says(kernel, rule, twin, last_run):
    """These boards have many squares, and keys that go round the ring of buckets."""
    rng = np.random.default_rng(7)
    for walls in (0.02, 0.2, 0.35):
        board = Board(scattered(rng, (130, 150), walls))
        start, *goals = map(tuple, rng.permutation(np.argwhere(board.cells == 0))[:40].tolist())
        _native.force_kernel("dijkstra")
        expected = fast.routes(board, rule, start)
        _native.force_kernel(kernel)
        for goal in goals:
            cost, path = (
                ask(board, rule, start, goal) for ask in (fast.min_cost, fast.shortest_path)
            )
            assert last_run()[0] == kernel
            assert (-1 if cost is None else cost) == pytest.approx(expected.distances[goal])
            assert path == expected.path(goal) or rule not in ("step", "king")


@pytest.mark.parametrize("kernel", ["dijkstra pruned", "dijkstra in batches"])
@pytest.mark.parametrize("rule", ["step@2", "octile"])
def test_a_star_from_starts_that_are_near_and_far(kernel, rule, last_run):
    """A far start's key is many moves beyond a near one's, and must not be taken before it."""
    board, goal = Board((3, 3000)), (1, 0)
    near = fast.min_cost(board, rule, (0, 40), goal)
    _native.force_kernel(kernel)
    for far in range(41, 3000, 7):
        found = fast.min_cost(board, rule, [(0, 40), (2, far)], goal, max_cost=near)
        assert (found, last_run()[0]) == (pytest.approx(near), kernel)


def blotched(rng, shape, side, walls):
    """Walls in square blocks, so that lines of open ground cross words of bits."""
    blocks = scattered(rng, [length // side + 1 for length in shape], walls)
    return np.kron(blocks, np.ones((side, side), np.uint8))[: shape[0], : shape[1]].copy()


_WIDE_BOARDS = [((5, 64), 1, 0.1), ((130, 63), 3, 0.3), ((70, 128), 9, 0.3), ((57, 200), 1, 0.01)]


@pytest.mark.parametrize(("shape", "side", "walls"), _WIDE_BOARDS)
@pytest.mark.parametrize("rule", ["queen", "bishop", Rule([Ride((0, -1)), Ride((1, 1))])])
def test_rays_across_words(rule, shape, side, walls, last_run):
    cells = blotched(np.random.default_rng(9), shape, side, walls)
    starts = np.argwhere(cells == 0)[::997]
    _native.force_kernel("rays")
    for reverse in (False, True):
        found = fast.distances(cells, rule, starts, reverse=reverse)
        assert last_run()[0] == "rays"
        assert np.array_equal(found, pure.distances(cells, rule, starts, reverse=reverse))


def test_rays_give_way_where_levels_are_narrow(last_run):
    cells = corridor((1500, 100), gap=1).T
    assert np.array_equal(*(api.distances(cells, "rook", (0, 0)) for api in (fast, pure)))
    assert last_run()[0] == "bfs in batches"


@pytest.mark.parametrize(("shape", "side", "walls"), [*_WIDE_BOARDS, ((90, 90), 1, 0.45)])
@pytest.mark.parametrize("rule", ["step", "king", "octile", "knight", "leap:0,1+leap:2,-70"])
def test_runs_across_words(rule, shape, side, walls, twin, last_run):
    cells = blotched(np.random.default_rng(9), shape, side, walls)
    np.testing.assert_equal(*(api.components(cells, rule) for api in (pure, fast)))
    assert last_run()[0] == "components by runs"


@pytest.mark.parametrize(("shape", "side", "walls"), _WIDE_BOARDS)
def test_jump_points_follow_writes_and_open_ends(shape, side, walls, last_run):
    rng = np.random.default_rng(10)
    board = Board(blotched(rng, shape, side, walls))
    _native.force_kernel("jump points")
    for _ in range(150):
        start, goal, written = map(tuple, rng.integers(shape, size=(3, 2)).tolist())
        board[written] = int(board[written] == 0)
        opened = np.array(board)
        opened[start] = opened[goal] = 0
        expected = fast.distances(opened, "octile", start)[goal]
        path = fast.shortest_path(board, "octile", start, goal, open_ends=True) or []
        assert last_run()[0] == "jump points"
        assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(path))
        assert not any(opened[a, d] or opened[c, b] for (a, b), (c, d) in pairwise(path))
        length = sum(dist(*move) for move in pairwise(path)) if path else -1
        assert length == pytest.approx(expected)


def test_jump_points_stay_near_a_near_goal(last_run):
    board = Board((2000, 2000))
    for goal in [(1003, 1009), (990, 1000)]:
        fast.min_cost(board, "octile", (1000, 1000), goal)
    assert last_run()[0] == "jump points"
    assert last_run()[1] < 2000


@pytest.mark.parametrize("rule", ["hop2", "hex-hop"])
def test_a_lattice_of_many_strips_and_levels(rule, twin, last_run):
    stride = 3 if rule == "hop2" else 2
    cells = hop_field(np.random.default_rng(11), (110, 900), stride)
    cells[:7, :7] = 2
    cells[:7:stride, :7:stride] = 0
    _native.force_kernel("lattice")
    found = fast.distances(cells, rule, (0, 0))
    assert (last_run()[0], found.max() > 128) == ("lattice", True)
    assert np.array_equal(found, pure.distances(cells, rule, (0, 0)))


def test_a_star_gives_way_in_a_maze(last_run):
    cells = corridor((90, 50))
    case = Case(cells, Rule.parse("king"), [(0, 0)], [(88, 25)])
    for board in case.boards():
        assert len(fast.shortest_path(board, "king", (0, 0), (1, 40))) == 41
        assert last_run()[0] == "dijkstra pruned"
        case.check_path(fast, board)
        assert last_run()[0].startswith("bfs")
        case.check(fast, board)


_RNG, _SHAPE = np.random.default_rng(8), (120, 120)
_OPEN, _CLUTTERED = np.zeros(_SHAPE, np.uint8), scattered(_RNG, _SHAPE, 0.3)
_HOPS = hop_field(_RNG, _SHAPE, 3)
_MAZE = scattered(_RNG, _SHAPE, 0.5)
_CLUTTERED[0, 0] = _HOPS[0, 0] = _MAZE[0, 0] = 0


@pytest.mark.parametrize(
    ("query", "board", "rule", "kernel"),
    [
        ("distances", (16, 16), "knight", "word"),
        ("distances", _OPEN, "step", "sweep"),
        ("distances", _MAZE, "step", "bfs in batches"),
        ("distances", _CLUTTERED, "knight", "tiles"),
        ("distances", Board(_OPEN), "king", "tiles"),
        ("distances", _HOPS, "hop2", "lattice"),
        ("distances", _OPEN, "rook", "rays"),
        ("distances", _MAZE, "rook", "bfs in batches"),
        ("distances", (20, 20, 20), "step3d", "bfs in batches"),
        ("distances", _OPEN, "octile", "dijkstra pruned"),
        ("distances", _OPEN, "euclidean", "sweep with costs"),
        ("distances", Board(costs=_CLUTTERED + 1), "step", "sweep with costs"),
        ("routes", Board(costs=_CLUTTERED + 0.5), "euclidean", "sweep with costs"),
        ("distances", Board(costs=_CLUTTERED + 1), "knight", "dial"),
        ("distances", Board(costs=_CLUTTERED + 0.5), "knight", "dijkstra in batches"),
        ("distances", Board(costs=_CLUTTERED + 1), "rook", "dijkstra"),
        ("count_reachable", Board(_OPEN), "knight", "tiles"),
        ("reachable", Board(_OPEN[:30, :30]), "knight", "bfs"),
        ("distances", (20, 20), "hex", "bfs"),
        ("routes", _OPEN, "step", "bfs in batches"),
        ("routes", _MAZE[:30, :30], "step", "bfs in batches"),
        ("routes", Board(_OPEN, wrap=True), "step", "bfs in batches"),
        ("routes", _OPEN, "rook", "bfs in batches"),
    ],
)
def test_the_choice_of_kernel(last_run, query, board, rule, kernel):
    getattr(fast, query)(board, rule, (0, 0, 0) if "3d" in rule else (0, 0))
    assert last_run()[0] == kernel
