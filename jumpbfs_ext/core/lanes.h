/* Sixteen 16-bit numbers, or four doubles, worked on all at once. Each operation acts on every lane
 * by itself.
 *
 * The portable definitions say what each does. With AVX2, most are one instruction, and macros hide
 * the portable names.
 */
#include "core/portable.h"
#include "core/vectors.h"

#ifndef LANES_ARE_AVX2
#define CHOOSE(mask, chosen, other) either(both(mask, chosen), without(other, mask))

/* GCC and Clang have vectors of 16 bytes for any processor, which they would not always find in a
 * loop. The same operators work on those as on plain numbers, but a true test is -1. A checked
 * build takes plain numbers, as MSVC does, so that both are tested. */
#if (defined(__GNUC__) || defined(__clang__)) && !CHECKED_BUILD
#define VECTOR __attribute__((vector_size(16)))
#define WHERE(test) (test)
#else
#define VECTOR
#define WHERE(test) -(test)
#endif
typedef uint16_t Shorts VECTOR;
typedef int16_t Signeds VECTOR;
typedef double Floats VECTOR;
typedef int64_t Longs VECTOR;
typedef union {
    uint16_t lane[LANE_COUNT];
    Shorts shorts[32 / sizeof(Shorts)];
    Signeds signeds[32 / sizeof(Signeds)];
    Floats floats[32 / sizeof(Floats)];
    Longs longs[32 / sizeof(Longs)];
} Lanes;

#define EACH(kind, result) {                                                     \
        Lanes r;                                                                 \
        for (size_t i = 0; i < 32 / sizeof r.kind[0]; i++) r.kind[i] = (result); \
        return r;                                                                \
    }
#define INLINE static ALWAYS_INLINE
#define EACH_LANE for (int i = 0; i < LANE_COUNT; i++)
#define A a.shorts[i]
#define B b.shorts[i]
#define X a.floats[i]
#define Y b.floats[i]

/* GCC keeps a union in registers only if it is never copied whole from memory, or to it. */
INLINE Shorts load_some(const char *from) { Shorts r; memcpy(&r, from, sizeof r); return r; }
INLINE void store_some(char *to, Shorts a) { memcpy(to, &a, sizeof a); }
INLINE Lanes load(const void *from) EACH(shorts, load_some((const char *)from + i * sizeof(Shorts)))
INLINE void store(void *to, Lanes a) {
    for (size_t i = 0; i < 32 / sizeof(Shorts); i++) store_some((char *)to + i * sizeof(Shorts), A);
}

INLINE Lanes splat(int number) EACH(shorts, (Shorts){0} + (uint16_t)number)
INLINE Lanes load_bytes(const uint8_t *from) EACH(lane, from[i])
INLINE void store_wide(int32_t *to, Lanes a) { EACH_LANE to[i] = (int16_t)a.lane[i]; }
INLINE Lanes both(Lanes a, Lanes b) EACH(shorts, A & B)
INLINE Lanes either(Lanes a, Lanes b) EACH(shorts, A | B)
INLINE Lanes without(Lanes a, Lanes b) EACH(shorts, A & ~B)
INLINE Lanes differ(Lanes a, Lanes b) EACH(shorts, A ^ B)
INLINE Lanes plus(Lanes a, Lanes b) EACH(shorts, A + B)
INLINE Lanes minus(Lanes a, Lanes b) EACH(shorts, A - B)
INLINE Lanes times(Lanes a, Lanes b) EACH(shorts, A * B)
INLINE Lanes high_times(Lanes a, Lanes b) EACH(lane, (uint32_t)a.lane[i] * b.lane[i] >> 16)
INLINE Lanes shifted_left(Lanes a, int bits) EACH(shorts, A << bits)
INLINE Lanes shifted_right(Lanes a, int bits) EACH(shorts, A >> bits)
INLINE Lanes where_equal(Lanes a, Lanes b) EACH(signeds, WHERE(A == B))
INLINE Lanes where_less(Lanes a, Lanes b) EACH(signeds, WHERE(a.signeds[i] < b.signeds[i]))
INLINE Lanes where_below(Lanes a, Lanes b) EACH(signeds, WHERE(A < B))
INLINE Lanes unsigned_min(Lanes a, Lanes b) { return CHOOSE(where_below(a, b), a, b); }
INLINE Lanes unsigned_max(Lanes a, Lanes b) { return CHOOSE(where_below(b, a), a, b); }
INLINE Lanes saturated_plus(Lanes a, Lanes b) {
    return either(plus(a, b), where_below(plus(a, b), a));
}

/* If either double is NaN, the least and the greatest are both `b`. */
INLINE Lanes splat_float(double x) EACH(floats, (Floats){0} + x)
INLINE Lanes float_plus(Lanes a, Lanes b) EACH(floats, X + Y)
INLINE Lanes float_times(Lanes a, Lanes b) EACH(floats, X * Y)
INLINE Lanes where_float_less(Lanes a, Lanes b) EACH(longs, (Longs)WHERE(X < Y))
INLINE Lanes where_nan(Lanes a, Lanes b) EACH(longs, (Longs)(WHERE(X != X) | WHERE(Y != Y)))
INLINE Lanes float_min(Lanes a, Lanes b) { return CHOOSE(where_float_less(a, b), a, b); }
INLINE Lanes float_max(Lanes a, Lanes b) { return CHOOSE(where_float_less(b, a), a, b); }

static inline int has_any(Lanes a) {
    uint64_t quarters[4];
    memcpy(quarters, &a, sizeof a);
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}

