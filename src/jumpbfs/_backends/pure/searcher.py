"""The entry points of the pure back end's searches."""

from __future__ import annotations

from array import array
from itertools import repeat
from math import inf

from ..._locks import no_fork
from ..._values import (
    EMPTY,
    GOAL,
    HAS_BAD_VALUE,
    HAS_PIECE,
    HAS_WALL,
    PIECE,
    UNREACHABLE,
    WALL,
)
from .bfs import has_shortcut, levels_by_neighbours, levels_by_steps
from .components import label_components
from .grid import Grid
from .neighbours import Neighbours
from .pricing import Pricing
from .trace import by_levels, trace_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..._light_types import Buffer
    from ..._values import Cell
    from ..graph import Graph
    from ..interface import Indices
    from .dijkstra import Dijkstra

_GO_ON = b"\0"
_NO_CELLS = array("i")
_VALID = bytes(range(GOAL + 1))


class Outcome:
    def __init__(self, total: float, furthest: float, path: list[Cell] | None = None) -> None:
        self.total = total
        self.furthest = furthest
        self.path = path


class UsualCalls:
    """Takes no call: beside a search in Python, the checks take no time."""

    def __init__(self, *_known: object) -> None:
        pass

    def distances(self, *_arguments: object) -> object:
        return NotImplemented

    min_moves = min_cost = shortest_path = distances


def _each(indices: Indices) -> Iterable[int]:
    return [indices] if isinstance(indices, int) else memoryview(indices)


def _flat(buffer: Buffer) -> Buffer:
    return memoryview(buffer).cast("B").cast("d" if buffer.itemsize == 8 else "i")


