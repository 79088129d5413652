/* The few things that C compilers spell differently. */
#include <stdint.h>

#if defined(__GNUC__)
#define rarely(condition) __builtin_expect(!!(condition), 0)
#define prefetch(address) __builtin_prefetch(address)
#else
#define rarely(condition) (condition)
#define prefetch(address) ((void)0)
#endif

#ifdef JUMPBFS_CHECKED
#define CHECKED_BUILD 1
#else
#define CHECKED_BUILD 0
#endif
