# The search with costs: Dijkstra's algorithm over buckets, and A* where it is steered to a goal.
#
# A cell is SEEN once it has a total, and is queued again whenever that falls. It is SETTLED when it
# is first taken, and any later entry for it is passed over.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, nextafter
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport rarely
from core.bits cimport has_bit
from core.buckets cimport (
    MOST_BUCKETS, Entry, begin_buckets, dequeue, power_of_two_within, take_least,
)
from core.interrupts cimport spend
from core.memory cimport reserve_zeroed
from graph.graph cimport Graph
from graph.grid cimport SETTLED
from graph.layout cimport Layout, to_grid
from graph.neighbours cimport Visitor, visit_line
from search.arrivals cimport begin_route, use_arrivals
from search.estimate cimport Estimator, aim, estimate
from search.pruning cimport ALL_LEAPS, Pruning, table_pruning
from search.query cimport ROUTES, Query
from search.relax cimport (
    NO_RIDE, ByLeaps, ByVisitor, Pruned, Relaxing, Spread, arrive_at_cost, improve,
    is_covered_at_cost, queue_cell, relax_by_visitor, relax_leaps, relax_pruned,
)
from search.state cimport (
    PRUNING, TOTALS, USEFUL_LEAPS, Search, log_marks, reserve_each, use_tracks,
)

cdef enum:
    LARGEST_BATCH = 128  # entries taken at a time
    MOST_IMPROVED = 4096  # cells, by one batch; a rule has no more moves


cdef inline int walk_buckets(
    Relaxing* _way, Spread spread, const Visitor* visitor, Query* query, Py_ssize_t most_settled
) except -1 nogil:
    """Returns False if it gave way, having settled `most_settled` cells."""
    cdef Search* search = spread.search
    cdef const Layout* layout = query.layout
    cdef const uint8_t* goal_bits = search.goal_bits
    cdef Py_ssize_t looks = 4 * (1 + layout.leap_count + layout.probe_count), settled = 0, cell
    cdef double last_key = query.limit * (1 + 1e-9), greatest = 0
    # A steered search takes only the newest entry, so that it runs on along a promising line.
    cdef size_t batch = 1 if spread.to_goals != NULL else min(
        <Py_ssize_t>LARGEST_BATCH, MOST_IMPROVED // max(layout.leap_count, 1)
    )
    cdef const Entry* entries = NULL
    cdef int32_t cells[LARGEST_BATCH]
    cdef int32_t improved[MOST_IMPROVED]
    cdef size_t count, fresh, i
    cdef Entry entry
    while settled < most_settled:
        if Relaxing is ByVisitor and search.heap.count:  # Free moves add nothing, so they go first.
            entry = take_least(&search.heap)
            entries, count = &entry, 1
        else:
            count = dequeue(&search.buckets, &entries, batch if Relaxing is ByLeaps else 1)
            if not count or rarely(entries[0].key > last_key):
                query.reached, query.greatest = settled, query.limit if count else greatest
                return True
        fresh = 0
        for i in range(count):
            entry = entries[i]
            cell = entry.cell
            if Relaxing is ByVisitor and entry.note != NO_RIDE:
                visit_line(visitor, cell, layout.rides + entry.note, True)
            if spread.bytes[cell] & SETTLED:
                continue
            spread.bytes[cell] |= SETTLED
            greatest = max(greatest, spread.totals[cell])
            if goal_bits != NULL and has_bit(goal_bits, cell):
                query.goal, query.goal_total = cell, spread.totals[cell]
                return True
            cells[fresh], fresh = <int32_t>cell, fresh + 1
        settled += fresh
        spend(&search.meter, count * looks)
        if Relaxing is ByLeaps:
            count = relax_leaps(&spread, cells, fresh, improved)
            log_marks(search, improved, count)
            for i in range(count):
                queue_cell(&spread, improved[i], spread.totals[improved[i]])
        elif Relaxing is Pruned and fresh:
            relax_pruned(&spread, cells[0])
        elif fresh:
            relax_by_visitor(visitor, cells[0])
    return False


cdef inline int plan_buckets(Spread* spread, const Query* query) except -1 nogil:
    """Make the buckets as narrow as is of use, and keep them in order unless that is needless."""
    cdef const Graph* graph = &spread.search.graph
    cdef double span = min(graph.greatest, DBL_MAX), first_key = 0, last_key = 0, key
    cdef Py_ssize_t i
    if spread.to_goals != NULL:  # A move away from the goal adds its cost to the estimate as well.
        first_key = INFINITY
        for i in range(query.start_count):
            key = estimate(spread.to_goals, to_grid(query.layout, query.starts[i]))
            first_key, last_key = min(first_key, key), max(last_key, key)
            spend(&spread.search.meter, 8)
        span = 2 * span + graph.is_whole + last_key - first_key
    cdef double width = power_of_two_within(span / (MOST_BUCKETS - 3) * 2) if span else 1
    # All the keys in a bucket of width 1 are the same, if they are whole.
    cdef bint has_equal_keys = graph.is_whole and width <= 1
    # No move from a bucket that is narrower than any move's cost leads back into it.
    cdef bint is_any_order_right = (
        width <= graph.least and not query.goal_count and spread.search.tracks == NULL
    )
    if has_equal_keys:
        width = 1
    elif is_any_order_right:
        width = power_of_two_within(graph.least)
    return begin_buckets(
        &spread.search.buckets, width, span, first_key,
        not (has_equal_keys or is_any_order_right),
        1 + graph.tolerance / 8 * (spread.to_goals != NULL),
    )


cdef inline int use_pruning(Spread* spread) except -1 nogil:
    cdef Search* search = spread.search
    if search.blocks[PRUNING].data == NULL:
        reserve_zeroed(&search.blocks[PRUNING], sizeof(Pruning))
        table_pruning(<Pruning*>search.blocks[PRUNING].data, &search.graph.layout)
    spread.pruning = <Pruning*>search.blocks[PRUNING].data
    spread.useful_leaps = <uint8_t*>reserve_each(search, USEFUL_LEAPS, 1)
    return 0


cdef inline int search_cheapest(
    Relaxing* way, Search* search, Query* query, Py_ssize_t most_settled
) except -1 nogil:
    """Label a marked grid with totals. Returns False if it gave way, as `walk_buckets` may."""
    cdef const Graph* graph = &search.graph
    cdef Py_ssize_t i, start
    cdef Estimator to_goals
    search.totals = <double*>reserve_each(search, TOTALS, sizeof(double))
    cdef Spread spread = Spread(
        search, search.bytes, search.totals, nextafter(query.limit, INFINITY), NULL, NULL, NULL
    )
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &spread, arrive_at_cost, is_covered_at_cost
    )
    if graph.layout.ride_count or graph.layout.skid_count:
        use_tracks(search)
    if Relaxing is Pruned:
        use_pruning(&spread)
    if Relaxing is ByVisitor:
        if query.want == ROUTES:
            use_arrivals(search)
    elif query.start_count and query.goal_count and graph.face_count:
        aim(&to_goals, &search.meter, graph, query.goals, query.goal_count)
        spread.to_goals, search.is_steered = &to_goals, True
    plan_buckets(&spread, query)
    search.heap.count = 0
    for i in range(query.start_count):
        start = to_grid(query.layout, query.starts[i])
        begin_route(search, start)
        if Relaxing is Pruned:
            spread.useful_leaps[start] = ALL_LEAPS
        improve(&spread, start, 0)
        spend(&search.meter, 8)
    return walk_buckets(way, spread, &visitor, query, most_settled)
