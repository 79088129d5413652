/* Sixteen 16-bit numbers, worked on all at once. lanes.pxd says what each operation does.
 *
 * Each is an operator on a vector type, or a plain loop. The compiler turns it into one instruction
 * in an AVX2 twin, and into as few as it can elsewhere.
 *
 * Invariant: no function takes or returns a vector by value. AVX2 code passes one in a register and
 * other code in memory, so a call from a twin to a function that was not inlined would garble it.
 * That is why these are macros, and the build makes the compiler's warning of such a call an error.
 */
#ifndef JUMPBFS_LANES_H
#define JUMPBFS_LANES_H
#include <stdint.h>
#include <string.h>

#define EACH_LANE for (int i = 0; i < 16; i++)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define SIGNED_LESSER(a, b) LESSER((int16_t)(a), (int16_t)(b))
#define ALL_IF_EQUAL(a, b) ((a) == (b) ? -1 : 0)
#define ALL_IF_LESS(a, b) ((int16_t)(a) < (int16_t)(b) ? -1 : 0)

#if defined(__GNUC__)
typedef uint16_t Lanes __attribute__((vector_size(32)));
#define LANE(lanes) (*(lanes))[i]
#define splat(number) ((Lanes){0} + (uint16_t)(number))
#define shifted_left(a, bits) ((a) << (int)(bits))
#define shifted_right(a, bits) ((a) >> (int)(bits))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define without(a, b) ((a) & ~(b))
#define differ(a, b) ((a) ^ (b))
#define plus(a, b) ((a) + (b))
#define minus(a, b) ((a) - (b))
#define LANEWISE(a, b, result) ({ Lanes x = (a), y = (b), r; EACH_LANE r[i] = result(x[i], y[i]); r; })
#define unsigned_min(a, b) LANEWISE(a, b, LESSER)
#define signed_min(a, b) LANEWISE(a, b, SIGNED_LESSER)
#define where_equal(a, b) LANEWISE(a, b, ALL_IF_EQUAL)
#define where_less(a, b) LANEWISE(a, b, ALL_IF_LESS)
#define load(from) ({ Lanes r; memcpy(&r, from, 32); r; })
#define load_bytes(from) ({ const uint8_t *bytes = (from); Lanes r; EACH_LANE r[i] = bytes[i]; r; })
#define BY_ADDRESS(function, a, ...) ({ Lanes held = (a); function(&held, ##__VA_ARGS__); })
#else /* A struct is passed in the same way by all code. */
typedef struct { uint16_t lane[16]; } Lanes;
#define LANE(lanes) (lanes)->lane[i]
#define EACH(result) { Lanes r; EACH_LANE r.lane[i] = (uint16_t)(result); return r; }
#define A a.lane[i]
#define B b.lane[i]
static inline Lanes splat(uint16_t number) EACH(number)
static inline Lanes shifted_left(Lanes a, int bits) EACH(A << bits)
static inline Lanes shifted_right(Lanes a, int bits) EACH(A >> bits)
static inline Lanes both(Lanes a, Lanes b) EACH(A & B)
static inline Lanes either(Lanes a, Lanes b) EACH(A | B)
static inline Lanes without(Lanes a, Lanes b) EACH(A & ~B)
static inline Lanes differ(Lanes a, Lanes b) EACH(A ^ B)
static inline Lanes plus(Lanes a, Lanes b) EACH(A + B)
static inline Lanes minus(Lanes a, Lanes b) EACH(A - B)
static inline Lanes unsigned_min(Lanes a, Lanes b) EACH(LESSER(A, B))
static inline Lanes signed_min(Lanes a, Lanes b) EACH(SIGNED_LESSER(A, B))
static inline Lanes where_equal(Lanes a, Lanes b) EACH(ALL_IF_EQUAL(A, B))
static inline Lanes where_less(Lanes a, Lanes b) EACH(ALL_IF_LESS(A, B))
static inline Lanes load(const uint16_t *from) EACH(from[i])
static inline Lanes load_bytes(const uint8_t *from) EACH(from[i])
#define BY_ADDRESS(function, a, ...) function((const Lanes[]){a}, ##__VA_ARGS__)
#undef EACH
#undef B
#undef A
#endif

/* Walls and pieces are the only cells whose two low bits are unequal. */
#define blocked_bits(cells) both(differ(load_bytes(cells), shifted_right(load_bytes(cells), 1)), splat(1))

#define store(to, a) BY_ADDRESS(store_from, a, to)
#define store_wide(to, a) BY_ADDRESS(store_wide_from, a, to)
#define has_any(a) BY_ADDRESS(has_any_in, a)
#define least_lane(a) BY_ADDRESS(least_lane_in, a)

static inline void store_from(const Lanes *a, uint16_t *to) { Lanes r = *a; memcpy(to, &r, 32); }
static inline void store_wide_from(const Lanes *a, int32_t *to) { EACH_LANE to[i] = (int16_t)LANE(a); }

static inline int has_any_in(const Lanes *a) {
    uint64_t quarters[4];
    memcpy(quarters, a, 32);
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}

static inline uint16_t least_lane_in(const Lanes *a) {
    uint16_t least = UINT16_MAX;
    EACH_LANE least = LESSER(LANE(a), least);
    return least;
}
#endif
