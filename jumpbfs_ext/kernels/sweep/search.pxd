# The kernel for `step` outside mazes: squares are swept, the nearest first.
#
# A square is visited when a neighbour has a level to offer it, and again whenever it is offered a
# lower one. Where routes wind, that takes more work than the plain search does, so this keeps count
# and gives way.
#
# With goals, a square's key is its offer plus its distance from them, as in A*. The search goes
# on until the keys pass the nearest's level, so every cell of every best route has its level.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t

from core.basics cimport MOST_AREA, parts
from core.buckets cimport Entry, push_on_heap, take_least
from core.interrupts cimport spend
from core.memory cimport extend, reserve, reserve_clean
from graph.layout cimport Layout, Triple, coordinates_of, to_grid
from kernels.sweep.board cimport (
    NO_GOAL, SPARE_PASSES, Status, Sweeping, ensure_square, has_square, level_at, loaded_square,
    write_swept_map,
)
from kernels.sweep.squares cimport SOLID, SQUARE_SIDE, UNSWEPT, Square, Visit, settle_square
from search.boxes cimport Box, gap, gather
from search.marks cimport view_board
from search.query cimport Query, has_found_goal, last_level, note_goal
from search.state cimport Search, needs_furthest


cdef inline Py_ssize_t distance_to_goals(
    const Sweeping* sweeping, Py_ssize_t top, Py_ssize_t left
) noexcept nogil:
    """From the square with this corner."""
    cdef Py_ssize_t least = MOST_AREA if sweeping.goals.count else 0, rows, cols, i
    cdef const Box* box
    for i in range(sweeping.goals.count):
        box = &sweeping.goals.each[i]
        rows = gap(top, box.low.rows - (SQUARE_SIDE - 1), box.high.rows)
        cols = gap(left, box.low.cols - (SQUARE_SIDE - 1), box.high.cols)
        least = min(least, rows + cols)
    return least


cdef inline int offer(
    Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col, uint16_t level
) except -1 nogil:
    if level >= UNSWEPT or not has_square(sweeping, row, col):
        return 0
    cdef Status* status = sweeping.statuses + row * sweeping.width + col
    cdef double key = level
    ensure_square(sweeping, row, col)
    if level < status.offer:
        status.offer = level
        key += distance_to_goals(sweeping, row * SQUARE_SIDE, col * SQUARE_SIDE)
        push_on_heap(&sweeping.heap, Entry(key, <int32_t>row, <int32_t>col))
    return 0


