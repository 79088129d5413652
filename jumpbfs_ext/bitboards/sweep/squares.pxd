# A board as 16x16 squares of 16-bit levels, and the sweeps that settle one square.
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
# Invariant: a frame of squares that are all wall surrounds the board's, and every cell beyond the
# board's edge is a wall. Every loop along a row is plain, so that the compiler vectorises it.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t
from libc.string cimport memcpy

cdef extern from "bitboards/sweep/twins.h" nogil:
    void transpose_with_avx2(int16_t* to, const int16_t* rows)
    int load_band_with_avx2(void* band)
    int settle_square_with_avx2(void* visit)
    int write_band_with_avx2(void* band)

cdef enum:
    SQUARE_SIDE = 16
    # A signed minimum keeps a wall, and an unsigned one keeps it from passing anything on.
    SOLID = -1
    UNSWEPT = 0x7FFF

cdef struct Square:
    int16_t rows[SQUARE_SIDE][SQUARE_SIDE]
    int16_t first_col[SQUARE_SIDE]
    int16_t last_col[SQUARE_SIDE]

cdef struct Band:  # the part of the board under some squares in a row
    Square* squares
    const uint8_t* cells  # NULL is an empty board
    int32_t* out
    Py_ssize_t stride  # from one row of the board to the next
    Py_ssize_t rows
    Py_ssize_t cols
    int16_t last_level

cdef struct Visit:
    Square* square
    Py_ssize_t width  # in squares, with one of the frame
    # The least level that each neighbour would gain, or UNSWEPT.
    int16_t offer_above
    int16_t offer_below
    int16_t offer_left
    int16_t offer_right


cdef inline int16_t passed_on(int16_t level) noexcept nogil:
    return min(<uint16_t>level, <uint16_t>(UNSWEPT - 1)) + 1


cdef inline void load_row(int16_t* row, const uint8_t* cells) noexcept nogil:
    cdef uint8_t copy[SQUARE_SIDE]
    cdef int16_t cell
    cdef int col
    memcpy(copy, cells, SQUARE_SIDE)
    for col in range(SQUARE_SIDE):
        cell = copy[col]  # Only WALL and PIECE have unequal low bits.
        row[col] = UNSWEPT | -((cell ^ (cell >> 1)) & 1)


cdef inline int load_band "load_band"(void* job, int _is_twin) noexcept nogil:
    cdef Band band = (<Band*>job)[0]
    cdef Square* square = band.squares
    cdef uint8_t edge[SQUARE_SIDE]
    cdef Py_ssize_t left, row, col
    for left in range(0, band.cols, 16):
        for row in range(SQUARE_SIDE):
            if row < band.rows and left + SQUARE_SIDE <= band.cols and band.cells != NULL:
                load_row(square.rows[row], band.cells + row * band.stride + left)
                continue
            for col in range(SQUARE_SIDE):
                edge[col] = row >= band.rows or left + col >= band.cols
            if row < band.rows and band.cells != NULL:
                memcpy(edge, band.cells + row * band.stride + left, band.cols - left)
            load_row(square.rows[row], edge)
        for row in range(SQUARE_SIDE):  # Until the square is visited, its walls here are not known.
            square.first_col[row] = square.last_col[row] = UNSWEPT
        square += 1
    return 0


cdef inline bint sweep(int16_t* rows, const int16_t* above, const int16_t* below) noexcept nogil:
    """Returns whether any level fell."""
    cdef int16_t down[SQUARE_SIDE]
    cdef int16_t up[SQUARE_SIDE]
    cdef int16_t gains[SQUARE_SIDE]
    cdef int16_t* top
    cdef int16_t* bottom
    cdef int16_t gain = 0
    cdef int row, col
    for col in range(SQUARE_SIDE):
        down[col], up[col], gains[col] = above[col], below[col], 0
    for row in range(SQUARE_SIDE):  # The two run side by side, since neither needs the other.
        top, bottom = rows + SQUARE_SIDE * row, rows + SQUARE_SIDE * (SQUARE_SIDE - 1 - row)
        for col in range(SQUARE_SIDE):
            down[col] = min(top[col], passed_on(down[col]))
            gains[col] |= down[col] ^ top[col]
            top[col] = down[col]
        for col in range(SQUARE_SIDE):
            up[col] = min(bottom[col], passed_on(up[col]))
            gains[col] |= up[col] ^ bottom[col]
            bottom[col] = up[col]
    for col in range(SQUARE_SIDE):
        gain |= gains[col]
    return gain != 0


