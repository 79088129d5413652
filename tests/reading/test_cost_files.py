"""Files of costs."""

import numpy as np
import pytest
from board_files import as_stream, saved

from jumpbfs import InputError
from jumpbfs._reading.files import read_costs

ESRI = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n"


def read(data, name="-", board=None, walls=None, skip_lines=None):
    """The costs, with None for a wall, and their dtype."""
    costs, gaps, _ = read_costs(as_stream(data), name, board, walls, skip_lines)
    return np.where(gaps, None, costs).tolist(), costs.dtype


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        ("19\n20\n", {}, [[1, 9], [2, 0]]),
        ("5 2\n3 4", {}, [[5, 2], [3, 4]]),
        ("1 2\n3 4", {"skip_lines": 0}, [[1, 2], [3, 4]]),
        ("1 2\n3 4", {"skip_lines": 1}, [[3, 4]]),
        ("1 2\n3 4", {"board": (2, 2)}, [[1, 2], [3, 4]]),
        ("1 2\n3 4", {"board": (1, 2)}, [[3, 4]]),
        ("2 1\n30\n40", {}, [[30], [40]]),
        ("1 3\n10 2.0 3e0", {}, [[10, 2, 3]]),
        ("2 3\n0,1,2\n5,5,5", {"board": (2, 3)}, [[0, 1, 2], [5, 5, 5]]),
        ('"1";"2.5";\r\nInf;３;\r\n'.encode("utf-16"), {}, [[1.0, 2.5], [np.inf, 3.0]]),
        ("1.000;0.250;1e999", {}, [[1.0, 0.25, np.inf]]),
        ("inf\n0.5", {}, [[np.inf], [0.5]]),
        ("123\n" * 20_000, {}, [[1, 2, 3]] * 20_000),
        ("1,2,3,4\n5,5,5,5", {}, [[1, 2, 3, 4], [5, 5, 5, 5]]),
        ("True,false,2\nTRUE,3,3", {}, [[1, 0, 2], [1, 3, 3]]),
        (ESRI + "NODATA_value 1e+20\n5 1.0000000200408773e+20 1", {}, [[5, None, 1]]),
        (ESRI + "NODATA_value -0.1\n5 -0.10000000149 1", {}, [[5, None, 1]]),
        (ESRI + "NODATA_value 99999999\n100000000 99999999 1", {}, [[10**8, None, 1]]),
        (ESRI + "NODATA_value 1e300\ninf 1e300 1", {}, [[np.inf, None, 1]]),
        ("[[1, 2.5]]", {}, [[1, 2.5]]),
        ("7,-1,nan", {"walls": [-1, "nan"]}, [[7, None, None]]),
        (ESRI + "0 1\n-9999", {}, [[0, 1, None]]),
        (ESRI + "NODATA_value -3.4e38\n5 -3.40E+38 0", {"walls": [0]}, [[5, None, None]]),
        (saved(np.float32([[[1, 2]], [[3, 4]]]), "npy"), {}, [[[1, 2]], [[3, 4]]]),
        (saved(np.float16([[1, 0.5]]), "npy"), {}, [[1.0, 0.5]]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_costs(data, options, expected):
    has_floats = float in map(type, np.ravel(np.array(expected, object)))
    assert read(data, **options) == (expected, np.float64 if has_floats else np.int64)


def test_costs_as_pandas_saves_them():
    with pytest.warns(UserWarning, match="pandas"):
        assert read(",0,1\n0,5,6\n1,7,8\n")[0] == [[5, 6], [7, 8]]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("1,2,3\n1,-2,3", {}, r"cell \(1, 1\): .* --walls=-2"),
        ("1,2,3\n1,NaN,3", {}, "--walls=nan"),
        ("1,2,3\n1,,3", {}, "line 2: .* empty field"),
        ("1,2,3\n1,2", {}, "line 2: row 2 has 2 cells"),
        ("1,5;2,5", {}, "decimal point"),
        ("1,5 2,5", {}, "decimal point"),
        ('1,"1,200",3', {}, "'1,200': write it with no comma"),
        ("1_0 2 3", {}, "'1_0'"),
        ("1 9007199254740993 0", {}, "rounded"),
        ("1 2\n3 4", {}, "may be the size.*--skip-lines 1.*--skip-lines 0"),
        ("0,1,2\n5,5,5", {}, "header.*--skip-lines 1"),
        ("0,1,2\n5,5,5", {"board": (2, 3)}, "header; delete it.*'2 3'"),
        ("1,2,3,4,5\n7,7,7,7,7", {}, "header.*--skip-lines 1"),
        ("1,7\n2,7\n3,7\n4,7\n5,7", {}, "index"),
        ("1|2\n3|4", {}, "with commas$"),
        ("1.5,x,2\n3,4,5", {}, "found 'x'$"),
        ("a,b,c\n5,5,5", {}, "--skip-lines 1"),
        ("5,5,5", {"walls": ["#"]}, "names numbers"),
        ("", {"name": "a.PNG"}, "picture"),
        (ESRI + "1,5 2 3", {}, "line 6: .* no comma"),
        (saved([[1, np.nan]], "npy"), {}, r"cell \(0, 1\): .* nan"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_costs(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read(data, **options)
