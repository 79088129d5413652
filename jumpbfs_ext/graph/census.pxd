# What is on a board: one vectorised pass that checks it, and samples that choose how to search it.

from libc.stdint cimport uint8_t

cdef enum:
    MOST_SAMPLES = 256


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


cdef inline Py_ssize_t sample_count(const Query* query) noexcept nogil:
    if query.cells == NULL:
        return 0
    return min(query.rows * query.cols // 16, <Py_ssize_t>MOST_SAMPLES)


cdef inline const uint8_t* sample(const Query* query, Py_ssize_t i) noexcept nogil:
    """Any cell but the last. Multiples of the golden ratio fall in step with no pattern."""
    cdef unsigned long long fraction = i * 2654435769ULL & 0xFFFFFFFFULL
    return query.cells + (fraction * (query.rows * query.cols - 1) >> 32)


cdef bint is_cluttered(const Query* query) noexcept nogil:
    """Whether neighbours differ so often that a processor cannot predict them."""
    cdef Py_ssize_t samples = sample_count(query), changes = 0, i
    for i in range(samples):
        changes += sample(query, i)[0] != sample(query, i)[1]
    return 12 * changes > samples


cdef bint is_crowded(const Query* query) noexcept nogil:
    """Whether the board is about as full as a maze of corridors, which is half walls."""
    cdef Py_ssize_t samples = sample_count(query), blocked = 0, i
    for i in range(samples):
        blocked += WALL <= sample(query, i)[0] <= PIECE
    return 5 * blocked > 2 * samples
