# The kernel for small boards: one of up to 16x16 cells is a single 256-bit word, and so is a level.
#
# The word has a lane for each column, and a bit in it for each row. A leap of the whole frontier is
# one load from further along the lanes, and one shift within them. There is no queue.
#
#     frontier    leap (1, 2)     A cell's level is kept as a Gray code, with one word for each of
#     1 . . .     . . . .         its bits. From one level to the next a single bit changes, so the
#     . 1 . .     . . 1 .         cells that are still to come are flipped in a single word.
#     . . . .     . . . 1
#
# Invariant: no leap is longer than 15 cells, and the frontier has that many empty lanes each side.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from core.basics cimport lowest_bit
from core.bits cimport count_bits
from core.lanes cimport (
    LANE_COUNT, Lanes, blocked_bits, both, differ, either, has_any, load, minus, plus, shifted_left,
    shifted_right, splat, store, store_wide, without,
)
from graph.layout cimport Layout, Triple
from search.query cimport Query, last_level

cdef extern from "kernels/word/twin.h" nogil:
    const uint16_t ONE_LANE[31]
    const uint16_t FIRST_LANES[32]
    int search_word_with_avx2(void* query)

cdef enum:
    WORD_CELLS = LANE_COUNT * LANE_COUNT
    LEVEL_BITS = 8  # No level on 256 cells has more.


cdef inline void mark_cells(
    Lanes* word, const int32_t* cells, Py_ssize_t count, uint16_t cols
) noexcept nogil:
    cdef Lanes column
    cdef Py_ssize_t i
    word[0] = splat(0)
    for i in range(count):
        column = load(ONE_LANE + 15 - <uint16_t>cells[i] % cols)
        word[0] = either(word[0], both(column, splat(1 << (<uint16_t>cells[i] // cols))))


cdef inline void mark_empty_cells(Lanes* word, const Query* query) noexcept nogil:
    cdef uint8_t copy[WORD_CELLS + LANE_COUNT]  # Narrower rows are read past their ends.
    cdef const uint8_t* cells = query.cells
    cdef Py_ssize_t rows = query.layout.rows, cols = query.layout.cols, row
    cdef Lanes columns = load(FIRST_LANES + LANE_COUNT - cols), blocked = splat(0)
    if cells != NULL:
        if cols < LANE_COUNT:
            memset(copy + rows * cols, 0, LANE_COUNT)
            cells = <uint8_t*>memcpy(copy, cells, rows * cols)
        for row in range(rows - 1, -1, -1):
            blocked = plus(plus(blocked, blocked), blocked_bits(cells + row * cols))
    word[0] = without(both(columns, splat((1 << rows) - 1)), blocked)


cdef inline void mark_landings_of(
    Lanes* word, const Layout* layout, const uint16_t* frontier
) noexcept nogil:
    cdef Lanes landings = splat(0), moved
    cdef Triple leap
    cdef Py_ssize_t i
    for i in range(layout.leap_count):
        leap = layout.leaps[i].offset
        moved = load(frontier - leap.cols)
        if leap.rows >= 0:
            landings = either(landings, shifted_left(moved, leap.rows))
        else:
            landings = either(landings, shifted_right(moved, -leap.rows))
    word[0] = landings


cdef inline void write_word(
    const Query* query, const Lanes* codes, int bit_count, const Lanes* out_of_reach
) noexcept nogil:
    """A cell that is out of reach has all bits set, those above `bit_count` too, and so is -1."""
    cdef int32_t copy[WORD_CELLS + LANE_COUNT]  # Narrower rows are written past their ends.
    cdef Py_ssize_t rows = query.layout.rows, cols = query.layout.cols, row
    cdef int32_t* out = query.out if cols == LANE_COUNT else &copy[0]
    cdef Lanes bits[LEVEL_BITS]  # from the highest
    cdef Lanes binary = splat(0), one = splat(1), unreached = out_of_reach[0], levels
    cdef int i
    for i in range(bit_count):
        binary = differ(binary, codes[bit_count - 1 - i])
        bits[i] = either(binary, unreached)
    for row in range(rows):
        levels, unreached = minus(splat(0), both(unreached, one)), shifted_right(unreached, 1)
        for i in range(bit_count):
            levels = plus(plus(levels, levels), both(bits[i], one))
            bits[i] = shifted_right(bits[i], 1)
        store_wide(out + row * cols, levels)
    if cols < LANE_COUNT:
        memcpy(query.out, copy, rows * cols * sizeof(int32_t))


cdef inline Py_ssize_t count_cells(const Lanes* word) noexcept nogil:
    cdef uint16_t columns[LANE_COUNT]
    cdef Py_ssize_t count = 0, col
    store(columns, word[0])
    for col in range(LANE_COUNT):
        count += count_bits(columns[col])
    return count


cdef inline int search_word "search_word"(void* job, int _is_twin) noexcept nogil:
    cdef Query* query = <Query*>job
    cdef Lanes goals, found, empty, unreached = splat(0xFFFF)
    cdef uint16_t frontier[3 * LANE_COUNT]
    cdef Lanes codes[LEVEL_BITS]
    cdef int32_t level = 0, last = last_level(query)
    cdef int i
    mark_cells(&goals, query.goals, query.goal_count, query.layout.cols)
    mark_cells(&found, query.starts, query.start_count, query.layout.cols)
    mark_empty_cells(&empty, query)
    for i in range(3):
        store(frontier + i * LANE_COUNT, splat(0))
    for i in range(LEVEL_BITS):
        codes[i] = splat(0)
    while True:
        unreached = without(unreached, found)
        if query.goal_count and has_any(both(goals, found)):
            query.goal_total = last = level
        if level == last:
            break
        store(frontier + LANE_COUNT, found)
        mark_landings_of(&found, query.layout, frontier + LANE_COUNT)
        found = both(found, both(empty, unreached))
        if not has_any(found):
            break
        level += 1
        codes[lowest_bit(level)] = differ(codes[lowest_bit(level)], unreached)
    query.furthest = level
    if query.out == NULL:
        query.reached = WORD_CELLS - count_cells(&unreached)
    elif level < 16:  # Constants let the compiler unroll.
        write_word(query, codes, 4, &unreached)
    else:
        write_word(query, codes, LEVEL_BITS, &unreached)
    return 0
