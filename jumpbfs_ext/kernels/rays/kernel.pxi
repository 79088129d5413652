cimport cython

from core.basics cimport MOST_AREA, PY_LITTLE_ENDIAN
from core.memory cimport Block, release
from core.ring cimport Ring, release_ring
from graph.contents cimport is_maze
from graph.features cimport ANY_ENDS, EDITS, REVERSE, RIDES
from graph.layout cimport Layout
from kernels.batched_bfs.walk cimport answer_if_near
from kernels.rays.search cimport search_rays
from search.labels cimport clear_map
from search.marks cimport BoardView, view_board
from search.query cimport COUNT, MAP, TOTAL, Query
from search.state cimport Search, texture_of


@cython.final
@cython.internal
cdef class RaysOfBits(Kernel):
    """For endless rides of one cell a step, outside mazes. search.pxd has the method."""

    name = "rays"
    wants = COUNT | MAP | TOTAL
    handles = ANY_ENDS | RIDES | REVERSE | EDITS
    cdef Ring ring
    cdef Block words

    def __dealloc__(self):
        release_ring(&self.ring)
        release(&self.words)

    cdef bint fits(self, const Layout* layout) noexcept:
        return (
            PY_LITTLE_ENDIAN and layout.ride_count and not layout.leap_count
            and max(layout.padding.rows, layout.padding.cols) == 1
            and all([layout.rides[i].most_steps == MOST_AREA for i in range(layout.ride_count)])
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        return not is_maze(texture_of(search, query))

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        cdef BoardView board
        if answer_if_near(&self.ring, search, query):
            return True
        view_board(&board, search, query)
        clear_map(search, query)
        return search_rays(&self.words, &search.meter, query, board)
