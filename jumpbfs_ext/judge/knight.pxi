# Clean `knight` cases, scanned and answered with no Python object for any.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from core.basics cimport count_bits

cdef enum:
    FORMULA_FROM = 5  # as in jumpbfs._judge.knight, which explains the formula
    MOST_KNIGHT_MOVES = 100_000_000  # so that the formula's sums fit in 64 bits
    SPREAD_SIDE = 4 * (FORMULA_FROM - 1) + 1  # of the widest square that is searched instead
    ANSWER_ROOM = 24

cdef struct Sides:  # how many cells there are on each side of the knight
    int64_t up
    int64_t down
    int64_t left
    int64_t right


cdef inline Sides within_reach(Sides sides, int64_t moves) noexcept nogil:
    cdef int64_t far = 2 * moves
    return Sides(
        min(sides.up, far), min(sides.down, far), min(sides.left, far), min(sides.right, far)
    )


cdef inline int64_t triangle(int64_t total) noexcept nogil:
    """The pairs x, y >= 0 whose sum is `total`, or less by an even number."""
    total = max(total + 2, 0)
    return (total * total) >> 2


cdef inline int64_t quadrant(int64_t total, int64_t rows, int64_t cols) noexcept nogil:
    """Those pairs that have x < rows and y < cols."""
    cdef int64_t beyond = triangle(total - rows) + triangle(total - cols)
    return triangle(total) - beyond + triangle(total - rows - cols)


cdef inline int64_t count_one_colour(Sides board, int64_t moves) noexcept nogil:
    """The knight's own row counts with those below it, and its column with those to the right."""
    cdef Sides sides = within_reach(board, moves)
    return (
        quadrant(3 * moves, sides.down + 1, sides.right + 1)
        + quadrant(3 * moves - 1, sides.down + 1, sides.left)
        + quadrant(3 * moves - 1, sides.up, sides.right + 1)
        + quadrant(3 * moves - 2, sides.up, sides.left)
    )


cdef int64_t count_by_spreading(Sides board, int64_t moves) noexcept nogil:
    """Search a small area with a word for each row, in which a bit is set for each cell reached.

    Invariant: the board or the number of moves is below FORMULA_FROM, so the area within reach is
    at most SPREAD_SIDE cells each way. Two empty rows lie above it, and two below.
    """
    cdef Sides sides = within_reach(board, moves)
    cdef uint32_t reached[2 + SPREAD_SIDE + 2]
    cdef uint32_t before[2 + SPREAD_SIDE + 2]
    cdef uint32_t on_board = (2U << (sides.left + sides.right)) - 1, near, far
    cdef int64_t end_row = 2 + sides.up + 1 + sides.down, row, count = 0
    memset(reached, 0, sizeof(reached))
    reached[2 + sides.up] = 1U << sides.left
    for _ in range(moves):
        memcpy(before, reached, sizeof(reached))
        for row in range(2, end_row):
            near, far = before[row - 1] | before[row + 1], before[row - 2] | before[row + 2]
            reached[row] |= ((near << 2) | (near >> 2) | (far << 1) | (far >> 1)) & on_board
    for row in range(2, end_row):
        count += count_bits(reached[row])
    return count


cdef inline Scan scan_numbers(Text* text, int64_t* numbers, int count) noexcept nogil:
    """Take whole lines that hold `count` numbers among them."""
    cdef const uint8_t* at = NULL  # the next number on the line in hand, if there is one
    cdef int i
    for i in range(count):
        if at == NULL:
            if not find_line(text):
                return RAN_OUT
            at = skip_blanks(text.at)
        at = scan_number(at, &numbers[i])
        if numbers[i] < 0:
            return UNCLEAN
        at = skip_gap(at)
        if not is_digit(at[0]) and end_line(text, at):
            at = NULL
    return CLEAN if at == NULL else UNCLEAN


cdef inline Scan scan_knight_case(Text* text, int64_t* answer) noexcept nogil:
    cdef int64_t numbers[4]
    cdef Scan scan = scan_numbers(text, numbers, 4)
    if scan != CLEAN:
        return scan
    cdef int64_t side = numbers[0], row = numbers[2], col = numbers[3]
    cdef int64_t moves = min(numbers[1], side + 1)  # no cell is further away than that
    if not (1 <= row <= side and 1 <= col <= side) or moves > MOST_KNIGHT_MOVES:
        return UNCLEAN
    cdef Sides sides = Sides(row - 1, side - row, col - 1, side - col)
    if min(side, moves) < FORMULA_FROM:
        answer[0] = count_by_spreading(sides, moves)
    else:
        answer[0] = count_one_colour(sides, moves) + count_one_colour(sides, moves - 1)
    return CLEAN


cdef inline int append_answer(bytearray answers, int64_t answer, bint spaced) except -1:
    cdef uint8_t line[ANSWER_ROOM]
    cdef Py_ssize_t first = ANSWER_ROOM - 1 - spaced, size = len(answers)
    line[first] = line[ANSWER_ROOM - 1] = c"\n"
    while answer:  # which is never 0, since the knight's own cell counts
        first -= 1
        line[first], answer = c"0" + answer % 10, answer // 10
    PyByteArray_Resize(answers, size + ANSWER_ROOM - first)
    memcpy(<uint8_t*>answers + size, line + first, ANSWER_ROOM - first)
    return 0


def answer_knights(
    bytearray answers not None,
    bint spaced,
    const uint8_t[::1] data not None,
    Py_ssize_t position,
    Py_ssize_t end,
    long long most,
):
    cdef Text text = whole_lines(data, position, end), taken = text
    cdef long long cases = 0
    cdef int64_t answer = 0
    cdef Scan scan = CLEAN
    while cases < most:
        scan = scan_knight_case(&text, &answer)
        if scan != CLEAN:
            break
        append_answer(answers, answer, spaced)
        taken, cases = text, cases + 1
    return taken.at - &data[0], cases, taken.lines, scan == RAN_OUT
