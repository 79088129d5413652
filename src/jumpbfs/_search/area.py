"""A checked board under a checked rule, or a window of one, and the loan of its searcher."""

from __future__ import annotations

from copy import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._backends.interface import Backend, Searcher
from .._board.board import Board
from .._board.coordinates import cells_at, indices_of
from .._board.pool import Pool, plain_pool
from .._errors import JumpBFSError, warn
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._rules.cost_range import CostRange
from .._rules.rule import as_rule, rule_in_window, three_parts
from .._types import CellsArray
from .._values import HAS_BAD_VALUE, HAS_PIECE, HAS_WALL, Cell

# Cells that are on the board: an array with a row for each or, where no window is used, their
# indices. One cell, or none, is a tuple, since NumPy would take longer than a small search.
Places: TypeAlias = Cell | NDArray[Any]


class Area:
    """What is searched. `with area as searcher` lends a searcher, ready to run.

    `array` and `shape` are those of the whole board, or of a window at `corner`. The values of the
    cells are checked as they are loaded, so that a window never reads beyond itself.
    """

    def __init__(self, backend: Backend, board: Any, rule: Any, reverse: bool = False) -> None:
        self.backend = backend
        self.board = board
        self.rule = rule = as_rule(rule)
        self.reverse = reverse
        self.corner: Cell | None = None
        self.is_kept = isinstance(board, Board)
        self.array: NDArray[Any] | None
        self.cost_range: CostRange
        if self.is_kept:
            self.array, self.cost_range = board._cells.values, board._cost_range(rule)
            self.shape: Cell = board.shape
        else:
            (self.array, self.shape), self.cost_range = as_board(board), rule._cost_range
        if len(self.shape) == 3 or rule._axes == 3:
            self._check_axes()

    @property
    def costs(self) -> NDArray[Any] | None:
        return self.board.costs if isinstance(self.board, Board) else None

    @property
    def given_costs(self) -> list[NDArray[Any]]:
        return self.board._given_costs if isinstance(self.board, Board) else []

    def indices(self, places: Places) -> int | NDArray[Any]:
        """Places as a searcher takes them. Those outside a window are dropped."""
        shape = self.shape
        if not isinstance(places, tuple):
            if places.ndim == 1:
                return places
        elif self.corner is None:
            flat = places[0] * shape[1] + places[1]
            return flat if len(shape) == 2 else flat * shape[2] + places[2]
        self.pool()  # A larger area's indices would not fit 32 bits.
        return indices_of(self.cells(places), shape, self.corner)

    def cells(self, places: Places) -> CellsArray:
        """Places as an array with a row for each."""
        if isinstance(places, tuple):
            return np.array(places, np.int64).reshape(-1, len(self.shape))
        return places if places.ndim == 2 else cells_at(places, self.shape)

    def on_whole_board(self, path: list[Cell]) -> list[Cell]:
        if self.corner is None:
            return path
        return list(map(tuple, np.add(path, self.corner, dtype=np.int64).tolist()))

    def window(self, low: Cell, high: Cell) -> Area:
        """The part of a plain board from `low` up to `high`."""
        part = copy(self)
        part.corner, part.rule = low, rule_in_window(self.rule, low, high)
        part.shape = tuple([end - first for first, end in zip(low, high, strict=True)])
        if self.array is not None:
            part.array = self.array[tuple(map(slice, low, high))]
        return part

    def pool(self) -> Pool:
        """Getting it also checks that the area is small enough to search."""
        if self.is_kept:
            pool: Pool = self.board._pool(self.rule, self.reverse)
            return pool
        return plain_pool(self.rule, self.shape, self.reverse)

    def check_contents(self, contents: int, array: Any, *, is_stack: bool = False) -> None:
        if contents & HAS_BAD_VALUE:
            check_values(array, self.corner, is_stack=is_stack)
            raise JumpBFSError("the board changed while it was being searched")
        has_only_walls = contents & (HAS_WALL | HAS_PIECE) == HAS_WALL
        if self.rule._needs_pieces and has_only_walls and self.corner is None:
            cause = "the rule hops over pieces (2), but the board has only walls (1)"
            warn(f"{cause}: should they be 2?")

    def __enter__(self) -> Searcher:
        array, pool = self.array, self.pool()
        if self.is_kept and self.rule._needs_pieces:
            self.check_contents(self.board._cells.contents(), array)
        searcher = pool.take(self.backend)
        if not self.is_kept:
            cells = None if array is None else as_rows(as_bytes(array, self.corner))
            self.check_contents(searcher.load(cells), array)
        self._loan = pool, searcher
        return searcher

    def __exit__(self, error_type: object, _error: object, _traceback: object) -> None:
        """A searcher that met an error may be halfway through something, so it is dropped."""
        if error_type is None:
            Pool.give_back(*self._loan)

    def _check_axes(self) -> None:
        if len(self.shape) == 2:
            raise JumpBFSError(f"the rule has {three_parts(self.rule)}, but the board is 2-D")
        if not self.shape[0]:
            raise JumpBFSError(f"a board needs a layer, but this one's shape is {self.shape}")
        has_links = self.is_kept and self.board._terrain.links is not None
        if self.rule._axes == 2 and self.shape[0] > 1 and not has_links:
            warn("no move of the rule leaves its layer: was a rule such as step3d meant?")


def as_rows(array: NDArray[Any]) -> NDArray[Any]:
    """A view with two axes, which is how a back end takes every array."""
    return array if array.ndim == 2 else array.reshape(-1, array.shape[-1])
