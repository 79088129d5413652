/* Every file that has loops over Lanes. With TWIN defined, each gives its functions' bodies too. */
#include "twins/lanes.h"

#include "kernels/components/runs.h"
#include "kernels/lattice/levels.h"
#include "kernels/sweep/squares.h"
#include "kernels/word/search.h"
