# squares.h, for Cython.

from libc.stdint cimport int32_t, uint8_t, uint16_t

cdef extern from "kernels/sweep/squares.h" nogil:
    enum:
        SQUARE_SIDE
        SOLID
        UNSWEPT

    ctypedef struct Square:
        uint16_t rows[SQUARE_SIDE][SQUARE_SIDE]
        uint16_t first_col[SQUARE_SIDE]
        uint16_t last_col[SQUARE_SIDE]

    ctypedef struct Part:
        Square* squares
        const uint8_t* cells
        int32_t* out
        Py_ssize_t stride
        Py_ssize_t out_stride
        Py_ssize_t rows
        Py_ssize_t cols
        uint16_t last_level

    ctypedef struct Side:
        const uint16_t* beyond
        uint16_t offer

    ctypedef struct Visit:
        Square* square
        Side above
        Side below
        Side left
        Side right
        bint is_too_deep

    int load_square(Part* part)
    int settle_square(Visit* visit)
    int write_squares(Part* part)
