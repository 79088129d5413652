"""What `plot` puts on the Axes."""

import io
import typing
from itertools import permutations

import matplotlib
import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import jumpbfs
from jumpbfs._draw.shades import WALL_SHADE, shrink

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
    assert ax.child_axes[0].get_ylabel() == "distance"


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
        (np.full((3, 6), np.nan), None, "holds nan"),
        (np.zeros((3, 6), int), [(0, 0), (5, 2)], "off the board"),
    ],
)
def test_bad_arguments(distances, path, words):
    with pytest.raises(jumpbfs.JumpBFSError, match=words):
        jumpbfs.plot(BOARD, distances, path=path)


def test_a_3d_board_asks_for_one_layer():
    with pytest.raises(jumpbfs.JumpBFSError, match="one layer"):
        jumpbfs.plot((2, 2, 2), np.zeros((2, 2, 2), int))


@pytest.mark.parametrize(
    ("board", "found", "label", "texts"),
    [
        ((1, 3), np.array([[0, 127, -1]], np.int8), "distance", ["0", "127"]),
        ((1, 3), np.array([[0, 255, 1]], np.uint8), "distance", ["0", "255", "1"]),
        ((1, 2), np.array([[0, 2**40]]), "distance", ["0", str(2**40)]),
        ((1, 3), np.array([[0, 2**0.5, -1]], np.float32), "cost", ["0.00", "1.41"]),
        (jumpbfs.Board(costs=[[3, 4]]), np.array([[0, 4]]), "cost", ["0", "4"]),
    ],
)
def test_each_kind_of_map(board, found, label, texts):
    ax = jumpbfs.plot(board, found, ax=Figure().add_subplot())
    assert [text.get_text() for text in ax.texts] == texts
    assert ax.child_axes[0].get_ylabel() == label


@pytest.mark.parametrize(
    ("cells", "costs", "start", "path"),
    [
        (["...."], [[0, 1, 0, 0]], (0, 1), None),
        ([".S.."], [[0, 0, 0, 0]], None, None),
        (["...."], [[0, 0, 0, 0]], (0, 1), [(0, 1)]),
    ],
)
def test_free_cells_are_not_starts(cells, costs, start, path):
    ax = drawn(jumpbfs.Board(cells, costs=costs), start=start, path=path)
    assert ax.lines[-1].get_xydata().tolist() == [[1, 0]]


def marked(ax):
    """The cells of the start marks and of the goal marks."""
    marks = {line.get_marker(): line.get_xydata()[:, ::-1].tolist() for line in ax.lines}
    return marks["s"], marks["D"]


@pytest.mark.parametrize("costs", [None, [[1, 2, 0, 0]]])
@pytest.mark.parametrize("reverse", [False, True])
def test_a_route_is_marked_in_the_order_travelled(reverse, costs):
    board = jumpbfs.Board((1, 4), costs=costs)
    found = jumpbfs.routes(board, "step", (0, 3 * reverse), reverse=reverse)
    path = found.path((0, 3 - 3 * reverse))
    ax = jumpbfs.plot(board, found.distances, path=path, ax=Figure().add_subplot())
    assert marked(ax) == ([[0, 0]], [[0, 3]])


def test_the_line_breaks_at_a_wrap_and_at_a_link():
    board = jumpbfs.Board((3, 9), wrap=(False, True), links=[((0, 8), (2, 5))])
    ax = drawn(board, start=(0, 0), path=[(0, 0), (0, 8), (2, 5), (2, 4)])
    gap = (np.nan, np.nan)
    expected = [(0, 0), (-0.5, 0), gap, (8.5, 0), (8, 0), gap, (5, 2), (4, 2)]
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), expected)


