# Sixteen 16-bit numbers, worked on all at once. Each function acts on every lane by itself.
#
# These are macros. A function of our own must pass Lanes by pointer, and lanes.h says why.

from libc.stdint cimport int32_t, uint8_t, uint16_t

cdef extern from "core/lanes.h" nogil:
    ctypedef struct Lanes:
        pass

    Lanes splat(uint16_t number)  # the same in every lane
    Lanes load(const uint16_t* numbers)
    Lanes blocked_bits(const uint8_t* cells)  # 1 for each wall or piece
    void store(uint16_t* numbers, Lanes a)
    void store_wide(int32_t* numbers, Lanes a)  # taking the lanes as signed

    Lanes both(Lanes a, Lanes b)  # a & b
    Lanes either(Lanes a, Lanes b)  # a | b
    Lanes without(Lanes a, Lanes b)  # a & ~b
    Lanes differ(Lanes a, Lanes b)  # a ^ b
    Lanes plus(Lanes a, Lanes b)
    Lanes minus(Lanes a, Lanes b)
    Lanes shifted_left(Lanes a, int bits)
    Lanes shifted_right(Lanes a, int bits)
    Lanes unsigned_min(Lanes a, Lanes b)
    Lanes signed_min(Lanes a, Lanes b)
    Lanes where_equal(Lanes a, Lanes b)  # all bits set, which is -1, or else none
    Lanes where_less(Lanes a, Lanes b)  # likewise, taking the lanes as signed

    bint has_any(Lanes a)  # whether any lane is not zero
    uint16_t least_lane(Lanes a)

cdef enum:
    LANE_COUNT = 16
