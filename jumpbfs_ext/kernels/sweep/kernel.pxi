cimport cython
from libc.math cimport INFINITY

from core.memory cimport release
from graph.contents cimport is_maze
from graph.graph cimport Graph, is_bare
from graph.layout cimport Layout, count_leaps
from kernels.sweep.board cimport Sweeping
from kernels.sweep.search cimport search_squares
from search.query cimport MAP, Query
from search.state cimport Search, texture_of


@cython.final
@cython.internal
cdef class Sweep(Kernel):
    """For `step`, outside mazes. search.pxd has the method."""

    name = "sweep"
    cdef Sweeping sweeping

    def __dealloc__(self):
        release(&self.sweeping.square_memory)
        release(&self.sweeping.status_memory)
        release(&self.sweeping.heap.entries)

    cdef bint fits(self, const Graph* graph) noexcept:
        cdef const Layout* layout = &graph.layout
        return (
            is_bare(graph) and not layout.probe_count and layout.leap_count == 4
            and count_leaps(layout, 0, 1) and count_leaps(layout, 0, -1)
            and count_leaps(layout, 1, 0) and count_leaps(layout, -1, 0)
        )

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        cdef bint has_one_goal = query.goal_count == 1 and query.limit == INFINITY
        return (query.want == MAP or has_one_goal) and not query.opened_count

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        cdef bint fills_a_square = min(query.layout.rows, query.layout.cols) >= 16
        return fills_a_square and not is_maze(texture_of(search, query))

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return search_squares(&self.sweeping, search, query)
