"""Searchers that wait between queries, so that a graph is prepared once and shared by threads."""

from collections import defaultdict
from functools import lru_cache

from .._backends.graph import Graph
from .._backends.interface import Backend, Searcher
from .._backends.layout import Layout
from .._rules.rule import Rule
from .._values import Cell
from .cells import Cells

LARGEST_RETAINED = 1 << 17  # cells; a larger plain board's scratch memory is freed after its query


class Pool:
    """The searchers of one graph. One that is not given back, after an error, is simply dropped.

    With the `cells` of a `Board`, a searcher comes loaded with them as they are now. Without,
    whoever takes one loads it.
    """

    def __init__(self, graph: Graph, cells: Cells | None = None) -> None:
        self.graph = graph
        self._cells = cells
        self._idle: dict[object, list[Searcher]] = defaultdict(list)  # for each back end's class
        self._retains = cells is not None or graph.layout.size <= LARGEST_RETAINED

    def take(self, backend: Backend) -> Searcher:
        cells = self._cells
        try:
            searcher = self._idle[backend.Searcher].pop()
        except IndexError:
            searcher = backend.Searcher(self.graph, cells is not None)
        if cells is not None and searcher.version != cells.version:
            searcher.version, written = cells.written_since(searcher.version)
            if written is None:
                searcher.load(cells.values.reshape(-1, cells.values.shape[-1]))
            else:
                searcher.patch(written)
        return searcher

    def give_back(self, searcher: Searcher) -> None:
        if self._retains:
            self._idle[type(searcher)].append(searcher)


@lru_cache(maxsize=64)
def plain_pool(rule: Rule, shape: Cell, reverse: bool) -> Pool:
    layout = Layout(rule, shape, reverse)
    layout.check_area()
    return Pool(Graph(layout, rule._cost_range))
