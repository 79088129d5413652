/* The AVX2 twin of `scan_tight_portably` in tight_rows.pxi, which explains the method.
 *
 * It takes 16 or 32 pairs at a time, and fills the rest of the last block with `padding`.
 */
#include "core/vectors.h"

typedef struct {
    const uint8_t *text;
    ptrdiff_t length; /* of a line */
    uint8_t *cells;
    ptrdiff_t width, cols, count;
    uint64_t ending, ending_bits; /* what follows the last digit */
    uint16_t zero;                /* the pair of a 0 */
    uint8_t padding;
} TightRows;

#ifdef AVX2
AVX2 static inline void store_cells(uint8_t *cells, __m256i pairs) {
    __m128i low = _mm256_castsi256_si128(pairs), high = _mm256_extracti128_si256(pairs, 1);
    _mm_storeu_si128((__m128i *)cells, _mm_packus_epi16(low, high));
}

AVX2 static ptrdiff_t scan_tight_with_avx2(const TightRows *given) {
    const TightRows rows = *given;
    const ptrdiff_t tail = (rows.cols - 1) & -16, tail_bytes = 2 * (rows.cols - tail) - 1;
    const __m256i places = _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908,
                                              0x1716151413121110, 0x1F1E1D1C1B1A1918);
    const __m256i wanted = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)tail_bytes), places);
    const __m256i padding = _mm256_andnot_si256(wanted, _mm256_set1_epi16(rows.padding));
    const __m256i zeros = _mm256_set1_epi16((short)rows.zero), digits = _mm256_set1_epi16(3);
    const uint8_t *text = rows.text;
    uint8_t *cells = rows.cells;
    ptrdiff_t taken = 0;
    for (; taken < rows.count; taken++, text += rows.length, cells += rows.width) {
        __m256i strays = AND(XOR(LOAD(text + 2 * tail), zeros), wanted);
        uint64_t ending;
        store_cells(cells + tail, OR(strays, padding));
        if (tail & 16) {
            const __m256i pairs = XOR(LOAD(text), zeros);
            store_cells(cells, pairs);
            strays = OR(strays, pairs);
        }
        for (ptrdiff_t i = tail & 16; i < tail; i += 32) {
            const __m256i low = XOR(LOAD(text + 2 * i), zeros);
            const __m256i high = XOR(LOAD(text + 2 * i + 32), zeros);
            const __m256i packed = _mm256_permute4x64_epi64(_mm256_packus_epi16(low, high), 0xD8);
            STORE(cells + i, packed);
            strays = OR(strays, OR(low, high));
        }
        memcpy(&ending, text + 2 * rows.cols - 1, 8);
        if (!_mm256_testc_si256(digits, strays) || (ending & rows.ending_bits) != rows.ending)
            break;
    }
    return taken;
}
#else
#define scan_tight_with_avx2(rows) 0
#endif
