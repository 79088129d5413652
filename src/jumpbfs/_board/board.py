"""The public `Board`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import prod
from numbers import Number
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._backends.graph import Graph
from .._backends.layout import MOST_AREA
from .._errors import JumpBFSError, counted
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._rules.cost_range import CostRange
from .._rules.rule import Rule, as_rule
from .._types import BoardArray, BoardLike
from .._values import Cell
from .cells import Cells
from .coordinates import stands_for
from .costs import Costs
from .extras import Links, as_costs, as_gates, as_links, as_wrap, pays_mean, read_only
from .indexing import as_index
from .move_costs import MoveCosts
from .pool import Pool, needs_no_check
from .terrain import Terrain

_PREPARED = 16  # the last eight rules, each in both directions
_USUAL = 4  # rules that are found by their text alone
_KEYWORDS = ("cells", "costs", "gates", "links", "wrap", "move_costs", "pay")
_OWN = ("_cells", "_pool", "_terrain", "_usual_pool")  # attributes


class Board:
    """A board that is checked and copied once, and then kept ready for many queries.

    It goes wherever a plain board does. After the first query under a rule, one that returns no map
    costs only what it visits. `board[index]` reads cells and `board[index] = value` writes them,
    where the index is one cell, a list of cells such as a path, or any of NumPy's. `board == WALL`
    is a mask of the cells. It pickles, and many threads may search it at once.

    Args:
        cells: The board, in any form that `distances` takes. It may be left out if `costs` is
            given, and the cells are then all empty. Another `Board` is copied with all that it
            carries, and each keyword that is not None replaces that part.
        costs: An array of the shape of the board, or of one layer. A move costs its own cost
            times that of the cell it lands on. Zero is free, and `inf` is a wall.
        gates: `{offset: mask}`. A move with that offset may be made only from cells where the bool
            mask, which broadcasts to the board's shape, is true.
        links: Extra one-way moves: a sequence of `(from, to)` or `(from, to, cost)`, or a
            (K, 2, axes) int array. The default cost is 1.
        wrap: Whether moves that leave one edge come back at the other, or a bool for each axis.
        move_costs: `{offset: costs}`, for slopes and currents. Each is a number, or an array that
            broadcasts to the board's shape. A move's cost is multiplied by its entry at the cell
            where it begins, and `inf` forbids it. Every move of a rule must have an entry.
        pay: What a move pays of `costs`. With "landing", the default, that is the cell it lands
            on. With "mean" it is the mean along its line, as in a GIS, and totals are floats.

    >>> import jumpbfs
    >>> board = jumpbfs.Board(costs=[[1, 9, 1], [1, 2, 1]])
    >>> jumpbfs.min_cost(board, "step", (0, 0), (0, 2))
    5
    >>> board[1, 1] = jumpbfs.WALL
    >>> jumpbfs.min_cost(board, "step", (0, 0), (0, 2))
    10
    """

    __module__ = "jumpbfs"

    def __init__(
        self,
        cells: AnyBoard | None = None,
        *,
        costs: ArrayLike | None = None,
        gates: Mapping[Any, ArrayLike] | None = None,
        links: Iterable[Any] | None = None,
        wrap: bool | np.bool_ | Iterable[bool | np.bool_] | None = None,
        move_costs: Mapping[Any, ArrayLike] | None = None,
        pay: Literal["landing", "mean"] | None = None,
    ) -> None:
        weights = None if costs is None else as_costs(costs)
        if cells is None:
            if weights is None:
                raise TypeError("Board() needs cells, or costs to give its shape")
            cells = weights.shape
        array, shape = as_board(cells)
        _check_shape(shape)
        if weights is not None and not stands_for(weights, shape):
            raise JumpBFSError(f"costs has shape {weights.shape}, but the board has {shape}")
        old = cells._terrain if isinstance(cells, Board) else Terrain(shape)
        priced = old.move_costs if move_costs is None else MoveCosts(move_costs, shape)
        self._terrain: Terrain = Terrain(
            shape,
            old.gates if gates is None else as_gates(gates, shape),
            old.links if links is None else as_links(links, shape),
            old.wrap if wrap is None else as_wrap(wrap, len(shape)),
            priced if priced and priced.given else None,
            old.pays_mean if pay is None else pays_mean(pay),
        )
        if isinstance(cells, Board):
            held, own_costs = cells._cells.copied()
        else:
            held, own_costs = _checked_copy(array, shape), None
        if weights is not None:
            own_costs = np.broadcast_to(weights, shape).astype(weights.dtype.newbyteorder("="), "C")
        if own_costs is None and self._terrain.pays_mean:
            raise JumpBFSError('pay="mean" needs costs to take the mean of')
        self._cells: Cells = Cells(held, None if own_costs is None else Costs(own_costs))
        self._pool = lru_cache(_PREPARED)(partial(_new_pool, self._terrain, self._cells, deque()))
        self._usual_pool = lru_cache(_USUAL)(partial(_usual_pool, self._pool, shape))

    @property
    def shape(self) -> tuple[Any, ...]:
        """(rows, cols), or (layers, rows, cols)."""
        return self._terrain.shape

    @property
    def cells(self) -> BoardArray:
        """A read-only view of the cells, which shows every later write."""
        return read_only(self._cells.values)

    @property
    def costs(self) -> NDArray[Any] | None:
        """A read-only view of the cells' costs, which shows every later write, or None."""
        return read_only(self._cells.costs.values) if self._cells.costs else None

    @property
    def wrap(self) -> tuple[bool, ...]:
        """For each axis, whether it wraps round."""
        return self._terrain.wrap

    @property
    def pay(self) -> Literal["landing", "mean"]:
        """What a move pays of the cells' costs."""
        return "mean" if self._terrain.pays_mean else "landing"

    @property
    def _given_costs(self) -> list[NDArray[Any]]:
        """Their dtypes tell how far they were rounded."""
        costs, move_costs = self._cells.costs, self._terrain.move_costs
        entries = list(move_costs.given.values()) if move_costs else []
        return [costs.values, *entries] if costs else entries

    @property
    def _links(self) -> Links | None:
        return self._terrain.links

    @property
    def _carries_extras(self) -> bool:
        terrain = self._terrain
        return bool(self._given_costs or terrain.gates or terrain.links or any(self.wrap))

    def set_costs(self, index: Any, value: ArrayLike) -> None:
        """Change what some cells cost. The next query sees it, and nothing is prepared again.

        Args:
            index: The cells, as for `board[index] = value`. `...` names them all.
            value: A cost, or an array of them. The costs keep their dtype, so each must fit it. A
                float cost of `inf` makes a wall, and the cell comes back once its cost is finite.

        >>> import jumpbfs
        >>> board = jumpbfs.Board(costs=[[1, 1, 1], [1, 1, 1]])
        >>> board.set_costs((0, 1), 9)
        >>> jumpbfs.min_cost(board, "step", (0, 0), (0, 2))
        4
        """
        self._cells.write_costs(index, value)

    def _cost_range(self, rule: Rule) -> CostRange:
        moves, costs = self._terrain.cost_range(rule), self._cells.costs
        if costs is None:
            return moves
        if costs.is_stale:
            with self._cells.lock:
                costs.survey()
        return moves.with_cells(costs.range)

    def __getitem__(self, index: Any) -> Any:
        picked = self._cells.values[as_index(index, self.shape)]
        return read_only(picked) if isinstance(picked, np.ndarray) else picked

    def __setitem__(self, index: Any, value: ArrayLike) -> None:
        self._cells.write(index, value)

    def __eq__(self, other: object) -> Any:
        return self._cells.values == other if _is_cell_value(other) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return self._cells.values != other if _is_cell_value(other) else NotImplemented

    __hash__ = object.__hash__

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __repr__(self) -> str:
        terrain = self._terrain
        carried = [
            "x".join(map(str, self.shape)),
            "costs" * (self.costs is not None),
            "pay='mean'" * terrain.pays_mean,
            "move_costs" * (terrain.move_costs is not None),
            counted(len(terrain.gates), "gate") if terrain.gates else "",
            counted(len(terrain.links.ends), "link") if terrain.links else "",
            f"wrap={self.wrap}" * any(self.wrap),
        ]
        return f"<Board {', '.join(filter(None, carried))}>"

    def __setattr__(self, name: str, value: object) -> None:
        if name in _KEYWORDS:
            raise AttributeError(
                f"a Board's {name} cannot be assigned; make a new Board with that argument, or "
                "write with board[index] = value or set_costs"
            )
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        """The arguments that make it again, and the attributes that a user has given it."""
        terrain, state = self._terrain, super().__getstate__()
        attributes: Any = state[0] | state[1] if isinstance(state, tuple) else state  # with slots
        return {
            "cells": self._cells.held,
            "costs": self._cells.costs.values if self._cells.costs else None,
            "gates": terrain.gates,
            "links": terrain.links and tuple(terrain.links),  # Lists of many would be slow.
            "wrap": self.wrap,
            "move_costs": terrain.move_costs and terrain.move_costs.given,
            "pay": self.pay,
            "attributes": {name: value for name, value in attributes.items() if name not in _OWN},
        }

    def __setstate__(self, state: dict[str, Any] | tuple[Any, Any]) -> None:
        if isinstance(state, tuple):  # Format 3 has made the Board, and adds only its links.
            state = {"cells": self, "links": state, "attributes": {}}
        arguments: dict[str, Any] = {name: state.get(name) for name in _KEYWORDS}
        arguments["links"] = state["links"] and Links(*state["links"])
        Board.__init__(self, **arguments)
        for name, value in state["attributes"].items():
            object.__setattr__(self, name, value)


