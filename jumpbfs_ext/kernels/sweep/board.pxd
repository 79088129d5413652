# A board as squares, each loaded when it is first needed, so that the work follows the search.
#
# With costs, neighbouring squares overlap, so that every move lies within some square. A cell that
# they share is *owned* by the last of them.

from libc.math cimport INFINITY, NAN, nextafter
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t

from core.basics cimport parts
from core.bits cimport Divisor, divide
from core.buckets cimport Entry, Pile, push_on_heap, put
from core.interrupts cimport spend
from core.memory cimport Block
from graph.layout cimport Layout, Triple, coordinates_of
from kernels.sweep.squares cimport (
    SQUARE_SIDE, SQUARE_SIZE, UNSWEPT, Part, Visit, load_square_of_floats, load_square_of_shorts,
    write_squares_of_floats, write_squares_of_shorts,
)
from search.heuristic cimport Heuristic, estimate_at
from search.marks cimport BoardView
from search.query cimport Query
from search.state cimport Search

cdef enum:
    WRITTEN_AT_A_TIME = 1024  # squares
    NO_GOAL = -1

cdef struct Status:  # of a square
    int64_t loaded_in  # the number of the last search that loaded it
    double offer  # the least since its last visit, or infinity
    int32_t last_goal  # the number of the last goal that it owns, or NO_GOAL
    uint8_t is_seeded
    uint8_t has_no_links  # Once that is known, it holds for every search.

cdef struct Sweeping:  # starts zeroed
    Block status_memory
    Block goal_memory
    Pile heap  # An entry's cell is a square's row, and its note is the column.
    Pile loaded  # entries of the same kind
    int64_t number  # of this search
    Search* search
    Query* query
    BoardView board
    Visit visit
    Py_ssize_t item_size
    char* squares
    char* blank  # It stands for any square that is not loaded.
    Status* statuses
    Py_ssize_t pitch  # the cells from one square to the next
    Divisor per_square
    Py_ssize_t height  # in squares
    Py_ssize_t width
    Heuristic to_goals
    double steering  # what its estimate is multiplied by, which is 0 if there is none
    int32_t* earlier_goals  # for each goal, the number of the one before it in its square

cdef struct Place:  # of a cell
    Py_ssize_t row  # of the square that owns it
    Py_ssize_t col
    Py_ssize_t item  # within that


cdef inline bint has_floats(const Sweeping* sweeping) noexcept nogil:
    return sweeping.item_size == sizeof(double)


cdef inline bint has_square(const Sweeping* sweeping, size_t row, size_t col) noexcept nogil:
    return row < <size_t>sweeping.height and col < <size_t>sweeping.width


