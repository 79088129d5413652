# The marks that a search leaves in its grid, and how they are wiped for the next.
#
# If the board is *kept*, a search logs each index that it marks in a trail, and afterwards wipes
# only those. That is why a query on a `Board` costs what it visits. Labels and arrivals need no
# wiping, since they count only where a byte says SEEN.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memmove

from core.basics cimport EMPTY, WALL, parts, rarely
from core.bits cimport has_bit, write_bit
from core.interrupts cimport fill, next_run, spend
from core.memory cimport release, reserve, reserve_clean
from graph.features cimport COSTS, EDITS, LINKS
from graph.grid cimport KIND, is_empty
from graph.layout cimport Layout, Step, to_grid
from search.query cimport Query
from search.state cimport Marks, Search, ensure_grid, reread_cells

cdef enum:
    LONGEST_TRAIL = 1 << 22

cdef struct BoardView:
    const uint8_t* cells  # NULL is an empty board
    Py_ssize_t stride  # from one row to the next


cdef inline bint is_goal(const Search* search, Py_ssize_t index) noexcept nogil:
    return rarely(search.marks.goal_bits != NULL) and has_bit(search.marks.goal_bits, index)


cdef inline bint is_stop(const Search* search, Py_ssize_t index) noexcept nogil:
    return rarely(search.marks.stop_bits != NULL) and has_bit(search.marks.stop_bits, index)


cdef inline size_t copy_without_stops(
    const Search* search, int32_t* to, const int32_t* cells, size_t count
) noexcept nogil:
    """Returns how many are left. `to` may be the cells themselves."""
    cdef size_t left = 0, i
    if search.marks.stop_bits == NULL:
        memmove(to, cells, count * sizeof(int32_t))
        return count
    for i in range(count):
        to[left] = cells[i]
        left += not is_stop(search, to[left])
    return left


cdef inline Py_ssize_t track_planes(const Layout* layout) noexcept nogil:
    return parts(layout.ride_count + layout.skid_count, 8)


cdef inline int use_tracks(Search* search) except -1 nogil:
    cdef size_t size = track_planes(&search.graph.layout) * search.graph.layout.size
    search.marks.tracks = <uint8_t*>reserve_clean(&search.marks.track_memory, size)
    return 0


cdef inline void log_mark(Search* search, Py_ssize_t index) noexcept nogil:
    if search.marks.trail_length < search.marks.trail_capacity:
        search.marks.trail[search.marks.trail_length] = <int32_t>index
    search.marks.trail_length += 1


cdef inline void log_marks(Search* search, const int32_t* indices, size_t count) noexcept nogil:
    cdef size_t i
    if search.marks.trail_length + count <= search.marks.trail_capacity:
        for i in range(count):
            search.marks.trail[search.marks.trail_length + i] = indices[i]
    search.marks.trail_length += count


cdef inline bint has_trail(const Search* search) noexcept nogil:
    return search.is_kept and search.marks.trail_length <= search.marks.trail_capacity


cdef inline bint meets_track(Search* search, Py_ssize_t cell, const Step* slide) noexcept nogil:
    """Whether the same slide has gone on from this cell before. From now on it has."""
    cdef Py_ssize_t number = slide - search.graph.layout.rides
    cdef uint8_t* track = search.marks.tracks + number // 8 * search.graph.layout.size + cell
    cdef uint8_t bit = 1 << (number % 8)
    if track[0] & bit:
        return True
    track[0] |= bit
    log_mark(search, cell)
    return False


cdef inline int open_cells(Search* search, const int32_t* cells, Py_ssize_t count) except -1 nogil:
    """Make them empty, except where a cost is infinite. So no search ever adds such a cost."""
    cdef const double* weights = search.graph.float_costs
    cdef Py_ssize_t i, index
    for i in range(count):
        index = to_grid(&search.graph.layout, cells[i])
        if weights == NULL or weights[index] < INFINITY:
            search.bytes[index] = EMPTY
        spend(&search.meter, 8)
    return 0


cdef inline int block_cells(Search* search, const Query* query) except -1 nogil:
    cdef Py_ssize_t i, index
    for i in range(query.blocked_count):
        index = to_grid(query.layout, query.blocked[i])
        if is_empty(search.bytes[index]):
            search.bytes[index] = WALL
        spend(&search.meter, 8)
    return 0


