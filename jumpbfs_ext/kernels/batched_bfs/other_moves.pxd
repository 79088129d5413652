# The moves of the breadth-first search that leaps.pxd does not make: slides, links and wrap.
#
# A slide ends at a settled cell, one of this level or an earlier one, whose own slide goes at least
# as far and no later. A skid also ends on the track of an earlier one. So each passes a cell at
# most once in a whole search.

from libc.stdint cimport int32_t, uint8_t

from core.interrupts cimport next_run, spend
from core.ring cimport Pushes, Ring, begin_pushes, commit, peek, queued
from graph.graph cimport Graph
from graph.grid cimport KIND, SETTLED, land, land_once
from graph.layout cimport Step
from graph.neighbours cimport (
    Edge, Visitor, visit_leaps, visit_links, visit_odd_moves, visit_rides, visit_skids,
)
from search.marks cimport copy_without_stops, is_stop, meets_track
from search.routes.arrivals cimport offer_arrival
from search.state cimport Search

cdef enum:
    LARGEST_CHUNK = 256  # the most cells that are taken from the queue at a time
    FEW_RIDERS = 4

cdef struct Frontier:  # what a Visitor's functions work on
    Search* search
    Ring* ring


cdef inline int arrive_in_level(void* context, Edge edge) except -1 nogil:
    cdef Search* search = (<Frontier*>context).search
    land_once((<Frontier*>context).ring, search.bytes, edge.landing)
    if search.labels.arrivals != NULL and not search.bytes[edge.landing] & SETTLED:
        offer_arrival(search, edge, 0, False)
    return 0


cdef inline bint is_covered_in_level(
    void* context, Py_ssize_t _source, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    cdef Search* search = (<Frontier*>context).search
    if search.bytes[cell] & SETTLED and not is_stop(search, cell):
        return True
    return slide >= search.graph.layout.skids and meets_track(search, cell, slide)


cdef inline int settle_level(const Ring* ring, Search* search) except -1 nogil:
    """What is queued as a level begins is that level."""
    cdef Ring queue = ring[0]  # No store to a byte can change a copy, so it stays in registers.
    cdef uint8_t* bytes = search.bytes
    cdef Py_ssize_t count = queued(ring), done = 0, end, i
    while done < count:
        end = next_run(&search.meter, done, count)
        for i in range(done, end):
            bytes[peek(&queue, queue.head + i)] |= SETTLED
        done = end
    return 0


cdef inline int ride_abreast(
    Ring* ring, Search* search, const Step* ride, const int32_t* cells, size_t count
) except -1 nogil:
    """Ride from many cells side by side, so that no branch ends a ride. The last few go alone."""
    cdef int32_t riders[LARGEST_CHUNK]
    cdef uint8_t* bytes = search.bytes
    cdef Py_ssize_t index, by = ride.by, steps_left = ride.most_steps, steps
    cdef size_t i, going_on
    cdef Pushes pushes
    while count > FEW_RIDERS and steps_left:
        spend(&search.meter, count)
        begin_pushes(ring, &pushes, count)
        going_on = 0
        for i in range(count):
            index = cells[i] + by
            riders[going_on] = <int32_t>index
            going_on += (bytes[index] & (KIND | SETTLED)) == 0
            land(&pushes, bytes, index)
        commit(ring, pushes)
        cells, count, steps_left = riders, going_on, steps_left - 1
    for i in range(count):
        index, steps = cells[i] + by, 0
        while steps < steps_left and not bytes[index] & (KIND | SETTLED):
            land_once(ring, bytes, index)
            index, steps = index + by, steps + 1
        spend(&search.meter, 1 + steps)
    return 0


cdef inline int make_other_moves(
    Ring* ring, Search* search, size_t count, bint all_moves
) except -1 nogil:
    """Move from a run of `count` cells at the ring's front. `all_moves` takes no shortcut."""
    cdef const Graph* graph = &search.graph
    cdef Frontier frontier = Frontier(search, ring)
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &frontier, arrive_in_level, is_covered_in_level
    )
    cdef bint rides_abreast = not all_moves and graph.flags == search.marks.stop_bits == NULL
    cdef int32_t cells[LARGEST_CHUNK]  # Pushes may move the ring's own.
    cdef Py_ssize_t ride
    cdef size_t i
    count = copy_without_stops(search, cells, ring.slots + (ring.head & ring.mask), count)
    if rides_abreast:
        for ride in range(graph.layout.ride_count):
            ride_abreast(ring, search, graph.layout.rides + ride, cells, count)
    if all_moves:
        for i in range(count):
            visit_leaps(&visitor, cells[i])
            visit_links(&visitor, cells[i])
    else:
        visit_odd_moves(&visitor, cells, count)
    if graph.layout.skid_count or (graph.layout.ride_count and not rides_abreast):
        for i in range(count):
            visit_skids(&visitor, cells[i])
            if not rides_abreast:
                visit_rides(&visitor, cells[i])
    return 0
