# The scanner of clean `checkers` text: ASCII digits, spaces and tabs, LF or CRLF, blank lines.
#
# It takes only what the Python reader would take, and never reports an error: at anything else it
# stops, and that reader goes on from the same place.
#
# Invariant: the byte before `end` is a line feed, and every loop over bytes stops at one.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memchr, memcpy

cdef struct Text:
    const uint8_t* at  # the start of a line
    const uint8_t* end
    Py_ssize_t lines  # taken so far

cdef struct Rows:  # where cells go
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


cdef inline uint16_t scan_many(
    const uint8_t* at, uint8_t* cells, Py_ssize_t count, uint16_t zero
) noexcept nogil:
    """A plain loop, which the compiler vectorises."""
    cdef uint16_t pair, strays = 0
    cdef Py_ssize_t i
    for i in range(count):
        memcpy(&pair, at + 2 * i, 2)
        pair ^= zero
        strays |= pair
        cells[i] = <uint8_t>pair
    return strays


cdef inline uint64_t scan_four(const uint8_t* at, uint8_t* cells, uint16_t zero) noexcept nogil:
    cdef uint64_t pairs, values
    memcpy(&pairs, at, 8)
    pairs ^= zero * 0x0001000100010001ULL
    values = (pairs | pairs >> 8) & 0x0000FFFF0000FFFFULL
    values |= values >> 16
    memcpy(cells, &values, 4)
    return pairs


cdef inline Py_ssize_t scan_tight_rows(Text* given, Rows rows) noexcept nogil:
    """Take rows with one blank between digits, as 16-bit pairs. Returns how many.

    The verdict on the pairs is left to the end, so one stray byte means that none is taken.
    """
    cdef Text text = given[0]
    cdef Py_ssize_t pairs = rows.cols - 1, taken = 0, i
    cdef uint16_t zero = c"0" | (c"\t" if text.at[1] == c"\t" else c" ") << 8
    cdef uint64_t strays = 0  # every bit in which a pair differs from `zero`
    cdef const uint8_t* at
    while taken < rows.count and find_line(&text) and text.end - text.at >= 2 * rows.cols:
        at = text.at
        if not end_line(&text, at + 2 * pairs + 1):
            break
        if pairs >= 16:
            strays |= scan_many(at, rows.cells, pairs & ~15, zero)
        for i in range(pairs & ~15, pairs - 4, 4):
            strays |= scan_four(at + 2 * i, rows.cells + i, zero)
        strays |= scan_four(at + 2 * (pairs - 4), rows.cells + pairs - 4, zero)  # may overlap
        rows.cells[pairs] = at[2 * pairs] ^ c"0"
        strays |= rows.cells[pairs]
        rows.cells += rows.width
        taken += 1
    if strays & ~0x0003000300030003ULL:
        return 0
    given[0] = text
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


cdef Scan scan_digits(Text* text, Rows* rows) noexcept nogil:
    """Take rows of digits from 0 to 3, counting `rows` down. The caller looks for 1 and 3."""
    cdef Py_ssize_t taken = 0
    if PY_LITTLE_ENDIAN and rows.cols > 4 and find_line(text):
        taken = scan_tight_rows(text, rows[0])
    rows.cells += taken * rows.width
    rows.count -= taken
    while rows.count:
        if not find_line(text):
            return RAN_OUT
        if not scan_loose_row(text, rows.cells, rows.cols):
            return UNCLEAN
        rows.cells += rows.width
        rows.count -= 1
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
        PyByteArray_Resize(cells, size + cols)
        row = <uint8_t*>cells + size
        rows = Rows(row, cols, cols, 1)
        if scan_digits(&text, &rows) or find(row, row + cols, WALL) or find(row, row + cols, START):
            break
        taken, size = text, size + cols
    PyByteArray_Resize(cells, size)
    return taken.at - &data[0], taken.lines
