# One thread's working memory for one graph, and how a search leaves it ready for the next.
#
# A search marks the bytes of its own grid. If the board is *kept*, it also logs each index that it
# marks in a trail, and afterwards wipes only those. That is why a query on a `Board` costs what it
# visits. Labels and arrivals need no wiping, since they count only where a byte says SEEN.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport EMPTY, parts, rarely
from core.bits cimport set_bit
from core.buckets cimport Buckets, Pile, release_buckets
from core.interrupts cimport Meter, fill, next_run, spend
from core.memory cimport Block, extend, release, reserve, reserve_clean
from core.ring cimport Ring
from graph.census cimport Texture, sample_texture
from graph.graph cimport Graph
from graph.grid cimport KIND, is_empty, kind_of, lay_walls, load_grid
from graph.layout cimport Layout, Step, to_grid
from search.query cimport Query

cdef enum:  # what each Block of a Search holds
    BYTES
    LEVELS
    TOTALS
    ARRIVALS
    GOAL_BITS
    TRACKS
    TRAIL
    STOPS
    PRUNING
    USEFUL_LEAPS
    SQUARE_STATUSES
    BITBOARD  # The last three belong to whichever kernel of bitboards/ is running.
    BITBOARD_LOGS
    BITBOARD_GOALS
    BLOCK_COUNT

cdef enum:
    LONGEST_TRAIL = 1 << 22

cdef struct Arrival:  # the best move found so far to a cell
    double length
    float drift  # how far the route has gone for free since it last paid
    int32_t source

cdef struct Stop:  # a cell on the way back from a goal
    Py_ssize_t cell
    double total  # what a route to it may cost
    Py_ssize_t next_leap  # the first that has not been tried as the move to it

cdef struct Search:  # starts zeroed, but for its graph
    Graph graph
    Meter meter
    Ring ring
    Buckets buckets
    Pile heap  # of squares in a sweep, and of the landings of free moves by their drift
    Block blocks[BLOCK_COUNT]
    bint is_kept
    bint is_loaded  # The grid holds the board, and no marks.
    bint is_marked  # since `begin_marking`
    bint may_give_way  # A kernel that finds itself losing may leave the query to another.
    bint is_steered  # The last search was A*, so only some cells have their final labels.
    bint has_texture
    Texture texture
    # These have an item for each index of the grid, or are NULL if this search does without them.
    uint8_t* bytes
    int32_t* levels  # the labels of a breadth-first search
    double* totals  # the labels of a cheapest-first search
    Arrival* arrivals
    uint8_t* goal_bits
    uint8_t* tracks  # a bit for each ride and skid that has passed, in planes of eight
    int32_t* trail
    size_t trail_length  # Beyond its capacity, the trail is given up and the whole grid is wiped.
    size_t trail_capacity
    Stop* stops  # the path, once it is traced
    Py_ssize_t stop_count
    int64_t sweeps  # the number of searches by bitboards/sweep


cdef inline void release_search(Search* search) noexcept nogil:
    cdef int i
    PyMem_RawFree(search.ring.slots)
    release_buckets(&search.buckets)
    release(&search.heap.entries)
    for i in range(BLOCK_COUNT):
        release(&search.blocks[i])


cdef inline void change_board(Search* search) noexcept nogil:
    search.is_loaded = search.has_texture = False


cdef inline Texture texture_of(Search* search, const Query* query) noexcept nogil:
    if not search.has_texture:
        search.texture = sample_texture(query.cells, query.layout.area)
        search.has_texture = True
    return search.texture


cdef inline int ensure_grid(Search* search, const uint8_t* cells) except -1 nogil:
    if search.bytes == NULL:
        search.bytes = lay_walls(&search.blocks[BYTES], &search.meter, &search.graph.layout)
    if not search.is_loaded:
        load_grid(search.bytes, &search.meter, &search.graph.layout, cells)
        search.is_loaded = True
    return 0


cdef inline int reread_cells(
    Search* search, const uint8_t* cells, const int32_t* which, Py_ssize_t count
) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(count):
        search.bytes[to_grid(&search.graph.layout, which[i])] = (
            kind_of(cells[which[i]]) if cells != NULL else <uint8_t>EMPTY
        )
        spend(&search.meter, 8)
    return 0


cdef inline void* reserve_each(Search* search, int block, size_t item_size) except NULL nogil:
    return reserve(&search.blocks[block], search.graph.layout.size * item_size)


cdef inline Py_ssize_t track_planes(const Layout* layout) noexcept nogil:
    return parts(layout.ride_count + layout.skid_count, 8)


