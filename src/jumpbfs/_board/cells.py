"""What changes on a `Board`: its cells and their costs, and what is worked out from them."""

from __future__ import annotations

from array import array
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import as_array
from .._blocks import blocks
from .._errors import JumpBFSError
from .._locks import fork_safe_lock
from .._reading.values import bad_value
from .._types import BoardArray, IndexArray
from .._values import EMPTY, GOAL, HAS_PIECE, HAS_WALL, PIECE, WALL
from .coordinates import find_value
from .costs import Costs
from .indexing import as_index, few_cells
from .journal import NEVER, Journal

_VALUES = range(EMPTY, GOAL + 1)
_NUMPY_NUMBERS = (np.integer, np.floating)


class Cells:
    """`held` is what each cell holds, and `values` is the same with a wall for each cost of inf.

    Whoever needs them, the costs and the journal to agree takes the lock.
    """

    def __init__(self, held: BoardArray, costs: Costs | None) -> None:
        """Takes over `held`."""
        self.held = self.values = held
        self.costs = costs
        self.journal = Journal(held.size)
        self.lock = fork_safe_lock()
        self._marks: dict[int, tuple[int, IndexArray]] = {}
        self._counts: dict[int, int] = {}  # of walls and pieces, once they have been asked for
        self._axes: list[NDArray[np.intc]] = []
        if costs is not None and not costs.is_whole:
            self.values = held.copy()
            self.values[costs.values == inf] = WALL
        self._flat, self._flat_held = self.values.reshape(-1), held.reshape(-1)

    def write(self, index: Any, given: Any) -> None:
        self._write(index, _checked(_plain(given)), None)

    def write_costs(self, index: Any, given: Any) -> None:
        if self.costs is None:
            raise JumpBFSError(
                "this Board has no costs to set; make one that has, with "
                "Board(board, costs=numpy.ones(board.shape))"
            )
        self._write(index, self.costs.checked(_plain(given)), self.costs)

    def copied(self) -> tuple[BoardArray, NDArray[Any] | None]:
        """What the cells hold, and their costs."""
        with self.lock:
            return self.held.copy(), self.costs.values.copy() if self.costs else None

    def marks(self, value: int) -> IndexArray:
        """The indices in row order of the cells that hold START or GOAL."""
        with self.lock:
            seen, marks = self._marks.get(value, (NEVER, np.empty(0, np.intc)))
            if seen != self.journal.version:
                if (written := self.journal.since(seen)) is None:
                    marks = find_value(self.values, value).astype(np.intc)
                else:
                    marks = self._mended(marks, value, _distinct(np.frombuffer(written, np.intc)))
                self._marks[value] = self.journal.version, marks
            return marks

    def contents(self) -> int:
        with self.lock:
            if not self._counts:
                self._counts = {k: int(np.count_nonzero(self.values == k)) for k in (WALL, PIECE)}
            return HAS_WALL * (self._counts[WALL] > 0) | HAS_PIECE * (self._counts[PIECE] > 0)

    def _mended(self, marks: IndexArray, value: int, written: IndexArray) -> IndexArray:
        places = marks.searchsorted(written)
        was_mark = places < marks.searchsorted(written, "right")
        is_mark = self._flat[written] == value
        if (was_mark == is_mark).all():
            return marks
        marks, added = np.delete(marks, places[was_mark]), written[is_mark]
        return np.insert(marks, marks.searchsorted(added), added)

    def _write(self, index: Any, new: Any, costs: Costs | None) -> None:
        """Write to `costs` if they are given, and otherwise to the cells."""
        is_array = type(new) is np.ndarray
        if is_array and new.size > 1 and isinstance(index, (set, frozenset)):
            raise JumpBFSError("a set of cells has no order to match the values with; give a list")
        few = None if is_array else few_cells(index, self.held.shape)
        with self.lock:
            if few is None:
                self._write_many(as_index(index, self.held.shape), new, costs)
            for cell in few or ():
                self._write_one(cell, new, costs)

    def _write_one(self, cell: int, new: Any, costs: Costs | None) -> None:
        before = self._flat.item(cell)
        self.journal.note(array("i", (cell,)))
        if costs is None:
            self._flat_held[cell] = new
        else:
            costs.note_one(cell, new)
            costs.flat[cell] = new
        if self.costs is not None and self.values is not self.held:
            is_wall = self.costs.flat.item(cell) == inf
            self._flat[cell] = WALL if is_wall else self.held.item(cell)
        for kind in self._counts:
            self._counts[kind] += (self._flat.item(cell) == kind) - (before == kind)

    def _write_many(self, index: Any, new: Any, costs: Costs | None) -> None:
        target, picked = self.held if costs is None else costs.values, self.held[index]
        new = _fitted(new, picked.shape, target.dtype)
        written = self._indices(index) if picked.size <= self.journal.longest else None
        if written is None:
            self.journal.note_everything()
            self._counts = {}
        else:
            self.journal.note(array("i", written.tobytes()))
        if costs is not None:
            costs.note_many(written)
        before = {kind: np.count_nonzero(self._flat[written] == kind) for kind in self._counts}
        target[index] = new
        self._show(index)
        for kind, count in before.items():
            self._counts[kind] += int(np.count_nonzero(self._flat[written] == kind) - count)

    def _show(self, index: Any) -> None:
        if self.costs is not None and self.values is not self.held:
            is_wall = self.costs.values[index] == inf
            self.values[index] = self.held[index] * ~is_wall + is_wall * np.uint8(WALL)

    def _indices(self, index: Any) -> IndexArray:
        """The cells that an index picks, each once, in time that does not grow with the area."""
        shape = self.values.shape
        if not self._axes:
            sparse: Any = np.indices(shape, np.intc, sparse=True)
            self._axes = [np.broadcast_to(axis, shape) for axis in sparse]
        picked = self._axes[0][index]
        for axis, side in zip(self._axes[1:], shape[1:], strict=True):
            picked = picked * side + axis[index]
        return _distinct(np.asarray(picked, np.intc).reshape(-1))


def _distinct(indices: IndexArray) -> IndexArray:
    """`numpy.unique` would take many times as long."""
    if (indices[1:] > indices[:-1]).all():
        return indices
    in_order = np.sort(indices)
    return np.delete(in_order, np.flatnonzero(in_order[1:] == in_order[:-1]))


def _plain(given: Any) -> Any:
    return given.item() if isinstance(given, _NUMPY_NUMBERS) else given


def _checked(given: Any) -> Any:
    """A number or an array that can be written as it is."""
    if isinstance(given, int):
        if given not in _VALUES:
            raise JumpBFSError(f"cannot write {bad_value(given)}")
        return given
    values = as_array(given, "the value")
    if values.dtype.kind not in "biuf":
        raise TypeError(f"a board's cells must be numbers, not {type(given).__name__}")
    for block in blocks(values.shape or (1,)):
        part = np.atleast_1d(values)[block]
        if len(bad := part[~np.isin(part, _VALUES)]):
            raise JumpBFSError(f"cannot write {bad_value(bad[0])}")
    return values


def _fitted(new: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Any:
    if not isinstance(new, np.ndarray) or new.shape == shape:
        return new
    fitted = np.empty(shape, dtype)
    try:
        fitted[...] = new
    except ValueError:
        raise JumpBFSError(f"values of shape {new.shape} do not fit {shape} cells") from None
    return fitted
