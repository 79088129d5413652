# Lines and numbers of clean judge text, for the scanners of both formats.
#
# Clean text is ASCII. Blanks, with at most one comma or semicolon among them, part its values. A
# line may close with spare separators and a comment, and ends with LF, CRLF or CR.
#
# A scanner takes only what the Python reader would take, and never reports an error: at anything
# else it stops, and that reader goes on from the same place.
#
# Invariant: the byte before `end` is an LF or a CR, and every loop over bytes stops at either.

from libc.stdint cimport int64_t, uint8_t

from core.basics cimport rarely, require

cdef struct Text:
    const uint8_t* at  # the start of a line
    const uint8_t* end
    Py_ssize_t lines  # taken so far

cdef enum Scan:
    CLEAN = 0
    UNCLEAN
    RAN_OUT

cdef enum:
    LONGEST_COMMENT = 1 << 16  # a longer one is left to the reader, which knows the limit
    LONGEST_NUMBER = 18  # in digits


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return c"0" <= byte <= c"9"


cdef inline bint is_blank(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef inline bint is_comma(uint8_t byte) noexcept nogil:
    return byte == c"," or byte == c";"


cdef inline bint is_separator(uint8_t byte) noexcept nogil:
    return is_blank(byte) or is_comma(byte)


cdef inline bint is_line_end(uint8_t byte) noexcept nogil:
    return byte == c"\n" or byte == c"\r"


cdef Text whole_lines(const uint8_t[::1] data, Py_ssize_t position, Py_ssize_t end) except *:
    require(0 <= position < end <= data.shape[0] and is_line_end(data[end - 1]), "a partial line")
    return Text(&data[position], &data[end - 1] + 1, 0)


cdef inline const uint8_t* skip_blanks(const uint8_t* at) noexcept nogil:
    while is_blank(at[0]):
        at += 1
    return at


cdef inline const uint8_t* skip_gap(const uint8_t* at) noexcept nogil:
    """Skip what may stand between two values."""
    if at[0] == c" " and is_digit(at[1]):
        return at + 1
    at = skip_blanks(at)
    return skip_blanks(at + 1) if is_comma(at[0]) else at


cdef const uint8_t* find_line_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The last byte of the line, or NULL if more than separators and a comment come first."""
    cdef const uint8_t* comment
    while is_separator(at[0]):
        at += 1
    if at[0] == c"#" and (is_blank(at[1]) or is_line_end(at[1])):
        comment = at
        while not is_line_end(at[0]):
            at += 1
        if at - comment > LONGEST_COMMENT:
            return NULL
    if at[0] == c"\r" and at + 1 < end and at[1] == c"\n":
        return at + 1
    return at if is_line_end(at[0]) else NULL


cdef inline bint end_line(Text* text, const uint8_t* at) noexcept nogil:
    """Take the line if it has no value from `at` on."""
    if at[0] != c"\n":
        at = find_line_end(at, text.end)
        if at == NULL:
            return False
    text.at = at + 1
    text.lines += 1
    return True


cdef inline bint find_line(Text* text) noexcept nogil:
    """Skip lines that hold no value. False if none other is left."""
    while text.at != text.end:
        if is_digit(text.at[0]) or not end_line(text, text.at):
            return True
    return False


cdef inline const uint8_t* scan_number(const uint8_t* at, int64_t* number) noexcept nogil:
    """Read plain digits. `number` is -1 if there are none, too many, or a leading zero."""
    cdef const uint8_t* first = at
    cdef int64_t value = 0
    while is_digit(at[0]):
        if rarely(at - first == LONGEST_NUMBER):
            number[0] = -1
            return at
        value = 10 * value + (at[0] - c"0")
        at += 1
    number[0] = -1 if at == first or (first[0] == c"0" and at > first + 1) else value
    return at
