"""The compiled entry points refuse what would break their unchecked indexing."""

from array import array
from operator import attrgetter

import numpy as np
import pytest

from jumpbfs import Board, Rule, _native

CELLS = np.zeros((4, 5), np.uint8)
MAP, TOWARD = np.zeros((4, 5), np.int32), np.zeros((20, 2), np.int32)


def refusal():
    return pytest.raises(ValueError, match="was given")


def new_graph():
    """One that has every part."""
    links, gates = [((0, 0), (3, 4))], {(1, 2): True}
    board = Board(costs=CELLS + 1, gates=gates, links=links, wrap=(False, True))
    return board._pool(Rule.parse("horse+rook"), False).take(_native).graph


@pytest.mark.parametrize(
    ("method", "good", "position", "bad"),
    [
        ("load", [CELLS], 0, CELLS[1:]),
        ("patch", [19], 0, 20),
        ("count", [0, 9], 0, -1),
        ("count", [0, 9], 0, None),
        ("count", [0, 9], 1, -1),
        ("count", [0, 9], 1, np.nan),
        ("reach", [array("i", [0, 19]), 9], 0, array("i", [0, 20])),
        ("measure", [0, 9, MAP], 2, MAP[1:]),
        ("measure", [0, 9, MAP * 1.0], 2, MAP[1:] * 1.0),
        ("seek", [0, 19, 9, True], 1, array("i", [-1])),
        ("routes", [0, 9, MAP, TOWARD, MAP.copy()], 2, TOWARD),
        ("routes", [0, 9, MAP, TOWARD, MAP.copy()], 3, MAP),
        ("routes", [0, 9, MAP, TOWARD, MAP.copy()], 4, None),
        ("open", [19], 0, 20),
        ("charge", [np.zeros(1)], 0, np.ones(1)),
        ("charge", [np.zeros(1)], 0, np.array([np.nan])),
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
    good = {"boards": None, "starts": array("i", [0, 0]), "bounds": np.int64([0, 1, 2]), "limit": 9}
    good |= {"out": np.zeros((2, 20), np.int32), "stop": bytearray(1)}
    searcher = _native.Searcher(new_graph(), False, None)
    assert searcher.measure_batch(**good) == (0, 2)
    with refusal():
        searcher.measure_batch(**good | changes)


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("layout.sides", lambda _: (1, 0, 5)),
        ("layout.sides", lambda _: (2**22,) * 3),
        ("layout.padding", lambda _: (0, 2, 1)),
        ("layout.padding", lambda _: (-1, 2, 2)),
        ("layout.leaps", lambda leaps: leaps * 600),
        ("weights", lambda weights: weights[1:]),
        ("flags", lambda flags: flags[:, 1:]),
        ("flags", lambda _: None),
        ("gates", lambda gates: [8] * len(gates)),
        ("link_bounds", lambda bounds: bounds[1:]),
        ("link_bounds", lambda bounds: bounds + 1),
        ("link_targets", lambda targets: targets + 1000),
        ("link_costs", lambda costs: costs[1:]),
        ("link_costs", lambda costs: -costs),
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
