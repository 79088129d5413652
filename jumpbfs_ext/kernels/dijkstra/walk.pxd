# The search with costs: Dijkstra's algorithm over buckets, and A* where there is a goal.
#
# In A* a cell's key is its total plus an estimate of the rest.
# A cell is SEEN once it has a total, and is queued again whenever that falls. It is SETTLED when it
# is first taken, and any later entry for it is passed over.
#
# A map with float costs takes a bucket's cells in any order, even if a few moves are so cheap that
# they lead back into it. A cell that gets a lower total that way is *reopened*. If many are, the
# buckets are kept in order from then on.

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, nextafter
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY, prefetch, rarely
from core.bits cimport has_bit
from core.buckets cimport (
    WIDEST_SPAN, Entry, begin_buckets, begin_ordering, dequeue, power_of_two_within, take_least,
    trim_buckets,
)
from core.interrupts cimport spend
from core.memory cimport release, reserve_zeroed
from graph.graph cimport Graph, has_slides
from graph.grid cimport IS_START, SEEN, SETTLED
from graph.layout cimport Layout, to_grid
from graph.neighbours cimport Visitor, visit_line, visit_odd_moves
from kernels.batched_dijkstra.search cimport relax_leaps
from search.slides cimport arrive_at_cost, is_covered_at_cost, relax_by_visitor
from kernels.dial.search cimport relax_first_landings
from kernels.pruned.search cimport LONGEST_RUN_ON, relax_pruned
from kernels.pruned.pruning cimport ALL_LEAPS, Pruning, table_pruning
from search.relaxer cimport (
    LARGEST_BATCH, NO_RIDE, ByLeaps, ByVisitor, Dial, DijkstraScratch, Pruned, Relaxing, Relaxer,
    queue_cell,
)
from search.heuristic cimport Heuristic, aim, estimate
from search.labels cimport clear_map, use_totals, write_labels
from search.marks cimport begin_marking, has_trail, log_mark, use_tracks
from search.query cimport MAP, ROUTES, Query, has_found_goal, start_cost
from search.routes.arrivals cimport plan_arrivals
from search.state cimport Search, most_retained, reserve_each

cdef enum:
    MOST_LANDINGS = 4096  # from one batch; a rule has no more moves
    # Where there are no costs, A* gives way once it has settled one cell in this many. By then it
    # has taken about as long as a breadth-first search of the whole board would.
    A_STAR_SHARE = 24


cdef inline size_t settle(
    const Relaxer* relaxer, Query* query, const Entry* entries, size_t count, int32_t* cells
) noexcept nogil:
    """List the entries' cells that were not settled yet, and return how many. A goal ends this."""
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
    query.furthest = furthest
    return fresh


