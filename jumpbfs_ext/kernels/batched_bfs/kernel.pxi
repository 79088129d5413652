cimport cython

from core.basics cimport MOST_AREA
from core.ring cimport Ring, release_ring
from graph.graph cimport Graph
from kernels.batched_bfs.walk cimport BY_VISITOR, WITH_BRANCHES, WITHOUT_BRANCHES, search_levels
from search.marks cimport begin_marking
from search.query cimport COMPONENTS, Query, needs_labels
from search.routes.arrivals cimport needs_arrivals
from search.state cimport Search, texture_of


@cython.final
@cython.internal
cdef class BreadthFirstInBatches(Kernel):
    """For any search without costs, but a route by odd moves. walk.pxd has the method."""

    name = "bfs in batches"
    cdef Ring ring

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef bint fits(self, const Graph* graph) noexcept:
        return not graph.has_costs

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        return query.want != COMPONENTS and not needs_arrivals(graph, query)

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """It can do without labels, and without the branches that clutter makes hard to predict."""
        return (
            not needs_labels(query) or not search.graph.is_regular
            or texture_of(search, query).is_cluttered
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        manner = WITHOUT_BRANCHES if texture_of(search, query).is_cluttered else WITH_BRANCHES
        if begin_marking(search, query):
            search_levels(&self.ring, search, query, manner, MOST_AREA)
        return True


@cython.final
@cython.internal
cdef class BreadthFirstByVisitor(Kernel):
    """For any search without costs. It takes no shortcut, and notes how it came to each cell."""

    name = "bfs by visitor"
    cdef Ring ring

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef bint fits(self, const Graph* graph) noexcept:
        return not graph.has_costs

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        return query.want != COMPONENTS

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if begin_marking(search, query):
            search_levels(&self.ring, search, query, BY_VISITOR, MOST_AREA)
        return True
