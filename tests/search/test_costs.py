"""Searches with costs: against SciPy on large boards, and at the edges of each number type."""

from itertools import pairwise, product
from math import dist

import numpy as np
import oracle
import pytest
from drawing import scattered
from scipy import ndimage, sparse

from jumpbfs import Board, JumpBFSError, Leap, Ride, Rule, fast, leaper, pure

COSTS = {
    "small whole": lambda rng, shape: rng.integers(1, 10, shape),
    "mostly free": lambda rng, shape: rng.integers(1, 5, shape) * (rng.random(shape) < 0.4),
    "wide whole": lambda rng, shape: (10 ** rng.uniform(-1, 9, shape)).astype(np.int64),
    "narrow float": lambda rng, shape: rng.uniform(1, 3, shape),
    "wide float": lambda rng, shape: 10 ** rng.uniform(-3, 9, shape) * (rng.random(shape) < 0.8),
    "a few cliffs": lambda rng, shape: rng.choice([1e-3, 0.7, 1e9], shape, p=(0.3, 0.69, 0.01)),
}


@pytest.mark.parametrize("rule", ["step", "octile", "knight@3+rook@2"])
@pytest.mark.parametrize("kind", COSTS)
def test_totals_equal_scipys(kind, rule):
    rng, shape, start = np.random.default_rng(1), (24, 31), (12, 17)
    cells, costs = scattered(rng, shape, 0.2), COSTS[kind](rng, shape)
    cells[start], costs[start] = 0, 1
    *ends, prices, _ = zip(*oracle.World(cells, costs=costs).edges(Rule.parse(rule)), strict=True)
    numbers = np.arange(cells.size, dtype=np.int32).reshape(shape)
    graph = sparse.csr_array(
        (prices, [numbers[tuple(np.transpose(end))] for end in ends]), shape=(cells.size,) * 2
    )
    board = Board(cells, costs=costs)
    for api, reverse in product((fast, pure), (True, False)):
        totals = sparse.csgraph.dijkstra(graph.T if reverse else graph, indices=numbers[start])
        expected = np.nan_to_num(totals, posinf=-1).reshape(shape)
        found = api.distances(board, rule, start, reverse=reverse, dtype=float)
        np.testing.assert_allclose(found, expected, rtol=1e-9)
    for api, goal in product((fast, pure), rng.permutation(np.argwhere(expected > 0))[:4]):
        path = [numbers[cell] for cell in api.shortest_path(board, rule, start, goal)]
        paid = sum(graph[source, landing] for source, landing in pairwise(path))
        least = pytest.approx(expected[tuple(goal)], rel=1e-9)
        assert (paid, api.min_cost(board, rule, start, goal)) == (least, least)
        assert len(set(path)) == len(path)


@pytest.mark.parametrize(
    ("rule", "shape", "connectivity"),
    [("step", (70, 91), 1), ("king", (91, 70), 2), ("step3d", (13, 17, 19), 1)],
)
@pytest.mark.parametrize("walls", [0.1, 0.45, 0.7])
def test_components_equal_scipys(api, rule, shape, connectivity, walls):
    cells = scattered(np.random.default_rng(2), shape, walls, 0.05)
    structure = ndimage.generate_binary_structure(len(shape), connectivity)
    np.testing.assert_equal(api.components(cells, rule), ndimage.label(cells == 0, structure))


@pytest.mark.parametrize("cost", [None, 1, 3, 0.1, 1e9, 0])
def test_a_kings_route_is_straight(api, cost):
    shape, start = (19, 23), (7, 9)
    board = Board(shape, costs=None if cost is None else np.full(shape, cost))
    field = api.routes(board, "king", start, reverse=True)
    for goal in product(range(0, 19, 2), range(1, 23, 2)):
        short, long = sorted(abs(np.subtract(goal, start)))
        for path in (api.shortest_path(board, "king", start, goal), field.path(goal)):
            length = sum(dist(a, b) for a, b in pairwise(path))
            assert length == pytest.approx(long + (2**0.5 - 1) * short)


@pytest.mark.parametrize("scale", [1e-320, 1e-300, 1e-30, 0.1, 1e30, 1e300])
def test_the_scale_of_the_costs_does_not_matter(api, scale):
    for board, rule in [
        (Board(costs=np.full((9, 9), scale)), leaper(0, 1)),
        (Board(costs=np.ones((9, 9))), leaper(0, 1, cost=scale)),
    ]:
        assert api.min_cost(board, rule, (1, 8), (7, 2)) / scale == pytest.approx(12)
        assert len(api.shortest_path(board, rule, (1, 8), (7, 2))) == 13
        assert api.distances(board, rule, (0, 0)).max() / scale == pytest.approx(16)


