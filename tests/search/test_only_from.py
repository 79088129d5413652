"""Leaps that may begin only in some cells, and the offset hexagons that are built on them."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from cases import ODD_RULES_ALLOWED
from drawing import MOVE_COSTS, cases, offsets
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import jumpbfs
from jumpbfs import Board, JumpBFSError, Leap, Rule, fast

HUGE = (10**18, 10**18)
_PARTS = st.none() | st.integers(0, 11)
_ENTRIES = st.integers(0, 1) | st.builds(slice, _PARTS, _PARTS, st.sampled_from([None, 1, 2]))


@ODD_RULES_ALLOWED
def test_every_query_against_the_oracle(api):
    @settings(max_examples=settings().max_examples // 3)
    @given(cases(sides=(2, 9)), st.data())
    def check(case, data):
        shape = case.cells.shape
        assume(min(shape) > 1 and not (np.remainder(shape, 2) * case.carried.get("wrap", 0)).any())
        indices = st.tuples(*[_ENTRIES] * len(shape)) | st.tuples(_ENTRIES, _ENTRIES)
        leaps = st.builds(Leap, offsets(2, 1), cost=st.just(1) | MOVE_COSTS, only_from=indices)
        rule = case.rule | Rule(data.draw(st.lists(leaps, min_size=1, max_size=12)))
        case = replace(case, rule=rule)
        for board in case.boards():
            case.check(api, board)
            case.check_components(api, board)

    check()


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_offset_hexagons_are_hexagons(api, layout):
    def axial(cell):
        line, along = cell if layout.endswith("r") else cell[::-1]
        return line, along - (line + layout.startswith("even")) // 2

    for start in product((10**17, 10**17 + 1), repeat=2):
        for limit in (4, 5):  # The window's corner has each parity.
            cells, moves = api.reachable(HUGE, f"hex-{layout}", start, max_moves=limit)
            found = dict(zip(map(axial, cells.tolist()), moves.tolist(), strict=True))
            cells, moves = api.reachable(HUGE, "hex", axial(start), max_moves=limit)
            assert found == dict(zip(map(tuple, cells.tolist()), moves.tolist(), strict=True))


def test_a_first_rank_keeps_its_place_in_a_window(api):
    pawn = [(1, 0), Leap((2, 0), only_from=np.s_[10**6, :])]
    rows = range(10**6 - 1, 10**6 + 2)
    assert [api.min_moves(HUGE, pawn, (row, 5), (row + 2, 5)) for row in rows] == [2, 1, 2]


def test_leaps_that_differ_only_in_place_are_tested_once(last_run):
    steps = [move.offset for move in Rule.parse("step")]
    rule = [Leap(step, only_from=np.s_[layer, :, :]) for step in steps for layer in range(25)]
    fast.distances(Board((25, 30, 30)), rule, (3, 0, 0))
    work = last_run()
    fast.distances(Board((25, 30, 30)), [(0, *step) for step in steps], (3, 0, 0))
    assert last_run() == work


def test_they_are_values():
    leap = Leap((1, 0), only_from=np.s_[np.int8(3), 1::2])
    assert (leap.only_from, Leap((1, 0)).only_from) == (np.s_[3, 1::2], None)
    assert {eval(repr(leap), vars(jumpbfs)), leap, Leap((1, 0))} == {leap, Leap((1, 0))}
    assert leap != Leap((1, 0))


@pytest.mark.parametrize(
    "index", [(-1, 0), (0,), np.s_[1::2], [0, 0], (True, 0), (..., 0), (10**19, 0), np.s_[::3, :]]
)
def test_a_bad_index(index):
    with pytest.raises((TypeError, JumpBFSError), match="only_from"):
        Leap((0, 1), only_from=index)


def test_boards_that_cannot_take_them(api):
    with pytest.raises(JumpBFSError, match="only_from of three entries, but the board is 2-D"):
        api.distances((4, 4), [Leap((0, 1), only_from=np.s_[0, :, :])], (0, 0))
    with pytest.raises(JumpBFSError, match="wraps, whose length is 5"):
        api.distances(Board((4, 5), wrap=True), "hex-odd-q", (0, 0))
    assert api.min_moves(Board((4, 5), wrap=True), "hex-odd-r", (0, 0), (3, 4)) == 1
