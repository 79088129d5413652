"""The public `Routes`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.choice import default_backend, load_backend
from .._backends.interface import Backend
from .._board.coordinates import as_cells, cell_at, check_on_board, is_one_cell
from .._errors import JumpBFSError, counted
from .._types import CellLike, MapArray, Path


class Routes:
    """The best routes between some starts and every cell, as `routes` gives them.

    It does not change when the board does, and it pickles.

    Attributes:
        distances: Each cell's distance, as the function `distances` gives it.
        toward: Each cell's neighbour on a best route, one move nearer a start, in an int32 array of
            shape `(*board.shape, axes)`. A start holds itself, and a cell out of reach holds -1s.
        nearest: The index, among the starts, of the one that following `toward` ends at, or -1.

    >>> import jumpbfs
    >>> found = jumpbfs.routes("S..S", "step")
    >>> found.nearest.tolist(), found.path((0, 2))
    ([[0, 0, 1, 1]], [(0, 3), (0, 2)])
    """

    __module__ = "jumpbfs"

    def __init__(
        self, distances: NDArray[Any], toward: MapArray, nearest: MapArray, *, reverse: bool
    ) -> None:
        self.distances = distances
        self.toward = toward
        self.nearest = nearest
        self._reverse = reverse
        self._backend: Backend | None = None  # the one that found them, unless they were unpickled

    def path(self, cell: CellLike) -> Path | None:
        """The best route between a cell and its nearest start.

        Args:
            cell: Where the route ends or, if the search was reversed, where it begins.

        Returns:
            The cells landed on, in the order travelled, or None if the cell is out of reach.
        """
        shape = self.nearest.shape
        if not is_one_cell(cell):
            raise TypeError(f"cell must be one cell, not {type(cell).__name__} of other things")
        cells = as_cells(cell, "cell", len(shape))
        check_on_board(cells, "cell", shape)
        if self.nearest[cell_at(cells, 0)] < 0:
            return None
        backend = self._backend or load_backend(default_backend())
        toward = np.ascontiguousarray(self.toward, np.int32).reshape(-1, len(shape))
        path = backend.follow(toward, shape, cell_at(cells, 0))
        if path is None:
            raise JumpBFSError("toward has been changed, and no longer leads to a start")
        return path if self._reverse else path[::-1]

    def __repr__(self) -> str:
        reached = counted(int(np.count_nonzero(self.nearest >= 0)), "cell")
        shape = "x".join(map(str, self.nearest.shape))
        return f"<Routes {'from' if self._reverse else 'to'} {reached} of {shape}>"

    def __reduce__(self) -> tuple[Callable[..., Routes], tuple[NDArray[Any], ...]]:
        return partial(Routes, reverse=self._reverse), (self.distances, self.toward, self.nearest)
