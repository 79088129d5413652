cimport cython

from core.buckets cimport Buckets, release_buckets
from graph.graph cimport Graph, has_slides
from kernels.batched_dijkstra.search cimport search_batches
from search.marks cimport begin_marking
from search.query cimport COUNT, LABELS, MAP, ROUTES, Query
from search.routes.arrivals cimport needs_all_arrivals
from search.state cimport Search


@cython.final
@cython.internal
cdef class DijkstraInBatches(Kernel):
    """For leaps and links, with any costs. search.pxd has the method."""

    name = "dijkstra in batches"
    cdef Buckets buckets

    def __dealloc__(self):
        release_buckets(&self.buckets)

    cdef bint fits(self, const Graph* graph) noexcept:
        return not has_slides(graph) and graph.totals_are_exact

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        return (
            query.want & (COUNT | MAP | LABELS | ROUTES) and not needs_all_arrivals(graph, query)
            and (graph.has_costs or query.goal_count <= 1)
        )

    cdef bint pays(self, Search* search, const Query* _query) noexcept nogil:
        return search.graph.has_costs

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if begin_marking(search, query):
            search_batches(&self.buckets, search, query)
        return True
