# What the Dijkstras share: how a cell gets a total and a place in the queue, and is settled.
#
# A cell is SEEN once it has a total, and is queued again whenever that falls. It is SETTLED when it
# is taken, and later entries for it are passed over, unless a kernel clears that mark to reopen it.
#
# Only the quick kernels run as A*, where a cell's key is its total plus an estimate of the rest.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, nextafter
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport EMPTY, LARGEST_EXACT, rarely
from core.bits cimport has_bit
from core.buckets cimport (
    WIDEST_SPAN, Buckets, Entry, begin_buckets, enqueue, power_of_two_within, trim_buckets,
)
from core.interrupts cimport spend
from graph.features cimport (
    BOTTLENECK, COMPILED_ONLY, FRACTIONS, FREE_MOVES, KEEP_SLIDES_IN_ORDER, LIMIT,
)
from graph.grid cimport IS_START, SEEN, SETTLED
from graph.layout cimport to_grid
from graph.neighbours cimport Edge
from graph.pricing cimport edge_cost
from search.heuristic cimport Heuristic, aim, can_steer, estimate
from search.labels cimport use_totals, write_labels
from search.marks cimport has_trail, log_mark
from search.query cimport MAP, Query, has_found_goal, start_cost
from search.routes.arrivals cimport offer_arrival
from search.state cimport Search, most_retained

cdef enum:
    LARGEST_BATCH = 128  # entries that a quick kernel takes from the queue at a time
    NO_RIDE = -1  # An entry's note is this, or the number of the ride that is due from its cell.

cdef enum Merit:  # of a move, beside the best so far to its landing
    USELESS
    AS_GOOD  # It ties but for rounding, and has lowered the total if it was a hair better.
    BETTER

cdef struct Relaxer:
    Search* search
    Buckets* buckets
    uint8_t* bytes
    double* totals
    double beyond  # the least total that is out of reach
    double tolerance  # the share by which totals that tie may differ
    const Heuristic* to_goals  # NULL unless the search is A*
    bint can_cut_slides
    bint is_bottleneck


cdef inline int begin_relaxing(
    Relaxer* relaxer, Search* search, const Query* query, Buckets* buckets
) except -1 nogil:
    search.labels.tie = search.graph.tie if query.features & FRACTIONS else 0
    relaxer.search, relaxer.buckets, relaxer.bytes = search, buckets, search.bytes
    relaxer.totals, relaxer.to_goals = use_totals(search), NULL
    relaxer.beyond = nextafter(query.limit, INFINITY)
    relaxer.can_cut_slides = not query.features & ~(KEEP_SLIDES_IN_ORDER | COMPILED_ONLY)
    relaxer.is_bottleneck = query.features & BOTTLENECK != 0
    relaxer.tolerance = 0 if query.features & FREE_MOVES else search.labels.tie
    return 0


cdef inline int steer(Relaxer* relaxer, const Query* query, Heuristic* to_goals) except -1 nogil:
    """Make the search A*, if it has goals and the graph has a heuristic."""
    if can_steer(relaxer.search, query):
        aim(to_goals, relaxer.search, query, False)
        relaxer.to_goals, relaxer.search.labels.are_partial = to_goals, True
    return 0


cdef inline double key_of(const Relaxer* relaxer, Py_ssize_t cell, double total) noexcept nogil:
    return total if relaxer.to_goals == NULL else total + estimate(relaxer.to_goals, cell)


cdef inline int queue_cell(const Relaxer* relaxer, Py_ssize_t cell, double total) except -1 nogil:
    return enqueue(relaxer.buckets, Entry(key_of(relaxer, cell, total), <int32_t>cell, NO_RIDE))


cdef inline double total_so_far(const Relaxer* relaxer, Py_ssize_t cell) noexcept nogil:
    """A move to the cell is of use only if it brings a lower total than this."""
    return relaxer.totals[cell] if relaxer.bytes[cell] & SEEN else relaxer.beyond


cdef inline void label(const Relaxer* relaxer, Py_ssize_t cell, double total) noexcept nogil:
    relaxer.totals[cell] = total
    relaxer.bytes[cell] = (relaxer.bytes[cell] | SEEN) & ~IS_START
    log_mark(relaxer.search, cell)


cdef inline double total_after(const Relaxer* relaxer, Edge edge) noexcept nogil:
    """A whole total past 2^53 is refused later, so it must not round down to 2^53, nor be inf."""
    cdef double before = relaxer.totals[edge.source]
    cdef double cost = edge_cost(relaxer.search.graph.pricing, edge.move, edge.source, edge.landing)
    if rarely(relaxer.is_bottleneck):
        return min(max(before, cost), DBL_MAX)
    if rarely(before + cost == LARGEST_EXACT) and <int64_t>before + <int64_t>cost > 1LL << 53:
        return LARGEST_EXACT + 2  # the next float
    return min(before + cost, DBL_MAX)


cdef inline int relax(const Relaxer* relaxer, Edge edge) except -1 nogil:
    """Take a move if it lowers its landing's total, and return its Merit."""
    cdef uint8_t byte = relaxer.bytes[edge.landing]
    if byte & SETTLED:
        return USELESS
    cdef double total = total_after(relaxer, edge), known = total_so_far(relaxer, edge.landing)
    cdef double rounding = total * relaxer.tolerance
    if total < known:
        label(relaxer, edge.landing, total)
        queue_cell(relaxer, edge.landing, total)
        return BETTER if total + rounding < known else AS_GOOD
    return AS_GOOD if (byte & (SEEN | IS_START)) == SEEN and total - rounding <= known else USELESS


