# Python's buffers as checked pointers, and cells as Python's tuples.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t

from core.basics cimport require
from graph.layout cimport Triple

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)


cdef Py_ssize_t point_to_cells(
    const int32_t** first, int32_t* only, given, Py_ssize_t area
) except -1:
    """Point to checked indices into a board, and return how many. One int is put in `only`."""
    cdef bint are_inside = True
    cdef Py_ssize_t count = 1, i
    require(given is not None, "no cells")
    if type(given) is int:
        only[0], first[0] = given, only
    else:
        count = len(given)
        first[0] = whole_items(given, count) if count else NULL
    for i in range(count):
        are_inside &= 0 <= first[0][i] < area
    require(are_inside, "a cell off the board")
    return count


cdef void* items_of(array, Py_ssize_t count, Py_ssize_t item_size) except NULL:
    """The memory of an array. The caller holds on to the array, which keeps that in place.

    A typed memoryview would take as long to make as a small board takes to search.
    """
    cdef Py_buffer view
    require(array is not None, "no array")
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
    cdef void* items = view.buf
    cdef bint fits = (
        view.itemsize == item_size and view.len == count * item_size
        and <size_t>items % item_size == 0
    )
    PyBuffer_Release(&view)
    require(fits, "an array of another size or type")
    return items


cdef inline int32_t* whole_items(array, Py_ssize_t count) except NULL:
    return <int32_t*>items_of(array, count, sizeof(int32_t))


cdef inline double* float_items(array, Py_ssize_t count) except NULL:
    return <double*>items_of(array, count, sizeof(double))


cdef tuple SMALL_INTS = tuple(range(1024))  # Python itself shares only those up to 256.


cdef inline object as_int(size_t number):
    return SMALL_INTS[number] if number < 1024 else <object>number


@cython.final
@cython.internal
cdef class PathMaker:
    """Builds a list of cells. On a long path that can take longer than the search."""

    cdef list cells
    cdef Triple last
    cdef object layer, row, col  # Python's ints for `last`, which the next cell may share

    def __cinit__(self):
        self.cells, self.last = [], Triple(-1, -1, -1)

    cdef inline int add(self, Triple at, int axes) except -1:
        cdef tuple cell
        if at.layers != self.last.layers:
            self.layer = as_int(at.layers)
        if at.rows != self.last.rows:
            self.row = as_int(at.rows)
        if at.cols != self.last.cols:
            self.col = as_int(at.cols)
        if axes == 2:
            cell = self.row, self.col
        else:
            cell = self.layer, self.row, self.col
        PyObject_GC_UnTrack(<void*>cell)  # It holds only ints, so the collector need not look.
        self.cells.append(cell)
        self.last = at
        return 0
