"""The questions about a board, each written once above the back end interface."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._arguments import LARGEST, whole_number
from .._backends.choice import BoundToBackend
from .._board.coordinates import as_cells, cell_at, check_on_board
from .._judge.knight import FORMULA_FROM, KNIGHT, count_knight
from .._reading.forms import as_board
from .._rules.rule import Rule, as_rule
from .._values import UNREACHABLE, Cell
from .paths import trace_path
from .question import IN_REACH, WHOLE_MAP, Problem
from .results import as_out

if TYPE_CHECKING:
    from .._types import BoardLike, CellsArray, CellsLike, MapArray


class Queries(BoundToBackend):
    def distances(
        self,
        board: BoardLike,
        rule: Rule | str,
        start: CellsLike | None = None,
        *,
        max_moves: int | None = None,
        reverse: bool = False,
        out: MapArray | None = None,
    ) -> MapArray:
        """The fewest moves from the nearest start to each cell, or -1, as an int32 array.

        `reverse=True` gives the moves from each cell to the start. `out` receives the result: a
        writable, C-contiguous int32 array of the board's shape. The board has at most 2^30 cells
        with its padding. Time is linear in cells x moves; memory is about 5 bytes a cell.

        >>> import jumpbfs
        >>> jumpbfs.distances(["S.#.", "...."], "step")
        array([[ 0,  1, -1,  5],
               [ 1,  2,  3,  4]], dtype=int32)
        """
        problem = Problem(self._backend, board, rule, start, WHOLE_MAP, max_moves, bool(reverse))
        result: MapArray = as_out(out, (problem.rows, problem.cols), problem.board)
        problem.search(result)
        return result

    def reachable(
        self,
        board: BoardLike,
        rule: Rule | str,
        start: CellsLike | None = None,
        *,
        max_moves: int | None = None,
    ) -> tuple[CellsArray, MapArray]:
        """The cells in reach, in row order, as a (K, 2) int64 array, and their (K,) int32 moves.

        With `start` and `max_moves`, only the window in range is read, so the board may be of any
        size. Time is linear in the cells read x moves, and at most 2^30 are read.

        >>> import jumpbfs
        >>> cells, moves = jumpbfs.reachable((2, 10**9), "knight", (0, 0), max_moves=2)
        >>> cells.tolist(), moves.tolist()
        ([[0, 0], [0, 4], [1, 2]], [0, 2, 1])
        """
        problem = Problem(self._backend, board, rule, start, IN_REACH, max_moves)
        found = problem.new_map()
        problem.search(found)
        indices = np.flatnonzero(found != UNREACHABLE)
        cells = np.empty((len(indices), 2), np.int64)
        np.divmod(indices, problem.cols, out=(cells[:, 0], cells[:, 1]))
        cells += problem.corner or 0
        return cells, found.take(indices)

    def count_reachable(
        self,
        board: BoardLike,
        rule: Rule | str,
        start: CellsLike | None = None,
        *,
        max_moves: int | None = None,
    ) -> int:
        """How many cells are in reach, the starts included.

        Limits and time are those of `reachable`, in about one byte a cell. The knight's count from
        one start on an empty shape with both sides at least 5 takes constant time.

        >>> import jumpbfs
        >>> jumpbfs.count_reachable((5, 8), "knight", (2, 2), max_moves=2)
        22
        """
        is_pair = isinstance(board, tuple) and len(board) == 2
        if is_pair and start is not None and as_rule(rule) == KNIGHT:
            array, (*_, rows, cols) = as_board(board)
            starts = as_cells(start, "start")
            if array is None and len(starts) == 1 and min(rows, cols) >= FORMULA_FROM:
                check_on_board(starts, "start", (rows, cols))
                moves = LARGEST if max_moves is None else whole_number(max_moves, "max_moves", 0)
                return count_knight(self._backend, rows, cols, cell_at(starts, 0), moves)
        return Problem(self._backend, board, rule, start, IN_REACH, max_moves).search()[0]

    def min_moves(
        self,
        board: BoardLike,
        rule: Rule | str,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        max_moves: int | None = None,
    ) -> int | None:
        """The fewest moves from any start to any goal, or None if no goal is in reach.

        The search stops at the goal's level. With `start`, `goal` and `max_moves`, only the window
        in range is read. Limits and cost are otherwise those of `count_reachable`.

        >>> import jumpbfs
        >>> jumpbfs.min_moves((3, 8), "knight", (0, 0), (2, 7))
        5
        """
        moves = Problem(self._backend, board, rule, start, goal, max_moves).search()[1]
        return None if moves == UNREACHABLE else moves

    def shortest_path(
        self,
        board: BoardLike,
        rule: Rule | str,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        max_moves: int | None = None,
    ) -> list[Cell] | None:
        """The cells landed on from a start to the nearest goal, both included, or None.

        Both back ends give the same path on every run. Limits and time are those of `min_moves`,
        in about 5 bytes for each cell read.

        >>> import jumpbfs
        >>> jumpbfs.shortest_path(["S#G", "..."], "rook")
        [(0, 0), (1, 0), (1, 2), (0, 2)]
        """
        problem = Problem(self._backend, board, rule, start, goal, max_moves)
        found = problem.new_map()
        moves = problem.search(found)[1]
        return None if moves == UNREACHABLE else trace_path(problem, found, moves)

    def distances_batch(
        self,
        boards: BoardLike,
        rule: Rule | str,
        starts: CellsLike | None = None,
        *,
        max_moves: int | None = None,
        reverse: bool = False,
        threads: int | None = 1,
        out: MapArray | None = None,
    ) -> MapArray:
        """`distances` for a (B, rows, cols) stack of boards, or for one board from B starts.

        `starts` is a (B, 2) array, one cell for all, or None for the START marks. `threads=None`
        uses every core that this process may; the result is the same. Each board has the limits
        and time of `distances`, and each thread reuses one board's scratch space.

        >>> import jumpbfs
        >>> jumpbfs.distances_batch((1, 3), "step", [(0, 0), (0, 2)]).tolist()
        [[[0, 1, 2]], [[2, 1, 0]]]
        """
        from .batch import search_batch  # its thread pool is slow to import

        return search_batch(
            self._backend, boards, rule, starts, max_moves, bool(reverse), threads, out
        )
