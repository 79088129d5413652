# The run-time choice between AVX2 code and its portable twins.

cdef extern from "core/vectors.h" nogil:
    bint allows_avx2
    bint uses_avx2()
