"""What each command prints and saves, away from a terminal."""

import io
import json
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from judging import ANSWER, CASE, run

import jumpbfs

BOARD, STEP_MAP = b"S.#.\n.o#G\n....\n", [[0, 1, -1, 7], [1, -1, -1, 6], [2, 3, 4, 5]]


def printed(line, given=BOARD, status=0):
    result = run(*shlex.split(line), given=given)
    assert (result[0], result[2]) == (status, "")
    return result[1].decode()


def test_each_file_has_its_own_format(folder):
    Path("a.txt").write_bytes(CASE)
    Path("b").write_bytes(b"Input\n4 1\n1 1\n")
    note = "jumpbfs: b: skipped 1 title line: 'Input'\n"
    assert run("a.txt", "b", "-", given=CASE) == (0, ANSWER + b"3\n" + ANSWER, note)


def test_map_path_and_count(backend):
    options = f"- --rule step --backend {backend}"
    assert printed(f"map {options}") == "0 1 # 7\n1 o # 6\n2 3 4 5\n"
    assert (
        printed(f"path {options}") == "6 moves from (0, 0) to (1, 3)\nS . # .\n1 o # G\n2 3 4 5\n"
    )
    assert printed(f"count {options} --from 0,0 --from 2,3 --max-moves 1") == "6\n"


def test_json():
    assert json.loads(printed("map - --rule step --json")) == {"distances": STEP_MAP}
    reverse = printed("map --size 1x3 --rule leap:0,1 --from 0,1 --reverse --json")
    assert json.loads(reverse) == {"distances": [[1, 0, -1]]}
    path = json.loads(printed("path - --rule rook --to 2,3 --json"))
    assert path == {"moves": 2, "path": [[0, 0], [2, 0], [2, 3]]}


def test_closest():
    walled = "path - --rule step@2 --closest"
    assert printed(walled, b"S.#G", 1) == (
        "1 move from (0, 0) to (0, 1), at a cost of 2; the goal (0, 3) was not reached\nS 1 # .\n"
    )
    for given, status, moves in [(b"S.#G", 1, 1), (b"S..G", 0, 3)]:
        answer = json.loads(printed(f"{walled} --json", given, status))
        assert (answer["moves"], answer["reached"]) == (moves, not status)


def test_offset_hexagons_have_a_diagram_for_each_parity():
    lines = [line.split("   ")[0] for line in printed("rules hex-odd-r").splitlines()]
    assert (lines[2], lines[8]) == ("From an even row:", "From an odd row:")
    assert (lines[4:7], lines[10:13]) == (["* * .", "* S *", "* * ."], [". * *", "* S *", ". * *"])


def test_no_path():
    assert printed("path - --rule step --max-moves 5", status=1) == "no path within 5 moves\n"
    nothing = json.loads(printed("path - --rule elephant --json", status=1))
    assert nothing == {"moves": None, "path": None}


def test_a_route_on_a_huge_board_is_cropped():
    lines = printed("path --size 999999x999999 --rule knight --from 9,9 --to 10,11 --max-moves 3")
    assert lines.splitlines()[1:5] == [
        "rows 7 to 12, columns 7 to 13:",
        *[". . . . . . ."] * 2,
        ". . S . . . .",
    ]


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.csv", lambda name: np.loadtxt(name, int, delimiter=",").tolist()),
        ("a.JSON", lambda name: json.loads(Path(name).read_text())["distances"]),
        ("a.npy", lambda name: np.load(name).tolist()),
    ],
)
def test_saved_maps(folder, name, read):
    assert printed(f"map - --rule step -o {name}") == ""
    assert read(name) == STEP_MAP


def test_a_map_of_many_blocks_is_valid_json():
    found = json.loads(printed("map --size 700x500 --rule knight --from 3,4 --json"))["distances"]
    assert found == jumpbfs.distances((700, 500), "knight", (3, 4)).tolist()


def test_saved_pictures(folder):
    printed("map - --rule step -o a.png")
    printed("path - --rule step -o a.svg")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "step: 6 moves" in Path("a.svg").read_text()


def test_pictures_without_matplotlib(folder):
    code = "import sys, jumpbfs.__main__ as m; sys.modules['matplotlib'] = None; exit(m._main())"
    arguments = ["map", "-", "--rule", "step", "-o", "a.png"]
    status, _, errors = run(*arguments, given=BOARD, command=[sys.executable, "-c", code])
    assert (status, list(folder.iterdir())) == (2, [])
    assert "pip install" in errors


