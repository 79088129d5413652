/* Only functions marked AVX2 are compiled for it, and only `has_avx2` selects them. */
#ifndef JUMPBFS_VECTORS_H
#define JUMPBFS_VECTORS_H
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2")))
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define has_avx2() __builtin_cpu_supports("avx2")
#else
#define has_avx2() 0
#endif
#endif
