"""JSON, pictures, files of costs and scenarios."""

import io
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from board_files import as_stream, drawn, read, with_warnings
from PIL import Image

from jumpbfs import InputError, JumpBFSError, Scenario, load_scenarios
from jumpbfs._reading.costs import read_costs


def saved(array, kind):
    data = io.BytesIO()
    if kind == "npy":
        np.save(data, array)
    else:
        Image.fromarray(array).save(data, kind)
    return data.getvalue()


def test_json_and_npy_may_have_layers_and_a_legend():
    layers = [[[9, 0]], [[0, 9]]]
    expected = [drawn(".#"), drawn("#.")], []
    assert read(json.dumps(layers).encode("utf-8-sig"), "a.JSON", floor=9) == expected
    assert read(saved(layers, "npy"), floor=9) == expected
    with pytest.raises(JumpBFSError, match="skip_lines"):
        read(saved(layers, "npy"), skip_lines=1)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", "[[0,\n1", "line 2: not JSON"),
        ("a.json", b"[[\xff]]", "not JSON"),
        ("a.json", "[" * 100_000, "not JSON"),
        ("a.json", "[" * 200 + "]" * 200, "nested too deep"),
        ("a.json", '{"rows": []}', "nested lists"),
        ("a.json", "[3, 4]", "2-D or 3-D"),
        ("a.json", "[[0], [0, 0]]", "row 1 has 2 cells"),
        ("a.json", "[[{}]]", "not dict"),
        ("a.json", "[[0, 5]]", r"cell \(0, 1\) holds 5"),
        ("a.png", "S.G", "not a PNG"),
        ("a.pgm", b"P5 4 4 255\n\0", "damaged"),
        ("a.pgm", b"P5 10000 10000 255\n", "too many pixels"),
        ("a.pgm", b"P5 99999 99999 255\n", "too many pixels"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_damaged_files(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, name)


@pytest.mark.parametrize(
    ("pixels", "kind"),
    [
        (np.uint8([[127, 128]]), "bmp"),
        (np.uint8([[0, 255]]), "gif"),
        (np.uint16([[30_000, 40_000]]), "png"),
        (np.uint8([[[0, 0, 255], [255, 255, 0]]]), "png"),
        (np.uint8([[[0, 0, 0, 255], [0, 0, 0, 0]]]), "png"),
    ],
)
def test_a_dark_pixel_is_a_wall(pixels, kind):
    assert read(saved(pixels, kind), f"a.{kind}") == (drawn("#."), [])


def test_a_legend_names_greys():
    data = saved(np.uint8([[0, 90, 200, 255]]), "png")
    cells, (said,) = read(data, "a.png")
    assert cells == drawn("##..") and "4 greys" in said
    assert read(data, "a.png", start=90) == (drawn("#S.."), [])
    assert read(data, "a.png", floor=range(1, 255)) == (drawn("#..#"), [])


def test_without_pillow_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pip install"):
        read(b"", "a.png")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("19\n20\n", [[1, 9], [2, 0]]),
        ("1 2\n3 4", [[1, 2], [3, 4]]),
        ("1 3\n10 2.0 3e0", [[10, 2, 3]]),
        ('"1";"2.5";\r\nInf;３;\r\n'.encode("utf-16"), [[1.0, 2.5], [np.inf, 3.0]]),
        ("inf\n0.5", [[np.inf], [0.5]]),
        ("123\n" * 20_000, [[1, 2, 3]] * 20_000),
        (saved(np.float32([[[1, 2]], [[3, 4]]]), "npy"), [[[1, 2]], [[3, 4]]]),
        (saved(np.float16([[1, 0.5]]), "npy"), [[1.0, 0.5]]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_costs(data, expected):
    costs = read_costs(as_stream(data), "-")
    assert (costs.tolist(), costs.dtype) == (expected, np.array(expected).dtype)


def test_costs_as_pandas_saves_them():
    costs, (note,) = with_warnings(read_costs, as_stream(",0,1\n0,5,6\n1,7,8\n"), "a.csv")
    assert costs == [[5, 6], [7, 8]] and "pandas" in note


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("1,2,3\n1,-2,3", "line 2: .* '-2'"),
        ("1,2,3\n1,NaN,3", "line 2: .* 'NaN'"),
        ("1,2,3\n1,,3", "line 2: .* empty field"),
        ("1,2,3\n1,2", "line 2: row 2 has 2 cells"),
        ("1,5;2,5", "line 1: write 1.5"),
        (saved([[1, np.nan]], "npy"), r"cell \(0, 1\): .* nan"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_costs(data, cause):
    with pytest.raises(InputError, match=cause):
        read_costs(as_stream(data), "-")


@pytest.mark.parametrize(
    "text",
    [
        "version 1\n3\tthe yard.map\t9\t9\t1\t2\t3\t4\t2.5\n",
        "\ufeffVersion 1.0\r\n\r\n3\tthe yard.map\t9\t9\t1\t2\t3\t4\t2.5\t\r\n",
        "3\tthe yard.map\t1\t2\t3\t4\t2.5",
    ],
)
def test_scenarios_hold_row_and_col(folder, text):
    Path("a.scen").write_bytes(text.encode())
    scenarios = load_scenarios("a.scen")
    assert scenarios == [Scenario("the yard.map", start=(2, 1), goal=(4, 3), length=2.5)]
    assert b"jumpbfs._" not in pickle.dumps(scenarios)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", None),
        ("version 2\n", 1),
        ("version 1\n0 a.map 1 2 3 4 5", 2),
        ("0 a.map 1 2 3 4 5\n0 a.map 1 -2 3 4 5", 2),
        ("0 a.map 1 2 3 4 nan", 1),
    ],
)
def test_bad_scenarios(folder, text, line):
    Path("a.scen").write_text(text)
    with pytest.raises(InputError) as caught:
        load_scenarios("a.scen")
    assert caught.value.line == line
