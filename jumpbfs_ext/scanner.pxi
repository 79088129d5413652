# The scanner of clean `checkers` text: ASCII digits, spaces and tabs, LF or CRLF, blank lines.
#
# It takes only what the Python reader would take, and never reports an error: at anything else it
# stops, and that reader goes on from the same place.
#
# Invariant: the byte before `end` is a line feed, and every loop over bytes stops at one.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memchr, memcpy

cdef struct Text:
    const uint8_t* at  # the start of a line
    const uint8_t* end
    Py_ssize_t lines  # taken so far

cdef enum Scan:
    CLEAN
    WITH_MOVER  # clean, and a 3 is in it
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


cdef inline void scan_block(
    const uint8_t* at, uint8_t* cells, int count, uint16_t zero, uint16_t* strays
) noexcept nogil:
    """A constant `count` and local copies, which nothing can alias, make this vector code."""
    cdef uint16_t pairs[16]
    cdef uint8_t values[16]
    cdef int i
    memcpy(pairs, at, 2 * count)
    for i in range(count):
        strays[i % 8] |= pairs[i] ^ zero
        values[i] = <uint8_t>(pairs[i] ^ zero)
    memcpy(cells, values, count)


cdef inline unsigned scan_pairs(const uint8_t* at, uint8_t* cells, Py_ssize_t count) noexcept nogil:
    """Read pairs of a digit and a blank. Returns every bit in which one differs from '0 '."""
    cdef uint16_t zero = c"0" | (c"\t" if at[1] == c"\t" else c" ") << 8, union_ = 0
    cdef uint16_t strays[8]
    cdef Py_ssize_t i
    for i in range(8):
        strays[i] = 0
    if count >= 16:  # the last block overlaps the one before
        for i in range(0, count - 16, 16):
            scan_block(at + 2 * i, cells + i, 16, zero, strays)
        scan_block(at + 2 * (count - 16), cells + count - 16, 16, zero, strays)
    elif count >= 8:
        scan_block(at, cells, 8, zero, strays)
        scan_block(at + 2 * (count - 8), cells + count - 8, 8, zero, strays)
    else:
        for i in range(count):
            scan_block(at + 2 * i, cells + i, 1, zero, strays)
    for i in range(8):
        union_ |= strays[i]
    return union_


cdef Scan scan_loose_row(Text* text, uint8_t* cells, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* at = text.at
    cdef Scan found = CLEAN
    cdef Py_ssize_t col
    for col in range(cols):
        at = skip_blanks(at)
        if at[0] not in b"023" or at[1] > c" ":
            return UNCLEAN
        if at[0] == c"3":
            found = WITH_MOVER
        cells[col] = at[0] - c"0"
        at += 1
    return found if end_line(text, at) else UNCLEAN


cdef inline Scan scan_row(Text* text, uint8_t* cells, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* last
    cdef unsigned bits
    if not find_line(text):
        return RAN_OUT
    if PY_LITTLE_ENDIAN and text.end - text.at >= 2 * cols:
        last = text.at + 2 * (cols - 1)
        cells[cols - 1] = last[0] ^ c"0"
        bits = scan_pairs(text.at, cells, cols - 1) | (last[0] ^ c"0")
        if bits | PIECE == PIECE and end_line(text, last + 1):
            return CLEAN
        if bits == START and memchr(cells, WALL, cols) == NULL and end_line(text, last + 1):
            return WITH_MOVER
    return scan_loose_row(text, cells, cols)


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
    require(0 < cols <= MOST_AREA, "a row of no cells or too many")
    for _ in range(min(most, (end - position) // cols // 2)):
        PyByteArray_Resize(cells, size + cols)
        if scan_row(&text, <uint8_t*>cells + size, cols) != CLEAN:
            break
        taken, size = text, size + cols
    PyByteArray_Resize(cells, size)
    return taken.at - &data[0], taken.lines
