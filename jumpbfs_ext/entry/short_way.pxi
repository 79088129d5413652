# The short way: the commonest calls, taken straight from their arguments, since Python's checks
# would outweigh a small search.
#
# Like a kernel, it lists what it takes, so a new option goes the long way until it is listed here.
# Like the judge's scanners, it takes only what it can see is in order, and never reports a fault.
# Whatever depends on the rule and the shape alone, Python has decided in giving a pool.

import sys

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, uint8_t

from core.basics cimport HAS_BAD_VALUE, LARGEST_EXACT, PIECE, WALL, require
from graph.features cimport COSTS, FRACTIONS
from search.query cimport COUNT, LABELS, MAP, PATH, TOTAL, Query, Want, has_found_goal

cdef enum:
    LARGEST_USUAL_ARRAY = 1 << 17  # cells; a search of more makes Python's checks look short


@cython.final
@cython.internal
@cython.freelist(4)
cdef class Call:
    """The arguments of one call, as they were given."""

    cdef Want want
    cdef bint counts_moves, smooths
    cdef object board, start, goal, max_moves, max_cost, open_ends, blocked, stops, closest


@cython.final
@cython.internal
cdef class LastPool:
    """The pool of the last array. The next call is likely to have its rule and shape too."""

    cdef object rule, pool
    cdef Py_ssize_t rows, cols
    cdef list idle  # its searchers


