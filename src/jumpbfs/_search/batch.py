"""Many maps in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.query import Query
from .._blocks import BLOCK_CELLS
from .._board.board import Board
from .._board.coordinates import (
    cell_at,
    cells_on_board,
    check_ground,
    find_value,
    indices_of,
    is_one_cell,
    missing,
)
from .._errors import JumpBFSError, board_prefix, counted
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._types import BoardArray, CellsArray, IndexArray
from .._values import HAS_BAD_VALUE, START, WALL, Cell
from .area import Area
from .dtypes import check_apart, check_total, is_measured_in, new_map, scratch_map, store
from .request import as_starts, marks_of
from .threads import share_out, thread_count

# The starts of all the maps in turn, and where each map's begin, with the last one's end.
Starts = tuple[IndexArray, NDArray[np.int64]]
Check = Callable[[Any], tuple[Area, float]]  # one board under the batch's rule, and the limit


def maps_of(
    check: Check, boards: Any, starts: Any, open_ends: bool, threads: Any, dtype: Any, out: Any
) -> NDArray[Any]:
    is_list = isinstance(boards, Sequence) and not isinstance(boards, (str, memoryview))
    if is_list and any(isinstance(board, Board) for board in boards):
        return _maps_of_list(check, boards, starts, open_ends, thread_count(threads), dtype, out)
    board, stack = _split_stack(boards)
    (area, limit), threads = check(board), thread_count(threads)
    area.pool()  # A huge board is refused before it is read.
    array = area.array if stack is None else stack
    cells = None if array is None else as_bytes(array, is_stack=stack is not None)
    if starts is None:
        indices, bounds = _marked_starts(area, stack, cells)
    else:
        indices, bounds = _given_starts(area, stack, cells, starts, open_ends)
    maps = new_map((len(bounds) - 1, *area.shape), area.cost_range, dtype, out, array)
    if len(maps):
        stop = bytearray(1)
        series = _Series(area, limit, cells, (indices, bounds), maps, stop)
        contents = share_out(series.fill, len(maps), threads, stop)
        area.check_contents(contents, array, is_stack=stack is not None)
    return maps


def _split_stack(boards: Any) -> tuple[Any, NDArray[Any] | None]:
    """The board to check, and the stack of boards if there is one."""
    if isinstance(boards, Board):
        return boards, None
    array, shape = as_board(boards)
    if len(shape) == 2:
        return shape if array is None else array, None
    if array is None:
        raise JumpBFSError(
            f"a batch takes no shape of three sides; give a volume as Board({shape})"
        )
    return shape[1:], array


def _maps_of_list(
    check: Check,
    boards: Sequence[Any],
    given: Any,
    open_ends: bool,
    threads: int,
    dtype: Any,
    out: Any,
) -> NDArray[Any]:
    """Each board has a graph of its own, since a `Board` may carry anything."""
    areas, limits = [], []
    for number, board in enumerate(boards):
        with _naming_board(number):
            area, limit = check(board)
            areas.append(area)
            limits.append(limit)
            if (shape := area.shape) != areas[0].shape:
                raise JumpBFSError(f"its shape is {shape}, but the first has {areas[0].shape}")
    starts = None if given is None else _start_for_each(given, shape, len(boards))
    widest = min((area.cost_range for area in areas), key=lambda cost_range: cost_range.is_whole)
    maps = new_map((len(boards if starts is None else starts), *shape), widest, dtype, out, None)
    every_series, stop = {}, bytearray(1)
    for number, area in enumerate(areas[: len(maps)]):
        with _naming_board(number):
            check_apart(out, area.array)
            start = as_starts(area, None if starts is None else cell_at(starts, number), open_ends)
            area.pool()  # A larger area's indices would not fit 32 bits.
            indices = np.array(area.indices(start), np.intc, ndmin=1)
            cells = None if area.array is None else as_bytes(area.array)
        own_starts = indices, np.array([0, len(indices)], np.int64)
        own_map = maps[number : number + 1]
        every_series[number] = _Series(
            area, limits[number], cells, own_starts, own_map, stop, number
        )
    all_contents = [0] * len(maps)

    def fill(first: int, last: int) -> int:
        for number in range(first, last):
            series = every_series.pop(number)  # Its searcher goes with it.
            all_contents[number] = 0 if stop[0] else series.fill(0, 1)
        return 0

    if len(maps):
        share_out(fill, len(maps), threads, stop)
    for number, contents in enumerate(all_contents):
        with _naming_board(number):
            areas[number].check_contents(contents, areas[number].array)
    return maps


@contextmanager
def _naming_board(number: int) -> Iterator[None]:
    try:
        yield
    except JumpBFSError as error:
        error.args = (board_prefix(number, True) + error.args[0],)
        raise


class _Series:
    """Maps that share one graph. `cells` holds a board for each, or one for all.

    Errors count its boards from `first_number`.
    """

    def __init__(
        self,
        area: Area,
        limit: float,
        cells: BoardArray | None,
        starts: Starts,
        maps: NDArray[Any],
        stop: bytearray,
        first_number: int = 0,
    ) -> None:
        size = prod(area.shape)
        self._area = area
        self._limit = limit
        self._boards = None if cells is None else cells.reshape(-1, size)
        self._starts = starts
        self._maps = maps.reshape(-1, size)
        self._stop = stop
        self._first_number = first_number
        self._pool = area.pool().for_threads()

    def fill(self, first: int, last: int) -> int:
        """Fill some of the maps, and return their boards' contents."""
        area, boards, maps = self._area, self._boards, self._maps
        (indices, bounds), cost_range, size = self._starts, area.cost_range, maps.shape[1]
        searcher, contents = self._pool.take(area.backend), 0
        # Maps of another dtype go through one block of scratch memory.
        is_direct = is_measured_in(maps.dtype, cost_range)
        step = last - first if is_direct else min(max(BLOCK_CELLS // size, 1), last - first)
        scratch = None if is_direct else scratch_map((step, size), cost_range)
        for low, high in pairwise([*range(first, last, step), last]):
            found = maps[low:high] if scratch is None else scratch[: high - low]
            seen, furthest = searcher.measure_batch(
                Query(indices[bounds[low] : bounds[high]], self._limit),
                bounds[low : high + 1] - bounds[low],
                boards if boards is None or len(boards) == 1 else boards[low:high],
                found,
                self._stop,
            )
            contents |= seen
            if contents & HAS_BAD_VALUE or self._stop[0]:
                break
            try:
                if scratch is not None:
                    store(maps[low:high], found, cost_range)
                elif cost_range.has_costs:
                    check_total(furthest, cost_range, maps.dtype)
            except JumpBFSError as error:
                culprit = self._first_number + low + found.max(axis=1).argmax()
                raise JumpBFSError(f"{board_prefix(culprit, True)}{error}") from None
        self._pool.give_back(searcher)
        return contents


def _start_for_each(given: Any, shape: Cell, boards: int) -> CellsArray:
    """The starts of a stack: one for each board, or none at all."""
    starts = cells_on_board(given, "start", shape, in_batch=True)
    if is_one_cell(given):
        return np.broadcast_to(starts, (boards, len(shape)))
    if len(starts) not in (0, boards):
        raise JumpBFSError(f"{counted(len(starts), 'start')} for {counted(boards, 'board')}")
    return starts


def _given_starts(
    area: Area, stack: NDArray[Any] | None, cells: BoardArray | None, given: Any, open_ends: bool
) -> Starts:
    if stack is None:
        starts = cells_on_board(given, "start", area.shape, in_batch=True)
    else:
        starts = _start_for_each(given, area.shape, len(stack))
    indices = indices_of(starts, area.shape)
    bounds = np.arange(len(starts) + 1, dtype=np.int64)
    if cells is not None:
        board_size = 0 if stack is None else prod(area.shape)
        if (cells.take(bounds[:-1] * board_size + indices) == WALL).any():
            check_ground(starts, cells, area.costs, open_ends=open_ends, in_batch=True)
    return indices, bounds


def _marked_starts(area: Area, stack: NDArray[Any] | None, cells: BoardArray | None) -> Starts:
    """A board of a stack starts from all its marks at once, and a lone board from each in turn."""
    if stack is None or cells is None:
        marks = marks_of(area, START)
        return marks, np.arange(len(marks) + 1, dtype=np.int64)
    owners, marks = np.divmod(find_value(cells, START), prod(area.shape))
    bounds = np.searchsorted(owners, np.arange(len(cells) + 1))
    if len(unmarked := np.flatnonzero(np.diff(bounds) == 0)):
        check_values(stack, is_stack=True)  # the likelier cause
        raise JumpBFSError(board_prefix(unmarked[0], True) + missing("start", START))
    return marks.astype(np.intc), bounds.astype(np.int64)
