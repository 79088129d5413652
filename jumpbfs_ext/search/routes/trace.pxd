# Going back along a best route, by the move that arrivals.pxd describes.

from core.basics cimport rarely
from core.interrupts cimport spend
from core.memory cimport extend
from graph.features cimport CELL_COSTS, COSTS, GATES, MOVE_COSTS, PROBES, TIED_GOALS
from graph.graph cimport Graph
from graph.grid cimport DEAD_END, HAS_ARRIVAL, IS_START, KIND, SETTLED
from graph.layout cimport Step, Triple, coordinates_of, distance_in_grid, to_grid
from graph.neighbours cimport NOWHERE, can_leap
from graph.pricing cimport edge_cost
from search.heuristic cimport Heuristic, aim, estimate_at
from search.labels cimport label_of
from search.marks cimport is_stop, log_mark
from search.query cimport Query, has_found_goal, start_cost
from search.state cimport Arrival, Path, Search, Waypoint

cdef enum:
    MOST_TRIES = 256  # steps back among free cells; a larger patch of them is *free ground*

cdef enum:  # where a trace ends
    AT_A_START
    ON_FREE_GROUND
    LOST

cdef struct Bounds:  # on where a best route can run, as far as the estimate can tell
    Heuristic to_starts
    Heuristic to_goals
    double least_start_cost
    double total


cdef inline double rounding_of(const Search* search, double total) noexcept nogil:
    """By how much two sums for the same total may differ."""
    return total * search.labels.tie


cdef inline bint may_be_on_route(
    const Search* search, const Bounds* bounds, Py_ssize_t cell, double total
) noexcept nogil:
    """Whether a best route might reach a cell for `total`, although its label does not say so.

    A* has labelled every cell whose total and estimate add up to less than the best route's cost.
    It stops as soon as it has one route, so among those that add up to just that, it has not.
    """
    cdef double rounding = rounding_of(search, bounds.total)
    cdef Triple at = coordinates_of(&search.graph.layout, cell)
    return (
        total + estimate_at(&bounds.to_goals, &at) >= bounds.total - rounding
        and bounds.least_start_cost + estimate_at(&bounds.to_starts, &at) <= total + rounding
    )


cdef inline Waypoint step_back(
    const Search* search, const Bounds* bounds, Waypoint* point
) noexcept nogil:
    """The cell before a point on a best route, or NOWHERE. Called again, it gives the next one.

    A* leaves some cells of best routes unlabelled. Given `bounds`, such a cell is tried too, and
    `trace_from` backs out if it leads nowhere.
    """
    cdef const Graph* graph = &search.graph
    cdef double rounding = rounding_of(search, point.total if bounds == NULL else bounds.total)
    cdef const Arrival* arrival = NULL
    cdef const Step* leap
    cdef Py_ssize_t source
    cdef double total, label
    if search.labels.arrivals != NULL and search.bytes[point.cell] & HAS_ARRIVAL:
        if label_of(search, point.cell) <= point.total + rounding:
            arrival = search.labels.arrivals + point.cell
    while point.next_leap < graph.layout.leap_count and not search.labels.has_all_arrivals:
        leap = graph.layout.leaps + point.next_leap
        point.next_leap += 1
        source = point.cell - leap.by
        if arrival != NULL and (
            arrival.length < leap.length
            or (arrival.length == leap.length and arrival.source < source)
        ):
            break
        if search.marks.are_made and search.bytes[source] & (KIND | DEAD_END):
            continue
        total = point.total - 1  # Levels count moves, whatever each costs.
        if search.labels.are_totals:
            total = point.total - edge_cost(graph.pricing, leap, source, point.cell)
        label = label_of(search, source)
        if label - rounding <= total:  # The sum could overflow, and admit a cell with no label.
            total = label
        elif bounds == NULL or search.bytes[source] & SETTLED:
            continue
        elif not may_be_on_route(search, bounds, source, total):
            continue
        if graph.features & (PROBES | GATES) and not can_leap(graph, search.bytes, source, leap):
            continue
        if not is_stop(search, source):
            return Waypoint(source, total, 0)
    if arrival != NULL and point.next_leap <= graph.layout.leap_count:
        point.next_leap = graph.layout.leap_count + 1  # Nothing is tried after the arrival.
        return Waypoint(arrival.source, label_of(search, arrival.source), 0)
    return Waypoint(NOWHERE, 0, 0)


cdef inline bint is_start(const Search* search, Waypoint point) noexcept nogil:
    if not search.labels.are_totals:
        return point.total == 0
    # A step back that is a guess may come to a start for less than that start's own cost.
    return search.bytes[point.cell] & IS_START and label_of(search, point.cell) <= point.total


