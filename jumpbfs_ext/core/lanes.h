/* Sixteen 16-bit numbers, worked on all at once. Each operation acts on every lane by itself.
 *
 * The portable definitions say what each does. With AVX2, most are one instruction, and macros hide
 * the portable names.
 */
#include "core/portable.h"
#include "core/vectors.h"

#ifndef LANES_ARE_AVX2
typedef struct { uint16_t lane[LANE_COUNT]; } Lanes;
#define EACH_LANE for (int i = 0; i < LANE_COUNT; i++)
#define EACH(result) { Lanes r; EACH_LANE r.lane[i] = (uint16_t)(result); return r; }
#define A a.lane[i]
#define B b.lane[i]
#define SIGNED_A (int16_t)A
#define SIGNED_B (int16_t)B
static inline Lanes splat(int number) EACH(number)
static inline Lanes load(const void *from) { Lanes r; memcpy(&r, from, sizeof r); return r; }
static inline Lanes load_bytes(const uint8_t *from) EACH(from[i])
static inline void store(void *to, Lanes a) { memcpy(to, &a, sizeof a); }
static inline void store_wide(int32_t *to, Lanes a) { EACH_LANE to[i] = SIGNED_A; }
static inline Lanes both(Lanes a, Lanes b) EACH(A & B)
static inline Lanes either(Lanes a, Lanes b) EACH(A | B)
static inline Lanes without(Lanes a, Lanes b) EACH(A & ~B)
static inline Lanes differ(Lanes a, Lanes b) EACH(A ^ B)
static inline Lanes plus(Lanes a, Lanes b) EACH(A + B)
static inline Lanes minus(Lanes a, Lanes b) EACH(A - B)
static inline Lanes shifted_left(Lanes a, int bits) EACH(A << bits)
static inline Lanes shifted_right(Lanes a, int bits) EACH(A >> bits)
static inline Lanes unsigned_min(Lanes a, Lanes b) EACH(A < B ? A : B)
static inline Lanes signed_min(Lanes a, Lanes b) EACH(SIGNED_A < SIGNED_B ? SIGNED_A : SIGNED_B)
static inline Lanes where_equal(Lanes a, Lanes b) EACH(-(A == B))
static inline Lanes where_less(Lanes a, Lanes b) EACH(-(SIGNED_A < SIGNED_B))

static inline int has_any(Lanes a) {
    uint64_t quarters[4];
    memcpy(quarters, &a, sizeof a);
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}

static inline uint16_t least_lane(Lanes a) {
    uint16_t least = UINT16_MAX;
    EACH_LANE least = A < least ? A : least;
    return least;
}

/* Sixteen rows of sixteen numbers. */
static inline void transpose(uint16_t *to, const uint16_t *from) {
    for (int row = 0; row < LANE_COUNT; row++)
        EACH_LANE to[LANE_COUNT * row + i] = from[LANE_COUNT * i + row];
}

/* Byte i of `places` picks one of eight numbers for place i. Where `wanted` has a 0, it gets 0. */
static inline void pick_eight(int32_t *to, const int32_t *from, uint64_t places, uint64_t wanted) {
    for (int i = 0; i < 8; i++) to[i] = from[places >> 8 * i & 7] & -(int32_t)(wanted >> 8 * i & 1);
}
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
#define minus _mm256_sub_epi16
#define shifted_left _mm256_slli_epi16
#define shifted_right _mm256_srli_epi16
#define unsigned_min _mm256_min_epu16
#define signed_min _mm256_min_epi16
#define where_equal _mm256_cmpeq_epi16
#define where_less(a, b) _mm256_cmpgt_epi16(b, a)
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