cdef inline char* square_at(
    const Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef Py_ssize_t at = row * sweeping.width + col
    if has_square(sweeping, row, col) and sweeping.statuses[at].loaded_in == sweeping.number:
        return sweeping.squares + at * SQUARE_SIZE * sweeping.item_size
    return sweeping.blank


cdef inline Py_ssize_t first_index(const Sweeping* sweeping, Entry square) noexcept nogil:
    cdef const Layout* layout = sweeping.query.layout
    return layout.origin + (square.cell * layout.width + square.note) * sweeping.pitch


cdef inline Part part_at(
    const Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col, Py_ssize_t count
) noexcept nogil:
    """Under so many loaded squares. It has neither cells nor a map."""
    cdef const Layout* layout = sweeping.query.layout
    cdef Py_ssize_t pitch = sweeping.pitch
    return Part(
        square_at(sweeping, row, col), NULL, NULL, NULL, 0,
        min(layout.rows - row * pitch, <Py_ssize_t>SQUARE_SIDE),
        min(layout.cols - col * pitch, (count - 1) * pitch + SQUARE_SIDE), pitch, 0, 0,
    )


cdef inline int load_part(const Sweeping* sweeping, Part* part) noexcept nogil:
    return load_square_of_floats(part) if has_floats(sweeping) else load_square_of_shorts(part)


cdef inline Status* ensure_square(
    Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col
) except NULL nogil:
    cdef Status* status = sweeping.statuses + row * sweeping.width + col
    cdef Part part
    if status.loaded_in != sweeping.number:
        status[0] = Status(sweeping.number, INFINITY, NO_GOAL, False, status.has_no_links)
        put(&sweeping.loaded, Entry(0, <int32_t>row, <int32_t>col))
        part = part_at(sweeping, row, col, 1)
        part.stride = sweeping.board.stride
        if sweeping.board.cells != NULL:
            part.cells = sweeping.board.cells + (row * part.stride + col) * sweeping.pitch
        load_part(sweeping, &part)
    return status


cdef inline Place place_of(const Sweeping* sweeping, Py_ssize_t index) noexcept nogil:
    cdef Triple at = coordinates_of(sweeping.query.layout, index)
    cdef Py_ssize_t row = min(divide(at.rows, sweeping.per_square), sweeping.height - 1)
    cdef Py_ssize_t col = min(divide(at.cols, sweeping.per_square), sweeping.width - 1)
    return Place(
        row, col, (at.rows - row * sweeping.pitch) * SQUARE_SIDE + at.cols - col * sweeping.pitch
    )


cdef inline double total_at(const Sweeping* sweeping, Place place) noexcept nogil:
    """It is NaN for a wall in a loaded square."""
    cdef const char* square = square_at(sweeping, place.row, place.col)
    if has_floats(sweeping):
        return (<const double*>square)[place.item]
    cdef int16_t total = (<const int16_t*>square)[place.item]
    return INFINITY if total == UNSWEPT else NAN if total < 0 else total


cdef inline double swept_label(void* keeper, Py_ssize_t index) noexcept nogil:
    """The total at any index of the grid, for the tracing of a path."""
    cdef const Sweeping* sweeping = <Sweeping*>keeper
    cdef const Layout* layout = sweeping.query.layout
    if index < layout.origin:
        return INFINITY
    cdef Triple at = coordinates_of(layout, index)
    if at.rows >= layout.rows or at.cols >= layout.cols:
        return INFINITY
    cdef double total = total_at(sweeping, place_of(sweeping, index))
    return total if total < INFINITY else INFINITY


cdef inline int offer(
    Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col, double total
) except -1 nogil:
    """Queue a square that would gain a total."""
    if total == INFINITY or not has_square(sweeping, row, col):
        return 0
    cdef Status* status = ensure_square(sweeping, row, col)
    cdef Triple corner = Triple(0, row * sweeping.pitch, col * sweeping.pitch)
    if total < status.offer:
        status.offer = total
        if sweeping.steering:
            total += sweeping.steering * estimate_at(&sweeping.to_goals, &corner)
        push_on_heap(&sweeping.heap, Entry(total, <int32_t>row, <int32_t>col))
    return 0


cdef inline int seed(Sweeping* sweeping, Py_ssize_t index, double total) except -1 nogil:
    """Lower a cell's total, for a start or a link. Without the grid, a start may be on a wall."""
    cdef Place place = place_of(sweeping, index)
    cdef Status* status = ensure_square(sweeping, place.row, place.col)
    cdef char* square = square_at(sweeping, place.row, place.col)
    if total >= total_at(sweeping, place) or (total >= UNSWEPT and not has_floats(sweeping)):
        return 0
    if has_floats(sweeping):
        (<double*>square)[place.item] = total
    else:
        (<int16_t*>square)[place.item] = <int16_t>total
    status.is_seeded = True
    return offer(sweeping, place.row, place.col, total)


cdef inline int write_part(Sweeping* sweeping, Part* part) except -1 nogil:
    """Write the totals in reach to any map that the part has, and note the furthest."""
    cdef Query* query = sweeping.query
    part.beyond, part.furthest = nextafter(query.limit, INFINITY), query.furthest
    if has_floats(sweeping):
        write_squares_of_floats(part)
    else:
        part.beyond = <int>min(query.limit, <double>UNSWEPT) + 1
        write_squares_of_shorts(part)
    query.furthest = part.furthest
    return spend(&sweeping.search.meter, part.rows * part.cols)


cdef inline int find_furthest(Sweeping* sweeping) except -1 nogil:
    cdef const Entry* loaded = <Entry*>sweeping.loaded.entries.data
    cdef Part part
    cdef size_t i
    for i in range(sweeping.loaded.count):
        part = part_at(sweeping, loaded[i].cell, loaded[i].note, 1)
        write_part(sweeping, &part)
    return 0


cdef inline int write_swept_map(
    Sweeping* sweeping, int32_t* out, double* float_out, Py_ssize_t stride
) except -1 nogil:
    cdef Py_ssize_t row, run, col, first, i
    cdef Part part
    for row in range(sweeping.height):
        for run in range(parts(sweeping.width, WRITTEN_AT_A_TIME)):
            col = run * WRITTEN_AT_A_TIME
            for i in range(col, min(col + WRITTEN_AT_A_TIME, sweeping.width)):
                ensure_square(sweeping, row, i)
            part, first = part_at(sweeping, row, col, WRITTEN_AT_A_TIME), row * stride + col
            part.stride = stride
            if out != NULL:
                part.out = out + first * sweeping.pitch
            else:
                part.float_out = float_out + first * sweeping.pitch
            write_part(sweeping, &part)
    return 0
