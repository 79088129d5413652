# The one place where a kernel is chosen, from the rule's and the board's properties.
#
# The first kernel in the list that can serve a query, and is likely to pay, gets it.

from libc.math cimport INFINITY

from kernels.lattice.patches cimport can_use_lattice
from kernels.sweep.search cimport can_use_sweep
from kernels.tiles.search cimport can_use_tiles
from kernels.word.search cimport can_use_word
from graph.census cimport is_maze
from graph.graph cimport Graph
from graph.layout cimport Layout
from kernels.dijkstra.dial cimport can_use_dial
from kernels.dijkstra.pruning cimport can_prune
from search.query cimport MAP, Query, needs_labels
from search.routes.arrivals cimport needs_arrivals
from search.state cimport Search, texture_of

cdef enum Kernel:
    WORD  # kernels/word
    SWEEP  # kernels/sweep
    TILES  # kernels/tiles
    LATTICE  # kernels/lattice
    CHEAPEST_DIAL  # kernels/dijkstra, with each of its shortcuts
    CHEAPEST_PRUNED
    CHEAPEST_LEAPS
    BFS_BRANCH_FREE  # kernels/batched_bfs, in its three manners
    BFS_BRANCHING
    BFS_BY_VISITOR
    CHEAPEST_BY_VISITOR
    NO_KERNEL

cdef struct Choice:
    unsigned int fitting  # a bit for each kernel that can search this graph
    Kernel forced  # by a test, for every query that it can serve; or NO_KERNEL
    Kernel last  # the one that answered


cdef inline unsigned int fitting_kernels(const Graph* graph) noexcept nogil:
    cdef bint counts_moves = not graph.has_costs
    return (
        (can_use_word(graph) << WORD)
        | (can_use_sweep(graph) << SWEEP)
        | (can_use_tiles(graph) << TILES)
        | (can_use_lattice(graph) << LATTICE)
        | (can_use_dial(graph) << CHEAPEST_DIAL)
        | (can_prune(graph) << CHEAPEST_PRUNED)
        | ((graph.is_regular and graph.greatest_total < (1LL << 53)) << CHEAPEST_LEAPS)
        | (counts_moves << BFS_BRANCH_FREE)
        | (counts_moves << BFS_BRANCHING)
        | (counts_moves << BFS_BY_VISITOR)
        | (1 << CHEAPEST_BY_VISITOR)
    )


cdef inline bint is_breadth_first(Kernel kernel) noexcept nogil:
    return BFS_BRANCH_FREE <= kernel <= BFS_BY_VISITOR


cdef inline bint can_serve(Kernel kernel, const Graph* graph, const Query* query) noexcept nogil:
    if kernel == WORD or kernel == TILES:
        return not needs_labels(query)
    if kernel == SWEEP:
        return query.want == MAP or (query.goal_count == 1 and query.limit == INFINITY)
    if kernel == LATTICE:
        return not needs_labels(query) and query.start_count == 1
    if kernel == CHEAPEST_DIAL:
        return query.want == MAP and query.out != NULL
    if needs_arrivals(graph, query) and kernel not in (BFS_BY_VISITOR, CHEAPEST_BY_VISITOR):
        return False
    # Of several goals that tie, only the breadth-first search finds the first in row order.
    return is_breadth_first(kernel) or graph.has_costs or query.goal_count <= 1


cdef inline bint lattice_pays(const Layout* layout) noexcept nogil:
    return layout.rows >= 8 * layout.row_stride and layout.cols >= 8 * layout.col_stride


cdef inline bint tiles_pay(Search* search, const Query* query) noexcept nogil:
    """Tiles pay when they are mostly on the board and a visit moves many cells.

    So four moves are too few, and the king's eight are enough only outside narrow corridors.
    """
    cdef const Layout* layout = query.layout
    return (
        layout.leap_count >= 8
        and min(layout.rows, layout.cols) >= 8
        and (
            max(layout.padding.rows, layout.padding.cols) >= 2
            or not texture_of(search, query).is_crowded
        )
    )


cdef inline bint pays(Kernel kernel, Search* search, const Query* query) noexcept nogil:
    cdef const Graph* graph = &search.graph
    cdef const Layout* layout = query.layout
    # Tiles and lattices read the whole board, but a kept one's queries cost what they visit.
    cdef bint may_read_all = query.want == MAP or not search.is_kept
    if kernel == SWEEP:
        return min(layout.rows, layout.cols) >= 16 and not is_maze(texture_of(search, query))
    if kernel == TILES:
        return may_read_all and tiles_pay(search, query)
    if kernel == LATTICE:
        return may_read_all and lattice_pays(layout)
    if kernel == CHEAPEST_PRUNED:  # Without costs it pays only by steering, which fails in a maze.
        return graph.has_costs or (
            query.goal_count == query.start_count == 1 and graph.face_count
            and not is_maze(texture_of(search, query))
        )
    if kernel == CHEAPEST_LEAPS:
        return graph.has_costs
    if kernel == BFS_BRANCH_FREE:
        return texture_of(search, query).is_cluttered
    return True


cdef inline bint is_possible(
    Kernel kernel, const Choice* choice, const Search* search, const Query* query
) noexcept nogil:
    return (choice.fitting >> kernel) & 1 and can_serve(kernel, &search.graph, query)


cdef inline Kernel next_kernel(
    const Choice* choice, Search* search, const Query* query, int first
) noexcept nogil:
    """The first to choose, from a place in the list on. One of the two by visitor always is."""
    cdef Kernel kernel = <Kernel>first
    while not (is_possible(kernel, choice, search, query) and pays(kernel, search, query)):
        kernel = <Kernel>(kernel + 1)
    return kernel
