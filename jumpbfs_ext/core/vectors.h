/* The run-time choice between AVX2 code and its portable twins.
 *
 * A loop over Lanes is written once, and compiled twice: by twins/avx2.c and twins/portable.c. Any
 * other function that is marked AVX2 has a twin of its own in Cython. All AVX2 code uses only
 * intrinsics that GCC, Clang and MSVC share, and no operator on a vector.
 */
#ifndef JUMPBFS_VECTORS_H
#define JUMPBFS_VECTORS_H
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#if defined(__GNUC__) || defined(__clang__)
#define AVX2 __attribute__((target("avx2")))
#else
#define AVX2 /* MSVC takes the intrinsics in any function. */
#endif
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define XOR _mm256_xor_si256
#endif

extern int avx2_is_used; /* Only `choose_avx2` sets it. */
int choose_avx2(int is_allowed);

/* Declares both twins of a function, and one that calls the right one. */
#ifdef AVX2
#define TWINS(name, Job)            \
    int name##_portably(Job *job);  \
    int name##_with_avx2(Job *job); \
    static inline int name(Job *job) { return (avx2_is_used ? name##_with_avx2 : name##_portably)(job); }
#else
#define TWINS(name, Job)           \
    int name##_portably(Job *job); \
    static inline int name(Job *job) { return name##_portably(job); }
#endif
#endif
