/* The AVX2 twin of `search_word` in search.pxd. */
#include "core/vectors.h"

AVX2_TWIN(search_word)

/* Sixteen numbers read from within these are masks: of one lane, and of the first few. */
#define FOUR_LANES 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF
static const uint16_t ONE_LANE[31] = {[15] = 0xFFFF};
static const uint16_t FIRST_LANES[32] = {FOUR_LANES, FOUR_LANES, FOUR_LANES, FOUR_LANES};
#undef FOUR_LANES
