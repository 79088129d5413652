"""A `Board`: what it copies, how it is written to, and that every query sees its cells."""

import copy
import inspect
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from math import inf

import numpy as np
import pandas as pd
import pytest
from cases import ODD_RULES_ALLOWED
from drawing import scattered
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices
from judging import PATIENCE

from jumpbfs import GOAL, PIECE, START, WALL, Board, JumpBFSError, fast, parse_board, pure

SHAPE = (9, 20)
_ROWS, _COLS = (st.integers(-side, side - 1) for side in SHAPE)
INDICES = st.one_of(
    st.tuples(_ROWS, _COLS),
    st.tuples(_ROWS.map(np.int8), _COLS),
    basic_indices(SHAPE, allow_newaxis=True).filter(lambda index: index != ()),
    st.lists(_ROWS, min_size=3, max_size=4),
    st.tuples(*[st.lists(part, min_size=3, max_size=3) for part in (_ROWS, _COLS)]),
    st.integers(1, 9).map(lambda period: np.arange(180).reshape(SHAPE) % period == 0),
)
VALUES = st.sampled_from([0, 0, 1, 2, 3, 4, True, 2.0, np.uint8(1)])


def outcome(query, *arguments):
    try:
        return query(*arguments)
    except JumpBFSError as error:
        return str(error)


@ODD_RULES_ALLOWED
@settings(max_examples=settings().max_examples // 3)
@given(st.lists(st.lists(st.tuples(INDICES, VALUES), max_size=4), max_size=6))
def test_writes_are_numpys_and_the_next_query_sees_them(api, rounds):
    board, cells = Board(SHAPE), np.zeros(SHAPE, np.uint8)
    view = board.cells
    for writes in rounds:
        for index, value in writes:
            board[index] = cells[index] = value
            assert np.array_equal(board[index], cells[index])
        assert np.array_equal(view, cells)
        for query, *rest in [
            (api.distances, "step"),
            (api.shortest_path, "rook"),
            (api.reachable, "hex-hop+knight", (4, 4)),
            (api.components, "king"),
        ]:
            np.testing.assert_equal(outcome(query, board, *rest), outcome(query, cells, *rest))


@pytest.mark.parametrize("count", [1, 77, 78, 79, 156, 157, 400])
def test_a_rule_that_was_idle_catches_up_on_any_number_of_writes(api, count):
    """The journal of a board of this size holds 78 to 156 of them."""
    board, rng = Board((30, 30)), np.random.default_rng(count)
    for _ in range(4):
        for row, col, value in rng.integers([30, 30, 5], size=(count, 3)).tolist():
            board[row, col] = value
        board[0, 0] = START
        np.testing.assert_equal(api.reachable(board, "king"), api.reachable(board.cells, "king"))


@pytest.mark.parametrize(
    ("index", "value", "error", "words"),
    [
        ((0, 0), 5, JumpBFSError, "cannot write 5"),
        ((0, 0), 256, JumpBFSError, "cannot write 256"),
        (0, 2**70, JumpBFSError, "cannot write"),
        (0, [1, 1, -1], JumpBFSError, "cannot write -1"),
        (0, 0.5, JumpBFSError, "cannot write 0.5"),
        (..., np.nan, JumpBFSError, "cannot write nan"),
        (0, [1, 1], JumpBFSError, "do not fit"),
        (..., [[1, 1, 1], [1]], JumpBFSError, "row 1 has 1 cell"),
        (0, np.ma.masked_equal([1, 1, 2], 2), JumpBFSError, "masked"),
        ((0, 0), "#", TypeError, "must be numbers"),
        ((0, 0), None, TypeError, "must be numbers"),
        (None, 1, TypeError, "names no cell"),
        (True, 1, TypeError, "names no cell"),
        (np.False_, 1, TypeError, "names no cell"),
        ([0, 1], 1, JumpBFSError, r"tuple\(cell\).*rows, :"),
        (np.array([0, 1]), 1, JumpBFSError, r"tuple\(cell\)"),
        ([(0, 0), (-1, 0)], 1, JumpBFSError, "off the board"),
        ([(0, 0), (0, 1, 1)], 1, JumpBFSError, "length is 3"),
        (np.zeros((2, 3), int), 1, JumpBFSError, "length is 3"),
        ({(0, 0), (1, 1)}, [1, 2], JumpBFSError, "no order.*list"),
        (frozenset([(0, 0), (1, 1)]), np.ones(2), JumpBFSError, "no order.*list"),
        (((0, 1), (1, 2)), 1, JumpBFSError, "list"),
        (((0, 1),), 1, JumpBFSError, "list"),
        (((0, 1), (1, 2), (1, 1)), 1, JumpBFSError, "list"),
        ((), 1, JumpBFSError, "list"),
        (np.ma.masked_equal([[0, 0], [1, 2]], 2), 1, JumpBFSError, "compress_rows"),
        ((2, 0), 1, IndexError, "out of bounds"),
        (([0, 5], [0, 0]), 1, IndexError, "out of bounds"),
    ],
)
def test_a_bad_write_changes_nothing(index, value, error, words):
    board = Board((2, 3))
    with pytest.raises(error, match=words):
        board[index] = value
    assert not board.cells.any()


@pytest.mark.parametrize("form", [list, set, deque, np.array, lambda cells: [*map(list, cells)]])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 9])
@pytest.mark.parametrize("layer", [(), (1,)])
def test_a_collection_of_cells_names_those_cells(form, count, layer):
    board = Board((*(2 for _ in layer), 9, 4))
    cells = [(*layer, row, 2) for row in range(count)]
    board[form(cells)] = WALL
    assert list(map(tuple, np.argwhere(board.cells).tolist())) == cells
    assert board[form(cells)].tolist() == [WALL] * count


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, lambda mask: (mask,)])
@pytest.mark.parametrize("layers", [1, 3])
def test_a_mask_of_one_layer_is_no_index(form, layers):
    board, mask = Board((layers, 3, 3)), np.eye(3, dtype=bool)
    with pytest.raises(JumpBFSError, match=r"\[:, mask\]"):
        board[form(mask)] = WALL
    board[:, mask] = WALL
    assert (board.cells == mask).all()


