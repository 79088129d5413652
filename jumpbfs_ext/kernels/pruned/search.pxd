# The search of dijkstra.pxi, or A*, but making only the leaps that pruning.pxd finds useful.
#
# A leap is *possible* if the cells around allow it, and *useful* if it is worth making after the
# leap that came before.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport lowest_bit, rarely
from core.bits cimport has_bit
from core.buckets cimport Entry, dequeue
from core.interrupts cimport spend
from graph.graph cimport Graph
from graph.grid cimport HAS_ARRIVAL, SETTLED
from graph.layout cimport Layout, to_grid
from graph.neighbours cimport NOWHERE, Edge, Visitor, has_odd_moves, visit_odd_moves
from graph.pricing cimport edge_cost
from kernels.pruned.pruning cimport ALL_LEAPS, MOST_PRUNED_LEAPS, Pruning, possible_leaps
from search.heuristic cimport Heuristic
from search.query cimport PATH, Query, has_found_goal, needs_totals
from search.relaxer cimport (
    LARGEST_BATCH, Relaxer, begin_queue, end_relaxing, is_hopeless, label, queue_cell,
    relax_odd_move, safe_width, settle, steer, total_so_far,
)
from search.routes.arrivals cimport plan_arrivals
from search.state cimport Search

cdef enum:
    LONGEST_RUN_ON = 16  # leaps; the bound keeps the search linear
    # Where moves can be counted, A* gives way once it has settled one cell in this many. By then it
    # has taken about as long as a breadth-first search of the whole board would. With no path to
    # trace, that search is by bits, and quicker.
    SHARE_FOR_A_PATH = 24
    SHARE_FOR_A_TOTAL = 128

cdef struct Pruner:
    Relaxer relaxer
    const Pruning* pruning
    uint8_t* useful_leaps  # for each index of the grid
    double costs[MOST_PRUNED_LEAPS]


cdef inline Py_ssize_t run_on(
    const Pruner* pruner, Py_ssize_t cell, Py_ssize_t leap, double* total
) noexcept nogil:
    """For A*: while the only useful leap is the same again, make it without queueing the cell.

    The cells passed are labelled but not settled, so a better route may still come to them. Returns
    the cell to queue for `total`, or NOWHERE if the line came to nothing.
    """
    cdef const Relaxer* relaxer = &pruner.relaxer
    cdef const Pruning* pruning = pruner.pruning
    cdef uint8_t possible, useful = pruner.useful_leaps[cell]
    cdef double so_far = total[0]
    cdef bint may_turn
    for _ in range(LONGEST_RUN_ON):
        possible = possible_leaps(pruning, relaxer.bytes + cell)
        may_turn = (possible & useful & ~(1 << leap)) != 0
        if may_turn or has_bit(relaxer.search.marks.goal_bits, cell):
            break
        if has_odd_moves(&relaxer.search.graph, cell):
            break
        label(relaxer, cell, so_far)
        relaxer.bytes[cell] &= ~HAS_ARRIVAL
        if not possible & useful:
            return NOWHERE
        cell, so_far = cell + pruning.by[leap], so_far + pruner.costs[leap]
        if relaxer.bytes[cell] & SETTLED or so_far >= total_so_far(relaxer, cell):
            return NOWHERE
        useful = pruning.useful[leap][possible]
    pruner.useful_leaps[cell], total[0] = useful, so_far
    return cell


cdef inline int relax_useful_leaps(
    const Pruner* pruner, const int32_t* cells, size_t count
) except -1 nogil:
    cdef const Relaxer* relaxer = &pruner.relaxer
    cdef const Pruning* pruning = pruner.pruning
    cdef uint8_t possible[LARGEST_BATCH]
    cdef unsigned int leaps
    cdef Py_ssize_t cell, leap, landing
    cdef double total
    cdef size_t i
    for i in range(count):  # In a loop of their own, these loads wait for none of the stores below.
        possible[i] = possible_leaps(pruning, relaxer.bytes + cells[i])
    for i in range(count):
        cell = cells[i]
        leaps = possible[i] & pruner.useful_leaps[cell]
        while leaps:
            leap, leaps = lowest_bit(leaps), leaps & (leaps - 1)
            landing, total = cell + pruning.by[leap], relaxer.totals[cell] + pruner.costs[leap]
            if not relaxer.bytes[landing] & SETTLED and total < total_so_far(relaxer, landing):
                pruner.useful_leaps[landing] = pruning.useful[leap][possible[i]]
                if relaxer.to_goals != NULL:
                    landing = run_on(pruner, landing, leap, &total)
                if landing != NOWHERE:
                    label(relaxer, landing, total)
                    queue_cell(relaxer, landing, total)
                    relaxer.bytes[landing] &= ~HAS_ARRIVAL
    return 0


cdef inline int relax_and_unprune(void* context, Edge edge) except -1 nogil:
    """After a link or a seam, any leap may be useful."""
    cdef Pruner* pruner = <Pruner*>context
    if relax_odd_move(&pruner.relaxer, edge):
        pruner.useful_leaps[edge.landing] = ALL_LEAPS
    return 0


cdef inline int search_pruned(Pruner* pruner, Search* search, Query* query) except -1 nogil:
    """Returns False if it gave way."""
    cdef const Graph* graph = &search.graph
    cdef const Layout* layout = query.layout
    cdef Relaxer* relaxer = &pruner.relaxer
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, pruner, relax_and_unprune, NULL
    )
    cdef Heuristic to_goals
    cdef Py_ssize_t i
    for i in range(layout.leap_count):  # Every cell costs the same, so any stands for all.
        pruner.costs[i] = edge_cost(graph.pricing, layout.leaps + i, layout.origin, layout.origin)
    for i in range(query.start_count):
        pruner.useful_leaps[to_grid(layout, query.starts[i])] = ALL_LEAPS
    steer(relaxer, query, &to_goals)
    plan_arrivals(search, query, False)
    cdef bint is_steered = relaxer.to_goals != NULL
    # A move away from the goal adds its cost to the estimate as well.
    cdef double span = graph.usual_dearest_move * (2 * (1 + LONGEST_RUN_ON) if is_steered else 1)
    begin_queue(relaxer, query, span, safe_width(relaxer, query))

    cdef bint may_give_way = not query.must_answer and not needs_totals(query)
    cdef Py_ssize_t share = SHARE_FOR_A_PATH if query.want == PATH else SHARE_FOR_A_TOTAL
    cdef Py_ssize_t most_settled = layout.area // share + 64
    cdef int32_t cells[LARGEST_BATCH]
    cdef const Entry* entries = NULL
    cdef size_t count
    while not has_found_goal(query):
        count = dequeue(relaxer.buckets, &entries, 1 if is_steered else LARGEST_BATCH)
        if not count or is_hopeless(search, query, entries[0].key):
            break
        if rarely(may_give_way) and query.reached >= most_settled:
            return False
        spend(&search.meter, 4 * count * (1 + layout.leap_count + layout.probe_count))
        count = settle(relaxer, query, entries, count, cells)
        relax_useful_leaps(pruner, cells, count)
        visit_odd_moves(&visitor, cells, count)
    if is_steered:  # It ran on from cells that it did not settle.
        query.furthest += LONGEST_RUN_ON * graph.dearest_move
    end_relaxing(relaxer, query)
    return True
