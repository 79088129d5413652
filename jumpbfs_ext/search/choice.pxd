# The one place where a kernel is chosen, from the rule's and the board's properties, and run.
#
# The first kernel in the list that can serve a query, and is likely to pay, gets it. Two may find
# on the way that they are losing, and then the choice goes on down the list.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from bitboards.lattice.patches cimport can_use_lattice
from bitboards.lattice.search cimport search_lattice
from bitboards.sweep.search cimport can_use_sweep, search_squares
from bitboards.tiles.search cimport can_use_tiles, search_tiles
from bitboards.word.search cimport can_use_word, search_small_board
from core.basics cimport MOST_AREA
from core.interrupts cimport fill
from graph.census cimport is_maze
from graph.graph cimport Graph
from graph.layout cimport Layout
from search.bfs.walk cimport BY_VISITOR, WITH_BRANCHES, WITHOUT_BRANCHES, search_levels
from search.cheapest.dial cimport can_use_dial
from search.cheapest.pruning cimport can_prune
from search.cheapest.spread cimport ByLeaps, ByVisitor, Dial, Pruned, Relaxing
from search.cheapest.walk cimport search_cheapest
from search.labels cimport write_labels
from search.marks cimport begin_marking, end_marking
from search.query cimport MAP, ROUTES, Query, has_found_goal
from search.routes.arrivals cimport needs_arrivals
from search.routes.trace cimport trace_path
from search.state cimport Search, ensure_grid, texture_of

cdef enum Kernel:
    WORD  # bitboards/word
    SWEEP  # bitboards/sweep
    TILES  # bitboards/tiles
    LATTICE  # bitboards/lattice
    CHEAPEST_DIAL  # search/cheapest, with each of its shortcuts
    CHEAPEST_PRUNED
    CHEAPEST_LEAPS
    BFS_BRANCH_FREE  # search/bfs, in its three manners
    BFS_BRANCHING
    BFS_BY_VISITOR
    CHEAPEST_BY_VISITOR
    NO_KERNEL

cdef enum:
    WIDEST_NARROW_QUEUE = 7
    # A* gives way, where there are no costs, once it has settled one cell in this many. By then it
    # has taken about as long as a breadth-first search of the whole board would.
    STEERED_SHARE = 24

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
        return query.want <= MAP
    if kernel == SWEEP:
        return query.want == MAP or (query.goal_count == 1 and query.limit == INFINITY)
    if kernel == LATTICE:
        return query.want <= MAP and query.start_count == 1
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


cdef inline int search_lattice_if_wide(Search* search, Query* query, size_t widest) except -1 nogil:
    """A lattice pays once levels are wide, which most boards and all corridors never make them."""
    if not search_levels(search, query, WITH_BRANCHES, widest):
        search_lattice(search, query)
    return 0


cdef inline int clear_map(Search* search, const Query* query) except -1 nogil:
    if query.want == MAP:  # All bits set is UNREACHABLE.
        fill(&search.meter, query.out, 0xFF, query.layout.area * sizeof(int32_t))
    return 0


cdef inline int run_breadth_first(Kernel kernel, Search* search, Query* query) except -1 nogil:
    clear_map(search, query)
    if kernel == LATTICE:
        search_lattice_if_wide(search, query, WIDEST_NARROW_QUEUE if search.may_give_way else 1)
    elif kernel == BFS_BRANCH_FREE:
        search_levels(search, query, WITHOUT_BRANCHES, MOST_AREA)
    elif kernel == BFS_BRANCHING:
        search_levels(search, query, WITH_BRANCHES, MOST_AREA)
    else:
        search_levels(search, query, BY_VISITOR, MOST_AREA)
    return True


cdef inline int run_cheapest(Relaxing* way, Search* search, Query* query) except -1 nogil:
    cdef Py_ssize_t most_settled = MOST_AREA + 1
    if search.may_give_way and not search.graph.has_costs:
        most_settled = query.layout.area // STEERED_SHARE + 64
    if not search_cheapest(way, search, query, most_settled):
        end_marking(search, query)
        return False
    if query.want == MAP and Relaxing is not Dial:
        write_labels(search, query)
    return True


cdef inline int try_kernel(Kernel kernel, Search* search, Query* query) except -1 nogil:
    """Returns False if it gave way."""
    if kernel == WORD:
        search_small_board(query)
        return True
    if kernel == SWEEP:
        return search_squares(search, query)
    if kernel == TILES:
        search_tiles(search, query)
        return True
    ensure_grid(search, query.cells)
    if not begin_marking(search, query) and query.goal_count and search.is_kept:
        return True  # Every goal is blocked.
    if kernel == LATTICE or is_breadth_first(kernel):
        return run_breadth_first(kernel, search, query)
    if kernel == CHEAPEST_DIAL:
        clear_map(search, query)
        return run_cheapest(<Dial*>NULL, search, query)
    if kernel == CHEAPEST_PRUNED:
        return run_cheapest(<Pruned*>NULL, search, query)
    if kernel == CHEAPEST_LEAPS:
        return run_cheapest(<ByLeaps*>NULL, search, query)
    return run_cheapest(<ByVisitor*>NULL, search, query)


cdef inline bint is_possible(
    Kernel kernel, const Choice* choice, const Search* search, const Query* query
) noexcept nogil:
    return (choice.fitting >> kernel) & 1 and can_serve(kernel, &search.graph, query)


cdef inline int run(Choice* choice, Search* search, Query* query) except -1 nogil:
    """Answer a query on a board whose values are valid. The caller then calls `end_marking`."""
    cdef Kernel kernel = choice.forced
    search.may_give_way, search.stop_count = False, 0
    if not (is_possible(kernel, choice, search, query) and try_kernel(kernel, search, query)):
        search.may_give_way, kernel = True, WORD
        while not (
            is_possible(kernel, choice, search, query)
            and pays(kernel, search, query)
            and try_kernel(kernel, search, query)
        ):  # This ends, since one of the two that go by visitor always takes the query.
            kernel = <Kernel>(kernel + 1)
    if query.want == ROUTES and has_found_goal(query) and not search.stop_count:
        trace_path(search, query)
    choice.last = kernel
    return 0
