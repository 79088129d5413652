# A shortcut where every move costs the same, and the cells' costs are whole numbers, nearly all of
# them small (Dial, 1969).
#
# All moves to a cell then cost the same, so the first to land on it is the best. No total is ever
# improved, and a map needs none kept. The landings are found by the loop of batched_bfs.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from core.basics cimport prefetch, rarely
from core.buckets cimport Buckets, Entry, put_if_room, put_in_bucket
from core.ring cimport Pushes
from graph.graph cimport weight_in
from graph.layout cimport Layout, Placing, to_board
from kernels.batched_bfs.leaps cimport AnyNumber, BranchFree, Four, Leaper, leap_from_all
from search.relaxer cimport LARGEST_BATCH
from search.marks cimport is_goal, log_marks
from search.query cimport Query
from search.state cimport Search

cdef enum:
    LARGEST_CACHED = 1 << 14  # cells; a smaller board gains nothing from loops that prefetch


cdef inline int relax_first_landings(
    Buckets* buckets, Search* search, Query* query, const Entry* entries, size_t count,
    int32_t* landings,
) except -1 nogil:
    """Write some of the current bucket to the map, or look for a goal in it, and move on from it.

    `landings` has room for every leap from the entries, and for one more.
    """
    cdef int32_t cells[LARGEST_BATCH]
    cdef int32_t* places[LARGEST_BATCH]
    cdef const Layout* layout = query.layout
    cdef const double* weights = search.graph.weights
    cdef const uint8_t* small_weights = search.graph.small_weights
    cdef double* totals = search.labels.totals
    cdef int32_t* out = query.out
    cdef Leaper leaper = Leaper(
        &search.graph, search.bytes, NULL, layout.leaps, NULL, layout.leap_count
    )
    cdef Placing placing = layout.placing
    cdef Pushes found = Pushes(landings, 0)
    cdef double here = buckets.current, cost = layout.leaps[0].cost, limit = query.limit, total
    cdef int32_t whole_here = <int32_t>min(here, <double>INT32_MAX)
    cdef bint is_cached = layout.size <= LARGEST_CACHED
    cdef Entry entry
    cdef size_t i
    for i in range(count):  # Memory is asked for well before it is used, since it is scattered.
        cells[i] = entries[i].cell
        prefetch(leaper.bytes + cells[i])
        if out != NULL:
            places[i] = out + to_board(placing, cells[i])
            prefetch(places[i])
            if is_cached:
                places[i][0] = whole_here
        elif is_goal(search, cells[i]):
            query.goal, query.goal_total = cells[i], here
            return 0
    if leaper.count == 4:
        found = leap_from_all(<BranchFree*>NULL, <Four*>NULL, leaper, found, cells, count)
    else:
        found = leap_from_all(<BranchFree*>NULL, <AnyNumber*>NULL, leaper, found, cells, count)
    log_marks(search, landings, found.count)
    if not is_cached:
        for i in range(found.count):
            if weights != NULL:
                prefetch(weights + landings[i])
            else:
                prefetch(small_weights + landings[i])
        if out != NULL:
            for i in range(count):
                places[i][0] = whole_here
    for i in range(found.count):
        total = here + cost * weight_in(weights, small_weights, landings[i])
        if totals != NULL:
            totals[landings[i]] = total
        entry = Entry(total, landings[i], 0)
        if total <= limit and rarely(not put_if_room(buckets, <int64_t>total, entry)):
            put_in_bucket(buckets, <int64_t>total, entry)
    return 0
