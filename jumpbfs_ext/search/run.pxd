# Running the kernel that choice.pxd picks.
#
# Two kernels may find on the way that they are losing. They give way, and the choice goes on.

from libc.stdint cimport int32_t

from kernels.lattice.search cimport search_lattice
from kernels.sweep.search cimport search_squares
from kernels.tiles.search cimport search_tiles
from kernels.word.search cimport search_small_board
from core.basics cimport MOST_AREA
from core.interrupts cimport fill
from kernels.batched_bfs.walk cimport BY_VISITOR, WITH_BRANCHES, WITHOUT_BRANCHES, search_levels
from kernels.dijkstra.spread cimport ByLeaps, ByVisitor, Dial, Pruned, Relaxing
from kernels.dijkstra.walk cimport search_cheapest
from search.choice cimport (
    BFS_BRANCH_FREE, BFS_BRANCHING, CHEAPEST_DIAL, CHEAPEST_LEAPS, CHEAPEST_PRUNED, LATTICE, SWEEP,
    TILES, WORD, Choice, Kernel, is_breadth_first, is_possible, next_kernel,
)
from search.labels cimport write_labels
from search.marks cimport begin_marking, end_marking
from search.query cimport MAP, ROUTES, Query, has_found_goal
from search.routes.trace cimport trace_path
from search.state cimport Search, ensure_grid

cdef enum:
    WIDEST_NARROW_QUEUE = 7
    # A* gives way, where there are no costs, once it has settled one cell in this many. By then it
    # has taken about as long as a breadth-first search of the whole board would.
    STEERED_SHARE = 24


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
    cdef Py_ssize_t open_goals = begin_marking(search, query)
    # A plain board may be a window, whose caller also needs to know how far the search could go.
    if query.goal_count and not open_goals and search.is_kept:
        return True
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


cdef inline int run(Choice* choice, Search* search, Query* query) except -1 nogil:
    """Answer a query on a board whose values are valid. The caller then calls `end_marking`."""
    cdef Kernel kernel = choice.forced  # Only a test forces one. NO_KERNEL is never possible.
    search.may_give_way, search.stop_count = False, 0
    if not (is_possible(kernel, choice, search, query) and try_kernel(kernel, search, query)):
        search.may_give_way, kernel = True, next_kernel(choice, search, query, 0)
        while not try_kernel(kernel, search, query):
            kernel = next_kernel(choice, search, query, kernel + 1)
    if query.want == ROUTES and has_found_goal(query) and not search.stop_count:
        trace_path(search, query)
    choice.last = kernel
    return 0
