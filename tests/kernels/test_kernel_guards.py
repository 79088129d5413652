"""The compiled entry points refuse what would break their unchecked indexing."""

from array import array
from functools import partial
from operator import attrgetter

import numpy as np
import pytest

from jumpbfs import Board, Rule, _native
from jumpbfs._backends.graph import Graph
from jumpbfs._backends.query import Query
from jumpbfs._rules.cost_range import CostRange

CELLS = np.zeros((4, 5), np.uint8)
MAP, TOWARD = np.zeros((4, 5), np.int32), np.zeros((20, 2), np.int32)


def refusal():
    return pytest.raises(ValueError, match="was given")


def new_graph():
    """One that has every part."""
    board = Board(CELLS, gates={(1, 2): True}, links=[((0, 0), (3, 4))], wrap=(False, True))
    return Graph(Rule.parse("horse+rook@2"), CELLS.shape, False, board._terrain)


WEIGHTS, RANGE = np.ones(new_graph().layout.size), CostRange(True, True, 1, 1)
NEAR, CHARGED = Query(0, 9), partial(Query, 0, 9, start_range=RANGE)


@pytest.mark.parametrize(
    ("method", "good", "position", "bad"),
    [
        ("load", [CELLS], 0, CELLS[1:]),
        ("load_costs", [WEIGHTS, RANGE, (1, 1)], 0, WEIGHTS[1:]),
        ("load_costs", [WEIGHTS, RANGE, (1, 1)], 0, WEIGHTS.astype(np.float32)),
        ("patch", [19], 0, 20),
        ("count", [NEAR], 0, Query(-1)),
        ("count", [NEAR], 0, Query(None)),
        ("count", [NEAR], 0, Query(0, -1)),
        ("count", [NEAR], 0, Query(0, np.nan)),
        ("count", [Query(0, opened=19)], 0, Query(0, opened=20)),
        ("count", [Query(0, blocked=19)], 0, Query(0, blocked=20)),
        ("count", [Query(0, stops=19)], 0, Query(0, stops=20)),
        ("smooth", [Query(array("i", [0, 19]))], 0, Query(array("i", [0, 20]))),
        ("count", [CHARGED(start_costs=np.ones(1))], 0, CHARGED(start_costs=np.ones(2))),
        ("count", [CHARGED(start_costs=np.ones(1))], 0, CHARGED(start_costs=np.array([np.nan]))),
        ("reach", [Query(array("i", [0, 19])), np.empty], 0, Query(array("i", [0, 20]))),
        ("measure", [NEAR, MAP], 1, MAP[1:]),
        ("measure", [NEAR, MAP * 1.0], 1, MAP[1:] * 1.0),
        ("seek", [Query(0, 9, 19), True], 0, Query(0, 9, array("i", [-1]))),
        ("routes", [NEAR, MAP, TOWARD, MAP.copy()], 1, TOWARD),
        ("routes", [NEAR, MAP, TOWARD, MAP.copy()], 2, MAP),
        ("routes", [NEAR, MAP, TOWARD, MAP.copy()], 3, None),
        ("components", [MAP], 0, MAP[:0]),
    ],
)
def test_queries(method, good, position, bad):
    query = getattr(_native.Searcher(new_graph(), True, None), method)
    query(*good)
    with refusal():
        query(*good[:position], bad, *good[position + 1 :])


@pytest.mark.parametrize(
    "changes",
    [
        {"boards": np.zeros((3, 20), np.uint8)},
        {"boards": np.zeros((2, 19), np.uint8)},
        {"bounds": np.int64([0, 1])},
        {"bounds": np.int64([0, 1, 3])},
        {"bounds": np.int64([0, 2, 1])},
        {"bounds": np.int64([-1, 1, 2])},
        {"stop": bytearray()},
    ],
)
def test_batch(changes):
    good = {"asked": Query(array("i", [0, 0]), 9), "bounds": np.int64([0, 1, 2]), "boards": None}
    good |= {"out": np.zeros((2, 20), np.int32), "stop": bytearray(1)}
    searcher = _native.Searcher(new_graph(), False, None)
    assert searcher.measure_batch(*good.values()) == (0, 3)
    with refusal():
        searcher.measure_batch(*(good | changes).values())


def spoiled_gates(steps):
    steps[0].gate = 8
    return steps


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("layout.sides", lambda _: (1, 0, 5)),
        ("layout.sides", lambda _: (2**22,) * 3),
        ("layout.padding", lambda _: (0, 2, 1)),
        ("layout.padding", lambda _: (-1, 2, 2)),
        ("layout.leaps", lambda leaps: leaps * 600),
        ("layout.steps", spoiled_gates),
        ("flags", lambda flags: flags[:, 1:]),
        ("flags", lambda _: None),
        ("links", lambda links: (links[0][1:], *links[1:])),
        ("links", lambda links: (links[0] + 1, *links[1:])),
        ("links", lambda links: (links[0], links[1] + 1000, links[2])),
        ("links", lambda links: (*links[:2], links[2][1:])),
        ("links", lambda links: (*links[:2], -links[2])),
    ],
)
def test_graphs(name, spoil):
    graph = new_graph()
    owner = graph.layout if "." in name else graph
    setattr(owner, name.split(".")[-1], spoil(attrgetter(name)(graph)))
    with refusal():
        _native.Searcher(graph, False, None)


@pytest.mark.parametrize("shape", [(4, 4), (-4, -5), (1, 4, 5)])
def test_following_an_array_of_another_shape(shape):
    with refusal():
        _native.follow(TOWARD, shape, (0,) * len(shape))


@pytest.mark.parametrize(("position", "end"), [(0, 3), (0, 9), (-1, 4), (4, 4)])
def test_text_that_is_not_whole_lines(position, end):
    with refusal():
        _native.scan_rows(bytearray(b"0 2\n"), position, end, 2, 1, bytearray())