static inline uint16_t least_lane(Lanes a) {
    uint16_t least = UINT16_MAX;
    EACH_LANE least = a.lane[i] < least ? a.lane[i] : least;
    return least;
}

/* Sixteen rows of sixteen numbers. */
static inline void transpose(uint16_t *to, const uint16_t *from) {
    for (int row = 0; row < LANE_COUNT; row++)
        EACH_LANE to[LANE_COUNT * row + i] = from[LANE_COUNT * i + row];
}

static inline void transpose_floats(double *to, const double *from) {
    for (int row = 0; row < LANE_COUNT; row++)
        EACH_LANE to[LANE_COUNT * row + i] = from[LANE_COUNT * i + row];
}

/* Byte i of `places` picks one of eight numbers for place i. Where `wanted` has a 0, it gets 0. */
static inline void pick_eight(int32_t *to, const int32_t *from, uint64_t places, uint64_t wanted) {
    for (int i = 0; i < 8; i++) to[i] = from[places >> 8 * i & 7] & -(int32_t)(wanted >> 8 * i & 1);
}
#undef INLINE
#undef Y
#undef X
#undef B
#undef A

#else
#define Lanes __m256i
#define splat(number) _mm256_set1_epi16((short)(number))
#define load LOAD
#define load_bytes(from) _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(from)))
#define store STORE
#define both _mm256_and_si256
#define either _mm256_or_si256
#define without(a, b) _mm256_andnot_si256(b, a)
#define differ _mm256_xor_si256
#define plus _mm256_add_epi16
#define saturated_plus _mm256_adds_epu16
#define minus _mm256_sub_epi16
#define times _mm256_mullo_epi16
#define high_times _mm256_mulhi_epu16
#define shifted_left _mm256_slli_epi16
#define shifted_right _mm256_srli_epi16
#define unsigned_min _mm256_min_epu16
#define unsigned_max _mm256_max_epu16
#define where_equal _mm256_cmpeq_epi16
#define where_less(a, b) _mm256_cmpgt_epi16(b, a)
#define FLOATS _mm256_castsi256_pd
#define ON_FLOATS(op, a, b) _mm256_castpd_si256(_mm256_##op##_pd(FLOATS(a), FLOATS(b)))
#define WHERE_FLOATS(test, a, b) _mm256_castpd_si256(_mm256_cmp_pd(FLOATS(a), FLOATS(b), test))
#define splat_float(x) _mm256_castpd_si256(_mm256_set1_pd(x))
#define float_plus(a, b) ON_FLOATS(add, a, b)
#define float_times(a, b) ON_FLOATS(mul, a, b)
#define float_min(a, b) ON_FLOATS(min, a, b)
#define float_max(a, b) ON_FLOATS(max, a, b)
#define where_float_less(a, b) WHERE_FLOATS(_CMP_LT_OQ, a, b)
#define where_nan(a, b) WHERE_FLOATS(_CMP_UNORD_Q, a, b)
#define transpose_floats transpose_floats_with_avx2
#define store_wide store_wide_with_avx2
#define has_any has_any_with_avx2
#define least_lane least_lane_with_avx2
#define transpose transpose_with_avx2
#define pick_eight pick_eight_with_avx2
#define blocked_bits blocked_bits_with_avx2

static inline void store_wide(int32_t *to, Lanes a) {
    STORE(to, _mm256_cvtepi16_epi32(_mm256_castsi256_si128(a)));
    STORE(to + 8, _mm256_cvtepi16_epi32(_mm256_extracti128_si256(a, 1)));
}

static inline int has_any(Lanes a) { return !_mm256_testz_si256(a, a); }

static inline uint16_t least_lane(Lanes a) {
    const __m128i half = _mm_min_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

/* The left and the right eight columns are transposed as 8x8 blocks, two at a time. */
static inline void transpose(uint16_t *to, const uint16_t *from) {
    for (int half = 0; half < 16; half += 8) {
        Lanes rows[8], mixed[8];
        for (int i = 0; i < 8; i++)
            rows[i] = _mm256_loadu2_m128i((const __m128i *)(from + 16 * (i + 8) + half),
                                          (const __m128i *)(from + 16 * i + half));
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 4; i++) {
                mixed[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[i + 4]);
                mixed[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + 4]);
            }
            for (int i = 0; i < 8; i++) rows[i] = mixed[i];
        }
        for (int i = 0; i < 8; i++) STORE(to + 16 * (half + i), rows[i]);
    }
}

/* Four rows of two columns at a time. */
static inline void transpose_floats(double *to, const double *from) {
    for (int row = 0; row < 16; row += 4) {
        for (int col = 0; col < 16; col += 2) {
            const double *first = from + 16 * row + col;
            const __m256d even = _mm256_loadu2_m128d(first + 32, first);
            const __m256d odd = _mm256_loadu2_m128d(first + 48, first + 16);
            _mm256_storeu_pd(to + 16 * col + row, _mm256_unpacklo_pd(even, odd));
            _mm256_storeu_pd(to + 16 * (col + 1) + row, _mm256_unpackhi_pd(even, odd));
        }
    }
}

static inline void pick_eight(int32_t *to, const int32_t *from, uint64_t places, uint64_t wanted) {
    const Lanes order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)places));
    const Lanes signs = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)wanted));
    STORE(to, _mm256_sign_epi32(_mm256_permutevar8x32_epi32(LOAD(from), order), signs));
}
#endif

/* 1 for each wall or piece, which are the only cells whose two low bits are unequal. */
static inline Lanes blocked_bits(const uint8_t *cells) {
    const Lanes values = load_bytes(cells);
    return both(differ(values, shifted_right(values, 1)), splat(1));
}
