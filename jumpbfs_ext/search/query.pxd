# What one search is asked, and what it finds.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from core.basics cimport MOST_AREA, UNREACHABLE
from graph.features cimport COSTS
from graph.graph cimport Graph
from graph.layout cimport Layout

cdef enum Want:  # Each is a bit, so that a kernel can list all that it gives.
    COUNT = 1  # the number of cells in reach
    MAP = 2  # the distances, in `out`
    SPARSE_MAP = 4  # the same, for a board that is only in the grid; cells not reached are left
    LABELS = 8  # each reached cell's distance, in the Search
    ROUTES = 16  # and whatever else it takes to say where each came from
    TOTAL = 32  # the distance to the nearest goal
    PATH = 64  # and whatever it takes to trace the way there
    COMPONENTS = 128  # no search, but each cell's group in `out`, and their number as `reached`
    ANY_SEARCH = COUNT | MAP | LABELS | ROUTES | TOTAL | PATH

cdef struct Query:
    # Invariant: `cells` and the results have an item for each cell or are NULL, and each cell in a
    # list is an index into them. Only TOTAL and PATH have goals, and must.
    Want want
    int features  # the graph's, and its own
    const Layout* layout
    const uint8_t* cells  # NULL is an empty board
    const int32_t* starts
    Py_ssize_t start_count
    const int32_t* goals
    Py_ssize_t goal_count
    const double* start_costs  # one for each start, or NULL
    const int32_t* opened  # cells that count as empty, as the starts do
    Py_ssize_t opened_count
    const int32_t* blocked  # Any other of these that is empty counts as a wall.
    Py_ssize_t blocked_count
    const int32_t* stops  # No route goes on from one of these, unless it is a start.
    Py_ssize_t stop_count
    double limit  # the greatest distance that is in reach
    int32_t* out
    double* float_out  # in place of `out`, for a search with costs
    int32_t* toward  # This and the next are for ROUTES.
    int32_t* nearest
    double scale  # If every move costs the same, that cost, and otherwise 0.
    bint must_answer  # Otherwise a kernel that finds itself losing may give way to another.
    # The findings.
    Py_ssize_t reached  # the number of cells, if there are no goals
    double goal_total  # the distance to the nearest goal, or UNREACHABLE
    Py_ssize_t goal  # that goal's index in the grid, if a PATH is wanted
    double furthest  # No cell reached is further. With costs and no goals, one is just this far.


cdef inline Query new_query(Want want, const Graph* graph) noexcept nogil:
    cdef Query query
    memset(&query, 0, sizeof(query))
    query.want, query.features, query.layout = want, graph.features, &graph.layout
    query.limit = INFINITY
    return query


cdef inline int32_t last_level(const Query* query) noexcept nogil:
    """The limit of a search that counts moves."""
    return <int32_t>min(query.limit, <double>MOST_AREA)


cdef inline double start_cost(const Query* query, Py_ssize_t number) noexcept nogil:
    return query.start_costs[number] if query.start_costs != NULL else 0


cdef inline bint needs_totals(const Query* query) noexcept nogil:
    """Whether counting the moves would not do."""
    return query.features & COSTS and not query.scale


cdef inline bint has_found_goal(const Query* query) noexcept nogil:
    return query.goal_total != UNREACHABLE


cdef inline void note_goal(Query* query, Py_ssize_t goal, double total) noexcept nogil:
    """Of the goals that tie, the first in row order counts."""
    if not has_found_goal(query) or total < query.goal_total or (
        total == query.goal_total and goal < query.goal
    ):
        query.goal, query.goal_total = goal, total
