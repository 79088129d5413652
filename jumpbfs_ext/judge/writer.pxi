# The writer of `checkers` answers. It reads the map only where the mover can have been: on the
# rule's lattice, within the last level's reach. The rest is zeros, stored in blocks.
#
# Invariant: the caller leaves `row_room` bytes for each row, which covers the blocks that are
# stored whole and then partly overwritten.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from core.basics cimport rarely
from core.bits cimport divide
from graph.layout cimport Layout
from search.query cimport Query

cdef enum:
    TABLED_NUMBERS = 1000
    WIDEST_STRIDE = 3  # a tabled number's eight bytes hold the two zeros that follow it
    MOST_DIGITS = 10
    ZEROS_BLOCK = 32

cdef struct Writing:
    Py_ssize_t row
    Py_ssize_t next_read_row
    Py_ssize_t last_read_row
    Py_ssize_t first_col
    Py_ssize_t stride

cdef uint8_t spellings[TABLED_NUMBERS][8]  # the digits, then " 0 0 0"
cdef uint8_t digit_counts[TABLED_NUMBERS]


cdef inline uint8_t* put_zeros(uint8_t* to, Py_ssize_t count) noexcept nogil:
    cdef uint8_t* end = to + 2 * count
    while True:
        memcpy(to, <const char*>b"0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 ", ZEROS_BLOCK)
        to += ZEROS_BLOCK
        if to >= end:
            return end


cdef int spell(uint8_t* to, int32_t number) noexcept nogil:
    """Write a number and some zeros after it. Returns the count of its digits."""
    cdef int length = 1, i
    cdef int32_t rest = number
    while rest >= 10:
        length, rest = length + 1, rest // 10
    for i in range(length - 1, -1, -1):
        to[i], number = c"0" + number % 10, number // 10
    memcpy(to + length, <const char*>b" 0 0 0 ", 7)
    return length


cdef void table_spellings() noexcept nogil:
    cdef uint8_t text[MOST_DIGITS + 7]
    cdef int32_t number
    for number in range(TABLED_NUMBERS):
        digit_counts[number] = spell(text, number)
        memcpy(spellings[number], text, 8)


table_spellings()


cdef inline Py_ssize_t row_room(const Query* query) noexcept nogil:
    return (MOST_DIGITS + 1) * query.layout.cols + ZEROS_BLOCK


cdef inline Writing begin_writing(const Query* query) noexcept nogil:
    cdef const Layout* layout = query.layout
    cdef int32_t row = <int32_t>divide(query.starts[0], layout.per_line)
    cdef int32_t col = query.starts[0] - row * <int32_t>layout.cols
    cdef int32_t stride = <int32_t>layout.col_stride if layout.col_stride <= WIDEST_STRIDE else 1
    cdef int32_t reach = <int32_t>min(<long long>query.furthest * layout.padding.rows, layout.rows)
    if rarely(layout.ride_count or layout.skid_count):
        reach = <int32_t>layout.rows
    cdef int32_t top = row - min(reach, row)
    top += (row - top) % <int32_t>layout.row_stride
    return Writing(0, top, row + reach, col % stride, stride)


cdef inline uint8_t* write_read_row(
    uint8_t* to, int32_t* numbers, Py_ssize_t cols, Py_ssize_t first, Py_ssize_t stride
) noexcept nogil:
    """Also sets each number to zero, which leaves the map clean for the next case."""
    cdef Py_ssize_t col = first
    cdef size_t number
    memcpy(to, spellings[0], 8)
    while col < cols:  # `to` moves on by the digits beyond one a cell
        number = numbers[col]
        numbers[col] = 0
        if rarely(number >= TABLED_NUMBERS):
            to += spell(to + 2 * col, <int32_t>number) - 1
        else:
            memcpy(to + 2 * col, spellings[number], 8)
            to += digit_counts[number] - 1
        col += stride
    return to + 2 * cols


cdef inline uint8_t* write_rows(
    uint8_t* to, const Query* query, Writing* progress, Py_ssize_t count
) noexcept nogil:
    """Write the next rows of a map from one start, which has 0 in every cell not reached."""
    cdef Writing at = progress[0]
    cdef Py_ssize_t cols = query.layout.cols, row
    for row in range(at.row, at.row + count):
        if row == at.next_read_row and row <= at.last_read_row:
            to = write_read_row(to, query.out + row * cols, cols, at.first_col, at.stride)
            at.next_read_row += query.layout.row_stride
        else:
            to = put_zeros(to, cols)
        (to - 1)[0] = c"\n"
    progress.row += count
    progress.next_read_row = at.next_read_row
    return to
