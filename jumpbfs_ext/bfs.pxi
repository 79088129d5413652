# The breadth-first search, as a textbook has it. Begin here.
#
# The grid is the board with a frame of walls round it, as one flat array. So a cell is an index, a
# leap is a number to add to it, and no leap needs a test of bounds. The queue is a ring of ints.
#
# Everything in kernels/ either does the same quicker on some boards, or takes on what this cannot:
# costs, hops, slides, gates, links and wrap. kernels/table.pxi chooses among them.

cimport cython
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY
from core.interrupts cimport spend
from core.ring cimport Ring, clear, pop, push, queued, release_ring
from graph.features cimport ANY_ENDS, EDITS, LAYERS, REVERSE, STOPS, TIED_GOALS
from graph.grid cimport SEEN, land_once
from graph.layout cimport Step, to_grid
from search.labels cimport use_levels, write_labels
from search.marks cimport begin_marking, is_goal, is_stop, log_mark
from search.query cimport ANY_SEARCH, MAP, Query, last_level, note_goal
from search.state cimport Search


cdef int breadth_first(
    uint8_t[::1] grid, const int32_t[::1] leaps, int32_t[::1] levels, Ring* ring, Search* search,
    Query* query,
) except -1 nogil:
    """Give each cell in reach its level, which is the fewest moves from a start."""
    cdef Py_ssize_t cell, landing, i
    cdef int32_t level = 0, last = last_level(query)

    for i in range(query.start_count):
        land_once(ring, &grid[0], to_grid(query.layout, query.starts[i]))
        spend(&search.meter, 8)

    while queued(ring) and level <= last:
        for _ in range(queued(ring)):  # What is queued as a level begins is that level.
            cell = pop(ring)
            levels[cell] = level
            log_mark(search, cell)  # so that only the cells visited need be wiped afterwards
            if is_goal(search, cell):
                note_goal(query, cell, level)
                last = level
            if level < last and not is_stop(search, cell):
                for i in range(leaps.shape[0]):
                    landing = cell + leaps[i]
                    if grid[landing] == EMPTY:
                        grid[landing] = SEEN
                        push(ring, landing)
            spend(&search.meter, 1 + leaps.shape[0])  # This watches for Ctrl-C.
        query.reached, query.furthest = ring.head, level  # The head counts the cells popped.
        level += 1

    while queued(ring):  # These lie beyond a goal, and have no level.
        grid[pop(ring)] = EMPTY
    return 0


@cython.final
@cython.internal
cdef class BreadthFirst(Kernel):
    name = "bfs"
    wants = ANY_SEARCH
    handles = ANY_ENDS | TIED_GOALS | REVERSE | LAYERS | EDITS | STOPS
    cdef Ring ring
    cdef uint8_t[::1] grid
    cdef const int32_t[::1] leaps
    cdef int32_t[::1] levels

    def __cinit__(self):
        self.grid = None

    def __dealloc__(self):
        release_ring(&self.ring)

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        if not begin_marking(search, query):
            return True  # No goal can be landed on, so there is nothing to search for.
        cdef int32_t* levels = use_levels(search)
        cdef const Step* leaps = query.layout.leaps
        if self.grid is None or &self.levels[0] != levels:  # The memory seldom moves.
            with gil:
                from array import array
                self.leaps = array("i", [leaps[i].by for i in range(query.layout.leap_count)])
                self.levels = <int32_t[:query.layout.size]>levels
                self.grid = <uint8_t[:query.layout.size]>search.bytes
        clear(&self.ring)
        breadth_first(self.grid, self.leaps, self.levels, &self.ring, search, query)
        if query.want == MAP:
            write_labels(search, query)
        return True
