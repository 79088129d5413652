"""Drawing with Matplotlib. Import this only after `require_matplotlib`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import cm, colors, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D, ScaledTranslation
from numpy.typing import NDArray

from .._types import CellsArray
from .._values import UNREACHABLE
from .geometry import Geometry
from .line import linked_moves, route_line
from .scales import bar_ticks, distance_scale, terrain_scale
from .shades import PIECE_SHADE, WALL_SHADE, Shades, number_format, shrink

_GROUND = {
    WALL_SHADE: ("wall", "#2b2b2b"),
    PIECE_SHADE: ("piece", "#a3b1c2"),
    UNREACHABLE: ("out of reach", "#ffffff"),
}
# The room in points for a key, for a row of keys, for the column numbers and for the colour bar.
_KEY_WIDTH, _KEY_HEIGHT, _LABEL_HEIGHT, _BAR_WIDTH = 75, 13, 10, 60
_ROUTE = "#e8590c"
_OUTLINE = "#d0d0d0"
_MOST_PIXELS = 1200  # along a side; a larger map is shrunk first, which keeps drawing quick
_MOST_HEXAGONS = 12_000  # more are too small to have a shape, and are drawn as an image
_SEEN = 0.0005, 0.9995  # of the cells by cost; those beyond are too few to be seen
_MOST_MARKS = 2000
_MARKS_ROOM = 40  # points, along a side of the square that the marks of one kind would fill
_LONG_LEG = 20  # points; a route of longer ones, such as a smoothed one, has its cells marked
_LABEL_ROOM = 50  # characters, side by side under the picture
_SMALLEST_FONT = 5.5  # points
_LONGEST_SQUARE_RATIO = 8  # a thinner board is stretched
_FRAME = 0.14  # of a cell's width


@dataclass(frozen=True)
class Picture:
    """What to draw. Cells count from `corner`, which is where the picture lies on its board."""

    shades: Shades
    measure: str | None  # what the distances count, if there is a map
    starts: CellsArray
    goals: CellsArray
    route: CellsArray
    geometry: Geometry
    costs: NDArray[Any] | None = None
    wrap: tuple[bool, ...] = (False, False)
    links: NDArray[Any] | None = None
    corner: tuple[int, ...] = (0, 0)

    @property
    def _extent(self) -> tuple[float, float]:
        return self.geometry.width, self.geometry.height

    @property
    def figure_size(self) -> tuple[float, float]:
        width, height = self._extent
        return 7.5, min(max(6 * height / width, 2), 6.5)

    def draw(self, ax: Axes) -> None:
        costs = np.empty(0) if self.costs is None else self.costs[self.shades != WALL_SHADE]
        distances, terrain = distance_scale(self.shades), terrain_scale(costs)
        keys, shown_costs = self._draw_cells(ax, distances, terrain)
        self._draw_axes(ax)
        if self.measure:
            self._draw_colour_bar(ax, distances, self.measure, self.shades)
        elif terrain:
            self._draw_colour_bar(ax, terrain, "cell's cost", costs)
        # The marks are not drawn yet, since their size follows from the room that is left.
        most_keys = len(keys) + 3 + 2 * bool(self.measure and len(shown_costs))
        columns = _make_room(ax, most_keys, has_bar=bool(self.measure or terrain))
        box, (width, height) = ax.get_window_extent(), self._extent
        cell_size = min(box.width / width, box.height / height) * 72 / ax.figure.dpi
        has_numbers = self._draw_numbers(ax, distances, cell_size)
        if terrain and self.measure and len(shown_costs):
            if has_numbers:
                self._draw_frames(ax, terrain, cell_size)
                shown_costs = costs
            ends = np.unique(np.quantile(shown_costs.astype(float), _SEEN, method="nearest"))
            for cost, colour in zip(ends, terrain.to_rgba(ends), strict=True):
                keys.append(_key(f"cell of cost {cost:.4g}", colour))
        self._draw_legend(ax, keys + self._draw_marks(ax, cell_size, has_numbers), columns)

    def _draw_legend(self, ax: Axes, keys: list[Artist], most_columns: int) -> None:
        if not keys:
            return
        points_below = 4 if self.geometry.has_hexagons else 34  # with room for column numbers
        below = ScaledTranslation(0, -points_below / 72, ax.figure.dpi_scale_trans)
        rows = _parts(len(keys), most_columns)
        ax.legend(
            handles=keys,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=ax.transAxes + below,
            ncols=_parts(len(keys), rows),
            frameon=False,
            fontsize="small",
            handlelength=1.2,
            columnspacing=1,
        )

    def _draw_cells(
        self, ax: Axes, scale: cm.ScalarMappable, terrain: cm.ScalarMappable | None
    ) -> tuple[list[Artist], NDArray[Any]]:
        """Returns the keys of the ground, and the costs that show on cells with no distance."""
        has_polygons = self.geometry.has_hexagons and self.shades.size <= _MOST_HEXAGONS
        rows, cols = self.shades.shape
        down, across = (1 if has_polygons else _parts(side, _MOST_PIXELS) for side in (rows, cols))
        small = shrink(self.shades, down, across)
        pixels = scale.to_rgba(small, bytes=True)
        keys: list[Artist] = []
        for value, (name, colour) in _GROUND.items():
            if (is_here := small == value).any():
                pixels[is_here] = np.multiply(colors.to_rgba(colour), 255)
                if value != UNREACHABLE or (self.measure and not terrain):
                    keys.append(_key(name, colour))
        costs = np.empty(0)
        if terrain and self.costs is not None and (is_bare := small == UNREACHABLE).any():
            costs = self.costs[::down, ::across][is_bare].astype(float)
            pixels[is_bare] = terrain.to_rgba(costs, bytes=True)
        if has_polygons:
            self._draw_hexagons(ax, pixels)
        else:
            extent = (-0.5, small.shape[1] * across - 0.5, small.shape[0] * down - 0.5, -0.5)
            self._draw_image(ax, pixels, extent)
        return keys, costs

    def _draw_frames(self, ax: Axes, terrain: cm.ScalarMappable, cell_size: float) -> None:
        """Within a range, a frame round each distance shows the terrain that it covers."""
        if self.costs is None:
            return
        is_reached, outline = self.shades >= 0, self.geometry.outline
        frames = PolyCollection(
            list(self.geometry.places(np.argwhere(is_reached))[:, None] + (1 - _FRAME) * outline),
            facecolors="none",
            edgecolors=terrain.to_rgba(self.costs[is_reached].astype(float)),
            linewidths=_FRAME * cell_size + 1,  # The overlap leaves no hairline of the map.
            joinstyle="miter",
        )
        ax.add_collection(frames, autolim=False)

    def _draw_hexagons(self, ax: Axes, pixels: NDArray[Any]) -> None:
        centres = self.geometry.places(np.indices(self.shades.shape).reshape(2, -1).T)
        hexagons = PolyCollection(
            list(centres[:, None] + self.geometry.outline),
            facecolors=pixels.reshape(-1, 4) / 255,
            edgecolors=_OUTLINE,
            linewidths=min(12 / max(self._extent), 0.6),
        )
        ax.add_collection(hexagons)

    def _draw_image(
        self, ax: Axes, pixels: NDArray[Any], extent: tuple[float, float, float, float]
    ) -> None:
        # All is spelled out that the user's own Matplotlib settings would otherwise decide.
        image = ax.imshow(
            pixels, extent=extent, origin="upper", interpolation="antialiased", resample=True
        )
        if self.geometry.has_hexagons:
            slanted = Affine2D.from_values(1, 0, self.geometry.slant, 1, 0, 0) + ax.transData
            image.set_transform(slanted)
            left, right, bottom, top = extent
            corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            ax.add_patch(Polygon(corners, transform=slanted, fill=False, edgecolor=_OUTLINE))

    def _draw_axes(self, ax: Axes) -> None:
        rows, cols = self.shades.shape
        width, height = self._extent
        is_thin = max(width, height) > max(_LONGEST_SQUARE_RATIO * min(width, height), 40)
        ax.set_aspect("auto" if is_thin else self.geometry.row_height)
        (left, top), (right, bottom) = self.geometry.low, self.geometry.high
        ax.set(xlim=(left, right), ylim=(bottom, top), xlabel="column", ylabel="row")
        ax.grid(False, which="both")
        for axis, first, side in zip((ax.yaxis, ax.xaxis), self.corner, (rows, cols), strict=True):
            digits = len(str(first + side))
            bins: Any = _LABEL_ROOM // (digits + 2) if first and axis is ax.xaxis else "auto"
            axis.set_major_locator(ticker.MaxNLocator(bins, integer=True, min_n_ticks=1))
            if first or self.geometry.has_hexagons:
                # The corner is added only in the labels, since a float could not hold it exactly.
                ticks = [int(tick) for tick in axis.get_majorticklocs() if 0 <= tick < side]
                axis.set_ticks(ticks, [str(first + tick) for tick in ticks])
        if self.geometry.has_hexagons:
            # Only the top row is in line with the column numbers.
            ax.xaxis.tick_top()
            ax.xaxis.set_label_position("top")
            ax.set_frame_on(False)

    def _draw_colour_bar(
        self, ax: Axes, scale: cm.ScalarMappable, label: str, values: NDArray[Any]
    ) -> None:
        width, height = self._extent
        bar = ax.inset_axes((1.03, 0, 0.03 * max(1, min(height / width, _LONGEST_SQUARE_RATIO)), 1))
        bar.grid(False, which="both")
        ticks = bar_ticks(scale, are_whole=values.dtype.kind != "f")
        ax.figure.colorbar(scale, cax=bar, label=label, **ticks)

    def _draw_numbers(self, ax: Axes, scale: cm.ScalarMappable, cell_size: float) -> bool:
        most, form = self.shades.max(), number_format(self.shades)
        font = min(cell_size / (0.7 * len(format(most, form)) + 0.6), 12)
        if font < _SMALLEST_FONT or not self.measure:
            return False
        is_reached = self.shades >= 0
        places = self.geometry.places(np.argwhere(is_reached))
        style: dict[str, Any] = {"fontsize": font, "ha": "center", "va": "center_baseline"}
        found = self.shades[is_reached]
        are_dark = np.less_equal(scale.norm(found.astype(float)), 0.4)
        for (x, y), distance, is_dark in zip(places, found, are_dark, strict=True):
            ink = "white" if is_dark else "black"
            ax.text(x, y, format(distance, form), color=ink, zorder=5, **style)
        return True

    def _draw_marks(self, ax: Axes, cell_size: float, has_numbers: bool) -> list[Artist]:
        keys: list[Artist] = []

        def size_of(count: int) -> float:
            """A mark may be larger than its cell, unless so many would hide the map."""
            return min(max(0.75 * cell_size, min(_MARKS_ROOM / count**0.5, 8), 2), 26)

        def mark(cells: CellsArray, name: str, marker: str) -> None:
            if 0 < len(cells) <= _MOST_MARKS:
                style: dict[str, Any] = {"marker": marker, "linestyle": "", "color": _ROUTE}
                x, y = self.geometry.places(cells).T
                size = size_of(len(cells))
                edge: Any = {"markeredgecolor": "white", "markeredgewidth": min(size / 8, 1)}
                ax.plot(x, y, markersize=size, zorder=4, **edge, **style)
                keys.append(Line2D([], [], label=name, **style))

        if len(self.route):
            is_linked = linked_moves(self.route, self.links, self.shades.shape)
            line = route_line(self.route, is_linked, self.shades.shape, self.wrap)
            pen: dict[str, Any] = {"marker": "", "linestyle": "-", "color": _ROUTE, "linewidth": 2}
            outline = [withStroke(linewidth=3.5, foreground="white")]
            ax.plot(*self.geometry.places(line).T, path_effects=outline, zorder=3, **pen)
            keys.append(Line2D([], [], label="route", **pen))
            legs = abs(np.diff(self.route, axis=0)).max(axis=1)
            if has_numbers or (len(legs) and legs.mean() * cell_size > _LONG_LEG):
                landings = self.geometry.places(self.route[1:-1]).T
                size = 0.8 * size_of(len(self.route))
                ax.plot(*landings, "o", color=_ROUTE, markersize=size, zorder=4)
            mark(np.vstack([self.route[:-1][is_linked], self.route[1:][is_linked]]), "link", "^")
        mark(self.starts, "start", "s")
        mark(self.goals, "goal", "D")
        return keys


def _key(name: str, colour: Any) -> Patch:
    return Patch(facecolor=colour, edgecolor="grey", label=name)


def _parts(count: int, size: int) -> int:
    """How many parts of this size hold so many."""
    return -(-count // size)


def _make_room(ax: Axes, keys: int, *, has_bar: bool) -> int:
    """Keep the legend and the colour bar clear of other subplots. Returns the keys to a row."""
    figure, subplot = ax.figure, ax.get_subplotspec()
    width, height = (side * 72 / figure.dpi for side in (figure.bbox.width, figure.bbox.height))
    columns = max(int(ax.get_position(original=True).width * width / _KEY_WIDTH), 2)
    if subplot is not None and isinstance(figure, Figure) and not figure.get_layout_engine():
        box = subplot.get_position(figure)  # So drawing again does not shrink it further.
        right = min(has_bar * _BAR_WIDTH / width, box.width / 3)
        below = min((_LABEL_HEIGHT + _parts(keys, columns) * _KEY_HEIGHT) / height, box.height / 2)
        ax.set_position((box.x0, box.y0 + below, box.width - right, box.height - below))
        ax.set_in_layout(True)  # A layout that the user asks for later takes over.
    return columns