def test_free_links_make_no_starts_and_near_ones_no_breaks():
    board = jumpbfs.Board((1, 4), links=[((0, 0), (0, 1), 0), ((0, 1), (0, 2), 0)])
    assert drawn(board, start=(0, 0)).lines[-1].get_xydata().tolist() == [[0, 0]]
    ax = drawn(board, start=(0, 0), path=[(0, col) for col in range(4)])
    assert (marked(ax), keys_of(ax)) == (([[0, 0]], [[0, 3]]), ["route", "start", "goal"])
    assert ax.lines[0].get_xydata().tolist() == [[col, 0] for col in range(4)]


def test_what_is_no_map_is_told_what_to_give():
    with pytest.raises(TypeError, match=r"numpy\.where"):
        jumpbfs.plot("S.", [[True, False]])
    with pytest.raises(TypeError, match=r"\.distances"):
        jumpbfs.plot("S.", jumpbfs.routes("S.", "step"))


def test_hexagons_are_regular_and_each_row_is_half_a_cell_further_right():
    ax = drawn((3, 4), "hex", (0, 0), hexagons=True, path=[(0, 0), (1, 0), (2, 0)])
    corners = np.array([path.vertices[:6] for path in ax.collections[0].get_paths()])
    centres = [(col + row / 2, row) for row in range(3) for col in range(4)]
    np.testing.assert_allclose(corners.mean(axis=1), centres, atol=1e-9)
    on_screen = ax.transData.transform(corners[0])
    sides = np.linalg.norm(on_screen - np.roll(on_screen, 1, axis=0), axis=1)
    np.testing.assert_allclose(sides, sides[0])
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [0.5, 1], [1, 2]]


def test_many_hexagons_are_one_slanted_image():
    ax = drawn((300, 400), "hex", (0, 0), hexagons=True)
    assert not ax.collections
    placed = ax.images[0].get_transform() - ax.transData
    np.testing.assert_allclose(placed.transform((7, 100)), (57, 100))


def test_shrinking_keeps_a_thin_wall_but_not_scattered_ones():
    walls = np.random.default_rng(0).random((400, 400)) < 0.1
    assert (shrink(np.where(walls, WALL_SHADE, 0), 20, 20) == 0).all()
    walls = np.zeros((400, 400), bool)
    walls[107], walls[:, 250:253] = True, True
    expected = np.zeros((20, 20), bool)
    expected[5] = expected[:, 12] = True
    assert np.array_equal(shrink(np.where(walls, WALL_SHADE, 0), 20, 20) == WALL_SHADE, expected)


@pytest.mark.parametrize("hexagons", [False, True])
def test_the_users_settings_do_not_change_what_is_where(hexagons):
    def pixels():
        ax = drawn(BOARD, path=jumpbfs.shortest_path(BOARD, "step"), hexagons=hexagons)
        ax.figure.savefig(picture := io.BytesIO(), format="raw")
        return picture.getvalue()

    image = {"origin": "lower", "aspect": "auto", "interpolation": "bicubic", "cmap": "gray"}
    others = {"axes.grid": True, "lines.linestyle": ":", "lines.marker": "x"}
    with matplotlib.rc_context({f"image.{name}": image[name] for name in image} | others):
        unusual = pixels()
    assert unusual == pixels()


def test_its_hints_resolve():
    hints = typing.get_type_hints(jumpbfs.plot)
    assert (hints["ax"], hints["return"]) == (Axes | None, Axes)


def test_ctrl_c_while_matplotlib_loads_is_not_its_absence(monkeypatch):
    def interrupted(_name):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr("jumpbfs._optional.import_module", interrupted)
    with pytest.raises(KeyboardInterrupt):
        jumpbfs.plot((1, 1), [[0]])


def keys_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_a_board_needs_no_map():
    ax = jumpbfs.plot(BOARD, ax=Figure().add_subplot())
    assert keys_of(ax) == ["wall", "piece", "start", "goal"]
    assert (marked(ax), ax.child_axes, len(ax.texts)) == (([[0, 0]], [[1, 3]]), [], 0)
    ax = jumpbfs.plot((2, 2), path=[(1, 1), (0, 1)], ax=Figure().add_subplot())
    assert marked(ax) == ([[1, 1]], [[0, 1]])
    with pytest.raises(jumpbfs.JumpBFSError, match="too large to draw"):
        jumpbfs.plot((10**9, 10**9))


