/* Every file that has loops over Lanes. twins.h reads this twice. */
#include "core/lanes.h"

#include "kernels/components/runs.h"
#include "kernels/lattice/levels.h"
#include "kernels/sweep/squares.h"
#include "kernels/word/search.h"
