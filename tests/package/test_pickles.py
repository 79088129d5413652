"""What pickles names nothing private, and what an earlier release pickled still opens."""

import copy
import pickle

import numpy as np
import pytest

import jumpbfs
from jumpbfs import Board, InputError, JumpBFSError, Leap, Ride, Rule, Skid, pure

PRICED = Rule([Leap((1, 0, 0), cost=2.5), Ride((0, 1), max_steps=2, cost=0), Skid((1, 0), cost=3)])
# Release 1.1 wrote these, under NumPy 1 names for the arrays, which NumPy 2 opens too.
STORED = {
    "board": (
        b"\x80\x03cfunctools\npartial\ncjumpbfs\nBoard\nq\x00\x85R(h\x00)}(X\x05\x00\x00\x00costs"
        b"cnumpy.core.multiarray\n_reconstruct\nq\x01cnumpy\nndarray\nq\x02K\x00\x85C\x01bq\x03"
        b"\x87R(K\x01K\x01K\x04\x86cnumpy\ndtype\nq\x04X\x02\x00\x00\x00i8\x89\x88\x87R(K\x03X"
        b"\x01\x00\x00\x00<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C \x01\x00\x00\x00\x00"
        b"\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x04\x00"
        b"\x00\x00\x00\x00\x00\x00tbX\x05\x00\x00\x00gates}K\x00J\xff\xff\xff\xff\x86h\x01h\x02K"
        b"\x00\x85h\x03\x87R(K\x01K\x01\x85h\x04X\x02\x00\x00\x00b1\x89\x88\x87R(K\x03X\x01\x00"
        b"\x00\x00|q\x05NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C\x01\x00tbsX\x05\x00\x00"
        b"\x00links]](K\x00K\x01e](K\x00K\x03eG@\x04\x00\x00\x00\x00\x00\x00\x87aX\x04\x00\x00"
        b"\x00wrap\x89\x88\x86uNtbh\x01h\x02K\x00\x85h\x03\x87R(K\x01K\x01K\x04\x86h\x04X\x02\x00"
        b"\x00\x00u1\x89\x88\x87R(K\x03h\x05NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C\x04"
        b"\x03\x00\x01\x00tb\x85R."
    ),
    "routes": (
        b"\x80\x03cfunctools\npartial\ncjumpbfs\nRoutes\nq\x00\x85R(h\x00)}X\x07\x00\x00\x00rever"
        b"se\x88sNtbcnumpy.core.multiarray\n_reconstruct\nq\x01cnumpy\nndarray\nq\x02K\x00\x85C"
        b"\x01bq\x03\x87R(K\x01K\x01K\x03\x86cnumpy\ndtype\nX\x02\x00\x00\x00i4\x89\x88\x87Rq\x04"
        b"(K\x03X\x01\x00\x00\x00<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C\x0c\x00\x00"
        b"\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00tbh\x01h\x02K\x00\x85h\x03\x87R(K\x01K\x01K\x03"
        b"K\x02\x87h\x04\x89C\x18\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
        b"\x00\x00\x00\x00\x02\x00\x00\x00tbh\x01h\x02K\x00\x85h\x03\x87R(K\x01K\x01K\x03\x86h"
        b"\x04\x89C\x0c\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00tb\x87R."
    ),
    "rule": (
        b"\x80\x03cjumpbfs\nRule\ncfunctools\npartial\nq\x00cjumpbfs\nLeap\nq\x01\x85R(h\x01)}X"
        b"\x04\x00\x00\x00costq\x02G@\x04\x00\x00\x00\x00\x00\x00sNtbK\x01K\x00K\x00\x87\x85Rh"
        b"\x00cjumpbfs\nRide\nq\x03\x85R(h\x03)}(X\t\x00\x00\x00max_stepsK\x02h\x02K\x00uNtbK\x00"
        b"K\x01\x86\x85Rh\x00cjumpbfs\nSkid\nq\x04\x85R(h\x04)}h\x02K\x03sNtbK\x01K\x00\x86\x85R"
        b"\x87\x85R."
    ),
}
# Release 1.2 wrote this Board, whose links are arrays.
STORED_LINKS = (
    b"\x80\x03cfunctools\npartial\ncjumpbfs\nBoard\nq\x00\x85R(h\x00)}(X\x05\x00\x00\x00costsNX"
    b"\x05\x00\x00\x00gates}X\x04\x00\x00\x00wrap\x89\x89\x86uNtbcnumpy.core.multiarray\n_reconstr"
    b"uct\nq\x01cnumpy\nndarray\nq\x02K\x00\x85C\x01bq\x03\x87R(K\x01K\x01K\x04\x86cnumpy\ndtype\n"
    b"q\x04X\x02\x00\x00\x00u1\x89\x88\x87R(K\x03X\x01\x00\x00\x00|NNNJ\xff\xff\xff\xffJ\xff\xff"
    b"\xff\xffK\x00tb\x89C\x04\x00\x00\x00\x00tb\x85Rh\x01h\x02K\x00\x85h\x03\x87R(K\x01K\x02K\x02"
    b"K\x02\x87h\x04X\x02\x00\x00\x00i8\x89\x88\x87R(K\x03X\x01\x00\x00\x00<q\x05NNNJ\xff\xff\xff"
    b"\xffJ\xff\xff\xff\xffK\x00tb\x89C@\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
    b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
    b"\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00"
    b"\x00\x00\x00\x00tbh\x01h\x02K\x00\x85h\x03\x87R(K\x01K\x02\x85h\x04X\x02\x00\x00\x00f8\x89"
    b"\x88\x87R(K\x03h\x05NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C\x10\x00\x00\x00\x00"
    b"\x00\x00\x04@\x00\x00\x00\x00\x00\x00\xd0?tb\x86b."
)
# Release 1.3 wrote these two, in formats 4 and 5.
STORED_MOVE_COSTS = (
    b"\x80\x03cjumpbfs\nBoard\n)\x81}(X\x05\x00\x00\x00cellscnumpy.core.multiarray\n_reconstruct\n"
    b"q\x00cnumpy\nndarray\nq\x01K\x00\x85C\x01bq\x02\x87R(K\x01K\x01K\x03\x86cnumpy\ndtype\nq\x03"
    b"X\x02\x00\x00\x00u1\x89\x88\x87R(K\x03X\x01\x00\x00\x00|q\x04NNNJ\xff\xff\xff\xffJ\xff\xff"
    b"\xff\xffK\x00tb\x89C\x03\x00\x00\x00tbX\x05\x00\x00\x00costsh\x00h\x01K\x00\x85h\x02\x87R(K"
    b"\x01K\x01K\x03\x86h\x03X\x02\x00\x00\x00u1\x89\x88\x87R(K\x03h\x04NNNJ\xff\xff\xff\xffJ\xff"
    b"\xff\xff\xffK\x00tb\x89C\x03\x02\x04\x08tbX\x05\x00\x00\x00gates}X\x05\x00\x00\x00linksNX"
    b"\x04\x00\x00\x00wrap\x89\x89\x86X\n\x00\x00\x00move_costs}K\x00K\x01\x86h\x00h\x01K\x00\x85h"
    b"\x02\x87R(K\x01K\x01K\x03\x86h\x03X\x02\x00\x00\x00u1\x89\x88\x87R(K\x03h\x04NNNJ\xff\xff"
    b"\xff\xffJ\xff\xff\xff\xffK\x00tb\x89C\x03\x01\x03\x01tbsX\x03\x00\x00\x00payX\x04\x00\x00"
    b"\x00meanX\n\x00\x00\x00attributes}X\x04\x00\x00\x00nameX\x04\x00\x00\x00fordsub."
)
STORED_ONLY_FROM = (
    b"\x80\x03cjumpbfs\nRule\ncfunctools\npartial\ncjumpbfs\nLeap\nq\x00\x85R(h\x00)}X\t\x00\x00"
    b"\x00only_fromK\x06cbuiltins\nslice\nK\x01K\tK\x02\x87R\x86sNtbK\x00K\x01\x86\x85R\x85\x85R."
)


