# A board as squares, each loaded when it is first needed, so that the work follows the search.

from libc.stdint cimport int32_t, int64_t, uint16_t

from core.basics cimport parts
from core.buckets cimport Pile
from core.interrupts cimport spend
from core.memory cimport Block
from core.vectors cimport avx2_is_used
from kernels.sweep.squares cimport SQUARE_SIDE, UNSWEPT, Part, Square, load_square, write_squares
from search.boxes cimport Boxes
from search.marks cimport BoardView
from search.query cimport Query
from search.state cimport Search

cdef enum:
    WRITTEN_AT_A_TIME = 1024  # squares
    # The plain search takes about as long over a square as this many passes do, with AVX2 or not.
    PASSES_A_SQUARE = 32
    PORTABLE_PASSES_A_SQUARE = 8
    SPARE_PASSES = 200
    NO_GOAL = -1

cdef struct Status:  # of a square
    int64_t loaded_in  # the number of the last search that loaded it
    uint16_t offer  # the least since its last visit, or UNSWEPT
    int32_t last_goal  # the number of the last goal in it, or NO_GOAL

cdef struct Sweeping:  # starts zeroed
    Block square_memory
    Block status_memory
    Block goal_memory
    Pile heap  # An entry's cell is a square's row, and its note is the column.
    int64_t number  # of this search
    Search* search
    Query* query
    BoardView board
    Square* squares
    Status* statuses
    Py_ssize_t height  # in squares
    Py_ssize_t width
    Py_ssize_t spare_passes
    Boxes goals
    int32_t* earlier_goals  # for each goal, the number of the one before it in its square
    uint16_t last_level
    uint16_t unknown_edge[SQUARE_SIDE]


cdef inline bint has_square(const Sweeping* sweeping, size_t row, size_t col) noexcept nogil:
    return row < <size_t>sweeping.height and col < <size_t>sweeping.width


cdef inline Square* loaded_square(
    const Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    """NULL if the square is off the board, or this search has not loaded it."""
    cdef Py_ssize_t at = row * sweeping.width + col
    if has_square(sweeping, row, col) and sweeping.statuses[at].loaded_in == sweeping.number:
        return sweeping.squares + at
    return NULL


cdef inline Part part_at(
    const Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col, Py_ssize_t count
) noexcept nogil:
    cdef const Query* query = sweeping.query
    cdef Py_ssize_t cols = query.layout.cols, stride = sweeping.board.stride
    cdef Part part = Part(
        sweeping.squares + row * sweeping.width + col, NULL, NULL, stride, cols,
        min(query.layout.rows - row * SQUARE_SIDE, <Py_ssize_t>SQUARE_SIDE),
        min(cols - col * SQUARE_SIDE, count * SQUARE_SIDE), sweeping.last_level,
    )
    if sweeping.board.cells != NULL:
        part.cells = sweeping.board.cells + (row * stride + col) * SQUARE_SIDE
    if query.out != NULL:
        part.out = query.out + (row * cols + col) * SQUARE_SIDE
    return part


cdef inline Square* ensure_square(
    Sweeping* sweeping, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef Py_ssize_t at = row * sweeping.width + col
    cdef Part part
    if sweeping.statuses[at].loaded_in != sweeping.number:
        sweeping.statuses[at] = Status(sweeping.number, UNSWEPT, NO_GOAL)
        sweeping.spare_passes += PASSES_A_SQUARE if avx2_is_used else PORTABLE_PASSES_A_SQUARE
        part = part_at(sweeping, row, col, 1)
        load_square(&part)
    return sweeping.squares + at


cdef inline uint16_t* level_at(Sweeping* sweeping, size_t row, size_t col) noexcept nogil:
    cdef Square* square = ensure_square(sweeping, row // SQUARE_SIDE, col // SQUARE_SIDE)
    return &square.rows[row % SQUARE_SIDE][col % SQUARE_SIDE]


cdef inline int write_swept_map(Sweeping* sweeping) except -1 nogil:
    cdef Py_ssize_t row, run, col, i
    cdef Part part
    for row in range(sweeping.height):
        for run in range(parts(sweeping.width, WRITTEN_AT_A_TIME)):
            col = run * WRITTEN_AT_A_TIME
            for i in range(col, min(col + WRITTEN_AT_A_TIME, sweeping.width)):
                ensure_square(sweeping, row, i)
            part = part_at(sweeping, row, col, WRITTEN_AT_A_TIME)
            write_squares(&part)
            spend(&sweeping.search.meter, part.rows * part.cols)
    return 0
