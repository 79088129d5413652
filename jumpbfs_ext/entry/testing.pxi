# What the tests use to choose the code that runs, and to see what it did.

from libc.stdint cimport int64_t

from core.basics cimport require
from core.ring cimport (
    MOST_PUSHES, Pushes, Ring, begin_pushes, commit, pop, push_if, queued, release_ring,
)
from core.vectors cimport choose_avx2

KERNELS = tuple([kernel_type.name for kernel_type in KERNEL_TYPES])

cdef bint is_watched = False  # Until then, threads write nothing here that they share.
cdef int last_kernel = NO_KERNEL
cdef int64_t last_work = 0


cdef inline void note_run(int kernel, int64_t work) noexcept:
    global last_kernel, last_work
    if is_watched:
        last_kernel, last_work = kernel, work


def force_kernel(name):
    """Give one of KERNELS every query that it can serve, or with None, only watch the choice."""
    global forced_kernel, is_watched
    forced_kernel = NO_KERNEL if name is None else KERNELS.index(name)
    is_watched = True


def last_run():
    """The kernel that answered the last query, and about how many cells it examined."""
    require(last_kernel != NO_KERNEL, "no query since force_kernel")
    return KERNELS[last_kernel], last_work


def allow_vectors(bint allowed):
    """Choose between the AVX2 code and its portable twins. Returns whether AVX2 is now used."""
    return choose_avx2(allowed)


def trace_ring(list script):
    """n > 0 pushes the next n numbers, and -n pops n. Returns the pops and the capacity."""
    cdef Ring ring = Ring(NULL, 0, 0, 0)
    cdef Pushes pushes
    popped = []
    try:
        for count in script:
            require(count <= MOST_PUSHES, "too many pushes")
            if count > 0:
                begin_pushes(&ring, &pushes, count)
                for item in range(ring.tail, ring.tail + count):
                    push_if(&pushes, item, 1)
                commit(&ring, pushes)
            for _ in range(min(-count, queued(&ring))):
                popped.append(pop(&ring))
    finally:
        release_ring(&ring)
    return popped, ring.mask + 1
