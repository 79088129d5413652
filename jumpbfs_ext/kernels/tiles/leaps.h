/* The AVX2 twin of `leap_portably` in leaps.pxd, which explains the method.
 *
 * A vector holds a tile's left neighbour, the tile, its right neighbour and one more, to which
 * nothing is ever added.
 */
#include "core/vectors.h"

typedef struct {
    uint64_t shift_left[4], shift_right[4]; /* for each lane; 64 gives no cells */
    uint64_t top, bottom;                   /* the rows that leave the tile */
    uint64_t down, wrap;                    /* the rows leapt, and 8 less that */
} TileLeap;

typedef struct {
    const TileLeap *leaps;
    size_t leap_count;
    const uint64_t *unseen;
    uint64_t *incoming;
    ptrdiff_t width;
} Leaping;

#ifdef AVX2
#define SPLAT(word) _mm256_set1_epi64x((long long)(word))
#define LEFT _mm256_sllv_epi64
#define RIGHT _mm256_srlv_epi64

/* For each set of the three lanes: its members, then their number. */
static const int32_t LANES[8][4] = {{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 2},
                                    {2, 0, 0, 1}, {0, 2, 0, 2}, {1, 2, 0, 2}, {0, 1, 2, 3}};

AVX2 static inline int32_t *arrive_in_row(Leaping to, ptrdiff_t left, __m256i cells,
                                          int32_t *slot) {
    const __m256i none = _mm256_setzero_si256(), before = LOAD(to.incoming + left);
    cells = AND(cells, LOAD(to.unseen + left));
    STORE(to.incoming + left, OR(before, cells));
    __m256i is_new =
        _mm256_andnot_si256(_mm256_cmpeq_epi64(cells, none), _mm256_cmpeq_epi64(before, none));
    const int32_t *lanes = LANES[(unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(is_new))];
    __m128i tiles =
        _mm_add_epi32(_mm_loadu_si128((const __m128i *)lanes), _mm_set1_epi32((int)left));
    _mm_storeu_si128((__m128i *)slot, tiles);
    return slot + lanes[3];
}

AVX2 static size_t leap_with_avx2(const Leaping *leaping, const int32_t *tiles,
                                  const uint64_t *frontiers, size_t count, int32_t *slots) {
    const Leaping to = *leaping;
    int32_t *slot = slots;
    for (size_t i = 0; i < count; i++) {
        const __m256i cells = SPLAT(frontiers[i]);
        __m256i above = _mm256_setzero_si256(), level = above, below = above;
        for (const TileLeap *leap = to.leaps; leap != to.leaps + to.leap_count; leap++) {
            __m256i moved =
                OR(LEFT(cells, LOAD(leap->shift_left)), RIGHT(cells, LOAD(leap->shift_right)));
            __m256i top = AND(moved, SPLAT(leap->top)), bottom = AND(moved, SPLAT(leap->bottom));
            above = OR(above, LEFT(top, SPLAT(leap->wrap)));
            below = OR(below, RIGHT(bottom, SPLAT(leap->wrap)));
            level = OR(level, RIGHT(XOR(moved, top), SPLAT(leap->down)));
            level = OR(level, LEFT(XOR(moved, bottom), SPLAT(leap->down)));
        }
        const ptrdiff_t left = tiles[i] - 1;
        slot = arrive_in_row(to, left - to.width, above, slot);
        slot = arrive_in_row(to, left, level, slot);
        slot = arrive_in_row(to, left + to.width, below, slot);
    }
    return (size_t)(slot - slots);
}
#else
#define leap_with_avx2(leaping, tiles, frontiers, count, slots) 0
#endif
