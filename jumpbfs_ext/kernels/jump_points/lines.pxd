# The grid's rows as bits, and its columns likewise, and the scan along one for a jump point.
#
#     . # . . .      Going right from c, the scan stops at j: the cell beside it is empty, but the
#     c . j . .      one before that is not, so no diagonal could have got there as soon.
#
# Invariant: lines include the grid's frame of walls, and eight bytes can be read on both sides of
# any bit of any line.

from libc.stdint cimport uint8_t, uint64_t

from core.basics cimport highest_bit, lowest_bit, parts
from core.bit_rows cimport SURE_BITS, empty_bytes, pack_cells, word_at
from core.interrupts cimport Meter, fill, spend
from core.memory cimport Block, reserve
from graph.layout cimport Layout
from search.state cimport Search

cdef struct BitLines:
    uint8_t* bits  # of line 0, which is the board's first row or column
    Py_ssize_t stride  # in bytes


cdef inline bint is_open(BitLines lines, Py_ssize_t line, Py_ssize_t at) noexcept nogil:
    return (lines.bits[line * lines.stride + (at >> 3)] >> (at & 7)) & 1


cdef inline void put_bit(BitLines lines, Py_ssize_t line, Py_ssize_t at, bint bit) noexcept nogil:
    cdef uint8_t* byte = lines.bits + line * lines.stride + (at >> 3)
    byte[0] = (byte[0] & ~(1 << (at & 7))) | (bit << (at & 7))


cdef inline int load_lines(
    BitLines* rows, BitLines* cols, Block* memory, Search* search
) except -1 nogil:
    cdef const Layout* layout = &search.graph.layout
    cdef const uint8_t* first = search.bytes + layout.origin
    cdef Py_ssize_t band, row, col, i
    cdef uint64_t columns
    cdef Meter* meter = &search.meter
    rows.stride, cols.stride = layout.cols // 8 + 1, layout.rows // 8 + 1  # Each ends in a wall.
    cdef Py_ssize_t row_bytes = (layout.rows + 2) * rows.stride + 16
    cdef Py_ssize_t size = row_bytes + (layout.cols + 2) * cols.stride + 16
    cdef uint8_t* base = <uint8_t*>reserve(memory, size)
    fill(meter, base, 0, size)
    rows.bits, cols.bits = base + 8 + rows.stride, base + row_bytes + 8 + cols.stride
    for row in range(layout.rows):
        pack_cells(meter, rows.bits + row * rows.stride, first + row * layout.width, layout.cols)
    for band in range(parts(layout.rows, 8)):
        for col in range(0, layout.cols, 8):
            columns = 0  # a byte for each of eight columns
            for i in range(min(layout.rows - 8 * band, 8)):
                columns |= empty_bytes(first + (8 * band + i) * layout.width + col) << i
            for i in range(min(layout.cols - col, 8)):
                cols.bits[(col + i) * cols.stride + band] = <uint8_t>(columns >> (8 * i))
            spend(meter, 64)
    return 0


cdef inline Py_ssize_t scan(
    BitLines lines, Py_ssize_t line, Py_ssize_t at, int way, Py_ssize_t most
) noexcept nogil:
    """The steps to the next cell that is a jump point or is blocked, or else at least `most`."""
    cdef const uint8_t* bits = lines.bits + line * lines.stride + (at >> 3) - (7 if way < 0 else 0)
    cdef Py_ssize_t steps = 0
    cdef uint64_t one, other, stops
    while True:
        one, other = word_at(bits - lines.stride), word_at(bits + lines.stride)
        if way > 0:
            stops = (~word_at(bits) | (one & ~(one << 1)) | (other & ~(other << 1))) >> 1
            stops >>= at & 7
            if stops:
                return steps + 1 + lowest_bit(stops)
        else:
            stops = ~word_at(bits) | (one & ~(one >> 1)) | (other & ~(other >> 1))
            stops <<= 8 - (at & 7)
            if stops:
                return steps + 64 - highest_bit(stops)
        bits, steps = bits + way * (SURE_BITS // 8), steps + SURE_BITS
        if steps >= most:
            return steps
