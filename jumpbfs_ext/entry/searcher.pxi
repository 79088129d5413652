# The library's entry points. `jumpbfs._backends.interface` says what each does.
#
# They check their buffers against the graph, and everything below them runs without the GIL.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from core.basics cimport EMPTY, HAS_BAD_VALUE, UNREACHABLE, require
from core.interrupts cimport spend
from graph.grid cimport kind_of
from graph.layout cimport coordinates_of
from search.labels cimport list_labels, write_labels
from search.marks cimport end_marking
from search.query cimport (
    COMPONENTS, COUNT, LABELS, MAP, ROUTES, Query, Want, has_found_goal, new_query,
)
from search.routes.fields cimport trace_routes
from search.routes.trace cimport trace_path
from search.state cimport (
    LabelBlocks, Search, release_labels, release_search, reread_cells, take_board,
)

cdef enum:
    SMALL_AREA = 1 << 14  # Checking this many cells is quicker than passing the GIL on.
    TINY_AREA = 256  # So is searching this many.


@cython.final
cdef class Outcome:
    cdef readonly double total
    cdef readonly double furthest
    cdef readonly list path


@cython.final
@cython.internal
cdef class LabelMemory:
    """Labels need no wiping, so the searchers of a `Board` pass one piece of memory round."""

    cdef LabelBlocks blocks

    def __dealloc__(self):
        release_labels(&self.blocks)


