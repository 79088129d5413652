# The state of one search, and how a cell gets a total and a place in the queue.

from libc.stdint cimport int32_t, uint8_t

from core.buckets cimport Buckets, Entry, Pile, enqueue
from core.memory cimport Block
from graph.grid cimport IS_START, SEEN
from kernels.pruned.pruning cimport Pruning
from search.heuristic cimport Heuristic, estimate
from search.marks cimport log_mark
from search.state cimport Search

cdef enum:
    LARGEST_BATCH = 128  # entries taken from the queue at a time
    NO_RIDE = -1  # An entry's note is this, or the number of the ride that is due from its cell.

# Tags that have the search's loop compiled once for each way of moving on. Each has a file.
cdef struct ByVisitor:
    char tag
cdef struct ByLeaps:
    char tag
cdef struct Pruned:
    char tag
cdef struct Dial:
    char tag

ctypedef fused Relaxing:
    ByVisitor
    ByLeaps
    Pruned
    Dial

cdef struct DijkstraScratch:  # starts zeroed
    Buckets buckets
    Pile free_landings  # a heap of the landings of free moves, by the length gone for free
    Block pruning
    Block useful_leaps

cdef struct Relaxer:
    DijkstraScratch* scratch
    Search* search
    uint8_t* bytes
    double* totals
    double beyond  # the least total that is out of reach
    const Heuristic* to_goals  # If not NULL, a key is a total plus this estimate: the search is A*.
    const Pruning* pruning
    uint8_t* useful_leaps  # for each index of the grid
    bint may_reopen  # A settled cell may get a lower total yet. walk.pxd says when.


cdef inline int queue_cell(const Relaxer* relaxer, Py_ssize_t cell, double total) except -1 nogil:
    if relaxer.to_goals != NULL:
        total += estimate(relaxer.to_goals, cell)
    return enqueue(&relaxer.scratch.buckets, Entry(total, <int32_t>cell, NO_RIDE))


cdef inline double total_so_far(const Relaxer* relaxer, Py_ssize_t cell) noexcept nogil:
    """A move to the cell is of use only if it brings a lower total than this."""
    return relaxer.totals[cell] if relaxer.bytes[cell] & SEEN else relaxer.beyond


cdef inline void label(const Relaxer* relaxer, Py_ssize_t cell, double total) noexcept nogil:
    relaxer.totals[cell] = total
    relaxer.bytes[cell] = (relaxer.bytes[cell] | SEEN) & ~IS_START
    log_mark(relaxer.search, cell)


cdef inline int improve(const Relaxer* relaxer, Py_ssize_t cell, double total) except -1 nogil:
    label(relaxer, cell, total)
    return queue_cell(relaxer, cell, total)
