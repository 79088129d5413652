/* The few things that compilers and systems spell differently. */
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define rarely(condition) __builtin_expect(!!(condition), 0)
#define prefetch(address) __builtin_prefetch(address)
#define lowest_bit(word) __builtin_ctzll(word)
#else
#define rarely(condition) (condition)
#define prefetch(address) ((void)0)
static inline int lowest_bit(uint64_t word) { return word & 1 ? 0 : 1 + lowest_bit(word >> 1); }
#endif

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
typedef uint16_t *__restrict own_words;

#ifdef JUMPBFS_CHECKED
#define CHECKED_BUILD 1
#else
#define CHECKED_BUILD 0
#endif
