cimport cython
from libc.stdlib cimport llabs

from core.memory cimport release
from core.ring cimport release_ring
from graph.graph cimport Graph, is_bare
from graph.layout cimport Layout, Step
from kernels.batched_bfs.walk cimport WITH_BRANCHES, search_levels
from kernels.lattice.patches cimport WIDEST_LATTICE_STRIDE
from kernels.lattice.search cimport LatticeScratch, search_lattice
from search.marks cimport begin_marking
from search.query cimport COUNT, MAP, SPARSE_MAP, Query
from search.state cimport Search, may_read_all

cdef enum:
    WIDEST_NARROW_QUEUE = 7


@cython.final
@cython.internal
cdef class Lattice(Kernel):
    """For rules like hop2, whose leaps go to neighbours on a lattice. search.pxd has the method."""

    name = "lattice"
    cdef LatticeScratch scratch

    def __dealloc__(self):
        release_ring(&self.scratch.ring)
        release(&self.scratch.patches)
        release(&self.scratch.goals)

    cdef bint fits(self, const Graph* graph) noexcept:
        """Every move must leap to a neighbour on the lattice, and be probed from there."""
        cdef const Layout* layout = &graph.layout
        cdef const Step* leap
        cdef Py_ssize_t i, j
        if not is_bare(graph) or not layout.probe_count:
            return False
        for i in range(layout.leap_count):
            leap = layout.leaps + i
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

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        return query.want & (COUNT | MAP | SPARSE_MAP) and query.start_count == 1

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        cdef const Layout* layout = query.layout
        return (
            may_read_all(search, query)
            and layout.rows >= 8 * layout.row_stride and layout.cols >= 8 * layout.col_stride
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        """It goes cell by cell until a level is wide, which on most boards none ever is."""
        cdef size_t widest = WIDEST_NARROW_QUEUE if query.may_give_way else 1
        if begin_marking(search, query):
            if not search_levels(&self.scratch.ring, search, query, WITH_BRANCHES, widest):
                search_lattice(&self.scratch, search, query)
        return True
