# The run-time choice between AVX2 code and its portable twins.

cdef extern from "core/vectors.h" nogil:
    bint has_avx2()

cdef bint uses_avx2 = has_avx2()


def allow_vectors(bint allowed):
    """For tests: choose between the twins. Returns whether AVX2 is now used."""
    global uses_avx2
    uses_avx2 = allowed and has_avx2()
    return uses_avx2
