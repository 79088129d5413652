# The search with costs: Dijkstra's algorithm over buckets, and A* where it is steered to a goal.
#
# A cell is SEEN once it has a total, and is queued again whenever that falls. It is SETTLED when it
# is first taken, and any later entry for it is passed over.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, nextafter
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport rarely
from core.bits cimport has_bit
from core.buckets cimport MOST_BUCKETS, Entry, begin_buckets, dequeue, power_of_two_within
from core.interrupts cimport spend
from core.memory cimport reserve_zeroed
from graph.graph cimport Graph
from graph.grid cimport SETTLED
from graph.layout cimport Layout, to_grid
from graph.neighbours cimport Visitor, visit_line
from search.arrivals cimport begin_route, use_arrivals
from search.estimate cimport enclose, estimate
from search.pruning cimport ALL_LEAPS, Pruning, table_pruning
from search.query cimport ROUTES, Query
from search.relax cimport (
    NO_RIDE, Spread, arrive_at_cost, improve, is_covered_at_cost, queue_cell, relax_by_visitor,
    relax_leaps, relax_pruned,
)
from search.state cimport (
    PRUNING, TOTALS, USEFUL_LEAPS, Search, log_marks, reserve_each, use_tracks,
)

cdef enum Relaxing:  # which function of relax.pxd is used
    RELAX_BY_VISITOR
    RELAX_LEAPS
    RELAX_PRUNED

cdef enum:
    LARGEST_BATCH = 64  # entries taken at a time
    MOST_IMPROVED = 4096  # cells, by one batch; a rule has no more moves


cdef inline int walk_buckets(
    Spread* spread, Query* query, Relaxing relaxing, Py_ssize_t most_settled
) except -1 nogil:
    """Returns False if it gave up, having settled `most_settled` cells."""
    cdef Search* search = spread.search
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t looks = 1 + layout.leap_count + layout.probe_count, cell
    # A steered search takes only the newest entry, so that it runs on along a promising line.
    cdef size_t batch = 1 if spread.is_steered else min(
        <Py_ssize_t>LARGEST_BATCH, MOST_IMPROVED // max(layout.leap_count, 1)
    )
    cdef Entry entries[LARGEST_BATCH]
    cdef int32_t improved[MOST_IMPROVED]
    cdef size_t count, improved_count, i
    while query.reached < most_settled:
        count, improved_count = dequeue(&search.buckets, entries, batch), 0
        if not count:
            return True
        if rarely(spread.is_steered and entries[0].key > query.limit * (1 + 1e-9)):
            query.greatest = query.limit
            return True
        for i in range(count):
            cell = entries[i].cell
            if rarely(entries[i].note != NO_RIDE):
                visit_line(&spread.visitor, cell, layout.rides + entries[i].note, True)
            if search.bytes[cell] & SETTLED:
                continue
            search.bytes[cell] |= SETTLED
            query.reached += 1
            query.greatest = max(query.greatest, search.totals[cell])
            if search.goal_bits != NULL and has_bit(search.goal_bits, cell):
                query.goal, query.goal_total = cell, search.totals[cell]
                log_marks(search, improved, improved_count)
                return True
            if relaxing == RELAX_PRUNED:
                relax_pruned(spread, cell)
            elif relaxing == RELAX_LEAPS:
                improved_count += relax_leaps(spread, cell, improved + improved_count)
            else:
                relax_by_visitor(spread, cell)
        for i in range(improved_count):
            queue_cell(spread, improved[i], search.totals[improved[i]])
        spend(&search.meter, 4 * count * looks)
    return False


cdef inline int plan_buckets(Spread* spread, const Query* query) except -1 nogil:
    """Make the buckets as narrow as is of use, and keep them in order unless that is needless."""
    cdef const Graph* graph = &spread.search.graph
    cdef double span = min(graph.greatest, DBL_MAX), first_key = 0, last_key = 0, key
    cdef Py_ssize_t i
    if spread.is_steered:  # A move away from the goal adds its cost to the estimate as well.
        first_key = INFINITY
        for i in range(query.start_count):
            key = estimate(graph, &spread.goals, to_grid(query.layout, query.starts[i]))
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
        1 + graph.tolerance / 8 * spread.is_steered,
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
    Search* search, Query* query, Relaxing relaxing, Py_ssize_t most_settled
) except -1 nogil:
    """Label a marked grid with totals. Returns False if it gave up, as `walk_buckets` may."""
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t i, start
    cdef Spread spread
    spread.search, spread.beyond = search, nextafter(query.limit, INFINITY)
    spread.visitor = Visitor(
        &search.graph, search.bytes, &search.meter, &spread, arrive_at_cost, is_covered_at_cost
    )
    search.totals = <double*>reserve_each(search, TOTALS, sizeof(double))
    if layout.ride_count or layout.skid_count:
        use_tracks(search)
    if relaxing == RELAX_PRUNED:
        use_pruning(&spread)
    if relaxing == RELAX_BY_VISITOR and query.want == ROUTES:
        use_arrivals(search)
    search.is_steered = spread.is_steered = (
        query.start_count and query.goal_count and search.graph.face_count
        and relaxing != RELAX_BY_VISITOR
    )
    if spread.is_steered:
        enclose(&spread.goals, &search.meter, layout, query.goals, query.goal_count)
    plan_buckets(&spread, query)
    for i in range(query.start_count):
        start = to_grid(layout, query.starts[i])
        begin_route(search, start)
        if relaxing == RELAX_PRUNED:
            spread.useful_leaps[start] = ALL_LEAPS
        improve(&spread, start, 0)
        spend(&search.meter, 8)
    return walk_buckets(&spread, query, relaxing, most_settled)
