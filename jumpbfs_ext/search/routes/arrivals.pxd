# Which move a route takes to a cell, where several are equally good.
#
# It is the shortest by a ruler, which makes routes look straight, and then the one from the
# earliest cell in row order. Regular leaps are sorted that way, so trace.pxd can find the move
# afterwards from the labels alone. Slides, links, wrap and free moves make that slow or make it go
# in circles. With those, the search keeps each cell's best arrival as it goes, and only while the
# cell is not settled. A source is always settled, so following arrivals ends at a start.
#
# Over free ground every way is equally good, so there the whole of the free stretch is kept short.

from libc.stdint cimport int32_t

from graph.graph cimport Graph
from graph.neighbours cimport Edge
from search.query cimport ROUTES, Query
from search.state cimport Arrival, Labels, Search, reserve_each


cdef inline bint needs_arrivals(const Graph* graph, const Query* query) noexcept nogil:
    return query.want == ROUTES and not (graph.is_regular and graph.totals_rise)


cdef inline int use_arrivals(Search* search) except -1 nogil:
    cdef Labels* labels = &search.labels
    labels.arrivals = <Arrival*>reserve_each(search, &labels.arrival_memory, sizeof(Arrival))
    return 0


cdef inline void begin_route(Search* search, Py_ssize_t start) noexcept nogil:
    """A start is its own source, and no move is shorter than that."""
    if search.labels.arrivals != NULL:
        search.labels.arrivals[start] = Arrival(0, 0, <int32_t>start)


cdef inline void offer_arrival(
    Search* search, Edge edge, float free_length, bint is_cheapest
) noexcept nogil:
    """The move is cheaper than any so far, or else as cheap as the best."""
    cdef Arrival* best = search.labels.arrivals + edge.landing
    cdef bint is_better = edge.source < best.source
    if edge.length != best.length:
        is_better = edge.length < best.length
    if free_length != best.free_length:
        is_better = free_length < best.free_length
    if is_cheapest or is_better:
        best[0] = Arrival(edge.length, free_length, <int32_t>edge.source)
