/* Compiles the kernels' loops over Lanes twice: for any processor, and for AVX2.
 *
 * With TWIN defined, each header in lane_loops.h gives the bodies of its functions, which all take
 * their names from TWIN. The whole of the second copy is compiled for AVX2, so vectors pass safely
 * by value, whatever is inlined.
 */
#define TWIN(name) name##_portably
#include "kernels/lane_loops.h"
#undef TWIN

#ifdef AVX2
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define TWIN(name) name##_with_avx2
#define LANES_ARE_AVX2
#include "kernels/lane_loops.h"
#undef TWIN

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
