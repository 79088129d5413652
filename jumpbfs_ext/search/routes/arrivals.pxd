# Which move a route takes to a cell, where several are equally good.
#
# It is the shortest by a ruler, which makes routes look straight, and then the one from the
# earliest cell in row order. Leaps are sorted that way, so trace.pxd can find the move
# afterwards from the labels alone. Any other move, such as a link or a leap from a seam, is noted
# as its landing's *arrival*, and only while that cell is not settled. A source is always settled,
# so following arrivals ends at a start.
#
# With slides, every move is noted. So it is over free ground, where labels do not say which way is
# back. Every way is equally good there, so the whole of the free stretch is kept short.

from libc.stdint cimport int32_t

from graph.features cimport ODD_MOVES
from graph.grid cimport HAS_ARRIVAL
from graph.neighbours cimport Edge
from search.query cimport PATH, ROUTES, Query
from search.state cimport Arrival, Labels, Search, reserve_each


cdef inline int plan_arrivals(Search* search, const Query* query, bint notes_all) except -1 nogil:
    cdef Labels* labels = &search.labels
    if query.want & (ROUTES | PATH) and (notes_all or query.features & ODD_MOVES):
        labels.arrivals = <Arrival*>reserve_each(search, &labels.memory.arrivals, sizeof(Arrival))
        labels.has_all_arrivals = notes_all
    return 0


cdef inline void offer_arrival(
    Search* search, Edge edge, float free_length, bint is_cheapest
) noexcept nogil:
    """The move is cheaper than any so far, or else as cheap as the best."""
    cdef Arrival* best = search.labels.arrivals + edge.landing
    cdef bint is_better = True
    if not is_cheapest and search.bytes[edge.landing] & HAS_ARRIVAL:
        is_better = edge.source < best.source
        if edge.length != best.length:
            is_better = edge.length < best.length
        if free_length != best.free_length:
            is_better = free_length < best.free_length
    if is_better:
        best[0] = Arrival(edge.length, free_length, <int32_t>edge.source)
        search.bytes[edge.landing] |= HAS_ARRIVAL
