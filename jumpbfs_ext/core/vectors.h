/* Only functions marked AVX2 are compiled for it, and only `uses_avx2` selects them. */
#ifndef JUMPBFS_VECTORS_H
#define JUMPBFS_VECTORS_H
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2")))
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define has_avx2() __builtin_cpu_supports("avx2")
#define WITH_ALL_IT_CALLS AVX2 __attribute__((flatten))
#else
#define WITH_ALL_IT_CALLS
#define has_avx2() 0
#endif

static int allows_avx2 = 1; /* Tests clear it, to run the portable twins. */
#define uses_avx2() (allows_avx2 && has_avx2())

/* Compile a Cython function of plain loops a second time, for AVX2, as `name_with_avx2`. */
#define AVX2_TWIN(name)                            \
    static inline int name(void *job, int is_twin); \
    WITH_ALL_IT_CALLS static int name##_with_avx2(void *job) { return name(job, 1); }
#endif