def full_board():
    return Board(
        "S.#.",
        costs=np.int64([[1, 2, 3, 4]]),
        gates={(0, -1): False},
        links=[((0, 1), (0, 3), 2.5)],
        wrap=(False, True),
    )


def copied(value):
    assert b"jumpbfs._" not in pickle.dumps(value)
    return pickle.loads(pickle.dumps(value))


def test_functions_rules_and_errors():
    functions = [getattr(module, name) for module in (jumpbfs, pure) for name in module.__all__]
    for value in [*functions, Rule.parse("hop2+rider:1,1:2+ice"), PRICED, JumpBFSError]:
        assert copied(value) == value
    error = copied(InputError("why", 3, 2))
    assert (str(error), error.line, error.case) == ("line 3, case 2: why", 3, 2)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_board_keeps_all_that_it_carries(api, is_stored):
    board = pickle.loads(STORED["board"]) if is_stored else copied(full_board())
    assert (board.wrap, board.costs.dtype) == ((False, True), np.int64)
    assert api.distances(board, "step").tolist() == [[0, 2, -1, 12]]
    board[0, 2] = 0
    assert api.distances(board, "step").tolist() == [[0, 2, 5, 9]]


class Level(Board):
    __slots__ = ("depth",)

    def __init__(self, name):
        super().__init__(full_board())
        self.name, self.depth, self.itself = name, 3, self


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, copied])
def test_a_board_keeps_its_class_and_attributes(clone):
    level = clone(Level("cellar"))
    assert (type(level), level.name, level.depth) == (Level, "cellar", 3)
    assert (level.itself is level) == (clone is not copy.copy)
    assert pure.distances(level, "step").tolist() == [[0, 2, -1, 12]]


