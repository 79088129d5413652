# The breadth-first search, as a textbook has it. Begin here.
#
# The grid is the board with a frame of walls round it, as one flat array. So a cell is an index, a
# leap is a number to add to it, and no leap needs a test of bounds. The queue is a ring of ints.
#
# Everything in kernels/ either does the same quicker on some boards, or takes on what this cannot:
# costs, slides, links and wrap. kernels/table.pxi chooses among them.

cimport cython
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY
from core.interrupts cimport spend
from core.ring cimport Ring, clear, pop, push, queued, release_ring
from graph.graph cimport Graph
from graph.grid cimport SEEN
from graph.layout cimport Step, to_grid
from graph.neighbours cimport can_leap
from search.labels cimport use_levels, write_labels
from search.marks cimport begin_marking, is_goal, log_mark
from search.query cimport COUNT, LABELS, MAP, ROUTES, Query, last_level, note_goal
from search.state cimport Search


cdef int breadth_first(
    uint8_t[::1] grid, int32_t[::1] levels, Ring* ring, Search* search, Query* query
) except -1 nogil:
    """Give each cell in reach its level, which is the fewest moves from a start."""
    cdef const Step* leaps = query.layout.leaps
    cdef Py_ssize_t leap_count = query.layout.leap_count, cell, landing, i
    cdef int32_t level, last = last_level(query)

    for i in range(query.start_count):
        cell = to_grid(query.layout, query.starts[i])
        if grid[cell] == EMPTY:
            grid[cell], levels[cell] = SEEN, 0
            push(ring, cell)
            log_mark(search, cell)
        spend(&search.meter, 8)

    while queued(ring):
        cell = pop(ring)
        level = levels[cell]
        if level > last:
            break
        query.reached, query.greatest = ring.head, level
        if is_goal(search, cell):  # The rest of its level may hold a goal earlier in row order.
            note_goal(query, cell, level)
            last = level
        if level < last:
            for i in range(leap_count):
                landing = cell + leaps[i].by
                if grid[landing] == EMPTY and can_leap(&search.graph, &grid[0], cell, &leaps[i]):
                    grid[landing], levels[landing] = SEEN, level + 1
                    push(ring, landing)
                    log_mark(search, landing)  # so that the next search wipes only these cells
        spend(&search.meter, 1 + leap_count + query.layout.probe_count)  # This watches for Ctrl-C.
    return 0


@cython.final
@cython.internal
cdef class BreadthFirst(Kernel):
    name = "bfs"
    cdef Ring ring
    cdef uint8_t[::1] grid
    cdef int32_t[::1] levels

    def __cinit__(self):
        self.grid = self.levels = None

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef bint fits(self, const Graph* graph) noexcept:
        return graph.is_regular and not graph.has_costs

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        return query.want & (COUNT | MAP | LABELS | ROUTES)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if not begin_marking(search, query):
            return True
        cdef int32_t* levels = use_levels(search)
        if self.grid is None:  # A searcher's grid and levels never move, so this is done once.
            with gil:
                self.levels = <int32_t[:query.layout.size]>levels
                self.grid = <uint8_t[:query.layout.size]>search.bytes
        clear(&self.ring)
        breadth_first(self.grid, self.levels, &self.ring, search, query)
        if query.want == MAP:
            write_labels(search, query)
        return True
