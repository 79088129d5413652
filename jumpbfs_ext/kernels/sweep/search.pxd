# The kernel for steps, and short slanted leaps beside them: squares are swept, the nearest first.
#
# A square is visited when a neighbour has a total to offer it, and again whenever it is offered a
# lower one. Where routes wind, that takes more work than the plain search does, so this keeps count
# and gives way.
#
# With goals, a square's key is its offer plus an estimate of the rest, as in A*. The search goes on
# until the keys pass the nearest goal's total, so every cell of every best route has its total.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport parts
from core.bits cimport divisor_of
from core.buckets cimport Entry, take_least
from core.interrupts cimport spend
from core.memory cimport extend, reserve, reserve_clean
from core.vectors cimport avx2_is_used
from graph.features cimport COSTS, FRACTIONS, GATES, LINKS, MOVE_COSTS
from graph.graph cimport Graph
from graph.grid cimport IS_START, SEEN, is_empty
from graph.layout cimport Layout, line_start, to_grid
from kernels.sweep.board cimport (
    NO_GOAL, Place, Status, Sweeping, ensure_square, find_furthest, first_index, has_floats,
    load_part, offer, place_of, seed, square_at, swept_label, total_at, write_swept_map,
)
from kernels.sweep.leaps cimport SCRATCH_SQUARES, plan_visits
from kernels.sweep.links cimport note_links, relax_link, visit_links_of
from kernels.sweep.squares cimport (
    BAND_SIZE, SQUARE_AREA, SQUARE_SIDE, SQUARE_SIZE, UNSWEPT, Part, Visit, settle_square_of_floats,
    settle_square_of_shorts,
)
from search.heuristic cimport aim_squares
from search.labels cimport use_totals
from search.marks cimport log_mark, view_board
from search.query cimport MAP, PATH, ROUTES, Query, has_found_goal, note_goal, start_cost
from search.relaxer cimport may_have_overflowed
from search.state cimport Search, needs_furthest

cdef enum:
    # The plain search takes about as long over a square as this many passes do, with AVX2 or not.
    PASSES_A_SQUARE = 32
    PORTABLE_PASSES_A_SQUARE = 16
    PASSES_WITH_COSTS = 64
    SPARE_PASSES = 200
    LINKS_A_PASS = 4
    PASSES_A_PRICING = 12  # where that goes cell by cell
    DEEPEST_SHORT = UNSWEPT - 512  # A route that enters a square at more would soon pass UNSWEPT.
    CACHE_LINE = 64

cdef enum Outcome:
    ANSWERED
    TOO_WINDING
    TOO_DEEP  # for its kind of number


