# A board as 8x8 tiles of one bit a cell, and the way from there back to a distance map.
#
# Bit 8 * c + r is the cell in column c and row r, so that a row of eight board bytes is moved in
# or out by one shift. That needs a little-endian machine.
#
#          column 0   1   2 ...  7
#     row 0     bit 0   8  16 ... 56       Each byte of the word is a column.
#     row 1         1   9  17 ... 57
#
# Invariant: a frame of tiles with no unseen cell surrounds the board's, so all eight neighbours
# of a board tile exist; and no bit beyond the board's edge is ever unseen, so none is reached.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from core.basics cimport count_bits, lowest_bit, parts, rarely
from core.bits cimport in_each_byte
from core.interrupts cimport Meter, fill, spend
from core.memory cimport Block, reserve
from core.ring cimport Ring
from search.marks cimport BoardView
from search.query cimport Query

cdef extern from "kernels/tiles/ages.h" nogil:
    const uint64_t PLANES_OF_AGE[16][4]

cdef enum:
    PLANES = 4
    OLDEST_AGE = (1 << PLANES) - 1

# Scattered stores to the map would cost more than the search. So a tile logs each cell's age, its
# level less `base`, one bit to a plane, and the map is written in one sweep at the end.
cdef struct Log:
    uint64_t planes[PLANES]  # age 0 is a cell not reached
    int32_t base
    bint written  # a cell came too late for the planes, so the tile is in the map already

cdef struct TileScratch:  # starts zeroed
    Ring ring
    Block words
    Block logs
    Block goals

cdef struct Tiling:
    uint64_t* unseen  # a word for each tile
    uint64_t* incoming  # the cells landed on: `count` words for even levels, then for odd ones
    Log* logs  # NULL when no map is wanted
    Py_ssize_t width  # in tiles, with one of the frame
    Py_ssize_t count


cdef inline Py_ssize_t tile_at(const Tiling* tiling, size_t row, size_t col) noexcept nogil:
    return (row // 8 + 1) * tiling.width + col // 8 + 1


cdef inline uint64_t bit_at(size_t row, size_t col) noexcept nogil:
    return 1ULL << (col % 8 * 8 + row % 8)


cdef inline uint64_t empty_cells(
    const uint8_t* cells, Py_ssize_t stride, Py_ssize_t height, Py_ssize_t breadth
) noexcept nogil:
    cdef uint64_t blocked = 0, word
    cdef Py_ssize_t r
    for r in range(height):
        word = 0
        memcpy(&word, cells + r * stride, breadth)
        # Of the five values, only WALL and PIECE have unequal low bits.
        blocked |= ((word ^ (word >> 1)) & in_each_byte(1)) << r
    return ~blocked


cdef inline Py_ssize_t load_tiles(
    Tiling* tiling, TileScratch* scratch, Meter* meter, const Query* query, BoardView board
) except -1 nogil:
    """Returns the number of empty cells."""
    cdef Py_ssize_t rows = query.layout.rows, cols = query.layout.cols
    cdef Py_ssize_t row, col, height, breadth, empty = 0
    cdef const uint8_t* corner
    cdef uint64_t unseen
    tiling.width = parts(cols, 8) + 1
    tiling.count = (parts(rows, 8) + 2) * tiling.width + 2  # a vector covers one more
    cdef size_t size = 3 * tiling.count * sizeof(uint64_t)
    tiling.unseen = <uint64_t*>reserve(&scratch.words, size)
    tiling.incoming = tiling.unseen + tiling.count
    fill(meter, tiling.unseen, 0, size)
    tiling.logs = NULL
    if query.out != NULL:
        tiling.logs = <Log*>reserve(&scratch.logs, tiling.count * sizeof(Log))
        fill(meter, tiling.logs, 0, tiling.count * sizeof(Log))
    for row in range(0, rows, 8):
        height = min(rows - row, 8)
        for col in range(0, cols, 8):
            breadth = min(cols - col, 8)
            unseen = in_each_byte((1 << height) - 1) >> (64 - 8 * breadth)
            if board.cells != NULL:
                corner = board.cells + row * board.stride + col
                if height == breadth == 8:  # constants let the compiler unroll
                    unseen = empty_cells(corner, board.stride, 8, 8)
                else:
                    unseen &= empty_cells(corner, board.stride, height, breadth)
            tiling.unseen[tile_at(tiling, row, col)] = unseen
            empty += count_bits(unseen)
            spend(meter, 64)
    return empty


cdef inline void write_cells(
    const Log* log, int32_t* out, Py_ssize_t cols, Py_ssize_t height, Py_ssize_t breadth
) noexcept nogil:
    cdef uint64_t words[8]
    cdef int32_t levels[64]
    cdef const uint8_t* ages = <const uint8_t*>words
    cdef int32_t base = log.base
    cdef Py_ssize_t r, plane, i
    for r in range(8):
        words[r] = 0
        for plane in range(PLANES):
            words[r] |= ((log.planes[plane] >> r) & in_each_byte(1)) << plane
    for i in range(64):
        levels[i] = (base + ages[i]) | -<int32_t>(ages[i] == 0)
    for r in range(height):
        memcpy(out + r * cols, levels + 8 * r, breadth * sizeof(int32_t))


cdef inline void write_tile(
    const Log* log, const Query* query, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef int32_t* corner = query.out + row * query.layout.cols + col
    cdef Py_ssize_t height = min(query.layout.rows - row, 8)
    cdef Py_ssize_t breadth = min(query.layout.cols - col, 8)
    if height == breadth == 8:
        write_cells(log, corner, query.layout.cols, 8, 8)
    else:
        write_cells(log, corner, query.layout.cols, height, breadth)


cdef inline void write_latecomers(
    Log* log, const Query* query, int32_t tile, int32_t width, uint64_t cells, int32_t level
) noexcept nogil:
    cdef Py_ssize_t row = (tile // width - 1) * 8, col = (tile % width - 1) * 8
    cdef int bit
    if not log.written:
        write_tile(log, query, row, col)
        log.written = True
    while cells:
        bit = lowest_bit(cells)
        query.out[(row + bit % 8) * query.layout.cols + col + bit // 8] = level
        cells &= cells - 1


cdef inline void log_cells(
    const Tiling* tiling, const Query* query, Py_ssize_t tile, uint64_t cells, int32_t level
) noexcept nogil:
    cdef Log* log = tiling.logs + tile
    cdef size_t age
    cdef int plane
    # A tile's first cells have age 1, so plane 0 is empty only before them.
    log.base ^= (log.base ^ (level - 1)) & -<int32_t>(log.planes[0] == 0)
    age = level - log.base
    if rarely(age > OLDEST_AGE):
        write_latecomers(log, query, <int32_t>tile, <int32_t>tiling.width, cells, level)
        return
    for plane in range(PLANES):
        log.planes[plane] |= cells & PLANES_OF_AGE[age][plane]


cdef inline int write_map(const Tiling* tiling, Meter* meter, const Query* query) except -1 nogil:
    cdef Py_ssize_t row, col
    cdef const Log* log
    for row in range(0, query.layout.rows, 8):
        for col in range(0, query.layout.cols, 8):
            log = tiling.logs + tile_at(tiling, row, col)
            if not log.written:
                write_tile(log, query, row, col)
            spend(meter, 64)
    return 0
