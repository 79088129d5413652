# The run-time choice between AVX2 code and its portable twins. vectors.h says more.

cdef extern from "core/vectors.h" nogil:
    const bint avx2_is_used
    bint choose_avx2(bint is_allowed)  # Returns whether it is now used.