cdef inline int put_bits(
    Search* search, uint8_t* bits, const int32_t* cells, Py_ssize_t count, bint bit
) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(count):
        write_bit(bits, to_grid(&search.graph.layout, cells[i]), bit)
        spend(&search.meter, 8)
    return 0


cdef inline int begin_marking(Search* search, const Query* query) except -1 nogil:
    """Load the grid, edit it, and mark the stops and goals. Returns if a search is of any use."""
    cdef const Layout* layout = query.layout
    cdef Marks* marks = &search.marks
    cdef Py_ssize_t i
    ensure_grid(search, query.cells)
    marks.goal_bits = marks.tracks = NULL
    marks.trail_length, marks.are_made = 0, True
    if search.is_kept:
        # Wiping the grid takes about as long as wiping one index in 32 by the trail.
        marks.trail_capacity = min(layout.size // 32 + 64, <Py_ssize_t>LONGEST_TRAIL)
        marks.trail = <int32_t*>reserve(&marks.trail_memory, 4 * marks.trail_capacity)
    block_cells(search, query)
    open_cells(search, query.starts, query.start_count)
    open_cells(search, query.opened, query.opened_count)
    if rarely(query.stop_count):
        marks.stop_bits = <uint8_t*>reserve_clean(&marks.stop_memory, layout.size // 8 + 1)
        put_bits(search, marks.stop_bits, query.stops, query.stop_count, 1)
        put_bits(search, marks.stop_bits, query.starts, query.start_count, 0)
    if not rarely(query.goal_count):
        return True
    marks.goal_bits = <uint8_t*>reserve_clean(&marks.goal_memory, layout.size // 8 + 1)
    put_bits(search, marks.goal_bits, query.goals, query.goal_count, 1)
    for i in range(query.goal_count):
        if is_empty(search.bytes[to_grid(layout, query.goals[i])]):
            return True
        spend(&search.meter, 8)
    # A plain board may be a window, whose caller also needs to know how far the search could go.
    return not search.is_kept


cdef inline int view_board(BoardView* view, Search* search, const Query* query) except -1 nogil:
    """For a kernel that reads the board itself. It gets the grid if the query needs marks there."""
    view[0] = BoardView(query.cells, query.layout.cols)
    if query.features & (EDITS | COSTS | LINKS):
        begin_marking(search, query)
        view[0] = BoardView(search.bytes + query.layout.origin, query.layout.width)
    return 0


cdef inline int wipe_trail(Search* search) except -1 nogil:
    cdef Marks marks = search.marks
    cdef Py_ssize_t planes = track_planes(&search.graph.layout) if marks.tracks != NULL else 0
    cdef Py_ssize_t plane
    cdef size_t i
    for i in range(marks.trail_length):
        search.bytes[marks.trail[i]] &= KIND
    for plane in range(planes):
        for i in range(marks.trail_length):
            marks.tracks[plane * search.graph.layout.size + marks.trail[i]] = 0
    return spend(&search.meter, marks.trail_length * (1 + planes))


cdef inline int wipe_grid(Search* search) except -1 nogil:
    cdef Py_ssize_t size = search.graph.layout.size, done = 0, end, i
    cdef uint8_t* bytes = search.bytes
    while done < size:
        end = next_run(&search.meter, done, size)
        for i in range(done, end):
            bytes[i] = EMPTY if is_empty(bytes[i]) else bytes[i]
        done = end
    if search.marks.tracks != NULL:
        fill(&search.meter, search.marks.tracks, 0, search.marks.track_memory.size)
    return 0


cdef inline int end_marking(Search* search, const Query* query) except -1 nogil:
    """Undo `begin_marking` and the search. If that is not reached, the Search must be dropped."""
    if not search.marks.are_made:
        return 0
    search.marks.are_made = False
    put_bits(search, search.marks.goal_bits, query.goals, query.goal_count, 0)
    put_bits(search, search.marks.stop_bits, query.stops, query.stop_count, 0)
    search.marks.stop_bits = NULL
    if not search.is_kept:
        release(&search.marks.track_memory)
        search.is_loaded = False
        return 0
    if has_trail(search):
        wipe_trail(search)
    else:
        wipe_grid(search)
        if search.labels.has_all_arrivals:  # They are large, and the search has paid for new ones.
            release(&search.labels.memory.arrivals)
    reread_cells(search, query.cells, query.blocked, query.blocked_count)
    reread_cells(search, query.cells, query.opened, query.opened_count)
    return reread_cells(search, query.cells, query.starts, query.start_count)