@pytest.mark.parametrize("name", ["int8", "int16", "int32"])
def test_a_distance_must_fit_its_dtype(api, name):
    largest = np.iinfo(name).max
    board = Board(costs=[[0, largest, 1]])
    for query in (api.distances, api.distances_batch):
        found = query(board, "step", (0, 0), dtype=name, max_cost=largest)
        assert (found.dtype, found.ravel().tolist()) == (name, [0, largest, -1])
        with pytest.raises(JumpBFSError, match=f"does not fit {name}"):
            query(board, "step", (0, 0), dtype=name)


def test_a_count_of_moves_must_fit_too(api):
    assert api.distances((1, 128), "step", (0, 0), dtype="int8").max() == 127
    with pytest.raises(JumpBFSError, match="128 does not fit int8"):
        api.distances((1, 129), "step", (0, 0), dtype="int8")


@pytest.mark.parametrize(("total", "dtype"), [(2**31 - 1, np.int32), (2**31, np.int64)])
def test_queries_with_no_dtype_widen(api, total, dtype):
    question = Board(costs=[[0, total]]), "step", (0, 0)
    for found in (api.reachable(*question)[1], api.routes(*question).distances[0]):
        assert (found.dtype, found.tolist()) == (dtype, [0, total])


def totals_to_the_end(api, board, rule, dtype):
    """Each query that reports a total, as a function."""
    question, goal = (board, rule, (0, 0)), (0, board.shape[1] - 1)
    return [
        lambda: api.min_cost(*question, goal),
        lambda: api.distances(*question, dtype=dtype).item(-1),
        lambda: api.distances_batch(*question, dtype=dtype).item(-1),
        lambda: api.reachable(*question)[1].item(-1),
        lambda: api.routes(*question).distances.item(-1),
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda total: (Board(costs=[[0, total]]), "step"),
        lambda total: (Board(costs=np.array([[0, total - 2, 1, 1]], np.uint64)), "step"),
        lambda total: (Board(costs=[[0, total - 3, 1, 2]]), Rule([Ride((0, 1), max_steps=1)])),
        lambda total: (Board(costs=[[0, total // (2 + total % 2)]]), f"step@{2 + total % 2}"),
        lambda total: (Board((1, 2)), Rule([Leap((0, 1), cost=total)])),
        lambda total: (Board((1, 2), links=[((0, 0), (0, 1), total)]), Rule()),
    ],
)
def test_whole_totals_are_exact_or_refused(api, make):
    assert {query() for query in totals_to_the_end(api, *make(2**53), "int64")} == {2**53}
    for query in totals_to_the_end(api, *make(2**53 + 1), "int64"):
        with pytest.raises(JumpBFSError, match=r"2\^53"):
            query()


def test_a_route_of_the_greatest_total_is_not_traced_for_ever(api):
    board = Board("..G.#S", links=[((0, 5), (0, 3), 1e308)], costs=[[1.5, 1, 2, 2, 1, 2]])
    for query in (api.shortest_path, api.routes):
        with pytest.raises(JumpBFSError, match="too large for float64"):
            query(board, "step")


def test_a_float_total_that_overflows_is_refused(api):
    board = Board(costs=[[1.0, 1e308, 1e308]])
    assert api.min_cost(board, "step", (0, 0), (0, 1)) == 1e308
    for rule in ("step", "step@1e300"):
        for query in totals_to_the_end(api, board, rule, None):
            with pytest.raises(JumpBFSError, match="too large for float64"):
                query()
    with pytest.raises(JumpBFSError, match="does not fit float32"):
        api.distances(board, "step", (0, 0), max_cost=1e308, dtype="float32")


def test_a_float_dtype_rounds(api):
    found = api.distances(Board(costs=[[0, 2**24 + 1]]), "step", (0, 0), dtype="float32")
    assert (found.dtype, found.tolist()) == (np.float32, [[0, 2**24]])


def test_a_total_is_within_a_limit_of_just_that(api):
    """A window or an estimate must not lose the goal to rounding."""
    for rule, goal in product(["step@0.1", "octile", "king@0.7"], [(0, 30), (17, 29), (33, 33)]):
        least = api.min_cost((40, 40), rule, (0, 0), goal)
        assert api.min_cost((40, 40), rule, (0, 0), goal, max_cost=least) == pytest.approx(least)
        assert api.min_cost((40, 40), rule, (0, 0), goal, max_cost=least * (1 - 2e-9)) is None


@pytest.mark.parametrize("shape", [(1, 99), (1, 10**9)])
def test_a_limit_allows_for_rounding(api, shape):
    for moves in range(1, 60):
        for limit in (moves / 10, np.float32(moves / 10)):
            assert api.count_reachable(shape, "step@0.1", (0, 0), max_cost=limit) == moves + 1
        assert api.count_reachable(shape, "step@0.1", (0, 0), max_cost=moves * 0.099999) == moves


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_a_limit_allows_for_the_rounding_of_narrow_costs(api, dtype):
    for tenths in range(1, 10):
        board = Board(costs=np.full((1, 30), tenths / 10, dtype))
        assert api.count_reachable(board, "step", (0, 0), max_cost=2 * tenths) == 21


def test_a_limit_on_whole_totals_is_exact(api):
    assert (
        api.min_cost(Board(costs=[[0, 10**12 + 1]]), "step", (0, 0), (0, 1), max_cost=1e12) is None
    )
    with pytest.raises(JumpBFSError, match=r"2\^53"):
        api.min_cost(Board(costs=[[0, 2**53 + 1]]), "step", (0, 0), (0, 1), max_cost=2**53 + 1)


@pytest.mark.parametrize("limit", [8.988465e307, 1.797693134e308, 10**400, 2**63])
@pytest.mark.parametrize("rule", ["step", "step@0.5", "step@1e-300"])
def test_a_huge_limit_is_no_limit(api, rule, limit):
    assert api.count_reachable((20, 20), rule, (0, 0), max_cost=limit) == 400
    assert len(api.shortest_path((20, 20), rule, (0, 0), (3, 4), max_cost=limit)) == 8


def test_sums_that_tie_but_for_rounding_lose_no_cell():
    board = ["...#..", "......", "......", "S....."]
    rule = "leap:-1,1@0.2+leap:0,1@0.4+leap:1,0@0.2+leap:1,1@0.6"
    assert fast.distances(board, rule)[1, 5] == pytest.approx(1.6)
    rng = np.random.default_rng(5)
    for _ in range(400):
        rule = Rule(Leap(move.offset, cost=rng.integers(1, 8) / 10) for move in Rule.parse("king"))
        cells = scattered(rng, (12, 12), 0.1)
        cells[6, 6] = 3
        np.testing.assert_allclose(fast.distances(cells, rule), pure.distances(cells, rule))


def test_a_start_of_infinite_cost_says_so(api):
    with pytest.raises(JumpBFSError, match="on a wall; its cost is inf"):
        api.distances(Board(costs=[[np.inf, 1]]), "step", (0, 0))


@pytest.mark.parametrize("weight", [5e-324, 1e-320, 1e-300])
def test_a_goal_at_the_limit_among_the_smallest_floats(api, weight):
    board, rule = Board(costs=np.full((7, 5), weight)), "leap:6,-4@255"
    assert api.min_cost(board, rule, (0, 4), (6, 0), max_cost=255 * weight) == 255 * weight


@pytest.mark.parametrize(
    ("costs", "rule", "spent", "limit", "moves"),
    [
        (None, "step", 1.7e9, 1.7e9 + 2, 2),
        (None, "step@0.1", 1.7e9, 1.7e9 + 0.3, 3),
        (None, "step", np.float32(2**24), 2**24 + 5, 5),
        (np.ones(2600, np.float16), "step", None, 2500, 2500),
        (np.float16([0.1] * 9), "step", None, np.float16(0.3), 3),
        (np.float32([0.2] * 29 + [0]), "step", None, 3, 15),
    ],
)
def test_the_allowance_for_rounding_buys_no_move(api, costs, rule, spent, limit, moves):
    board = (1, 9) if costs is None else Board(costs=[costs])
    found = api.distances(board, rule, (0, 0), start_costs=spent, max_cost=limit)
    assert (found > -1).sum() == moves + 1


def test_count_paths_advises_scaling_only_for_fractions(api):
    for costs, has_fractions in ([1, np.inf, 2], False), ([1, 1.5, 2], True):
        with pytest.raises(JumpBFSError, match="as ints") as caught:
            api.count_paths(Board(costs=[costs]), "step", (0, 0), (0, 2))
        assert ("scale" in str(caught.value)) == has_fractions
