# One pass over a board, in loops that the compiler vectorises: is it valid, and what is on it?

from libc.stdint cimport uint8_t

cdef enum:
    CHANGE_SAMPLES = 256


cdef int take_census(Meter* meter, const uint8_t* cells, Py_ssize_t count) except -1 nogil:
    cdef uint8_t highest = 0, kinds = 0, cell
    cdef Py_ssize_t done = 0, run, i
    while done < count:
        run = min(count - done, <Py_ssize_t>LONGEST_RUN)
        for i in range(done, done + run):
            cell = cells[i]
            highest = cell if cell > highest else highest
            kinds |= cell & <uint8_t>-(cell <= PIECE)  # HAS_WALL is WALL, and HAS_PIECE is PIECE
        spend(meter, run)
        done += run
    return kinds | (HAS_BAD_VALUE if highest > GOAL else 0)


cdef bint is_cluttered(const uint8_t* cells, Py_ssize_t count) noexcept nogil:
    """Whether neighbours differ so often, in a sample, that a processor cannot predict them."""
    cdef Py_ssize_t samples = min(count // 16, <Py_ssize_t>CHANGE_SAMPLES), changes = 0, i, at
    for i in range(samples):
        # Multiples of the golden ratio spread evenly, whatever the board's own period.
        at = ((i * 2654435769ULL & 0xFFFFFFFFULL) * (count - 1)) >> 32
        changes += cells[at] != cells[at + 1]
    return 12 * changes >= samples
