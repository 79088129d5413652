/* Sixteen 16-bit numbers, worked on all at once. lanes.pxd says what each function does.
 *
 * Each is a plain loop, which the compiler turns into one instruction in an AVX2 twin, and into as
 * few as it can elsewhere. The vector type only tells it to keep the lanes in a register.
 */
#ifndef JUMPBFS_LANES_H
#define JUMPBFS_LANES_H
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wpsabi" /* No function that takes lanes is ever exported. */
typedef uint16_t Lanes __attribute__((vector_size(32)));
#define LANE(lanes) (lanes)[i]
#define LANEWISE static inline __attribute__((always_inline))
#else
typedef struct { uint16_t lane[16]; } Lanes;
#define LANE(lanes) (lanes).lane[i]
#define LANEWISE static inline
#endif

#define A LANE(a)
#define B LANE(b)
#define EACH(result) { Lanes r; for (int i = 0; i < 16; i++) LANE(r) = (uint16_t)(result); return r; }
LANEWISE Lanes splat(uint16_t number) EACH(number)
LANEWISE Lanes load_bytes(const uint8_t *bytes) EACH(bytes[i])
LANEWISE Lanes both(Lanes a, Lanes b) EACH(A & B)
LANEWISE Lanes either(Lanes a, Lanes b) EACH(A | B)
LANEWISE Lanes without(Lanes a, Lanes b) EACH(A & ~B)
LANEWISE Lanes differ(Lanes a, Lanes b) EACH(A ^ B)
LANEWISE Lanes plus(Lanes a, Lanes b) EACH(A + B)
LANEWISE Lanes minus(Lanes a, Lanes b) EACH(A - B)
LANEWISE Lanes halved(Lanes a) EACH(A >> 1)
LANEWISE Lanes low_product(Lanes a, Lanes b) EACH((uint32_t)A * B)
LANEWISE Lanes high_product(Lanes a, Lanes b) EACH((uint32_t)A * B >> 16)
LANEWISE Lanes unsigned_min(Lanes a, Lanes b) EACH(A < B ? A : B)
LANEWISE Lanes signed_min(Lanes a, Lanes b) EACH((int16_t)A < (int16_t)B ? (int16_t)A : (int16_t)B)
LANEWISE Lanes where_equal(Lanes a, Lanes b) EACH(A == B ? -1 : 0)
LANEWISE Lanes where_less(Lanes a, Lanes b) EACH((int16_t)A < (int16_t)B ? -1 : 0)
#undef EACH
#undef B
#undef A

LANEWISE Lanes load(const uint16_t *from) { Lanes r; memcpy(&r, from, 32); return r; }
LANEWISE void store(uint16_t *to, Lanes a) { memcpy(to, &a, 32); }
LANEWISE void store_wide(int32_t *to, Lanes a) { for (int i = 0; i < 16; i++) to[i] = (int16_t)LANE(a); }

LANEWISE int has_any(Lanes a) {
    uint64_t quarters[4];
    memcpy(quarters, &a, 32);
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}

LANEWISE uint16_t least_lane(Lanes a) {
    uint16_t least = UINT16_MAX;
    for (int i = 0; i < 16; i++) least = LANE(a) < least ? LANE(a) : least;
    return least;
}
#endif
