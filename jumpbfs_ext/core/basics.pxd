# Names that every other file uses.

from libc.stdint cimport uint8_t, uint64_t

cdef extern from "core/portable.h" nogil:
    bint rarely(bint condition)
    void prefetch(const void* address)
    int lowest_bit(uint64_t word)  # of a word that is not 0
    int highest_bit(uint64_t word)
    int count_bits(uint64_t word)
    uint64_t count_bits_in_bytes(uint64_t word)
    void ask_for_huge_pages(void* data, size_t size)
    ctypedef uint8_t* own_bytes
    const double LARGEST_EXACT "9007199254740992.0"  # Beyond 2^53, a float skips whole numbers.
    const bint CHECKED_BUILD
    const bint PY_LITTLE_ENDIAN

cdef enum:  # as in jumpbfs._values and jumpbfs._backends.layout
    EMPTY = 0
    WALL = 1
    PIECE = 2
    START = 3
    GOAL = 4
    UNREACHABLE = -1
    HAS_WALL = 1
    HAS_PIECE = 2
    HAS_BAD_VALUE = 4
    MOST_AREA = 1 << 30


cdef inline Py_ssize_t parts(size_t count, size_t size) noexcept nogil:
    """How many parts of this size cover `count`."""
    return (count + size - 1) // size


cdef inline int require(bint holds, str what) except -1:
    """Guard the unchecked code against a fault in the Python above it."""
    if not holds:
        raise ValueError(f"the compiled back end was given {what}")
    return 0
