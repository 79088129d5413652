# Cells in the forms that games give them, read without NumPy's help. Anything else is declined.

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from core.memory cimport Block, extend, release

cdef enum:
    MOST_CELLS_READ = 1 << 14  # Beside more, the checks in Python take no time.
    DECLINED = -1


@cython.final
@cython.internal
cdef class CellReader:
    """Lists the cells of one call's arguments, as indices into a flat board."""

    cdef object array_type, integer_type, int64
    cdef Block memory
    cdef Py_ssize_t count
    cdef Py_ssize_t rows, cols

    def __cinit__(self, numpy):
        self.array_type, self.integer_type = numpy.ndarray, numpy.integer
        self.int64 = numpy.dtype("int64")

    def __dealloc__(self):
        release(&self.memory)

    cdef inline Py_ssize_t read(self, given) except -2:
        """Add one cell, several or None to those in `memory`. Returns how many, or DECLINED."""
        cdef Py_ssize_t before = self.count
        return self.count - before if given is None or self.read_cells(given) else DECLINED

    cdef int read_cells(self, given) except -1:
        """Returns whether they were plainly cells, and on the board."""
        if type(given) is self.array_type:
            return self.read_array(given, 2)
        if type(given) is tuple or type(given) is list:
            if len(given) == 2 and self.is_int(given[0]):
                return self.read_pair(given)
        elif type(given) is not set and type(given) is not frozenset:
            return False
        for cell in given:
            if type(cell) is tuple or type(cell) is list:
                if not self.read_pair(cell):
                    return False
            elif type(cell) is not self.array_type or type(given) is tuple:  # as from numpy.where
                return False
            elif not self.read_array(cell, 1):
                return False
        return True

    cdef inline bint is_int(self, part) noexcept:
        """Lists of bools are a mask."""
        return type(part) is int or isinstance(part, self.integer_type)

    cdef inline int read_pair(self, pair) except -1:
        cdef int overflow = 0  # A number that overflows is read as -1.
        if len(pair) != 2:
            return False
        row, col = pair
        return self.is_int(row) and self.is_int(col) and self.add(
            PyLong_AsLongLongAndOverflow(row, &overflow),
            PyLong_AsLongLongAndOverflow(col, &overflow),
        )

    cdef int read_array(self, array, int most_axes) except -1:
        cdef Py_buffer view
        cdef int64_t row, col
        cdef Py_ssize_t i
        if array.dtype is not self.int64:
            return False
        PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
        try:
            if not 1 <= view.ndim <= most_axes or view.shape[view.ndim - 1] != 2:
                return False
            for i in range(view.len // 16):
                memcpy(&row, <char*>view.buf + i * view.strides[0], 8)
                memcpy(&col, <char*>view.buf + i * view.strides[0] + view.strides[view.ndim - 1], 8)
                if not self.add(row, col):
                    return False
            return True
        finally:
            PyBuffer_Release(&view)

    cdef inline int add(self, int64_t row, int64_t col) except -1:
        if not (0 <= row < self.rows and 0 <= col < self.cols) or self.count == MOST_CELLS_READ:
            return False
        cdef int32_t* cells = <int32_t*>extend(&self.memory, (self.count + 1) * sizeof(int32_t))
        cells[self.count] = <int32_t>(row * self.cols + col)
        self.count += 1
        return True