@cython.final
cdef class Searcher:
    cdef public long long version
    cdef public object weights
    cdef readonly object graph
    cdef object spares
    cdef LabelMemory label_memory  # None while it is among the spares
    cdef CompiledGraph compiled
    cdef Search search
    cdef KernelTable table
    cdef tuple shape
    cdef int axes
    cdef Py_ssize_t area
    cdef bint has_heuristic
    cdef const uint8_t[:, ::1] board
    cdef const uint8_t* cells  # of `board`, or NULL for an empty one
    cdef Indices starts
    cdef Indices goals
    cdef Indices opened  # This and the next are for one query.
    cdef const double[::1] start_costs

    def __cinit__(self, graph, bint is_kept, spares):
        self.version, self.spares = -1, spares
        self.graph, self.shape = graph, graph.layout.shape
        self.axes = 2 if len(self.shape) == 2 else 3
        self.compiled = CompiledGraph(graph)
        self.compiled.attach(graph)
        self.search.graph, self.search.is_kept = self.compiled.graph, is_kept
        self.area = self.search.graph.layout.area
        self.table = KernelTable()
        self.table.fit(&self.search.graph)
        self.starts, self.goals = Indices.__new__(Indices), Indices.__new__(Indices)
        self.opened, self.start_costs, self.board = Indices.__new__(Indices), None, None

    def __dealloc__(self):
        release_search(&self.search)

    def reprice(self, graph):
        self.compiled.attach_weights(graph.weights)
        copy_cost_range(&self.compiled.graph, graph)
        self.graph, self.search.graph, self.has_heuristic = graph, self.compiled.graph, False
        self.table.fit(&self.search.graph)

    def load(self, const uint8_t[:, ::1] cells):
        cdef int contents
        self.board, self.cells = cells, NULL
        self.has_heuristic &= self.weights is None  # New costs may make it too weak, or strong.
        if cells is not None:
            require(cells.shape[0] * cells.shape[1] == self.area, "cells of another shape")
            self.cells = &cells[0, 0]
        if self.area < SMALL_AREA:
            return self.take(self.cells)
        with nogil:
            contents = self.take(self.cells)
        return contents

    def patch(self, changed):
        self.starts.take(changed, self.area)
        if self.search.is_loaded and self.starts.count:
            reread_cells(&self.search, self.cells, self.starts.first, self.starts.count)
            self.table.follow(&self.search, self.starts.first, self.starts.count)

    def open(self, cells):
        cdef bint are_empty = True
        cdef Py_ssize_t i
        self.opened.take(cells, self.area)
        for i in range(self.opened.count):
            are_empty &= self.cells == NULL or kind_of(self.cells[self.opened.first[i]]) == EMPTY
        if are_empty:  # Then the kernels that cannot open cells may still serve.
            self.opened.forget()

    def charge(self, const double[::1] start_costs not None):
        cdef bint are_sound = self.search.graph.has_costs
        cdef double dearest = self.graph.cost_range.dearest_start
        cdef Py_ssize_t i
        for i in range(start_costs.shape[0]):
            are_sound &= 0 <= start_costs[i] <= dearest
        require(are_sound, "start costs that the graph does not allow for")
        self.start_costs = start_costs

    def measure(self, starts, double limit, out):
        cdef Query query = self.begin(MAP, starts, limit)
        self.fill_map(&query, out)
        return query.furthest

    def count(self, starts, double limit):
        cdef Query query = self.begin(COUNT, starts, limit)
        with nogil:
            self.table.answer(&self.search, &query)
        self.end(&query)
        return query.reached

    def reach(self, starts, double limit):
        cdef Query query = self.begin(LABELS, starts, limit)
        with nogil:
            self.table.answer(&self.search, &query)
        cells = PyByteArray_FromStringAndSize(NULL, query.reached * sizeof(int32_t))
        totals = PyByteArray_FromStringAndSize(NULL, query.reached * sizeof(double))
        cdef char* first_cell = cells
        cdef char* first_total = totals
        with nogil:
            list_labels(&self.search, &query, <int32_t*>first_cell, <double*>first_total)
        self.end(&query)
        return cells, totals, query.furthest

    def seek(self, starts, goals, double limit, bint wants_path):
        cdef Query query = self.begin(ROUTES if wants_path else COUNT, starts, limit)
        self.goals.take(goals, self.area)
        cdef Outcome outcome = Outcome.__new__(Outcome)
        outcome.path = self.seek_among(&query, self.goals.first, self.goals.count)
        outcome.total, outcome.furthest = query.goal_total, query.furthest
        return outcome

    def routes(self, starts, double limit, out, toward, nearest):
        cdef Query query = self.begin(ROUTES, starts, limit)
        cdef int32_t* first_toward = whole_items(toward, self.axes * self.area)
        cdef int32_t* first_nearest = whole_items(nearest, self.area)
        self.point_to_maps(&query, out, 1)
        with nogil:
            self.table.answer(&self.search, &query)
            while not trace_routes(&self.search, &query, first_toward, self.axes, first_nearest):
                self.answer_over_free_ground(&query)
            write_labels(&self.search, &query)
        self.end(&query)
        return query.furthest

    def count_routes(self, goals, double total, distances, uint64_t modulo):
        cdef Query query = self.begin(COUNT, goals, total)
        require(self.search.graph.layout.reverse, "a graph that is not reversed")
        require(total <= 1LL << 53 and modulo <= LARGE, "too large a total or modulus")
        self.point_to_maps(&query, distances, 1)
        count = RouteCounter().count(&self.search, &query, modulo)
        self.end(&query)
        return count

    def components(self, out):
        cdef Query query = self.begin(COMPONENTS, 0, 0)
        query.out = whole_items(out, self.area)
        with nogil:
            self.table.answer(&self.search, &query)
        self.end(&query)
        return query.reached

    def measure_batch(
        self,
        const uint8_t[:, ::1] boards,
        starts,
        const int64_t[::1] bounds not None,
        double limit,
        out,
        const uint8_t[::1] stop not None,
    ):
        cdef Query query = self.begin(MAP, starts, limit), one
        cdef Py_ssize_t count = bounds.shape[0] - 1, i
        cdef bint has_boards = boards is not None and not self.search.is_kept
        cdef double furthest = 0
        cdef int contents = 0
        require(count > 0 and stop.shape[0] == 1 and query.start_costs == NULL, "no batch")
        self.point_to_maps(&query, out, count)
        for i in range(count):
            require(0 <= bounds[i] <= bounds[i + 1] <= query.start_count, "bounds out of order")
        require(
            not has_boards or (boards.shape[0] in (1, count) and boards.shape[1] == self.area),
            "boards of another shape",
        )
        self.search.meter.stop = &stop[0]
        try:
            with nogil:
                for i in range(count):
                    one = nth_query(query, i, bounds[i], bounds[i + 1])
                    if has_boards:
                        one.cells = &boards[min(i, boards.shape[0] - 1), 0]
                    if not self.search.is_kept:
                        contents |= self.take(one.cells)
                    if contents & HAS_BAD_VALUE:
                        break
                    self.table.answer(&self.search, &one)
                    end_marking(&self.search, &one)
                    furthest = max(furthest, one.furthest)
                    spend(&self.search.meter, 64)
        finally:
            self.search.meter.stop = NULL
        self.end(NULL)
        return contents, furthest

    cdef inline int take(self, const uint8_t* cells) except -1 nogil:
        cdef int contents = take_board(&self.search, cells)
        self.table.follow(&self.search, NULL, 0)
        return contents

    cdef int fill_map(self, Query* query, out) except -1:
        self.point_to_maps(query, out, 1)
        if self.area <= TINY_AREA:
            self.table.answer(&self.search, query)
        else:
            with nogil:
                self.table.answer(&self.search, query)
        return self.end(query)

    cdef list seek_among(self, Query* query, const int32_t* goals, Py_ssize_t count):
        """Returns the path, if it is wanted and there is one."""
        query.goals, query.goal_count = goals, count
        if not self.has_heuristic:
            copy_heuristic(&self.search.graph, self.graph.heuristic_planes(), self.graph.few_links)
            self.has_heuristic = True
        with nogil:
            self.table.answer(&self.search, query)
            if query.want == ROUTES and has_found_goal(query):
                while not trace_path(&self.search, query):
                    self.answer_over_free_ground(query)
        path = self.list_path() if query.want == ROUTES and has_found_goal(query) else None
        self.end(query)
        return path

    cdef inline Query begin(self, Want want, starts, double limit) except *:
        self.starts.take(starts, self.area)
        return self.begin_from(want, self.starts.first, self.starts.count, limit)

    cdef inline Query begin_from(
        self, Want want, const int32_t* starts, Py_ssize_t count, double limit
    ) except *:
        cdef Query query = new_query(want, &self.search.graph.layout)
        require(limit >= 0, "a negative limit")
        require(not self.search.marks.are_made, "a search that an error had left unfinished")
        query.starts, query.start_count = starts, count
        query.opened, query.opened_count = self.opened.first, self.opened.count
        if self.start_costs is not None and query.start_count:
            require(self.start_costs.shape[0] == query.start_count, "costs for other starts")
            query.start_costs = &self.start_costs[0]
        query.cells, query.limit = self.cells, limit
        self.search.meter.earlier_work = -self.search.meter.work
        if self.label_memory is None:
            self.borrow_label_memory()
        return query

    cdef int borrow_label_memory(self) except -1:
        try:
            self.label_memory = self.spares.pop() if self.spares else LabelMemory()
        except IndexError:  # Another thread was quicker.
            self.label_memory = LabelMemory()
        self.search.labels.memory = &self.label_memory.blocks
        return 0

    cdef int answer_over_free_ground(self, Query* query) except -1 nogil:
        """Search again, noting how each cell is reached, since the labels alone do not say."""
        end_marking(&self.search, query)
        query.crosses_free_ground, query.goal_total = True, UNREACHABLE
        return self.table.answer(&self.search, query)

    cdef inline int end(self, const Query* query) except -1:
        end_marking(&self.search, query)
        note_run(self.table.last, self.search.meter.earlier_work + self.search.meter.work)
        if not self.search.is_kept and self.board is not None:  # It must not keep that alive.
            self.board, self.cells = None, NULL
        if self.spares is not None:
            self.spares.append(self.label_memory)
            self.label_memory = None
        self.starts.forget()
        self.goals.forget()
        self.opened.forget()
        if self.start_costs is not None:
            self.start_costs = None
        return 0

    cdef inline int point_to_maps(self, Query* query, out, Py_ssize_t count) except -1:
        if self.search.graph.has_costs and out.itemsize == sizeof(double):
            query.float_out = float_items(out, count * self.area)
        else:
            query.out = whole_items(out, count * self.area)
        return 0

    cdef list list_path(self):
        cdef PathMaker path = PathMaker.__new__(PathMaker)
        cdef Py_ssize_t i, cell
        for i in range(self.search.path.count - 1, -1, -1):
            cell = self.search.path.stops[i].cell
            path.add(coordinates_of(&self.search.graph.layout, cell), self.axes)
            spend(&self.search.meter, 16)
        return path.cells


cdef inline Query nth_query(
    Query batch, Py_ssize_t n, Py_ssize_t first_start, Py_ssize_t last_start
) noexcept nogil:
    batch.starts, batch.start_count = batch.starts + first_start, last_start - first_start
    if batch.out != NULL:
        batch.out += n * batch.layout.area
    else:
        batch.float_out += n * batch.layout.area
    return batch