class Searcher:
    def __init__(self, graph: Graph, is_kept: bool, _spares: object) -> None:
        self.version = -1
        self.weights: Buffer | None = None
        self.graph = graph
        self._is_kept = is_kept
        self._cells: memoryview | None = None
        self._levels = array("i")  # for each index that the last search for a path has seen
        self._trail: list[list[int]] = []  # the indices that are no longer unseen
        self._opened: Indices = _NO_CELLS
        self._start_costs: Iterable[float] = repeat(0.0)
        self._stop: bytes | bytearray = _GO_ON

    def reprice(self, graph: Graph) -> None:
        self.graph = graph

    def load(self, cells: Buffer | None) -> int:
        board = b"" if cells is None else bytes(memoryview(cells))
        self._grid = Grid(self.graph.layout, board)
        self._neighbours = Neighbours(self.graph, self._grid)
        if self._is_kept and cells is not None:
            self._cells = memoryview(cells).cast("B")
        is_bad = bool(board.translate(None, _VALID))
        return HAS_WALL * (WALL in board) | HAS_PIECE * (PIECE in board) | HAS_BAD_VALUE * is_bad

    def patch(self, changed: Indices) -> None:
        for cell in _each(changed):
            self._grid.write(self._grid.to_grid(cell), self._cells[cell] if self._cells else EMPTY)

    def open(self, cells: Indices) -> None:
        self._opened = cells
        self._make_empty(cells)

    def charge(self, start_costs: Buffer) -> None:
        self._start_costs = memoryview(start_costs)

    def measure(self, starts: Indices, limit: float, out: Buffer) -> float:
        if self.graph.cost_range.has_costs:
            furthest = self._write_totals(self._totals(starts, limit), out)
        else:
            padded, furthest = array("i", [UNREACHABLE]) * len(self._grid.kinds), 0
            for furthest, frontier in self._breadth_first(starts, limit):
                for index in frontier:
                    padded[index] = furthest
            flat, view, cols = _flat(out), memoryview(padded), self.graph.layout.sides[2]
            for line, at in enumerate(self._grid.line_starts()):
                flat[line * cols : (line + 1) * cols] = view[at : at + cols]
        self._end(starts)
        return furthest

    def count(self, starts: Indices, limit: float) -> int:
        if self.graph.cost_range.has_costs:
            count = len(self._totals(starts, limit))
        else:
            count = sum(len(frontier) for _, frontier in self._breadth_first(starts, limit))
        self._end(starts)
        return count

    def reach(self, starts: Indices, limit: float) -> tuple[Buffer, Buffer, float]:
        totals = self._totals(starts, limit)
        indices = sorted(totals)
        self._end(starts)
        cells = array("i", map(self._grid.to_board, indices))
        return cells, array("d", map(totals.__getitem__, indices)), max(totals.values(), default=0)

    def seek(self, starts: Indices, goals: Indices, limit: float, wants_path: bool) -> Outcome:
        grid, targets = self._grid, set(map(self._grid.to_grid, _each(goals)))
        self._make_empty(starts)
        if self._is_kept and all(grid.kinds[goal] != EMPTY for goal in targets):
            limit = 0  # No goal can be landed on.
        if self.graph.cost_range.has_costs or (wants_path and not has_shortcut(self.graph)):
            outcome = self._seek_by_dijkstra(starts, targets, limit)
        else:
            outcome = self._seek_breadth_first(starts, targets, limit, wants_path)
        self._end(starts)
        return outcome

    def routes(
        self, starts: Indices, limit: float, out: Buffer, toward: Buffer, nearest: Buffer
    ) -> float:
        grid, search = self._grid, self._dijkstra(starts, limit)
        owners: dict[int, int] = {}
        for number, start in enumerate(_each(starts)):
            owners.setdefault(grid.to_grid(start), number)
        toward[...] = nearest[...] = UNREACHABLE
        flat_toward, flat_nearest, axes = _flat(toward), _flat(nearest), len(grid.layout.shape)
        for index in search:
            source, cell = search.arrivals[index][-1], grid.to_board(index)
            flat_nearest[cell] = owners[index] = owners[source]
            flat_toward[axes * cell : axes * (cell + 1)] = array("i", grid.cell_at(source))
        self._end(starts)
        return self._write_totals(search.totals, out)

    def count_routes(self, goals: Indices, total: float, distances: Buffer, modulo: int) -> int:
        with no_fork:
            from .count import count_routes

        ends = list(set(map(self._grid.to_grid, _each(goals))))
        pricing = Pricing(self.graph, self.graph.weights)
        count = count_routes(self._grid, self._neighbours, pricing, ends, _flat(distances), modulo)
        self._end(goals)
        return count

    def components(self, out: Buffer) -> int:
        return label_components(self._grid, self._neighbours, _flat(out))

    def measure_batch(
        self,
        boards: Buffer | None,
        starts: Buffer,
        bounds: Buffer,
        limit: float,
        out: Buffer,
        stop: bytearray,
    ) -> tuple[int, float]:
        contents, furthest, self._stop = 0, 0.0, stop
        for i, one_map in enumerate(out):
            if not self._is_kept:
                contents |= self.load(None if boards is None else boards[min(i, len(boards) - 1)])
            if contents & HAS_BAD_VALUE:
                break
            furthest = max(
                furthest, self.measure(starts[bounds[i] : bounds[i + 1]], limit, one_map)
            )
        self._stop = _GO_ON
        return contents, furthest

    def _end(self, starts: Indices) -> None:
        """Leave a kept grid as the search found it."""
        if self._is_kept:
            for frontier in self._trail:
                for index in frontier:
                    self._grid.unseen[index] = True
            self._trail.clear()
            self.patch(starts)
            self.patch(self._opened)
        self._opened, self._start_costs = _NO_CELLS, repeat(0.0)

    def _make_empty(self, cells: Indices) -> None:
        weights = self.graph.weights
        for index in map(self._grid.to_grid, _each(cells)):
            if weights is None or weights[index] < inf:
                self._grid.write(index, EMPTY)

    def _check_stop(self) -> None:
        if self._stop[0]:
            raise InterruptedError("another thread asked for the search to end")

    def _breadth_first(self, starts: Indices, limit: float) -> Iterator[tuple[int, list[int]]]:
        if has_shortcut(self.graph):
            levels = levels_by_steps(self._grid, self._grid.lift(_each(starts)))
        else:
            levels = levels_by_neighbours(
                self._neighbours, self._grid, self._grid.lift(_each(starts))
            )
        for level, frontier in enumerate(levels):
            if self._is_kept:
                self._trail.append(frontier)
            yield level, frontier
            if level + 1 > limit:
                return
            self._check_stop()

    def _dijkstra(self, starts: Indices, limit: float) -> Dijkstra:
        with no_fork:
            from .dijkstra import Dijkstra  # The judge path does without its heap.

        self._make_empty(starts)
        totals: dict[int, float] = {}
        indices = map(self._grid.to_grid, _each(starts))
        for index, cost in zip(indices, self._start_costs, strict=False):
            if self._grid.kinds[index] == EMPTY and cost <= totals.get(index, limit):
                totals[index] = cost
        return Dijkstra(self.graph, self._neighbours, totals, limit)

    def _totals(self, starts: Indices, limit: float) -> dict[int, float]:
        if not self.graph.cost_range.has_costs:
            levels = self._breadth_first(starts, limit)
            return {index: level for level, frontier in levels for index in frontier}
        search = self._dijkstra(starts, limit)
        for _ in search:
            self._check_stop()
        return search.totals

    def _write_totals(self, totals: dict[int, float], out: Buffer) -> float:
        out[...] = UNREACHABLE
        flat, is_float = _flat(out), out.itemsize == 8
        for index, total in totals.items():
            flat[self._grid.to_board(index)] = total if is_float else int(min(total, 2**31 - 1))
        return max(totals.values(), default=0)

    def _seek_by_dijkstra(self, starts: Indices, targets: set[int], limit: float) -> Outcome:
        search, total = self._dijkstra(starts, limit), 0.0
        for index in search:
            total = search.totals[index]
            if index in targets:
                path = trace_path(self._grid, index, lambda cell: search.arrivals[cell][-1])
                return Outcome(total, total, path)
        return Outcome(UNREACHABLE, total)

    def _seek_breadth_first(
        self, starts: Indices, targets: set[int], limit: float, wants_path: bool
    ) -> Outcome:
        if wants_path and not self._levels:
            self._levels = array("i", [0]) * len(self._grid.kinds)
        level = 0
        for level, frontier in self._breadth_first(starts, limit):
            if wants_path:
                for index in frontier:
                    self._levels[index] = level
            if not targets.isdisjoint(frontier):
                if not wants_path:
                    return Outcome(level, level)
                goal = min(targets.intersection(frontier))
                step_back = by_levels(self._grid, self._neighbours, self._levels)
                return Outcome(level, level, trace_path(self._grid, goal, step_back))
        return Outcome(UNREACHABLE, level)
