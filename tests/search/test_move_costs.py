"""Costs by direction, the mean along a line, `euclidean` and bottlenecks."""

import copy
import pickle
from dataclasses import replace
from math import hypot, inf

import numpy as np
import oracle
import pytest
from cases import ODD_RULES_ALLOWED
from drawing import arrays, cases
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import jumpbfs
from jumpbfs import Board, JumpBFSError, Leap, Rule, _native, fast, pure

pytestmark = ODD_RULES_ALLOWED
STEPS = dict.fromkeys([move.offset for move in Rule.parse("step")], 2)
FACTORS = [[1, 2, 5], [0, 1, 3], [0.5, 1.0, 4, inf], [3], [inf, 2], [True, False, True]]


@st.composite
def priced_cases(draw):
    case = draw(cases(slides=False, sides=(1, 7)))
    carried, shape = dict(case.carried), case.cells.shape
    way = draw(st.sampled_from(["move_costs", "mean", "both"]))
    assume(len(case.rule))
    if way != "mean":
        shapes = st.sampled_from([shape, (), (shape[-2], 1), (1, shape[-1])])
        carried["move_costs"] = {
            offset: draw(arrays(draw(shapes), draw(st.sampled_from(FACTORS))))
            for offset in sorted({(0, *move.offset)[-len(shape) :] for move in case.rule})
        }
    if way != "move_costs":
        assume(all(abs(part) <= 4 for move in case.rule for part in move.offset))
        carried |= {"pay": "mean", "costs": carried.get("costs", np.full(shape, 2))}
    # A mean has thirds, so a whole limit could be met only by rounding.
    return replace(case, carried=carried, limit=case.limit and case.limit + 0.0137)


