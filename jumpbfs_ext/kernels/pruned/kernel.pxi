cimport cython
from libc.stdint cimport uint8_t

from core.buckets cimport Buckets, release_buckets
from core.memory cimport Block, release, reserve_zeroed
from graph.contents cimport is_maze
from graph.features cimport (
    ANY_ENDS, COSTS, EDITS, FRACTIONS, LAYERS, ODD_MOVES, PROBES, REVERSE, START_COSTS, TIED_GOALS,
)
from graph.layout cimport Layout
from kernels.pruned.pruning cimport MOST_PRUNED_LEAPS, Pruning, landings_needed, table_pruning
from kernels.pruned.search cimport Pruner, search_pruned
from search.boxes cimport MOST_BOXES
from search.heuristic cimport can_steer
from search.marks cimport begin_marking
from search.query cimport ANY_SEARCH, Query, needs_totals
from search.relaxer cimport begin_relaxing
from search.state cimport Search, reserve_each, texture_of


@cython.final
@cython.internal
cdef class DijkstraPruned(Kernel):
    """For a few leaps, where cells have no costs. pruning.pxd has the method."""

    name = "dijkstra pruned"
    wants = ANY_SEARCH
    handles = (
        ANY_ENDS | REVERSE | LAYERS | EDITS | PROBES | ODD_MOVES
        | COSTS | FRACTIONS | START_COSTS | TIED_GOALS
    )
    cdef Buckets buckets
    cdef Block pruning
    cdef Block useful_leaps

    def __dealloc__(self):
        release_buckets(&self.buckets)
        release(&self.pruning)
        release(&self.useful_leaps)

    cdef bint fits(self, const Layout* layout) noexcept:
        return layout.leap_count <= MOST_PRUNED_LEAPS and all(
            [landings_needed(layout, leap) for leap in range(layout.leap_count)]
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Where moves can be counted it pays only as A*, for a king or a step, outside mazes."""
        cdef const Layout* layout = query.layout
        return needs_totals(query) or (
            can_steer(search, query) and query.start_count <= MOST_BOXES
            and max(layout.padding.layers, layout.padding.rows, layout.padding.cols) == 1
            and (layout.leap_count == 8 or layout.leaps[layout.leap_count - 1].length == 1)
            and not is_maze(texture_of(search, query))
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if query.features & TIED_GOALS and not can_steer(search, query):
            return False
        if not begin_marking(search, query):
            return True
        if self.pruning.data == NULL:
            table_pruning(<Pruning*>reserve_zeroed(&self.pruning, sizeof(Pruning)), &search.graph)
        cdef Pruner pruner
        begin_relaxing(&pruner.relaxer, search, query, &self.buckets)
        pruner.pruning = <Pruning*>self.pruning.data
        pruner.useful_leaps = <uint8_t*>reserve_each(search, &self.useful_leaps, 1)
        return search_pruned(&pruner, search, query)
