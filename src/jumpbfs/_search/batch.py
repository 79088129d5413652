"""Many maps in one call."""

from __future__ import annotations

from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import BLOCK_CELLS
from .._board.board import Board
from .._board.coordinates import (
    cells_on_board,
    check_ground,
    find_value,
    indices_of,
    is_one_cell,
    missing,
)
from .._board.pool import Pool
from .._errors import JumpBFSError, board_prefix, counted
from .._reading.forms import as_board
from .._reading.values import as_bytes, check_values
from .._types import BoardArray, IndexArray
from .._values import HAS_BAD_VALUE, START, WALL
from .question import Question
from .results import check_total, is_measured_in, new_map, scratch_map, store
from .threads import share_out, thread_count

# The starts of all the maps in turn, and where each map's begin, with the last one's end.
Starts = tuple[IndexArray, NDArray[np.int64]]


def split_stack(boards: Any) -> tuple[Any, NDArray[Any] | None]:
    """What to ask a question about, and the stack of boards if there is one."""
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


def maps_of(
    question: Question, stack: NDArray[Any] | None, starts: Any, threads: Any, dtype: Any, out: Any
) -> NDArray[Any]:
    threads, pool, prices = thread_count(threads), question.pool(), question.prices
    if question.is_kept:  # Each map loads the cells anew, which a kept searcher does not expect.
        pool = Pool(pool.graph)
    array, area = question.array if stack is None else stack, prod(question.shape)
    cells = None if array is None else as_bytes(array, is_stack=stack is not None)
    if starts is None:
        indices, bounds = _marked_starts(question, stack, cells)
    else:
        indices, bounds = _given_starts(question, stack, cells, starts)
    maps = new_map((len(bounds) - 1, *question.shape), prices, dtype, out, array)
    flat_maps, boards = maps.reshape(-1, area), None if cells is None else cells.reshape(-1, area)
    is_direct, stop = is_measured_in(maps.dtype, prices), bytearray(1)

    def search(first: int, last: int) -> int:
        """Maps of another dtype go through one block of scratch memory."""
        searcher, census = pool.take(question.backend), 0
        step = last - first if is_direct else min(max(BLOCK_CELLS // area, 1), last - first)
        scratch = None if is_direct else scratch_map((step, area), prices)
        for low, high in pairwise([*range(first, last, step), last]):
            found = flat_maps[low:high] if scratch is None else scratch[: high - low]
            seen, greatest = searcher.measure_batch(
                boards if boards is None or stack is None else boards[low:high],
                indices[bounds[low] : bounds[high]],
                bounds[low : high + 1] - bounds[low],
                question.limit,
                found,
                stop,
            )
            census |= seen
            if census & HAS_BAD_VALUE or stop[0]:
                break
            try:
                if scratch is not None:
                    store(flat_maps[low:high], found, prices)
                elif prices.has_costs:
                    check_total(greatest, prices, maps.dtype)
            except JumpBFSError as error:
                furthest = low + found.max(axis=1).argmax()
                raise JumpBFSError(f"{board_prefix(furthest, True)}{error}") from None
        pool.give_back(searcher)
        return census

    if len(maps):
        census = share_out(search, len(maps), threads, stop)
        question.act_on_census(census, array, is_stack=stack is not None)
    return maps


def _given_starts(
    question: Question, stack: NDArray[Any] | None, cells: BoardArray | None, given: Any
) -> Starts:
    starts = cells_on_board(given, "start", question.shape, in_batch=True)
    indices = indices_of(starts, question.shape)
    if stack is not None and is_one_cell(given):
        starts = np.broadcast_to(starts, (len(stack), 2))
        indices = indices.repeat(len(stack))
    elif stack is not None and len(starts) not in (0, len(stack)):
        raise JumpBFSError(f"{counted(len(starts), 'start')} for {counted(len(stack), 'board')}")
    bounds = np.arange(len(starts) + 1, dtype=np.int64)
    if cells is not None:
        board_size = 0 if stack is None else prod(question.shape)
        if (cells.take(bounds[:-1] * board_size + indices) == WALL).any():
            check_ground(starts, cells, question.costs, in_batch=True)
    return indices, bounds


def _marked_starts(
    question: Question, stack: NDArray[Any] | None, cells: BoardArray | None
) -> Starts:
    """A board of a stack starts from all its marks at once, and a lone board from each in turn."""
    if stack is None or cells is None:
        marks = np.asarray(question.indices(None, START))
        return marks, np.arange(len(marks) + 1, dtype=np.int64)
    owners, marks = np.divmod(find_value(cells, START), prod(question.shape))
    bounds = np.searchsorted(owners, np.arange(len(cells) + 1))
    if len(unmarked := np.flatnonzero(np.diff(bounds) == 0)):
        check_values(stack, is_stack=True)  # the likelier cause
        raise JumpBFSError(board_prefix(unmarked[0], True) + missing("start", START))
    return marks.astype(np.intc), bounds.astype(np.int64)