def test_the_keys_of_a_dict_have_an_order():
    board, values = Board((1, 3)), {(0, 2): GOAL, (0, 0): START}
    board[values.keys()] = list(values.values())
    assert board.cells.tolist() == [[START, 0, GOAL]]


@pytest.mark.parametrize("name", inspect.signature(Board).parameters)
def test_no_argument_can_be_assigned(name):
    with pytest.raises(AttributeError, match="make a new Board"):
        setattr(Board((1, 1)), name, None)


def test_a_gate_of_two_parts_is_not_ignored_by_moves_that_change_layer(api):
    shut, start = [False, True, True], (0, 0, 0)
    for board in (made := Board((2, 1, 3), gates={(0, 1): shut}), copy.copy(made)):
        with pytest.raises(JumpBFSError, match=r"\(1, 0, 1\)"):
            api.distances(board, [(1, 0, 1)], start)
    assert api.count_reachable(board, [(1, 0, 1), (0, 1)], start) == 3
    assert api.count_reachable(Board(board, gates={(0, 0, 1): shut}), [(1, 0, 1)], start) == 2
    both = Board(board, gates={(0, 1): shut, (1, 0, 1): shut})
    assert api.count_reachable(both, [(1, 0, 1)], start) == 1


@pytest.mark.parametrize("cost", [2, 0.5, True, np.float32(3), 2**53, Fraction(1, 4)])
@pytest.mark.parametrize("form", [tuple, list, np.array, np.uint8])
def test_links_in_any_form(cost, form):
    a, b, c = map(form, [(0, 0), (0, 2), (0, 1)])
    board = Board((1, 3), links=iter([(a, b, cost), [c, a]]))
    assert fast.min_cost(board, [], a, b) == cost
    assert fast.min_cost(board, [], c, a) == 1


def test_lists_of_bools_and_tuples_are_numpys_indices():
    board = Board(["S#", "oG"])
    assert board[[[True, False], [False, True]]].tolist() == [START, GOAL]
    assert board[[False, True]].tolist() == [[PIECE, GOAL]]
    assert board[[0, 1], [1, 0]].tolist() == [WALL, PIECE]


def test_it_compares_with_a_number_cell_by_cell():
    board = Board("S#.")
    for wall in (WALL, 1.0, True, np.uint8(1), np.True_):
        assert (board == wall).tolist() == (~(board != wall)).tolist() == [[False, True, False]]
    assert (board == board, board == Board(board), board in {board}) == (True, False, True)
    with pytest.raises(TypeError, match="WALL"):
        _ = board != "#"


