/* The AVX2 twin of `search_word` in search.pxd. */
#include "core/vectors.h"

AVX2_TWIN(search_word)

static const uint16_t LANE_NUMBERS[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