cdef inline bint is_free_step(
    const Search* search, Waypoint point, Waypoint before, double goal_total
) noexcept nogil:
    """Whether a step back by the labels gains too little to be sure that it leads back."""
    cdef double rounding = rounding_of(search, max(goal_total, point.total))
    return (
        rarely(point.total - before.total <= 10 * rounding)
        and before.cell != NOWHERE and not search.labels.has_all_arrivals
    )


cdef inline Waypoint leave_within(
    const Search* search, Waypoint point, double goal_total, int free_steps, int* tries
) noexcept nogil:
    """The first step of a way back to a start or a paid move, with at most so many free steps."""
    cdef Waypoint before = Waypoint(NOWHERE, 0, 0)
    point.next_leap = 0
    while tries[0] > 0:
        tries[0] -= 1
        before = step_back(search, NULL, &point)
        if not is_free_step(search, point, before, goal_total):
            return before
        if free_steps and (
            is_start(search, before)
            or leave_within(search, before, goal_total, free_steps - 1, tries).cell != NOWHERE
        ):
            return before
    return Waypoint(NOWHERE, 0, 0)


cdef inline Waypoint leave_free_cells(
    const Search* search, Waypoint point, double goal_total
) noexcept nogil:
    """The step back that gets off some free cells soonest, or NOWHERE if they are many."""
    cdef int tries = MOST_TRIES, free_steps = 0
    cdef Waypoint before = Waypoint(NOWHERE, 0, 0)
    while tries > 0 and before.cell == NOWHERE:
        before = leave_within(search, point, goal_total, free_steps, &tries)
        free_steps += 1
    return before


cdef inline int add_point(Path* path, Waypoint point) except -1 nogil:
    path.points = <Waypoint*>extend(&path.memory, (path.count + 1) * sizeof(Waypoint))
    path.points[path.count] = point
    path.count += 1
    return 0


cdef inline int trace_from(
    Search* search, const Query* query, const Bounds* bounds, Py_ssize_t goal
) except -1 nogil:
    """List the points from a goal back to a start, and return where the trace ends.

    Only after A* can a step back be a guess. One that leads nowhere is undone for good.
    """
    cdef Waypoint point = Waypoint(goal, query.goal_total, 0)
    cdef Path* path = &search.path
    path.count = 0
    while True:
        if point.cell != NOWHERE:
            add_point(path, point)
            if is_start(search, point):
                return AT_A_START
        else:
            path.count -= 1
            if not path.count or not search.marks.are_made:
                return LOST
            search.bytes[path.points[path.count].cell] |= DEAD_END
            log_mark(search, path.points[path.count].cell)
        point = step_back(search, bounds, path.points + path.count - 1)
        if is_free_step(search, path.points[path.count - 1], point, query.goal_total):
            point = leave_free_cells(search, path.points[path.count - 1], query.goal_total)
            if point.cell == NOWHERE:
                return ON_FREE_GROUND
        spend(&search.meter, 1 + query.layout.leap_count)


cdef inline bint has_taken_a_link(const Search* search) noexcept nogil:
    """For A*, which knows them all. A route of leaps may then tie with it, and have no labels."""
    cdef const Graph* graph = &search.graph
    cdef Py_ssize_t landing, i
    for i in range(graph.few_link_count):
        landing = graph.layout.origin + distance_in_grid(&graph.layout, graph.few_links[i][1])
        if search.bytes[landing] & HAS_ARRIVAL:
            return True
    return False


cdef inline int trace_path(Search* search, Query* query) except -1 nogil:
    """Trace the route to the goal. Returns False if it crosses free ground."""
    cdef bint is_any_route_straight = (
        query.layout.costs_are_lengths
        and query.features & (COSTS | CELL_COSTS | MOVE_COSTS) == COSTS
    )
    cdef Bounds bounds
    cdef const Bounds* for_guesses = NULL
    cdef Py_ssize_t goal, i
    if search.labels.is_traced or not has_found_goal(query):
        return True
    if search.labels.are_partial and (not is_any_route_straight or has_taken_a_link(search)):
        for_guesses = &bounds
        aim(&bounds.to_starts, search, query, True)
        aim(&bounds.to_goals, search, query, False)
        bounds.least_start_cost = bounds.total = query.goal_total
        for i in range(query.start_count):
            bounds.least_start_cost = min(bounds.least_start_cost, start_cost(query, i))
    if query.features & TIED_GOALS and search.labels.are_partial:
        # A* stops at one goal. An earlier one ties with it if a route as short leads back.
        for i in range(query.goal_count):
            goal = to_grid(query.layout, query.goals[i])
            if goal < query.goal and not search.bytes[goal] & KIND:
                if trace_from(search, query, for_guesses, goal) == AT_A_START:
                    query.goal = goal
    cdef int end = trace_from(search, query, for_guesses, query.goal)
    if end == LOST:
        with gil:
            raise AssertionError("the labels hold no route to the goal")
    return end == AT_A_START
