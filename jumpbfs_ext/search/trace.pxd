# Going back along a best route: from one goal for a path, or from every cell for a flow field.
#
# Both choose the move that arrivals.pxd describes, so no kernel's order of work shows in a route.

from libc.stdint cimport int32_t

from core.basics cimport UNREACHABLE
from core.interrupts cimport spend
from core.memory cimport extend
from graph.graph cimport Graph, weight_of
from graph.grid cimport DEAD_END, KIND, is_reached
from graph.layout cimport Layout, Step, Triple, coordinates_of, line_count, line_start, to_board
from graph.neighbours cimport NOWHERE, is_gate_open, probes_hold
from search.estimate cimport Box, enclose, estimate
from search.labels cimport label_of
from search.query cimport Query
from search.state cimport ROUTE, Search, log_mark

cdef struct Stop:  # a cell on the way back
    Py_ssize_t cell
    double total  # what a route to it may cost
    Py_ssize_t next_leap  # the first that has not been tried as the move to it

cdef struct Corridor:  # where a best route can run, as far as the estimate can tell
    Box starts
    Box goals
    double total


cdef inline bint may_be_on_route(
    const Search* search, const Corridor* corridor, Py_ssize_t cell, double total
) noexcept nogil:
    """Whether a best route might reach a cell for `total`, although its label does not say so.

    A* has labelled every cell whose total and estimate add up to less than the best route's cost.
    It stops as soon as it has one route, so among those that add up to just that, it has not.
    """
    cdef double rounding = corridor.total * search.graph.tolerance
    return (
        not search.bytes[cell] & DEAD_END
        and total + estimate(&search.graph, &corridor.goals, cell) >= corridor.total - rounding
        and estimate(&search.graph, &corridor.starts, cell) <= total + rounding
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
        if search.bytes[source] & KIND:
            continue
        total = stop.total - leap.cost * weight_of(graph, source, stop.cell)
        if label_of(search, source) <= total + rounding:
            total = label_of(search, source)
        elif corridor == NULL or not may_be_on_route(search, corridor, source, total):
            continue
        if probes_hold(search.bytes + source, leap):
            if not graph.has_gates or is_gate_open(graph, leap, source, stop.cell):
                return Stop(source, total, 0)
    return Stop(NOWHERE, 0, 0)


cdef inline bint is_start(const Search* search, Py_ssize_t cell) noexcept nogil:
    if search.arrivals != NULL:
        return search.arrivals[cell].source == cell
    return label_of(search, cell) == 0


cdef inline Py_ssize_t trace_path(Search* search, const Query* query) except -1 nogil:
    """Leave the stops from the goal back to a start in the ROUTE block, and return how many.

    Only after A* can a step back be a guess. One that leads nowhere is undone for good.
    """
    cdef Corridor steered
    cdef const Corridor* corridor = &steered if search.is_steered else NULL
    cdef Stop stop = Stop(query.goal, query.goal_total, 0)
    cdef Stop* stops = NULL
    cdef Py_ssize_t count = 0
    if search.is_steered:
        enclose(&steered.starts, &search.meter, query.layout, query.starts, query.start_count)
        enclose(&steered.goals, &search.meter, query.layout, query.goals, query.goal_count)
        steered.total = query.goal_total
    while True:
        if stop.cell != NOWHERE:
            stops = <Stop*>extend(&search.blocks[ROUTE], (count + 1) * sizeof(Stop))
            stops[count], count = stop, count + 1
            if is_start(search, stop.cell):
                return count
        else:
            count -= 1
            search.bytes[stops[count].cell] |= DEAD_END
            log_mark(search, stops[count].cell)
            if not count:
                with gil:
                    raise AssertionError("the labels hold no route to the goal")
        stop = step_back(search, corridor, stops + count - 1)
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
