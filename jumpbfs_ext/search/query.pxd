# What one search is asked, what it finds, and the scratch space that it works in.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, uint8_t

cdef struct Query:
    # Invariants: the shape passed `require_shape`; `cells` and `out` have rows * cols items or
    # are NULL; every start and goal is an index into them.
    const Table* table
    Py_ssize_t rows
    Py_ssize_t cols
    const uint8_t* cells
    const int32_t* starts
    Py_ssize_t start_count
    const int32_t* goals
    Py_ssize_t goal_count
    int32_t limit
    int32_t* out
    # The findings.
    Py_ssize_t reached
    int32_t goal_level
    int32_t last_level  # no cell reached is further; the tile search leaves it out

cdef struct Scratch:  # starts zeroed, and belongs to one thread
    Ring ring
    Meter meter
    Block board
    Block steps
    Block goals
    Block marks
    Block lattice


cdef inline Query new_query(
    const Table* table, Py_ssize_t rows, Py_ssize_t cols, int32_t limit
) noexcept nogil:
    return Query(table, rows, cols, NULL, NULL, 0, NULL, 0, limit, NULL, 0, UNREACHABLE, 0)


cdef void release_scratch(Scratch* scratch) noexcept nogil:
    PyMem_RawFree(scratch.ring.slots)
    release(&scratch.board)
    release(&scratch.steps)
    release(&scratch.goals)
    release(&scratch.marks)
    release(&scratch.lattice)
