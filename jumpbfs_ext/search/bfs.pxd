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
cdef struct TwoProbes:  # for every leap, and no other moves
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
    TwoProbes
    Probing

ctypedef fused Count:
    Four
    AnyNumber

cdef struct Following:  # counted from the first of some pushes
    size_t taken
    size_t level_end
    int32_t level

cdef enum:
    LARGEST_FOLLOWED = 32  # cells in a level


cdef inline bint pair_holds(const uint8_t* here, const Step* probes) noexcept nogil:
    cdef uint8_t one = <uint8_t>probes[0].value, other = <uint8_t>probes[1].value
    return (here[probes[0].by] ^ one | here[probes[1].by] ^ other) & KIND == 0


cdef inline bint is_allowed(const uint8_t* here, const Step* leap) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(0, leap.value, 2):
        if not pair_holds(here, leap.probes + i):
            return False
    return True


cdef inline void leap_from(
    Style* _style, Pushes* pushes, uint8_t* bytes, const Step* steps, Py_ssize_t leaps,
    Py_ssize_t index,
) noexcept nogil:
    cdef Py_ssize_t leap
    for leap in range(leaps):
        if Style is BranchFree:
            land(pushes, bytes, index + steps[leap].by)
        elif bytes[index + steps[leap].by] == 0:
            if (
                Style is Branching
                or Style is TwoProbes and pair_holds(bytes + index, steps + leaps + 2 * leap)
                or Style is Probing and is_allowed(bytes + index, steps + leap)
            ):
                push_if(pushes, index + steps[leap].by, 1)
                bytes[index + steps[leap].by] = SEEN


cdef inline Pushes leap_from_all(
    Style* style, Pushes pushes, const Grid* grid, Py_ssize_t leaps, const int32_t* cells,
    size_t count,
) noexcept nogil:
    # Local copies stay in registers; a byte store could change anything behind a pointer.
    cdef uint8_t* bytes = grid.bytes
    cdef const Step* steps = grid.steps
    cdef size_t i
    for i in range(count):
        leap_from(style, &pushes, bytes, steps, leaps, cells[i])
    return pushes


cdef inline Pushes follow(
    Style* style, Pushes pushes, const Grid* grid, Py_ssize_t leaps, int32_t* out,
    const uint8_t* goals, Following* progress, size_t most,
) noexcept nogil:
    """Take up to `most` cells from where they were pushed, with no branch between levels.

    That is quicker while levels are small, as in a maze. It stops short of a goal.
    """
    cdef uint8_t* bytes = grid.bytes
    cdef const Step* steps = grid.steps
    cdef Placing placing = grid.placing
    cdef Following at = progress[0]
    cdef Py_ssize_t index
    cdef bint begins_level
    while at.taken < min(pushes.count, most):
        index = pushes.slots[at.taken]
        if rarely(goals != NULL) and has_bit(goals, index):
            break
        begins_level = at.taken == at.level_end
        at.level += begins_level
        at.level_end = pushes.count if begins_level else at.level_end
        at.taken += 1
        if out != NULL:
            out[to_board(placing, index)] = at.level
        leap_from(style, &pushes, bytes, steps, leaps, index)
    progress[0] = at
    return pushes


cdef inline void record(
    const Grid* grid, int32_t* out, const int32_t* cells, size_t count, int32_t level
) noexcept nogil:
    cdef Placing placing = grid.placing
    cdef int32_t* entry
    cdef size_t i
    for i in range(count if out != NULL else 0):
        entry = out + to_board(placing, cells[i])
        prefetch(entry)  # stores wait for the cache one by one, but prefetches wait together
        entry[0] = level


cdef inline bint has_goal(const uint8_t* goals, const int32_t* cells, size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        if has_bit(goals, cells[i]):
            return True
    return False


cdef int walk_levels(
    Style* style, Count* _count, Scratch* scratch, const Grid* grid, Query* query
) except -1 nogil:
    cdef Ring* ring = &scratch.ring
    cdef const Table* table = query.table
    cdef const uint8_t* goals = NULL
    cdef Py_ssize_t leaps = 4 if Count is Four else table.leaps
    cdef bint has_slides = table.rides or table.skids
    cdef size_t level_end = ring.tail, count, most
    cdef const int32_t* cells
    cdef Following at
    cdef Pushes pushes
    cdef int32_t level = 0, last_level = query.limit

    query.goal_level = UNREACHABLE
    if query.goal_count:
        goals = <uint8_t*>scratch.goals.data
    if table.rides:
        settle_level(scratch, grid.bytes)
    while True:
        count = run_length(ring, level_end, grid.chunk)
        if rarely(has_slides) and level != last_level:
            slide(scratch, grid, table, count)
        begin_pushes(ring, &pushes, grid.chunk * leaps)
        cells = pop_run(ring, count)
        record(grid, query.out, cells, count, level)
        if rarely(goals != NULL) and has_goal(goals, cells, count):
            query.goal_level = last_level = level
        at = Following(0, 0, level)
        if level != last_level:
            pushes = leap_from_all(style, pushes, grid, leaps, cells, count)
            if ring.head == ring.tail and pushes.count <= LARGEST_FOLLOWED and not has_slides:
                most = min(grid.chunk - count, <size_t>(last_level - level - 1))
                pushes = follow(style, pushes, grid, leaps, query.out, goals, &at, most)
        commit(ring, pushes)
        ring.head += at.taken
        level, level_end = at.level, level_end + at.level_end
        spend(&scratch.meter, (count + at.taken) * grid.looks)
        if ring.head == level_end:
            if level == last_level or ring.head == ring.tail:
                break
            if ring.tail - ring.head > grid.widest_level:
                return False
            level, level_end = level + 1, ring.tail
            if rarely(table.rides):
                settle_level(scratch, grid.bytes)
    query.reached, query.last_level = level_end, level
    return True


cdef inline int walk_in_style(
    Style* style, Scratch* scratch, const Grid* grid, Query* query
) except -1 nogil:
    if query.table.leaps == 4:
        return walk_levels(style, <Four*>NULL, scratch, grid, query)
    return walk_levels(style, <AnyNumber*>NULL, scratch, grid, query)


cdef int search_cells(Scratch* scratch, const Grid* grid, Query* query) except -1 nogil:
    """Only the cells reached are written to `out`. Returns False if a level was too wide."""
    cdef Py_ssize_t i, index
    scratch.ring.head = scratch.ring.tail = 0
    for i in range(query.start_count):
        index = to_grid(grid, query, query.starts[i])
        grid.bytes[index] &= SEEN  # the mover may stand on a piece
        land_once(&scratch.ring, grid.bytes, index)
        spend(&scratch.meter, 8)
    if query.goal_count:
        reserve_zeroed(&scratch.goals, bitmap_size(grid))
        for i in range(query.goal_count):
            set_bit(<uint8_t*>scratch.goals.data, to_grid(grid, query, query.goals[i]))
            spend(&scratch.meter, 8)
    clear_tracks(scratch, grid, query.table)
    if query.table.has_two_probes_each:
        return walk_in_style(<TwoProbes*>NULL, scratch, grid, query)
    if query.table.probes:
        return walk_in_style(<Probing*>NULL, scratch, grid, query)
    if is_cluttered(query):
        return walk_in_style(<BranchFree*>NULL, scratch, grid, query)
    return walk_in_style(<Branching*>NULL, scratch, grid, query)
