# The heuristic of A*: a lower bound on the cost between a cell and some others.
# jumpbfs._backends.heuristic derives its planes.
#
# With wrap it takes the shorter way round each axis. With links it is the lesser of the direct
# bound and the bound to some link, plus the least that can be left after any link.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from core.basics cimport rarely
from graph.features cimport COSTS, FRACTIONS, ODD_MOVES, WRAP
from graph.graph cimport MOST_FEW_LINKS, Graph
from graph.layout cimport Layout, Triple, coordinates_of
from search.boxes cimport Box, Boxes, gap, gather
from search.query cimport Query
from search.state cimport Search

cdef enum:
    MOST_LINKS_FOR_CELLS = 8  # An estimate takes time for each, which only a whole square repays.

cdef struct Heuristic:  # It measures to the boxes around some cells.
    const Graph* graph
    bint is_whole
    Boxes boxes
    Box links[MOST_FEW_LINKS]  # the near ends of those that could help
    Py_ssize_t link_count
    double after_links


cdef inline double shorter_way(double direct, Py_ssize_t outside, bint wraps) noexcept nogil:
    """`outside` is the length of the way from one end of the box, round the back, to the other."""
    return min(direct, outside - direct) if wraps else direct


cdef inline double bound_by_leaps(
    const Graph* graph, Triple at, Triple low, Triple high
) noexcept nogil:
    cdef const Layout* layout = &graph.layout
    cdef double layers = gap(at.layers, low.layers, high.layers) if rarely(layout.layers > 1) else 0
    cdef double rows = gap(at.rows, low.rows, high.rows), cols = gap(at.cols, low.cols, high.cols)
    cdef double bound = 0, along
    cdef const double* plane
    cdef Py_ssize_t i
    if rarely(graph.features & WRAP):
        layers = shorter_way(layers, layout.layers - high.layers + low.layers, layout.wraps.layers)
        rows = shorter_way(rows, layout.rows - high.rows + low.rows, layout.wraps.rows)
        cols = shorter_way(cols, layout.cols - high.cols + low.cols, layout.wraps.cols)
    for i in range(graph.heuristic_plane_count):
        plane = &graph.heuristic_planes[i][0]
        along = plane[1] * rows + plane[2] * cols
        if rarely(layout.layers > 1):
            along += plane[0] * layers
        bound = along if along > bound else bound
    return bound


cdef inline double bound_to_boxes(const Heuristic* to, Triple at) noexcept nogil:
    cdef const Box* boxes = &to.boxes.each[0]
    cdef double bound = bound_by_leaps(to.graph, at, boxes[0].low, boxes[0].high)
    cdef int i
    for i in range(1, to.boxes.count):
        bound = min(bound, bound_by_leaps(to.graph, at, boxes[i].low, boxes[i].high))
    return bound


cdef inline bint can_steer(const Search* search, const Query* query) noexcept nogil:
    """Without costs all kernels must give the same path, which A* could not across odd moves."""
    return (
        query.start_count and query.goal_count and search.graph.heuristic_plane_count
        and (query.features & COSTS or not query.features & ODD_MOVES)
        and search.graph.few_link_count <= MOST_LINKS_FOR_CELLS
    )


cdef inline int aim(
    Heuristic* to, Search* search, const Query* query, bint is_backward
) except -1 nogil:
    """Measure to the goals or, if `is_backward`, from the starts."""
    cdef const Graph* graph = &search.graph
    cdef Triple at
    cdef Py_ssize_t i
    if is_backward:
        gather(&to.boxes, &search.meter, query.layout, query.starts, query.start_count)
    else:
        gather(&to.boxes, &search.meter, query.layout, query.goals, query.goal_count)
    to.graph, to.is_whole = graph, not query.features & FRACTIONS
    to.link_count, to.after_links = 0, INFINITY
    for i in range(graph.few_link_count):
        at = graph.few_links[i][not is_backward]
        to.after_links = min(to.after_links, bound_to_boxes(to, at))
    for i in range(graph.few_link_count):
        at = graph.few_links[i][is_backward]
        to.links[to.link_count].low = to.links[to.link_count].high = at
        to.link_count += to.after_links < bound_to_boxes(to, at)
    return 0


cdef inline int aim_squares(
    Heuristic* to, Search* search, const Query* query, Py_ssize_t side
) except -1 nogil:
    """Measure to the goals from any cell of a square, which is given by its first corner."""
    cdef Box* box
    cdef Py_ssize_t i
    aim(to, search, query, False)
    to.is_whole = False
    for i in range(to.boxes.count + to.link_count):
        box = &to.boxes.each[i] if i < to.boxes.count else &to.links[i - to.boxes.count]
        box.low.rows -= side - 1
        box.low.cols -= side - 1
    return 0


cdef inline double estimate_at(const Heuristic* to, const Triple* at) noexcept nogil:
    """Where this is not inlined, a copy of the coordinates would stall the processor."""
    cdef double bound = bound_to_boxes(to, at[0])
    cdef Box link
    cdef Py_ssize_t i
    for i in range(to.link_count):
        link = to.links[i]
        bound = min(bound, to.after_links + bound_by_leaps(to.graph, at[0], link.low, link.high))
    if to.is_whole:  # Then so is the cost, which is at least the bound's ceiling.
        bound *= 1 - to.graph.tie  # Rounding must not lift it past a whole number.
        return <int64_t>bound + (<int64_t>bound < bound)
    return bound


cdef inline double estimate(const Heuristic* to, Py_ssize_t index) noexcept nogil:
    cdef Triple at = coordinates_of(&to.graph.layout, index)
    return estimate_at(to, &at)
