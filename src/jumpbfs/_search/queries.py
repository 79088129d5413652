"""The public queries. `jumpbfs.fast` and `jumpbfs.pure` each hold them as plain functions."""

from math import inf
from typing import Any, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._backends.interface import Backend
from .._board.board import AnyBoard
from .._errors import JumpBFSError
from .._types import CellsArray, CellsLike, MapArray, Path, RuleLike
from .area import Area
from .batch import maps_of
from .closest import closest_path
from .counting import count_best_routes
from .floods import bottlenecks_of, cells_in_reach, components_of, count_of, map_of, routes_of
from .goals import seek
from .limits import as_limit
from .request import Request
from .routes import Routes
from .smoothing import smoothed


class Queries:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def distances(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        reverse: bool = False,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        start_costs: ArrayLike | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> NDArray[Any]:
        """How far is each cell? That is the fewest moves or, with costs, the least total.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            reverse: Measure the routes from each cell to the start, not those from the start.
            dtype: The result's: int8, int16, int32, int64, float32 or float64. A distance that does
                not fit is an error.
            out: A writable, C-contiguous array of the result's shape and dtype, to fill and return.
            start_costs: What each start has already spent: one number, one for each start, or an
                array of the board's shape. The search then has costs, and `max_cost` counts these.
            open_ends: Count the cells of the starts as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            An array of the board's shape, with -1 for cells out of reach. Without `dtype` it is
            int32, or float64 if any cost is a float.

        >>> import jumpbfs
        >>> jumpbfs.distances(["S.#.", "...."], "step")
        array([[ 0,  1, -1,  5],
               [ 1,  2,  3,  4]], dtype=int32)
        """
        area = Area(self._backend, board, rule, bool(reverse))
        request = Request(
            area, start, max_moves, max_cost, open_ends, start_costs, blocked=blocked, stops=stops
        )
        return map_of(request, dtype, out)

    def reachable(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> tuple[CellsArray, NDArray[Any]]:
        """Which cells are in reach? With a limit, only the part of the board in range is read.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            open_ends: Count the cells of the starts as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            The cells in row order, as an int64 array with a row for each, and an array of their
            distances.

        >>> import jumpbfs
        >>> cells, moves = jumpbfs.reachable((2, 10**9), "knight", (0, 0), max_moves=2)
        >>> cells.tolist(), moves.tolist()
        ([[0, 0], [0, 4], [1, 2]], [0, 2, 1])
        """
        area = Area(self._backend, board, rule)
        request = Request(area, start, max_moves, max_cost, open_ends, blocked=blocked, stops=stops)
        return cells_in_reach(request)

    def count_reachable(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> int:
        """How many cells are in reach? With a limit, only the part of the board in range is read.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            open_ends: Count the cells of the starts as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            The number of cells, the starts included.

        >>> import jumpbfs
        >>> jumpbfs.count_reachable((5, 8), "knight", (2, 2), max_moves=2)
        22
        """
        area = Area(self._backend, board, rule)
        request = Request(area, start, max_moves, max_cost, open_ends, blocked=blocked, stops=stops)
        return count_of(request)

    def min_moves(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> int | None:
        """How many moves does it take to get to a goal? Where there are costs, use `min_cost`.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            goal: Given as `start` is. The default is every cell marked GOAL (`G`).
            max_moves: Goals further than this are out of reach.
            open_ends: Count the cells of the starts and goals as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            The fewest moves from any start to any goal, or None if no goal is in reach.

        >>> import jumpbfs
        >>> jumpbfs.min_moves((3, 8), "knight", (0, 0), (2, 7))
        5
        """
        area = Area(self._backend, board, rule)
        if area.cost_range.has_costs:
            raise JumpBFSError("this search has costs, so use min_cost, with max_cost for a limit")
        request = Request(
            area, start, max_moves, None, open_ends, None, goal, blocked=blocked, stops=stops
        )
        moves = seek(request, wants_path=False)[0]
        return None if moves == inf else int(moves)

    def min_cost(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        max_cost: SupportsFloat | None = None,
        start_costs: ArrayLike | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> int | float | None:
        """What does it cost to get to a goal? Where nothing else says so, a move costs 1.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            goal: Given as `start` is. The default is every cell marked GOAL (`G`).
            max_cost: Cells that cost more than this to get to are out of reach.
            start_costs: What each start has already spent: one number, one for each start, or an
                array of the board's shape. The search then has costs, and `max_cost` counts these.
            open_ends: Count the cells of the starts and goals as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            The least total cost from any start to any goal, or None if no goal is in reach. It is
            an int unless some cost is a float.

        >>> import jumpbfs
        >>> jumpbfs.min_cost((3, 8), "step@2+leaper:1,1@3", (0, 0), (2, 7))
        16
        """
        area = Area(self._backend, board, rule)
        request = Request(
            area, start, None, max_cost, open_ends, start_costs, goal, blocked=blocked, stops=stops
        )
        total = seek(request, wants_path=False)[0]
        return None if total == inf else int(total) if request.cost_range.is_whole else total

    def shortest_path(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        start_costs: ArrayLike | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
        closest: bool = False,
    ) -> Path | None:
        """Which way to a goal? The route has the fewest moves or, with costs, the least total.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            goal: Given as `start` is. The default is every cell marked GOAL (`G`).
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            start_costs: What each start has already spent: one number, one for each start, or an
                array of the board's shape. The search then has costs, and `max_cost` counts these.
            open_ends: Count the cells of the starts and goals as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.
            closest: If the one goal is out of reach, go to the cell in reach that is nearest to it
                as the crow flies. That may search all that is in reach.

        Returns:
            The cells landed on, from a start to the nearest goal and including both, or None if no
            goal is in reach. Of moves that are equally good it takes a shortest one, so it looks
            straight.

        >>> import jumpbfs
        >>> jumpbfs.shortest_path(["S#G", "..."], "rook")
        [(0, 0), (1, 0), (1, 2), (0, 2)]
        """
        area = Area(self._backend, board, rule)
        options = max_moves, max_cost, open_ends, start_costs
        request = Request(area, start, *options, goal, blocked=blocked, stops=stops)
        return closest_path(request) if closest else seek(request, wants_path=True)[1]

    def smooth_path(
        self, board: AnyBoard, path: CellsLike | None, *, blocked: CellsLike | None = None
    ) -> Path | None:
        """Which cells of a path are enough, for a mover that goes straight from one to the next?

        A straight line may touch only the path's own cells and empty ones, even at a corner.

        Args:
            board: A 2-D board in any form that `distances` takes. A `Board` must carry nothing but
                its cells, since a line would ignore the rest.
            path: The cells in order, as `shortest_path` returns them, or None.
            blocked: Other cells that a line must avoid, in any form that a `start` takes.

        Returns:
            Some of the path's cells, with both its ends and none that could be dropped, or None
            for None. Where no line is clear, the path's own move stays.

        >>> import jumpbfs
        >>> room = ["S....", "...#.", "...#G"]
        >>> jumpbfs.smooth_path(room, jumpbfs.shortest_path(room, "step"))
        [(0, 0), (0, 4), (2, 4)]
        """
        return smoothed(self._backend, board, path, blocked)

    def count_paths(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        goal: CellsLike | None = None,
        *,
        modulo: SupportsIndex | None = None,
        open_ends: bool = False,
    ) -> int:
        """How many best routes are there? Any costs must be whole, and no move may be free.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The default is
                every cell marked START (`S`).
            goal: Given as `start` is. Only the nearest count. The default is every cell marked
                GOAL.
            modulo: Give the remainder on division by this number, which is from 1 to 2^63.
            open_ends: Count the cells of the starts and goals as empty, whatever stands on them.

        Returns:
            The number of best routes from any start to any of the nearest goals, exact however
            large, or 0 if there is none. Two routes differ if their lists of cells do.

        >>> import jumpbfs
        >>> jumpbfs.count_paths((8, 8), "knight", (0, 0), (7, 7))
        108
        """
        request = Request(Area(self._backend, board, rule), start, None, None, open_ends, goal=goal)
        return count_best_routes(request, modulo)

    def routes(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        reverse: bool = False,
        start_costs: ArrayLike | None = None,
        open_ends: bool = False,
        blocked: CellsLike | None = None,
        stops: CellsLike | None = None,
    ) -> Routes:
        """How far is each cell, which way does its route go, and which start is nearest to it?

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The nearest
                counts. The default is every cell marked START (`S`).
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            reverse: Find the routes from each cell to the start. `toward` is then where to move
                next.
            start_costs: What each start has already spent: one number, one for each start, or an
                array of the board's shape. The search then has costs, and `max_cost` counts these.
            open_ends: Count the cells of the starts as empty, whatever stands on them.
            blocked: Cells that count as walls in this query, such as other units. They are given as
                `start` is, and a start is never blocked.
            stops: Cells where a route may end, but from which it cannot go on, given likewise.

        Returns:
            A `Routes`, with the arrays `distances`, `toward` and `nearest`, and the method `path`.

        >>> import jumpbfs
        >>> field = jumpbfs.routes(["..#", "#.S"], "step", reverse=True)
        >>> field.toward[0, 0].tolist(), field.path((0, 0))
        ([0, 1], [(0, 0), (0, 1), (1, 1), (1, 2)])
        """
        area = Area(self._backend, board, rule, bool(reverse))
        request = Request(
            area, start, max_moves, max_cost, open_ends, start_costs, blocked=blocked, stops=stops
        )
        return routes_of(request)

    def bottlenecks(
        self,
        board: AnyBoard,
        rule: RuleLike,
        start: CellsLike | None = None,
        *,
        reverse: bool = False,
        start_costs: ArrayLike | None = None,
    ) -> NDArray[Any]:
        """How dear must the dearest move be, to get to each cell? That is its lowest pass.

        Args:
            board: A `Board` with costs, such as heights, or any board that `distances` takes.
            rule: The moves allowed: a name such as "king", other rule text, a `Rule`, or a list of
                offsets. On a board with `costs`, each must cost 1.
            start: A cell `(row, col)`, a sequence or set of cells, or a bool mask. The default is
                every cell marked START (`S`).
            reverse: Take the routes from each cell to the start, not those from the start.
            start_costs: One more move's cost for each start: one number, one for each start, or an
                array of the board's shape. For water levels, give the heights here too.

        Returns:
            An array of the board's shape, with the least over all routes of a route's dearest
            move, or -1 for cells out of reach. Its dtype is as in `routes`.

        >>> import jumpbfs
        >>> heights = jumpbfs.Board(costs=[[1, 9, 2], [3, 5, 1]])
        >>> jumpbfs.bottlenecks(heights, "step", (0, 0)).tolist()
        [[0, 9, 5], [3, 5, 5]]
        """
        area = Area(self._backend, board, rule, bool(reverse))
        spent = 0 if start_costs is None else start_costs
        return bottlenecks_of(Request(area, start, None, None, False, spent))

    def components(self, board: AnyBoard, rule: RuleLike) -> tuple[MapArray, int]:
        """Which cells are connected? A move joins two cells, whichever way it goes.

        Args:
            board: A 2-D or 3-D array of cell values (0 is empty, 1 a wall and 2 a piece), nested
                lists, text, a `Board`, or a shape such as `(rows, cols)` for an empty board.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.

        Returns:
            An int32 array of the board's shape that labels each group of empty cells, and the
            number of groups. Labels count from 1, in the row order of the groups. Walls and pieces
            hold 0.

        >>> import jumpbfs
        >>> jumpbfs.components([".#.", "##."], "step")
        (array([[1, 0, 2],
               [0, 0, 2]], dtype=int32), 2)
        """
        return components_of(Area(self._backend, board, rule))

    def distances_batch(
        self,
        boards: AnyBoard,
        rule: RuleLike,
        starts: CellsLike | None = None,
        *,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        reverse: bool = False,
        threads: SupportsIndex | None = 1,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        open_ends: bool = False,
    ) -> NDArray[Any]:
        """Many maps of `distances` in one call: of many boards, or of one board from many starts.

        Args:
            boards: A stack of B boards, as an array of shape (B, rows, cols) or a list, or one
                board in any form that `distances` takes. A single 3-D board must be given as a
                `Board`. Each `Board` in a list keeps its own costs, gates, links and wrap.
            rule: The moves allowed: a name such as "knight", other rule text, a `Rule`, or a list
                of offsets.
            starts: B cells, one for each map. For a stack, one cell serves all its boards. By
                default each board of a stack starts from all its START marks, and one board from
                each in turn.
            max_moves: Cells further than this are out of reach. It is for searches without costs.
            max_cost: Cells that cost more than this to get to are out of reach.
            reverse: Measure the routes from each cell to the start, not those from the start.
            threads: How many threads share the work, or None for every core. The result is the
                same.
            dtype: The result's: int8, int16, int32, int64, float32 or float64. A distance that does
                not fit is an error.
            out: A writable, C-contiguous array of the result's shape and dtype, to fill and return.
            open_ends: In each map, count the cell of its start as empty, whatever stands on it.

        Returns:
            The B maps, as one array.

        >>> import jumpbfs
        >>> jumpbfs.distances_batch((1, 3), "step", [(0, 0), (0, 2)]).tolist()
        [[[0, 1, 2]], [[2, 1, 0]]]
        """

        def check(board: AnyBoard) -> tuple[Area, float]:
            area = Area(self._backend, board, rule, bool(reverse))
            return area, as_limit(max_moves, max_cost, area.cost_range, *area.given_costs)

        return maps_of(check, boards, starts, bool(open_ends), threads, dtype, out)
