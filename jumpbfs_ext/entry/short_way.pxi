# The short way: the commonest calls, taken straight from their arguments, since Python's checks
# would outweigh a small search.
#
# Like a kernel, it lists what it takes, so a new option goes the long way until it is listed here.
# Like the judge's scanners, it takes only what it can see is in order, and never reports a fault.
# Whatever depends on the rule and the shape alone, Python has decided in giving a pool.

import sys

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport INT32_MAX, int32_t, uint8_t

from core.basics cimport HAS_BAD_VALUE, WALL, require
from graph.features cimport COSTS, FRACTIONS
from graph.graph cimport Graph
from graph.layout cimport Layout
from search.query cimport MAP, PATH, TOTAL, Query

cdef enum Call:
    DISTANCES
    MIN_MOVES
    MIN_COST
    SHORTEST_PATH

cdef enum:
    NO_CELL = -1
    LARGEST_USUAL_ARRAY = 1 << 17  # cells; a search of more makes Python's checks look short


@cython.final
@cython.internal
cdef class LastPool:
    """The pool of the last array. The next call is likely to have its rule and shape too."""

    cdef object rule, pool
    cdef Py_ssize_t rows, cols
    cdef list idle  # its searchers


@cython.final
cdef class ShortWay:
    cdef object array_type, new_array, uint8, bool_, int32, float64
    cdef object board_type, rule_type, pool_for, backend
    cdef LastPool last

    def __cinit__(self, numpy, board_type, rule_type, pool_for):
        self.array_type, self.new_array = numpy.ndarray, numpy.empty
        self.uint8, self.bool_ = numpy.dtype("uint8"), numpy.dtype("bool")
        self.int32, self.float64 = numpy.dtype("int32"), numpy.dtype("float64")
        self.board_type, self.rule_type = board_type, rule_type
        self.pool_for, self.backend = pool_for, sys.modules[__name__]

    # Each of these returns NotImplemented for a call that must go the long way.

    def distances(self, tuple arguments, dict options, /):
        return self.answer(DISTANCES, arguments, options)

    def min_moves(self, tuple arguments, dict options, /):
        return self.answer(MIN_MOVES, arguments, options)

    def min_cost(self, tuple arguments, dict options, /):
        return self.answer(MIN_COST, arguments, options)

    def shortest_path(self, tuple arguments, dict options, /):
        return self.answer(SHORTEST_PATH, arguments, options)

    cdef answer(self, Call call, tuple arguments, dict options):
        cdef Searcher searcher
        cdef tuple names = ("board", "rule", "start", "goal")[:3 if call == DISTANCES else 4]
        if options:
            if options.keys() != set(names[len(arguments):]):
                return NotImplemented
            arguments += tuple([options[name] for name in names[len(arguments):]])
        if len(arguments) != len(names):
            return NotImplemented
        board, rule, start = arguments[0], arguments[1], arguments[2]
        goal = start if call == DISTANCES else arguments[3]
        if not is_pair(start) or not is_pair(goal):
            return NotImplemented
        if type(rule) is not str and type(rule) is not self.rule_type:  # Others may not hash.
            return NotImplemented
        if type(board) is self.array_type:
            return self.answer_for_array(call, board, rule, start, goal)
        pool = board._usual_pool(rule) if isinstance(board, self.board_type) else None
        if pool is None:
            return NotImplemented
        searcher = pool.take(self.backend)
        found = self.search(searcher, call, start, goal)
        pool.give_back(searcher)
        return found

    cdef answer_for_array(self, Call call, array, rule, start, goal):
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
                found = self.search(searcher, call, start, goal)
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

    cdef search(self, Searcher searcher, Call call, start, goal):
        cdef const Graph* graph = &searcher.search.graph
        cdef int32_t first = flat_cell(start, &graph.layout)
        cdef int32_t last = first if goal is start else flat_cell(goal, &graph.layout)
        cdef bint is_whole = not graph.features & FRACTIONS
        cdef Query query
        if first == NO_CELL or last == NO_CELL or searcher.cells[first] == WALL:
            return NotImplemented
        if call == DISTANCES:
            found = self.new_array(searcher.shape, self.int32 if is_whole else self.float64)
            query = searcher.begin_from(MAP, &first, 1)
            searcher.fill_map(&query, found)
            return found if query.furthest < INT32_MAX else NotImplemented
        if call == MIN_MOVES and graph.features & COSTS:
            return NotImplemented
        query = searcher.begin_from(PATH if call == SHORTEST_PATH else TOTAL, &first, 1)
        query.goals, query.goal_count = &last, 1
        path = searcher.seek_goals(&query)
        if query.goal_total >= 1LL << 53:
            return NotImplemented
        if call == SHORTEST_PATH or query.goal_total < 0:
            return path
        if is_whole:
            return <long long>query.goal_total
        return query.goal_total


cdef inline bint is_pair(cell) noexcept:
    return (type(cell) is tuple or type(cell) is list) and len(cell) == 2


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


cdef inline int32_t flat_cell(cell, const Layout* layout) except -2:
    cdef long long row, col
    cdef int overflow = 0
    try:
        given_row, given_col = cell
        row = PyLong_AsLongLongAndOverflow(given_row, &overflow)  # It is -1 if it overflows.
        col = PyLong_AsLongLongAndOverflow(given_col, &overflow)
    except TypeError:
        return NO_CELL
    if 0 <= row < layout.rows and 0 <= col < layout.cols:
        return <int32_t>(row * layout.cols + col)
    return NO_CELL
