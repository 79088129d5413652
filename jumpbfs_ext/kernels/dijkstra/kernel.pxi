# Dijkstra's algorithm, in walk.pxd, with each of its ways to move on from a cell.

cimport cython

from core.buckets cimport WIDEST_SPAN, release_buckets
from core.memory cimport release
from graph.contents cimport is_maze
from graph.graph cimport Graph, has_plain_leaps, has_slides, has_weights
from graph.layout cimport Layout
from kernels.pruned.pruning cimport MOST_PRUNED_LEAPS, landings_needed
from search.relaxer cimport ByLeaps, ByVisitor, Dial, DijkstraScratch, Pruned
from kernels.dijkstra.walk cimport run_dijkstra
from search.query cimport COUNT, LABELS, MAP, ROUTES, Query
from search.routes.arrivals cimport needs_all_arrivals
from search.state cimport Search, texture_of


@cython.internal
cdef class Dijkstra(Kernel):
    cdef DijkstraScratch scratch

    def __dealloc__(self):
        release_buckets(&self.scratch.buckets)
        release(&self.scratch.free_landings.entries)
        release(&self.scratch.pruning)
        release(&self.scratch.useful_leaps)

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        # Without costs the first of tied goals must be found, which only a BFS is sure to do.
        return (
            query.want & (COUNT | MAP | LABELS | ROUTES) and not needs_all_arrivals(graph, query)
            and (graph.has_costs or query.goal_count <= 1)
        )


@cython.final
@cython.internal
cdef class DijkstraByDial(Dijkstra):
    """Where all moves cost the same, and most cells cost little. dial.pxd has the method."""

    name = "dijkstra by dial"

    cdef bint fits(self, const Graph* graph) noexcept:
        """The usual costs must be small enough for each bucket to hold a single total."""
        cdef const Layout* layout = &graph.layout
        cdef Py_ssize_t i
        for i in range(1, layout.leap_count):
            if layout.leaps[i].cost != layout.leaps[0].cost:
                return False
        return (
            has_plain_leaps(graph) and layout.leap_count and not layout.reverse
            and has_weights(graph) and graph.is_whole and graph.totals_are_exact
            and graph.usual_dearest_move < WIDEST_SPAN
        )

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        if query.start_costs != NULL:  # The first move to land on a start may not be the best.
            return False
        if query.goal_count:
            return not needs_all_arrivals(graph, query)
        return query.want == MAP and query.out != NULL

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Towards a goal A* is quicker, if the cheapest cells leave it a heuristic worth having."""
        return not query.goal_count or not search.graph.heuristic_plane_count

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return run_dijkstra(<Dial*>NULL, &self.scratch, search, query)


@cython.final
@cython.internal
cdef class DijkstraPruned(Dijkstra):
    """For a few leaps, where cells have no costs. pruning.pxd has the method."""

    name = "dijkstra pruned"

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

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Without costs it pays only as A*, whose estimate is of no use in a maze."""
        return search.graph.has_costs or (
            query.goal_count == query.start_count == 1 and search.graph.heuristic_plane_count
            and not is_maze(texture_of(search, query))
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return run_dijkstra(<Pruned*>NULL, &self.scratch, search, query)


@cython.final
@cython.internal
cdef class DijkstraByLeaps(Dijkstra):
    """For leaps and links, with any costs. by_leaps.pxd has the method."""

    name = "dijkstra by leaps"

    cdef bint fits(self, const Graph* graph) noexcept:
        return not has_slides(graph) and graph.totals_are_exact

    cdef bint pays(self, Search* search, const Query* _query) noexcept nogil:
        return search.graph.has_costs

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return run_dijkstra(<ByLeaps*>NULL, &self.scratch, search, query)


@cython.final
@cython.internal
cdef class DijkstraByVisitor(Dijkstra):
    """For any search with costs. It takes no shortcut, and notes how it came to each cell."""

    name = "dijkstra by visitor"

    cdef bint serves(self, const Graph* graph, const Query* query) noexcept nogil:
        cdef bint has_no_tie_to_break = graph.has_costs or query.goal_count <= 1
        return query.want & (COUNT | MAP | LABELS | ROUTES) and has_no_tie_to_break

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return run_dijkstra(<ByVisitor*>NULL, &self.scratch, search, query)
