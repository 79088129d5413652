# How the cheapest-first search moves on from a settled cell: by a visitor, which serves every
# graph, or by one of two shortcuts for regular leaps.

from libc.float cimport DBL_MAX
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport MOST_AREA, lowest_bit, rarely
from core.buckets cimport Entry, enqueue
from graph.graph cimport Graph, weight_of
from graph.grid cimport KIND, SEEN, SETTLED
from graph.layout cimport Layout, Step
from graph.neighbours cimport (
    Edge, Visitor, is_gate_open, probes_hold, visit_leaps, visit_line, visit_links, visit_skids,
)
from search.arrivals cimport offer_arrival
from search.estimate cimport Box, estimate
from search.pruning cimport Pruning, possible_leaps
from search.state cimport Search, log_mark, meets_track

cdef enum:
    NO_RIDE = -1  # An entry's note is this, or the number of the ride that is due from its cell.

cdef struct Spread:  # one cheapest-first search
    Search* search
    Visitor visitor
    double beyond  # the least total that is out of reach
    bint is_steered  # An entry's key is its total plus the estimate to the goals: this is A*.
    Box goals
    const Pruning* pruning
    uint8_t* useful_leaps  # for each index of the grid


cdef inline double key_of(const Spread* spread, Py_ssize_t cell, double total) noexcept nogil:
    if not spread.is_steered:
        return total
    return total + estimate(&spread.search.graph, &spread.goals, cell)


cdef inline int queue_cell(Spread* spread, Py_ssize_t cell, double total) except -1 nogil:
    log_mark(spread.search, cell)
    return enqueue(&spread.search.buckets, Entry(key_of(spread, cell, total), cell, NO_RIDE))


cdef inline double total_so_far(const Spread* spread, Py_ssize_t cell) noexcept nogil:
    """A move to the cell is of use only if it brings a lower total than this."""
    cdef const double* known = spread.search.totals + cell
    return (known if spread.search.bytes[cell] & SEEN else &spread.beyond)[0]


cdef inline int improve(Spread* spread, Py_ssize_t cell, double total) except -1 nogil:
    spread.search.totals[cell] = total
    spread.search.bytes[cell] |= SEEN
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
    if search.arrivals != NULL and total - rounding <= known:
        offer_arrival(search, edge, not byte & SEEN or total + rounding < known)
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


cdef inline int relax_by_visitor(Spread* spread, Py_ssize_t cell) except -1 nogil:
    cdef Search* search = spread.search
    cdef const Layout* layout = &search.graph.layout
    cdef double total
    cdef Py_ssize_t ride
    visit_leaps(&spread.visitor, cell)
    visit_links(&spread.visitor, cell)
    visit_skids(&spread.visitor, cell)
    for ride in range(layout.ride_count):
        if layout.reverse and search.graph.weights != NULL:
            # This ride's cost depends on the cell that it leaves, so it waits for its turn.
            total = total_on_leaving(search, cell, layout.rides + ride)
            if total < spread.beyond:
                enqueue(&search.buckets, Entry(total, <int32_t>cell, <int32_t>ride))
        else:
            visit_line(&spread.visitor, cell, layout.rides + ride, True)
    return 0


cdef inline size_t relax_leaps(
    const Spread* spread, Py_ssize_t cell, int32_t* improved
) noexcept nogil:
    """List the cells whose totals fell, with no branch on that. The caller queues them."""
    cdef const Graph* graph = &spread.search.graph
    cdef const Step* leaps = graph.layout.leaps
    cdef uint8_t* bytes = spread.search.bytes
    cdef double* totals = spread.search.totals
    cdef double here = totals[cell], total, known
    cdef bint has_conditions = graph.layout.probe_count or graph.has_gates, is_better
    cdef Py_ssize_t i, landing
    cdef size_t count = 0
    for i in range(graph.layout.leap_count):
        landing = cell + leaps[i].by
        if rarely(has_conditions) and not (
            probes_hold(bytes + cell, leaps + i)
            and (not graph.has_gates or is_gate_open(graph, leaps + i, cell, landing))
        ):
            continue
        total = here + leaps[i].cost * weight_of(graph, cell, landing)
        known = total_so_far(spread, landing)
        is_better = (total < known) & ((bytes[landing] & (KIND | SETTLED)) == 0)
        totals[landing] = total if total < known else known
        bytes[landing] |= SEEN * is_better
        improved[count] = <int32_t>landing
        count += is_better
    return count


cdef inline int relax_pruned(Spread* spread, Py_ssize_t cell) except -1 nogil:
    cdef Search* search = spread.search
    cdef const Layout* layout = &search.graph.layout
    cdef uint8_t possible = possible_leaps(spread.pruning, layout, search.bytes + cell)
    cdef unsigned int leaps = possible & spread.useful_leaps[cell]
    cdef Py_ssize_t leap, landing
    cdef double total
    while leaps:
        leap, leaps = lowest_bit(leaps), leaps & (leaps - 1)
        landing, total = cell + layout.leaps[leap].by, search.totals[cell] + layout.leaps[leap].cost
        if total < total_so_far(spread, landing) and not search.bytes[landing] & SETTLED:
            spread.useful_leaps[landing] = spread.pruning.useful[leap][possible]
            improve(spread, landing, total)
    return 0
