cimport cython

from core.buckets cimport WIDEST_SPAN, Buckets, release_buckets
from graph.graph cimport Graph, has_plain_leaps, has_weights
from graph.layout cimport Layout
from kernels.dial.search cimport search_dial
from search.marks cimport begin_marking
from search.query cimport MAP, Query
from search.routes.arrivals cimport needs_all_arrivals
from search.state cimport Search


@cython.final
@cython.internal
cdef class Dial(Kernel):
    """Where all moves cost the same, and most cells cost little. search.pxd has the method."""

    name = "dial"
    cdef Buckets buckets

    def __dealloc__(self):
        release_buckets(&self.buckets)

    cdef bint fits(self, const Graph* graph) noexcept:
        cdef const Layout* layout = &graph.layout
        cdef Py_ssize_t i
        for i in range(1, layout.leap_count):
            if layout.leaps[i].cost != layout.leaps[0].cost:
                return False
        return (
            has_plain_leaps(graph) and layout.leap_count and not layout.reverse
            and has_weights(graph) and graph.is_whole and graph.totals_are_exact
        )

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        if query.start_costs != NULL:  # The first move to land on a start may not be the best.
            return False
        if query.goal_count:
            return not needs_all_arrivals(graph, query)
        return query.want == MAP and query.out != NULL

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """The ring must span the usual costs. Towards a goal A* is quicker, if it has a heuristic."""
        return search.graph.usual_dearest_move < WIDEST_SPAN and not (
            query.goal_count and search.graph.heuristic_plane_count
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if begin_marking(search, query):
            search_dial(&self.buckets, search, query)
        return True
