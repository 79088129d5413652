# What one search is asked, and what it finds.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport MOST_AREA, UNREACHABLE
from graph.layout cimport Layout

cdef enum Want:  # Each is a bit, so that a kernel can name all that it serves.
    COUNT = 1  # the findings alone
    MAP = 2  # and the distances, in `out`
    SPARSE_MAP = 4  # the same, for a board that is only in the grid; cells not reached are left
    LABELS = 8  # and each reached cell's distance, in the Search
    ROUTES = 16  # and whatever else it takes to say where each came from
    COMPONENTS = 32  # no search, but each cell's group in `out`, and their number as `reached`

cdef struct Query:
    # Invariant: `cells`, `out` and `float_out` have layout.area items or are NULL, and every start,
    # goal and opened cell is an index into them.
    Want want
    const Layout* layout
    const uint8_t* cells  # NULL is an empty board
    const int32_t* starts
    Py_ssize_t start_count
    const int32_t* goals
    Py_ssize_t goal_count
    const double* start_costs  # one for each start, or NULL; the graph then has costs
    const int32_t* opened  # cells that count as empty, as the starts do
    Py_ssize_t opened_count
    double limit  # the greatest distance that is in reach
    int32_t* out
    double* float_out  # in place of `out`, for a search with costs
    bint may_give_way  # A kernel that finds itself losing may leave the query to another.
    bint crosses_free_ground  # A route has been found to cross a wide patch of free cells.
    # The findings.
    Py_ssize_t reached  # the number of cells, if there are no goals
    double goal_total  # the distance to the nearest goal, or UNREACHABLE
    Py_ssize_t goal  # that goal's index in the grid, if ROUTES are wanted
    double furthest  # No cell reached is further. With costs and no goals, one is just this far.


cdef inline Query new_query(Want want, const Layout* layout) noexcept nogil:
    return Query(
        want, layout, NULL, NULL, 0, NULL, 0, NULL, NULL, 0, INFINITY, NULL, NULL, True, False,
        0, UNREACHABLE, 0, 0,
    )


cdef inline int32_t last_level(const Query* query) noexcept nogil:
    """The limit of a search that counts moves."""
    return <int32_t>min(query.limit, <double>MOST_AREA)


cdef inline double start_cost(const Query* query, Py_ssize_t number) noexcept nogil:
    return query.start_costs[number] if query.start_costs != NULL else 0


cdef inline bint needs_labels(const Query* query) noexcept nogil:
    return query.want & (LABELS | ROUTES)


cdef inline bint has_found_goal(const Query* query) noexcept nogil:
    return query.goal_total != UNREACHABLE


cdef inline void note_goal(Query* query, Py_ssize_t goal, double total) noexcept nogil:
    """Of the goals that tie, the first in row order counts."""
    if not has_found_goal(query) or goal < query.goal:
        query.goal, query.goal_total = goal, total
