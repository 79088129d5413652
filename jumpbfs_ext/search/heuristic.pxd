# The heuristic of A*: a lower bound on the cost between a cell and some others.
# jumpbfs._backends.heuristic derives its planes.

from libc.stdint cimport int32_t, int64_t

from core.basics cimport rarely
from core.interrupts cimport Meter, spend
from graph.graph cimport Graph
from graph.layout cimport Triple, coordinates_of, to_grid

cdef struct Heuristic:  # It measures to the box around some cells.
    const Graph* graph
    Triple low
    Triple high


cdef inline int aim(
    Heuristic* to, Meter* meter, const Graph* graph, const int32_t* cells, Py_ssize_t count
) except -1 nogil:
    """There must be at least one cell."""
    cdef Triple low = coordinates_of(&graph.layout, to_grid(&graph.layout, cells[0]))
    cdef Triple high = low, at
    cdef Py_ssize_t i
    for i in range(1, count):
        at = coordinates_of(&graph.layout, to_grid(&graph.layout, cells[i]))
        low = Triple(min(low.layers, at.layers), min(low.rows, at.rows), min(low.cols, at.cols))
        high = Triple(max(high.layers, at.layers), max(high.rows, at.rows), max(high.cols, at.cols))
        spend(meter, 8)
    to.graph, to.low, to.high = graph, low, high
    return 0


cdef inline double gap(Py_ssize_t at, Py_ssize_t low, Py_ssize_t high) noexcept nogil:
    return max(low - at, at - high, 0)


cdef inline double estimate_at(const Heuristic* to, Triple at) noexcept nogil:
    cdef const Graph* graph = to.graph
    cdef double rows = gap(at.rows, to.low.rows, to.high.rows)
    cdef double cols = gap(at.cols, to.low.cols, to.high.cols)
    cdef double bound = 0, along
    cdef Py_ssize_t i
    for i in range(graph.heuristic_plane_count):
        along = graph.heuristic_planes[i][1] * rows + graph.heuristic_planes[i][2] * cols
        if rarely(graph.layout.layers > 1):
            along += graph.heuristic_planes[i][0] * gap(at.layers, to.low.layers, to.high.layers)
        bound = along if along > bound else bound
    if graph.is_whole:  # Then so is the cost, which is at least the bound's ceiling.
        bound *= 1 - graph.tolerance
        return <int64_t>bound + (<int64_t>bound < bound)
    return bound


cdef inline double estimate(const Heuristic* to, Py_ssize_t index) noexcept nogil:
    return estimate_at(to, coordinates_of(&to.graph.layout, index))