def test_rules():
    names = [line.split()[0] for line in printed("rules").split("\n\n")[0].splitlines()]
    assert len({jumpbfs.Rule.parse(name) for name in names}) == 25
    assert printed("rules leap:0,99").endswith("Leap((0, 99))\n")


def test_a_3d_rule_is_drawn_layer_by_layer():
    lines = printed("rules leap:0,1+leap:2,0,-1@2.5").splitlines()[2:]
    assert [line[:18].rstrip() for line in lines] == [
        *["the start's layer:", ". S *", "", "layer +2:", "* . ."],
        *["", "The cost of each m", ""],
        *["the start's layer:", "  .   S   1", "", "layer +2:", "2.5   .   ."],
    ]
    assert printed("rules knight@3").endswith("Each move costs 3.\n")


def test_generate(backend):
    def boards(options):
        text = printed(f"generate {options}").encode()
        return list(getattr(jumpbfs, backend).read_boards(io.BytesIO(text)))

    assert (
        printed("generate --seed 1") == printed("generate --seed 1") != printed("generate --seed 2")
    )
    sides = [board.shape for board in boards("--cases 60 --seed 1")]
    assert (len(sides), np.min(sides) >= 5, np.max(sides) <= 100) == (60, True, True)
    deep, random = (
        boards(f"--size 60x90 --seed 1 --kind {kind}")[0] for kind in ("deep", "random")
    )
    assert deep.shape == random.shape == (60, 90)
    assert jumpbfs.count_reachable(deep, "hop2") > 300 > jumpbfs.count_reachable(random, "hop2")


def test_bench():
    assert printed("bench -", CASE * 50).endswith("the answers agree\n")
    assert "1 knight case" in printed("bench -", b"8 9\n1 1\n")


def test_bench_reports_a_disagreement():
    code = (
        "import jumpbfs.__main__ as m, jumpbfs._backends.pure as pure\n"
        "pure.Checkers.answer = lambda *_: None\nexit(m._main())"
    )
    status, output, _ = run("bench", "-", given=CASE, command=[sys.executable, "-c", code])
    assert (status, output.endswith(b"the answers DIFFER\n")) == (1, True)


@pytest.mark.parametrize("command", ["solve", "map", "path", "count", "rules", "generate", "bench"])
def test_the_example_in_the_help_runs(folder, command):
    Path("input.txt").write_bytes(CASE)
    example = printed(f"{command} --help").split("example:\n  jumpbfs ")[1]
    assert printed(example.replace("< ", ""))


def test_version():
    assert printed("--version") == f"jumpbfs {jumpbfs.__version__}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--format chess", "invalid choice"),
        ("--fast", "unexpected '--fast'"),
        ("mpa - --rule step", "no command or file is called 'mpa'; did you mean map?"),
        ("map --rule step", "a FILE, --size or --costs"),
        ("map --size 3 --rule step", "ROWSxCOLS"),
        ("map - --rule step --from a1", "ROW,COL"),
        ("map - --rule rock", "closest name is 'rook'"),
        ("map - --rule step --from 0,2", "on a wall"),
        ("map - --rule step -o a.gif", ".csv, .json, .npy, .tif, .tiff, .png, .svg"),
        ("path --size 2x3 --rule step --from 0,0", "no goal"),
        ("generate --size 99999x99999", "too many cells"),
    ],
)
def test_bad_usage_gets_one_line(folder, line, cause):
    status, output, errors = run(*line.split(), given=BOARD)
    assert (status, output, errors.count("\n")) == (2, b"", 1)
    assert cause in errors


@pytest.mark.parametrize("text", ["\033[2J\r", "x" * 50_000], ids=["controls", "long"])
@pytest.mark.parametrize(
    "line", ["{}.txt", "--format {}", "generate --seed {}", "generate -o {}/a", "scenarios -"]
)
def test_a_message_shows_the_users_text_short_and_plain(folder, line, text):
    arguments = [word.format(text) for word in line.split()]
    status, _, errors = run(*arguments, given=f"0\t{text.strip()}\t0\t0\t0\t0\t0".encode())
    assert (status, errors[:-1].isprintable(), len(errors) < 900) == (2, True, True)


def test_a_heading_shows_a_rule_short_and_plain(folder):
    rule = "step\f\r+" * 999 + "knight"
    heading = run("rules", rule)[1].decode().split("\n")[0]
    assert (heading.isprintable(), len(heading) < 80) == (True, True)
    assert run("map", "-", "--rule", rule, "-o", "a.svg", given=BOARD)[0] == 0
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
