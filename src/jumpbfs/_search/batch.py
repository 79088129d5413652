"""Many maps in one call, shared among threads."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import TYPE_CHECKING, Any

import numpy as np

from .._arguments import whole_number
from .._board.coordinates import (
    as_cells,
    check_ground,
    check_on_board,
    find_marks,
    is_one_cell,
    missing,
)
from .._errors import JumpBFSError, board_prefix, counted
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._rules.rule import as_rule
from .._values import START
from .question import as_limit, prepare
from .results import act_on_census, as_out

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

    from .._backends.interface import Backend
    from .._types import BoardArray, MapArray

    Indices = NDArray[np.int64]

_SHARES_PER_THREAD = 8  # so that a thread with easy boards takes on more


def search_batch(
    backend: Backend,
    boards: Any,
    rule: Any,
    starts: Any,
    max_moves: Any,
    reverse: bool,
    threads: Any,
    out: Any,
) -> MapArray:
    rule, limit, threads = as_rule(rule), as_limit(max_moves), _thread_count(threads)
    array, shape = as_board(boards)
    if array is None and len(shape) == 3:
        raise JumpBFSError(f"a stack of boards must be an array, not the shape {shape}")
    rows, cols = shape[-2:]
    table, searcher = prepare(backend, rule, rows, cols, reverse)
    cells = None if array is None else as_bytes(array, is_stack=True)
    if starts is None:
        indices, bounds = _marked_starts(array, cells)
    else:
        indices, bounds = _given_starts(starts, cells, shape)
    maps: MapArray = as_out(out, (len(bounds) - 1, rows, cols), array)
    stop = bytearray(1)

    def search(first: int, last: int) -> int:
        share = cells if cells is None else cells[first:last] if cells.ndim == 3 else cells[None]
        own_starts = indices[bounds[first] : bounds[last]].astype(np.intc)
        own_bounds = bounds[first : last + 1] - bounds[first]
        return searcher.search_batch(share, own_starts, own_bounds, limit, maps[first:last], stop)

    if len(maps):
        act_on_census(_share_out(search, len(maps), threads, stop), table, array)
    return maps


def _thread_count(threads: Any) -> int:
    if threads is not None:
        return whole_number(threads, "threads", 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share_out(search: Callable[[int, int], int], count: int, threads: int, stop: bytearray) -> int:
    if min(threads, count) == 1:
        return search(0, count)
    shares = min(threads * _SHARES_PER_THREAD, count)
    edges = [count * i // shares for i in range(shares + 1)]
    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(search, *share) for share in pairwise(edges)]
            return reduce(or_, (future.result() for future in futures))
        except BaseException:  # Ctrl-C reaches only this thread
            stop[0] = 1
            pool.shutdown(cancel_futures=True)
            raise


def _given_starts(
    given: Any, cells: BoardArray | None, shape: tuple[int, ...]
) -> tuple[Indices, Indices]:
    starts = as_cells(given, "start")
    is_stack = len(shape) == 3
    if is_stack and is_one_cell(given):
        starts = np.broadcast_to(starts, (shape[0], 2))
    elif is_stack and len(starts) != shape[0]:
        raise JumpBFSError(f"{counted(len(starts), 'start')} for {counted(shape[0], 'board')}")
    check_on_board(starts, "start", shape, in_batch=True)
    indices = starts[:, 0] * shape[-1] + starts[:, 1]
    bounds = np.arange(len(starts) + 1, dtype=np.int64)
    if cells is not None:
        board_size = shape[-2] * shape[-1] if is_stack else 0
        check_ground(starts, cells.take(bounds[:-1] * board_size + indices), in_batch=True)
    return indices, bounds


def _marked_starts(array: NDArray[Any] | None, cells: BoardArray | None) -> tuple[Indices, Indices]:
    """A board of a stack starts from all its marks at once; a lone board from each in turn."""
    if array is None or cells is None:
        raise JumpBFSError(missing("start", START))
    marks = find_marks(cells, START).astype(np.int64)
    if cells.ndim == 2:
        bounds = np.arange(len(marks) + 1)
        unmarked = [] if len(marks) else [0]
    else:
        owners, marks = np.divmod(marks, cells.shape[1] * cells.shape[2])
        bounds = np.searchsorted(owners, np.arange(len(cells) + 1))
        unmarked = np.flatnonzero(np.diff(bounds) == 0).tolist()
    if unmarked:
        check_values(array, is_stack=True)  # the likelier cause
        raise JumpBFSError(board_prefix(unmarked[0], cells.ndim == 3) + missing("start", START))
    return marks, bounds.astype(np.int64)