def test_a_pickled_board_holds_no_private_name():
    state = full_board().__getstate__()
    assert not any(name.startswith("_") for name in [*state, *state["attributes"]])


def test_stored_arrays_of_links(api):
    assert api.distances(pickle.loads(STORED_LINKS), "step", (0, 0)).tolist() == [[0, 1, 2, 2.5]]
    assert api.min_cost(pickle.loads(STORED_LINKS), "step", (0, 3), (0, 1)) == 0.25


def test_a_stored_board_with_move_costs_and_an_attribute(api):
    board = pickle.loads(STORED_MOVE_COSTS)
    assert (board.name, board.pay) == ("ford", "mean")
    assert api.distances(board, [(0, 1)], (0, 0)).tolist() == [[0, 3, 21]]


def test_a_stored_rule_with_only_from():
    rule = Rule([Leap((0, 1), only_from=np.s_[6, 1:9:2])])
    assert pickle.loads(STORED_ONLY_FROM) == copied(rule) == rule


def test_routes(api):
    found = copied(api.routes("S.S", "step", reverse=True))
    for routes in (found, pickle.loads(STORED["routes"])):
        assert (routes.distances.tolist(), routes.nearest.tolist()) == ([[0, 1, 0]], [[0, 0, 1]])
        assert routes.path((0, 1)) == [(0, 1), (0, 0)]


def test_a_stored_rule_with_costs():
    assert pickle.loads(STORED["rule"]) == PRICED


def test_a_rule_pickled_by_version_1_opens():
    stored = (
        b"cjumpbfs\nRule\n((cfunctools\npartial\np0\n(cjumpbfs\nLeap\np1\ntR(g1\n(t(dVcle"
        b"ar\n((I1\nI0\nttsVover\n((I0\nI1\nttsNtb((I0\nI2\nttRg0\n(cjumpbfs\nRide\np2\ntR(g"
        b"2\n(t(dVmax_steps\nI2\nsNtb((I1\nI1\nttRg0\n(cjumpbfs\nSkid\np3\ntR(g3\n(t(dNtb("
        b"(I1\nI0\nttRttR."
    )
    moves = [Leap((0, 2), clear=[(1, 0)], over=[(0, 1)]), Ride((1, 1), max_steps=2), Skid((1, 0))]
    assert pickle.loads(stored) == Rule(moves)