AnyBoard: TypeAlias = Board | BoardLike


def _is_cell_value(other: object) -> bool:
    if isinstance(other, (str, bytes)):
        raise TypeError("a Board's cells are numbers: compare it with one, such as jumpbfs.WALL")
    return isinstance(other, (Number, np.bool_))


def _check_shape(shape: Cell) -> None:
    if not shape[0]:
        raise JumpBFSError(f"a board needs a layer, but this one's shape is {shape}")
    if prod(shape) > MOST_AREA:
        raise JumpBFSError(
            f"too many cells for a Board: {' x '.join(map(str, shape))} is {prod(shape):,}, "
            f"and the limit is 2^30 ({MOST_AREA:,})"
        )


def _checked_copy(array: NDArray[Any] | None, shape: Cell) -> BoardArray:
    if array is None:
        return np.zeros(shape, np.uint8)
    values = as_bytes(array)
    if np.may_share_memory(values, array):
        values = values.copy()
    try:
        check_values(values)
    except JumpBFSError:
        check_values(array)  # This shows the value as it was given.
        raise
    return values


def _new_pool(
    terrain: Terrain, cells: Cells, spares: deque[object], rule: Rule, reverse: bool
) -> Pool:
    return Pool(Graph(rule, terrain.shape, reverse, terrain), cells, spares)


def _usual_pool(pool_of: Callable[[Rule, bool], Pool], shape: Cell, rule: Any) -> Pool | None:
    return pool_of(as_rule(rule), False) if needs_no_check(rule, shape) else None
