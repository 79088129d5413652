# A shortcut for leaps, made from a batch of cells at a time.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport prefetch
from graph.graph cimport Graph, weight_in
from graph.grid cimport HAS_ARRIVAL, IS_START, KIND, SEEN, SETTLED
from graph.layout cimport Step
from graph.neighbours cimport can_leap
from search.relaxer cimport Relaxer, queue_cell
from search.marks cimport log_marks


cdef inline Py_ssize_t relax_leaps(
    const Relaxer* relaxer, const int32_t* cells, size_t count, int32_t* improved
) except -1 nogil:
    """The landings whose totals fall are first listed in `improved`, which takes no branch.

    Returns how many settled cells were opened again.
    """
    cdef const Graph* graph = &relaxer.search.graph
    cdef const double* weights = graph.weights
    cdef const uint8_t* small_weights = graph.small_weights
    cdef uint8_t* bytes = relaxer.bytes
    cdef double* totals = relaxer.totals
    cdef bint has_conditions = graph.layout.probe_count or graph.has_gates, is_better
    cdef double known[2]  # The second counts if the landing is SEEN, which saves a branch.
    cdef double total, least
    cdef Py_ssize_t move, cell, landing, paid_by
    cdef size_t improved_count = 0, i
    cdef uint8_t byte, closed = KIND if relaxer.may_reopen else KIND | SETTLED
    cdef Py_ssize_t reopened = 0
    cdef Step leap
    known[0] = relaxer.beyond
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
            is_better = (total < least) & ((byte & closed) == 0)
            totals[landing] = total if total < least else least
            bytes[landing] = byte | SEEN * is_better
            improved[improved_count] = <int32_t>landing
            improved_count += is_better
    log_marks(relaxer.search, improved, improved_count)
    for i in range(improved_count):
        landing = improved[i]
        reopened += (bytes[landing] & SETTLED) != 0
        bytes[landing] &= ~(SETTLED | HAS_ARRIVAL | IS_START)
        queue_cell(relaxer, landing, totals[landing])
    return reopened
