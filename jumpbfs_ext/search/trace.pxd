# Going back along a best route: from one goal for a path, or from every cell for a flow field.
#
# Both choose the move that arrivals.pxd describes, so no kernel's order of work shows in a route.

from libc.stdint cimport int32_t

from core.basics cimport UNREACHABLE
from core.interrupts cimport spend
from graph.graph cimport Graph, weight_of
from graph.grid cimport DEAD_END, KIND, SETTLED, is_reached
from graph.layout cimport Layout, Step, Triple, coordinates_of, line_count, line_start, to_board
from graph.neighbours cimport NOWHERE, can_leap
from search.estimate cimport Estimator, aim, estimate_at
from search.labels cimport label_of
from search.query cimport Query
from search.state cimport Search, Stop, add_stop, log_mark

cdef struct Corridor:  # where a best route can run, as far as the estimate can tell
    Estimator to_starts
    Estimator to_goals
    double total


cdef inline bint may_be_on_route(
    const Search* search, const Corridor* corridor, Py_ssize_t cell, double total
) noexcept nogil:
    """Whether a best route might reach a cell for `total`, although its label does not say so.

    A* has labelled every cell whose total and estimate add up to less than the best route's cost.
    It stops as soon as it has one route, so among those that add up to just that, it has not.
    """
    cdef double rounding = corridor.total * search.graph.tolerance
    cdef Triple at = coordinates_of(&search.graph.layout, cell)
    return (
        total + estimate_at(&corridor.to_goals, at) >= corridor.total - rounding
        and estimate_at(&corridor.to_starts, at) <= total + rounding
    )


cdef inline Stop step_back(
    const Search* search, const Corridor* corridor, Stop* stop
) noexcept nogil:
    """The cell before this one on a best route, or NOWHERE. `corridor` is NULL unless A* ran."""
    cdef const Graph* graph = &search.graph
    cdef double rounding = (stop.total if corridor == NULL else corridor.total) * graph.tolerance
    cdef const Step* leap
    cdef Py_ssize_t source
    cdef double total
    if search.arrivals != NULL:
        return Stop(search.arrivals[stop.cell].source, 0, 0)
    while stop.next_leap < graph.layout.leap_count:
        leap = graph.layout.leaps + stop.next_leap
        stop.next_leap += 1
        source = stop.cell - leap.by
        if search.bytes[source] & (KIND | DEAD_END):
            continue
        total = stop.total - leap.cost * weight_of(graph, source, stop.cell)
        if label_of(search, source) <= total + rounding:
            total = label_of(search, source)
        elif corridor == NULL or search.bytes[source] & SETTLED:
            continue
        elif not may_be_on_route(search, corridor, source, total):
            continue
        if can_leap(graph, search.bytes, source, leap):
            return Stop(source, total, 0)
    return Stop(NOWHERE, 0, 0)


cdef inline bint is_start(const Search* search, Py_ssize_t cell) noexcept nogil:
    if search.arrivals != NULL:
        return search.arrivals[cell].source == cell
    return label_of(search, cell) == 0


cdef inline int trace_path(Search* search, const Query* query) except -1 nogil:
    """Add the stops from the goal back to a start.

    Only after A* can a step back be a guess. One that leads nowhere is undone for good.
    """
    cdef Corridor steered
    cdef const Corridor* corridor = &steered if search.is_steered else NULL
    cdef Stop stop = Stop(query.goal, query.goal_total, 0)
    if search.is_steered:
        aim(&steered.to_starts, &search.meter, &search.graph, query.starts, query.start_count)
        aim(&steered.to_goals, &search.meter, &search.graph, query.goals, query.goal_count)
        steered.total = query.goal_total
    while True:
        if stop.cell != NOWHERE:
            add_stop(search, stop)
            if is_start(search, stop.cell):
                return 0
        else:
            search.stop_count -= 1
            search.bytes[search.stops[search.stop_count].cell] |= DEAD_END
            log_mark(search, search.stops[search.stop_count].cell)
            if not search.stop_count:
                with gil:
                    raise AssertionError("the labels hold no route to the goal")
        stop = step_back(search, corridor, search.stops + search.stop_count - 1)
        spend(&search.meter, 1 + query.layout.leap_count)


cdef inline int trace_sources(Search* search, const Query* query, int32_t* sources) except -1 nogil:
    """Give each cell of the board the one before it, a start itself, or UNREACHABLE."""
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t line, col, index, source
    cdef Stop stop
    for line in range(line_count(layout)):
        index = line_start(layout, line)
        for col in range(layout.cols):
            source = NOWHERE
            if is_reached(search.bytes[index + col]):
                stop = Stop(index + col, label_of(search, index + col), 0)
                source = stop.cell if is_start(search, stop.cell) else (
                    step_back(search, NULL, &stop).cell
                )
            sources[col] = <int32_t>source
            spend(&search.meter, 1 + layout.leap_count)
        sources += layout.cols
    return 0


cdef inline int trace_routes(
    Search* search, const Query* query, int32_t* toward, int axes, int32_t* nearest
) except -1 nogil:
    """Fill in `toward`, which has `axes` items for each cell, and `nearest`.

    On its way `nearest` holds each cell's source, as -2 less its index in the board.
    """
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t cell, i
    cdef Triple at
    trace_sources(search, query, nearest)
    for cell in range(layout.area):
        at = Triple(UNREACHABLE, UNREACHABLE, UNREACHABLE)
        if nearest[cell] != NOWHERE:
            at = coordinates_of(layout, nearest[cell])
            nearest[cell] = <int32_t>(-2 - to_board(layout.placing, nearest[cell]))
        toward[axes * cell] = <int32_t>at.layers  # With two axes, the next line overwrites this.
        toward[axes * cell + axes - 2] = <int32_t>at.rows
        toward[axes * cell + axes - 1] = <int32_t>at.cols
        spend(&search.meter, 2)
    for i in range(query.start_count - 1, -1, -1):  # The first of repeated starts counts.
        nearest[query.starts[i]] = <int32_t>i
        spend(&search.meter, 8)
    for cell in range(layout.area):
        spend(&search.meter, 1 + inherit_start(nearest, cell))
    return 0


cdef inline Py_ssize_t inherit_start(int32_t* nearest, Py_ssize_t cell) noexcept nogil:
    """Follow sources to a cell whose start is known, and give it to those on the way."""
    cdef int32_t start = nearest[cell], source
    cdef Py_ssize_t count = 0
    while start < UNREACHABLE:
        start = nearest[-2 - start]
    while nearest[cell] < UNREACHABLE:
        source = nearest[cell]
        nearest[cell] = start
        cell, count = -2 - source, count + 1
    return count
