cimport cython

from core.basics cimport MOST_AREA
from core.ring cimport Ring, release_ring
from graph.graph cimport Graph, has_plain_leaps
from kernels.batched_bfs.walk cimport BY_VISITOR, WITH_BRANCHES, WITHOUT_BRANCHES, search_levels
from search.marks cimport begin_marking
from search.query cimport COMPONENTS, MAP, Query
from search.routes.arrivals cimport needs_all_arrivals
from search.state cimport Search, texture_of

cdef enum:
    SMALL_BOARD = 1024  # cells
    FEW_MOVES = 16


@cython.final
@cython.internal
cdef class BreadthFirstInBatches(Kernel):
    """For searches without costs, except routes by slides. walk.pxd has the method."""

    name = "bfs in batches"
    cdef Ring ring

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef bint fits(self, const Graph* graph) noexcept:
        return not graph.has_costs

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        return query.want != COMPONENTS and not needs_all_arrivals(graph, query)

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Batches gain nothing in a small search, unless clutter makes branches hard to predict."""
        cdef bint is_small = query.layout.area <= SMALL_BOARD or (
            query.limit <= FEW_MOVES and query.start_count == 1 and query.want != MAP
        )
        return (
            not is_small or not has_plain_leaps(&search.graph)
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
