# Which leaps are worth making, given the leap that led to a cell. For rules of at most eight leaps,
# on boards whose cells have no costs.
#
#     . a b      A king has come from p to c. It need not go on to `a`, which p reaches in one move.
#     p c *      Nor to `b`: p reaches that as cheaply through `a`, and ties go to the route whose
#     . a b      last leap sorts first. Only * is left, unless a wall has closed those other ways.
#
# That is the pruning of jump point search (Harabor and Grastien, 2011), worked out here for any
# rule. Every cell still gets its least total: a leap is dropped only for a cheaper route, or for an
# equal one whose last leap sorts earlier, and that cannot go on for ever.
#
# Rounding can put two sums in one order here and in the other order on the board, and each way
# would then be dropped for the other. So a route counts as cheaper only by a wide margin.

from libc.stdint cimport uint8_t, uint64_t

from core.basics cimport EMPTY
from core.bits cimport in_each_byte
from graph.graph cimport Graph
from graph.grid cimport KIND
from graph.layout cimport Layout, Step

cdef enum:
    MOST_PRUNED_LEAPS = 8
    ALL_LEAPS = 0xFF

cdef struct Pruning:  # A set of leaps is a byte, with a bit for each.
    Py_ssize_t by[MOST_PRUNED_LEAPS]  # zero beyond the rule's last leap
    uint8_t possible[256]  # the leaps that can be made, by the set whose landings are empty
    uint8_t useful[MOST_PRUNED_LEAPS][256]  # after a leap, by the set that was possible before it


cdef inline int landings_needed(const Layout* layout, Py_ssize_t leap) noexcept nogil:
    """The leaps whose landings must be empty for this one, or 0 if it has any other condition."""
    cdef const Step* step = layout.leaps + leap
    cdef int needed = 1 << leap, probed
    cdef Py_ssize_t i, other
    for i in range(step.probe_count):
        probed = 0
        for other in range(layout.leap_count):
            probed |= (layout.leaps[other].by == step.probes[i].by) << other
        if not probed or step.probes[i].kind != EMPTY:
            return 0
        needed |= probed
    return needed


cdef inline int better_beginnings(
    const Graph* graph, Py_ssize_t first, Py_ssize_t second
) noexcept nogil:
    """The leaps that begin a better way, of one leap or two, to where these two lead."""
    cdef const Layout* layout = &graph.layout
    cdef const Step* leaps = layout.leaps
    cdef Py_ssize_t by = leaps[first].by + leaps[second].by, other, last
    cdef double cost = leaps[first].cost + leaps[second].cost, other_cost
    # Where totals rise, all the rounding of a search stays within this margin.
    cdef double clearly_less = cost - graph.cheapest_move / 10
    cdef int beginnings = 0
    for other in range(layout.leap_count):
        if leaps[other].by == by and leaps[other].cost < clearly_less:
            beginnings |= 1 << other
        for last in range(layout.leap_count):
            if leaps[other].by + leaps[last].by == by and not leaps[last].probe_count:
                other_cost = leaps[other].cost + leaps[last].cost
                if other_cost < clearly_less or (other_cost <= cost and last < second):
                    beginnings |= 1 << other
    return beginnings


cdef inline void table_pruning(Pruning* pruning, const Graph* graph) noexcept nogil:
    """Fill in a zeroed table."""
    cdef const Layout* layout = &graph.layout
    cdef Py_ssize_t first, second
    cdef int leaps, needed, better
    for first in range(layout.leap_count):
        pruning.by[first], needed = layout.leaps[first].by, landings_needed(layout, first)
        for leaps in range(256):
            pruning.possible[leaps] |= ((leaps & needed) == needed) << first
        for second in range(layout.leap_count):
            if layout.leaps[first].by + layout.leaps[second].by != 0:  # It does not go back.
                better = better_beginnings(graph, first, second)
                for leaps in range(256):
                    pruning.useful[first][leaps] |= ((leaps & better) == 0) << second


cdef inline uint8_t possible_leaps(const Pruning* pruning, const uint8_t* here) noexcept nogil:
    cdef uint64_t kinds = 0
    cdef int leap
    for leap in range(MOST_PRUNED_LEAPS - 1, -1, -1):
        kinds = (kinds << 8) | here[pruning.by[leap]]
    kinds &= in_each_byte(KIND)
    cdef uint64_t empty = ~(kinds | (kinds >> 1)) & in_each_byte(1)
    # The product has each byte's lowest bit in its top byte.
    return pruning.possible[(empty * 0x0102040810204080ULL) >> 56]
