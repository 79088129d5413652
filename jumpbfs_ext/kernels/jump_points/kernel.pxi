cimport cython
from libc.stdint cimport int32_t

from core.basics cimport EMPTY, PY_LITTLE_ENDIAN
from core.buckets cimport Pile
from core.interrupts cimport spend
from core.memory cimport Block, release
from graph.features cimport ANY_ENDS, CELL_COSTS, COSTS, EDITS, FRACTIONS, PROBES, START_COSTS
from graph.grid cimport is_empty
from graph.layout cimport Layout, Step, Triple, coordinates_of, count_leaps, to_grid
from kernels.jump_points.lines cimport load_lines, put_bit
from kernels.jump_points.search cimport Jumper, search_jump_points
from search.marks cimport begin_marking, end_marking
from search.query cimport PATH, TOTAL, Query
from search.state cimport Search, texture_of


cdef bint is_octile_step(const Layout* layout, const Step* leap) noexcept:
    """Whether it is the only leap that goes its way, and cuts no corner if that is diagonal."""
    cdef Py_ssize_t down = leap.offset.rows * layout.width, across = leap.offset.cols
    if count_leaps(layout, leap.offset.rows, across) != 1:
        return False
    if not (down and across):
        return not leap.probe_count
    return (
        leap.probe_count == 2 and leap.probes[0].kind == leap.probes[1].kind == EMPTY
        and leap.probes[0].by + leap.probes[1].by == leap.by and leap.probes[0].by in (down, across)
    )


@cython.final
@cython.internal
cdef class JumpPoints(Kernel):
    """For `octile` at any scale, towards a goal. search.pxd has the method."""

    name = "jump points"
    wants = TOTAL | PATH
    handles = ANY_ENDS | EDITS | PROBES | COSTS | FRACTIONS | START_COSTS
    cdef Jumper jumper
    cdef Pile heap
    cdef Block lines
    cdef bint has_lines  # They hold the grid as it is.

    def __dealloc__(self):
        release(&self.heap.entries)
        release(&self.lines)

    cdef bint fits(self, const Layout* layout) noexcept:
        return (
            PY_LITTLE_ENDIAN and layout.leap_count == 8
            and layout.padding.rows == layout.padding.cols == 1 and layout.costs_are_lengths
            and all([is_octile_step(layout, layout.leaps + i) for i in range(8)])
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Where corners are everywhere, as among scattered walls, every jump is short."""
        return texture_of(search, query).corner_share <= 1 / 14.0

    cdef int follow(self, Search* search, const int32_t* cells, Py_ssize_t count) except -1 nogil:
        cdef const Layout* layout = &search.graph.layout
        cdef Py_ssize_t index, i
        cdef Triple at
        if cells == NULL:
            self.has_lines = False
            if search.is_kept and not search.graph.features & CELL_COSTS:
                return self.ensure_lines(search)
        if not self.has_lines:
            return 0
        for i in range(count):
            index = to_grid(layout, cells[i])
            at = coordinates_of(layout, index)
            put_bit(self.jumper.rows, at.rows, at.cols, is_empty(search.bytes[index]))
            put_bit(self.jumper.cols, at.cols, at.rows, is_empty(search.bytes[index]))
            spend(&search.meter, 8)
        return 0

    cdef int ensure_lines(self, Search* search) except -1 nogil:
        if not self.has_lines:
            load_lines(&self.jumper.rows, &self.jumper.cols, &self.lines, search)
            self.has_lines = True
        return 0

    cdef int follow_edits(self, Search* search, const Query* query) except -1 nogil:
        if query.blocked_count:
            self.follow(search, query.blocked, query.blocked_count)
        if query.opened_count:
            self.follow(search, query.opened, query.opened_count)
        return self.follow(search, query.starts, query.start_count) if query.start_count else 0

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if not begin_marking(search, query):
            return True
        self.ensure_lines(search)
        self.follow_edits(search, query)
        self.jumper.search, self.jumper.heap = search, &self.heap
        cdef bint is_answered = search_jump_points(&self.jumper, query)
        end_marking(search, query)
        self.follow_edits(search, query)
        return is_answered
