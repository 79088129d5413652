cimport cython

from core.buckets cimport WIDEST_SPAN, Buckets, release_buckets
from graph.features cimport ANY_ENDS, CELL_COSTS, COSTS, EDITS, FREE_MOVES, HUGE_TOTALS, LAYERS
from graph.layout cimport Layout
from kernels.dial.search cimport search_dial
from search.heuristic cimport can_steer
from search.marks cimport begin_marking
from search.query cimport MAP, PATH, TOTAL, Query
from search.relaxer cimport may_have_overflowed
from search.state cimport Search


@cython.final
@cython.internal
cdef class Dial(Kernel):
    """Where all moves cost the same, and most cells cost little. search.pxd has the method."""

    name = "dial"
    wants = MAP | TOTAL | PATH
    handles = ANY_ENDS | LAYERS | EDITS | COSTS | CELL_COSTS | FREE_MOVES | HUGE_TOTALS
    cdef Buckets buckets

    def __dealloc__(self):
        release_buckets(&self.buckets)

    cdef bint fits(self, const Layout* layout) noexcept:
        return len({layout.leaps[i].cost for i in range(layout.leap_count)}) == 1

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """The ring must span the usual costs. A* is quicker, where it has a heuristic."""
        return (
            query.features & CELL_COSTS and search.graph.usual_dearest_move < WIDEST_SPAN
            and not can_steer(search, query)
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if query.float_out != NULL:
            return False
        if begin_marking(search, query):
            search_dial(&self.buckets, search, query)
        return not may_have_overflowed(search, query)
