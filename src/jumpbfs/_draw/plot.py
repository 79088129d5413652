"""A distance map as a Matplotlib picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._board.coordinates import as_cells, check_on_board
from .._errors import JumpBFSError
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._values import UNREACHABLE
from .shades import PIECE_SHADE, WALL_SHADE, shade, shrink

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from .._types import BoardLike, CellsArray, CellsLike, MapArray

_GROUND = {
    WALL_SHADE: ("wall", "#2b2b2b"),
    PIECE_SHADE: ("piece", "#b5b5b5"),
    UNREACHABLE: ("out of reach", "#ffffff"),
}
_ROUTE = "#e8590c"
_MOST_PIXELS = 1200  # along a side; a larger map is shrunk first, which keeps drawing quick
_MOST_START_MARKS = 2000
_SMALLEST_FONT = 5.5  # points
_LONGEST_SQUARE_RATIO = 8  # a thinner board is stretched


def require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "pictures need Matplotlib: run `pip install matplotlib`, "
            "or `pip install '.[plot]'` in the source folder"
        ) from error


def figure_size(rows: int, cols: int) -> tuple[float, float]:
    return 7.5, min(max(6 * rows / cols, 2), 6.5)


def plot(
    board: BoardLike, distances: ArrayLike, *, path: CellsLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a map from `distances()`, and a route from `shortest_path()`. Returns the Axes.

    Needs Matplotlib. Numbers are written in the cells while they fit, and a map of more than 1,200
    cells a side is shrunk. Time and memory are linear in the cells.
    """
    require_matplotlib()
    array, shape = as_board(board)
    found = np.asarray(distances)
    if found.dtype.kind not in "iu":
        raise TypeError(f"distances must be integers, not {found.dtype}")
    if found.shape != shape:
        raise JumpBFSError(f"distances has shape {found.shape}, but the board has {shape}")
    if found.min() < UNREACHABLE:
        raise JumpBFSError(f"distances holds {found.min()}; the least there can be is -1")
    if array is not None:
        check_values(array)
    route = as_cells([] if path is None else path, "path cell", 2)
    check_on_board(route, "path cell", shape)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=figure_size(*shape), layout="constrained").add_subplot()

    shades = shade(None if array is None else as_bytes(array), found)
    keys = _draw_cells(ax, shades)
    box = ax.get_window_extent()
    cell_size = min(box.width / shape[1], box.height / shape[0]) * 72 / ax.figure.dpi
    has_numbers = _draw_numbers(ax, shades, cell_size)
    keys += _draw_marks(ax, shades, route, cell_size, has_numbers)
    below = ax.transAxes + _points_down(ax, 34)
    ax.legend(
        handles=keys,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=len(keys) or 1,
        frameon=False,
        fontsize="small",
    )
    return ax


plot.__module__ = "jumpbfs"


def _points_down(ax: Axes, points: float) -> Any:
    from matplotlib.transforms import ScaledTranslation

    return ScaledTranslation(0, -points / 72, ax.figure.dpi_scale_trans)


def _draw_cells(ax: Axes, shades: MapArray) -> list[Any]:
    from matplotlib import cm, colormaps, colors, patches, ticker

    rows, cols = shades.shape
    down, across = -(-rows // _MOST_PIXELS), -(-cols // _MOST_PIXELS)
    small = shrink(shades, down, across)
    # Viridis, less its darkest end, which would pass for a wall.
    scale = colors.ListedColormap(colormaps["viridis"](np.linspace(0.18, 1, 256)))
    mapping = cm.ScalarMappable(colors.Normalize(0, max(int(shades.max()), 1)), scale)
    pixels = mapping.to_rgba(small, bytes=True)
    keys = []
    for value, (name, colour) in _GROUND.items():
        if (is_here := small == value).any():
            pixels[is_here] = np.multiply(colors.to_rgba(colour), 255)
            keys.append(patches.Patch(facecolor=colour, edgecolor="grey", label=name))
    is_thin = max(rows, cols) > _LONGEST_SQUARE_RATIO * min(rows, cols) and max(rows, cols) > 40
    extent = (-0.5, small.shape[1] * across - 0.5, small.shape[0] * down - 0.5, -0.5)
    ax.imshow(pixels, extent=extent, aspect="auto" if is_thin else "equal")
    ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), xlabel="column", ylabel="row")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(ticker.MaxNLocator("auto", integer=True, min_n_ticks=1))
    bar = ax.inset_axes((1.03, 0, 0.03 * max(1, min(rows / cols, _LONGEST_SQUARE_RATIO)), 1))
    ticks = ticker.MaxNLocator("auto", integer=True)
    ax.figure.colorbar(mapping, cax=bar, label="moves", ticks=ticks)
    return keys


def _draw_numbers(ax: Axes, shades: MapArray, cell_size: float) -> bool:
    most = int(shades.max())
    font = min(cell_size / (0.7 * len(str(most)) + 0.6), 12)
    if font < _SMALLEST_FONT:
        return False
    for row, col in np.argwhere(shades >= 0).tolist():
        ink = "white" if shades[row, col] <= 0.4 * most else "black"
        text = str(shades[row, col])
        ax.text(
            col, row, text, color=ink, fontsize=font, ha="center", va="center_baseline", zorder=5
        )
    return True


def _draw_marks(
    ax: Axes, shades: MapArray, route: CellsArray, cell_size: float, has_numbers: bool
) -> list[Any]:
    from matplotlib.lines import Line2D
    from matplotlib.patheffects import withStroke

    keys = []
    size = min(max(0.75 * cell_size, 8), 26)

    def mark(cells: CellsArray, name: str, marker: str) -> None:
        style: dict[str, Any] = {"marker": marker, "linestyle": "", "color": _ROUTE}
        ax.plot(*cells.T[::-1], markersize=size, markeredgecolor="white", zorder=4, **style)
        keys.append(Line2D([], [], label=name, **style))

    if len(route):
        outline = [withStroke(linewidth=3.5, foreground="white")]
        ax.plot(*route.T[::-1], color=_ROUTE, linewidth=2, path_effects=outline, zorder=3)
        keys.append(Line2D([], [], color=_ROUTE, label="route"))
        if has_numbers:
            ax.plot(*route[1:-1].T[::-1], "o", color=_ROUTE, markersize=0.8 * size, zorder=4)
    is_start = shades == 0
    if 0 < np.count_nonzero(is_start) <= _MOST_START_MARKS:
        mark(np.argwhere(is_start), "start", "s")
    if len(route) > 1:
        mark(route[-1:], "goal", "D")
    return keys