_CARRIED = {
    "costs": [[1, 2, 3, 4]],
    "gates": {(0, 1): [True, False, True, True]},
    "links": [((0, 0), (0, 2), 0)],
    "wrap": True,
}


@pytest.mark.parametrize(
    "changes",
    [{}, {"costs": [[5, 6, 7, 8]]}, {"gates": {}}, {"links": []}, {"wrap": False}],
    ids=str,
)
def test_a_copy_keeps_each_part_that_is_not_replaced(api, changes):
    twin, expected = (
        Board(Board("....", **_CARRIED), **changes),
        Board("....", **_CARRIED | changes),
    )
    starts = np.argwhere(twin == 0)
    np.testing.assert_equal(*(api.distances_batch(b, "step", starts) for b in (twin, expected)))


@pytest.mark.parametrize("part", _CARRIED)
@pytest.mark.parametrize(
    "use", [Board, parse_board, lambda board: fast.components(board, "step3d")]
)
def test_a_list_may_not_drop_what_a_board_carries(part, use):
    use([Board("...."), Board("....")])
    for form in (list, tuple, deque):
        with pytest.raises(JumpBFSError, match=r"\.cells"):
            use(form([[[0] * 4], Board("....", **{part: _CARRIED[part]})]))


_MASKED = np.ma.masked_equal([[1, 0], [1, 1]], 0)


@pytest.mark.parametrize(
    "costs",
    [
        _MASKED,
        list(_MASKED),
        [list(row) for row in _MASKED],
        [_MASKED],
        type("Wrapper", (), {"__array__": lambda *_, **__: _MASKED})(),
    ],
)
def test_masked_costs_are_refused(costs):
    with pytest.raises(JumpBFSError, match=r"filled\(numpy.inf\)"):
        Board(costs=costs)


def test_the_warning_about_pieces_follows_the_writes(api):
    board = Board("S.##.")
    for index in [(0, 1), np.s_[0, 1:2], ([0, 0], [1, 1])]:
        with pytest.warns(UserWarning, match="should they be 2"):
            api.distances(board, "hop2")
        board[index] = PIECE
        api.distances(board, "hop2")
        board[index] = 0


def test_a_cell_of_infinite_cost_is_a_wall(api):
    board = Board("S.G", costs=[[1, inf, 1]])
    for index in [(0, 1), (-1, -2), np.s_[:, 1]]:
        board[index] = GOAL
        assert board.cells.tolist() == [[START, WALL, GOAL]]
        assert api.min_cost(board, "step") is None
    with pytest.raises(JumpBFSError, match="on a wall"):
        api.distances(board, "step", (0, 1))


def test_nothing_that_was_passed_in_is_referred_to(api):
    cells, costs, gate = np.zeros((1, 4), np.uint8), np.ones((1, 4)), np.ones(4, bool)
    links = np.array([[[0, 0], [0, 2]]])
    board = Board(cells, costs=costs, gates={(0, 1): gate}, links=links)
    cells[:], costs[:], gate[:], links[:] = WALL, 7, False, 0
    for twin in (copy.copy(board), copy.deepcopy(board), Board(board)):
        twin[0, 1] = WALL
    assert api.distances(board, "step", (0, 0)).tolist() == [[0, 1, 1, 2]]


