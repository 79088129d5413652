# The search of dijkstra.pxi, or A*, but making each leap from a batch of cells at a time.
#
# A map with float costs takes a bucket's cells in any order, even if a few moves are so cheap that
# they lead back into it. A cell that gets a lower total that way is *reopened*. If many are, the
# buckets are kept in order from then on.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport prefetch, rarely
from core.buckets cimport Buckets, Entry, begin_ordering, dequeue
from core.interrupts cimport spend
from graph.features cimport FRACTIONS, GATES, MEAN, MOVE_COSTS, ODD_MOVES, PROBES
from graph.graph cimport Graph
from graph.grid cimport HAS_ARRIVAL, IS_START, KIND, SEEN, SETTLED
from graph.layout cimport Layout, Step
from graph.neighbours cimport Visitor, can_leap, visit_odd_moves
from graph.pricing cimport Pricing, edge_cost, prefetch_cost, prefetch_move_costs
from search.heuristic cimport Heuristic
from search.marks cimport copy_without_stops, log_marks
from search.query cimport MAP, ROUTES, Query, has_found_goal
from search.relaxer cimport (
    LARGEST_BATCH, Relaxer, begin_queue, begin_relaxing, end_relaxing, is_hopeless, narrowest_width,
    queue_cell, relax_odd_move, safe_width, settle, steer,
)
from search.routes.arrivals cimport plan_arrivals
from search.state cimport Search

cdef enum:
    MOST_LANDINGS = 4096  # from one batch; a rule has no more moves
    MOST_PREFETCHED_ROWS = 3  # above a cell, and below it


