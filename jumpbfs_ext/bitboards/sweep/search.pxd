# The kernel for maps under `step` on open boards: squares are swept, the nearest first.
#
# A square is visited again whenever a neighbour has a lower level to offer it. Where routes wind,
# that takes more work than the plain search does, so this keeps count and gives way.

from libc.stdint cimport int16_t, int32_t

from bitboards.sweep.squares cimport (
    SQUARE_SIDE, UNSWEPT, Band, Square, Visit, load_band, load_band_with_avx2, settle_square,
    settle_square_with_avx2, write_band, write_band_with_avx2,
)
from core.basics cimport parts
from core.buckets cimport Entry, Pile, put, sift_up, take_least
from core.interrupts cimport fill, spend
from core.memory cimport reserve, reserve_zeroed
from core.vectors cimport uses_avx2
from graph.graph cimport Graph, is_bare
from graph.layout cimport Layout, count_leaps
from search.query cimport Query, last_level
from search.state cimport BITBOARD, BITBOARD_LOGS, Search

cdef enum:
    BAND_SQUARES = 1024  # the most that are loaded or written between reports of work
    # The plain search takes about as long over a square as this many passes do.
    PASSES_A_SQUARE = 16
    SPARE_PASSES = 200

cdef struct Status:  # of a square; starts zeroed
    int16_t lead  # UNSWEPT less the key that it is queued under, or 0 if it is not queued
    int16_t was_visited

cdef struct Sweeping:
    Square* squares
    Status* statuses
    Pile* heap
    Py_ssize_t width  # in squares, with one of the frame
    int16_t last_level


cdef inline bint can_use_sweep(const Graph* graph) noexcept nogil:
    cdef const Layout* layout = &graph.layout
    return (
        is_bare(graph) and not layout.probe_count and layout.leap_count == 4
        and count_leaps(layout, 0, 1) and count_leaps(layout, 0, -1)
        and count_leaps(layout, 1, 0) and count_leaps(layout, -1, 0)
    )


cdef inline Py_ssize_t square_at(const Sweeping* sweeping, size_t row, size_t col) noexcept nogil:
    return (row // SQUARE_SIDE + 1) * sweeping.width + col // SQUARE_SIDE + 1


cdef inline int each_band(
    Search* search, const Query* query, const Sweeping* sweeping, bint writes
) except -1 nogil:
    """Load the board or write the map. Returns whether a level was too great to be written."""
    cdef Py_ssize_t rows = query.layout.rows, cols = query.layout.cols, down, across, row, col
    cdef bint is_full = False
    cdef Band band = Band(NULL, NULL, NULL, cols, 0, 0, sweeping.last_level)
    for down in range(parts(rows, SQUARE_SIDE)):
        for across in range(parts(cols, BAND_SQUARES * SQUARE_SIDE)):
            row, col = down * SQUARE_SIDE, across * BAND_SQUARES * SQUARE_SIDE
            band.squares = sweeping.squares + square_at(sweeping, row, col)
            band.out = query.out + row * cols + col
            if query.cells != NULL:
                band.cells = query.cells + row * cols + col
            band.rows = min(rows - row, <Py_ssize_t>SQUARE_SIDE)
            band.cols = min(cols - col, <Py_ssize_t>(BAND_SQUARES * SQUARE_SIDE))
            if writes:
                is_full |= write_band_with_avx2(&band) if uses_avx2() else write_band(&band, False)
            elif uses_avx2():
                load_band_with_avx2(&band)
            else:
                load_band(&band, False)
            spend(&search.meter, band.rows * band.cols)
    return is_full


cdef inline int lay_out_squares(
    Sweeping* sweeping, Search* search, const Query* query
) except -1 nogil:
    cdef Py_ssize_t width = parts(query.layout.cols, SQUARE_SIDE) + 1, row
    cdef Py_ssize_t height = parts(query.layout.rows, SQUARE_SIDE) + 2, count = width * height
    cdef Square* squares = <Square*>reserve(&search.blocks[BITBOARD], count * sizeof(Square))
    sweeping.squares, sweeping.width = squares, width
    sweeping.statuses = <Status*>reserve_zeroed(
        &search.blocks[BITBOARD_LOGS], count * sizeof(Status)
    )
    sweeping.heap, search.buckets.due.count = &search.buckets.due, 0
    sweeping.last_level = min(last_level(query), UNSWEPT - 1)
    fill(&search.meter, squares, 0xFF, width * sizeof(Square))  # All bits set is SOLID.
    fill(&search.meter, squares + count - width, 0xFF, width * sizeof(Square))
    for row in range(1, height - 1):
        fill(&search.meter, squares + row * width, 0xFF, sizeof(Square))
    return each_band(search, query, sweeping, False)


cdef inline int offer(const Sweeping* sweeping, Py_ssize_t square, int16_t level) except -1 nogil:
    if level <= sweeping.last_level and UNSWEPT - level > sweeping.statuses[square].lead:
        sweeping.statuses[square].lead = UNSWEPT - level
        put(sweeping.heap, Entry(level, <int32_t>square, 0))
        sift_up(<Entry*>sweeping.heap.entries.data, sweeping.heap.count - 1)
    return 0


cdef inline int search_squares(Search* search, const Query* query) except -1 nogil:
    """Write the whole map, or return False."""
    cdef Py_ssize_t spare = SPARE_PASSES, i, square, passes
    cdef size_t row, col
    cdef Sweeping sweeping
    cdef Status* status
    cdef Visit visit
    lay_out_squares(&sweeping, search, query)
    for i in range(query.start_count):
        row, col = query.starts[i] // query.layout.cols, query.starts[i] % query.layout.cols
        square = square_at(&sweeping, row, col)
        sweeping.squares[square].rows[row % SQUARE_SIDE][col % SQUARE_SIDE] = 0
        offer(&sweeping, square, 0)
        spend(&search.meter, 8)
    visit.width = sweeping.width
    while sweeping.heap.count:
        square = take_least(sweeping.heap).cell
        status, visit.square = sweeping.statuses + square, sweeping.squares + square
        if not status.lead:  # It was visited under a lower key.
            continue
        passes = settle_square_with_avx2(&visit) if uses_avx2() else settle_square(&visit, False)
        spare += PASSES_A_SQUARE * (not status.was_visited) - passes
        if spare < 0 and search.may_give_way:
            return False
        status[0] = Status(0, True)
        offer(&sweeping, square - sweeping.width, visit.offer_above)
        offer(&sweeping, square + sweeping.width, visit.offer_below)
        offer(&sweeping, square - 1, visit.offer_left)
        offer(&sweeping, square + 1, visit.offer_right)
        spend(&search.meter, passes * SQUARE_SIDE)
    return not each_band(search, query, &sweeping, True)
