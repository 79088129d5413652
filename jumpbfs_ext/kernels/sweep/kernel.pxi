cimport cython

from core.memory cimport release
from graph.contents cimport is_maze
from graph.features cimport ANY_ENDS, OPEN_ENDS, REVERSE, TIED_GOALS
from graph.layout cimport Layout, count_leaps
from kernels.sweep.board cimport Sweeping
from kernels.sweep.search cimport search_squares
from search.query cimport MAP, PATH, TOTAL, Query
from search.state cimport Search, texture_of


@cython.final
@cython.internal
cdef class Sweep(Kernel):
    """For `step`, outside mazes. search.pxd has the method."""

    name = "sweep"
    wants = MAP | TOTAL | PATH
    handles = ANY_ENDS | TIED_GOALS | REVERSE | OPEN_ENDS
    cdef Sweeping sweeping

    def __dealloc__(self):
        release(&self.sweeping.square_memory)
        release(&self.sweeping.status_memory)
        release(&self.sweeping.goal_memory)
        release(&self.sweeping.heap.entries)

    cdef bint fits(self, const Layout* layout) noexcept:
        return (
            layout.leap_count == 4 and count_leaps(layout, 0, 1) and count_leaps(layout, 0, -1)
            and count_leaps(layout, 1, 0) and count_leaps(layout, -1, 0)
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        cdef bint fills_a_square = min(query.layout.rows, query.layout.cols) >= 16
        return fills_a_square and not is_maze(texture_of(search, query))

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return search_squares(&self.sweeping, search, query)
