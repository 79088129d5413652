/* The loops over Lanes for AVX2. The whole file is compiled for it, so vectors pass safely by value. */
#include "core/vectors.h"

#ifdef AVX2
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#define LANES_ARE_AVX2
#define TWIN(name) name##_with_avx2
#include "twins/loops.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
