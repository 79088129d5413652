cimport cython
from libc.stdlib cimport llabs

from core.basics cimport MOST_AREA
from core.memory cimport Block, release
from core.ring cimport Ring, release_ring
from graph.features cimport EDITS, LIMIT, PROBES, REVERSE
from graph.layout cimport Layout, Step, count_leaps
from kernels.batched_bfs.walk cimport WITH_BRANCHES, answer_if_near, search_levels
from kernels.lattice.search cimport WIDEST_LATTICE_STRIDE, search_lattice
from search.marks cimport begin_marking, wipe_grid
from search.query cimport COUNT, MAP, SPARSE_MAP, Query
from search.state cimport Search

cdef enum:
    WIDEST_NARROW_QUEUE = 7


@cython.final
@cython.internal
cdef class Lattice(Kernel):
    """For rules like hop2, whose leaps go to neighbours on a lattice. levels.h has the method."""

    name = "lattice"
    wants = COUNT | MAP | SPARSE_MAP
    handles = PROBES | REVERSE | LIMIT | EDITS
    cdef Ring ring
    cdef Block words

    def __dealloc__(self):
        release_ring(&self.ring)
        release(&self.words)

    cdef bint fits(self, const Layout* layout) noexcept:
        """Each direction has at most one leap, whose probes can be made from its landing."""
        cdef const Step* leap
        cdef Py_ssize_t i, j
        if not layout.probe_count:
            return False
        for i in range(layout.leap_count):
            leap = layout.leaps + i
            if leap.probe_count > 2 or count_leaps(layout, leap.offset.rows, leap.offset.cols) > 1:
                return False
            if llabs(leap.offset.rows) > layout.row_stride:
                return False
            if llabs(leap.offset.cols) > layout.col_stride:
                return False
            for j in range(leap.probe_count):
                if (
                    llabs(leap.probes[j].offset.rows - leap.offset.rows) > layout.padding.rows
                    or llabs(leap.probes[j].offset.cols - leap.offset.cols) > layout.padding.cols
                ):
                    return False
        return layout.col_stride <= WIDEST_LATTICE_STRIDE

    cdef bint pays(self, Search* _search, const Query* query) noexcept nogil:
        cdef const Layout* layout = query.layout
        return layout.rows >= 8 * layout.row_stride and layout.cols >= 8 * layout.col_stride

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        """It goes cell by cell until a level is wide, which on most boards none ever is."""
        cdef size_t widest = 1 if query.must_answer else WIDEST_NARROW_QUEUE
        if answer_if_near(&self.ring, search, query):
            return True
        begin_marking(search, query)
        if search_levels(&self.ring, search, query, WITH_BRANCHES, widest, MOST_AREA):
            return True
        if not search_lattice(&self.words, search, query):
            wipe_grid(search)  # It cannot give way, as a judge's board is only in the grid.
            search_levels(&self.ring, search, query, WITH_BRANCHES, MOST_AREA, MOST_AREA)
        return True
