"""`map`, `path` and `count` with a legend, costs, wrap and layers."""

import json
from pathlib import Path

import numpy as np
import pytest
from judging import run
from test_commands import BOARD, printed

import jumpbfs


def answer(line, given=b"", status=0):
    return json.loads(printed(f"{line} --json", given, status))


@pytest.mark.parametrize(
    ("flags", "given", "row"),
    [
        ("--floor ' ' --start-mark A", b"A | \n", [0, 1, -1, -1]),
        ("--floor=-1,12 --from 0,0", b"-1,12,1\n", [0, 1, -1]),
        ("--walls 1,x --from 0,0", b"a2x1\n", [0, 1, -1, -1]),
        ("--walls T --walls 7 --walls W --from 0,0", b"..T7W\n", [0, 1, -1, -1, -1]),
        ("--rule leap:0,2 --wrap rows --wrap cols", b"S#.#.\n", [0, -1, 1, -1, 1]),
        ("--walls '1.0, 7..9' --from 0,0", b"0,6,9,1\n", [0, 1, -1, -1]),
        ("--walls #,X --from 0,0", b".,.,X,#\n", [0, 1, -1, -1]),
        ("--pieces P --skip-lines 1", b"? ?\nS.P\n", [0, 1, -1]),
    ],
)
def test_a_legend(flags, given, row):
    assert answer(f"map - --rule step {flags}", given) == {"distances": [row]}


def test_costs(backend, folder):
    Path("costs").write_text("1,inf,1\n0.5,2,1\n")
    search = f"--costs costs --rule step --from 0,0 --backend {backend}"
    assert printed(f"map {search}") == "0.0   # 4.5\n0.5 2.5 3.5\n"
    assert printed(f"count {search} --max-cost 2.5") == "3\n"
    assert answer(f"path {search} --to 1,1") == {
        "moves": 2,
        "cost": 2.5,
        "path": [[0, 0], [1, 0], [1, 1]],
    }
    too_far = f"path {search} --to 1,1 --max-cost 2"
    assert answer(too_far, status=1) == {"moves": None, "cost": None, "path": None}
    assert printed(too_far, status=1) == "no path within a cost of 2\n"


def test_gaps_in_costs_are_walls_and_whole_costs_stay_whole(folder):
    flags = "--rule step --from 0,0"
    assert printed(f"map --costs - --walls=-1 --skip-lines 1 {flags}", b"?\n2,3,-1") == "0 3 #\n"
    Path("costs").write_text("ncols 3\nnrows 1\n2 3 -9999")
    assert printed(f"map - --costs costs {flags}", b"...") == "0 3 #\n"


@pytest.mark.parametrize(("given", "is_advised"), [(b"10", True), (b"#.G", False)])
def test_floor_1_is_advised_only_for_a_file_of_0_and_1(given, is_advised):
    errors = run("map", "-", "--rule", "step", "--from", "0,0", given=given)[2]
    assert ("on a wall" in errors, "--floor 1" in errors) == (True, is_advised)


@pytest.mark.parametrize(
    ("flags", "given", "advice"),
    [
        ("--from 0,0 --to 0,2", b"010", "--floor 1"),
        ("--json", b"3 1 4\n2 0 0", "--floor 1 --pieces 2 --start-mark 3 --goal-mark 4"),
        ("", b"[[3, 1, 4]]", "--floor 1 --start-mark 3 --goal-mark 4"),
        ("", b"324", None),
        ("", b"S#G", None),
        ("--walls 1 --from 0,0 --to 0,2", b"010", None),
    ],
)
def test_no_path_among_digits_says_which_was_a_wall(flags, given, advice):
    said = f"jumpbfs: the digit 1 was read as a wall; if it is floor, give {advice}\n"
    status, _, errors = run(*f"path - --rule step {flags}".split(), given=given)
    assert (status, errors) == (1, said if advice else "")


def test_the_advice_on_digits_keeps_the_marks():
    line, given = "path - --rule step", b"3 1 4\n2 0 0"
    advice = run(*line.split(), given=given)[2].partition(" give ")[2]
    assert answer(f"{line} {advice}", given)["moves"] == 2


def test_costs_with_a_board(folder):
    Path("costs").write_text("123\n456\n")
    lines = printed("path - --costs costs --rule step", b"S#G\n...\n").splitlines()
    assert lines == ["4 moves from (0, 0) to (0, 2), at a cost of 18", "S # G", "1 2 3"]


