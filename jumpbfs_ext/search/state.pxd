# One thread's working memory for one graph.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint8_t

from core.basics cimport EMPTY
from core.buckets cimport Buckets, Pile, release_buckets
from core.interrupts cimport Meter, spend
from core.memory cimport Block, extend, release, reserve
from core.ring cimport Ring
from graph.census cimport Texture, sample_texture, take_census
from graph.graph cimport Graph
from graph.grid cimport kind_of, lay_walls, load_grid
from graph.layout cimport to_grid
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
    BITBOARD  # The last three belong to whichever kernel of kernels/ is running.
    BITBOARD_LOGS
    BITBOARD_GOALS
    BLOCK_COUNT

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
    int64_t sweeps  # the number of searches by kernels/sweep


cdef inline void release_search(Search* search) noexcept nogil:
    cdef int i
    PyMem_RawFree(search.ring.slots)
    release_buckets(&search.buckets)
    release(&search.heap.entries)
    for i in range(BLOCK_COUNT):
        release(&search.blocks[i])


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


cdef inline int take_board(Search* search, const uint8_t* cells) except -1 nogil:
    """Turn to other cells, or to an empty board, and return their census."""
    search.is_loaded = search.has_texture = False
    if search.is_kept:  # Whichever kernel comes first, no later query should have this to pay for.
        ensure_grid(search, cells)
    return 0 if cells == NULL else take_census(&search.meter, cells, search.graph.layout.area)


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


cdef inline int add_stop(Search* search, Stop stop) except -1 nogil:
    search.stops = <Stop*>extend(&search.blocks[STOPS], (search.stop_count + 1) * sizeof(Stop))
    search.stops[search.stop_count] = stop
    search.stop_count += 1
    return 0
