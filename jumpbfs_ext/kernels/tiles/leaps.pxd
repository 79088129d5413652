# Leaps of a whole tile's frontier at once, by shifts and masks.
#
# A TileLeap is the four leaps (±down, ±across). Shifting by whole bytes moves cells sideways, into
# the tile and its left and right neighbours. Shifting within each byte then moves those up and
# down. A tile is queued when its `incoming` stops being empty, so at most once a level.
#
#     left   tile   right        The knight's (±1, ±2) from S, near a tile's top left corner. Two
#     . * | . . . *    above     landings are in the tiles above. A byte shift of 2 puts S in the
#     ----+--------              columns of the stars, and a bit shift of 1 in their rows.
#     . . | . S . .
#     . * | . . . *

from libc.stdint cimport int32_t, uint64_t

from core.bits cimport in_each_byte
from core.ring cimport Pushes, push_if
from core.vectors cimport avx2_is_used

cdef extern from "kernels/tiles/leaps.h" nogil:
    ctypedef struct TileLeap:
        uint64_t shift_left[4]
        uint64_t shift_right[4]
        uint64_t top
        uint64_t bottom
        uint64_t down
        uint64_t wrap

    ctypedef struct Leaping:
        const TileLeap* leaps
        size_t leap_count
        const uint64_t* unseen
        uint64_t* incoming
        Py_ssize_t width

    size_t leap_with_avx2(const Leaping*, const int32_t*, const uint64_t*, size_t, int32_t*)

cdef enum:
    LONGEST_TILE_LEAP = 7
    SLOTS_A_TILE = 10  # nine tiles may be queued, and a vector store covers one slot more


cdef inline TileLeap tile_leap(int down, int across) noexcept nogil:
    cdef TileLeap leap
    leap.shift_left[:] = [64 - 8 * across, 8 * across, 64, 64]
    leap.shift_right[:] = [64, 8 * across, 64 - 8 * across, 64]
    leap.top, leap.bottom = in_each_byte(0xFF >> (8 - down)), in_each_byte(0xFF << (8 - down))
    leap.down, leap.wrap = down, 8 - down
    return leap


cdef inline void arrive(
    Pushes* pushes, const Leaping* to, Py_ssize_t tile, uint64_t cells
) noexcept nogil:
    cdef uint64_t before = to.incoming[tile]
    cells &= to.unseen[tile]
    to.incoming[tile] = before | cells
    push_if(pushes, tile, (cells & -<uint64_t>(before == 0)) != 0)


cdef inline void add_column(uint64_t* column, const TileLeap* leap, uint64_t cells) noexcept nogil:
    column[0] |= (cells & leap.top) << leap.wrap
    column[1] |= ((cells & ~leap.top) >> leap.down) | ((cells & ~leap.bottom) << leap.down)
    column[2] |= (cells & leap.bottom) >> leap.wrap


cdef inline size_t leap_portably(
    const Leaping* leaping, const int32_t* tiles, const uint64_t* frontiers, size_t count,
    int32_t* slots,
) noexcept nogil:
    cdef Leaping to = leaping[0]
    cdef Pushes pushes = Pushes(slots, 0)
    cdef uint64_t landings[3][3]  # by column and row
    cdef uint64_t cells, sideways
    cdef const TileLeap* leap
    cdef size_t i, j
    cdef int row, col
    for i in range(count):
        cells = frontiers[i]
        for col in range(3):
            for row in range(3):
                landings[col][row] = 0
        for j in range(to.leap_count):
            leap = to.leaps + j
            sideways = leap.shift_left[1]
            add_column(landings[1], leap, (cells << sideways) | (cells >> sideways))
            if sideways:
                add_column(landings[0], leap, cells << (64 - sideways))
                add_column(landings[2], leap, cells >> (64 - sideways))
        for row in range(3):
            for col in range(3):
                arrive(&pushes, &to, tiles[i] + (row - 1) * to.width + col - 1, landings[col][row])
    return pushes.count


cdef inline size_t leap_tiles(
    const Leaping* to, const int32_t* tiles, const uint64_t* frontiers, size_t count, int32_t* slots
) noexcept nogil:
    """Returns how many tiles were queued in `slots`, which has SLOTS_A_TILE for each given."""
    if avx2_is_used:
        return leap_with_avx2(to, tiles, frontiers, count, slots)
    return leap_portably(to, tiles, frontiers, count, slots)
