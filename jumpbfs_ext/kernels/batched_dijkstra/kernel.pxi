cimport cython

from core.buckets cimport Buckets, release_buckets
from graph.features cimport (
    ANY_COSTS, ANY_ENDS, BOTTLENECK, CROSSINGS, EDITS, GATES, LAYERS, ODD_MOVES, PROBES, REVERSE,
    START_COSTS, STOPS,
)
from kernels.batched_dijkstra.search cimport search_batches
from search.marks cimport begin_marking
from search.query cimport ANY_SEARCH, Query, needs_totals
from search.relaxer cimport may_have_overflowed
from search.state cimport Search


@cython.final
@cython.internal
cdef class DijkstraInBatches(Kernel):
    """For leaps and links, with any costs. search.pxd has the method."""

    name = "dijkstra in batches"
    wants = ANY_SEARCH
    handles = (
        ANY_ENDS | REVERSE | LAYERS | EDITS | STOPS | PROBES | ODD_MOVES
        | GATES | ANY_COSTS | CROSSINGS | START_COSTS | BOTTLENECK
    )
    cdef Buckets buckets

    def __dealloc__(self):
        release_buckets(&self.buckets)

    cdef bint pays(self, Search* _search, const Query* query) noexcept nogil:
        return needs_totals(query)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if begin_marking(search, query):
            search_batches(&self.buckets, search, query)
        return not may_have_overflowed(search, query)
