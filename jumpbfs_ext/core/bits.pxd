# Words and arrays of bits, and division by multiplying.

from libc.stdint cimport uint8_t, uint64_t

cdef struct Divisor:
    uint64_t reciprocal
    int shift


cdef inline uint64_t in_each_byte(uint64_t byte) noexcept nogil:
    return (byte & 0xFF) * 0x0101010101010101ULL


cdef inline bint has_bit(const uint8_t* bits, size_t i) noexcept nogil:
    return (bits[i >> 3] >> (i & 7)) & 1


cdef inline void write_bit(uint8_t* bits, size_t i, bint bit) noexcept nogil:
    bits[i >> 3] = (bits[i >> 3] & ~(1 << (i & 7))) | (bit << (i & 7))


cdef inline Divisor divisor_of(Py_ssize_t d) noexcept nogil:
    """Prepare to divide numbers below 2^30 by d, which is many times as quick by multiplying.

    The reciprocal is 2^shift / d, too large by at most 1. So n * reciprocal / 2^shift exceeds n / d
    by at most n / 2^shift. With 2^shift >= 2^30 * d that is less than 1 / d, which is too little
    to carry n / d past the next whole number.
    """
    cdef int shift = 30
    while (1LL << (shift - 30)) < d:
        shift += 1
    return Divisor((1ULL << shift) // d + 1, shift)


cdef inline Py_ssize_t divide(Py_ssize_t n, Divisor divisor) noexcept nogil:
    return (n * divisor.reciprocal) >> divisor.shift
