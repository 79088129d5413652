cimport cython
from libc.stdint cimport int32_t

from graph.graph cimport Graph, has_plain_leaps
from kernels.components.union_find cimport join_by_leaps, join_by_visitor, number_groups
from search.labels cimport use_levels
from search.query cimport COMPONENTS, Query
from search.state cimport Search, ensure_grid


@cython.internal
cdef class ComponentsByVisitor(Kernel):
    """For any graph. union_find.pxd has the method."""

    name = "components by visitor"

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        return query.want == COMPONENTS

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        ensure_grid(search, query.cells)
        cdef int32_t* parents = use_levels(search)
        self.join(search, parents)
        query.reached = number_groups(search, parents, query.out)
        return True

    cdef int join(self, Search* search, int32_t* parents) except -1 nogil:
        return join_by_visitor(search, parents)


@cython.final
@cython.internal
cdef class ComponentsByLeaps(ComponentsByVisitor):
    """For plain leaps, each of which it makes from all cells in one pass."""

    name = "components by leaps"

    cdef bint fits(self, const Graph* graph) noexcept:
        return has_plain_leaps(graph)

    cdef int join(self, Search* search, int32_t* parents) except -1 nogil:
        return join_by_leaps(search, parents)
