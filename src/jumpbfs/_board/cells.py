"""The cells of a `Board`, with a journal of its writes, so that nothing has to be worked out again.

Whatever is derived from the cells remembers the `version` that it has seen, and catches up by
reading only the cells written since.
"""

from __future__ import annotations

from array import array
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import as_array
from .._blocks import blocks
from .._errors import JumpBFSError
from .._reading.values import bad_value
from .._types import BoardArray, IndexArray
from .._values import EMPTY, GOAL, HAS_PIECE, HAS_WALL, PIECE, WALL
from .coordinates import find_value

_VALUES = range(EMPTY, GOAL + 1)


class Cells:
    def __init__(self, values: BoardArray, costs: NDArray[Any] | None) -> None:
        """Takes over `values`. Where `costs` is infinite, a cell is a wall for good."""
        self.values = values
        self.version = 0  # the number of cells ever written
        self._flat = values.reshape(-1)
        self._costs = costs
        self._journal = array("i")  # the indices of the latest of them
        # Reading a whole board again takes about as long as catching up on this many.
        self._longest_journal = values.size // 64 + 64
        self._lock = RLock()
        self._marks: dict[int, tuple[int, IndexArray]] = {}
        self._counts: dict[int, int] = {}  # of walls and pieces, once they have been asked for
        self._axes: list[NDArray[np.intc]] = []
        if costs is not None:
            for block in blocks(values.shape):
                values[block][np.isinf(costs[block])] = WALL

    def write(self, index: Any, given: Any) -> None:
        is_one_cell = type(index) is tuple and all(type(part) is int for part in index)
        with self._lock:
            old = self.values[index]
            if is_one_cell and len(index) == self.values.ndim and type(given) is int:
                self._write_one(index, int(old), given)
            else:
                self._write_many(index, old, given)

    def written_since(self, version: int) -> tuple[int, array[int] | None]:
        """The version now, and the indices written since then, unless there are too many."""
        with self._lock:
            first = len(self._journal) - (self.version - version)
            return self.version, self._journal[first:] if first >= 0 else None

    def marks(self, value: int) -> IndexArray:
        """The indices in row order of the cells that hold START or GOAL."""
        with self._lock:
            seen, marks = self._marks.get(value, (-1, np.empty(0, np.intc)))
            if seen != self.version:
                written = None if seen < 0 else self.written_since(seen)[1]
                if written is None:
                    marks = find_value(self.values, value).astype(np.intc)
                else:
                    candidates = np.union1d(marks, written).astype(np.intc)
                    marks = candidates[self._flat[candidates] == value]
                self._marks[value] = self.version, marks
            return marks

    def contents(self) -> int:
        with self._lock:
            if not self._counts:
                self._counts = {kind: _count(self.values, kind) for kind in (WALL, PIECE)}
            return HAS_WALL * (self._counts[WALL] > 0) | HAS_PIECE * (self._counts[PIECE] > 0)

    def _write_one(self, cell: tuple[int, ...], old: int, new: int) -> None:
        if new not in _VALUES:
            raise JumpBFSError(f"cannot write {bad_value(new)}")
        if self._costs is not None and self._costs[cell] == np.inf:
            return
        index = 0
        for part, side in zip(cell, self.values.shape, strict=True):
            index = index * side + part % side
        self._note(array("i", [index]))
        self._flat[index] = new
        for kind in self._counts:
            self._counts[kind] += (new == kind) - (old == kind)

    def _write_many(self, index: Any, old: Any, given: Any) -> None:
        new = _checked(given, np.shape(old))
        if self._costs is not None:
            new = np.where(np.isinf(self._costs[index]), np.uint8(WALL), new)
        if np.size(old) > self._longest_journal:
            self.version += np.size(old)
            self._journal, self._counts = array("i"), {}
            self.values[index] = new
            return
        written = self._indices(index)
        before = self._flat[written]
        self._note(array("i", written.tobytes()))
        self.values[index] = new
        for kind in self._counts:
            self._counts[kind] += _count(self._flat[written], kind) - _count(before, kind)

    def _indices(self, index: Any) -> IndexArray:
        """The cells that an index picks, each once, in time that does not grow with the area."""
        shape = self.values.shape
        if not self._axes:
            sparse: Any = np.indices(shape, np.intc, sparse=True)
            self._axes = [np.broadcast_to(axis, shape) for axis in sparse]
        picked = np.ravel_multi_index([axis[index] for axis in self._axes], shape)
        return np.unique(picked).astype(np.intc)

    def _note(self, written: array[int]) -> None:
        """This goes before the write, so that Ctrl-C cannot leave a change unnoted.

        For the same reason the version rises first: a reader then reads too much, never too little.
        """
        self.version += len(written)
        self._journal += written
        if len(self._journal) > 2 * self._longest_journal:
            del self._journal[: -self._longest_journal]


def _count(values: BoardArray, kind: int) -> int:
    return sum(int(np.count_nonzero(values[block] == kind)) for block in blocks(values.shape))


def _checked(given: Any, shape: tuple[int, ...]) -> BoardArray:
    values = as_array(given, "the value")
    if values.dtype.kind not in "biuf" and not isinstance(given, int):
        raise TypeError(f"a board's cells must be numbers, not {type(given).__name__}")
    for block in blocks(values.shape or (1,)):
        part = np.atleast_1d(values)[block]
        if len(bad := part[~np.isin(part, _VALUES)]):
            raise JumpBFSError(f"cannot write {bad_value(bad[0])}")
    try:
        fitted = np.empty(shape, np.uint8)
        fitted[...] = values
    except ValueError:
        raise JumpBFSError(f"values of shape {values.shape} do not fit {shape} cells") from None
    return fitted
