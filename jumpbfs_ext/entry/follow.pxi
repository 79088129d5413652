# The path from one cell of a `Routes`. Its array is the user's to change, so each step is checked.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t

from core.basics cimport require
from graph.layout cimport Triple


cdef inline bint is_inside(Triple at, Triple sides) noexcept:
    return 0 <= at.layers < sides.layers and 0 <= at.rows < sides.rows and 0 <= at.cols < sides.cols


def follow(const int32_t[:, ::1] toward not None, tuple shape, tuple cell):
    cdef int axes = 2 if len(shape) == 2 else 3
    cdef Triple sides = as_triple((1,) * (3 - axes) + shape)
    cdef Triple at = as_triple((0,) * (3 - axes) + cell)
    cdef const int32_t* next
    cdef Py_ssize_t index, last = -1
    cdef PathMaker path = PathMaker.__new__(PathMaker)
    require(min(sides.layers, sides.rows, sides.cols) > 0, "a board of no cells")
    require(<double>sides.layers * sides.rows * sides.cols == toward.shape[0], "another shape")
    require(toward.shape[1] == axes, "another shape")
    while is_inside(at, sides) and len(path.cells) <= toward.shape[0]:
        PyErr_CheckSignals()
        index = (at.layers * sides.rows + at.rows) * sides.cols + at.cols
        if index == last:
            return path.cells
        path.add(at, axes)
        next, last = &toward[index, 0], index
        at = Triple(next[0] if axes == 3 else 0, next[axes - 2], next[axes - 1])
    return None
