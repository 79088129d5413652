cimport cython
from libc.stdlib cimport llabs

from core.basics cimport UNREACHABLE
from core.memory cimport release
from graph.contents cimport is_maze
from graph.features cimport (
    ANY_COSTS, ANY_ENDS, BOTTLENECK, CELL_COSTS, COSTS, CROSSINGS, EDITS, FRACTIONS, GATES, LINKS,
    MOVE_COSTS, PROBES, REVERSE, START_COSTS, TIED_GOALS,
)
from graph.layout cimport Layout, Triple, coordinates_of, to_grid
from kernels.sweep.board cimport Sweeping
from kernels.sweep.leaps cimport STRAIGHT_LEAPS, can_sweep
from kernels.sweep.search cimport ANSWERED, DEEPEST_SHORT, TOO_DEEP, search_squares
from kernels.sweep.squares cimport SQUARE_SIDE
from search.marks cimport end_marking
from search.query cimport MAP, PATH, ROUTES, TOTAL, Query, needs_totals, start_cost
from search.state cimport Search, texture_of

cdef enum:
    NEAR_GOAL = 12  # steps


@cython.internal
cdef class Sweep(Kernel):
    """For `step`, outside mazes. search.pxd has the method."""

    name = "sweep"
    wants = MAP | TOTAL | PATH
    handles = ANY_ENDS | TIED_GOALS | REVERSE | EDITS | LINKS
    cdef Sweeping sweeping

    def __dealloc__(self):
        release(&self.sweeping.status_memory)
        release(&self.sweeping.goal_memory)
        release(&self.sweeping.heap.entries)
        release(&self.sweeping.loaded.entries)

    cdef bint fits(self, const Layout* layout) noexcept:
        return layout.leap_count == STRAIGHT_LEAPS and can_sweep(layout)

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        cdef bint fills_a_square = min(query.layout.rows, query.layout.cols) >= SQUARE_SIDE
        return fills_a_square and not is_maze(texture_of(search, query))

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        return search_squares(&self.sweeping, search, query, False) == ANSWERED


@cython.final
@cython.internal
cdef class SweepWithCosts(Sweep):
    """It tries 16 bits where the costs are small and whole, and otherwise takes doubles."""

    name = "sweep with costs"
    wants = MAP | ROUTES | TOTAL | PATH
    handles = (
        ANY_ENDS | REVERSE | EDITS | LINKS | PROBES | GATES
        | ANY_COSTS | CROSSINGS | START_COSTS | BOTTLENECK
    )

    cdef bint fits(self, const Layout* layout) noexcept:
        """A square reads sixteen costs from each row, which the padding below must allow for."""
        return layout.width >= SQUARE_SIDE and can_sweep(layout)

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Where cells cost the same, pruning and A* leave it only some maps to win."""
        if not needs_totals(query):
            return False
        if query.features & (FRACTIONS | GATES | MOVE_COSTS) and is_goal_near(query):
            return False
        if not query.features & (CELL_COSTS | MOVE_COSTS):
            if query.want != MAP or query.features & PROBES:
                return False
        return Sweep.pays(self, search, query)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        cdef int outcome = TOO_DEEP
        if not query.features & COSTS:
            return False
        if may_fit_shorts(search, query):
            outcome = search_squares(&self.sweeping, search, query, False)
        if outcome == TOO_DEEP:
            end_marking(search, query)
            query.furthest, query.goal_total = 0, UNREACHABLE
            outcome = search_squares(&self.sweeping, search, query, True)
        return outcome == ANSWERED


cdef inline bint may_fit_shorts(const Search* search, const Query* query) noexcept nogil:
    """A search that ends early need not pay for the dearest cells, which may be barriers."""
    cdef bint ends_early = query.goal_count or query.limit < DEEPEST_SHORT
    cdef double dearest = search.graph.dearest_move
    cdef Py_ssize_t i
    if ends_early:
        dearest = min(dearest, SQUARE_SIDE * search.graph.usual_dearest_move)
    for i in range(query.start_count):
        dearest = max(dearest, start_cost(query, i))
    return dearest < DEEPEST_SHORT and not query.features & FRACTIONS


cdef inline bint is_goal_near(const Query* query) noexcept nogil:
    """So near that a square which is slow to price would take longer than the cells between."""
    if query.start_count != 1 or query.goal_count != 1:
        return False
    cdef Triple start = coordinates_of(query.layout, to_grid(query.layout, query.starts[0]))
    cdef Triple goal = coordinates_of(query.layout, to_grid(query.layout, query.goals[0]))
    return llabs(start.rows - goal.rows) + llabs(start.cols - goal.cols) < NEAR_GOAL
