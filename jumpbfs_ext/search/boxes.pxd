# A few boxes that hold all of a query's goals, or all its starts, for a search to steer by.

from libc.stdint cimport int32_t

from core.basics cimport MOST_AREA
from core.interrupts cimport Meter, spend
from graph.layout cimport Layout, Triple, coordinates_of, to_grid

cdef enum:
    MOST_BOXES = 4  # An estimate takes time for each.
    WIDEST_GAP = 8  # A cell that is this near a box joins it.

cdef struct Box:
    Triple low
    Triple high

cdef struct Boxes:
    Box each[MOST_BOXES]
    int count


cdef inline Py_ssize_t gap(Py_ssize_t at, Py_ssize_t low, Py_ssize_t high) noexcept nogil:
    return max(low - at, at - high, 0)


cdef inline void widen(Box* box, Triple at) noexcept nogil:
    cdef Triple low = box.low, high = box.high
    box.low = Triple(min(low.layers, at.layers), min(low.rows, at.rows), min(low.cols, at.cols))
    box.high = Triple(max(high.layers, at.layers), max(high.rows, at.rows), max(high.cols, at.cols))


cdef inline int gather(
    Boxes* boxes, Meter* meter, const Layout* layout, const int32_t* cells, Py_ssize_t count
) except -1 nogil:
    cdef Py_ssize_t least_gap, own_gap, i
    cdef int nearest, j
    cdef Triple at
    cdef Box box
    boxes.count = 0
    for i in range(count):
        at = coordinates_of(layout, to_grid(layout, cells[i]))
        nearest = 0
        least_gap = 3LL * MOST_AREA
        for j in range(boxes.count):
            box = boxes.each[j]
            own_gap = gap(at.rows, box.low.rows, box.high.rows)
            own_gap += gap(at.cols, box.low.cols, box.high.cols)
            own_gap += gap(at.layers, box.low.layers, box.high.layers)
            if own_gap < least_gap:
                nearest, least_gap = j, own_gap
        if least_gap > WIDEST_GAP and boxes.count < MOST_BOXES:
            boxes.each[boxes.count].low = boxes.each[boxes.count].high = at
            boxes.count += 1
        else:
            widen(&boxes.each[nearest], at)
        spend(meter, 8)
    return 0
