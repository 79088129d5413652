"""What `plot` puts on the Axes."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import jumpbfs

BOARD = ["S.#.#.", ".o#G#.", "....#."]


def drawn(board, rule="step", start=None, **options):
    ax = Figure().add_subplot()
    assert jumpbfs.plot(board, jumpbfs.distances(board, rule, start), ax=ax, **options) is ax
    ax.figure.draw_without_rendering()
    return ax


def test_everything_is_told_apart():
    path = jumpbfs.shortest_path(BOARD, "step")
    ax = drawn(BOARD, path=path)
    pixels = ax.images[0].get_array()
    assert len({tuple(pixels[cell]) for cell in [(0, 0), (0, 2), (1, 1), (0, 5), (0, 3)]}) == 5
    keys = [text.get_text() for text in ax.get_legend().get_texts()]
    assert keys == ["wall", "piece", "out of reach", "route", "start", "goal"]
    assert ax.lines[0].get_xydata().tolist() == [[col, row] for row, col in path]
    assert ax.child_axes[0].get_ylabel() == "moves"


def test_numbers_stand_in_their_cells_while_they_fit():
    numbers = {text.get_position(): text.get_text() for text in drawn(BOARD).texts}
    assert (len(numbers), numbers[3, 0], numbers[0, 2]) == (9, "7", "2")
    assert not drawn((90, 100), start=(0, 0)).texts


def test_a_large_map_is_shrunk_but_keeps_its_coordinates():
    ax = drawn((1300, 2500), "knight", (5, 7))
    assert max(ax.images[0].get_array().shape) <= 1200
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 2499.5), (1299.5, -0.5))


def test_it_makes_its_own_axes():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    assert jumpbfs.plot((1, 1), [[0]]) is pyplot.gca()
    pyplot.close()


@pytest.mark.parametrize(
    ("distances", "path", "words"),
    [
        (np.zeros((6, 3), int), None, "shape"),
        (np.full((3, 6), -2), None, "holds -2"),
        (np.zeros((3, 6), int), [(0, 0), (5, 2)], "off the board"),
    ],
)
def test_bad_arguments(distances, path, words):
    with pytest.raises(jumpbfs.JumpBFSError, match=words):
        jumpbfs.plot(BOARD, distances, path=path)
