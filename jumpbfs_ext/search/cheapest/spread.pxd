# How the cheapest-first search moves on from a settled cell: by a visitor, which serves every
# graph, or by a shortcut for regular leaps.

from libc.float cimport DBL_MAX
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport MOST_AREA, lowest_bit, prefetch, rarely
from core.bits cimport has_bit
from core.buckets cimport Entry, enqueue, push_on_heap
from graph.graph cimport Graph, has_weights, weight_in, weight_of
from graph.grid cimport KIND, SEEN, SETTLED
from graph.layout cimport Layout, Step
from graph.neighbours cimport (
    NOWHERE, Edge, Visitor, can_leap, visit_leaps, visit_line, visit_links, visit_skids,
)
from search.routes.arrivals cimport offer_arrival
from search.estimate cimport Estimator, estimate
from search.cheapest.pruning cimport Pruning, possible_leaps
from search.state cimport Search, log_mark, log_marks, meets_track

cdef enum:
    LARGEST_BATCH = 128  # entries taken from the queue at a time
    NO_RIDE = -1  # An entry's note is this, or the number of the ride that is due from its cell.
    LONGEST_RUN_ON = 16  # leaps; the bound keeps the search linear

# Tags that have the search's loop compiled once for each way of moving on.
cdef struct ByVisitor:
    char tag
cdef struct ByLeaps:
    char tag
cdef struct Pruned:
    char tag
cdef struct Dial:  # in dial.pxd
    char tag

ctypedef fused Relaxing:
    ByVisitor
    ByLeaps
    Pruned
    Dial

cdef struct Spread:  # one cheapest-first search
    Search* search
    uint8_t* bytes
    double* totals
    double beyond  # the least total that is out of reach
    const Estimator* to_goals  # If not NULL, a key is a total plus this estimate: the search is A*.
    const Pruning* pruning
    uint8_t* useful_leaps  # for each index of the grid


cdef inline int queue_cell(const Spread* spread, Py_ssize_t cell, double total) except -1 nogil:
    if spread.to_goals != NULL:
        total += estimate(spread.to_goals, cell)
    return enqueue(&spread.search.buckets, Entry(total, <int32_t>cell, NO_RIDE))


cdef inline double total_so_far(const Spread* spread, Py_ssize_t cell) noexcept nogil:
    """A move to the cell is of use only if it brings a lower total than this."""
    return spread.totals[cell] if spread.bytes[cell] & SEEN else spread.beyond


cdef inline void label(const Spread* spread, Py_ssize_t cell, double total) noexcept nogil:
    spread.totals[cell] = total
    spread.bytes[cell] |= SEEN
    log_mark(spread.search, cell)


cdef inline int improve(const Spread* spread, Py_ssize_t cell, double total) except -1 nogil:
    label(spread, cell, total)
    return queue_cell(spread, cell, total)


cdef inline double after_move(double total, double cost, double weight) noexcept nogil:
    """Add a move to a total, so that one which is too large to hold can be told by its size."""
    cdef double result = total + cost * weight, largest_exact = 1LL << 53
    if rarely(result == largest_exact) and max(cost, weight) <= largest_exact:
        if <int64_t>total + <int64_t>cost * <int64_t>weight > 1LL << 53:  # It was rounded down.
            return result + 2
    return min(result, DBL_MAX)


