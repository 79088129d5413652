# The kernel for the rook, the bishop and the queen: 64 cells of a row slide at once.
#
# A level takes one pass down the board and one up. Each carries three words of *rays* from row to
# row: straight on, to the left and to the right. Rays along a row spread within its words.
#
#     S . . .      The rays from S, going down.
#     | \ . .      A ray goes on only over unseen cells. At a cell of an earlier level it may stop,
#     | . \ .      since that cell's own ray has gone at least as far.
#
# Invariant: each row has a spare word on both sides, the board has a spare row above and below, and
# no bit beyond the board's edge is ever set.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from core.basics cimport count_bits, lowest_bit, parts
from core.bit_rows cimport pack_cells
from core.bits cimport divide
from core.interrupts cimport Meter, fill, spend
from core.memory cimport Block, reserve
from graph.layout cimport Layout, Triple
from search.marks cimport BoardView
from search.query cimport Query, has_found_goal, last_level

cdef enum:
    FREE_PASSES = 8  # over the whole board, before it must show that it pays
    WORDS_A_CELL = 4  # A level takes about as long over so many as the plain search does over one.

cdef struct Rays:
    uint64_t* unseen
    uint64_t* front  # the last level
    uint64_t* found  # the next
    uint64_t* carried  # three rows of rays, for each of two rows of the board
    Py_ssize_t words  # in a row, without the spare one
    Py_ssize_t width
    Py_ssize_t top  # No row of the front is outside these two.
    Py_ssize_t bottom
    uint64_t has_ride[3][3]  # all bits set or none, by the offset's two parts plus 1


cdef inline int load_rays(
    Rays* rays, Block* memory, Meter* meter, const Query* query, BoardView board
) except -1 nogil:
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t cols = layout.cols, row, col, i
    cdef Triple offset
    rays.words, rays.width = parts(cols, 64), parts(cols, 64) + 1
    cdef Py_ssize_t size = (layout.rows + 2) * rays.width + 1
    cdef uint64_t* base = <uint64_t*>reserve(memory, 8 * (3 * size + 6 * rays.width + 1))
    fill(meter, base, 0, 8 * 3 * size)
    rays.unseen = base + rays.width + 1
    rays.front, rays.found = rays.unseen + size, rays.unseen + 2 * size
    rays.carried = base + 3 * size + 1
    for row in range(layout.rows):
        base = rays.unseen + row * rays.width
        if board.cells != NULL:
            pack_cells(meter, <uint8_t*>base, board.cells + row * board.stride, cols)
        else:
            fill(meter, base, 0xFF, 8 * rays.words)
            base[rays.words - 1] >>= 64 * rays.words - cols
    memset(rays.has_ride, 0, sizeof(rays.has_ride))
    for i in range(layout.ride_count):
        offset = layout.rides[i].offset
        rays.has_ride[offset.rows + 1][offset.cols + 1] = ~0ULL
    rays.top, rays.bottom = layout.rows, -1
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        rays.found[row * rays.width + (col >> 6)] |= 1ULL << (col & 63)
        rays.top, rays.bottom = min(rays.top, row), max(rays.bottom, row)
        spend(meter, 8)
    return 0


cdef inline void ride_along(
    const Rays* rays, uint64_t* found, const uint64_t* front, const uint64_t* unseen
) noexcept nogil:
    cdef uint64_t ray = 0, free, seeds
    cdef Py_ssize_t i
    cdef int shift
    if rays.has_ride[1][2]:
        for i in range(rays.words):  # The carry of a sum runs through the ones above a seed.
            seeds = ((front[i] << 1) | ((front[i - 1] | ray) >> 63)) & unseen[i]
            ray = (((seeds + unseen[i]) ^ unseen[i]) | seeds) & unseen[i]
            found[i] |= ray
    if rays.has_ride[1][0]:
        ray = 0
        for i in range(rays.words - 1, -1, -1):
            free = unseen[i]
            ray = ((front[i] >> 1) | ((front[i + 1] | ray) << 63)) & free
            if ray:
                for shift in range(6):  # Each step doubles how far it has gone.
                    ray |= free & (ray >> (1 << shift))
                    free &= free >> (1 << shift)
                found[i] |= ray


