# Rides and skids. Each passes a cell at most once in a whole search, which keeps time linear.

from libc.stdint cimport int32_t, uint8_t


cdef int ride(Scratch* scratch, uint8_t* bytes, Step step, size_t count) except -1 nogil:
    """Ride from the first `count` queued cells, all abreast, so that no branch ends a ride.

    A ride stops at a settled cell, whose own ride goes at least as far and no later.
    """
    cdef int32_t riders[LARGEST_CHUNK]
    cdef Py_ssize_t index
    cdef size_t i, going_on
    cdef Pushes pushes
    for i in range(count):
        riders[i] = <int32_t>peek(&scratch.ring, scratch.ring.head + i)
    while count and step.value:
        spend(&scratch.meter, count)
        begin_pushes(&scratch.ring, &pushes, count)
        going_on = 0
        for i in range(count):
            index = riders[i] + step.by
            riders[going_on] = <int32_t>index
            going_on += bytes[index] & (KIND | SETTLED) == 0
            land(&pushes, bytes, index)
        commit(&scratch.ring, pushes)
        count = going_on
        step.value -= 1
    return 0


cdef int skid(
    Scratch* scratch, uint8_t* bytes, uint8_t* passed, Py_ssize_t index, Py_ssize_t by
) except -1 nogil:
    """A skid that meets the track of an earlier one in its direction would end where that did."""
    while bytes[index + by] & KIND == EMPTY:
        if has_bit(passed, index):
            return 0
        set_bit(passed, index)
        index += by
        spend(&scratch.meter, 1)
    return land_once(&scratch.ring, bytes, index)


cdef int unskid(Scratch* scratch, uint8_t* bytes, Py_ssize_t index, Py_ssize_t by) except -1 nogil:
    """Go back along a skid: if one can end here, it does so from the whole line, seen or not."""
    if bytes[index - by] & KIND == EMPTY:
        return 0
    while bytes[index + by] & KIND == EMPTY:
        index += by
        land_once(&scratch.ring, bytes, index)
        spend(&scratch.meter, 1)
    return 0


cdef inline size_t bitmap_size(const Grid* grid) noexcept nogil:
    return grid.size // 8 + 1


cdef int clear_tracks(Scratch* scratch, const Grid* grid, const Table* table) except -1 nogil:
    cdef size_t size = table.skids * bitmap_size(grid)
    if table.skids and not table.reverse:
        fill(&scratch.meter, reserve(&scratch.marks, size), 0, size)
    return 0


cdef int settle_level(Scratch* scratch, uint8_t* bytes) except -1 nogil:
    cdef size_t i
    for i in range(scratch.ring.head, scratch.ring.tail):
        bytes[peek(&scratch.ring, i)] = SEEN | SETTLED
        spend(&scratch.meter, 1)
    return 0


cdef int slide(
    Scratch* scratch, const Grid* grid, const Table* table, size_t count
) except -1 nogil:
    """Make every ride and skid from the first `count` queued cells."""
    cdef const Step* rides = grid.steps + table.leaps
    cdef const Step* skids = rides + table.rides
    cdef Py_ssize_t move, index
    cdef uint8_t* passed
    cdef size_t i
    for move in range(table.rides):
        ride(scratch, grid.bytes, rides[move], count)
    for move in range(table.skids):
        for i in range(count):
            index = peek(&scratch.ring, scratch.ring.head + i)
            if table.reverse:
                unskid(scratch, grid.bytes, index, skids[move].by)
            else:
                passed = <uint8_t*>scratch.marks.data + move * bitmap_size(grid)
                skid(scratch, grid.bytes, passed, index, skids[move].by)
    return 0
