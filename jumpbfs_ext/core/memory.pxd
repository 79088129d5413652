# Scratch memory that is kept from one board to the next. Its owner releases it on every exit.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.string cimport memset

cdef struct Block:  # starts zeroed
    void* data
    size_t size


cdef void* allocate(size_t size) except NULL nogil:
    cdef void* data = PyMem_RawMalloc(size)
    if data == NULL:
        with gil:
            raise MemoryError(f"cannot allocate {size:,} bytes for the search")
    return data


cdef inline void release(Block* block) noexcept nogil:
    if block.data != NULL:
        PyMem_RawFree(block.data)
        block.data, block.size = NULL, 0


cdef inline void* reserve(Block* block, size_t size) except NULL nogil:
    """Return `size` bytes with any contents. A checked build has none spare, to show overruns."""
    if block.data == NULL or block.size < size or (CHECKED_BUILD and block.size != size):
        release(block)
        block.data = allocate(size)
        block.size = size
    return block.data


cdef inline void* reserve_zeroed(Block* block, size_t size) except NULL nogil:
    return memset(reserve(block, size), 0, size)
