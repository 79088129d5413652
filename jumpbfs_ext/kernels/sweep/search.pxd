# The kernel for `step` outside mazes: squares are swept, the nearest first.
#
# A square is visited when a neighbour has a level to offer it, and again whenever it is offered a
# lower one. Where routes wind, that takes more work than the plain search does, so this keeps count
# and gives way.
#
# With a goal, a square's key is its offer plus its distance from the goal, as in A*. The search
# goes on until the keys pass the goal's level, so every cell of every best route has its level.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t

from core.basics cimport parts
from core.buckets cimport Entry, push_on_heap, take_least
from core.interrupts cimport spend
from core.memory cimport reserve, reserve_clean
from graph.features cimport LIMIT
from graph.layout cimport Layout, Triple, coordinates_of, to_grid
from kernels.sweep.board cimport (
    SPARE_PASSES, Status, Sweeping, ensure_square, has_square, level_at, loaded_square,
    write_swept_map,
)
from kernels.sweep.squares cimport SOLID, SQUARE_SIDE, UNSWEPT, Square, Visit, settle_square
from search.heuristic cimport gap
from search.query cimport Query, last_level
from search.state cimport Search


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
        if sweeping.query.goal_count:
            key += gap(sweeping.goal.rows, row * SQUARE_SIDE, (row + 1) * SQUARE_SIDE - 1)
            key += gap(sweeping.goal.cols, col * SQUARE_SIDE, (col + 1) * SQUARE_SIDE - 1)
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


cdef inline int begin_sweeping(
    Sweeping* sweeping, Search* search, const Query* query
) except -1 nogil:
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
    if query.goal_count:
        sweeping.goal = Triple(0, query.goals[0] // cols, query.goals[0] % cols)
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
    """Write the whole map, or find one goal. Returns False if it gave way."""
    cdef uint16_t no_goal = UNSWEPT
    cdef const uint16_t* goal_level = &no_goal
    cdef Status* status
    cdef Entry entry
    begin_sweeping(sweeping, search, query)
    if query.goal_count:
        goal_level = level_at(sweeping, sweeping.goal.rows, sweeping.goal.cols)
    while sweeping.heap.count and goal_level[0] != SOLID:
        entry = take_least(&sweeping.heap)
        if entry.key > query.limit or (goal_level[0] != UNSWEPT and entry.key > goal_level[0]):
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
    if query.out != NULL:
        write_swept_map(sweeping)
    elif goal_level[0] <= sweeping.last_level:
        query.goal, query.goal_total = to_grid(query.layout, query.goals[0]), goal_level[0]
        search.labels.look_up, search.labels.keeper = swept_label, sweeping
    elif query.features & LIMIT and not query.furthest and not search.is_kept:
        return False  # This may be a window, whose caller needs to know how far the search went.
    return True