cdef inline int visit_square(Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
    """Returns False if the levels have grown too great for 16 bits."""
    cdef uint16_t* unknown = sweeping.unknown_edge
    cdef Square* other
    cdef Visit visit
    visit.square = sweeping.squares + row * sweeping.width + col
    other = loaded_square(sweeping, row - 1, col)
    visit.above.beyond = &other.rows[SQUARE_SIDE - 1][0] if other != NULL else unknown
    other = loaded_square(sweeping, row + 1, col)
    visit.below.beyond = &other.rows[0][0] if other != NULL else unknown
    other = loaded_square(sweeping, row, col - 1)
    visit.left.beyond = &other.last_col[0] if other != NULL else unknown
    other = loaded_square(sweeping, row, col + 1)
    visit.right.beyond = &other.first_col[0] if other != NULL else unknown
    cdef int passes = settle_square(&visit)
    sweeping.spare_passes -= passes
    offer(sweeping, row - 1, col, visit.above.offer)
    offer(sweeping, row + 1, col, visit.below.offer)
    offer(sweeping, row, col - 1, visit.left.offer)
    offer(sweeping, row, col + 1, visit.right.offer)
    spend(&sweeping.search.meter, passes * 2 * SQUARE_SIDE)
    return not visit.is_too_deep


cdef inline int list_goals(Sweeping* sweeping) except -1 nogil:
    """Give each square a list of the goals in it. Returns whether any can be landed on."""
    cdef const Query* query = sweeping.query
    cdef Py_ssize_t cols = query.layout.cols, row, col, i
    cdef bint has_open_goal = False
    cdef Status* status
    sweeping.earlier_goals = <int32_t*>extend(&sweeping.goal_memory, 4 * query.goal_count + 4)
    for i in range(query.goal_count):
        row, col = query.goals[i] // cols, query.goals[i] % cols
        has_open_goal |= level_at(sweeping, row, col)[0] != SOLID
        status = sweeping.statuses + row // SQUARE_SIDE * sweeping.width + col // SQUARE_SIDE
        sweeping.earlier_goals[i], status.last_goal = status.last_goal, <int32_t>i
        spend(&sweeping.search.meter, 8)
    return has_open_goal


cdef inline void note_goals(Sweeping* sweeping, const Status* status) noexcept nogil:
    cdef Query* query = sweeping.query
    cdef int32_t number = status.last_goal, cols = <int32_t>query.layout.cols, goal
    cdef uint16_t level
    while number != NO_GOAL:
        goal, number = query.goals[number], sweeping.earlier_goals[number]
        level = level_at(sweeping, goal // cols, goal % cols)[0]
        if level <= sweeping.last_level:
            note_goal(query, to_grid(query.layout, goal), level)


cdef inline int begin_sweeping(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    cdef Py_ssize_t cols = query.layout.cols, row, col, i
    sweeping.search, sweeping.query, sweeping.spare_passes = search, query, SPARE_PASSES
    sweeping.height = parts(query.layout.rows, SQUARE_SIDE)
    sweeping.width = parts(cols, SQUARE_SIDE)
    cdef size_t count = sweeping.height * sweeping.width
    sweeping.squares = <Square*>reserve(&sweeping.square_memory, count * sizeof(Square))
    sweeping.statuses = <Status*>reserve_clean(&sweeping.status_memory, count * sizeof(Status))
    sweeping.number += 1
    sweeping.heap.count = 0
    sweeping.last_level = min(last_level(query), UNSWEPT - 1)
    for i in range(SQUARE_SIDE):
        sweeping.unknown_edge[i] = UNSWEPT
    view_board(&sweeping.board, search, query)
    gather(&sweeping.goals, &search.meter, query.layout, query.goals, query.goal_count)
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        level_at(sweeping, row, col)[0] = 0
        offer(sweeping, row // SQUARE_SIDE, col // SQUARE_SIDE, 0)
        spend(&search.meter, 8)
    return 0


cdef inline double swept_label(void* keeper, Py_ssize_t index) noexcept nogil:
    """The level at an index of the grid, for the tracing of a path."""
    cdef Sweeping* sweeping = <Sweeping*>keeper
    cdef const Layout* layout = sweeping.query.layout
    if index < layout.origin:
        return INFINITY
    cdef Triple at = coordinates_of(layout, index)
    if at.rows >= layout.rows or at.cols >= layout.cols:
        return INFINITY
    cdef uint16_t level = level_at(sweeping, at.rows, at.cols)[0]
    return level if level < UNSWEPT else INFINITY


cdef inline int search_squares(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    """Write the whole map, or find the nearest goal. Returns False if it gave way."""
    cdef Status* status
    cdef Entry entry
    begin_sweeping(sweeping, search, query)
    if query.goal_count and not list_goals(sweeping):
        return not needs_furthest(search, query)
    while sweeping.heap.count:
        entry = take_least(&sweeping.heap)
        if entry.key > (query.goal_total if has_found_goal(query) else query.limit):
            query.furthest = entry.key
            break
        status = sweeping.statuses + entry.cell * sweeping.width + entry.note
        if status.offer == UNSWEPT:  # It has been visited under a lower key.
            continue
        status.offer = UNSWEPT
        if not visit_square(sweeping, entry.cell, entry.note):
            return False
        if sweeping.spare_passes < 0 and not query.must_answer:
            return False
        note_goals(sweeping, status)
    if query.out != NULL:
        write_swept_map(sweeping)
        return True
    search.labels.look_up, search.labels.keeper = swept_label, sweeping
    return has_found_goal(query) or query.furthest > 0 or not needs_furthest(search, query)
