/* The AVX2 twin of `search_word` in search.pxd. */
#include "core/vectors.h"

AVX2_TWIN(search_word)
