/* The run-time choice between AVX2 code and its portable twins.
 *
 * A loop over Lanes is written once, and kernels/twins.h compiles it twice. Any other function that
 * is marked AVX2 has a twin of its own in Cython. All AVX2 code uses only intrinsics that GCC,
 * Clang and MSVC share, and no operator on a vector.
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

#if !defined(AVX2)
#define has_avx2() 0
#elif defined(_WIN32)
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long feature);
#define has_avx2() IsProcessorFeaturePresent(40) /* PF_AVX2_INSTRUCTIONS_AVAILABLE */
#else
#define has_avx2() __builtin_cpu_supports("avx2")
#endif

/* On Windows, GCC spills vectors as if the stack were aligned for them (its bug 54412). */
#if defined(AVX2) && defined(__MINGW32__) && !defined(__clang__)
#define REPLACED(aligned, other) ".macro " aligned " operands:vararg\n" other " \\operands\n.endm\n"
__asm__(REPLACED("vmovdqa", "vmovdqu"));
__asm__(REPLACED("vmovaps", "vmovups"));
__asm__(REPLACED("vmovapd", "vmovupd"));
#undef REPLACED
#endif

enum { LANE_COUNT = 16 };

static int avx2_is_used;
static inline int choose_avx2(int is_allowed) { return avx2_is_used = is_allowed && has_avx2(); }

/* Declares both twins of a function, and one that calls the right one. */
#ifdef AVX2
#define TWINS(name, Job)                                                 \
    static int name##_portably(Job *job);                                \
    AVX2 static int name##_with_avx2(Job *job);                          \
    static inline int name(Job *job) {                                   \
        return (avx2_is_used ? name##_with_avx2 : name##_portably)(job); \
    }
#else
#define TWINS(name, Job)                  \
    static int name##_portably(Job *job); \
    static inline int name(Job *job) { return name##_portably(job); }
#endif
#endif
