# How Dijkstra's algorithm moves on from a settled cell on any graph, with no shortcut.

from libc.float cimport DBL_MAX
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport MOST_AREA, rarely
from core.buckets cimport Entry, enqueue, push_on_heap
from graph.graph cimport has_weights, weight_of
from graph.grid cimport IS_START, SEEN, SETTLED
from graph.layout cimport Layout, Step
from graph.neighbours cimport Edge, Visitor, visit_leaps, visit_line, visit_links, visit_skids
from kernels.pruned.pruning cimport ALL_LEAPS
from search.relaxer cimport NO_RIDE, Relaxer, improve, total_so_far
from search.marks cimport meets_track
from search.routes.arrivals cimport offer_arrival
from search.state cimport Search


cdef inline double after_move(double total, double cost, double weight) noexcept nogil:
    """Add a move to a total, so that one which is too large to hold can be told by its size."""
    cdef double result = total + cost * weight, largest_exact = 1LL << 53
    if rarely(result == largest_exact) and max(cost, weight) <= largest_exact:
        if <int64_t>total + <int64_t>cost * <int64_t>weight > 1LL << 53:  # It was rounded down.
            return result + 2
    return min(result, DBL_MAX)


cdef inline double total_on_leaving(
    const Search* search, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    """The part of a slide's total that does not depend on where it ends."""
    cdef double total = search.labels.totals[cell]
    if search.graph.layout.reverse:
        return after_move(total, slide.cost, weight_of(&search.graph, cell, cell))
    return total


cdef inline float free_length_at(const Search* search, Py_ssize_t cell) noexcept nogil:
    return 0 if search.bytes[cell] & IS_START else search.labels.arrivals[cell].free_length


cdef inline int arrive_at_cost(void* context, Edge edge) except -1 nogil:
    """Take a move if it lowers its landing's total, and offer it as the arrival if it ties too."""
    cdef Relaxer* relaxer = <Relaxer*>context
    cdef Search* search = relaxer.search
    cdef uint8_t byte = search.bytes[edge.landing]
    if byte & SETTLED:
        return 0
    cdef double weight = weight_of(&search.graph, edge.source, edge.landing)
    cdef double total = after_move(relaxer.totals[edge.source], edge.cost, weight)
    cdef double known = total_so_far(relaxer, edge.landing)
    cdef double rounding = total * search.graph.tolerance
    cdef float free_length = 0  # how far the route has gone for free since it last paid
    cdef bint is_good = total < known or (
        (byte & (SEEN | IS_START)) == SEEN and total - rounding <= known
    )
    if total < known:
        improve(relaxer, edge.landing, total)
        if relaxer.pruning != NULL:
            relaxer.useful_leaps[edge.landing] = ALL_LEAPS
    if search.labels.arrivals != NULL and is_good:
        if search.labels.has_all_arrivals and total == relaxer.totals[edge.source]:  # It is free.
            free_length = free_length_at(search, edge.source) + sqrt(edge.length)
            free = Entry(free_length, <int32_t>edge.landing, NO_RIDE)
            push_on_heap(&relaxer.scratch.free_landings, free)
        offer_arrival(search, edge, free_length, total + rounding < known)
    return 0


cdef inline bint is_covered_at_cost(
    void* context, Py_ssize_t source, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    """Slides begin in order of cost, so one that left a track was no dearer than this one."""
    cdef Search* search = (<Relaxer*>context).search
    if search.bytes[cell] & SEEN:
        if total_on_leaving(search, cell, slide) <= total_on_leaving(search, source, slide):
            return True
    return slide.most_steps == MOST_AREA and meets_track(search, cell, slide)


cdef inline int relax_by_visitor(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef const Relaxer* relaxer = <Relaxer*>visitor.context
    cdef Search* search = relaxer.search
    cdef const Layout* layout = &search.graph.layout
    cdef double total
    cdef Py_ssize_t ride
    visit_leaps(visitor, cell)
    visit_links(visitor, cell)
    visit_skids(visitor, cell)
    for ride in range(layout.ride_count):
        if layout.reverse and has_weights(&search.graph):
            # This ride's cost depends on the cell that it leaves, so it waits for its turn.
            total = total_on_leaving(search, cell, layout.rides + ride)
            if total < relaxer.beyond:
                enqueue(&relaxer.scratch.buckets, Entry(total, <int32_t>cell, <int32_t>ride))
        else:
            visit_line(visitor, cell, layout.rides + ride, True)
    return 0
