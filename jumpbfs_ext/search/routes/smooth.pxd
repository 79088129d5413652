# Pulls a finished path taut. jumpbfs._backends.pure.smooth explains how, and must give the same.

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport llabs

from core.interrupts cimport spend
from graph.grid cimport KIND
from graph.layout cimport Layout, Triple, coordinates_of, to_grid
from search.routes.trace cimport add_point
from search.state cimport Path, Search, Waypoint


cdef inline int is_line_clear(Search* search, Py_ssize_t cell, Py_ssize_t end) except -1 nogil:
    """Every cell that the line touches is in the box round its ends, and so on the board."""
    cdef const Layout* layout = &search.graph.layout
    cdef const uint8_t* bytes = search.bytes
    cdef Triple a = coordinates_of(layout, cell), b = coordinates_of(layout, end)
    cdef Py_ssize_t rows = llabs(b.rows - a.rows), cols = llabs(b.cols - a.cols)
    cdef Py_ssize_t down = layout.width if b.rows > a.rows else -layout.width
    cdef Py_ssize_t across = 1 if b.cols > a.cols else -1, lead = cols - rows
    spend(&search.meter, 1 + rows + cols)
    while cell != end:
        if lead == 0 and bytes[cell + across] & KIND:
            return False
        cell += down if lead <= 0 else across
        lead += 2 * cols if lead <= 0 else -2 * rows
        if bytes[cell] & KIND:
            return False
    return True


cdef inline int pull_taut(Search* search, const int32_t* cells, Py_ssize_t count) except -1 nogil:
    """Leave the cells that stay in `search.path`. It goes back from the end, as a trace does."""
    cdef const Layout* layout = &search.graph.layout
    cdef Path* kept = &search.path
    cdef Py_ssize_t at = count - 1, stride, cell
    cdef bint is_growing
    kept.count = 0
    while at >= 0:
        cell = to_grid(layout, cells[at])
        while kept.count > 1 and is_line_clear(search, kept.points[kept.count - 2].cell, cell):
            kept.count -= 1
        add_point(kept, Waypoint(cell, 0, 0))
        at, stride, is_growing = at - 1, 1, True
        while stride:
            if stride <= at and is_line_clear(search, cell, to_grid(layout, cells[at - stride])):
                at -= stride
            else:
                is_growing = False
            stride = 2 * stride if is_growing else stride // 2
    return 0