cdef inline size_t relax_by_landing(
    const Relaxer* relaxer, const int32_t* cells, size_t count, uint8_t closed, int32_t* improved
) noexcept nogil:
    """List the landings whose totals fall, and return how many. This takes no branch."""
    cdef const Graph* graph = &relaxer.search.graph
    cdef Pricing pricing = graph.pricing
    cdef uint8_t* bytes = relaxer.bytes
    cdef double* totals = relaxer.totals
    cdef bint has_conditions = graph.features & (PROBES | GATES), is_better
    cdef double known[2]  # The second counts if the landing is SEEN, which saves a branch.
    cdef double total, least
    cdef Py_ssize_t move, cell, landing
    cdef size_t improved_count = 0, i
    cdef uint8_t byte
    cdef Step leap
    known[0], pricing.may_be_huge, pricing.pays_mean = relaxer.beyond, False, False
    for move in range(graph.layout.leap_count):
        leap = graph.layout.leaps[move]
        leap.costs = NULL  # The compiler can then leave them out.
        for i in range(count):  # Loads wait for the cache one by one, but these wait together.
            prefetch(totals + cells[i] + leap.by)
            prefetch_cost(pricing, cells[i] + leap.by)
        for i in range(count):
            cell = cells[i]
            if has_conditions and not can_leap(graph, bytes, cell, graph.layout.leaps + move):
                continue
            landing = cell + leap.by
            byte, known[1] = bytes[landing], totals[landing]
            total = totals[cell] + edge_cost(pricing, &leap, cell, landing)
            least = known[(byte // SEEN) & 1]
            is_better = (total < least) & ((byte & closed) == 0)
            totals[landing] = total if total < least else least
            bytes[landing] = byte | SEEN * is_better
            improved[improved_count] = <int32_t>landing
            improved_count += is_better
    return improved_count


cdef inline void prefetch_around(const Relaxer* relaxer, Py_ssize_t cell) noexcept nogil:
    cdef const Graph* graph = &relaxer.search.graph
    cdef Py_ssize_t reach = min(graph.layout.padding.rows, <Py_ssize_t>MOST_PREFETCHED_ROWS), row
    for row in range(-reach, reach + 1):
        prefetch(relaxer.totals + cell + row * graph.layout.width)
        prefetch(relaxer.bytes + cell + row * graph.layout.width)
        prefetch_cost(graph.pricing, cell + row * graph.layout.width)
    prefetch_move_costs(graph.pricing, cell)


cdef inline bint would_fall(uint8_t byte, double known, double total) noexcept nogil:
    """Whether a total is below a cell's own, if it has one. This takes no branch."""
    return ((byte & SEEN) == 0) | (total < known)


cdef inline size_t relax_any_way(
    const Relaxer* relaxer, const int32_t* cells, size_t count, uint8_t closed, int32_t* improved
) noexcept nogil:
    """The same where a move takes longer to price, so the cells are sifted before and after."""
    cdef const Graph* graph = &relaxer.search.graph
    cdef Pricing pricing = graph.pricing
    cdef uint8_t* bytes = relaxer.bytes
    cdef double* totals = relaxer.totals
    cdef bint has_conditions = graph.features & (PROBES | GATES)
    cdef bint is_bottleneck = relaxer.is_bottleneck
    cdef int32_t sources[LARGEST_BATCH + 1]
    cdef double offers[LARGEST_BATCH + 1]
    cdef double total, beyond = relaxer.beyond
    cdef Py_ssize_t move, cell, landing
    cdef size_t improved_count = 0, hopeful, better, i
    cdef Step leap
    pricing.may_be_huge = False
    for i in range(count):
        prefetch_around(relaxer, cells[i])
    for move in range(graph.layout.leap_count):
        leap, hopeful, better = graph.layout.leaps[move], 0, 0
        for i in range(count):
            cell = sources[hopeful] = cells[i]
            landing = cell + leap.by
            hopeful += (
                would_fall(bytes[landing], totals[landing], totals[cell])
                & ((bytes[landing] & closed) == 0)
            )
        for i in range(hopeful):
            cell = sources[better] = sources[i]
            landing = cell + leap.by
            total = edge_cost(pricing, &leap, cell, landing)
            total = max(total, totals[cell]) if is_bottleneck else total + totals[cell]
            offers[better] = total
            better += would_fall(bytes[landing], totals[landing], total) & (total < beyond)
        for i in range(better):
            if not has_conditions or can_leap(graph, bytes, sources[i], graph.layout.leaps + move):
                landing = improved[improved_count] = <int32_t>(sources[i] + leap.by)
                totals[landing] = offers[i]
                bytes[landing] |= SEEN
                improved_count += 1
    return improved_count


cdef inline Py_ssize_t relax_leaps(
    const Relaxer* relaxer, const int32_t* cells, size_t count, bint may_reopen
) except -1 nogil:
    """Returns how many settled cells were opened again."""
    cdef int32_t improved[MOST_LANDINGS + 1]
    cdef uint8_t* bytes = relaxer.bytes
    cdef uint8_t closed = KIND if may_reopen else KIND | SETTLED
    cdef Py_ssize_t reopened = 0, landing
    cdef size_t i
    if relaxer.search.graph.features & (MOVE_COSTS | MEAN) or relaxer.is_bottleneck:
        count = relax_any_way(relaxer, cells, count, closed, improved)
    else:
        count = relax_by_landing(relaxer, cells, count, closed, improved)
    log_marks(relaxer.search, improved, count)
    for i in range(count):
        landing = improved[i]
        reopened += (bytes[landing] & SETTLED) != 0
        bytes[landing] &= ~(SETTLED | HAS_ARRIVAL | IS_START)
        queue_cell(relaxer, landing, relaxer.totals[landing])
    return reopened


cdef inline int search_batches(Buckets* buckets, Search* search, Query* query) except -1 nogil:
    cdef const Graph* graph = &search.graph
    cdef const Layout* layout = query.layout
    cdef Relaxer relaxer
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &relaxer, relax_odd_move, NULL
    )
    cdef Heuristic to_goals
    begin_relaxing(&relaxer, search, query, buckets)
    steer(&relaxer, query, &to_goals)
    plan_arrivals(search, query, False)
    # A move away from the goal adds its cost to the estimate as well.
    cdef double span = graph.usual_dearest_move * (1 if relaxer.to_goals == NULL else 2)
    cdef double least_rise
    cdef bint may_reopen = (
        query.want & (MAP | ROUTES) and query.features & (FRACTIONS | ODD_MOVES) == FRACTIONS
    )
    if may_reopen:
        least_rise = 0 if relaxer.is_bottleneck else graph.usual_cheapest_move
        begin_queue(&relaxer, query, span, max(least_rise, narrowest_width(span)))
    else:
        begin_queue(&relaxer, query, span, safe_width(&relaxer, query))

    # A* runs on from its newest entry, along a promising line. Several cells at once are quicker
    # each, but follow as many lines, so it takes one more for each line's worth of work done.
    cdef size_t most = min(<Py_ssize_t>LARGEST_BATCH, MOST_LANDINGS // max(layout.leap_count, 1))
    cdef size_t batch = most if relaxer.to_goals == NULL else 1, count, i
    cdef size_t line = layout.layers + layout.rows + layout.cols
    cdef Py_ssize_t reopened = 0
    cdef int32_t cells[LARGEST_BATCH]
    cdef const Entry* entries = NULL
    while not has_found_goal(query):
        batch += batch < most and <size_t>query.reached > batch * line
        count = dequeue(buckets, &entries, batch)
        if not count or is_hopeless(search, query, entries[0].key):
            break
        spend(&search.meter, 4 * count * (1 + layout.leap_count + layout.probe_count))
        for i in range(count):
            prefetch(relaxer.totals + entries[i].cell)
        count = settle(&relaxer, query, entries, count, cells)
        count = copy_without_stops(search, cells, cells, count)
        reopened += relax_leaps(&relaxer, cells, count, may_reopen)
        if rarely(2 * reopened > query.reached) and not buckets.is_ordered:
            begin_ordering(buckets)
        visit_odd_moves(&visitor, cells, count)
    return end_relaxing(&relaxer, query)
