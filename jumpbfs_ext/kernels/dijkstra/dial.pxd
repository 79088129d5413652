# A shortcut for a map where every move costs the same, and the cells' costs are small whole
# numbers (Dial, 1969).
#
# All moves to a cell then cost the same, so the first to land on it is the best. No total is ever
# improved, and none need be kept. The landings are found by the breadth-first search's own loop.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from core.basics cimport prefetch
from core.buckets cimport Buckets, Entry, Pile, put
from core.ring cimport Pushes
from graph.layout cimport Layout, Placing, to_board
from kernels.batched_bfs.leaps cimport AnyNumber, BranchFree, Four, Leaper, leap_from_all
from kernels.dijkstra.relaxer cimport LARGEST_BATCH
from search.marks cimport log_marks
from search.query cimport Query
from search.state cimport Search


cdef inline int relax_first_landings(
    Buckets* buckets, Search* search, const Query* query, const Entry* entries, size_t count,
    int32_t* landings,
) except -1 nogil:
    """Write some of the current bucket to the map, and move on from it.

    `landings` has room for every leap from the entries, and for one more.
    """
    cdef int32_t cells[LARGEST_BATCH]
    cdef int32_t* places[LARGEST_BATCH]
    cdef const Layout* layout = query.layout
    cdef const uint8_t* weights = search.graph.small_weights
    cdef Leaper leaper = Leaper(
        &search.graph, search.bytes, NULL, layout.leaps, NULL, layout.leap_count
    )
    cdef Placing placing = layout.placing
    cdef Pushes found = Pushes(landings, 0)
    cdef Pile* ring = buckets.ring
    cdef size_t mask = buckets.mask, queued = 0, i
    cdef int64_t here = buckets.current, cost = <int64_t>layout.leaps[0].cost, total
    cdef int64_t limit = <int64_t>min(query.limit, 1e18)
    for i in range(count):  # Memory is asked for well before it is used, since it is scattered.
        cells[i], places[i] = entries[i].cell, query.out + to_board(placing, entries[i].cell)
        prefetch(places[i])
        prefetch(leaper.bytes + cells[i])
    if leaper.count == 4:
        found = leap_from_all(<BranchFree*>NULL, <Four*>NULL, leaper, found, cells, count)
    else:
        found = leap_from_all(<BranchFree*>NULL, <AnyNumber*>NULL, leaper, found, cells, count)
    log_marks(search, landings, found.count)
    for i in range(found.count):
        prefetch(weights + landings[i])
    for i in range(count):
        places[i][0] = <int32_t>min(here, <int64_t>INT32_MAX)
    for i in range(found.count):
        total = here + cost * weights[landings[i]]
        if total <= limit:
            put(ring + (total & mask), Entry(total, landings[i], 0))
            queued += 1
    buckets.count += queued
    return 0