@pytest.mark.parametrize("kernel", [None, "dijkstra in batches", "dijkstra"])
def test_every_query(kernel, last_run):
    _native.force_kernel(kernel)

    @settings(max_examples=settings().max_examples // 2)
    @given(priced_cases())
    def check(case):
        board = pickle.loads(pickle.dumps(Board(case.cells, **case.carried)))
        for api in [fast] if kernel else [fast, pure]:
            case.check(api, board)
            case.check_components(api, board)

    check()


@given(cases() | priced_cases(), st.booleans())
def test_bottlenecks(case, reverse):
    assume("costs" not in case.carried or all(move.cost == 1 for move in case.rule))
    assume(not case.open_ends)
    case = replace(case, units={})
    totals = oracle.search(case.world.edges(case.rule, reverse), case.spent, combine=max)
    options = {"reverse": reverse, "start_costs": case.start_costs}
    for api in (fast, pure):
        for board in case.boards():
            found = api.bottlenecks(board, case.rule, case.starts, **options)
            case.assert_totals(found, oracle.as_map(totals, case.cells.shape))


def test_a_cost_of_inf_that_is_written_bars_the_leaps_over_it(api):
    board, leap = Board(costs=[[2.0, 2.0, 2.0]], pay="mean"), [(0, 2)]
    for cost, total in [(2, 2), (inf, None), (6, 4)]:
        board.set_costs((0, 1), cost)
        assert api.min_cost(board, leap, (0, 0), (0, 2)) == total


@pytest.mark.parametrize("entry", [lambda cost: cost, lambda cost: [[cost, 1]]])
def test_a_product_is_exact_or_refused(api, entry):
    def total(own, factor):
        board = Board((1, 2), move_costs={(0, 1): entry(factor)})
        return api.min_cost(board, [Leap((0, 1), cost=own)], (0, 0), (0, 1))

    assert total(2, 2**52) == 2**53
    for own, factor in [(3, (2**53 + 1) // 3), (1, 2**53 + 1)]:
        with pytest.raises(JumpBFSError, match=r"2\^53"):
            total(own, factor)
    with pytest.raises(JumpBFSError, match="too large"):
        total(1e300, 1e300)


def test_a_limit_allows_for_narrow_move_costs(api):
    board = Board((1, 5), move_costs={(0, 1): np.float32(0.1)})
    assert api.count_reachable(board, [(0, 1)], (0, 0), max_cost=0.3) == 4


def test_copies_keep_them_and_keywords_replace_them(api):
    east = np.array([[3, 3]])
    board = Board(costs=[[1, 4]], pay="mean", move_costs={(0, 1): east})
    east[:] = 1
    boards = (
        Board(board),
        copy.copy(board),
        Board(board, pay="landing"),
        Board(board, move_costs={}),
    )
    assert api.distances_batch(boards, [(0, 1)], (0, 0))[:, 0, 1].tolist() == [7.5, 7.5, 12, 2.5]
    assert repr(board) == "<Board 1x2, costs, pay='mean', move_costs>"


@pytest.mark.parametrize(
    ("keywords", "rule", "words"),
    [
        ({"move_costs": STEPS}, "king", r"no entry for the rule's move \(-1, -1\)"),
        ({"move_costs": STEPS}, "rook", "only leaps, not Ride"),
        ({"move_costs": {(0, 1): -1}}, "step", r"move_costs\[\(0, 1\)\] holds -1"),
        ({"move_costs": {(0, 1): [[1], [np.nan]]}}, "step", r"holds nan at cell \(1, 0\)"),
        ({"move_costs": {(0, 1): [1, 2]}}, "step", r"\[:, None\]"),
        ({"move_costs": {(0, 1): np.ones((3, 3))}}, "step", "does not broadcast"),
        ({"pay": "mean"}, "step", "needs costs"),
        ({"pay": "Mean"}, "step", '"landing" or "mean"'),
        ({"pay": "mean", "costs": np.ones((2, 2))}, "ice", "only leaps, not Skid"),
        ({"pay": "mean", "costs": np.ones((2, 2))}, "leaper:0,17", "at most 16"),
    ],
)
def test_refusals(api, keywords, rule, words):
    with pytest.raises(JumpBFSError, match=words):
        api.distances(Board((2, 2), **keywords), rule, (0, 0))


def test_counting_and_bottlenecks_refuse_what_would_mislead(api):
    question = "step", (0, 0), (1, 1)
    assert api.count_paths(Board((2, 2), move_costs=STEPS | {(0, 1): [[2], [9]]}), *question) == 1
    for board, words in [
        (Board((2, 2), move_costs=STEPS | {(5, 5): 0}), r"\(5, 5\)\] has a 0"),
        (Board((2, 2), move_costs=STEPS | {(0, 1): 2.0}), "move_costs as ints"),
        (Board(costs=[[1, 1], [1, 1]], pay="mean"), 'pay="landing"'),
    ]:
        with pytest.raises(JumpBFSError, match=words):
            api.count_paths(board, *question)
    with pytest.raises(JumpBFSError, match="king"):
        api.bottlenecks(Board(costs=[[1, 2]]), "octile", (0, 0))


@pytest.mark.parametrize("neighbours", [4, 8, 16, 32, 6, 18, 26])
def test_euclidean(neighbours):
    spacing = (4, 3, 2.5)[: 2 if neighbours % 4 == 0 else 3]
    rule = jumpbfs.euclidean(neighbours, spacing=spacing)
    assert rule == Rule.parse(f"Euclidean:{neighbours}:{','.join(map(str, spacing))}")
    assert len(rule) == neighbours
    for move in rule:
        assert move.cost == hypot(*np.multiply(move.offset, spacing))
        ends = {move.offset, (0,) * len(spacing)}
        assert set(move.clear) == oracle.shares(move.offset).keys() - ends


@pytest.mark.parametrize("numbers", ["5", "8:0", "8:nan", "8:inf", "8:1,2,3", "8:1:1", "x", "8:"])
def test_bad_euclidean_text(numbers):
    with pytest.raises(JumpBFSError, match=r"(?i)neighbours|spacing"):
        Rule.parse(f"euclidean:{numbers}")