def test_every_array_that_it_hands_out_is_read_only():
    board = Board(costs=np.ones((2, 3)), wrap=(False, True))
    assert (board.shape, board.wrap, Board((1, 1)).costs) == ((2, 3), (False, True), None)
    for array in (board.cells, board.costs, board[0], board[...], board[[0]], np.asarray(board)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_routes_do_not_change_with_the_board(api):
    board = Board("S..")
    found = api.routes(board, "step")
    board[0, 1] = WALL
    assert api.routes(board, "step").path((0, 2)) is None
    assert found.path((0, 2)) == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize("toward", [(0, 2), (0, 3), (-5, 0)])
def test_routes_that_were_changed_end_in_an_error(api, toward):
    found = api.routes("S..", "step")
    found.toward[0, 1] = toward
    with pytest.raises(JumpBFSError, match="toward has been changed"):
        found.path((0, 2))


def test_a_failed_query_leaves_it_fit_for_the_next(api):
    board = Board("o..o", costs=[[1, 100, 100, 1]])
    with pytest.raises(JumpBFSError, match="int8"):
        api.distances(board, "step", (0, 0), dtype="int8")
    with pytest.raises(JumpBFSError, match="shape"):
        api.distances(board, "step", (0, 0), out=np.zeros(4, np.int32))
    assert api.distances(board, "step", (0, 3)).tolist() == [[-1, 200, 100, 0]]


@pytest.mark.parametrize("is_kept", [True, False])
@pytest.mark.parametrize("rule", ["step", "octile", "ice+knight"])
def test_writes_during_searches_do_no_harm(rule, is_kept):
    rng = np.random.default_rng(3)
    cells = scattered(rng, (40, 40), 0.1)
    board = Board(cells) if is_kept else cells

    def search(api, times):
        for _ in range(times):
            with suppress(JumpBFSError):
                path = api.shortest_path(board, rule, (0, 0), (39, 39))
                assert path is None or (path[0], path[-1]) == ((0, 0), (39, 39))
                assert api.routes(board, rule, (20, 20)).distances[20, 20] == 0

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search, *job) for job in [(fast, 30), (fast, 30), (pure, 2)]]
        for row, col in rng.integers(40, size=(20_000, 2)).tolist():
            board[row, col] = int(row * col % 7 == board[col, row] + 1)
            if all(job.done() for job in searches):
                break
        for job in searches:
            job.result(PATIENCE)
    board[20, 20] = 0
    expected = fast.count_reachable(np.array(board), rule, (20, 20))
    assert {api.count_reachable(board, rule, (20, 20)) for api in (fast, pure)} == {expected}


_OPEN = np.ones((2, 3), bool)


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"cells": None}, TypeError, "needs cells"),
        ({"cells": [[0, 261]]}, JumpBFSError, r"cell \(0, 1\) holds 261"),
        ({"cells": (2**15, 2**15 + 1)}, JumpBFSError, r"2\^30"),
        ({"costs": np.ones((3, 2))}, JumpBFSError, r"costs has shape \(3, 2\)"),
        ({"costs": [[1, 1, 1], [1, -1, 1]]}, JumpBFSError, r"-1 at cell \(1, 1\)"),
        ({"costs": [[1, 1, np.nan], [1, -1, 1]]}, JumpBFSError, r"nan at cell \(0, 2\)"),
        ({"costs": [["1"] * 3] * 2}, TypeError, "ints or floats"),
        ({"costs": ["241", "321"]}, TypeError, r"int\(digit\)"),
        ({"costs": {(0, 1): np.ones((2, 3))}}, TypeError, "depend on the direction"),
        ({"costs": pd.DataFrame([[1] * 3] * 2, dtype="Int64")}, TypeError, "to_numpy"),
        ({"costs": 3}, JumpBFSError, "2-D or 3-D"),
        ({"gates": [_OPEN]}, TypeError, "must be a dict"),
        ({"gates": {(0, 1): _OPEN * 1}}, TypeError, "dtype bool"),
        ({"gates": {(0, 1): _OPEN.T}}, JumpBFSError, "does not broadcast"),
        ({"gates": {(1, 0, 0): _OPEN}}, JumpBFSError, "three parts"),
        ({"cells": (2, 2, 3), "gates": {(0, 1): True, (0, 0, 1): True}}, JumpBFSError, "one move"),
        ({"links": [((0, 0), (2, 0))]}, JumpBFSError, r"\(2, 0\) is off the board"),
        ({"links": np.array([[[0, -1], [0, 0]]])}, JumpBFSError, "off the board"),
        ({"links": [((0, 0), (1, 0), -1)]}, JumpBFSError, "cost of link 0"),
        ({"links": [((0, 0), (1, 0), inf)]}, JumpBFSError, "finite"),
        ({"links": ((0, 0), (1, 0))}, TypeError, "each end of link 0"),
        ({"wrap": 1}, TypeError, "True, False"),
        ({"wrap": [True] * 3}, JumpBFSError, "each of 2 axes"),
    ],
)
def test_bad_boards(changes, error, words):
    with pytest.raises(error, match=words):
        Board(**{"cells": (2, 3), **changes})
