"""The compiled back end. `jumpbfs._kernel` describes its interface.

Entry points take typed memoryviews and check that they fit together; everything below them runs
without the GIL and indexes without checks, under the invariants that each file states.
"""

include "core/basics.pxi"
include "core/memory.pxi"
include "core/ring.pxi"
include "core/interrupts.pxi"
include "core/vectors.pxi"
include "bitboards/tiles/leaps.pxi"
include "graph/layout.pxi"
include "search/query.pxi"
include "graph/census.pxi"
include "graph/grid.pxi"
include "search/slides.pxi"
include "search/bfs.pxi"
include "bitboards/lattice/patches.pxi"
include "bitboards/lattice/ages.pxi"
include "bitboards/lattice/search.pxi"
include "bitboards/tiles/tiling.pxi"
include "bitboards/tiles/search.pxi"
include "search/choice.pxi"
include "judge/tight_rows.pxi"
include "judge/scanner.pxi"
include "judge/writer.pxi"
include "judge/checkers.pxi"
