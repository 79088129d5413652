# The writer of `checkers` answers. Cells off the rule's lattice are copied from a row of zeros.
#
# Invariant: the caller leaves `row_room` bytes for each row, which covers the blocks that are
# stored whole and then partly overwritten.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

cdef enum:
    TABLED_NUMBERS = 1000
    MOST_DIGITS = 10
    ZEROS_BLOCK = 32

cdef struct Spelling:
    uint8_t text[4]  # the digits and a space
    int32_t length

cdef Spelling spellings[TABLED_NUMBERS]
cdef const char* ZEROS = b"0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 "


cdef uint8_t* spell(uint8_t* to, int32_t number) noexcept nogil:
    cdef int length = 1, i
    cdef int32_t rest = number
    while rest >= 10:
        length, rest = length + 1, rest // 10
    for i in range(length - 1, -1, -1):
        to[i], number = c"0" + number % 10, number // 10
    to[length] = c" "
    return to + length + 1


cdef void table_spellings() noexcept nogil:
    cdef int32_t number
    cdef uint8_t* text
    for number in range(TABLED_NUMBERS):
        text = spellings[number].text
        spellings[number].length = <int32_t>(spell(text, number) - text)


table_spellings()


cdef inline size_t row_room(const Query* query) noexcept nogil:
    return 2 * query.cols + (query.cols // query.table.col_stride + 1) * MOST_DIGITS + ZEROS_BLOCK


cdef inline uint8_t* put_zeros(uint8_t* to, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t done = ZEROS_BLOCK
    memcpy(to, ZEROS, ZEROS_BLOCK)
    while done < 2 * count:
        memcpy(to + done, ZEROS, ZEROS_BLOCK)
        done += ZEROS_BLOCK
    return to + 2 * count


cdef inline uint8_t* put_number(uint8_t* to, int32_t* number) noexcept nogil:
    """Write a number and set it to zero, which leaves the map clean for the next case."""
    cdef int32_t value = number[0]
    number[0] = 0
    if rarely(value >= TABLED_NUMBERS):
        return spell(to, value)
    memcpy(to, spellings[value].text, 4)
    return to + spellings[value].length


cdef uint8_t* write_rows(
    uint8_t* to, const Query* query, Py_ssize_t first, Py_ssize_t last
) noexcept nogil:
    """Write some rows of a map from one start that has 0 in every cell not reached."""
    cdef int32_t cols = <int32_t>query.cols, start = query.starts[0]
    cdef int32_t row_stride = <int32_t>query.table.row_stride
    cdef int32_t stride = <int32_t>query.table.col_stride
    cdef Py_ssize_t first_col = start % cols % stride, row, col
    cdef Py_ssize_t lattice_row = first + <int32_t>(start // cols - first) % row_stride
    cdef int32_t* numbers
    if lattice_row < first:
        lattice_row += row_stride
    for row in range(first, last):
        if row != lattice_row:
            to = put_zeros(to, cols)
        else:
            lattice_row += row_stride
            numbers = query.out + row * cols
            to = put_zeros(to, first_col)
            col = first_col
            while col + stride < cols:
                to = put_zeros(put_number(to, numbers + col), stride - 1)
                col += stride
            to = put_zeros(put_number(to, numbers + col), cols - col - 1)
        (to - 1)[0] = c"\n"
    return to
