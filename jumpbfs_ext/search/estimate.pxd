# A lower bound on the cost between a cell and some others. jumpbfs._backends.estimate derives it.

from libc.stdint cimport int32_t, int64_t

from core.interrupts cimport Meter, spend
from graph.graph cimport Graph
from graph.layout cimport Layout, Triple, coordinates_of, to_grid

cdef struct Box:  # around some cells
    Triple low
    Triple high


cdef inline int enclose(
    Box* box, Meter* meter, const Layout* layout, const int32_t* cells, Py_ssize_t count
) except -1 nogil:
    """There must be at least one cell."""
    cdef Triple at
    cdef Py_ssize_t i
    box.low = box.high = coordinates_of(layout, to_grid(layout, cells[0]))
    for i in range(1, count):
        at = coordinates_of(layout, to_grid(layout, cells[i]))
        box.low = Triple(
            min(box.low.layers, at.layers), min(box.low.rows, at.rows), min(box.low.cols, at.cols)
        )
        box.high = Triple(
            max(box.high.layers, at.layers), max(box.high.rows, at.rows),
            max(box.high.cols, at.cols),
        )
        spend(meter, 8)
    return 0


cdef inline double gap(Py_ssize_t at, Py_ssize_t low, Py_ssize_t high) noexcept nogil:
    return max(low - at, at - high, 0)


cdef inline double estimate(const Graph* graph, const Box* box, Py_ssize_t index) noexcept nogil:
    cdef Triple at = coordinates_of(&graph.layout, index)
    cdef double layers = gap(at.layers, box.low.layers, box.high.layers)
    cdef double rows = gap(at.rows, box.low.rows, box.high.rows)
    cdef double cols = gap(at.cols, box.low.cols, box.high.cols)
    cdef double bound = 0
    cdef const double* face
    cdef Py_ssize_t i
    for i in range(graph.face_count):
        face = graph.faces[i]
        bound = max(bound, face[0] * layers + face[1] * rows + face[2] * cols)
    if graph.is_whole:  # Then so is the cost, which is at least the bound's ceiling.
        bound *= 1 - graph.tolerance
        return <int64_t>bound + (<int64_t>bound < bound)
    return bound
