# Jump point search for `octile`: A* that queues only the cells where a best route may have to turn.
#
#     . . . # . .      From p, a route goes diagonally first and then straight. So each cell of a
#     . . d . j .      diagonal, such as d, is scanned along its row and its column, and only what
#     . p . . . .      those scans find, such as j, is queued (Harabor and Grastien, 2011 and 2014).
#
# A jump that leads away from the goal is cut short, and the cell where it stops is queued as any
# other. So the work follows the search, however wide the open ground is.
#
# Among regular pillars, many jump points scan the same ground again. So the scans are counted, and
# the search gives way once they have taken as long as A* would over the box that it has been in.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport llabs

from core.basics cimport lowest_bit, rarely
from core.buckets cimport Entry, Pile, push_on_heap, take_least
from core.interrupts cimport spend
from graph.grid cimport KIND, SEEN, SETTLED
from graph.layout cimport Layout, Triple, coordinates_of, to_grid
from graph.pricing cimport edge_cost
from kernels.jump_points.lines cimport BitLines, is_open, scan
from search.boxes cimport Box, Boxes, gap, gather, widen
from search.labels cimport use_totals
from search.marks cimport is_goal, log_mark
from search.query cimport PATH, Query, note_goal, start_cost
from search.relaxer cimport is_hopeless
from search.routes.trace cimport add_point
from search.state cimport Arrival, Search, Waypoint, needs_furthest, reserve_each

cdef enum:
    LEAST_DETOUR = 8  # in steps; a diagonal may always stray so far
    CELLS_A_SCAN = 2  # A* takes about as long over so many cells of a box as this does over a scan.
    BOX_MARGIN = 64  # Scans reach beyond the box.
    EVERY_WAY = -1  # An entry's note is this, or the way that its cell was entered.

cdef struct Jumper:
    Search* search
    Pile* heap
    BitLines rows
    BitLines cols
    double* totals
    Arrival* arrivals
    double straight  # the costs of the two kinds of step
    double diagonal
    Boxes goals
    Box bounds  # of them all
    bint has_several_goals
    int32_t source  # the cell that is being jumped from
    double last_key  # A diagonal is cut short beyond this.
    Py_ssize_t longest  # and a scan beyond so many steps
    int64_t scans  # A long one counts as several.


cdef inline double octile_distance(
    const Jumper* jumper, Py_ssize_t down, Py_ssize_t across
) noexcept nogil:
    return jumper.straight * llabs(down - across) + jumper.diagonal * min(down, across)