cdef inline Py_ssize_t visit_square(Sweeping* sweeping, Entry at, Status* status) except -1 nogil:
    """Returns the work, in passes."""
    cdef const Graph* graph = &sweeping.search.graph
    cdef Visit* visit = &sweeping.visit
    cdef Py_ssize_t row = at.cell, col = at.note, size = sweeping.item_size, passes
    cdef Py_ssize_t last_rows = SQUARE_AREA - max(visit.overlap, 1) * SQUARE_SIDE
    visit.is_seeded, status.is_seeded, status.offer = status.is_seeded, False, INFINITY
    visit.rows = min(graph.layout.rows - row * sweeping.pitch, <Py_ssize_t>SQUARE_SIDE)
    visit.cols = min(graph.layout.cols - col * sweeping.pitch, <Py_ssize_t>SQUARE_SIDE)
    visit.first = first_index(sweeping, at)
    visit.views[0].totals = square_at(sweeping, row, col)
    visit.views[0].entries[0].beyond = square_at(sweeping, row - 1, col) + last_rows * size
    visit.views[0].entries[1].beyond = square_at(sweeping, row + 1, col)
    visit.views[1].entries[0].beyond = square_at(sweeping, row, col - 1) + SQUARE_AREA * size
    visit.views[1].entries[1].beyond = square_at(sweeping, row, col + 1) - BAND_SIZE * size
    passes = (settle_square_of_floats if has_floats(sweeping) else settle_square_of_shorts)(visit)
    offer(sweeping, row - 1, col, visit.views[0].entries[0].offer)
    offer(sweeping, row + 1, col, visit.views[0].entries[1].offer)
    offer(sweeping, row, col - 1, visit.views[1].entries[0].offer)
    offer(sweeping, row, col + 1, visit.views[1].entries[1].offer)
    spend(&sweeping.search.meter, passes * SQUARE_SIDE * graph.layout.leap_count // 2)
    if graph.features & (GATES | MOVE_COSTS):
        passes += PASSES_A_PRICING
    if graph.features & LINKS:
        passes += visit_links_of(sweeping, at, relax_link) // LINKS_A_PASS
    return passes


cdef inline int list_goals(Sweeping* sweeping) except -1 nogil:
    """Give each square a list of the goals that it owns. Returns whether any can be landed on."""
    cdef const Query* query = sweeping.query
    cdef bint has_open_goal = False
    cdef Status* status
    cdef Place place
    cdef Py_ssize_t i
    sweeping.earlier_goals = <int32_t*>extend(&sweeping.goal_memory, 4 * query.goal_count + 4)
    for i in range(query.goal_count):
        place = place_of(sweeping, to_grid(query.layout, query.goals[i]))
        status = ensure_square(sweeping, place.row, place.col)
        has_open_goal |= total_at(sweeping, place) <= INFINITY
        sweeping.earlier_goals[i], status.last_goal = status.last_goal, <int32_t>i
        spend(&sweeping.search.meter, 8)
    return has_open_goal


cdef inline void note_goals(Sweeping* sweeping, const Status* status) noexcept nogil:
    cdef Query* query = sweeping.query
    cdef int32_t number = status.last_goal
    cdef Py_ssize_t goal
    cdef double total
    while number != NO_GOAL:
        goal, number = to_grid(query.layout, query.goals[number]), sweeping.earlier_goals[number]
        total = swept_label(sweeping, goal)
        if total < INFINITY and total <= query.limit:
            note_goal(query, goal, total)


cdef inline int lay_out_squares(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t square_size = SQUARE_SIZE * sweeping.item_size, overlap = 0
    if query.features & COSTS:
        overlap = max(layout.padding.rows, layout.padding.cols)
    sweeping.visit.overlap = <int>overlap
    if sweeping.pitch != SQUARE_SIDE - overlap:
        sweeping.pitch = SQUARE_SIDE - overlap
        sweeping.per_square = divisor_of(sweeping.pitch)
    sweeping.height = parts(max(layout.rows - overlap, 1), sweeping.pitch)
    sweeping.width = parts(max(layout.cols - overlap, 1), sweeping.pitch)
    cdef size_t count = sweeping.height * sweeping.width
    # Slanted leaps read a little beyond a square's bands, so there is a spare one at each end.
    cdef char* memory = <char*>reserve(
        &search.labels.memory.squares, (count + SCRATCH_SQUARES + 3) * square_size
    )
    sweeping.blank = memory + square_size - <size_t>(memory + square_size) % CACHE_LINE
    sweeping.squares = sweeping.blank + (1 + SCRATCH_SQUARES) * square_size
    sweeping.statuses = <Status*>reserve_clean(&sweeping.status_memory, count * sizeof(Status))
    cdef Part blank = Part(sweeping.blank, NULL, NULL, NULL, 0, SQUARE_SIDE, SQUARE_SIDE, 0, 0, 0)
    load_part(sweeping, &blank)
    plan_visits(
        &sweeping.visit, &search.graph, query.features, sweeping.blank + square_size,
        sweeping.item_size,
    )
    return 0


cdef inline int begin_sweeping(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    cdef Py_ssize_t start, i
    sweeping.search, sweeping.query = search, query
    sweeping.number += 1
    sweeping.heap.count = sweeping.loaded.count = 0
    lay_out_squares(sweeping, search, query)
    view_board(&sweeping.board, search, query)
    sweeping.steering = 0
    if query.goal_count and search.graph.heuristic_plane_count:
        aim_squares(&sweeping.to_goals, search, query, SQUARE_SIDE)
        sweeping.steering = 1 - search.graph.slack
        if query.scale and not query.features & COSTS:  # The totals count moves.
            sweeping.steering /= query.scale
    for i in range(query.start_count):
        start = to_grid(query.layout, query.starts[i])
        if not search.marks.are_made or is_empty(search.bytes[start]):
            seed(sweeping, start, start_cost(query, i))
        spend(&search.meter, 8)
    return 0


cdef inline int sweep_squares(Sweeping* sweeping, Query* query) except -1 nogil:
    """Visit squares until none is left, or the rest lie beyond a goal or the limit."""
    cdef Py_ssize_t allowance = PASSES_A_SQUARE if avx2_is_used else PORTABLE_PASSES_A_SQUARE
    cdef Py_ssize_t passes = -SPARE_PASSES
    cdef double margin = 1 + sweeping.search.graph.slack * (query.features & FRACTIONS != 0)
    cdef Status* status
    cdef Entry entry
    if query.features & COSTS:  # Routes that tie may differ by kernel, so no processor may choose.
        allowance = PASSES_WITH_COSTS
    while sweeping.heap.count:
        entry = take_least(&sweeping.heap)
        if entry.key > (query.goal_total if has_found_goal(query) else query.limit) * margin:
            query.furthest = query.limit if query.goal_count and not has_found_goal(query) else 0
            break
        status = sweeping.statuses + entry.cell * sweeping.width + entry.note
        if status.offer == INFINITY:  # It has been visited under a lower key.
            continue
        if entry.key > DEEPEST_SHORT and not has_floats(sweeping):
            return TOO_DEEP
        passes += visit_square(sweeping, entry, status)
        if passes > allowance * <Py_ssize_t>sweeping.loaded.count and not query.must_answer:
            return TOO_WINDING
        note_goals(sweeping, status)
    return ANSWERED


cdef inline int copy_totals_to_grid(Sweeping* sweeping) except -1 nogil:
    """Routes need every label, which is quicker to read from there."""
    cdef Search* search = sweeping.search
    cdef const Layout* layout = sweeping.query.layout
    cdef double* totals = use_totals(search)
    cdef uint8_t* bytes = search.bytes
    cdef Py_ssize_t row, i
    write_swept_map(sweeping, NULL, totals + layout.origin, layout.width)
    for row in range(layout.rows):
        for i in range(line_start(layout, row), line_start(layout, row) + layout.cols):
            bytes[i] |= SEEN * (totals[i] >= 0)
    search.marks.trail_length += layout.size + search.marks.trail_capacity  # All must be wiped.
    return 0


cdef inline int mark_starts(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    cdef Py_ssize_t start, i
    for i in range(query.start_count):
        start = to_grid(query.layout, query.starts[i])
        if swept_label(sweeping, start) == start_cost(query, i) <= query.limit:
            search.bytes[start] |= IS_START
            log_mark(search, start)
        spend(&search.meter, 8)
    return 0


cdef inline int leave_labels(Sweeping* sweeping, Search* search, Query* query) except -1 nogil:
    if query.want == PATH:
        search.labels.look_up, search.labels.keeper = swept_label, sweeping
    if query.features & COSTS:
        search.labels.are_totals = True
        search.labels.tie = search.graph.tie if query.features & FRACTIONS else 0
        mark_starts(sweeping, search, query)
    return note_links(sweeping)


cdef inline int search_squares(
    Sweeping* sweeping, Search* search, Query* query, bint in_floats
) except -1 nogil:
    """Write the whole map, or find the nearest goal. Returns an Outcome."""
    sweeping.item_size = sizeof(double) if in_floats else sizeof(short)
    begin_sweeping(sweeping, search, query)
    if query.goal_count and not list_goals(sweeping) and not needs_furthest(search, query):
        return ANSWERED
    cdef int outcome = sweep_squares(sweeping, query)
    if outcome != ANSWERED:
        return outcome
    if query.want == MAP:
        write_swept_map(sweeping, query.out, query.float_out, query.layout.cols)
    elif query.want == ROUTES:
        copy_totals_to_grid(sweeping)
    elif not has_found_goal(query) and not query.furthest:
        find_furthest(sweeping)
    cdef double dearest = search.graph.dearest_move if query.features & COSTS else 1
    if not in_floats and not has_found_goal(query):
        if min(query.furthest + dearest, query.limit) >= UNSWEPT:
            return TOO_DEEP
    if query.want & (PATH | ROUTES):
        leave_labels(sweeping, search, query)
    return TOO_DEEP if may_have_overflowed(search, query) else ANSWERED
