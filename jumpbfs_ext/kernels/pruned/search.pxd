# A shortcut where cells have no costs: it makes only the leaps that pruning.pxd finds useful.
#
# A leap is *possible* if the cells around allow it, and *useful* if it is worth making after the
# leap that came before.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport lowest_bit
from core.bits cimport has_bit
from graph.grid cimport HAS_ARRIVAL, SETTLED
from graph.neighbours cimport NOWHERE, has_odd_moves
from kernels.pruned.pruning cimport Pruning, possible_leaps
from search.relaxer cimport LARGEST_BATCH, Relaxer, improve, label, total_so_far

cdef enum:
    LONGEST_RUN_ON = 16  # leaps; the bound keeps the search linear


cdef inline Py_ssize_t run_on(
    const Relaxer* relaxer, Py_ssize_t cell, Py_ssize_t leap, double* total
) noexcept nogil:
    """For A*: while the only useful leap is the same again, make it without queueing the cell.

    The cells passed are labelled but not settled, so a better route may still come to them. Returns
    the cell to queue for `total`, or NOWHERE if the line came to nothing.
    """
    cdef const Pruning* pruning = relaxer.pruning
    cdef uint8_t possible, useful = relaxer.useful_leaps[cell]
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
        cell, so_far = cell + pruning.by[leap], so_far + pruning.costs[leap]
        if relaxer.bytes[cell] & SETTLED or so_far >= total_so_far(relaxer, cell):
            return NOWHERE
        useful = pruning.useful[leap][possible]
    relaxer.useful_leaps[cell], total[0] = useful, so_far
    return cell


cdef inline int relax_pruned(
    const Relaxer* relaxer, const int32_t* cells, size_t count
) except -1 nogil:
    cdef const Pruning* pruning = relaxer.pruning
    cdef uint8_t possible[LARGEST_BATCH]
    cdef unsigned int leaps
    cdef Py_ssize_t cell, leap, landing
    cdef double total
    cdef size_t i
    for i in range(count):  # In a loop of their own, these loads wait for none of the stores below.
        possible[i] = possible_leaps(pruning, relaxer.bytes + cells[i])
    for i in range(count):
        cell = cells[i]
        leaps = possible[i] & relaxer.useful_leaps[cell]
        while leaps:
            leap, leaps = lowest_bit(leaps), leaps & (leaps - 1)
            landing, total = cell + pruning.by[leap], relaxer.totals[cell] + pruning.costs[leap]
            if not relaxer.bytes[landing] & SETTLED and total < total_so_far(relaxer, landing):
                relaxer.useful_leaps[landing] = pruning.useful[leap][possible[i]]
                if relaxer.to_goals != NULL:
                    landing = run_on(relaxer, landing, leap, &total)
                if landing != NOWHERE:
                    improve(relaxer, landing, total)
                    relaxer.bytes[landing] &= ~HAS_ARRIVAL
    return 0