cdef inline int relax_odd_move(void* context, Edge edge) except -1 nogil:
    """Relax a link, or a leap across a wrapped edge, which a quick kernel's own loop omits."""
    cdef const Relaxer* relaxer = <Relaxer*>context
    cdef int merit = relax(relaxer, edge)
    if merit and relaxer.search.labels.arrivals != NULL:
        offer_arrival(relaxer.search, edge, 0, merit == BETTER)
    return merit


cdef inline double safe_width(const Relaxer* relaxer, const Query* query) noexcept nogil:
    """No move leads back into a bucket this narrow, so its cells may be taken in any order.

    That will not do where the first cell taken decides which of several goals is the nearest.
    """
    cdef bint needs_order = query.goal_count > 1 or relaxer.to_goals != NULL
    return 0 if needs_order or relaxer.is_bottleneck else relaxer.search.graph.cheapest_move


cdef inline double narrowest_width(double span) noexcept nogil:
    """The least power of two at which the ring of buckets covers a span of keys."""
    return power_of_two_within(min(span, DBL_MAX) / WIDEST_SPAN * 2) if span else 1


cdef inline int begin_queue(
    const Relaxer* relaxer, const Query* query, double span, double unordered_width
) except -1 nogil:
    """Plan the buckets and queue the starts.

    Most keys lie within `span` of the least. Buckets no wider than `unordered_width` need no order.
    """
    cdef double first_key = INFINITY if query.start_count else 0, last_key = 0, key
    cdef double width = narrowest_width(span)
    cdef bint is_ordered = False
    cdef Py_ssize_t i
    for i in range(query.start_count):
        key = key_of(relaxer, to_grid(query.layout, query.starts[i]), start_cost(query, i))
        first_key, last_key = min(first_key, key), max(last_key, key)
        spend(&relaxer.search.meter, 8)
    if not query.features & FRACTIONS and width <= 1:
        width = 1  # All the keys in a bucket are then the same.
    elif width <= unordered_width:
        width = power_of_two_within(unordered_width)
    else:
        is_ordered = True
    # A* takes keys as tied well within the tolerance, which the trace of a path allows for.
    cdef double tied_ratio = 1 if relaxer.to_goals == NULL else 1 + relaxer.tolerance / 8
    span = max(span, last_key - first_key)
    begin_buckets(relaxer.buckets, width, span, first_key, is_ordered, tied_ratio)
    for i in range(query.start_count):
        queue_start(relaxer, to_grid(query.layout, query.starts[i]), start_cost(query, i))
    return 0


cdef inline int queue_start(const Relaxer* relaxer, Py_ssize_t start, double cost) except -1 nogil:
    """Of a repeated start the lowest cost counts. One that is beyond the limit is a plain cell."""
    cdef uint8_t byte = relaxer.bytes[start]
    if (byte == EMPTY or byte & IS_START) and cost < total_so_far(relaxer, start):
        label(relaxer, start, cost)
        relaxer.bytes[start] |= IS_START
        queue_cell(relaxer, start, cost)
    return spend(&relaxer.search.meter, 8)


cdef inline size_t settle(
    const Relaxer* relaxer, Query* query, const Entry* entries, size_t count, int32_t* cells
) noexcept nogil:
    """List the entries' cells that were not settled yet, and return how many.

    A goal ends the search. Then none is listed, and `furthest` and `reached` are of no more use.
    """
    cdef const uint8_t* goal_bits = relaxer.search.marks.goal_bits
    cdef double furthest = query.furthest
    cdef size_t fresh = 0, i
    cdef int32_t cell
    for i in range(count):
        cell = entries[i].cell
        if not relaxer.bytes[cell] & SETTLED:
            relaxer.bytes[cell] |= SETTLED
            furthest = max(furthest, relaxer.totals[cell])
            if goal_bits != NULL and has_bit(goal_bits, cell):
                query.goal, query.goal_total = cell, relaxer.totals[cell]
                return 0
            cells[fresh], fresh = cell, fresh + 1
    query.furthest, query.reached = furthest, query.reached + fresh
    return fresh


cdef inline bint is_hopeless(const Search* search, Query* query, double key) noexcept nogil:
    """Whether A* has only keys beyond the limit left. An estimate may be rounded up."""
    if rarely(key > query.limit * (1 + search.graph.slack)):
        query.furthest = query.limit
        return True
    return False


cdef inline bint may_have_overflowed(const Search* search, const Query* query) noexcept nogil:
    """For a kernel that adds without the care of `total_after`."""
    if not query.features & FRACTIONS and max(query.furthest, query.goal_total) >= LARGEST_EXACT:
        return True
    return not (has_found_goal(query) or query.features & LIMIT) and (
        query.furthest + search.graph.dearest_move == INFINITY
    )


cdef inline int end_relaxing(const Relaxer* relaxer, const Query* query) except -1 nogil:
    if not has_trail(relaxer.search):  # The search was a large one.
        trim_buckets(relaxer.buckets, most_retained(relaxer.search))
    return write_labels(relaxer.search, query) if query.want == MAP else 0
