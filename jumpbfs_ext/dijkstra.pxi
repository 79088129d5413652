# Dijkstra's algorithm. Read bfs.pxi first.
#
# This is the general search: it answers any query on any graph, with or without costs, and the
# kernels only do the same more quickly on some. It adds two things to the textbook's loop: the
# landings of free moves have a queue of their own, and a ride may wait in the queue for its turn.
#
# graph/neighbours.pxd says where a move leads, graph/pricing.pxd what it costs, and
# search/relaxer.pxd how its landing gets a total.

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t

from core.buckets cimport Buckets, Entry, Pile, dequeue, push_on_heap, release_buckets, take_least
from core.memory cimport release
from graph.features cimport COSTS, EVERYTHING, SLIDES
from graph.grid cimport IS_START, SETTLED
from graph.neighbours cimport Edge, Visitor, visit_leaps, visit_line, visit_links
from search.marks cimport begin_marking, has_trail, is_goal, is_stop, use_tracks
from search.query cimport ANY_SEARCH, Query, has_found_goal, note_goal
from search.relaxer cimport (
    BETTER, NO_RIDE, USELESS, Relaxer, begin_queue, begin_relaxing, end_relaxing, relax, safe_width,
    total_after,
)
from search.routes.arrivals cimport offer_arrival, plan_arrivals
from search.slides cimport begin_slides, is_covered_at_cost
from search.state cimport Search

cdef struct Queues:
    Relaxer relaxer  # It comes first, so that the slides can take this for a Relaxer.
    Pile free_landings  # a heap, by how far the route has gone since it last paid


cdef int dijkstra(Queues* queues, Search* search, Query* query) except -1 nogil:
    """Give each cell in reach its total, the cheapest first, until a goal is settled."""
    cdef Visitor visitor = Visitor(
        &search.graph, search.bytes, &search.meter, queues, arrive_by, is_covered_at_cost
    )
    cdef Entry entry
    cdef double total
    while take_cheapest(queues, &entry):
        if entry.note != NO_RIDE:  # `begin_slides` has queued the ride of this number.
            visit_line(&visitor, entry.cell, query.layout.rides + entry.note, may_be_covered=True)
        elif not search.bytes[entry.cell] & SETTLED:
            total = search.labels.totals[entry.cell]
            if has_found_goal(query) and not may_tie_with_goal(query, total):
                break
            search.bytes[entry.cell] |= SETTLED
            query.reached, query.furthest = query.reached + 1, max(query.furthest, total)
            if is_goal(search, entry.cell):
                note_goal(query, entry.cell, total)
            if not is_stop(search, entry.cell):
                visit_leaps(&visitor, entry.cell)
                visit_links(&visitor, entry.cell)
                begin_slides(&visitor, entry.cell)
    return 0


cdef inline bint may_tie_with_goal(const Query* query, double total) noexcept nogil:
    """Without costs the goals that tie are all settled, to find the first in row order."""
    return not query.features & COSTS and total == query.goal_total


cdef inline int take_cheapest(Queues* queues, Entry* entry) except -1 nogil:
    """Returns False if none is left. A free move adds nothing, so its landing goes first."""
    cdef const Entry* taken
    if queues.free_landings.count:
        entry[0] = take_least(&queues.free_landings)
    elif dequeue(queues.relaxer.buckets, &taken, 1):
        entry[0] = taken[0]
    else:
        return False
    return True


cdef int arrive_by(void* context, Edge edge) except -1 nogil:
    """Relax a move, and note it as its landing's arrival if it is among the best."""
    cdef Queues* queues = <Queues*>context
    cdef Search* search = queues.relaxer.search
    cdef int merit = relax(&queues.relaxer, edge)
    cdef float free_length = 0
    if merit == USELESS or search.labels.arrivals == NULL:
        return 0
    if total_after(&queues.relaxer, edge) == search.labels.totals[edge.source]:
        # The move is free. Whichever of the landing's two entries comes later is passed over.
        free_length = sqrt(edge.length)
        if not search.bytes[edge.source] & IS_START:
            free_length += search.labels.arrivals[edge.source].free_length
        push_on_heap(&queues.free_landings, Entry(free_length, <int32_t>edge.landing, NO_RIDE))
    offer_arrival(search, edge, free_length, merit == BETTER)
    return 0


@cython.final
@cython.internal
cdef class Dijkstra(Kernel):
    name = "dijkstra"
    wants = ANY_SEARCH
    handles = EVERYTHING
    cdef Buckets buckets
    cdef Queues queues

    def __dealloc__(self):
        release_buckets(&self.buckets)
        release(&self.queues.free_landings.entries)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        cdef Relaxer* relaxer = &self.queues.relaxer
        if not begin_marking(search, query):
            return True  # No goal can be landed on, so there is nothing to search for.
        self.queues.free_landings.count = 0
        begin_relaxing(relaxer, search, query, &self.buckets)
        plan_arrivals(search, query, True)
        cdef double unordered_width = safe_width(relaxer, query)
        if query.features & SLIDES:
            use_tracks(search)
            unordered_width = 0  # Slides must begin in order of cost.
        begin_queue(relaxer, query, search.graph.usual_dearest_move, unordered_width)
        dijkstra(&self.queues, search, query)
        if not has_trail(search):  # The search was a large one.
            release(&self.queues.free_landings.entries)
        end_relaxing(relaxer, query)
        return True
