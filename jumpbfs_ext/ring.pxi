# The queue: a flat ring of ints, as large as the frontier needs.
#
# `head` and `tail` only count up, and item i is in slot `i & mask`, before and after a growth.
# Pushes do not check for room: call `make_room` first. One slot always stays free, so that
# `push_if` can store before it decides.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t

cdef struct Ring:  # starts zeroed
    int32_t* slots
    size_t mask  # the capacity, a power of two, less one
    size_t head
    size_t tail

cdef enum:
    FIRST_RING_CAPACITY = 128


cdef inline bint has_room(const Ring* ring, size_t pushes) noexcept nogil:
    return ring.tail - ring.head + pushes < ring.mask


cdef inline int make_room(Ring* ring, size_t pushes) except -1 nogil:
    if rarely(not has_room(ring, pushes)):
        grow(ring, pushes)
    return 0


cdef int grow(Ring* ring, size_t pushes) except -1 nogil:
    cdef Ring grown = ring[0]
    cdef size_t i
    grown.mask |= FIRST_RING_CAPACITY - 1
    while not has_room(&grown, pushes):
        grown.mask = 2 * grown.mask + 1
    grown.slots = <int32_t*>allocate((grown.mask + 1) * sizeof(int32_t))
    for i in range(ring.head, ring.tail):
        grown.slots[i & grown.mask] = peek(ring, i)
    PyMem_RawFree(ring.slots)
    ring[0] = grown
    return 0


cdef inline void push_if(Ring* ring, Py_ssize_t item, size_t wanted) noexcept nogil:
    """Push without a branch; `wanted` is 0 or 1."""
    ring.slots[ring.tail & ring.mask] = <int32_t>item
    ring.tail += wanted


cdef inline Py_ssize_t peek(const Ring* ring, size_t i) noexcept nogil:
    return ring.slots[i & ring.mask]


cdef inline Py_ssize_t pop(Ring* ring) noexcept nogil:
    ring.head += 1
    return peek(ring, ring.head - 1)


def trace_ring(list script):
    """For tests: push each item, or pop at a negative one. Returns the pops and the capacity."""
    cdef Ring ring = Ring(NULL, 0, 0, 0)
    popped = []
    try:
        for item in script:
            if item >= 0:
                make_room(&ring, 1)
                push_if(&ring, item, 1)
            elif ring.head != ring.tail:
                popped.append(pop(&ring))
    finally:
        PyMem_RawFree(ring.slots)
    return popped, ring.mask + 1
