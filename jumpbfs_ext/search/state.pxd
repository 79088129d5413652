# What all kernels share: one thread's grid for one graph, the marks in it, and the labels.
#
# Anything else that a kernel needs, such as its queue, is its own.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY
from core.interrupts cimport Meter, spend
from core.memory cimport Block, release, reserve
from graph.contents cimport Texture, sample_texture, survey_contents
from graph.features cimport LIMIT
from graph.graph cimport Graph
from graph.grid cimport kind_of, lay_walls, load_grid
from graph.layout cimport to_grid
from search.query cimport Query

cdef struct Arrival:  # the best move found so far to a cell
    double length
    float free_length  # how far the route has gone for free since it last paid
    int32_t source

cdef struct Waypoint:  # a cell on the way back from a goal
    Py_ssize_t cell
    double total  # what a route to it may cost
    Py_ssize_t next_leap  # the first that has not been tried as the move to it

cdef struct Path:  # starts zeroed
    Waypoint* points  # from the goal back
    Py_ssize_t count
    Block memory

cdef struct LabelBlocks:  # starts zeroed
    Block distances  # levels or totals
    Block arrivals
    Block squares  # of the sweep

cdef struct Labels:  # What a kernel leaves for the tracing of routes. Those it has not are NULL.
    int32_t* levels  # of a breadth-first search
    double* totals  # of Dijkstra's algorithm
    bint are_totals  # Otherwise the labels count moves.
    double scale  # what a label must be multiplied by
    double spent  # and what must then be added
    double tie  # the share by which two sums for the same total may differ
    Arrival* arrivals
    bint has_all_arrivals
    bint are_partial  # The search was A*, so only some cells have their final labels.
    bint is_traced  # The kernel has left the path itself, in place of labels.
    # A kernel that does without the grid gives a function that looks a label up.
    double (*look_up)(void* keeper, Py_ssize_t index) noexcept nogil
    void* keeper
    LabelBlocks* memory  # Whoever asks lends this, unless the want is a SPARSE_MAP.

cdef struct Marks:  # marks.pxd makes and wipes these.
    bint are_made
    uint8_t* goal_bits  # or NULL if there are no goals
    uint8_t* stop_bits  # likewise
    uint8_t* tracks  # a bit for each ride and skid that has passed, in planes of eight; or NULL
    int32_t* trail
    size_t trail_length  # Beyond its capacity, the trail is given up and the whole grid is wiped.
    size_t trail_capacity
    Block goal_memory
    Block stop_memory
    Block track_memory
    Block trail_memory

cdef struct Search:  # starts zeroed, but for its graph
    Graph graph
    Meter meter
    uint8_t* bytes  # the grid, once a kernel has needed it
    Block grid_memory
    bint is_kept
    bint is_loaded  # The grid holds the board.
    bint has_texture
    Texture texture
    Marks marks
    Labels labels
    Path path


cdef inline void release_search(Search* search) noexcept nogil:
    release(&search.grid_memory)
    release(&search.marks.goal_memory)
    release(&search.marks.stop_memory)
    release(&search.marks.track_memory)
    release(&search.marks.trail_memory)
    release(&search.path.memory)


cdef inline void release_labels(LabelBlocks* blocks) noexcept nogil:
    release(&blocks.distances)
    release(&blocks.arrivals)
    release(&blocks.squares)


cdef inline Texture texture_of(Search* search, const Query* query) noexcept nogil:
    if not search.has_texture:
        search.texture = sample_texture(query.cells, query.layout.area, query.layout.cols)
        search.has_texture = True
    return search.texture


cdef inline bint needs_furthest(const Search* search, const Query* query) noexcept nogil:
    """Whether this may be a window, whose caller must know if the starts are shut in."""
    return query.features & LIMIT and not search.is_kept


cdef inline int ensure_grid(Search* search, const uint8_t* cells) except -1 nogil:
    if search.bytes == NULL:
        search.bytes = lay_walls(&search.grid_memory, &search.meter, &search.graph.layout)
    if not search.is_loaded:
        load_grid(search.bytes, &search.meter, &search.graph.layout, cells)
        search.is_loaded = True
    return 0


cdef inline int take_board(Search* search, const uint8_t* cells) except -1 nogil:
    """Turn to other cells, or to an empty board, and return their contents."""
    search.is_loaded = search.has_texture = False
    if search.is_kept:  # Whichever kernel comes first, no later query should have this to pay for.
        ensure_grid(search, cells)
    return 0 if cells == NULL else survey_contents(&search.meter, cells, search.graph.layout.area)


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


cdef inline void* reserve_each(Search* search, Block* block, size_t item_size) except NULL nogil:
    """Memory with an item for each index of the grid."""
    return reserve(block, search.graph.layout.size * item_size)


cdef inline size_t most_retained(const Search* search) noexcept nogil:
    """The bytes that a queue may hold on to after a search. Few searches need as many."""
    cdef size_t size = search.graph.layout.size
    return size + (1 << 21) if search.is_kept else min(size + (1 << 21), 16 * size + (1 << 18))