cdef inline Py_ssize_t ride_across(
    const Rays* rays, Py_ssize_t first, Py_ssize_t last, int down
) noexcept nogil:
    """Pass from the front's first row to its last, and on while a ray does. Returns that row."""
    cdef Py_ssize_t width = rays.width, words = rays.words, row = first, i
    cdef uint64_t* old = rays.carried
    cdef uint64_t* new = rays.carried + 3 * width
    cdef uint64_t has_left = rays.has_ride[down + 1][0], has_right = rays.has_ride[down + 1][2]
    cdef uint64_t has_straight = rays.has_ride[down + 1][1], left, straight, right, front, any_ray
    cdef Py_ssize_t at
    memset(old - 1, 0, 8 * (6 * width + 1))
    while True:
        at, any_ray = row * width, 0
        for i in range(words):
            left = ((old[i] >> 1) | (old[i + 1] << 63)) & rays.unseen[at + i] & has_left
            straight = old[width + i] & rays.unseen[at + i] & has_straight
            right = (old[2 * width + i] << 1) | (old[2 * width + i - 1] >> 63)
            right &= rays.unseen[at + i] & has_right
            rays.found[at + i] |= left | straight | right
            any_ray |= left | straight | right
            front = rays.front[at + i]
            new[i] = left | front
            new[width + i] = straight | front
            new[2 * width + i] = right | front
        if not any_ray and (row - last) * down > 0:
            return row - down
        old, new, row = new, old, row + down


cdef inline Py_ssize_t take_level(Rays* rays, const Query* query, int32_t level) noexcept nogil:
    """Make what was found the front, write it to any map, and return its number of cells."""
    cdef Py_ssize_t top = rays.top, bottom = rays.bottom, count = 0, before, row, i, at
    cdef int32_t* out
    cdef uint64_t cells
    rays.top, rays.bottom = bottom, -1
    for row in range(top, bottom + 1):
        before = count
        for i in range(rays.words):
            at = row * rays.width + i
            rays.front[at] = cells = rays.found[at]
            if not cells:
                continue
            rays.found[at] = 0
            rays.unseen[at] &= ~cells
            count += count_bits(cells)
            if query.out != NULL:
                out = query.out + row * query.layout.cols + 64 * i
                while cells:
                    out[lowest_bit(cells)], cells = level, cells & (cells - 1)
        if count > before:
            rays.top, rays.bottom = min(rays.top, row), row
    return count


cdef inline bint has_goal_in_front(const Rays* rays, const Query* query) noexcept nogil:
    cdef Py_ssize_t row, col, i
    for i in range(query.goal_count):
        row = divide(query.goals[i], query.layout.per_line)
        col = query.goals[i] - row * query.layout.cols
        if (rays.front[row * rays.width + (col >> 6)] >> (col & 63)) & 1:
            return True
    return False


cdef inline int search_rays(
    Block* memory, Meter* meter, Query* query, BoardView board
) except -1 nogil:
    """The map must be clear. Returns False if it gave way, as the levels were too narrow."""
    cdef Py_ssize_t work = 0, count, top, bottom, row, at
    cdef int32_t level = 0
    cdef Rays rays
    load_rays(&rays, memory, meter, query, board)
    cdef Py_ssize_t free_work = FREE_PASSES * query.layout.rows * rays.width
    while True:
        count = take_level(&rays, query, level)
        if not count:
            return True
        query.reached, query.furthest = query.reached + count, level
        if has_goal_in_front(&rays, query):
            query.goal_total = level
        if has_found_goal(query) or level == last_level(query):
            return True
        if not query.must_answer and work > free_work + WORDS_A_CELL * query.reached:
            return False
        level, top, bottom = level + 1, rays.top, rays.bottom
        for row in range(top, bottom + 1):
            at = row * rays.width
            ride_along(&rays, rays.found + at, rays.front + at, rays.unseen + at)
        rays.bottom = ride_across(&rays, top, bottom, 1)
        rays.top = ride_across(&rays, bottom, top, -1)
        count = (rays.bottom - rays.top + 3) * rays.width + query.goal_count
        work += count
        spend(meter, 8 * count)