cdef inline int use_tracks(Search* search) except -1 nogil:
    cdef size_t size = track_planes(&search.graph.layout) * search.graph.layout.size
    search.tracks = <uint8_t*>reserve_clean(&search.blocks[TRACKS], size)
    return 0


cdef inline void log_mark(Search* search, Py_ssize_t index) noexcept nogil:
    if search.trail_length < search.trail_capacity:
        search.trail[search.trail_length] = <int32_t>index
    search.trail_length += 1


cdef inline void log_marks(Search* search, const int32_t* indices, size_t count) noexcept nogil:
    cdef size_t i
    if search.trail_length + count <= search.trail_capacity:
        for i in range(count):
            search.trail[search.trail_length + i] = indices[i]
    search.trail_length += count


cdef inline bint has_trail(const Search* search) noexcept nogil:
    return search.is_kept and search.trail_length <= search.trail_capacity


cdef inline bint meets_track(Search* search, Py_ssize_t cell, const Step* slide) noexcept nogil:
    """Whether the same slide has gone on from this cell before. From now on it has."""
    cdef Py_ssize_t number = slide - search.graph.layout.rides
    cdef uint8_t* track = search.tracks + number // 8 * search.graph.layout.size + cell
    cdef uint8_t bit = 1 << (number % 8)
    if track[0] & bit:
        return True
    track[0] |= bit
    log_mark(search, cell)
    return False


cdef inline int add_stop(Search* search, Stop stop) except -1 nogil:
    search.stops = <Stop*>extend(&search.blocks[STOPS], (search.stop_count + 1) * sizeof(Stop))
    search.stops[search.stop_count] = stop
    search.stop_count += 1
    return 0


cdef inline Py_ssize_t begin_marking(Search* search, const Query* query) except -1 nogil:
    """Lift the mover, and mark the goals in a loaded grid. Returns how many goals are empty."""
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t i, index, open_goals = 0
    search.levels, search.totals, search.arrivals = NULL, NULL, NULL
    search.goal_bits = search.tracks = NULL
    search.trail_length, search.is_steered, search.is_marked = 0, False, True
    if search.is_kept:
        # Wiping the grid takes about as long as wiping one index in 32 by the trail.
        search.trail_capacity = min(layout.size // 32 + 64, <Py_ssize_t>LONGEST_TRAIL)
        search.trail = <int32_t*>reserve(&search.blocks[TRAIL], 4 * search.trail_capacity)
    for i in range(query.start_count):
        search.bytes[to_grid(layout, query.starts[i])] = EMPTY
        spend(&search.meter, 8)
    if rarely(query.goal_count):
        search.goal_bits = <uint8_t*>reserve_clean(&search.blocks[GOAL_BITS], layout.size // 8 + 1)
        for i in range(query.goal_count):
            index = to_grid(layout, query.goals[i])
            set_bit(search.goal_bits, index)
            open_goals += is_empty(search.bytes[index])
            spend(&search.meter, 8)
    return open_goals


cdef inline int wipe_trail(Search* search) except -1 nogil:
    cdef Py_ssize_t planes = track_planes(&search.graph.layout) if search.tracks != NULL else 0
    cdef Py_ssize_t plane
    cdef size_t i
    for i in range(search.trail_length):
        search.bytes[search.trail[i]] &= KIND
    for plane in range(planes):
        for i in range(search.trail_length):
            search.tracks[plane * search.graph.layout.size + search.trail[i]] = 0
    return spend(&search.meter, search.trail_length * (1 + planes))


cdef inline int wipe_grid(Search* search) except -1 nogil:
    cdef Py_ssize_t size = search.graph.layout.size, done = 0, end, i
    cdef uint8_t* bytes = search.bytes
    while done < size:
        end = next_run(&search.meter, done, size)
        for i in range(done, end):
            bytes[i] &= KIND
        done = end
    if search.tracks != NULL:
        fill(&search.meter, search.tracks, 0, search.blocks[TRACKS].size)
    return 0


cdef inline int end_marking(Search* search, const Query* query) except -1 nogil:
    """Undo `begin_marking` and the search. If that is not reached, the Search must be dropped."""
    cdef Py_ssize_t i
    if not search.is_marked:
        return 0
    search.is_marked = False
    for i in range(query.goal_count):
        search.goal_bits[to_grid(query.layout, query.goals[i]) >> 3] = 0
        spend(&search.meter, 8)
    if not search.is_kept:
        release(&search.blocks[TRACKS])
        search.is_loaded = False
        return 0
    if has_trail(search):
        wipe_trail(search)
    else:
        wipe_grid(search)
    return reread_cells(search, query.cells, query.starts, query.start_count)
