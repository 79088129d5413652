/* Sixteen 16-bit numbers, worked on all at once. lanes.pxd says what each function does.
 *
 * Each is an operator on a vector type, or a plain loop. The compiler turns it into one instruction
 * in an AVX2 twin, and into as few as it can elsewhere.
 */
#ifndef JUMPBFS_LANES_H
#define JUMPBFS_LANES_H
#include <stdint.h>
#include <string.h>

#define EACH(result) { Lanes r; for (int i = 0; i < 16; i++) LANE(r) = (uint16_t)(result); return r; }
#if defined(__GNUC__)
/* A bare vector is passed in a register by AVX2 code and in memory by other code, so a call from a
 * twin to a function that was not inlined would garble it. With the array beside it, all code passes
 * it in memory. The build turns the compiler's warning about a bare one into an error. */
typedef uint16_t Vector __attribute__((vector_size(32)));
typedef union { Vector all; uint16_t in_memory[16]; } Lanes;
#define LANE(lanes) (lanes).all[i]
#define LANEWISE static inline __attribute__((always_inline))
#define OPERATOR(name, op) LANEWISE Lanes name(Lanes a, Lanes b) { return (Lanes){a.all op b.all}; }
LANEWISE Lanes splat(uint16_t number) { return (Lanes){(Vector){0} + number}; }
LANEWISE Lanes shifted_left(Lanes a, int bits) { return (Lanes){a.all << bits}; }
LANEWISE Lanes shifted_right(Lanes a, int bits) { return (Lanes){a.all >> bits}; }
#else
typedef struct { uint16_t lane[16]; } Lanes;
#define LANE(lanes) (lanes).lane[i]
#define LANEWISE static inline
#define OPERATOR(name, op) LANEWISE Lanes name(Lanes a, Lanes b) EACH(LANE(a) op LANE(b))
LANEWISE Lanes splat(uint16_t number) EACH(number)
LANEWISE Lanes shifted_left(Lanes a, int bits) EACH(LANE(a) << bits)
LANEWISE Lanes shifted_right(Lanes a, int bits) EACH(LANE(a) >> bits)
#endif

OPERATOR(both, &)
OPERATOR(either, |)
OPERATOR(without, &~)
OPERATOR(differ, ^)
OPERATOR(plus, +)
OPERATOR(minus, -)

#define A LANE(a)
#define B LANE(b)
LANEWISE Lanes load_bytes(const uint8_t *bytes) EACH(bytes[i])
LANEWISE Lanes unsigned_min(Lanes a, Lanes b) EACH(A < B ? A : B)
LANEWISE Lanes signed_min(Lanes a, Lanes b) EACH((int16_t)A < (int16_t)B ? (int16_t)A : (int16_t)B)
LANEWISE Lanes where_equal(Lanes a, Lanes b) EACH(A == B ? -1 : 0)
LANEWISE Lanes where_less(Lanes a, Lanes b) EACH((int16_t)A < (int16_t)B ? -1 : 0)
#undef OPERATOR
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