cdef inline void transpose(int16_t* to, const int16_t* rows, bint with_avx2) noexcept nogil:
    cdef int row, col
    if with_avx2:
        transpose_with_avx2(to, rows)
        return
    for row in range(SQUARE_SIDE):
        for col in range(SQUARE_SIDE):
            to[SQUARE_SIDE * row + col] = rows[SQUARE_SIDE * col + row]


cdef inline int16_t least_offer(const int16_t* edge, const int16_t* across) noexcept nogil:
    """The least level that would fall on the other side of an edge, or UNSWEPT."""
    cdef uint16_t least = UNSWEPT, offer
    cdef int i
    for i in range(SQUARE_SIDE):
        offer = passed_on(edge[i]) | -<int16_t>(passed_on(edge[i]) >= across[i])
        least = offer if offer < least else least
    return least


cdef inline int settle_square "settle_square"(void* job, int is_twin) noexcept nogil:
    """Returns the number of passes."""
    cdef Visit* visit = <Visit*>job
    cdef Square* square = visit.square
    cdef const int16_t* above = (square - visit.width).rows[SQUARE_SIDE - 1]
    cdef const int16_t* below = (square + visit.width).rows[0]
    cdef const int16_t* left = (square - 1).last_col
    cdef const int16_t* right = (square + 1).first_col
    cdef int16_t* rows = <int16_t*>square.rows
    cdef int16_t cols[SQUARE_SIDE][SQUARE_SIDE]
    cdef int passes = 1
    sweep(rows, above, below)
    while True:
        transpose(<int16_t*>cols, rows, is_twin)
        passes += 1
        if not sweep(<int16_t*>cols, left, right):
            break
        transpose(rows, <int16_t*>cols, is_twin)
        passes += 1
        if not sweep(rows, above, below):
            break
    memcpy(square.first_col, cols[0], sizeof(square.first_col))
    memcpy(square.last_col, cols[SQUARE_SIDE - 1], sizeof(square.last_col))
    visit.offer_above = least_offer(square.rows[0], above)
    visit.offer_below = least_offer(square.rows[SQUARE_SIDE - 1], below)
    visit.offer_left = least_offer(square.first_col, left)
    visit.offer_right = least_offer(square.last_col, right)
    return passes


cdef inline int write_band "write_band"(void* job, int _is_twin) noexcept nogil:
    """Returns whether some level came to the end of what 16 bits hold."""
    cdef Band band = (<Band*>job)[0]
    cdef int32_t levels[SQUARE_SIDE]
    cdef int16_t at_end[SQUARE_SIDE]
    cdef const int16_t* swept
    cdef int32_t* out
    cdef Py_ssize_t left, row, col
    cdef bint is_full = False
    for col in range(SQUARE_SIDE):
        at_end[col] = 0
    for row in range(band.rows):
        for left in range(0, band.cols, 16):
            swept = band.squares[<size_t>left // SQUARE_SIDE].rows[row]
            out = band.out + row * band.stride + left
            for col in range(SQUARE_SIDE):
                at_end[col] |= swept[col] == UNSWEPT - 1
                levels[col] = <int16_t>(swept[col] | -(swept[col] > band.last_level))
            if left + SQUARE_SIDE <= band.cols:
                memcpy(out, levels, sizeof(levels))
            else:
                memcpy(out, levels, (band.cols - left) * sizeof(int32_t))
    for col in range(SQUARE_SIDE):
        is_full |= at_end[col]
    return is_full
