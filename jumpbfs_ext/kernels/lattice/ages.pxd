# How a patch of the lattice remembers its cells' levels until it writes them to the map.
#
# A cell's age is its level, counted from when its patch began counting; the count is good up to the
# patch's `last_level`. Ages are Gray codes, one bit to a plane. From one level to the next a single
# bit changes, so a visit flips the unseen cells in one plane, and a cell that is found keeps the
# `code` of that level. A code of 0 is a cell with nothing to write.
#
#     age        1    2    3    4    5
#     code     001  011  010  110  111      Going from 3 to 4 flips plane 2 alone.

from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memcpy, memset

from core.basics cimport lowest_bit, rarely
from graph.layout cimport Layout
from kernels.lattice.patches cimport AGE_BITS, SIDE, Patches, Patch
from search.query cimport Query

cdef enum:
    OLDEST_PATCH_AGE = (1 << AGE_BITS) - 1


cdef inline void write_patch(
    const Patches* lattice, const Query* query, Py_ssize_t at
) noexcept nogil:
    """Move the patch's ages to the map, whose other cells stay as they are."""
    cdef const Layout* layout = query.layout
    cdef Patch* patch = lattice.patches + at
    cdef Py_ssize_t top = (at // lattice.width - 1) * SIDE, left = (at % lattice.width - 1) * SIDE
    cdef Py_ssize_t row_step = layout.row_stride * layout.cols, step = layout.col_stride
    cdef Py_ssize_t cols = min(lattice.cols - left, <Py_ssize_t>SIDE), col, plane
    cdef int32_t* out = query.out + lattice.first_row * layout.cols + lattice.first_col
    cdef int32_t base = patch.last_level - OLDEST_PATCH_AGE
    cdef uint16_t binary[AGE_BITS][SIDE]
    cdef int32_t levels[SIDE]
    cdef uint16_t bits
    for col in range(SIDE):
        bits = 0
        for plane in range(AGE_BITS - 1, -1, -1):
            bits ^= patch.ages[plane][col]
            binary[plane][col] = bits & ~patch.unseen[col]
    memset(patch.ages, 0, sizeof(patch.ages))
    out += top * row_step + left * step
    for _ in range(min(lattice.rows - top, <Py_ssize_t>SIDE)):
        for col in range(SIDE):
            bits = 0
            for plane in range(AGE_BITS - 1, -1, -1):
                bits = 2 * bits + (binary[plane][col] & 1)
                binary[plane][col] >>= 1
            levels[col] = (base + bits) | -<int32_t>(bits == 0)
        for col in range(cols):
            out[col * step] = max(out[col * step], levels[col])
        out += row_step


cdef inline void age_patch(
    const Patches* lattice, const Query* query, Py_ssize_t at, int32_t level
) noexcept nogil:
    cdef Patch* patch = lattice.patches + at
    cdef uint16_t unseen[SIDE]
    cdef int col
    if rarely(level > patch.last_level):
        if patch.last_level:
            write_patch(lattice, query, at)
        patch.last_level, patch.code = level - 1 + OLDEST_PATCH_AGE, 0
    cdef int32_t age = level - patch.last_level + OLDEST_PATCH_AGE
    cdef int32_t changed = patch.code ^ age ^ (age >> 1)  # one bit, unless the patch has rested
    patch.code ^= changed
    memcpy(unseen, patch.unseen, sizeof(unseen))
    while changed:
        for col in range(SIDE):
            patch.ages[lowest_bit(changed)][col] ^= unseen[col]
        changed &= changed - 1
