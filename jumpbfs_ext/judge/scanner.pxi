# The scanner of clean `checkers` text. text.pxi says what is clean, and states the invariant.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcpy

from core.basics cimport MOST_AREA, PY_LITTLE_ENDIAN, START, WALL, own_bytes, rarely, require
from graph.grid cimport GRID_SLACK, SEEN

cdef struct Rows:  # where cells go; GRID_SLACK bytes after each row may be filled with padding
    uint8_t* cells
    Py_ssize_t width
    Py_ssize_t cols
    Py_ssize_t count

cdef enum:
    LARGEST_SIDE = 1 << 20


cdef inline Scan scan_header(Text* text, Py_ssize_t* rows, Py_ssize_t* cols) noexcept nogil:
    cdef int64_t n, m
    if not find_line(text):
        return RAN_OUT
    cdef const uint8_t* at = scan_number(skip_blanks(text.at), &n)
    at = scan_number(skip_gap(at), &m)
    if not (0 < n <= LARGEST_SIDE and 0 < m <= LARGEST_SIDE and end_line(text, at)):
        return UNCLEAN
    rows[0], cols[0] = n, m
    return CLEAN


cdef inline Py_ssize_t scan_tight_rows(Text* text, const Rows* rows) noexcept nogil:
    """Take as many tight rows as end like the first. Returns how many."""
    cdef Py_ssize_t digits_end = 2 * rows.cols - 1, room = text.end - text.at - TEXT_SLACK, taken
    cdef Text next = text[0]
    cdef TightRows tight
    if not PY_LITTLE_ENDIAN or rows.cols < NARROWEST_TIGHT_ROW or room < digits_end:
        return 0
    if not is_separator(text.at[1]) or not end_line(&next, text.at + digits_end):
        return 0
    if next.at - text.at > digits_end + 8:
        return 0
    tight.text, tight.length = text.at, next.at - text.at
    tight.cells, tight.width, tight.cols = rows.cells, rows.width, rows.cols
    tight.count = rows.count
    if rarely(<long long>rows.count * tight.length > room):
        tight.count = room // tight.length
    memcpy(&tight.ending, text.at + digits_end, 8)
    tight.ending_bits = ~0ULL >> 8 * (digits_end + 8 - tight.length)
    tight.ending &= tight.ending_bits
    tight.zero, tight.padding = c"0" | (text.at[1] << 8), WALL | SEEN
    taken = scan_tight(&tight)
    text.at += taken * tight.length
    text.lines += taken
    if rarely(text.at[0] == c"\n") and taken and (text.at - 1)[0] == c"\r":
        text.at += 1  # the last row ended with CRLF, where the others had CR alone
    return taken


cdef bint scan_packed_row(Text* text, own_bytes cells, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* at = skip_blanks(text.at)
    cdef uint8_t all_bits = 0
    cdef Py_ssize_t col
    if text.end - at <= cols or not is_digit(at[1]):
        return False
    for col in range(cols):  # with no early exit, so that the compiler vectorises it
        cells[col] = at[col] ^ c"0"
        all_bits |= cells[col]
    return all_bits <= START and end_line(text, at + cols)


cdef bint scan_loose_row(Text* text, uint8_t* cells, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* at = skip_blanks(text.at)
    cdef Py_ssize_t col
    for col in range(cols):
        if not c"0" <= at[0] <= c"3" or is_digit(at[1]):
            return False
        cells[col] = at[0] - c"0"
        at = skip_gap(at + 1)
    return end_line(text, at)


cdef inline Scan scan_digits(Text* text, Rows* rows) noexcept nogil:
    """Take rows of digits from 0 to 3, counting `rows` down. The caller looks for 1 and 3."""
    cdef Py_ssize_t taken
    while rows.count:
        if not find_line(text):
            return RAN_OUT
        taken = (
            scan_tight_rows(text, rows)
            or scan_packed_row(text, rows.cells, rows.cols)
            or scan_loose_row(text, rows.cells, rows.cols)
        )
        if not taken:
            return UNCLEAN
        rows.cells += taken * rows.width
        rows.count -= taken
    return CLEAN


cdef inline const uint8_t* find(const uint8_t* at, const uint8_t* end, int value) noexcept nogil:
    return <const uint8_t*>memchr(at, value, end - at)


def scan_rows(
    const uint8_t[::1] data not None,
    Py_ssize_t position,
    Py_ssize_t end,
    Py_ssize_t cols,
    Py_ssize_t most,
    bytearray cells not None,
):
    cdef Text text = whole_lines(data, position, end), taken = text
    cdef Py_ssize_t size = len(cells)
    cdef uint8_t* row
    cdef Rows rows
    require(0 < cols <= MOST_AREA, "a row of no cells or too many")
    for _ in range(min(most, (end - position) // cols)):
        PyByteArray_Resize(cells, size + cols + GRID_SLACK)
        row = <uint8_t*>cells + size
        rows = Rows(row, cols, cols, 1)
        if scan_digits(&text, &rows) or find(row, row + cols, WALL) or find(row, row + cols, START):
            break
        taken, size = text, size + cols
    PyByteArray_Resize(cells, size)
    return taken.at - &data[0], taken.lines
