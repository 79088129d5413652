# The scanner of clean `checkers` text: ASCII digits, spaces and tabs, LF or CRLF, blank lines.
#
# It takes only what the Python reader would take, and never reports an error: at anything else it
# stops, and that reader goes on from the same place.
#
# Invariant: the byte before `end` is a line feed, and every loop over bytes stops at one.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport uint8_t
from libc.string cimport memchr, memcpy

cdef struct Text:
    const uint8_t* at  # the start of a line
    const uint8_t* end
    Py_ssize_t lines  # taken so far

cdef struct Rows:  # where cells go; GRID_SLACK bytes after each row may be filled with padding
    uint8_t* cells
    Py_ssize_t width
    Py_ssize_t cols
    Py_ssize_t count

cdef enum Scan:
    CLEAN = 0
    UNCLEAN
    RAN_OUT

cdef enum:
    LARGEST_SIDE = 1 << 20


cdef Text whole_lines(const uint8_t[::1] data, Py_ssize_t position, Py_ssize_t end) except *:
    require(0 <= position < end <= data.shape[0] and data[end - 1] == c"\n", "a partial line")
    return Text(&data[position], &data[end - 1] + 1, 0)


cdef inline bint is_blank(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef inline const uint8_t* skip_blanks(const uint8_t* at) noexcept nogil:
    while is_blank(at[0]):
        at += 1
    return at


cdef inline bint end_line(Text* text, const uint8_t* at) noexcept nogil:
    """Take the line if it has nothing from `at` on."""
    if at[0] != c"\n":
        at = skip_blanks(at)
        at += at[0] == c"\r"
        if at[0] != c"\n":
            return False
    text.at = at + 1
    text.lines += 1
    return True


cdef inline bint find_line(Text* text) noexcept nogil:
    """Skip blank lines. False if none other is left."""
    while text.at != text.end:
        if text.at[0] > c" " or not end_line(text, text.at):
            return True
    return False


cdef inline const uint8_t* scan_side(const uint8_t* at, Py_ssize_t* side) noexcept nogil:
    """Read a number from 1 up that has no leading zero; `side` is 0 if there is none."""
    side[0] = 0
    at = skip_blanks(at)
    if at[0] != c"0":
        while c"0" <= at[0] <= c"9" and side[0] < LARGEST_SIDE:
            side[0] = 10 * side[0] + (at[0] - c"0")
            at += 1
    return at


cdef inline Scan scan_header(Text* text, Py_ssize_t* rows, Py_ssize_t* cols) noexcept nogil:
    if not find_line(text):
        return RAN_OUT
    cdef const uint8_t* between = scan_side(text.at, rows)
    cdef const uint8_t* after = scan_side(between, cols)
    if rows[0] and cols[0] and is_blank(between[0]) and end_line(text, after):
        return CLEAN
    return UNCLEAN


cdef inline Py_ssize_t scan_tight_rows(Text* text, const Rows* rows) noexcept nogil:
    """Take as many tight rows as end like the first. Returns how many."""
    cdef Py_ssize_t digits_end = 2 * rows.cols - 1, room = text.end - text.at - TEXT_SLACK, taken
    cdef Text next = text[0]
    cdef TightRows tight
    if not PY_LITTLE_ENDIAN or rows.cols < NARROWEST_TIGHT_ROW or room < digits_end:
        return 0
    if not end_line(&next, text.at + digits_end) or next.at - text.at > digits_end + 8:
        return 0
    tight.text, tight.length = text.at, next.at - text.at
    tight.cells, tight.width, tight.cols = rows.cells, rows.width, rows.cols
    tight.count = rows.count
    if rarely(<long long>rows.count * tight.length > room):
        tight.count = room // tight.length
    memcpy(&tight.ending, text.at + digits_end, 8)
    tight.ending_bits = ~0ULL >> 8 * (digits_end + 8 - tight.length)
    tight.ending &= tight.ending_bits
    tight.zero, tight.padding = c"0" | (c"\t" if text.at[1] == c"\t" else c" ") << 8, WALL | SEEN
    taken = scan_tight(&tight)
    text.at += taken * tight.length
    text.lines += taken
    return taken


cdef bint scan_loose_row(Text* text, uint8_t* cells, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* at = text.at
    cdef Py_ssize_t col
    for col in range(cols):
        at = skip_blanks(at)
        if not c"0" <= at[0] <= c"3" or at[1] > c" ":
            return False
        cells[col] = at[0] - c"0"
        at += 1
    return end_line(text, at)


cdef inline Scan scan_digits(Text* text, Rows* rows) noexcept nogil:
    """Take rows of digits from 0 to 3, counting `rows` down. The caller looks for 1 and 3."""
    cdef Py_ssize_t taken
    while rows.count:
        if not find_line(text):
            return RAN_OUT
        taken = scan_tight_rows(text, rows) or scan_loose_row(text, rows.cells, rows.cols)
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
    for _ in range(min(most, (end - position) // cols // 2)):
        PyByteArray_Resize(cells, size + cols + GRID_SLACK)
        row = <uint8_t*>cells + size
        rows = Rows(row, cols, cols, 1)
        if scan_digits(&text, &rows) or find(row, row + cols, WALL) or find(row, row + cols, START):
            break
        taken, size = text, size + cols
    PyByteArray_Resize(cells, size)
    return taken.at - &data[0], taken.lines
