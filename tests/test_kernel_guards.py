"""The compiled entry points refuse what would break their unchecked indexing."""

from array import array

import numpy as np
import pytest

from jumpbfs import Rule, _native
from jumpbfs._backends.layout import MoveTable

TABLE = MoveTable(Rule.parse("knight"), 4, 5)
REFUSED = "the kernel was given"


@pytest.mark.parametrize(
    "changes",
    [
        {"rows": 0},
        {"rows": 2**20, "cols": 2**20},
        {"cells": np.zeros((5, 4), np.uint8)},
        {"starts": array("i")},
        {"starts": array("i", [20])},
        {"goals": array("i", [-1])},
        {"limit": -1},
        {"out": np.zeros((4, 4), np.int32)},
    ],
)
def test_search(changes):
    good = {"rows": 4, "cols": 5, "starts": array("i", [0]), "limit": 9}
    good |= dict.fromkeys(["cells", "goals", "out"])
    assert _native.Searcher(TABLE).search(**good)[1] == 20
    with pytest.raises(ValueError, match=REFUSED):
        _native.Searcher(TABLE).search(**good | changes)


@pytest.mark.parametrize(
    ("boards", "bounds"), [(3, [0, 1, 2]), (2, [0, 1]), (2, [0, 1, 3]), (2, [0, 0, 2])]
)
def test_batch(boards, bounds):
    cells, out = np.zeros((boards, 4, 5), np.uint8), np.zeros((2, 4, 5), np.int32)
    with pytest.raises(ValueError, match=REFUSED):
        _native.Searcher(TABLE).search_batch(
            cells, array("i", [0, 0]), np.array(bounds, np.int64), 9, out, bytearray(1)
        )


def test_an_offset_beyond_the_padding():
    table = MoveTable(Rule.parse("knight"), 4, 5)
    table.pad_cols = 1
    with pytest.raises(ValueError, match=REFUSED):
        _native.Searcher(table)


@pytest.mark.parametrize(("position", "end"), [(0, 3), (0, 9), (-1, 4), (4, 4)])
def test_text_that_is_not_whole_lines(position, end):
    with pytest.raises(ValueError, match=REFUSED):
        _native.scan_rows(bytearray(b"0 2\n"), position, end, 2, 1, bytearray())