@cython.final
cdef class ShortWay:
    """Each query returns NotImplemented for a call that must go the long way."""

    cdef object numpy, array_type, new_array, uint8, bool_, int32, float64
    cdef object board_type, rule_type, no_moves, pool_for, limit_for, backend
    cdef LastPool last

    def __cinit__(self, numpy, board_type, rule_type, pool_for, limit_for):
        self.numpy, self.array_type, self.new_array = numpy, numpy.ndarray, numpy.empty
        self.uint8, self.bool_ = numpy.dtype("uint8"), numpy.dtype("bool")
        self.int32, self.float64 = numpy.dtype("int32"), numpy.dtype("float64")
        self.board_type, self.rule_type, self.no_moves = board_type, rule_type, rule_type()
        self.pool_for, self.limit_for, self.backend = pool_for, limit_for, sys.modules[__name__]

    def distances(self, board, rule, start=None, **options):
        return self.answer(MAP, board, rule, start, None, options)

    def reachable(self, board, rule, start=None, **options):
        return self.answer(LABELS, board, rule, start, None, options)

    def count_reachable(self, board, rule, start=None, **options):
        return self.answer(COUNT, board, rule, start, None, options)

    def min_moves(self, board, rule, start=None, goal=None, **options):
        if "max_cost" in options:
            return NotImplemented
        return self.answer(TOTAL, board, rule, start, goal, options, True)

    def min_cost(self, board, rule, start=None, goal=None, **options):
        if "max_moves" in options:
            return NotImplemented
        return self.answer(TOTAL, board, rule, start, goal, options)

    def shortest_path(self, board, rule, start=None, goal=None, **options):
        return self.answer(PATH, board, rule, start, goal, options)

    def smooth_path(self, board, path, **options):
        cdef Call call = Call.__new__(Call)
        call.smooths, call.start, call.blocked = True, path, options.pop("blocked", None)
        if options or type(path) is not list or getattr(board, "_carries_extras", False):
            return NotImplemented
        return self.answer_call(call, board, self.no_moves)

    cdef answer(self, Want want, board, rule, start, goal, dict options, bint counts_moves=False):
        cdef Call call = Call.__new__(Call)
        call.want, call.board, call.start, call.goal = want, board, start, goal
        for name, value in options.items():
            if name == "max_moves":
                call.max_moves = value
            elif name == "max_cost":
                call.max_cost = value
            elif name == "open_ends":
                call.open_ends = value
            elif name == "blocked":
                call.blocked = value
            elif name == "stops":
                call.stops = value
            elif name == "closest" and want == PATH:
                call.closest = value
            else:
                return NotImplemented
        call.counts_moves = counts_moves or call.max_moves is not None
        if start is None or (type(rule) is not str and type(rule) is not self.rule_type):
            return NotImplemented
        return self.answer_call(call, board, rule)

    cdef answer_call(self, Call call, board, rule):
        cdef Searcher searcher
        if type(board) is self.array_type:
            return self.answer_for_array(call, board, rule)
        pool = board._usual_pool(rule) if isinstance(board, self.board_type) else None
        if pool is None:
            return NotImplemented
        searcher = pool.take(self.backend)
        found = self.search(searcher, call)
        pool.give_back(searcher)
        return found

    cdef answer_for_array(self, Call call, array, rule):
        cdef Py_buffer view
        cdef LastPool last
        cdef Searcher searcher
        dtype, found = array.dtype, NotImplemented
        if dtype is not self.uint8 and dtype is not self.bool_:
            return NotImplemented
        PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
        try:
            last = self.pool_of(rule, &view) if is_plain(&view, dtype is self.bool_) else None
            if last is None:
                return NotImplemented
            with cython.critical_section(last.idle):
                searcher = last.idle.pop() if last.idle else None
            if searcher is None:
                searcher = last.pool.take(self.backend)
            require(searcher.area == view.len, "a pool of another shape")
            searcher.cells = <const uint8_t*>view.buf
            if not searcher.take(searcher.cells) & HAS_BAD_VALUE:
                found = self.search(searcher, call)
            searcher.cells = NULL
        finally:
            PyBuffer_Release(&view)
        last.idle.append(searcher)
        return found

    cdef LastPool pool_of(self, rule, const Py_buffer* view):
        cdef LastPool last
        with cython.critical_section(self):
            last = self.last
        if last is not None and last.rule is rule:
            if last.rows == view.shape[0] and last.cols == view.shape[1]:
                return last
        pool = self.pool_for(rule, (view.shape[0], view.shape[1]))
        if pool is None:
            return None
        last = LastPool.__new__(LastPool)
        last.rule, last.rows, last.cols = rule, view.shape[0], view.shape[1]
        last.pool, last.idle = pool, pool.idle[Searcher]
        with cython.critical_section(self):
            self.last = last
        return last

    cdef search(self, Searcher searcher, Call call):
        cdef int features = searcher.search.graph.features
        cdef double limit = self.limit_of(call, searcher)
        if searcher.reader is None:
            searcher.reader = CellReader(self.numpy)
        cdef CellReader reader = searcher.reader
        reader.rows, reader.cols = searcher.shape
        reader.count = 0
        if limit < 0 or (call.counts_moves and features & COSTS):
            return NotImplemented
        cdef Py_ssize_t start_count = reader.read(call.start), goal_count = reader.read(call.goal)
        cdef Py_ssize_t blocked_count = reader.read(call.blocked)
        cdef Py_ssize_t stop_count = reader.read(call.stops), i
        cdef bint opens_ends = call.open_ends, goes_close = call.closest
        if min(start_count, goal_count, blocked_count, stop_count) == DECLINED:
            return NotImplemented
        if (call.want & (TOTAL | PATH) and not goal_count) or (goes_close and goal_count > 1):
            return NotImplemented
        cdef const int32_t* starts = <int32_t*>reader.memory.data
        for i in range(start_count):  # Only a single start may be on a piece.
            if searcher.cells[starts[i]] in (WALL, PIECE if start_count > 1 else WALL):
                if not call.smooths:
                    return NotImplemented
        cdef Query query = searcher.begin_from(call.want, starts, start_count)
        query.goals, query.goal_count = starts + start_count, goal_count
        query.opened, query.opened_count = query.goals, goal_count * opens_ends
        query.blocked, query.blocked_count = query.goals + goal_count, blocked_count
        query.stops, query.stop_count = query.blocked + blocked_count, stop_count
        query.limit = limit
        found = searcher.smoothed(&query) if call.smooths else self.result_of(searcher, &query)
        return NotImplemented if goes_close and found is None else found

    cdef double limit_of(self, Call call, Searcher searcher) except? -1:
        """It is negative where Python's checks must look at it."""
        limit = call.max_cost if call.max_moves is None else call.max_moves
        if limit is None:
            return INFINITY
        if call.max_moves is not None and (call.max_cost is not None or type(limit) is not int):
            return -1
        if type(limit) not in (int, float) or not 0 <= limit < 1LL << 53:
            return -1
        if searcher.search.graph.features & FRACTIONS:
            return self.limit_for(call.board, searcher.cost_range, limit)
        return limit

    cdef result_of(self, Searcher searcher, Query* query):
        """A total that is too large for its result goes the long way, which reports it."""
        cdef bint is_whole = not query.features & FRACTIONS
        cdef double too_large = <double>INT32_MAX if is_whole else DBL_MAX
        dtype = self.int32 if is_whole else self.float64
        if query.want & (TOTAL | PATH):
            found = searcher.seek_goals(query)
            if query.goal_total >= (LARGEST_EXACT if is_whole else DBL_MAX):
                return NotImplemented
            if query.want == PATH or not has_found_goal(query):
                return found
            return <object><long long>query.goal_total if is_whole else <object>query.goal_total
        if query.want == MAP:
            found = self.new_array(searcher.shape, dtype)
            searcher.point_to_maps(query, found, 1)
        searcher.answer(query)
        if query.want == COUNT:
            found = query.reached
        elif query.want == LABELS:
            cells, totals = searcher.list_reached(query, self.new_array)
            found = cells, totals.astype(dtype, copy=False) if query.furthest < too_large else None
        searcher.end(query)
        return found if query.furthest < too_large or query.want == COUNT else NotImplemented


cdef inline bint is_plain(const Py_buffer* view, bint is_bool) noexcept:
    """Any byte but 0 is true, so a bool array that has others than 1 must be copied first."""
    cdef uint8_t bits = 0
    cdef Py_ssize_t i
    if view.ndim != 2 or view.itemsize != 1 or view.len > LARGEST_USUAL_ARRAY:
        return False
    if view.strides[0] != view.shape[1] or view.strides[1] != 1:
        return False
    if is_bool:
        for i in range(view.len):
            bits |= (<const uint8_t*>view.buf)[i]
    return bits <= WALL
