# A 16x16 square of the board as 16-bit levels, and the sweeps that settle it.
#
# A sweep carries levels down all sixteen columns at once, adding one at each row, and another
# carries them up. The square is then transposed, to do the same along its rows. That is repeated
# until nothing changes, which takes one pass for each turn in the routes through the square.
#
#     5 4 5 6      the edge of the square above
#     . . # .      6 5 # 7      6 5 # 7
#     . . . .  ->  7 6 . 8  ->  7 6 7 8
#                  down, up     across
#
# Invariant: every cell of a square that lies beyond the board's edge is SOLID.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from core.basics cimport EMPTY, WALL
from core.lanes cimport (
    Lanes, blocked_bits, differ, either, has_any, least_lane, load, minus, plus, signed_min, splat,
    store, store_wide, unsigned_min, where_equal, where_less, without,
)

cdef extern from "kernels/sweep/twins.h" nogil:
    void transpose_with_avx2(uint16_t* to, const uint16_t* rows)
    int load_square_with_avx2(void* part)
    int settle_square_with_avx2(void* visit)
    int write_squares_with_avx2(void* part)

cdef enum:
    SQUARE_SIDE = 16
    # As a signed number a wall is -1, which no level replaces. Unsigned, it is too far to pass on.
    SOLID = 0xFFFF
    UNSWEPT = 0x7FFF
    DEEPEST_EDGE = 0x7E00  # A route that enters a square at a higher level might pass UNSWEPT.

cdef struct Square:
    uint16_t rows[SQUARE_SIDE][SQUARE_SIDE]
    uint16_t first_col[SQUARE_SIDE]
    uint16_t last_col[SQUARE_SIDE]

cdef struct Part:  # of the board or the map, under one square or several in a row
    Square* squares
    const uint8_t* cells  # NULL is an empty board
    int32_t* out
    Py_ssize_t stride  # from one row of the board to the next
    Py_ssize_t rows
    Py_ssize_t cols
    uint16_t last_level

cdef struct Side:  # of a square that is being visited
    const uint16_t* beyond  # the neighbour's levels along it
    uint16_t offer  # the least level that the neighbour would gain, or at least UNSWEPT

cdef struct Visit:
    Square* square
    Side above
    Side below
    Side left
    Side right
    bint is_too_deep


cdef inline void pass_on(Lanes* levels) noexcept nogil:
    levels[0] = plus(unsigned_min(levels[0], splat(UNSWEPT - 1)), splat(1))


cdef inline int load_square "load_square"(void* job, int _is_twin) noexcept nogil:
    cdef Part part = (<Part*>job)[0]
    cdef uint8_t copy[SQUARE_SIDE][SQUARE_SIDE]
    cdef Py_ssize_t row
    if part.cells == NULL or min(part.rows, part.cols) < SQUARE_SIDE:
        memset(copy, WALL, sizeof(copy))
        for row in range(part.rows):
            if part.cells == NULL:
                memset(copy[row], EMPTY, part.cols)
            else:
                memcpy(copy[row], part.cells + row * part.stride, part.cols)
        part.cells, part.stride = <uint8_t*>copy, SQUARE_SIDE
    for row in range(SQUARE_SIDE):
        store(
            part.squares.rows[row],
            either(splat(UNSWEPT), minus(splat(0), blocked_bits(part.cells + row * part.stride))),
        )
    store(part.squares.first_col, splat(UNSWEPT))  # The first visit finds the walls among these.
    store(part.squares.last_col, splat(UNSWEPT))
    return 0


cdef inline bint sweep(uint16_t* rows, const Side* first, const Side* last) noexcept nogil:
    """Returns whether any level fell. Down and up run side by side, as neither needs the other."""
    cdef Lanes down = load(first.beyond), up = load(last.beyond), gains = splat(0), old
    cdef int row
    for row in range(SQUARE_SIDE):
        old = load(rows + SQUARE_SIDE * row)
        pass_on(&down)
        down = signed_min(old, down)
        store(rows + SQUARE_SIDE * row, down)
        gains = either(gains, differ(old, down))
        old = load(rows + SQUARE_SIDE * (SQUARE_SIDE - 1 - row))
        pass_on(&up)
        up = signed_min(old, up)
        store(rows + SQUARE_SIDE * (SQUARE_SIDE - 1 - row), up)
        gains = either(gains, differ(old, up))
    return has_any(gains)


cdef inline void transpose(uint16_t* to, const uint16_t* rows, bint with_avx2) noexcept nogil:
    cdef int row, col
    if with_avx2:
        transpose_with_avx2(to, rows)
        return
    for row in range(SQUARE_SIDE):
        for col in range(SQUARE_SIDE):
            to[SQUARE_SIDE * row + col] = rows[SQUARE_SIDE * col + row]


cdef inline bint make_offer(Side* side, const uint16_t* edge) noexcept nogil:
    """Returns whether a level on the edge is too deep."""
    cdef Lanes levels = load(edge), offers = levels
    pass_on(&offers)
    cdef Lanes is_useless = differ(where_less(offers, load(side.beyond)), splat(0xFFFF))
    side.offer = least_lane(either(offers, is_useless))
    cdef Lanes is_deep = where_less(splat(DEEPEST_EDGE), levels)
    return has_any(without(is_deep, where_equal(levels, splat(UNSWEPT))))


cdef inline int settle_square "settle_square"(void* job, int is_twin) noexcept nogil:
    """Returns the number of passes."""
    cdef Visit* visit = <Visit*>job
    cdef Square* square = visit.square
    cdef uint16_t* rows = <uint16_t*>square.rows
    cdef uint16_t cols[SQUARE_SIDE][SQUARE_SIDE]
    cdef int passes = 1
    sweep(rows, &visit.above, &visit.below)
    while True:
        transpose(<uint16_t*>cols, rows, is_twin)
        passes += 1
        if not sweep(<uint16_t*>cols, &visit.left, &visit.right):
            break
        transpose(rows, <uint16_t*>cols, is_twin)
        passes += 1
        if not sweep(rows, &visit.above, &visit.below):
            break
    store(square.first_col, load(cols[0]))
    store(square.last_col, load(cols[SQUARE_SIDE - 1]))
    visit.is_too_deep = make_offer(&visit.above, square.rows[0])
    visit.is_too_deep |= make_offer(&visit.below, square.rows[SQUARE_SIDE - 1])
    visit.is_too_deep |= make_offer(&visit.left, square.first_col)
    visit.is_too_deep |= make_offer(&visit.right, square.last_col)
    return passes


cdef inline int write_squares "write_squares"(void* job, int _is_twin) noexcept nogil:
    cdef Part part = (<Part*>job)[0]
    cdef Py_ssize_t whole = part.cols // SQUARE_SIDE, row, i
    cdef int32_t last[SQUARE_SIDE]
    cdef int32_t* out
    cdef Lanes levels
    for row in range(part.rows):
        out = part.out + row * part.stride
        for i in range(whole + (part.cols % SQUARE_SIDE != 0)):
            levels = load(part.squares[i].rows[row])
            levels = either(levels, where_less(splat(part.last_level), levels))
            store_wide(out + i * SQUARE_SIDE if i < whole else &last[0], levels)
        memcpy(out + whole * SQUARE_SIDE, last, part.cols % SQUARE_SIDE * sizeof(int32_t))
    return 0
