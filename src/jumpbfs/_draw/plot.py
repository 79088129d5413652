"""`jumpbfs.plot`: its arguments, checked and made into a picture."""

from __future__ import annotations

import math
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._board.board import AnyBoard, Board
from .._board.coordinates import as_cells, check_on_board
from .._board.extras import Links
from .._errors import JumpBFSError
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._types import BoardArray, CellsArray, CellsLike
from .._values import GOAL, START, UNREACHABLE
from . import mpl
from .geometry import Geometry
from .line import goal_of
from .shades import LARGEST_DRAWN_BOARD, shade

_Mask: TypeAlias = NDArray[np.bool_]
_ONE_MAP = "a map, such as the .distances of routes()"


@overload
def plot(
    board: AnyBoard,
    distances: ArrayLike | None = None,
    *,
    path: CellsLike | None = None,
    ax: None = None,
    hexagons: bool | str = False,
) -> mpl.FigureAxes: ...
@overload
def plot(
    board: AnyBoard,
    distances: ArrayLike | None = None,
    *,
    path: CellsLike | None = None,
    ax: mpl.Axes | None,
    hexagons: bool | str = False,
) -> mpl.Axes: ...
def plot(
    board: AnyBoard,
    distances: ArrayLike | None = None,
    *,
    path: CellsLike | None = None,
    ax: mpl.Axes | None = None,
    hexagons: bool | str = False,
) -> mpl.Axes:
    """Draw a board, with any map of distances and any route on it. Needs Matplotlib.

    Args:
        board: The board that was searched, in any form that a query takes. It must be 2-D: of a
            3-D board, give one layer.
        distances: The map, as `distances()` returns it. Cells at distance 0 are marked as starts,
            unless they are only free to enter, or the route leads to them. Where a cell has no
            distance, a `Board`'s costs show in brown.
        path: A route, from `shortest_path()` or `smooth_path()`. Its line breaks where it wraps
            round an edge, or takes one of a `Board`'s links to a cell that is no neighbour.
        ax: The Matplotlib Axes to draw on. By default a new figure is made.
        hexagons: Draw hexagons. With True, each row is half a cell right of the one above, as the
            rules `hex` and `hex-hop` see the board. "odd-r", "even-r", "odd-q" and "even-q" are
            for `hex-odd-r` and its like.

    Returns:
        The Axes. A cell's centre is at x = col and y = row, before any shift for hexagons.

    Numbers are written in the cells while they fit, and a map of more than 1,200 cells a side is
    shrunk. Time and memory are linear in the cells.

    >>> import jumpbfs
    >>> from matplotlib.figure import Figure
    >>> maze, ax = ["S.#.", "...G"], Figure().add_subplot()
    >>> route = jumpbfs.shortest_path(maze, "step")
    >>> jumpbfs.plot(maze, jumpbfs.distances(maze, "step"), path=route, ax=ax) is ax
    True
    """
    mpl.require_matplotlib()
    from .picture import Picture

    kept = board if isinstance(board, Board) else None
    costs, links = (None, None) if kept is None else (kept.costs, kept._links)
    cells, shape = as_board(board if kept is None else kept.cells)
    check_one_layer(shape)
    found = _no_map(shape) if distances is None else _as_map(distances, shape)
    if cells is not None:
        check_values(cells)
        cells = as_bytes(cells)
    route = as_cells([] if path is None else path, "path cell", 2)
    check_on_board(route, "path cell", shape)
    starts, goals = _find_ends(cells, _find_free(costs, links, found), found, route)
    # A map of whole numbers does not show whether its rule had costs.
    measure = "cost" if found.dtype.kind == "f" or costs is not None else "distance"
    if distances is None and cells is not None and not len(route):
        starts, goals = (np.argwhere(cells == mark) for mark in (START, GOAL))
    picture = Picture(
        shade(cells, found),
        measure=None if distances is None else measure,
        costs=costs,
        starts=starts,
        goals=goals,
        route=route,
        geometry=Geometry(hexagons, shape),
        wrap=(False, False) if kept is None else kept.wrap,
        links=None if links is None else links.ends,
    )
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=picture.figure_size, layout="constrained").add_subplot()
    picture.draw(ax)
    return ax


plot.__module__ = "jumpbfs"


def check_one_layer(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise JumpBFSError(f"a picture shows one layer, but the board is 3-D, of shape {shape}")


def _no_map(shape: tuple[int, ...]) -> NDArray[Any]:
    if math.prod(shape) > LARGEST_DRAWN_BOARD:
        raise JumpBFSError(f"a board of shape {shape} is too large to draw; give a part of it")
    return np.full(shape, UNREACHABLE, np.int32)


def _as_map(distances: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    found = np.asarray(distances)
    if found.dtype.kind not in "iuf":
        remedy = "numpy.where(mask, distances, -1)" if found.dtype == bool else _ONE_MAP
        raise TypeError(f"distances must be numbers, not {found.dtype.name}; give {remedy}")
    if found.shape != shape:
        raise JumpBFSError(f"distances has shape {found.shape}, but the board has {shape}")
    is_valid = np.isfinite(found) & ((found >= 0) | (found == UNREACHABLE))
    if not is_valid.all():
        bad = found.flat[is_valid.argmin()]
        raise JumpBFSError(f"distances holds {bad}; expected numbers from 0, or -1 if out of reach")
    return found.astype(np.int64) if found.dtype.kind == "u" else found


def _find_free(costs: NDArray[Any] | None, links: Links | None, found: NDArray[Any]) -> _Mask:
    """The cells that may be at distance 0 only because they are free to enter."""
    is_free = np.zeros(found.shape, bool) if costs is None else costs == 0
    if links is not None:
        sources, targets = links.ends[links.costs == 0].transpose(1, 2, 0)
        is_free[tuple(targets[:, found[tuple(sources)] == 0])] = True
    return is_free


def _find_ends(
    cells: BoardArray | None, is_free: _Mask, found: NDArray[Any], route: CellsArray
) -> tuple[CellsArray, CellsArray]:
    """The cells to mark as starts and as goals. A reversed map measures to the route's goal."""
    is_reversed = len(route) and found[tuple(route[0])] > found[tuple(route[-1])] >= 0
    known = route[-1:] if is_reversed else route[:1]
    origins = _find_origins(cells, is_free, found, known)
    if len(route):
        origins = np.unique(np.vstack([origins, known]), axis=0)
    return (route[:1], origins) if is_reversed else (origins, goal_of(route))


def _find_origins(
    cells: BoardArray | None, is_free: _Mask, found: NDArray[Any], known: CellsArray
) -> CellsArray:
    """The cells at distance 0. Where some are free to enter, the best evidence picks among them."""
    zeros: CellsArray = np.argwhere(found == 0)
    at = tuple(zeros.T)
    if cells is None or len(zeros) == 1 or not is_free[at].any():
        return zeros
    if (is_marked := cells[at] == START).any():
        return zeros.compress(is_marked, axis=0)
    return known if len(known) else zeros.compress(~is_free[at], axis=0)
