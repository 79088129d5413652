"""The compiled back end. `jumpbfs._backends.interface` describes its interface.

Entry points take typed memoryviews and check that they fit together. Everything below them runs
without the GIL and indexes without checks, under the invariants that each file states.

Read bfs.pxi and dijkstra.pxi first, and then kernels/table.pxi.

Most of the code is inline functions in .pxd files, which name what they use with `cimport`. Classes
and tables cannot live there, so they are in the .pxi files below, which share this namespace.
"""

from core.vectors cimport choose_avx2

cdef extern from "kernels/twins.h":
    pass

choose_avx2(True)

include "kernels/kernel.pxi"
include "bfs.pxi"
include "dijkstra.pxi"
include "kernels/batched_bfs/kernel.pxi"
include "kernels/batched_dijkstra/kernel.pxi"
include "kernels/components/kernel.pxi"
include "kernels/dial/kernel.pxi"
include "kernels/jump_points/kernel.pxi"
include "kernels/lattice/kernel.pxi"
include "kernels/pruned/kernel.pxi"
include "kernels/rays/kernel.pxi"
include "kernels/sweep/kernel.pxi"
include "kernels/tiles/kernel.pxi"
include "kernels/word/kernel.pxi"
include "kernels/table.pxi"
include "search/routes/count.pxi"

include "entry/testing.pxi"
include "entry/graph.pxi"
include "entry/buffers.pxi"
include "entry/cells.pxi"
include "entry/searcher.pxi"
include "entry/short_way.pxi"
include "entry/follow.pxi"

include "judge/text.pxi"
include "judge/knight.pxi"
include "judge/tight_rows.pxi"
include "judge/scanner.pxi"
include "judge/writer.pxi"
include "judge/checkers.pxi"
