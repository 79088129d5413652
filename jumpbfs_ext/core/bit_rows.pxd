# Cells as one bit each, which is set where the cell is empty.
#
# Bit i of a row is bit i % 8 of its byte i // 8. All this needs a little-endian machine.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from core.bits cimport in_each_byte
from core.interrupts cimport Meter, next_run

cdef enum:
    SURE_BITS = 56  # A word that is read from any byte has this many after any bit of that byte.


cdef inline uint64_t word_at(const uint8_t* bytes) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, bytes, 8)
    return word


cdef inline uint64_t empty_bytes(const uint8_t* cells) noexcept nogil:
    """1 in each of eight bytes whose cell is empty. It may be of a board or of a grid."""
    cdef uint64_t word = word_at(cells)
    return ~(word ^ (word >> 1)) & in_each_byte(1)  # Only WALL and PIECE have unequal low bits.


cdef inline int pack_cells(
    Meter* meter, uint8_t* bits, const uint8_t* cells, Py_ssize_t count
) except -1 nogil:
    """Fill in as many bytes as the cells need. The spare bits of the last are clear."""
    cdef Py_ssize_t whole = count >> 3, done = 0, end, i
    while done < whole:
        end = next_run(meter, done, whole)
        for i in range(done, end):  # The product has each byte's lowest bit in its top byte.
            bits[i] = (empty_bytes(cells + 8 * i) * 0x0102040810204080ULL) >> 56
        done = end
    if count & 7:
        bits[whole] = 0
        for i in range(8 * whole, count):
            bits[whole] |= (~(cells[i] ^ (cells[i] >> 1)) & 1) << (i & 7)
    return 0
