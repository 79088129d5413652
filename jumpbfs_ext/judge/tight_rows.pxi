# Rows with one separator between digits from 0 to 3, all ending alike, read as 16-bit pairs.
#
# Invariant: the machine is little-endian, a row has at least NARROWEST_TIGHT_ROW cells, TEXT_SLACK
# bytes can be read after each line, and GRID_SLACK cells can be overwritten after each row.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from core.vectors cimport avx2_is_used

cdef extern from "judge/tight_rows.h" nogil:
    ctypedef struct TightRows:
        const uint8_t* text
        Py_ssize_t length
        uint8_t* cells
        Py_ssize_t width
        Py_ssize_t cols
        Py_ssize_t count
        uint64_t ending
        uint64_t ending_bits
        uint16_t zero
        uint8_t padding

    Py_ssize_t scan_tight_with_avx2(const TightRows* rows)

cdef enum:
    NARROWEST_TIGHT_ROW = 5
    TEXT_SLACK = 32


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


cdef Py_ssize_t scan_tight_portably(const TightRows* given) noexcept nogil:
    cdef TightRows rows = given[0]
    cdef Py_ssize_t pairs = rows.cols - 1, taken, i
    cdef uint64_t strays, ending  # every bit in which a pair differs from that of a 0
    for taken in range(rows.count):
        strays = scan_many(rows.text, rows.cells, pairs & ~15, rows.zero) if pairs >= 16 else 0
        for i in range(pairs & ~15, pairs - 4, 4):
            strays |= scan_four(rows.text + 2 * i, rows.cells + i, rows.zero)
        i = pairs - 4  # which may overlap the last four
        strays |= scan_four(rows.text + 2 * i, rows.cells + i, rows.zero)
        rows.cells[pairs] = rows.text[2 * pairs] ^ c"0"
        strays |= rows.cells[pairs]
        memcpy(&ending, rows.text + 2 * pairs + 1, 8)
        if strays & ~0x0003000300030003ULL or ending & rows.ending_bits != rows.ending:
            return taken
        rows.text += rows.length
        rows.cells += rows.width
    return rows.count


cdef inline Py_ssize_t scan_tight(const TightRows* rows) noexcept nogil:
    """Returns how many rows are tight. The cells of the later ones may be overwritten."""
    return scan_tight_with_avx2(rows) if avx2_is_used else scan_tight_portably(rows)
