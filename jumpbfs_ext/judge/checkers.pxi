# A `checkers` stream: scan, search and write case after case, with no Python object for any.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport CHECKED_BUILD, START, WALL, rarely, require
from core.interrupts cimport fill
from core.memory cimport Block, release, reserve
from graph.features cimport PROBES, SLIDES
from graph.graph cimport Graph
from graph.grid cimport lay_walls, load_grid
from graph.layout cimport Layout, Triple, fit, padded_size, to_board
from search.marks cimport end_marking
from search.query cimport SPARSE_MAP, Query, new_query
from search.state cimport Search, release_search

cdef enum:
    OUTPUT_SIZE = 5 << 17  # room for the answers to one read
    MOST_SCANNED_CELLS = 1 << 17  # so that a header alone reserves next to nothing
    MOST_SCANNED_GRID = 1 << 20  # The Python reader takes a case that very long moves would pad so.


@cython.final
cdef class Checkers:
    cdef CompiledGraph any_size  # It is fitted to each case that is scanned.
    cdef object write
    cdef bint spaced  # a blank line follows each answer
    cdef Search search  # whose grid is laid out for the case in hand
    cdef Query query
    cdef KernelTable table  # fitted to `any_size` between calls
    cdef int32_t start
    cdef Block map  # all zero between cases
    cdef uint8_t[::1] output
    cdef Py_ssize_t held  # bytes of `output`

    def __cinit__(self, graph, write, bint spaced):
        self.any_size = CompiledGraph(graph)
        require(not self.any_size.graph.features & ~(PROBES | SLIDES), "more than 2-D moves")
        self.write, self.spaced = write, spaced
        self.table = KernelTable()
        self.table.fit(&self.any_size.graph)
        self.output = PyByteArray_FromStringAndSize(NULL, OUTPUT_SIZE)  # untouched until used

    def __dealloc__(self):
        release_search(&self.search)
        release(&self.map)

    cpdef flush(self):
        held, self.held = self.held, 0
        if held:
            self.write(memoryview(self.output.base)[:held])

    def answer(self, graph, const uint8_t[::1] cells not None):
        cdef CompiledGraph fitted = CompiledGraph(graph)
        cdef const Layout* layout = &fitted.graph.layout
        fitted.attach(graph)
        require(cells.shape[0] == layout.area and layout.layers == 1, "cells of another shape")
        cdef const uint8_t* mover = find(&cells[0], &cells[0] + layout.area, START)
        require(mover != NULL, "no start")
        self.start = <int32_t>(mover - &cells[0])
        self.table.fit(&fitted.graph)
        try:
            with nogil:
                self.prepare(&fitted.graph)
                load_grid(self.search.bytes, &self.search.meter, layout, &cells[0])
                self.solve()
        finally:
            self.search.graph.layout.rows = 0  # The grid was laid out for another graph.
            self.table.fit(&self.any_size.graph)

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

    cdef int prepare(self, const Graph* fitted) except -1 nogil:
        cdef Search* search = &self.search
        cdef size_t size = fitted.layout.area * sizeof(int32_t)
        search.graph = fitted[0]
        search.bytes = lay_walls(&search.grid_memory, &search.meter, &fitted.layout)
        if self.map.size < size or CHECKED_BUILD:
            fill(&search.meter, reserve(&self.map, size), 0, size)
        self.query = new_query(SPARSE_MAP, &search.graph)
        self.query.starts, self.query.start_count = &self.start, 1
        self.query.out = <int32_t*>self.map.data
        return 0

    cdef int scan_case(self, Text* text) except -1 nogil:
        """Scan straight into the grid, whose bytes for EMPTY and PIECE are those values."""
        cdef const Layout* layout = &self.search.graph.layout
        cdef Py_ssize_t rows = 0, cols = 0
        cdef Scan scan = scan_header(text, &rows, &cols)
        if scan != CLEAN:
            return scan
        if <long long>rows * cols > MOST_SCANNED_CELLS:
            return UNCLEAN
        cdef Triple sides = Triple(1, rows, cols)
        if rows != layout.rows or cols != layout.cols:
            if padded_size(self.any_size.graph.layout.padding, sides) > MOST_SCANNED_GRID:
                return UNCLEAN
            fit(&self.any_size.graph.layout, sides)
            self.prepare(&self.any_size.graph)
        cdef uint8_t* first = self.search.bytes + layout.origin
        cdef Rows left = Rows(first, layout.width, cols, rows)
        scan = scan_digits(text, &left)
        # The padding is marked SEEN, so it holds neither value.
        cdef const uint8_t* mover = find(first, left.cells, START)
        if find(first, left.cells, WALL) or (mover and find(mover + 1, left.cells, START)):
            return UNCLEAN
        if mover == NULL:
            return scan or UNCLEAN
        self.start = <int32_t>to_board(layout.placing, mover - self.search.bytes)
        return scan

    cdef int solve(self) except -1 nogil:
        cdef Py_ssize_t room = row_room(&self.query), count
        cdef uint8_t* to
        self.search.is_loaded = True
        self.table.answer(&self.search, &self.query)
        end_marking(&self.search, &self.query)
        cdef Writing writing = begin_writing(&self.query)
        while writing.row < self.query.layout.rows:
            count = self.query.layout.rows - writing.row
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
