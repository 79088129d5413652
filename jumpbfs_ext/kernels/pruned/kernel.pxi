cimport cython
from libc.stdint cimport uint8_t

from core.buckets cimport Buckets, release_buckets
from core.memory cimport Block, release, reserve_zeroed
from graph.contents cimport is_maze
from graph.graph cimport Graph, has_slides, has_weights
from graph.layout cimport Layout
from kernels.pruned.pruning cimport MOST_PRUNED_LEAPS, Pruning, landings_needed, table_pruning
from kernels.pruned.search cimport Pruner, search_pruned
from search.marks cimport begin_marking
from search.query cimport COUNT, LABELS, MAP, ROUTES, Query
from search.relaxer cimport begin_relaxing
from search.routes.arrivals cimport needs_all_arrivals
from search.state cimport Search, reserve_each, texture_of


@cython.final
@cython.internal
cdef class DijkstraPruned(Kernel):
    """For a few leaps, where cells have no costs. pruning.pxd has the method."""

    name = "dijkstra pruned"
    cdef Buckets buckets
    cdef Block pruning
    cdef Block useful_leaps

    def __dealloc__(self):
        release_buckets(&self.buckets)
        release(&self.pruning)
        release(&self.useful_leaps)

    cdef bint fits(self, const Graph* graph) noexcept:
        cdef Py_ssize_t leap
        if has_slides(graph) or graph.has_gates or has_weights(graph) or not graph.totals_rise:
            return False
        if graph.layout.leap_count > MOST_PRUNED_LEAPS:
            return False
        for leap in range(graph.layout.leap_count):
            if not landings_needed(&graph.layout, leap):
                return False
        return True

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        return (
            query.want & (COUNT | MAP | LABELS | ROUTES) and not needs_all_arrivals(graph, query)
            and (graph.has_costs or query.goal_count <= 1)
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Without costs it pays only as A*, whose estimate is of no use in a maze."""
        return search.graph.has_costs or (
            query.goal_count == query.start_count == 1 and search.graph.heuristic_plane_count
            and not is_maze(texture_of(search, query))
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if not begin_marking(search, query):
            return True
        if self.pruning.data == NULL:
            table_pruning(<Pruning*>reserve_zeroed(&self.pruning, sizeof(Pruning)), &search.graph)
        cdef Pruner pruner
        begin_relaxing(&pruner.relaxer, search, query, &self.buckets)
        pruner.pruning = <Pruning*>self.pruning.data
        pruner.useful_leaps = <uint8_t*>reserve_each(search, &self.useful_leaps, 1)
        return search_pruned(&pruner, search, query)