def test_totals_beyond_32_bits_are_exact(folder):
    search, costs = "map --costs - --rule step --from 0,0", b"1 4000000000001 2\n"
    totals = [0, 4000000000001, 4000000000003]
    assert list(map(int, printed(search, costs).split())) == totals
    assert answer(search, costs) == {"distances": [totals]}


@pytest.mark.parametrize(
    ("cost", "table"),
    [("0.5", "0.0 0.5 1.0"), ("0.00125", "0.00000 0.00125 0.00250"), ("1e-9", "0.00e+00 1.00e-09")],
)
def test_a_table_has_the_decimals_that_it_needs(cost, table):
    assert printed(f"map --size 1x3 --rule step@{cost} --from 0,0").startswith(table)


@pytest.mark.parametrize(
    ("size", "axes", "corner"),
    [
        ("5x7", "all", 2),
        ("5x7", "rows", 7),
        ("5x7", "cols", 5),
        ("3x5x7", "all", 3),
        ("3x5x7", "rows", 9),
    ],
)
def test_wrap(size, axes, corner):
    search = "step --from 0,0" if size == "5x7" else "step3d --from 0,0,0"
    assert int(printed(f"map --size {size} --wrap {axes} --rule {search}").split()[-1]) == corner


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.csv", lambda name: np.loadtxt(name, delimiter=",").reshape(3, 2, 4)),
        ("a.json", lambda name: json.loads(Path(name).read_text())["distances"]),
        ("a.npy", np.load),
    ],
)
def test_layers_of_floats_are_saved_exactly(folder, name, read):
    printed(f"map --size 3x2x4 --rule step3d@0.1 --from 0,1,2 --max-cost 0.35 -o {name}")
    assert np.array_equal(
        read(name), jumpbfs.distances((3, 2, 4), "step3d@0.1", (0, 1, 2), max_cost=0.35)
    )


def test_a_route_through_layers():
    lines = printed("path --size 2x1x3 --rule leap:0,1+leap:1,0,1 --from 0,0,0 --to 1,0,1")
    assert lines.splitlines()[1:] == ["layer 0:", "S . .", "", "layer 1:", ". G ."]
    huge = printed("path --size 9999x9999x9999 --rule step3d --from 5,5,5 --to 6,5,5")
    assert huge.splitlines()[1:3] == ["layers 5 to 6, rows 3 to 7, columns 3 to 7:", "layer 5:"]


@pytest.mark.parametrize(("goal", "obstacle"), [((0, 2), "a wall"), ((1, 1), "a piece")])
def test_a_blocked_goal_is_named(goal, obstacle):
    said = (
        f"jumpbfs: the goal {goal} is blocked by {obstacle}; --open-ends lets a route end there\n"
    )
    arguments = "path", "-", "--rule", "step", "--to", "{},{}".format(*goal)
    assert run(*arguments, given=BOARD) == (1, b"no path\n", said)
    status, printed, _ = run(*arguments, "--open-ends", "--json", given=BOARD)
    assert (status, printed.endswith(b"%a]}\n" % list(goal))) == (0, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map - --costs - --rule step", "only one of"),
        ("map --size 2x2 --walls x --rule step", "FILE"),
        ("map - --rule step --floor . --start-mark A", "--start-mark"),
        ("map - --rule step --walls 9..1", "rising range"),
        ("map - --rule step --floor 0..0.5", "whole numbers, not '0..0.5'"),
        ("map - --rule step --walls 7,.5..1e3", "whole numbers, not '.5..1e3'"),
        ("map - --rule step --walls=-0.5..inf", "whole numbers, not '-0.5..inf'"),
        ("map huge.pgm --rule step", "too many pixels"),
        ("map - --rule octile --max-moves 2", "--max-cost"),
        ("map - --rule step --max-moves 2 --max-cost 2", "not allowed"),
        ("map - --rule step --max-cost nan", "a number from 0"),
        ("map --size 2x2x2x2 --rule step", "LAYERSxROWSxCOLS"),
        ("map --size 2x2x2 --rule step3d --from 0,0,0 -o a.png", "one layer"),
        ("map --costs - --rule step --from 0,0", "<stdin>: line 1"),
        ("map --costs a.csv --rule step --from 0,0 -o a.csv", "also an input"),
    ],
)
def test_bad_usage_gets_one_line(folder, line, cause):
    Path("a.csv").write_text("1,2\n")
    Path("huge.pgm").write_text("P5 10000 10000 255 ")
    status, output, errors = run(*line.split(), given=BOARD)
    assert (status, output, errors.count("\n")) == (2, b"", 1)
    assert cause in errors
