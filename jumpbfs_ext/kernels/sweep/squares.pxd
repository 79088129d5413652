# squares.h, for Cython.

from libc.stdint cimport int32_t, uint8_t

cdef extern from "kernels/sweep/squares.h" nogil:
    enum:
        SQUARE_SIDE, SQUARE_AREA, SQUARE_SIZE, BAND_SIZE
        LONGEST_SWEPT_LEAP, MOST_SWEPT_LEAPS, UNSWEPT

    ctypedef struct Part:
        void* squares
        const uint8_t* cells
        int32_t* out
        double* float_out
        Py_ssize_t stride, rows, cols, pitch
        double beyond, furthest

    ctypedef struct SweptLeap:
        int rows, cols
        bint has_probes, has_crossings, needs_pricing
        int[2] probes, crossings
        double cost, end_share
        double[2] shares
        const double* own_costs
        const uint8_t* gates
        Py_ssize_t to_beginning
        uint8_t gate_bit
        void* costs

    ctypedef struct Side:
        const void* beyond
        double offer

    ctypedef struct View:
        void* totals
        void* weights
        SweptLeap[2][MOST_SWEPT_LEAPS] leaps
        int[2] leap_counts
        Side[2] entries

    ctypedef struct Visit:
        View[2] views
        int overlap
        bint is_slanted, is_bottleneck, pays_mean, reverse, is_seeded
        const uint8_t* small_weights
        const double* weights
        Py_ssize_t stride, columns, first, rows, cols

    int load_square_of_shorts(Part* part)
    int load_square_of_floats(Part* part)
    int settle_square_of_shorts(Visit* visit)
    int settle_square_of_floats(Visit* visit)
    int write_squares_of_shorts(Part* part)
    int write_squares_of_floats(Part* part)
