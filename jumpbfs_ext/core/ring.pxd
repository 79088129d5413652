# The queue of the breadth-first searches: a flat ring of ints, as large as the frontier needs.
#
# `head` and `tail` only count up, and item i is in slot `i & mask`, before and after a growth.
# `push` and `pop` are all that a plain search needs.
#
# Quicker loops work on plain runs of slots, with no wrap to test for: pushes may spill past the
# last slot into some slack, and `commit` moves those round to the first.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from core.basics cimport rarely
from core.memory cimport allocate

cdef struct Ring:  # starts zeroed
    int32_t* slots
    size_t mask  # the capacity, a power of two, less one
    size_t head
    size_t tail

cdef struct Pushes:
    int32_t* slots
    size_t count

cdef enum:
    FIRST_RING_CAPACITY = 128
    MOST_PUSHES = 8192  # between `begin_pushes` and `commit`; a rule has at most half as many moves


cdef inline void release_ring(Ring* ring) noexcept nogil:
    PyMem_RawFree(ring.slots)


cdef inline void trim_ring(Ring* ring, size_t most_bytes) noexcept nogil:
    if rarely(ring.mask * sizeof(int32_t) > most_bytes):
        release_ring(ring)
        ring[0] = Ring(NULL, 0, 0, 0)


cdef inline void clear(Ring* ring) noexcept nogil:
    ring.head = ring.tail = 0


cdef inline size_t queued(const Ring* ring) noexcept nogil:
    return ring.tail - ring.head


cdef inline Py_ssize_t peek(const Ring* ring, size_t i) noexcept nogil:
    return ring.slots[i & ring.mask]


cdef inline int grow(Ring* ring, size_t most) except -1 nogil:
    cdef size_t capacity = max(ring.mask + 1, <size_t>FIRST_RING_CAPACITY), i
    while queued(ring) + most >= capacity - 1:
        capacity *= 2
    cdef size_t slack = min(capacity, <size_t>MOST_PUSHES)
    cdef int32_t* slots = <int32_t*>allocate((capacity + slack) * sizeof(int32_t))
    for i in range(ring.head, ring.tail):
        slots[i & (capacity - 1)] = <int32_t>peek(ring, i)
    PyMem_RawFree(ring.slots)
    ring.slots, ring.mask = slots, capacity - 1
    return 0


cdef inline int push(Ring* ring, Py_ssize_t item) except -1 nogil:
    if rarely(queued(ring) >= ring.mask):
        grow(ring, 1)
    ring.slots[ring.tail & ring.mask] = <int32_t>item
    ring.tail += 1
    return 0


cdef inline Py_ssize_t pop(Ring* ring) noexcept nogil:
    ring.head += 1
    return peek(ring, ring.head - 1)


cdef inline int begin_pushes(Ring* ring, Pushes* pushes, size_t most) except -1 nogil:
    """Make room for `most` calls of `push_if`. This may move the queued items."""
    if rarely(queued(ring) + most >= ring.mask):
        grow(ring, most)
    pushes.slots, pushes.count = ring.slots + (ring.tail & ring.mask), 0
    return 0


cdef inline void push_if(Pushes* pushes, Py_ssize_t item, size_t wanted) noexcept nogil:
    """Push without a branch; `wanted` is 0 or 1."""
    pushes.slots[pushes.count] = <int32_t>item
    pushes.count += wanted


cdef inline void commit(Ring* ring, Pushes pushes) noexcept nogil:
    cdef size_t end = (ring.tail & ring.mask) + pushes.count, capacity = ring.mask + 1
    if rarely(end > capacity):
        memcpy(ring.slots, ring.slots + capacity, (end - capacity) * sizeof(int32_t))
    ring.tail += pushes.count


cdef inline size_t run_length(const Ring* ring, size_t end, size_t most) noexcept nogil:
    """How many items before item `end` lie in a row at the front, also after any growth."""
    return min(end - ring.head, most, ring.mask + 1 - (ring.head & ring.mask))


cdef inline const int32_t* pop_run(Ring* ring, size_t count) noexcept nogil:
    """The items stay valid during the pushes that were begun before this call."""
    ring.head += count
    return ring.slots + ((ring.head - count) & ring.mask)
