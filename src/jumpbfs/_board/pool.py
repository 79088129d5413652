"""Searchers that wait between queries, so that a graph is prepared once and shared by threads."""

from __future__ import annotations

from array import array
from collections import defaultdict, deque

from .._backends.graph import Graph
from .._backends.interface import Backend, Searcher
from .._rules.moves import offsets_of
from .._rules.rule import Rule, as_rule
from .._values import Cell
from .cells import Cells
from .costs import Costs
from .terrain import Terrain
from .weights import Weights

LARGEST_RETAINED = 1 << 17  # cells; a larger plain board's scratch memory is freed after its query
# The bytes that the pools of plain boards may hold for each thread. The short way past the checks
# may hold on to one pool more, which makes 32 MiB.
_MOST_RETAINED = 19 << 20

_plain_pools: dict[tuple[Rule, Cell, bool], Pool] = {}


class Pool:
    """The searchers of one graph. One that is not given back, after an error, is simply dropped.

    With the `cells` of a `Board`, a searcher comes loaded with them and their costs as they are
    now. Without, whoever takes one loads it. All the pools of a `Board` share its `spares`.
    """

    def __init__(
        self, graph: Graph, cells: Cells | None = None, spares: deque[object] | None = None
    ) -> None:
        self.graph = graph
        self._cells = cells
        self._spares = spares
        self.idle: dict[object, list[Searcher]] = defaultdict(list)  # for each back end's class
        self.retains = cells is not None or graph.layout.size <= LARGEST_RETAINED
        self.footprint = 0  # the most bytes that a plain board's pool holds for one thread

    def for_threads(self) -> Pool:
        """A pool whose searchers go when it does, since a batch may have very many threads."""
        return self if self._cells is None else Pool(self.graph, self._cells)

    def take(self, backend: Backend) -> Searcher:
        cells = self._cells
        try:
            searcher = self.idle[backend.Searcher].pop()
        except IndexError:
            searcher = backend.Searcher(self.graph, cells is not None, self._spares)
        if cells is not None and searcher.version != cells.journal.version:
            with cells.lock:
                self._catch_up(searcher, cells)
        return searcher

    def give_back(self, searcher: Searcher) -> None:
        if self.retains:
            self.idle[type(searcher)].append(searcher)

    def _catch_up(self, searcher: Searcher, cells: Cells) -> None:
        written, searcher.version = cells.journal.since(searcher.version), cells.journal.version
        if cells.costs is not None:
            self._catch_up_on_costs(searcher, cells.costs, written)
        if written is None:
            searcher.load(cells.values.reshape(-1, cells.values.shape[-1]))
        else:
            searcher.patch(written)

    def _catch_up_on_costs(
        self, searcher: Searcher, costs: Costs, written: array[int] | None
    ) -> None:
        if costs.is_stale:
            costs.survey()
        weights = searcher.weights
        if weights is not None and weights.can_hold_costs():
            weights.update(written)
        else:
            searcher.weights = weights = Weights(self.graph.layout, costs)
        if written is None or weights.summary != (costs.range, costs.usual):
            weights.summary = costs.range, costs.usual
            searcher.load_costs(weights.padded, *weights.summary)


def plain_pool(rule: Rule, shape: Cell, reverse: bool) -> Pool:
    """Pools are kept for later queries, until together they might hold too much."""
    if pool := _plain_pools.get((rule, shape, reverse)):
        return pool
    pool = Pool(Graph(rule, shape, reverse, Terrain(shape) if rule._has_regions else None))
    pool.graph.layout.check_area()
    pool.footprint = (1 << 15) + 512 * sum(len(offsets_of(move)) for move in rule)
    if pool.graph.flags is not None:
        pool.footprint += pool.graph.flags.nbytes
    if pool.retains:  # This allows for the labels, the longest path, and every kernel's queue.
        pool.footprint += (1 << 19) + 96 * pool.graph.layout.size
    if pool.footprint + sum(old.footprint for old in _plain_pools.copy().values()) > _MOST_RETAINED:
        _plain_pools.clear()
    if pool.footprint <= _MOST_RETAINED:
        _plain_pools[rule, shape, reverse] = pool
    return pool


def needs_no_check(rule: Rule | str, shape: Cell) -> bool:
    """Whether a query has nothing to say of this rule, whatever a board of this shape holds."""
    moves = as_rule(rule)
    return len(shape) == 2 and moves._axes < 3 and not moves._needs_pieces
