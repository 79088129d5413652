"""JSON, damaged files and scenarios."""

import json
import pickle
from pathlib import Path

import pytest
from board_files import drawn, read, saved

from jumpbfs import InputError, JumpBFSError, Scenario, load_scenarios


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
        ("a.json", json.dumps([[0] * 20_000 + ["a" * 100_000]]), "found 'aaa"),
        ("a.json", "[[0" + ",0" * 2**23 + "]]", "16 MiB"),
        ("a.json", "[[{}]]", "not dict"),
        ("a.json", "[[0, 5]]", r"cell \(0, 1\) holds 5"),
        ("a.png", "S.G", "not a picture"),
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
