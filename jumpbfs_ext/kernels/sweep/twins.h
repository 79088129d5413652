/* The AVX2 twins of the functions in squares.pxd. Only the transpose needs code of its own. */
#include "core/vectors.h"

AVX2_TWIN(load_square)
AVX2_TWIN(settle_square)
AVX2_TWIN(write_squares)

#ifdef AVX2
/* Transpose the left and the right eight columns as 8x8 blocks, two at a time. */
AVX2 static inline void transpose_with_avx2(uint16_t *to, const uint16_t *from) {
    for (int half = 0; half < 16; half += 8) {
        __m256i rows[8], mixed[8];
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
        for (int i = 0; i < 8; i++) _mm256_storeu_si256((__m256i *)(to + 16 * (half + i)), rows[i]);
    }
}
#else
#define transpose_with_avx2(to, from) ((void)0)
#endif
