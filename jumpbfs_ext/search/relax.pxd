# How the cheapest-first search moves on from a settled cell: by a visitor, which serves every
# graph, or by one of two shortcuts for regular leaps.

from libc.float cimport DBL_MAX
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport MOST_AREA, lowest_bit, rarely
from core.buckets cimport Entry, enqueue, push_on_heap
from graph.graph cimport Graph, weight_of
from graph.grid cimport KIND, SEEN, SETTLED
from graph.layout cimport Layout, Step
from graph.neighbours cimport (
    Edge, Visitor, can_leap, visit_leaps, visit_line, visit_links, visit_skids,
)
from search.arrivals cimport offer_arrival
from search.estimate cimport Estimator, estimate
from search.pruning cimport Pruning, possible_leaps
from search.state cimport Search, log_mark, meets_track

cdef enum:
    NO_RIDE = -1  # An entry's note is this, or the number of the ride that is due from its cell.

# Tags that have the search's loop compiled once for each way of moving on.
cdef struct ByVisitor:
    char tag
cdef struct ByLeaps:
    char tag
cdef struct Pruned:
    char tag

ctypedef fused Relaxing:
    ByVisitor
    ByLeaps
    Pruned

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


cdef inline int improve(const Spread* spread, Py_ssize_t cell, double total) except -1 nogil:
    spread.totals[cell] = total
    spread.bytes[cell] |= SEEN
    log_mark(spread.search, cell)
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
        if layout.reverse and search.graph.weights != NULL:
            # This ride's cost depends on the cell that it leaves, so it waits for its turn.
            total = total_on_leaving(search, cell, layout.rides + ride)
            if total < spread.beyond:
                enqueue(&search.buckets, Entry(total, <int32_t>cell, <int32_t>ride))
        else:
            visit_line(visitor, cell, layout.rides + ride, True)
    return 0


cdef inline size_t relax_leaps(
    const Spread* spread, const int32_t* cells, size_t count, int32_t* improved
) noexcept nogil:
    """List the landings whose totals fell, with no branch on that. The caller queues them."""
    cdef const Graph* graph = &spread.search.graph
    cdef const double* weights = graph.weights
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
        for i in range(count):
            cell = cells[i]
            if has_conditions and not can_leap(graph, bytes, cell, graph.layout.leaps + move):
                continue
            landing = cell + leap.by
            byte, known[1] = bytes[landing], totals[landing]
            total = totals[cell] + leap.cost * (weights[cell + paid_by] if weights != NULL else 1)
            least = known[(byte // SEEN) & 1]
            is_better = (total < least) & ((byte & (KIND | SETTLED)) == 0)
            totals[landing] = total if total < least else least
            bytes[landing] = byte | SEEN * is_better
            improved[improved_count] = <int32_t>landing
            improved_count += is_better
    return improved_count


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
            improve(spread, landing, total)
    return 0