cdef inline int walk_buckets(
    Relaxing* _way, Relaxer relaxer, const Visitor* visitor, Query* query
) except -1 nogil:
    """Take the cheapest cells and move on from them, until the goal or the limit.

    Returns False if it gave way first.
    """
    cdef DijkstraScratch* scratch = relaxer.scratch
    cdef Search* search = relaxer.search
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t looks = 4 * (1 + layout.leap_count + layout.probe_count)
    cdef double last_key = query.limit * (1 + 1e-9)  # An estimate may be rounded up.
    cdef size_t most = min(<Py_ssize_t>LARGEST_BATCH, MOST_LANDINGS // max(layout.leap_count, 1))
    cdef int32_t cells[LARGEST_BATCH]
    cdef int32_t landings[MOST_LANDINGS + 1]
    cdef const Entry* entries = NULL
    cdef size_t count, i
    cdef Entry free
    cdef Py_ssize_t most_settled = PY_SSIZE_T_MAX, reopened = 0
    if query.may_give_way and not search.graph.has_costs:
        most_settled = layout.area // A_STAR_SHARE + 64
    # A* runs on from its newest entry, along a promising line. Several cells at once are quicker
    # each, but follow as many lines, so it takes one more for each line's worth of work done.
    cdef size_t batch = 1 if Relaxing is ByVisitor or relaxer.to_goals != NULL else most
    cdef size_t line = layout.layers + layout.rows + layout.cols
    while not has_found_goal(query):
        if Relaxing is ByLeaps and batch < most and <size_t>query.reached > batch * line:
            batch += 1
        if Relaxing is ByVisitor and scratch.free_landings.count:  # These add nothing, so go first.
            free = take_least(&scratch.free_landings)
            entries, count = &free, 1
        else:
            count = dequeue(&scratch.buckets, &entries, batch)
            if not count:
                break
            if rarely(entries[0].key > last_key):
                query.furthest = query.limit
                break
        if rarely(query.reached >= most_settled):
            return False
        spend(&search.meter, count * looks)

        if Relaxing is Dial:
            query.furthest = entries[0].key
            relax_first_landings(&scratch.buckets, search, query, entries, count, landings)
        elif Relaxing is ByVisitor and entries[0].note != NO_RIDE:
            visit_line(visitor, entries[0].cell, layout.rides + entries[0].note, True)
        else:
            if Relaxing is ByLeaps:
                for i in range(count):
                    prefetch(relaxer.totals + entries[i].cell)
            count = settle(&relaxer, query, entries, count, cells)
            query.reached += count
            if Relaxing is ByLeaps:
                reopened += relax_leaps(&relaxer, cells, count, landings)
                if rarely(2 * reopened > query.reached) and not scratch.buckets.is_ordered:
                    begin_ordering(&scratch.buckets)
            elif Relaxing is Pruned:
                relax_pruned(&relaxer, cells, count)
            elif count:
                relax_by_visitor(visitor, cells[0])
            if Relaxing is not ByVisitor and rarely(not search.graph.is_regular):
                visit_odd_moves(visitor, cells, count)
    return True


cdef inline int plan_buckets(Relaxer* relaxer, const Query* query) except -1 nogil:
    """Make the buckets as narrow as is of use, and keep them in order unless that is needless."""
    cdef const Graph* graph = &relaxer.search.graph
    cdef double span = min(graph.usual_dearest_move, DBL_MAX)  # by which most queued keys differ
    cdef double first_key = INFINITY if query.start_count else 0, last_key = 0, key, tie = 1
    cdef Py_ssize_t i
    for i in range(query.start_count):
        key = start_cost(query, i)
        if relaxer.to_goals != NULL:
            key += estimate(relaxer.to_goals, to_grid(query.layout, query.starts[i]))
        first_key, last_key = min(first_key, key), max(last_key, key)
        spend(&relaxer.search.meter, 8)
    if relaxer.to_goals != NULL:
        if relaxer.pruning != NULL:
            span *= 1 + LONGEST_RUN_ON
        span *= 2  # A move away from the goal adds its cost to the estimate as well.
        tie += graph.tolerance / 8  # Well within the tolerance, which the trace of a path allows.
    # The least power of two at which the ring covers the span.
    cdef double width = power_of_two_within(span / WIDEST_SPAN * 2) if span else 1
    # All the keys in a bucket of width 1 are the same, if they are whole.
    cdef bint has_equal_keys = graph.is_whole and width <= 1
    # No move from a bucket that is narrower than any move's cost leads back into it.
    cdef bint is_any_order_right = (
        width <= graph.cheapest_move and query.goal_count <= 1 and relaxer.to_goals == NULL
        and relaxer.search.marks.tracks == NULL
    )
    if has_equal_keys:
        width = 1
    elif relaxer.may_reopen:
        if graph.usual_cheapest_move > width:
            width = power_of_two_within(graph.usual_cheapest_move)
    elif is_any_order_right:
        width = power_of_two_within(graph.cheapest_move)
    cdef bint is_ordered = not (has_equal_keys or relaxer.may_reopen or is_any_order_right)
    span = max(span, last_key - first_key)
    return begin_buckets(&relaxer.scratch.buckets, width, span, first_key, is_ordered, tie)


cdef inline int use_pruning(Relaxer* relaxer) except -1 nogil:
    cdef DijkstraScratch* scratch = relaxer.scratch
    if scratch.pruning.data == NULL:
        reserve_zeroed(&scratch.pruning, sizeof(Pruning))
        table_pruning(<Pruning*>scratch.pruning.data, &relaxer.search.graph)
    relaxer.pruning = <Pruning*>scratch.pruning.data
    relaxer.useful_leaps = <uint8_t*>reserve_each(relaxer.search, &scratch.useful_leaps, 1)
    return 0


cdef inline int queue_starts(const Relaxer* relaxer, const Query* query) except -1 nogil:
    """Of a repeated start the lowest cost counts. One that is beyond the limit is a plain cell."""
    cdef Py_ssize_t i, start
    cdef double cost
    cdef bint is_cheapest
    for i in range(query.start_count):
        spend(&relaxer.search.meter, 8)
        start, cost = to_grid(query.layout, query.starts[i]), start_cost(query, i)
        if relaxer.bytes[start] == EMPTY:
            is_cheapest = cost < relaxer.beyond
        else:
            is_cheapest = query.start_costs != NULL and relaxer.bytes[start] & IS_START and (
                cost < relaxer.totals[start]
            )
        if is_cheapest:
            relaxer.bytes[start] = SEEN | IS_START
            log_mark(relaxer.search, start)
            if relaxer.totals != NULL:
                relaxer.totals[start] = cost
            if relaxer.pruning != NULL:
                relaxer.useful_leaps[start] = ALL_LEAPS
            queue_cell(relaxer, start, cost)
    return 0


cdef inline int run_dijkstra(
    Relaxing* way, DijkstraScratch* scratch, Search* search, Query* query
) except -1 nogil:
    """Returns False if it gave way."""
    cdef const Graph* graph = &search.graph
    cdef Heuristic to_goals
    if not begin_marking(search, query):
        return True
    cdef Relaxer relaxer = Relaxer(
        scratch, search, search.bytes, NULL, nextafter(query.limit, INFINITY), NULL, NULL, NULL,
        False,
    )
    if Relaxing is ByLeaps and graph.is_regular and not graph.is_whole:
        relaxer.may_reopen = query.want & (MAP | ROUTES) and not query.goal_count
    if Relaxing is Dial and query.want != ROUTES:
        clear_map(search, query)
    else:
        relaxer.totals = use_totals(search)
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &relaxer, arrive_at_cost, is_covered_at_cost
    )
    if has_slides(graph):
        use_tracks(search)
    if Relaxing is Pruned:
        use_pruning(&relaxer)
    plan_arrivals(search, query, Relaxing is ByVisitor)
    if Relaxing is ByLeaps or Relaxing is Pruned:
        if query.start_count and query.goal_count and graph.heuristic_plane_count:
            aim(&to_goals, &search.meter, graph, query.goals, query.goal_count, False)
            relaxer.to_goals, search.labels.are_partial = &to_goals, True
    plan_buckets(&relaxer, query)
    scratch.free_landings.count = 0
    queue_starts(&relaxer, query)
    if not walk_buckets(way, relaxer, &visitor, query):
        return False
    if not has_trail(search):  # The search was a large one.
        trim_buckets(&scratch.buckets, most_retained(search))
        release(&scratch.free_landings.entries)
    if Relaxing is Pruned and search.labels.are_partial:
        # It ran on from cells that it did not settle. A window stops growing by this bound.
        query.furthest += LONGEST_RUN_ON * graph.dearest_move
    if query.want == MAP and Relaxing is not Dial:
        write_labels(search, query)
    return True
