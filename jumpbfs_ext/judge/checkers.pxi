# A `checkers` stream: scan, search and write case after case, with no Python object for any.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport int32_t, uint8_t

cdef enum:
    OUTPUT_SIZE = 5 << 17  # room for the answers to one read
    MOST_SCANNED_CELLS = 1 << 17  # so that a header alone reserves next to nothing


@cython.final
cdef class Checkers:
    cdef Moves moves
    cdef object write
    cdef bint spaced  # a blank line follows each answer
    cdef Scratch scratch
    cdef Query query  # the case in hand
    cdef Grid grid  # laid out for `query`
    cdef int32_t start
    cdef Block map  # all zero between cases
    cdef uint8_t[::1] output
    cdef Py_ssize_t held  # bytes of `output`

    def __cinit__(self, table, write, bint spaced):
        self.moves = Moves(table)
        self.write, self.spaced = write, spaced
        self.output = PyByteArray_FromStringAndSize(NULL, OUTPUT_SIZE)  # untouched until used

    def __dealloc__(self):
        release_scratch(&self.scratch)
        release(&self.map)

    cpdef flush(self):
        held, self.held = self.held, 0
        if held:
            self.write(memoryview(self.output.base)[:held])

    def answer(self, table, Py_ssize_t rows, Py_ssize_t cols, const uint8_t[::1] cells not None):
        cdef Moves moves = Moves(table)
        require_shape(&moves.table, rows, cols)
        require(cells.shape[0] == rows * cols, "cells of another shape")
        cdef const uint8_t* mover = find(&cells[0], &cells[0] + rows * cols, START)
        require(mover != NULL, "no start")
        self.start = <int32_t>(mover - &cells[0])
        try:
            with nogil:
                self.prepare(&moves.table, rows, cols)
                self.query.cells = &cells[0]
                load_grid(&self.grid, &self.scratch.meter, &self.query)
                self.solve()
        finally:
            self.query.rows = 0  # the grid was laid out for another table

    def answer_clean(
        self, const uint8_t[::1] data not None, Py_ssize_t position, Py_ssize_t end, long long most
    ):
        cdef Text text = whole_lines(data, position, end), taken = text
        cdef long long cases = 0
        cdef int scan = CLEAN
        with nogil:
            while cases < most:
                scan = self.scan_case(&text)
                if scan != CLEAN:
                    break
                self.solve()
                taken, cases = text, cases + 1
        return taken.at - &data[0], cases, taken.lines, scan == RAN_OUT

    cdef int prepare(self, const Table* table, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil:
        cdef size_t size = rows * cols * sizeof(int32_t)
        self.query = new_query(table, rows, cols, MOST_AREA)
        self.query.starts, self.query.start_count = &self.start, 1
        if self.map.size < size or CHECKED_BUILD:
            fill(&self.scratch.meter, reserve(&self.map, size), 0, size)
        self.query.out = <int32_t*>self.map.data
        return lay_out(&self.grid, &self.scratch, &self.query)

    cdef int scan_case(self, Text* text) except -1 nogil:
        """Scan straight into the grid, whose bytes for EMPTY and PIECE are those values."""
        cdef Py_ssize_t rows = 0, cols = 0
        cdef Scan scan = scan_header(text, &rows, &cols)
        if scan != CLEAN:
            return scan
        if <long long>rows * cols > MOST_SCANNED_CELLS:
            return UNCLEAN
        if rows != self.query.rows or cols != self.query.cols:
            self.prepare(&self.moves.table, rows, cols)
        cdef uint8_t* first = self.grid.bytes + self.grid.origin
        cdef Rows left = Rows(first, self.grid.width, cols, rows)
        scan = scan_digits(text, &left)
        # The padding is marked SEEN, so it holds neither value.
        cdef const uint8_t* mover = find(first, left.cells, START)
        if find(first, left.cells, WALL) or (mover and find(mover + 1, left.cells, START)):
            return UNCLEAN
        if mover == NULL:
            return scan or UNCLEAN
        self.start = <int32_t>to_board(self.grid.placing, mover - self.grid.bytes)
        return scan

    cdef int solve(self) except -1 nogil:
        cdef Py_ssize_t room = row_room(&self.query), count
        cdef uint8_t* to
        search_grid(&self.scratch, &self.grid, &self.query)
        cdef Writing writing = begin_writing(&self.query)
        while writing.row < self.query.rows:
            count = self.query.rows - writing.row
            if rarely(<long long>count * room > self.output.shape[0] - self.held):
                if room > self.output.shape[0] - self.held:
                    self.empty_output(room)
                count = min(count, (self.output.shape[0] - self.held) // room)
            to = &self.output[self.held]
            self.held += write_rows(to, &self.query, &writing, count) - to
        if rarely(self.spaced):  # no row fills all the room that it is given
            self.output[self.held] = c"\n"
            self.held += 1
        return 0

    cdef int empty_output(self, Py_ssize_t room) except -1 with gil:
        self.flush()
        if self.output.shape[0] < room:
            self.output = bytearray(room)
        return 0
