"""The entry points of the pure back end's searches."""

from __future__ import annotations

from array import array
from itertools import chain, repeat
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
from ..query import Query
from .bfs import BY_NEIGHBOURS, BY_STEPS, levels_by_neighbours, levels_by_steps
from .components import label_components
from .grid import Grid
from .neighbours import Neighbours
from .pricing import Pricing
from .trace import by_levels, trace_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..._light_types import Buffer
    from ..._rules.cost_range import CostRange
    from ..._values import Cell
    from ..graph import Graph
    from ..query import Indices
    from .dijkstra import Dijkstra

    Outcome = tuple[float, list[Cell] | None, float]

_GO_ON = b"\0"
_VALID = bytes(range(GOAL + 1))


def _each(indices: Indices | None) -> Iterable[int]:
    if indices is None:
        return ()
    return [indices] if isinstance(indices, int) else memoryview(indices)


def _flat(buffer: Buffer) -> Buffer:
    return memoryview(buffer).cast("B").cast("d" if buffer.itemsize == 8 else "i")


class Searcher:
    def __init__(self, graph: Graph, is_kept: bool, _spares: object) -> None:
        self.version = -1
        self.weights: Buffer | None = None
        self._graph = graph
        self._cost_range = graph.cost_range
        self._pricing = Pricing(graph)
        self._is_kept = is_kept
        self._cells: memoryview | None = None
        self._levels = array("i")  # for each index that the last search for a path has seen
        self._trail: list[list[int]] = []  # the indices that are no longer unseen
        self._stop: bytes | bytearray = _GO_ON

    def load(self, cells: Buffer | None) -> int:
        board = b"" if cells is None else bytes(memoryview(cells))
        self._grid = Grid(self._graph.layout, board)
        self._neighbours = Neighbours(self._graph, self._grid, self._pricing)
        if self._is_kept and cells is not None:
            self._cells = memoryview(cells).cast("B")
        is_bad = bool(board.translate(None, _VALID))
        return HAS_WALL * (WALL in board) | HAS_PIECE * (PIECE in board) | HAS_BAD_VALUE * is_bad

    def patch(self, changed: Indices | None) -> None:
        for cell in _each(changed):
            self._grid.write(self._grid.to_grid(cell), self._cells[cell] if self._cells else EMPTY)

    def load_costs(self, weights: Buffer, cell_range: CostRange, _usual: object) -> None:
        self._cost_range = self._graph.cost_range.with_cells(cell_range)
        self._pricing.weights = memoryview(weights)

    def measure(self, query: Query, out: Buffer) -> float:
        if self._begin(query) & ~BY_NEIGHBOURS:
            furthest = self._write_totals(self._totals(query), out)
        else:
            padded, furthest = array("i", [UNREACHABLE]) * len(self._grid.kinds), 0
            for furthest, frontier in self._breadth_first(query):
                for index in frontier:
                    padded[index] = furthest
            flat, view, cols = _flat(out), memoryview(padded), self._graph.layout.sides[2]
            for line, at in enumerate(self._grid.line_starts()):
                flat[line * cols : (line + 1) * cols] = view[at : at + cols]
        self._end(query)
        return furthest

    def count(self, query: Query) -> int:
        if self._begin(query) & ~BY_NEIGHBOURS:
            count = len(self._totals(query))
        else:
            count = sum(len(frontier) for _, frontier in self._breadth_first(query))
        self._end(query)
        return count

    def reach(self, query: Query, new_array: Buffer) -> tuple[Buffer, Buffer, float]:
        if self._begin(query) & ~BY_NEIGHBOURS:
            totals = self._totals(query)
        else:
            levels = self._breadth_first(query)
            totals = {index: level for level, frontier in levels for index in frontier}
        self._end(query)
        indices, axes = sorted(totals), len(self._graph.layout.shape)
        cells, distances = new_array((len(indices), axes), "int64"), new_array(len(indices))
        cells.flat = array("q", chain.from_iterable(map(self._grid.cell_at, indices)))
        distances[:] = array("d", map(totals.__getitem__, indices))
        return cells, distances, max(totals.values(), default=0)

    def seek(self, query: Query, wants_path: bool) -> Outcome:
        features, targets = self._begin(query), set(map(self._grid.to_grid, _each(query.goals)))
        if self._is_kept and all(self._grid.kinds[goal] != EMPTY for goal in targets):
            outcome: Outcome = inf, None, 0.0  # No goal can be landed on.
        elif features & ~(BY_STEPS if wants_path else BY_NEIGHBOURS):
            outcome = self._seek_by_dijkstra(query, targets)
        else:
            outcome = self._seek_breadth_first(query, targets, wants_path)
        self._end(query)
        return outcome

    def routes(self, query: Query, out: Buffer, toward: Buffer, nearest: Buffer) -> float:
        self._begin(query)
        grid, search = self._grid, self._dijkstra(query)
        owners: dict[int, int] = {}
        for number, start in enumerate(_each(query.starts)):
            owners.setdefault(grid.to_grid(start), number)
        toward[...] = nearest[...] = UNREACHABLE
        flat_toward, flat_nearest, axes = _flat(toward), _flat(nearest), len(grid.layout.shape)
        for index in search:
            source, cell = search.arrivals[index][-1], grid.to_board(index)
            flat_nearest[cell] = owners[index] = owners[source]
            flat_toward[axes * cell : axes * (cell + 1)] = array("i", grid.cell_at(source))
        self._end(query)
        return self._write_totals(search.totals, out)

    def count_routes(self, query: Query, distances: Buffer, modulo: int) -> int:
        with no_fork:
            from .count import count_routes

        self._begin(query)
        grid, ends = self._grid, list(set(map(self._grid.to_grid, _each(query.starts))))
        count = count_routes(grid, self._neighbours, self._pricing, ends, _flat(distances), modulo)
        self._end(query)
        return count

    def smooth(self, query: Query) -> list[Cell]:
        with no_fork:
            from .smooth import pull_taut

        self._begin(query)
        kept = pull_taut(self._grid, list(map(self._grid.to_grid, _each(query.starts))))
        self._end(query)
        return list(map(self._grid.cell_at, kept))

    def components(self, out: Buffer) -> int:
        return label_components(self._grid, self._neighbours, _flat(out))

    def measure_batch(
        self, query: Query, bounds: Buffer, boards: Buffer | None, out: Buffer, stop: bytearray
    ) -> tuple[int, float]:
        contents, furthest, self._stop = 0, 0.0, stop
        starts: Buffer = query.starts
        for i, one_map in enumerate(out):
            if not self._is_kept:
                contents |= self.load(None if boards is None else boards[min(i, len(boards) - 1)])
            if contents & HAS_BAD_VALUE:
                break
            one = Query(starts[bounds[i] : bounds[i + 1]], query.limit)
            furthest = max(furthest, self.measure(one, one_map))
        self._stop = _GO_ON
        return contents, furthest

    def _begin(self, query: Query) -> int:
        """Make the query's edits in the grid, and return the features of its search."""
        weights = self._pricing.weights
        for index in map(self._grid.to_grid, _each(query.blocked)):
            if self._grid.kinds[index] == EMPTY:
                self._grid.write(index, WALL)
        for index in map(self._grid.to_grid, chain(_each(query.starts), _each(query.opened))):
            if weights is None or weights[index] < inf:
                self._grid.write(index, EMPTY)
        cost_range = self._cost_range.with_starts(query.start_range)
        self._features = self._graph.features_under(cost_range) | query.features
        return self._features

    def _end(self, query: Query) -> None:
        """Leave a kept grid as the search found it."""
        if self._is_kept:
            for frontier in self._trail:
                for index in frontier:
                    self._grid.unseen[index] = True
            self._trail.clear()
            for cells in (query.starts, query.opened, query.blocked):
                self.patch(cells)

    def _check_stop(self) -> None:
        if self._stop[0]:
            raise InterruptedError("another thread asked for the search to end")

    def _breadth_first(self, query: Query) -> Iterator[tuple[int, list[int]]]:
        starts = self._grid.lift(_each(query.starts))
        if self._features & ~BY_STEPS:
            levels = levels_by_neighbours(self._neighbours, self._grid, starts)
        else:
            levels = levels_by_steps(self._grid, starts)
        for level, frontier in enumerate(levels):
            if self._is_kept:
                self._trail.append(frontier)
            yield level, frontier
            if level + 1 > query.limit:
                return
            self._check_stop()

    def _dijkstra(self, query: Query) -> Dijkstra:
        with no_fork:
            from .dijkstra import Dijkstra  # The judge path does without its heap.

        totals: dict[int, float] = {}
        costs = repeat(0.0) if query.start_costs is None else memoryview(query.start_costs)
        for index, cost in zip(map(self._grid.to_grid, _each(query.starts)), costs, strict=False):
            if self._grid.kinds[index] == EMPTY and cost <= totals.get(index, query.limit):
                totals[index] = cost
        stops = set(map(self._grid.to_grid, {*_each(query.stops)} - {*_each(query.starts)}))
        return Dijkstra(self._neighbours, self._pricing, totals, stops, query.limit, self._features)

    def _totals(self, query: Query) -> dict[int, float]:
        search = self._dijkstra(query)
        for _ in search:
            self._check_stop()
        return search.totals

    def _write_totals(self, totals: dict[int, float], out: Buffer) -> float:
        out[...] = UNREACHABLE
        flat, is_float = _flat(out), out.itemsize == 8
        for index, total in totals.items():
            flat[self._grid.to_board(index)] = total if is_float else int(min(total, 2**31 - 1))
        return max(totals.values(), default=0)

    def _seek_by_dijkstra(self, query: Query, targets: set[int]) -> Outcome:
        search, total = self._dijkstra(query), 0.0
        for index in search:
            total = search.totals[index]
            if index in targets:
                path = trace_path(self._grid, index, lambda cell: search.arrivals[cell][-1])
                return total, path, total
        return inf, None, total

    def _seek_breadth_first(self, query: Query, targets: set[int], wants_path: bool) -> Outcome:
        if wants_path and not self._levels:
            self._levels = array("i", [0]) * len(self._grid.kinds)
        level = 0
        for level, frontier in self._breadth_first(query):
            if wants_path:
                for index in frontier:
                    self._levels[index] = level
            if not targets.isdisjoint(frontier):
                if not wants_path:
                    return level, None, level
                goal = min(targets.intersection(frontier))
                step_back = by_levels(self._grid, self._neighbours, self._levels)
                return level, trace_path(self._grid, goal, step_back), level
        return inf, None, level
