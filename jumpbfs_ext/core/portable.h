/* The few things that compilers and systems spell differently. */
#ifndef JUMPBFS_PORTABLE_H
#define JUMPBFS_PORTABLE_H
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define rarely(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define rarely(condition) (condition)
#define ALWAYS_INLINE __forceinline
#endif

/* On Windows all compilers take MSVC's spellings, so those are tested wherever MinGW is. */
#if defined(_WIN32)
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
static inline int highest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int)bit;
}
#if defined(_M_ARM64)
#define prefetch(address) __prefetch(address)
#else
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif
#else
#define lowest_bit(word) __builtin_ctzll(word)
#define highest_bit(word) (63 - __builtin_clzll(word))
/* Without the empty statement, GCC drops the calls of a function that only prefetches. */
#define prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
#endif

static inline uint64_t count_bits_in_bytes(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    return (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
}

/* Not every x86-64 has an instruction for it. */
static inline int count_bits(uint64_t word) {
    return (int)(count_bits_in_bytes(word) * 0x0101010101010101u >> 56);
}

/* A search hops between rows, so with small pages it spends much of its time finding them. NumPy
 * asks the same for its own large arrays. */
#if defined(__linux__)
#include <sys/mman.h>
#endif
static inline void ask_for_huge_pages(void *data, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t skipped = -(uintptr_t)data % 4096;
    if (size >= 3 << 20) madvise((char *)data + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

/* Memory that no other argument reaches, which lets a loop vectorise with no tests for overlap. */
typedef uint8_t *__restrict own_bytes;

#ifdef JUMPBFS_CHECKED
#define CHECKED_BUILD 1
#else
#define CHECKED_BUILD 0
#endif
#endif
