# The library's entry points. `jumpbfs._backends.interface` says what each does.
#
# They check their buffers against the graph, and everything below them runs without the GIL.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from core.basics cimport HAS_BAD_VALUE, require
from core.interrupts cimport spend
from graph.features cimport CELL_COSTS, COSTS, EDITS, STOPS
from graph.graph cimport Graph
from graph.layout cimport Layout, coordinates_of
from search.labels cimport list_labels
from search.marks cimport begin_marking, end_marking
from search.query cimport (
    COMPONENTS, COUNT, LABELS, MAP, PATH, ROUTES, TOTAL, Query, Want, has_found_goal, new_query,
)
from search.routes.smooth cimport pull_taut
from search.state cimport (
    LabelBlocks, Search, release_labels, release_search, reread_cells, take_board,
)

cdef enum:
    SMALL_AREA = 1 << 14  # Checking this many cells is quicker than passing the GIL on.
    TINY_AREA = 256  # So is searching this many.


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
    cdef object graph
    cdef object cost_range  # the graph's, with that of the cells' costs
    cdef object padded_costs  # It keeps the memory that the pricing points to.
    cdef object spares
    cdef LabelMemory label_memory  # None while it is among the spares
    cdef CompiledGraph compiled
    cdef Search search
    cdef KernelTable table
    cdef CellReader reader  # for the short way
    cdef tuple shape
    cdef Py_ssize_t area
    cdef bint has_heuristic
    cdef const uint8_t[:, ::1] board
    cdef const uint8_t* cells  # of `board`, or NULL for an empty one
    # These are for a query that has one such cell, and no buffer of them.
    cdef int32_t only_start, only_goal, only_opened, only_blocked, only_stop

    def __cinit__(self, graph, bint is_kept, spares):
        self.version, self.spares = -1, spares
        self.graph, self.cost_range, self.shape = graph, graph.cost_range, graph.layout.shape
        self.compiled = CompiledGraph(graph)
        self.compiled.attach(graph)
        self.search.graph, self.search.is_kept = self.compiled.graph, is_kept
        self.area = self.search.graph.layout.area
        self.table = KernelTable()
        self.table.fit(&self.search.graph)
        self.board = None

    def __dealloc__(self):
        release_search(&self.search)

    def load(self, const uint8_t[:, ::1] cells):
        cdef int contents
        self.board, self.cells = cells, NULL
        if cells is not None:
            require(cells.shape[0] * cells.shape[1] == self.area, "cells of another shape")
            self.cells = &cells[0, 0]
        if self.area < SMALL_AREA:
            return self.take(self.cells)
        with nogil:
            contents = self.take(self.cells)
        return contents

    def patch(self, changed):
        cdef const int32_t* cells
        cdef Py_ssize_t count = point_to_cells(&cells, &self.only_start, changed, self.area)
        if self.search.is_loaded and count:
            reread_cells(&self.search, self.cells, cells, count)
            self.table.follow(&self.search, cells, count)

    def load_costs(self, weights, cell_range, usual):
        cdef Graph* graph = &self.search.graph
        cdef bint are_small = weights.itemsize == 1
        cdef void* items = items_of(weights, graph.layout.size, 1 if are_small else sizeof(double))
        self.padded_costs, self.has_heuristic = weights, False
        self.cost_range = self.graph.cost_range.with_cells(cell_range)
        copy_cost_range(graph, self.graph, self.cost_range, usual)
        graph.float_costs = NULL if are_small else <double*>items
        graph.pricing.weights, graph.pricing.small_weights = NULL, NULL
        if not graph.features & CELL_COSTS:
            graph.pricing.even_weight = cell_range.cheapest
        elif are_small:
            graph.pricing.small_weights = <uint8_t*>items
        else:
            graph.pricing.weights = graph.float_costs

    def measure(self, asked, out):
        cdef Query query = self.begin(MAP, asked)
        self.point_to_maps(&query, out, 1)
        self.answer(&query)
        self.end(&query)
        return query.furthest

    def count(self, asked):
        cdef Query query = self.begin(COUNT, asked)
        self.answer(&query)
        self.end(&query)
        return query.reached

    def reach(self, asked, new_array):
        cdef Query query = self.begin(LABELS, asked)
        self.answer(&query)
        cells, totals = self.list_reached(&query, new_array)
        self.end(&query)
        return cells, totals, query.furthest

    def seek(self, asked, bint wants_path):
        cdef Query query = self.begin(COUNT, asked)  # With no goals it finds only the furthest.
        if asked.goals is not None:
            query.goal_count = point_to_cells(&query.goals, &self.only_goal, asked.goals, self.area)
        if query.goal_count:
            query.want = PATH if wants_path else TOTAL
        path = self.seek_goals(&query)
        return query.goal_total if has_found_goal(&query) else INFINITY, path, query.furthest

    def routes(self, asked, out, toward, nearest):
        cdef Query query = self.begin(ROUTES, asked)
        query.toward = whole_items(toward, query.layout.axes * self.area)
        query.nearest = whole_items(nearest, self.area)
        self.point_to_maps(&query, out, 1)
        self.answer(&query)
        self.end(&query)
        return query.furthest

    def count_routes(self, asked, distances, uint64_t modulo):
        cdef Query query = self.begin(COUNT, asked)
        require(query.layout.reverse, "a graph that is not reversed")
        require(query.limit <= 1LL << 53 and modulo <= LARGE, "too large a total or modulus")
        self.point_to_maps(&query, distances, 1)
        count = RouteCounter().count(&self.search, &query, modulo)
        self.end(&query)
        return count

    def smooth(self, asked):
        cdef Query query = self.begin(PATH, asked)
        return self.smoothed(&query)

    def components(self, out):
        cdef Query query = self.begin_from(COMPONENTS, NULL, 0)
        query.out = whole_items(out, self.area)
        self.answer(&query)
        self.end(&query)
        return query.reached

    def measure_batch(
        self,
        asked,
        const int64_t[::1] bounds not None,
        const uint8_t[:, ::1] boards,
        out,
        const uint8_t[::1] stop not None,
    ):
        cdef Query query = self.begin(MAP, asked), one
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

    cdef inline int answer(self, Query* query) except -1:
        if self.area <= TINY_AREA:
            return self.table.answer(&self.search, query)
        with nogil:
            self.table.answer(&self.search, query)
        return 0

    cdef tuple list_reached(self, const Query* query, new_array):
        cdef Py_ssize_t count = query.reached, axes = query.layout.axes
        cells, totals = new_array((count, axes), "int64"), new_array(count)
        cdef int64_t* parts = <int64_t*>items_of(cells, count * axes, sizeof(int64_t))
        cdef double* first_total = float_items(totals, count)
        with nogil:
            list_labels(&self.search, query, parts, first_total)
        return cells, totals

    cdef list seek_goals(self, Query* query):
        """Returns the path, if it is wanted and there is one."""
        if not self.has_heuristic:
            heuristic = self.graph.heuristic(self.cost_range, self.padded_costs)
            copy_heuristic(&self.search.graph, heuristic)
            self.has_heuristic = True
        self.answer(query)
        path = self.list_path() if query.want == PATH and has_found_goal(query) else None
        self.end(query)
        return path

    cdef list smoothed(self, const Query* query):
        require(query.layout.layers == 1, "a board of layers")
        with nogil:
            begin_marking(&self.search, query)
            pull_taut(&self.search, query.starts, query.start_count)
        path = self.list_path()
        self.end(query)
        return path

    cdef Query begin(self, Want want, asked) except *:
        """`asked` is a jumpbfs._backends.query.Query. The caller holds on to it."""
        cdef const int32_t* cells
        cdef Py_ssize_t count = point_to_cells(&cells, &self.only_start, asked.starts, self.area), i
        cdef Query query = self.begin_from(want, cells, count)
        query.limit = asked.limit
        require(query.limit >= 0, "a negative limit")
        if asked.start_costs is not None and query.start_count:
            query.start_costs = float_items(asked.start_costs, query.start_count)
            for i in range(query.start_count):
                require(0 <= query.start_costs[i] < INFINITY, "a bad start cost")
        if asked.start_range is not None:
            cost_range = self.cost_range.with_starts(asked.start_range)
            query.features = self.graph.features_under(cost_range)
        query.features |= <int>asked.features & ~(EDITS | STOPS)
        if asked.blocked is not None:
            count = point_to_cells(&query.blocked, &self.only_blocked, asked.blocked, self.area)
            query.blocked_count = count
        if asked.stops is not None:
            query.stop_count = point_to_cells(&query.stops, &self.only_stop, asked.stops, self.area)
        if asked.opened is not None:
            count = point_to_cells(&query.opened, &self.only_opened, asked.opened, self.area)
            query.opened_count = count
        return query

    cdef inline Query begin_from(self, Want want, const int32_t* starts, Py_ssize_t count) except *:
        cdef Query query = new_query(want, &self.search.graph)
        require(not self.search.marks.are_made, "a search that an error had left unfinished")
        query.starts, query.start_count, query.cells = starts, count, self.cells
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

    cdef inline int end(self, const Query* query) except -1:
        end_marking(&self.search, query)
        note_run(self.table.last, self.search.meter.earlier_work + self.search.meter.work)
        if not self.search.is_kept and self.board is not None:  # It must not keep that alive.
            self.board, self.cells = None, NULL
        if self.spares is not None:
            self.spares.append(self.label_memory)
            self.label_memory = None
        return 0

    cdef inline int point_to_maps(self, Query* query, out, Py_ssize_t count) except -1:
        if query.features & COSTS and out.itemsize == sizeof(double):
            query.float_out = float_items(out, count * self.area)
        else:
            query.out = whole_items(out, count * self.area)
        return 0

    cdef list list_path(self):
        cdef PathMaker path = PathMaker.__new__(PathMaker)
        cdef const Layout* layout = &self.search.graph.layout
        cdef Py_ssize_t i, cell
        for i in range(self.search.path.count - 1, -1, -1):
            cell = self.search.path.points[i].cell
            path.add(coordinates_of(layout, cell), layout.axes)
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
