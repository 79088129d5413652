/* The loops over Lanes for any processor, and the test of whether this one has AVX2. */
#define TWIN(name) name##_portably
#include "twins/loops.h"

#if !defined(AVX2)
#define has_avx2() 0
#elif defined(_WIN32)
#include <windows.h>
#define has_avx2() IsProcessorFeaturePresent(40) /* Older headers have no name for it. */
#else
#define has_avx2() __builtin_cpu_supports("avx2")
#endif

int avx2_is_used;

int choose_avx2(int is_allowed) { return avx2_is_used = is_allowed && has_avx2(); }
