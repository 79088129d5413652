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


class PlainPool:
    """For plain boards of one shape. Whoever takes a searcher loads the cells."""

    def __init__(self, backend: Backend, graph: Graph) -> None:
        self.graph = graph
        self._backend = backend
        self._idle: list[Searcher] = []
        self._retains = graph.layout.size <= LARGEST_RETAINED

    def take(self) -> Searcher:
        try:
            return self._idle.pop()
        except IndexError:
            return self._backend.Searcher(self.graph, False)

    def give_back(self, _backend: Backend, searcher: Searcher) -> None:
        if self._retains:
            self._idle.append(searcher)


@lru_cache(maxsize=64)
def plain_pool(backend: Backend, rule: Rule, shape: Cell, reverse: bool) -> PlainPool:
    layout = Layout(rule, shape, reverse)
    layout.check_area()
    return PlainPool(backend, Graph(layout, rule._prices))


class KeptPool:
    """For one `Board`, rule and direction. A searcher comes with the cells as they are now."""

    def __init__(self, graph: Graph, cells: Cells) -> None:
        self.graph = graph
        self._cells = cells
        self._idle: dict[Backend, list[tuple[Searcher, int]]] = defaultdict(list)

    def take(self, backend: Backend) -> tuple[Searcher, int]:
        """Returns a searcher, and the version of the cells that it has."""
        cells = self._cells
        try:
            searcher, version = self._idle[backend].pop()
        except IndexError:
            searcher, version = backend.Searcher(self.graph, True), -1
        if version != cells.version:
            version, written = cells.written_since(version)
            if written is None:
                searcher.load(cells.values.reshape(-1, cells.values.shape[-1]))
            else:
                searcher.patch(written)
        return searcher, version

    def give_back(self, backend: Backend, taken: tuple[Searcher, int]) -> None:
        self._idle[backend].append(taken)
