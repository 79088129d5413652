cimport cython

from core.basics cimport MOST_AREA
from core.ring cimport Ring, release_ring
from graph.features cimport (
    ALL_ARRIVALS, ANY_ENDS, EDITS, GATES, LAYERS, ODD_MOVES, PROBES, REVERSE, SLIDES, STOPS,
    TIED_GOALS,
)
from kernels.batched_bfs.walk cimport BY_VISITOR, WITHOUT_BRANCHES, WITH_BRANCHES, search_levels
from search.marks cimport begin_marking
from search.query cimport ANY_SEARCH, MAP, SPARSE_MAP, Query
from search.state cimport Search, texture_of

cdef enum:
    SMALL_BOARD = 1024  # cells
    FEW_MOVES = 16


cdef inline bint is_cluttered(Search* search, const Query* query) noexcept nogil:
    """Whether neighbours differ so often that a processor cannot predict them."""
    return texture_of(search, query).edge_share > 1 / 12.0


@cython.final
@cython.internal
cdef class BreadthFirstInBatches(Kernel):
    """For searches without costs. walk.pxd has the method."""

    name = "bfs in batches"
    wants = ANY_SEARCH | SPARSE_MAP
    handles = (
        ANY_ENDS | TIED_GOALS | REVERSE | LAYERS | EDITS | PROBES | GATES | SLIDES | ODD_MOVES
        | ALL_ARRIVALS | STOPS
    )
    cdef Ring ring

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Batches gain nothing in a small search, unless clutter makes branches hard to predict."""
        cdef bint is_small = query.layout.area <= SMALL_BOARD or (
            query.limit <= FEW_MOVES and query.start_count == 1 and query.want != MAP
        )
        cdef bint is_beyond_bfs = (
            query.features & (PROBES | GATES | SLIDES | ODD_MOVES) or query.want == SPARSE_MAP
        )
        return not is_small or is_beyond_bfs or is_cluttered(search, query)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        manner = WITHOUT_BRANCHES if is_cluttered(search, query) else WITH_BRANCHES
        if query.features & ALL_ARRIVALS:
            manner = BY_VISITOR
        if begin_marking(search, query):
            search_levels(&self.ring, search, query, manner, MOST_AREA, MOST_AREA)
        return True
