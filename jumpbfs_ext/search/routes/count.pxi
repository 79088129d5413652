# The number of best routes, given the map of their distances.
#
# It goes back from the goals, the furthest cell first, over a reversed graph. A move is on a best
# route if its cost is just the difference of its ends' distances. Each cell hands its number of
# ways to a goal back along such moves, so only the cells of best routes are visited.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from core.basics cimport rarely
from core.buckets cimport (
    WIDEST_SPAN, Buckets, Entry, Pile, begin_buckets, dequeue, enqueue, put, release_buckets,
)
from core.interrupts cimport spend
from core.memory cimport release
from graph.grid cimport SEEN, SETTLED
from graph.layout cimport Step, to_board, to_grid
from graph.neighbours cimport Edge, Visitor, visit_all
from graph.pricing cimport edge_cost
from search.labels cimport use_totals
from search.marks cimport begin_marking, log_mark
from search.query cimport Query
from search.state cimport Search

cdef enum:
    CELLS_BETWEEN_PAUSES = 1 << 15  # Python's ints need the GIL, so other threads get turns.

cdef uint64_t LARGE = 1ULL << 63  # A number of ways below this is held as it is.

cdef struct Counting:
    Search* search
    const Query* query  # Its map holds the distances, and its starts are the nearest goals.
    double distance  # of the cell in hand
    Pile sources  # of the best moves to that cell, each once; their keys are their distances


cdef inline double distance_in_map(const Query* query, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t cell = to_board(query.layout.placing, index)
    return query.out[cell] if query.out != NULL else query.float_out[cell]


cdef int list_source(void* context, Edge edge) except -1 nogil:
    """Two moves between the same cells are one way, so a source is SETTLED while it is listed."""
    cdef Counting* counting = <Counting*>context
    cdef Search* search = counting.search
    cdef double distance = distance_in_map(counting.query, edge.landing)
    cdef double cost = edge_cost(search.graph.pricing, edge.move, edge.source, edge.landing)
    if 0 <= distance < counting.distance and counting.distance - distance == cost:
        if not search.bytes[edge.landing] & SETTLED:
            search.bytes[edge.landing] |= SETTLED
            put(&counting.sources, Entry(distance, <int32_t>edge.landing, 0))
    return 0


cdef bint is_never_covered(
    void* _context, Py_ssize_t _source, Py_ssize_t _cell, const Step* _slide
) noexcept nogil:
    return False


@cython.final
@cython.internal
cdef class RouteCounter:
    cdef Counting counting
    cdef Buckets buckets  # A key is the distance to the goals.
    cdef uint64_t* ways  # for each index that is SEEN
    cdef dict large_ways  # for each index whose ways are LARGE
    cdef uint64_t modulo  # or 0

    def __dealloc__(self):
        release_buckets(&self.buckets)
        release(&self.counting.sources.entries)

    cdef object count(self, Search* search, const Query* query, uint64_t modulo):
        """`query.limit` is the goals' distance."""
        cdef const Entry* entries
        cdef Py_ssize_t i, cell, done = 0
        begin_marking(search, query)
        self.counting.search, self.counting.query = search, query
        self.ways, self.large_ways, self.modulo = <uint64_t*>use_totals(search), {}, modulo
        cdef Visitor visitor = Visitor(
            &search.graph, search.bytes, &search.meter, &self.counting, list_source,
            is_never_covered,
        )
        begin_buckets(&self.buckets, 1, WIDEST_SPAN, 0, False, 1)
        for i in range(query.start_count):
            cell = to_grid(query.layout, query.starts[i])
            self.reach(cell, query.limit)
            self.ways[cell] = modulo != 1
        routes = 0
        while dequeue(&self.buckets, &entries, 1):
            cell, self.counting.distance = entries[0].cell, query.limit - entries[0].key
            if self.counting.distance == 0:  # Only a start is so near.
                routes += self.ways_from(cell)
            else:
                visit_all(&visitor, cell)
                self.hand_back(cell)
            if self.ways[cell] == LARGE:
                del self.large_ways[cell]
            done += 1
            if rarely(done % CELLS_BETWEEN_PAUSES == 0):
                with nogil:
                    pass
        return routes % modulo if modulo else routes

    cdef inline int reach(self, Py_ssize_t cell, double distance) except -1:
        cdef Search* search = self.counting.search
        if not search.bytes[cell] & SEEN:
            search.bytes[cell] |= SEEN
            log_mark(search, cell)
            self.ways[cell] = 0
            enqueue(&self.buckets, Entry(self.counting.query.limit - distance, <int32_t>cell, 0))
        return spend(&search.meter, 1)

    cdef inline object ways_from(self, Py_ssize_t cell):
        return self.large_ways[cell] if self.ways[cell] == LARGE else self.ways[cell]

    cdef inline int hand_back(self, Py_ssize_t cell) except -1:
        cdef const Entry* sources = <Entry*>self.counting.sources.entries.data
        cdef uint8_t* bytes = self.counting.search.bytes
        cdef Py_ssize_t source
        cdef uint64_t ways
        cdef size_t i
        for i in range(self.counting.sources.count):
            source = sources[i].cell
            bytes[source] &= ~SETTLED
            self.reach(source, sources[i].key)
            ways = self.ways[source] + self.ways[cell]
            if self.modulo:
                self.ways[source] = ways - self.modulo if ways >= self.modulo else ways
            elif max(ways, self.ways[cell]) < LARGE:
                self.ways[source] = ways
            else:
                self.large_ways[source] = self.ways_from(source) + self.ways_from(cell)
                self.ways[source] = LARGE
                spend(&self.counting.search.meter, 256)
        self.counting.sources.count = 0
        return 0
