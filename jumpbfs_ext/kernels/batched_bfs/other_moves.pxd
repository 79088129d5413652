# The moves of the breadth-first search that leaps.pxd does not make: slides, links and wrap.
#
# A slide ends at a settled cell, one of this level or an earlier one, whose own slide goes at least
# as far and no later. A skid also ends on the track of an earlier one. So each passes a cell at
# most once in a whole search.

from libc.stdint cimport int32_t, uint8_t

from core.interrupts cimport spend
from core.ring cimport Pushes, Ring, begin_pushes, commit, peek
from graph.graph cimport Graph
from graph.grid cimport KIND, SEEN, SETTLED, land, land_once
from graph.layout cimport Step
from graph.neighbours cimport (
    Edge, Visitor, is_on_seam, visit_leaps, visit_links, visit_rides, visit_skids,
)
from search.marks cimport meets_track
from search.routes.arrivals cimport offer_arrival
from search.state cimport Search

cdef enum:
    LARGEST_CHUNK = 256  # the most cells that are taken from the queue at a time

cdef struct Frontier:  # what a Visitor's functions work on
    Search* search
    Ring* ring


cdef inline int arrive_in_level(void* context, Edge edge) except -1 nogil:
    cdef Search* search = (<Frontier*>context).search
    cdef uint8_t byte = search.bytes[edge.landing]
    if search.labels.arrivals != NULL and not byte & SETTLED:
        offer_arrival(search, edge, 0, byte == 0)
    return land_once((<Frontier*>context).ring, search.bytes, edge.landing)


cdef inline bint is_covered_in_level(
    void* context, Py_ssize_t _source, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    cdef Search* search = (<Frontier*>context).search
    if search.bytes[cell] & SETTLED:
        return True
    return slide >= search.graph.layout.skids and meets_track(search, cell, slide)


cdef inline int settle_level(const Ring* ring, Search* search) except -1 nogil:
    """What is queued as a level begins is that level."""
    cdef size_t i
    for i in range(ring.head, ring.tail):
        search.bytes[peek(ring, i)] = SEEN | SETTLED
        spend(&search.meter, 1)
    return 0


cdef inline int ride_abreast(
    Ring* ring, Search* search, const Step* ride, size_t count
) except -1 nogil:
    """Ride from the first `count` queued cells side by side, so that no branch ends a ride."""
    cdef int32_t riders[LARGEST_CHUNK]
    cdef uint8_t* bytes = search.bytes
    cdef Py_ssize_t index, by = ride.by, steps_left = ride.most_steps
    cdef size_t i, going_on
    cdef Pushes pushes
    for i in range(count):
        riders[i] = <int32_t>peek(ring, ring.head + i)
    while count and steps_left:
        spend(&search.meter, count)
        begin_pushes(ring, &pushes, count)
        going_on = 0
        for i in range(count):
            index = riders[i] + by
            riders[going_on] = <int32_t>index
            going_on += (bytes[index] & (KIND | SETTLED)) == 0
            land(&pushes, bytes, index)
        commit(ring, pushes)
        count, steps_left = going_on, steps_left - 1
    return 0


cdef inline int make_other_moves(
    Ring* ring, Search* search, size_t count, bint all_moves
) except -1 nogil:
    """Move from the first `count` queued cells. With `all_moves`, no shortcut is taken."""
    cdef const Graph* graph = &search.graph
    cdef Frontier frontier = Frontier(search, ring)
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &frontier, arrive_in_level, is_covered_in_level
    )
    cdef bint rides_abreast = not all_moves and graph.flags == NULL
    cdef bint has_more = (
        graph.link_bounds != NULL or graph.layout.skid_count
        or (graph.layout.ride_count and not rides_abreast)
    )
    cdef Py_ssize_t ride, cell
    cdef size_t i
    if rides_abreast:
        for ride in range(graph.layout.ride_count):
            ride_abreast(ring, search, graph.layout.rides + ride, count)
    if not (all_moves or graph.wraps or has_more):
        return 0
    for i in range(count):
        cell = peek(ring, ring.head + i)
        if all_moves or is_on_seam(graph, cell):
            visit_leaps(&visitor, cell)
        if has_more:
            visit_links(&visitor, cell)
            visit_skids(&visitor, cell)
            if not rides_abreast:
                visit_rides(&visitor, cell)
    return 0
