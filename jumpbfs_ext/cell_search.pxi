# The general kernel: breadth-first search over the padded grid, one level at a time.
#
# The ring holds grid indices alone: what is queued when a level begins is that level. A cell is
# marked when it is queued, and its distance is written when it is taken.

from libc.stdint cimport int32_t, uint8_t

# Tags that have the level loop compiled once for each way of leaping.
cdef struct Branching:  # no probes; wins where the processor can predict the walls
    char tag
cdef struct BranchFree:  # no probes; wins among clutter
    char tag
cdef struct Probing:
    char tag
cdef struct Four:  # the loop over the leaps is unrolled
    char tag
cdef struct AnyNumber:
    char tag

ctypedef fused Style:
    Branching
    BranchFree
    Probing

ctypedef fused Count:
    Four
    AnyNumber

cdef enum:
    CHUNK_LOOKS = 2048  # a chunk is smaller under a rule with many moves


cdef inline void leap_if_allowed(
    Ring* ring, uint8_t* bytes, Py_ssize_t index, const Step* leap, const Step* probes
) noexcept nogil:
    cdef Py_ssize_t landing = index + leap.by, i
    cdef uint8_t byte = bytes[landing]
    cdef size_t mismatch = 0, allowed
    if leap.value == 2:
        mismatch = bytes[index + probes[0].by] ^ probes[0].value
        mismatch |= bytes[index + probes[1].by] ^ probes[1].value
    else:
        for i in range(leap.value):
            mismatch |= bytes[index + probes[i].by] ^ probes[i].value
    allowed = (mismatch & KIND) | byte == 0
    push_if(ring, landing, allowed)
    bytes[landing] = byte | allowed * SEEN


cdef int queued_goal(Scratch* scratch) except -1 nogil:
    cdef size_t i
    for i in range(scratch.ring.head, scratch.ring.tail):
        if has_bit(<uint8_t*>scratch.goals.data, peek(&scratch.ring, i)):
            return True
        spend(&scratch.meter, 1)
    return False


cdef int record_last_level(
    Scratch* scratch, const Grid* grid, int32_t* out, int32_t level
) except -1 nogil:
    while out != NULL and scratch.ring.head != scratch.ring.tail:
        out[to_board(grid, pop(&scratch.ring))] = level
        spend(&scratch.meter, 1)
    return 0


cdef int walk_levels(
    Style* _style, Count* _count, Scratch* scratch, const Grid* shared_grid, Query* query
) except -1 nogil:
    # Local copies stay in registers; a byte store could change anything behind a pointer.
    cdef Grid grid = shared_grid[0]
    cdef Ring ring = scratch.ring
    cdef const Table* table = query.table
    cdef int32_t* out = query.out
    cdef Py_ssize_t leaps = 4 if Count is Four else table.leaps
    cdef Py_ssize_t slides = table.rides + table.skids
    cdef Py_ssize_t looks = 1 + leaps + slides + table.probes
    cdef size_t chunk = min(1 + CHUNK_LOOKS // <int>looks, <int>LARGEST_CHUNK)
    cdef bint inspect_levels = query.goal_count or table.rides
    cdef size_t level_end = ring.tail, chunk_end, count
    cdef Py_ssize_t index, landing, i
    cdef const Step* probes
    cdef int32_t level = 0

    while ring.head != level_end and level != query.limit:
        if rarely(inspect_levels):
            scratch.ring = ring
            if query.goal_count and queued_goal(scratch):
                break
            if table.rides:
                settle_level(scratch, grid.bytes)
        while ring.head != level_end:
            count = min(level_end - ring.head, chunk)
            if rarely(slides or not has_room(&ring, count * leaps)):
                scratch.ring = ring
                slide(scratch, shared_grid, table, count)
                make_room(&scratch.ring, count * leaps)
                ring = scratch.ring
            spend(&scratch.meter, count * looks)
            chunk_end = ring.head + count
            while ring.head != chunk_end:
                index = pop(&ring)
                if out != NULL:
                    out[to_board(&grid, index)] = level
                probes = grid.steps + leaps + slides
                for i in range(leaps):
                    landing = index + grid.steps[i].by
                    if Style is Probing:
                        leap_if_allowed(&ring, grid.bytes, index, grid.steps + i, probes)
                        probes += grid.steps[i].value
                    elif Style is BranchFree or grid.bytes[landing] == 0:
                        land(&ring, grid.bytes, landing)
        level_end = ring.tail
        level += 1

    scratch.ring = ring
    query.reached = ring.tail
    query.goal_level = level if query.goal_count and queued_goal(scratch) else UNREACHABLE
    return record_last_level(scratch, shared_grid, out, level)


cdef inline int walk_in_style(
    Style* style, Scratch* scratch, const Grid* grid, Query* query
) except -1 nogil:
    if query.table.leaps == 4:
        return walk_levels(style, <Four*>NULL, scratch, grid, query)
    return walk_levels(style, <AnyNumber*>NULL, scratch, grid, query)


cdef int search_grid(Scratch* scratch, const Grid* grid, Query* query) except -1 nogil:
    """Search a loaded grid. Only the cells reached are written to `out`."""
    cdef Py_ssize_t i, index
    scratch.ring.head = scratch.ring.tail = 0
    make_room(&scratch.ring, query.start_count)
    for i in range(query.start_count):
        index = to_grid(grid, query.starts[i])
        grid.bytes[index] &= SEEN  # the mover may stand on a piece
        land(&scratch.ring, grid.bytes, index)
        spend(&scratch.meter, 8)
    if query.goal_count:
        reserve_zeroed(&scratch.goals, bitmap_size(grid))
        for i in range(query.goal_count):
            set_bit(<uint8_t*>scratch.goals.data, to_grid(grid, query.goals[i]))
            spend(&scratch.meter, 8)
    clear_tracks(scratch, grid, query.table)
    if query.table.probes:
        return walk_in_style(<Probing*>NULL, scratch, grid, query)
    if query.cells != NULL and is_cluttered(query.cells, query.rows * query.cols):
        return walk_in_style(<BranchFree*>NULL, scratch, grid, query)
    return walk_in_style(<Branching*>NULL, scratch, grid, query)


cdef int search_cells(Scratch* scratch, Query* query) except -1 nogil:
    cdef Grid grid
    lay_out(&grid, scratch, query)
    load_grid(&grid, &scratch.meter, query)
    if query.out != NULL:  # all bits set is UNREACHABLE
        fill(&scratch.meter, query.out, 0xFF, query.rows * query.cols * sizeof(int32_t))
    return search_grid(scratch, &grid, query)
