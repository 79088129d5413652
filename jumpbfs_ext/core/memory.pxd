# Scratch memory that is kept from one search to the next. Its owner releases it.

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree, PyMem_RawMalloc, PyMem_RawRealloc
from libc.string cimport memset

from core.basics cimport CHECKED_BUILD, ask_for_huge_pages, rarely

cdef struct Block:  # starts zeroed
    void* data
    size_t size


cdef inline void* allocated(void* data, size_t size) except NULL nogil:
    if rarely(data == NULL):
        with gil:
            raise MemoryError(f"cannot allocate {size:,} bytes for the search")
    return data


cdef inline void* allocate(size_t size) except NULL nogil:
    return allocated(PyMem_RawMalloc(size), size)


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
        ask_for_huge_pages(block.data, size)
    return block.data


cdef inline void* reserve_zeroed(Block* block, size_t size) except NULL nogil:
    return memset(reserve(block, size), 0, size)


cdef inline void* reserve_clean(Block* block, size_t size) except NULL nogil:
    """Return memory that is zero at first. Its user zeroes it again, where it has written."""
    if block.data == NULL or block.size != size:
        release(block)
        block.data = allocated(PyMem_RawCalloc(size, 1), size)
        block.size = size
    return block.data


cdef inline void* extend(Block* block, size_t size) except NULL nogil:
    """Return at least `size` bytes, which begin with the block's contents."""
    if rarely(block.size < size):
        size = max(2 * size, <size_t>256)
        block.data = allocated(PyMem_RawRealloc(block.data, size), size)
        block.size = size
    return block.data
