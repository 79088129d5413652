# The search of bfs.pxi, but taking many cells from the ring at a time, and making any move.
#
# The ring holds grid indices alone. What is queued when a level begins is that level, so no
# distance is queued with them. A cell is marked SEEN when it is queued, and gets its distance when
# it is taken.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY, MOST_AREA, UNREACHABLE, prefetch, rarely
from core.bits cimport has_bit
from core.interrupts cimport spend
from core.ring cimport (
    Pushes, Ring, begin_pushes, clear, commit, peek, pop_run, queued, run_length, trim_ring,
)
from graph.features cimport GATES, ODD_MOVES, SLIDES, STOPS
from graph.grid cimport land_once
from graph.layout cimport Layout, Placing, to_board, to_grid
from kernels.batched_bfs.leaps cimport (
    AnyNumber, BranchFree, Branching, Count, Four, Gated, Leaper, Probing, Style, TwoProbes,
    leap_from, leap_from_all,
)
from kernels.batched_bfs.other_moves cimport LARGEST_CHUNK, make_other_moves, settle_level
from search.labels cimport clear_map, use_levels
from search.marks cimport begin_marking, copy_without_stops, end_marking, log_marks, use_tracks
from search.query cimport LABELS, MAP, PATH, ROUTES, Query, last_level, note_goal
from search.routes.arrivals cimport plan_arrivals
from search.state cimport Search, most_retained

cdef enum:
    CHUNK_LOOKS = 4096  # A chunk is smaller under a rule with many moves.
    CELLS_READ_A_VISIT = 64  # A kernel reads so many cells as bits while this visits one.
    WIDEST_NARROW_FRONTIER = 32  # cells in the queue

cdef enum Manner:  # how plain leaps are made
    WITH_BRANCHES
    WITHOUT_BRANCHES
    BY_VISITOR  # like every other move, with no shortcut

cdef struct Walk:
    Ring* ring
    int32_t level
    int32_t last_level
    size_t level_end  # the first item of the ring that is in the next level
    size_t widest  # The walk is abandoned if more cells than this are queued,
    size_t longest  # or more than this have been taken.
    size_t chunk
    Py_ssize_t looks  # the work of one cell
    bint by_visitor
    bint has_other_moves
    bint settles_levels
    Py_ssize_t watched  # No goal is queued while this index is EMPTY: a lone goal, or a start.
    int32_t* map  # where the levels go, if anywhere
    Placing placing  # of the map
    Leaper leaper


cdef inline int walk_levels(
    Style* style, Count* count, Search* search, Query* query, Walk* walk
) except -1 nogil:
    """Returns False if it was abandoned."""
    cdef Ring* ring = walk.ring
    while queued(ring):
        if ring.head == walk.level_end:
            if walk.level == walk.last_level:
                break
            walk.level, walk.level_end = walk.level + 1, ring.tail
            if rarely(walk.settles_levels):
                settle_level(ring, search)
        if queued(ring) > walk.widest or ring.head > walk.longest:
            return False
        if not follow_narrow_frontier(style, count, search, walk):
            take_chunk(style, count, search, query, walk)
    return True


cdef inline int take_chunk(
    Style* style, Count* count, Search* search, Query* query, Walk* walk
) except -1 nogil:
    """Take some cells of the current level, give them their distance, and queue their landings."""
    cdef Ring* ring = walk.ring
    cdef size_t length = run_length(ring, walk.level_end, walk.chunk)
    cdef int32_t movers[LARGEST_CHUNK]
    cdef Pushes pushes
    if rarely(walk.has_other_moves) and walk.level != walk.last_level:
        make_other_moves(ring, search, length, walk.by_visitor)
    begin_pushes(ring, &pushes, length * walk.leaper.count)
    cdef const int32_t* cells = pop_run(ring, length)
    record(walk, cells, length)
    log_marks(search, cells, length)
    if rarely(search.marks.goal_bits != NULL) and search.bytes[walk.watched] != EMPTY:
        notice_goals(search, query, walk, cells, length)
    if rarely(search.marks.stop_bits != NULL):
        length = copy_without_stops(search, movers, cells, length)
        cells = movers
    if walk.level != walk.last_level:
        commit(ring, leap_from_all(style, count, walk.leaper, pushes, cells, length))
    return spend(&search.meter, length * walk.looks)


