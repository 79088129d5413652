# Going back along a best route, by the move that arrivals.pxd describes.

from libc.math cimport fabs

from core.interrupts cimport spend
from core.memory cimport Block, extend
from graph.graph cimport Graph, has_plain_leaps, has_weights, weight_of
from graph.grid cimport DEAD_END, KIND, SETTLED
from graph.layout cimport Step, Triple, coordinates_of
from graph.neighbours cimport NOWHERE, can_leap
from search.heuristic cimport Heuristic, aim, estimate_at
from search.labels cimport label_of
from search.marks cimport log_mark
from search.query cimport Query
from search.state cimport Search

cdef struct Stop:  # a cell on the way back from a goal
    Py_ssize_t cell
    double total  # what a route to it may cost
    Py_ssize_t next_leap  # the first that has not been tried as the move to it

cdef struct Path:  # starts zeroed
    Stop* stops  # from the goal back
    Py_ssize_t count
    Block memory

cdef struct Bounds:  # on where a best route can run, as far as the estimate can tell
    Heuristic to_starts
    Heuristic to_goals
    double total


cdef inline bint may_be_on_route(
    const Search* search, const Bounds* bounds, Py_ssize_t cell, double total
) noexcept nogil:
    """Whether a best route might reach a cell for `total`, although its label does not say so.

    A* has labelled every cell whose total and estimate add up to less than the best route's cost.
    It stops as soon as it has one route, so among those that add up to just that, it has not.
    """
    cdef double rounding = bounds.total * search.graph.tolerance
    cdef Triple at = coordinates_of(&search.graph.layout, cell)
    return (
        total + estimate_at(&bounds.to_goals, at) >= bounds.total - rounding
        and estimate_at(&bounds.to_starts, at) <= total + rounding
    )


cdef inline Stop step_back(
    const Search* search, const Bounds* bounds, Stop* stop
) noexcept nogil:
    """The cell before a stop on a best route, or NOWHERE. Called again, it gives the next one.

    A* leaves some cells of best routes unlabelled. Given `bounds`, such a cell is tried too, and
    `trace_path` backs out if it leads nowhere.
    """
    cdef const Graph* graph = &search.graph
    cdef double rounding = (stop.total if bounds == NULL else bounds.total) * graph.tolerance
    cdef const Step* leap
    cdef Py_ssize_t source
    cdef double total, label
    if search.labels.arrivals != NULL:
        return Stop(search.labels.arrivals[stop.cell].source, 0, 0)
    while stop.next_leap < graph.layout.leap_count:
        leap = graph.layout.leaps + stop.next_leap
        stop.next_leap += 1
        source = stop.cell - leap.by
        if search.marks.are_made and search.bytes[source] & (KIND | DEAD_END):
            continue
        total = stop.total - leap.cost * weight_of(graph, source, stop.cell)
        label = label_of(search, source)
        if label <= total + rounding:
            total = label
        elif bounds == NULL or search.bytes[source] & SETTLED:
            continue
        elif not may_be_on_route(search, bounds, source, total):
            continue
        if has_plain_leaps(graph) or can_leap(graph, search.bytes, source, leap):
            return Stop(source, total, 0)
    return Stop(NOWHERE, 0, 0)


cdef inline bint is_start(const Search* search, Stop stop) noexcept nogil:
    if search.labels.arrivals != NULL:
        return search.labels.arrivals[stop.cell].source == stop.cell
    return stop.total == 0 and label_of(search, stop.cell) == 0


cdef inline bint are_best_routes_equally_long(const Graph* graph) noexcept nogil:
    """Whether each leap costs what a ruler says, as under `octile`. Then any is straight."""
    cdef const Step* leaps = graph.layout.leaps
    cdef double ratio
    cdef Py_ssize_t i
    for i in range(1, graph.layout.leap_count):
        ratio = leaps[i].cost / leaps[0].cost
        if fabs(ratio * ratio * leaps[0].length / leaps[i].length - 1) > 1e-9:
            return False
    return graph.has_costs and not has_weights(graph)


cdef inline int trace_path(Search* search, const Query* query, Path* path) except -1 nogil:
    """List the stops from the goal back to a start.

    Only after A* can a step back be a guess. One that leads nowhere is undone for good.
    """
    cdef const Graph* graph = &search.graph
    cdef bint guesses = search.labels.are_partial and not are_best_routes_equally_long(graph)
    cdef Stop stop = Stop(query.goal, query.goal_total, 0)
    cdef Bounds bounds
    if guesses:
        aim(&bounds.to_starts, &search.meter, graph, query.starts, query.start_count)
        aim(&bounds.to_goals, &search.meter, graph, query.goals, query.goal_count)
        bounds.total = query.goal_total
    path.count = 0
    while True:
        if stop.cell != NOWHERE:
            path.stops = <Stop*>extend(&path.memory, (path.count + 1) * sizeof(Stop))
            path.stops[path.count] = stop
            path.count += 1
            if is_start(search, stop):
                return 0
        else:
            path.count -= 1
            if not path.count or not search.marks.are_made:
                with gil:
                    raise AssertionError("the labels hold no route to the goal")
            search.bytes[path.stops[path.count].cell] |= DEAD_END
            log_mark(search, path.stops[path.count].cell)
        stop = step_back(search, &bounds if guesses else NULL, path.stops + path.count - 1)
        spend(&search.meter, 1 + query.layout.leap_count)
