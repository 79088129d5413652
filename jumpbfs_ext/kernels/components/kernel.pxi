cimport cython
from libc.stdint cimport int32_t

from core.basics cimport PY_LITTLE_ENDIAN
from core.memory cimport Block, release
from graph.features cimport (
    ANY_COSTS, EVERYTHING, LAYERS, ODD_MOVES, PROBES, REVERSE, RIDES, SEVERAL_STARTS,
)
from graph.layout cimport Layout
from kernels.components.runs cimport is_redundant, label_by_runs
from kernels.components.union_find cimport join_by_visitor, number_groups
from search.labels cimport use_levels
from search.query cimport COMPONENTS, Query
from search.state cimport Search, ensure_grid


@cython.internal
cdef class ComponentsByVisitor(Kernel):
    """For any graph. union_find.pxd has the method."""

    name = "components by visitor"
    wants = COMPONENTS
    handles = EVERYTHING

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        ensure_grid(search, query.cells)
        cdef int32_t* parents = use_levels(search)
        join_by_visitor(search, parents)
        query.reached = number_groups(search, parents, query.out)
        return True


@cython.final
@cython.internal
cdef class ComponentsByRuns(ComponentsByVisitor):
    """For plain leaps and rides, and leaps that join nothing more. runs.pxd has the method."""

    name = "components by runs"
    handles = SEVERAL_STARTS | REVERSE | LAYERS | PROBES | RIDES | ODD_MOVES | ANY_COSTS
    cdef Block bits
    cdef Block forest

    def __dealloc__(self):
        release(&self.bits)
        release(&self.forest)

    cdef bint fits(self, const Layout* layout) noexcept:
        cdef Py_ssize_t i
        for i in range(layout.leap_count):
            if layout.leaps[i].probe_count:
                if layout.leap_count > 32 or not is_redundant(layout, layout.leaps + i):
                    return False
        return PY_LITTLE_ENDIAN

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        ensure_grid(search, query.cells)
        query.reached = label_by_runs(&self.bits, &self.forest, search, query.out)
        return True
