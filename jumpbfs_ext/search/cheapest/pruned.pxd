# The cheapest-first search's shortcut where no cell costs more than another: it makes only the
# leaps that pruning.pxd finds useful.

from libc.float cimport DBL_MAX
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport lowest_bit
from core.bits cimport has_bit
from graph.grid cimport SETTLED
from graph.neighbours cimport NOWHERE
from search.cheapest.pruning cimport Pruning, possible_leaps
from search.cheapest.spread cimport Spread, improve, label, total_so_far

cdef enum:
    LONGEST_RUN_ON = 16  # leaps; the bound keeps the search linear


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
