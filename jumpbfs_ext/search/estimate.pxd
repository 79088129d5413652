# A lower bound on the cost between a cell and some others. jumpbfs._backends.estimate derives it.

from libc.stdint cimport int32_t, int64_t

from core.basics cimport rarely
from core.interrupts cimport Meter, spend
from graph.graph cimport Graph
from graph.layout cimport Triple, coordinates_of, to_grid

cdef struct Estimator:  # It measures to the box around some cells.
    const Graph* graph
    Triple low
    Triple high


cdef inline int aim(
    Estimator* to, Meter* meter, const Graph* graph, const int32_t* cells, Py_ssize_t count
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


cdef inline double estimate_at(const Estimator* to, Triple at) noexcept nogil:
    cdef const Graph* graph = to.graph
    cdef double rows = gap(at.rows, to.low.rows, to.high.rows)
    cdef double cols = gap(at.cols, to.low.cols, to.high.cols)
    cdef double bound = 0, along
    cdef Py_ssize_t i
    for i in range(graph.face_count):
        along = graph.faces[i][1] * rows + graph.faces[i][2] * cols
        if rarely(graph.layout.layers > 1):
            along += graph.faces[i][0] * gap(at.layers, to.low.layers, to.high.layers)
        bound = along if along > bound else bound
    if graph.is_whole:  # Then so is the cost, which is at least the bound's ceiling.
        bound *= 1 - graph.tolerance
        return <int64_t>bound + (<int64_t>bound < bound)
    return bound


cdef inline double estimate(const Estimator* to, Py_ssize_t index) noexcept nogil:
    return estimate_at(to, coordinates_of(&to.graph.layout, index))
