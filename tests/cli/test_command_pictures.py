"""What the pictures of `map` and `path` hold."""

import numpy as np
import pytest

import jumpbfs
from jumpbfs._cli import pictures
from jumpbfs._cli.options import run_command

HUGE = f"--size {10**18}x{10**9}"
FAR = 10**17 + 1


@pytest.fixture
def axes(folder, monkeypatch):
    """Runs a command, and returns the Axes that it drew on."""
    drawn, draw = [], pictures.Picture.draw
    monkeypatch.setattr(pictures.Picture, "draw", lambda it, ax: (drawn.append(ax), draw(it, ax)))

    def axes(line, status=0):
        assert run_command([*line.split(), "-o", "a.svg"]) == status
        return drawn.pop()

    return axes


def numbers(ax):
    """The number in each cell, by the row and column that the axes' labels give it."""
    left, top = (
        int(label.get_text()) - int(label.get_position()[i])
        for i, label in enumerate([ax.get_xticklabels()[-1], ax.get_yticklabels()[0]])
    )
    places = ((text.get_position(), int(text.get_text())) for text in ax.texts)
    return {(top + int(y), left + int(x)): number for (x, y), number in places}


def test_a_failed_path_marks_its_goal(axes):
    ax = axes("path --size 4x5 --rule bishop --from 0,0 --to 2,3", status=1)
    assert ax.get_legend().get_texts()[-1].get_text() == "goal"
    assert ax.lines[-1].get_xydata().tolist() == [[3, 2]]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("map --max-moves 2", 0),
        ("map --max-cost 2 --reverse", 0),
        (f"path --to {FAR + 4},2", 0),
        (f"path --to {FAR + 9},2 --max-moves 2", 1),
        ("path --to 0,0 --max-moves 2", 1),
    ],
)
def test_a_window_on_a_huge_board_keeps_its_coordinates(axes, line, status):
    ax = axes(f"{line} {HUGE} --rule knight --from {FAR},2", status)
    cells, moves = jumpbfs.reachable((10**18, 10**9), "knight", (FAR, 2), max_moves=2)
    assert numbers(ax) == dict(zip(map(tuple, cells.tolist()), moves.tolist(), strict=True))


@pytest.mark.parametrize(
    ("rule", "hexagons"), [("hex", 12), ("HEX-HOP", 12), ("hex@2", 12), ("king", 0)]
)
def test_hex_rules_are_drawn_on_hexagons(axes, rule, hexagons):
    ax = axes(f"map --size 3x4 --rule {rule} --from 0,0")
    assert sum(len(collection.get_paths()) for collection in ax.collections) == hexagons


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize("limit", [1, 2])  # The window's corner has each parity.
def test_offset_hexagons_are_drawn_beside_their_neighbours(axes, layout, limit):
    ax = axes(f"map {HUGE} --rule hex-{layout}@1 --from {FAR},50 --max-moves {limit}")
    places = {"0": [], "1": [], "2": []}
    for text in ax.texts:
        places[text.get_text()].append(np.multiply(text.get_position(), (1, ax.get_aspect())))
    gaps = np.hypot(*np.subtract(places["1"], places["0"]).T)
    assert gaps.tolist() == pytest.approx([gaps[0]] * 6)


def test_a_window_holds_all_that_a_float_limit_buys(axes):
    ax = axes(f"map {HUGE} --rule leap:0,5@0.1 --from 0,0 --max-cost 0.3")
    assert len(ax.texts) == 4


def test_the_true_start_is_marked_among_free_moves(axes):
    ax = axes("map --size 3x4 --rule leap:0,1@0+leap:1,0 --from 1,2")
    assert np.array_equal(ax.lines[-1].get_xydata(), [[2, 1]])
    assert ax.child_axes[0].get_ylabel() == "cost"
