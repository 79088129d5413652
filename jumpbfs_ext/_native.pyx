"""The compiled back end. `jumpbfs._kernel` describes its interface.

Entry points take typed memoryviews and check that they fit together; everything below them runs
without the GIL and indexes without checks, under the invariants that each file states.
"""

include "basics.pxi"
include "memory.pxi"
include "ring.pxi"
include "interrupts.pxi"
include "vectors.pxi"
include "tile_leaps.pxi"
include "moves.pxi"
include "query.pxi"
include "census.pxi"
include "grid.pxi"
include "slides.pxi"
include "cell_search.pxi"
include "lattice.pxi"
include "lattice_ages.pxi"
include "lattice_search.pxi"
include "tiles.pxi"
include "tile_search.pxi"
include "searcher.pxi"
include "tight_rows.pxi"
include "scanner.pxi"
include "writer.pxi"
include "checkers.pxi"