@pytest.mark.parametrize("dearest", [9, 10**7])
@pytest.mark.parametrize("has_map", [False, True])
def test_terrain_shows_wherever_there_is_no_distance(dearest, has_map):
    board = jumpbfs.Board(costs=[[1, 1, 0, 1, 3, dearest, np.inf]])
    found = jumpbfs.distances(board, "step", (0, 0), max_cost=0) if has_map else None
    ax = jumpbfs.plot(board, found, ax=Figure().add_subplot())
    ax.figure.draw_without_rendering()
    brightness = ax.images[0].get_array()[0, 2:, :3].sum(axis=1, dtype=int)
    assert (np.diff(brightness) < -10).all()
    assert ax.child_axes[0].get_ylabel() == ("cost" if has_map else "cell's cost")
    assert ("cell of cost 0" in keys_of(ax)) == has_map
    assert [len(frames.get_paths()) for frames in ax.collections] == [1] * has_map


def test_large_totals_get_the_whole_range_of_colours():
    small, large = (
        jumpbfs.plot((1, 4), [[least, least + 1, least + 2, -1]], ax=Figure().add_subplot())
        for least in (0, 10**6)
    )
    assert np.array_equal(small.images[0].get_array(), large.images[0].get_array())


def test_no_other_axes_hides_a_legend():
    figure = Figure((9, 6))
    axes = figure.subplots(2, 3)
    for ax in axes.flat:
        jumpbfs.plot(BOARD, jumpbfs.distances(BOARD, "step"), path=[(0, 0), (0, 1)], ax=ax)
    figure.draw_without_rendering()
    for ax, other in permutations(axes.flat, 2):
        for part in (ax.get_legend(), ax.child_axes[0]):
            assert not part.get_tightbbox().overlaps(other.get_window_extent())


@pytest.mark.parametrize("barrier", [np.s_[7, 9], np.s_[:, 20], np.s_[:, 10::10]])
@pytest.mark.parametrize("cost", [10**6, 1e30])
def test_a_barrier_leaves_colours_for_the_other_distances(barrier, cost):
    costs = np.ones((30, 40), type(cost))
    costs[barrier] = cost
    ax = drawn(jumpbfs.Board(costs=costs), start=(0, 0))
    pixels = ax.images[0].get_array()
    assert len({tuple(pixel) for pixel in pixels[:, 0]}) > 20
    assert max(ax.child_axes[0].get_yticks()) >= cost


def test_many_starts_do_not_hide_the_map():
    starts = np.random.default_rng(1).integers(400, size=(200, 2))
    few, many = (drawn((400, 400), start=cells).lines[-1] for cells in (starts[:3], starts))
    assert few.get_markersize() == 8 > 2.5 * many.get_markersize()


def test_the_legend_has_only_costs_that_show():
    costs = np.full((200, 200), 2)
    costs[0, 1], costs[-1], costs[-1, -1] = 90, 3, 10**6
    found = jumpbfs.distances(board := jumpbfs.Board(costs=costs), "step", (0, 0), max_cost=150)
    keys = jumpbfs.plot(board, found, ax=Figure().add_subplot()).get_legend().get_texts()
    assert [key.get_text() for key in keys] == ["cell of cost 2", "cell of cost 3", "start"]


def test_the_corners_of_a_smoothed_route_are_marked():
    route = [(0, 0), (20, 70), (99, 99)]
    ax = jumpbfs.plot((100, 100), path=route, ax=Figure().add_subplot())
    assert (ax.lines[1].get_marker(), ax.lines[1].get_xydata().tolist()) == ("o", [[70, 20]])


def test_an_unknown_layout_of_hexagons():
    with pytest.raises(jumpbfs.JumpBFSError, match="'odd-r'"):
        jumpbfs.plot((2, 2), hexagons="hex-odd-r")
