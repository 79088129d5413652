# Dijkstra's algorithm where every move costs the same, and the cells' costs are whole numbers,
# nearly all of them small. Each total has a bucket of its own (Dial, 1969).
#
# All moves to a cell then cost the same, so the first to land on it is the best. No total is ever
# improved, and a map needs none kept. The landings are found by the loop of batched_bfs.

from libc.stdint cimport INT32_MAX, int32_t, int64_t

from core.basics cimport EMPTY, LARGEST_EXACT, prefetch, rarely
from core.buckets cimport (
    Buckets, Entry, begin_buckets, dequeue, put_if_room, put_in_bucket, trim_buckets,
)
from core.interrupts cimport spend
from core.ring cimport Pushes
from graph.grid cimport IS_START, SEEN
from graph.layout cimport Layout, Placing, Step, to_board, to_grid
from graph.pricing cimport Pricing, edge_cost, prefetch_cost
from kernels.batched_bfs.leaps cimport AnyNumber, BranchFree, Four, Leaper, leap_from_all
from search.labels cimport clear_map, use_totals
from search.marks cimport has_trail, is_goal, log_mark, log_marks
from search.query cimport PATH, Query, has_found_goal
from search.relaxer cimport LARGEST_BATCH
from search.state cimport Search, most_retained

cdef enum:
    LARGEST_CACHED = 1 << 14  # cells; a smaller board gains nothing from loops that prefetch
    MOST_FIRST_LANDINGS = 4096  # from one batch; a rule has no more moves


cdef inline int relax_first_landings(
    Buckets* buckets, Search* search, Query* query, const Entry* entries, size_t count
) except -1 nogil:
    """Write some of the current bucket to the map, or look for a goal in it, and move on."""
    cdef int32_t cells[LARGEST_BATCH]
    cdef int32_t* places[LARGEST_BATCH]
    cdef int32_t landings[MOST_FIRST_LANDINGS + 1]
    cdef const Layout* layout = query.layout
    cdef Pricing pricing = search.graph.pricing
    cdef Step leap = layout.leaps[0]
    cdef double* totals = search.labels.totals
    cdef int32_t* out = query.out
    cdef Leaper leaper = Leaper(
        &search.graph, search.bytes, NULL, layout.leaps, NULL, layout.leap_count
    )
    cdef Placing placing = layout.placing
    cdef Pushes found = Pushes(&landings[0], 0)
    cdef double here = buckets.current, limit = query.limit, total
    cdef int32_t whole_here = <int32_t>min(here, <double>INT32_MAX)
    cdef bint is_cached = layout.size <= LARGEST_CACHED
    cdef int64_t bucket
    cdef Entry entry
    cdef size_t i
    # The compiler can then leave out what this kernel does not handle.
    pricing.reverse = pricing.may_be_huge = pricing.pays_mean = False
    leap.costs = NULL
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
            prefetch_cost(pricing, landings[i])
        if out != NULL:
            for i in range(count):
                places[i][0] = whole_here
    for i in range(found.count):
        total = here + edge_cost(pricing, &leap, landings[i] - leap.by, landings[i])
        if totals != NULL:
            totals[landings[i]] = total
        entry = Entry(total, landings[i], 0)
        bucket = <int64_t>min(total, LARGEST_EXACT)  # The search gives way if it gets so far.
        if total <= limit and rarely(not put_if_room(buckets, bucket, entry)):
            put_in_bucket(buckets, bucket, entry)
    return 0


cdef inline int search_dial(Buckets* buckets, Search* search, Query* query) except -1 nogil:
    cdef Py_ssize_t leap_count = query.layout.leap_count, start, i
    cdef size_t batch = min(<Py_ssize_t>LARGEST_BATCH, MOST_FIRST_LANDINGS // leap_count), count
    cdef double* totals = use_totals(search) if query.want == PATH else NULL
    cdef const Entry* entries = NULL
    clear_map(search, query)
    begin_buckets(buckets, 1, search.graph.usual_dearest_move, 0, False, 1)
    for i in range(query.start_count):
        start = to_grid(query.layout, query.starts[i])
        if search.bytes[start] == EMPTY:
            search.bytes[start] = SEEN | IS_START
            log_mark(search, start)
            put_in_bucket(buckets, 0, Entry(0, <int32_t>start, 0))
            if totals != NULL:
                totals[start] = 0
        spend(&search.meter, 8)
    while not has_found_goal(query):
        count = dequeue(buckets, &entries, batch)
        if not count:
            break
        query.furthest = entries[0].key
        if query.furthest >= LARGEST_EXACT:
            break
        spend(&search.meter, 4 * count * (1 + leap_count))
        relax_first_landings(buckets, search, query, entries, count)
    if not has_trail(search):  # The search was a large one.
        trim_buckets(buckets, most_retained(search))
    return 0