cdef inline double estimate_to_boxes(
    const Jumper* jumper, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef const Box* box
    cdef Py_ssize_t down, across, i
    cdef double least = INFINITY
    for i in range(jumper.goals.count):
        box = &jumper.goals.each[i]
        down, across = gap(row, box.low.rows, box.high.rows), gap(col, box.low.cols, box.high.cols)
        least = min(least, octile_distance(jumper, down, across))
    return least


cdef inline double estimate_from(
    const Jumper* jumper, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef const Triple* goal = &jumper.bounds.low
    if rarely(jumper.has_several_goals):
        return estimate_to_boxes(jumper, row, col)
    return octile_distance(jumper, llabs(row - goal.rows), llabs(col - goal.cols))


cdef inline int queue_point(
    const Jumper* jumper, Py_ssize_t row, Py_ssize_t col, double total, int32_t note
) except -1 nogil:
    cdef Search* search = jumper.search
    cdef Py_ssize_t cell = search.graph.layout.origin + row * search.graph.layout.width + col
    cdef double rounding = total * search.graph.tie / 100  # Many such may add up along a route.
    if search.bytes[cell] & SEEN:
        if search.bytes[cell] & SETTLED or total + rounding >= jumper.totals[cell]:
            return 0
    search.bytes[cell] |= SEEN
    log_mark(search, cell)
    jumper.totals[cell], jumper.arrivals[cell].source = total, jumper.source
    total += estimate_from(jumper, row, col)
    return push_on_heap(jumper.heap, Entry(total, <int32_t>cell, note))


cdef inline int32_t as_note(int down, int across) noexcept nogil:
    return 3 * (down + 1) + across + 1


cdef inline Py_ssize_t steps_to_goal(
    Jumper* jumper, Py_ssize_t row, Py_ssize_t col, bint is_column, int way, Py_ssize_t steps
) noexcept nogil:
    """Cut a straight jump short at the first goal on its way. Only the boxes can hold one."""
    cdef const Layout* layout = &jumper.search.graph.layout
    cdef Py_ssize_t source = layout.origin + row * layout.width + col, one, other, step, i
    cdef Py_ssize_t by = way * (layout.width if is_column else 1)
    cdef const Box* box
    for i in range(jumper.goals.count):
        box = &jumper.goals.each[i]
        if is_column and box.low.cols <= col <= box.high.cols:
            one, other = (box.low.rows - row) * way, (box.high.rows - row) * way
        elif not is_column and box.low.rows <= row <= box.high.rows:
            one, other = (box.low.cols - col) * way, (box.high.cols - col) * way
        else:
            continue
        for step in range(max(min(one, other), 1), min(max(one, other) + 1, steps)):
            jumper.scans += not step & 3
            if is_goal(jumper.search, source + step * by):
                steps = step
                break
    return steps


cdef inline int jump_straight(
    Jumper* jumper, Py_ssize_t row, Py_ssize_t col, double total, bint is_column, int way
) except -1 nogil:
    cdef BitLines lines = jumper.cols if is_column else jumper.rows
    cdef Py_ssize_t line = col if is_column else row, at = row if is_column else col
    cdef Py_ssize_t steps = scan(lines, line, at, way, jumper.longest)
    jumper.scans += 1 + (steps >> 8)
    if rarely(
        jumper.bounds.low.cols <= col <= jumper.bounds.high.cols if is_column
        else jumper.bounds.low.rows <= row <= jumper.bounds.high.rows
    ):
        steps = steps_to_goal(jumper, row, col, is_column, way, steps)
    at += steps * way
    if not is_open(lines, line, at):
        return 0
    total += steps * jumper.straight
    if is_column:
        return queue_point(jumper, at, col, total, as_note(way, 0))
    return queue_point(jumper, row, at, total, as_note(0, way))


cdef inline int jump_diagonally(
    Jumper* jumper, Py_ssize_t row, Py_ssize_t col, double first_total, int down, int across
) except -1 nogil:
    cdef Py_ssize_t width = jumper.search.graph.layout.width, steps = 0
    cdef const uint8_t* here = jumper.search.bytes + jumper.source
    cdef double total, rest
    while not (here[across] | here[down * width] | here[down * width + across]) & KIND:
        here, row, col, steps = here + down * width + across, row + down, col + across, steps + 1
        total = first_total + steps * jumper.diagonal
        rest = estimate_from(jumper, row, col)
        if total + rest > jumper.last_key or (
            rest == 0 and is_goal(jumper.search, here - jumper.search.bytes)
        ):
            queue_point(jumper, row, col, total, as_note(down, across))
            break
        jump_straight(jumper, row, col, total, False, across)
        jump_straight(jumper, row, col, total, True, down)
    return 0


cdef inline int jump_both_ways(
    Jumper* jumper, Triple at, double total, int down, int across
) except -1 nogil:
    """The compiler makes a loop for each of the four diagonals."""
    if down > 0 and across > 0:
        return jump_diagonally(jumper, at.rows, at.cols, total, 1, 1)
    if down > 0:
        return jump_diagonally(jumper, at.rows, at.cols, total, 1, -1)
    if across > 0:
        return jump_diagonally(jumper, at.rows, at.cols, total, -1, 1)
    return jump_diagonally(jumper, at.rows, at.cols, total, -1, -1)


cdef inline int ways_on(const uint8_t* here, Py_ssize_t width, int32_t note) noexcept nogil:
    """A bit for each way that is worth going from a cell, numbered as the notes are."""
    cdef int down = note // 3 - 1, across = note % 3 - 1, side, ways
    if note == EVERY_WAY:
        return 0x1FF ^ (1 << as_note(0, 0))
    ways = 1 << note
    if down and across:
        return ways | (1 << as_note(down, 0)) | (1 << as_note(0, across))
    for side in range(-1, 2, 2):  # A turn is forced where the cell behind that side is blocked.
        if down and here[side - down * width] & KIND:
            ways |= (1 << as_note(0, side)) | (1 << as_note(down, side))
        if across and here[side * width - across] & KIND:
            ways |= (1 << as_note(side, 0)) | (1 << as_note(side, across))
    return ways


cdef inline int jump_from(Jumper* jumper, Entry entry, Triple at) except -1 nogil:
    cdef const Layout* layout = &jumper.search.graph.layout
    cdef int64_t earlier_scans = jumper.scans
    cdef double total = jumper.totals[entry.cell]
    cdef int ways = ways_on(jumper.search.bytes + entry.cell, layout.width, entry.note)
    cdef int down, across
    jumper.source = entry.cell
    while ways:
        down, across = lowest_bit(ways) // 3 - 1, lowest_bit(ways) % 3 - 1
        ways &= ways - 1
        if down and across:
            jump_both_ways(jumper, at, total, down, across)
        else:
            jump_straight(jumper, at.rows, at.cols, total, down != 0, down + across)
    return spend(&jumper.search.meter, 32 + 4 * (jumper.scans - earlier_scans))


cdef inline int fill_in_path(const Jumper* jumper, Py_ssize_t cell) except -1 nogil:
    """Going back, each jump is straight first and then diagonal."""
    cdef Search* search = jumper.search
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t down, across, straight, diagonal, by, i
    cdef Triple at, source
    search.path.count, search.labels.is_traced = 0, True
    while jumper.arrivals[cell].source != cell:
        at = coordinates_of(layout, cell)
        source = coordinates_of(layout, jumper.arrivals[cell].source)
        down, across = source.rows - at.rows, source.cols - at.cols
        straight, diagonal = llabs(down) - llabs(across), min(llabs(down), llabs(across))
        down, across = layout.width if down > 0 else -layout.width, 1 if across > 0 else -1
        by = down if straight > 0 else across
        for i in range(llabs(straight) + diagonal):
            add_point(&search.path, Waypoint(cell, 0, 0))
            cell += by if i < llabs(straight) else down + across
        spend(&search.meter, llabs(straight) + diagonal)
    return add_point(&search.path, Waypoint(cell, 0, 0))


cdef inline int search_jump_points(Jumper* jumper, Query* query) except -1 nogil:
    """Search a marked grid. Returns False if it gave way."""
    cdef Search* search = jumper.search
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t any_cell = layout.origin, i
    cdef double first_key = 0, least_start_cost = INFINITY, detour
    cdef int64_t area
    cdef Triple at
    cdef Entry entry
    jumper.totals, jumper.heap.count, jumper.scans = use_totals(search), 0, 0
    jumper.arrivals = <Arrival*>reserve_each(
        search, &search.labels.memory.arrivals, sizeof(Arrival)
    )
    jumper.straight = edge_cost(search.graph.pricing, layout.leaps, any_cell, any_cell)
    jumper.diagonal = edge_cost(search.graph.pricing, layout.leaps + 7, any_cell, any_cell)
    gather(&jumper.goals, &search.meter, layout, query.goals, query.goal_count)
    jumper.bounds, jumper.has_several_goals = jumper.goals.each[0], query.goal_count > 1
    for i in range(1, jumper.goals.count):
        widen(&jumper.bounds, jumper.goals.each[i].low)
        widen(&jumper.bounds, jumper.goals.each[i].high)
    cdef Box visited
    visited.low = visited.high = jumper.goals.each[0].low
    for i in range(query.start_count):
        jumper.source = <int32_t>to_grid(layout, query.starts[i])
        at = coordinates_of(layout, jumper.source)
        queue_point(jumper, at.rows, at.cols, start_cost(query, i), EVERY_WAY)
        least_start_cost = min(least_start_cost, start_cost(query, i))
        spend(&search.meter, 8)
    while jumper.heap.count:
        entry = take_least(jumper.heap)
        if is_hopeless(search, query, entry.key):
            return True
        if search.bytes[entry.cell] & SETTLED:
            continue
        search.bytes[entry.cell] |= SETTLED
        if is_goal(search, entry.cell) and jumper.totals[entry.cell] <= query.limit:
            note_goal(query, entry.cell, jumper.totals[entry.cell])
            if query.want == PATH:
                fill_in_path(jumper, entry.cell)
            return True
        at = coordinates_of(layout, entry.cell)
        widen(&visited, at)
        area = visited.high.rows - visited.low.rows + BOX_MARGIN
        area *= visited.high.cols - visited.low.cols + BOX_MARGIN
        if CELLS_A_SCAN * jumper.scans > area and not query.must_answer:
            return False
        first_key = first_key or entry.key
        detour = LEAST_DETOUR * jumper.straight + entry.key - first_key
        jumper.last_key = entry.key + detour
        jumper.longest = <Py_ssize_t>((entry.key - least_start_cost) / jumper.straight)
        jump_from(jumper, entry, at)
    return not needs_furthest(search, query)