cdef inline double total_on_leaving(
    const Search* search, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    """The part of a slide's total that does not depend on where it ends."""
    if search.graph.layout.reverse:
        return after_move(search.totals[cell], slide.cost, weight_of(&search.graph, cell, cell))
    return search.totals[cell]


cdef inline int arrive_at_cost(void* context, Edge edge) except -1 nogil:
    cdef Spread* spread = <Spread*>context
    cdef Search* search = spread.search
    cdef uint8_t byte = search.bytes[edge.landing]
    if byte & SETTLED:
        return 0
    cdef double weight = weight_of(&search.graph, edge.source, edge.landing)
    cdef double total = after_move(search.totals[edge.source], edge.cost, weight)
    cdef double known = total_so_far(spread, edge.landing)
    cdef double rounding = total * search.graph.tolerance
    cdef float drift = 0
    if search.arrivals != NULL and total - rounding <= known:
        if total == search.totals[edge.source]:
            drift = search.arrivals[edge.source].drift + sqrt(edge.length)
            push_on_heap(&search.heap, Entry(drift, <int32_t>edge.landing, NO_RIDE))
        offer_arrival(search, edge, drift, not byte & SEEN or total + rounding < known)
    return improve(spread, edge.landing, total) if total < known else 0


cdef inline bint is_covered_at_cost(
    void* context, Py_ssize_t source, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    """Slides begin in order of cost, so one that left a track was no dearer than this one."""
    cdef Search* search = (<Spread*>context).search
    if search.bytes[cell] & SEEN:
        if total_on_leaving(search, cell, slide) <= total_on_leaving(search, source, slide):
            return True
    return slide.most_steps == MOST_AREA and meets_track(search, cell, slide)


cdef inline int relax_by_visitor(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef const Spread* spread = <Spread*>visitor.context
    cdef Search* search = spread.search
    cdef const Layout* layout = &search.graph.layout
    cdef double total
    cdef Py_ssize_t ride
    visit_leaps(visitor, cell)
    visit_links(visitor, cell)
    visit_skids(visitor, cell)
    for ride in range(layout.ride_count):
        if layout.reverse and has_weights(&search.graph):
            # This ride's cost depends on the cell that it leaves, so it waits for its turn.
            total = total_on_leaving(search, cell, layout.rides + ride)
            if total < spread.beyond:
                enqueue(&search.buckets, Entry(total, <int32_t>cell, <int32_t>ride))
        else:
            visit_line(visitor, cell, layout.rides + ride, True)
    return 0


cdef inline int relax_leaps(
    const Spread* spread, const int32_t* cells, size_t count, int32_t* improved
) except -1 nogil:
    """The landings whose totals fall are first listed in `improved`, which takes no branch."""
    cdef const Graph* graph = &spread.search.graph
    cdef const double* weights = graph.weights
    cdef const uint8_t* small_weights = graph.small_weights
    cdef uint8_t* bytes = spread.bytes
    cdef double* totals = spread.totals
    cdef bint has_conditions = graph.layout.probe_count or graph.has_gates, is_better
    cdef double known[2]  # The second counts if the landing is SEEN, which saves a branch.
    cdef double total, least
    cdef Py_ssize_t move, cell, landing, paid_by
    cdef size_t improved_count = 0, i
    cdef uint8_t byte
    cdef Step leap
    known[0] = spread.beyond
    for move in range(graph.layout.leap_count):
        leap = graph.layout.leaps[move]
        paid_by = 0 if graph.layout.reverse else leap.by
        for i in range(count):  # Loads wait for the cache one by one, but these wait together.
            prefetch(totals + cells[i] + leap.by)
            if weights != NULL:
                prefetch(weights + cells[i] + paid_by)
        for i in range(count):
            cell = cells[i]
            if has_conditions and not can_leap(graph, bytes, cell, graph.layout.leaps + move):
                continue
            landing = cell + leap.by
            byte, known[1] = bytes[landing], totals[landing]
            total = totals[cell] + leap.cost * weight_in(weights, small_weights, cell + paid_by)
            least = known[(byte // SEEN) & 1]
            is_better = (total < least) & ((byte & (KIND | SETTLED)) == 0)
            totals[landing] = total if total < least else least
            bytes[landing] = byte | SEEN * is_better
            improved[improved_count] = <int32_t>landing
            improved_count += is_better
    log_marks(spread.search, improved, improved_count)
    for i in range(improved_count):
        queue_cell(spread, improved[i], totals[improved[i]])
    return 0


cdef inline Py_ssize_t run_on(
    const Spread* spread, Py_ssize_t cell, Py_ssize_t leap, double* total
) noexcept nogil:
    """While the only useful leap is the same again, make it at once, without queueing the cell.

    The cells passed are labelled but not settled, so a better route may still come to them. Returns
    the cell to queue for `total`, or NOWHERE if the line came to nothing.
    """
    cdef const Pruning* pruning = spread.pruning
    cdef uint8_t possible, useful = spread.useful_leaps[cell]
    cdef double so_far = total[0]
    for _ in range(LONGEST_RUN_ON):
        possible = possible_leaps(pruning, spread.bytes + cell)
        if possible & useful & ~(1 << leap) or has_bit(spread.search.goal_bits, cell):
            break
        label(spread, cell, so_far)
        if not possible & useful:
            return NOWHERE
        cell, so_far = cell + pruning.by[leap], so_far + pruning.costs[leap]
        if spread.bytes[cell] & SETTLED or so_far >= total_so_far(spread, cell):
            return NOWHERE
        useful = pruning.useful[leap][possible]
    spread.useful_leaps[cell], total[0] = useful, so_far
    return cell


cdef inline int relax_pruned(const Spread* spread, Py_ssize_t cell) except -1 nogil:
    cdef const Pruning* pruning = spread.pruning
    cdef uint8_t possible = possible_leaps(pruning, spread.bytes + cell)
    cdef unsigned int leaps = possible & spread.useful_leaps[cell]
    cdef double here = spread.totals[cell], total
    cdef Py_ssize_t leap, landing
    while leaps:
        leap, leaps = lowest_bit(leaps), leaps & (leaps - 1)
        landing, total = cell + pruning.by[leap], here + pruning.costs[leap]
        if not spread.bytes[landing] & SETTLED and total < total_so_far(spread, landing):
            spread.useful_leaps[landing] = pruning.useful[leap][possible]
            if spread.to_goals != NULL:
                landing = run_on(spread, landing, leap, &total)
            if landing != NOWHERE:
                improve(spread, landing, total)
    return 0
