# The kernel for small boards: one of up to 16x16 cells is a single 256-bit word, and so is a level.
#
# The word is sixteen columns of a bit for each row. A leap of the whole frontier is one shift
# within the columns, and one load from a place further along them. There is no queue.
#
#     frontier    leap (1, 2)     Each level is added to the planes of the bits of its number, and
#     1 . . .     . . . .         the map is put together from those at the end.
#     . 1 . .     . . 1 .
#     . . . .     . . . 1
#
# Invariant: no leap is longer than 15 cells, and there are that many empty columns on each side of
# the frontier. Every loop over the columns is plain, so that the compiler vectorises it.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from core.basics cimport lowest_bit
from core.bits cimport count_bits
from core.vectors cimport uses_avx2
from graph.graph cimport Graph, is_bare
from graph.layout cimport Layout, Triple
from search.query cimport Query, has_found_goal, last_level

cdef extern from "bitboards/word/twin.h" nogil:
    int search_word_with_avx2(void* query)

cdef enum:
    WORD_SIDE = 16
    LEVEL_BITS = 8  # No level on 256 cells has more.

cdef struct Word:
    uint16_t cols[WORD_SIDE]


cdef inline bint can_use_word(const Graph* graph) noexcept nogil:
    cdef const Layout* layout = &graph.layout
    return (
        is_bare(graph) and not layout.probe_count
        and max(layout.rows, layout.cols) <= WORD_SIDE
        and max(layout.padding.rows, layout.padding.cols) < WORD_SIDE
    )


cdef inline bint has_cells(const Word* word) noexcept nogil:
    cdef uint64_t quarters[4]
    memcpy(quarters, word, sizeof(Word))
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0


cdef inline Word word_of(const int32_t* cells, Py_ssize_t count, uint16_t cols) noexcept nogil:
    cdef Word word
    cdef uint16_t col, bit, place
    cdef Py_ssize_t i
    memset(&word, 0, sizeof(Word))
    for i in range(count):
        bit, place = 1 << (<uint16_t>cells[i] // cols), <uint16_t>cells[i] % cols
        for col in range(WORD_SIDE):
            word.cols[col] |= bit if col == place else 0
    return word


cdef inline Word empty_cells_of(const Query* query) noexcept nogil:
    cdef uint8_t copy[WORD_SIDE * WORD_SIDE + WORD_SIDE]  # Narrower rows are read past their ends.
    cdef const uint8_t* cells = query.cells
    cdef uint16_t rows = query.layout.rows, cols = query.layout.cols, cell, col
    cdef Py_ssize_t row
    cdef Word word
    memset(&word, 0, sizeof(Word))
    if cells != NULL:
        if cols < WORD_SIDE:
            memset(copy + rows * cols, 0, WORD_SIDE)
            cells = <uint8_t*>memcpy(copy, cells, rows * cols)
        for row in range(rows - 1, -1, -1):
            for col in range(WORD_SIDE):
                cell = cells[row * cols + col]  # Only WALL and PIECE have unequal low bits.
                word.cols[col] = 2 * word.cols[col] + ((cell ^ (cell >> 1)) & 1)
    for col in range(WORD_SIDE):
        word.cols[col] = ~word.cols[col] & <uint16_t>((1 << rows) - 1) & -<uint16_t>(col < cols)
    return word


cdef inline Word landings_of(const Layout* layout, const uint16_t* frontier) noexcept nogil:
    cdef Word word
    cdef Triple leap
    cdef uint16_t factor
    cdef Py_ssize_t i, col
    memset(&word, 0, sizeof(Word))
    for i in range(layout.leap_count):
        leap = layout.leaps[i].offset
        # The two halves of a product are the shifts in the two directions.
        factor = 1 << (leap.rows & 15)
        if leap.rows >= 0:
            for col in range(WORD_SIDE):
                word.cols[col] |= <uint16_t>(<unsigned int>frontier[col - leap.cols] * factor)
        else:
            for col in range(WORD_SIDE):
                word.cols[col] |= (<unsigned int>frontier[col - leap.cols] * factor) >> 16
    return word


cdef inline void write_word(
    const Query* query, Word* planes, int plane_count, Word unreached
) noexcept nogil:
    """The planes hold Gray codes, in which one bit changes from each level to the next."""
    cdef int32_t copy[WORD_SIDE * WORD_SIDE + WORD_SIDE]
    cdef Py_ssize_t rows = query.layout.rows, cols = query.layout.cols, row, col
    cdef int32_t* out = query.out if cols == WORD_SIDE else &copy[0]
    cdef int16_t levels[WORD_SIDE]
    cdef uint16_t bit
    cdef int plane
    for plane in range(plane_count - 2, -1, -1):
        for col in range(WORD_SIDE):
            planes[plane].cols[col] ^= planes[plane + 1].cols[col]
    for row in range(rows):
        bit = 1 << row
        for col in range(WORD_SIDE):
            levels[col] = 0
        for plane in range(plane_count - 1, -1, -1):
            for col in range(WORD_SIDE):
                levels[col] = 2 * levels[col] + ((planes[plane].cols[col] & bit) == bit)
        for col in range(WORD_SIDE):
            out[row * cols + col] = <int16_t>(levels[col] | -((unreached.cols[col] & bit) == bit))
    if cols < WORD_SIDE:
        memcpy(query.out, copy, rows * cols * sizeof(int32_t))


cdef inline Py_ssize_t count_cells(const Word* word) noexcept nogil:
    cdef uint64_t quarters[4]
    cdef Py_ssize_t count = 0, i
    memcpy(quarters, word, sizeof(Word))
    for i in range(4):
        count += count_bits(quarters[i])
    return count


cdef inline int search_word "search_word"(void* job, int _is_twin) noexcept nogil:
    cdef Query* query = <Query*>job
    cdef uint16_t cols = query.layout.cols
    cdef Word goals = word_of(query.goals, query.goal_count, cols), met
    cdef Word found = word_of(query.starts, query.start_count, cols), unreached
    cdef Word empty = empty_cells_of(query)
    cdef Word frontier[3]  # the middle one, between empty columns
    cdef Word planes[LEVEL_BITS + 1]
    cdef int32_t level = 0, last = last_level(query)
    cdef int plane_count = 0, plane, col
    memset(frontier, 0, sizeof(frontier))
    memset(planes, 0, sizeof(planes))
    memset(&unreached, 0xFF, sizeof(Word))
    while True:
        for col in range(WORD_SIDE):
            unreached.cols[col] ^= found.cols[col]
            met.cols[col] = goals.cols[col] & found.cols[col]
        if query.goal_count and has_cells(&met):
            query.goal_total = level
        if level == last or has_found_goal(query):
            break
        frontier[1] = found
        found = landings_of(query.layout, <uint16_t*>frontier + WORD_SIDE)
        for col in range(WORD_SIDE):
            found.cols[col] &= empty.cols[col] & unreached.cols[col]
        if not has_cells(&found):
            break
        level += 1
        plane = lowest_bit(level)  # Cells that are still to come flip this bit of their code.
        plane_count = max(plane_count, plane + 1)
        for col in range(WORD_SIDE):
            planes[plane].cols[col] ^= unreached.cols[col]
    query.greatest = level
    if query.out != NULL:
        write_word(query, planes, plane_count, unreached)
    else:
        query.reached = WORD_SIDE * WORD_SIDE - count_cells(&unreached)
    return 0


cdef inline int search_small_board(Query* query) noexcept nogil:
    return search_word_with_avx2(query) if uses_avx2() else search_word(query, False)