cdef inline void record(const Walk* walk, const int32_t* cells, size_t length) noexcept nogil:
    cdef Placing placing = walk.placing
    cdef int32_t* levels = walk.map
    cdef int32_t level = walk.level
    cdef int32_t* entry
    cdef size_t i
    if levels == NULL:
        return
    for i in range(length):
        entry = levels + (to_board(placing, cells[i]) if placing.origin else cells[i])
        prefetch(entry)  # Stores wait for the cache one by one, but prefetches wait together.
        entry[0] = level


cdef inline void notice_goals(
    const Search* search, Query* query, Walk* walk, const int32_t* cells, size_t length
) noexcept nogil:
    """A goal's level is the last. All of it is taken, to find its first goal in row order."""
    cdef const uint8_t* goal_bits = search.marks.goal_bits
    cdef size_t i
    for i in range(length):
        if rarely(has_bit(goal_bits, cells[i])):
            note_goal(query, cells[i], walk.level)
            walk.last_level = walk.level


cdef inline int follow_narrow_frontier(
    Style* style, Count* count, Search* search, Walk* walk
) except -1 nogil:
    """Do what `take_chunk` does, but a cell at a time and on through many levels.

    In a maze the levels are tiny, and the end of each would be a mispredicted branch. Here the
    level is counted without one. It stops short of a goal and of the last level, and returns how
    many cells it took, which may be none.
    """
    cdef Ring* ring = walk.ring
    cdef size_t waiting = queued(ring), widest = min(walk.widest, <size_t>WIDEST_NARROW_FRONTIER)
    if waiting > widest or walk.has_other_moves or walk.level + 1 >= walk.last_level:
        return 0
    cdef size_t most = min(walk.chunk, <size_t>(walk.last_level - walk.level - 1))
    cdef Pushes line  # the queued cells and the new ones, as one plain array
    begin_pushes(ring, &line, most * walk.leaper.count)
    if line.slots - ring.slots < <Py_ssize_t>waiting:  # They lie across the ring's end.
        return 0
    line = Pushes(line.slots - waiting, waiting)

    cdef const uint8_t* goal_bits = search.marks.goal_bits
    cdef Leaper leaper = walk.leaper
    cdef Placing placing = walk.placing
    cdef int32_t* levels = walk.map
    cdef int32_t level = walk.level
    cdef size_t taken = 0, level_end = walk.level_end - ring.head
    cdef Py_ssize_t cell
    cdef bint begins_level
    while taken < most and 0 < line.count - taken <= widest:
        cell = line.slots[taken]
        if rarely(goal_bits != NULL) and has_bit(goal_bits, cell):
            break
        begins_level = taken == level_end
        level += begins_level
        level_end = line.count if begins_level else level_end
        taken += 1
        if levels != NULL:
            levels[to_board(placing, cell)] = level
        leap_from(style, count, leaper, &line, cell)

    log_marks(search, line.slots, taken)
    commit(ring, Pushes(line.slots + waiting, line.count - waiting))
    walk.level, walk.level_end = level, ring.head + level_end
    ring.head += taken
    spend(&search.meter, taken * walk.looks)
    return <int>taken


cdef inline int walk_in_style(
    Style* style, Search* search, Query* query, Walk* walk
) except -1 nogil:
    if walk.leaper.count == 4:
        return walk_levels(style, <Four*>NULL, search, query, walk)
    return walk_levels(style, <AnyNumber*>NULL, search, query, walk)


cdef inline bint has_two_probes_each(const Layout* layout) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(layout.leap_count):
        if layout.leaps[i].probe_count != 2:
            return False
    return True


cdef inline int plan_walk(
    Walk* walk, Search* search, const Query* query, Manner manner
) except -1 nogil:
    cdef const Layout* layout = query.layout
    walk.level, walk.last_level, walk.level_end = -1, last_level(query), 0
    walk.by_visitor = manner == BY_VISITOR
    walk.has_other_moves = walk.by_visitor or query.features & (SLIDES | ODD_MOVES | STOPS)
    plan_arrivals(search, query, walk.by_visitor)
    walk.settles_levels = query.features & SLIDES or search.labels.arrivals != NULL
    walk.leaper = Leaper(
        &search.graph, search.bytes, search.graph.flags, layout.leaps, layout.probes,
        0 if walk.by_visitor else layout.leap_count,
    )
    walk.looks = 1 + layout.leap_count + layout.probe_count
    walk.chunk = LARGEST_CHUNK
    if rarely(walk.looks * LARGEST_CHUNK > CHUNK_LOOKS):
        walk.chunk = 1 + CHUNK_LOOKS // walk.looks
    if query.goal_count and query.start_count:
        walk.watched = to_grid(layout, (query.goals if query.goal_count == 1 else query.starts)[0])
    walk.map, walk.placing = query.out, layout.placing
    if query.want & (LABELS | ROUTES | PATH):  # These go by grid index, so no padding is taken out.
        walk.map = use_levels(search)
        walk.placing.origin = walk.placing.row_gap = walk.placing.layer_gap = 0
    if layout.skid_count and not layout.reverse:
        use_tracks(search)
    return 0


cdef inline void unmark_queue(const Ring* ring, Search* search) noexcept nogil:
    """The cells beyond a goal's level have no label, and are not in the trail."""
    cdef size_t i
    for i in range(ring.head, ring.tail):
        search.bytes[peek(ring, i)] = EMPTY


cdef inline int search_levels(
    Ring* ring, Search* search, Query* query, Manner manner, size_t widest, size_t longest
) except -1 nogil:
    """Search a marked grid. Returns False if it was abandoned, as Walk says."""
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t i
    cdef bint is_done
    cdef Walk walk
    plan_walk(&walk, search, query, manner)
    walk.ring, walk.widest, walk.longest = ring, widest, longest
    clear(ring)
    clear_map(search, query)
    for i in range(query.start_count):
        land_once(ring, search.bytes, to_grid(layout, query.starts[i]))
        spend(&search.meter, 8)

    if layout.probe_count and has_two_probes_each(layout) and not query.features & GATES:
        is_done = walk_in_style(<TwoProbes*>NULL, search, query, &walk)
    elif layout.probe_count:
        is_done = walk_in_style(<Probing*>NULL, search, query, &walk)
    elif query.features & GATES:
        is_done = walk_in_style(<Gated*>NULL, search, query, &walk)
    elif manner == WITHOUT_BRANCHES:
        is_done = walk_in_style(<BranchFree*>NULL, search, query, &walk)
    else:
        is_done = walk_in_style(<Branching*>NULL, search, query, &walk)

    if rarely(search.is_kept or search.labels.levels != NULL):
        unmark_queue(ring, search)
    trim_ring(ring, most_retained(search))
    query.reached, query.furthest = walk.level_end, max(walk.level, 0)
    return is_done


cdef inline int answer_if_near(Ring* ring, Search* search, Query* query) except -1 nogil:
    """For a kernel that reads the whole board, although a kept one's queries cost what they visit.

    It goes cell by cell for as long as that reading would take, and returns if that was enough.
    """
    if query.want == MAP or not search.is_kept or query.must_answer:
        return False
    cdef size_t longest = query.layout.area // CELLS_READ_A_VISIT
    if not begin_marking(search, query):
        return True
    if search_levels(ring, search, query, WITHOUT_BRANCHES, MOST_AREA, longest):
        return True
    end_marking(search, query)
    query.reached, query.goal_total = 0, UNREACHABLE
    return False
