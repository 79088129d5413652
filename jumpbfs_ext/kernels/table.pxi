# The one place where a kernel is chosen, for the library and for judge input alike.
#
# A query goes to the first kernel in the table that fits the graph, gives what is wanted, handles
# every feature of the query, and pays. If that one gives way, it goes on to the next.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from core.basics cimport EMPTY, UNREACHABLE, rarely, require
from graph.features cimport (
    ALL_ARRIVALS, ANY_COSTS, COSTS, EDITS, LIMIT, SEVERAL_GOALS, SEVERAL_STARTS, SLIDES,
    START_COSTS, STOPS, TIED_GOALS,
)
from graph.graph cimport Graph
from graph.grid cimport kind_of
from search.even_costs cimport in_moves, scale_findings, scale_of
from search.labels cimport forget_labels
from search.marks cimport end_marking
from search.query cimport PATH, ROUTES, Query
from search.routes.fields cimport trace_routes
from search.routes.trace cimport trace_path
from search.state cimport Search

cdef tuple KERNEL_TYPES = (
    # These work on many cells at once.
    Word,
    Sweep,
    SweepWithCosts,
    # These pass over cells that no best route needs.
    JumpPoints,
    DijkstraPruned,
    # These work on the board as bits.
    Tiles,
    Lattice,
    RaysOfBits,
    # These are for costs.
    Dial,
    DijkstraInBatches,
    # These are for searches without costs.
    BreadthFirstInBatches,
    BreadthFirst,
    # This takes every search.
    Dijkstra,
    # These label components, and the last takes every graph.
    ComponentsByRuns,
    ComponentsByVisitor,
)

cdef enum:
    MOST_KERNELS = 32
    NO_KERNEL = -1

cdef int forced_kernel = NO_KERNEL  # Only a test sets this.


cdef struct Row:
    void* kernel  # as code without the GIL can hold it
    int number
    int wants
    int handles


@cython.final
@cython.internal
cdef class KernelTable:
    """One kernel of each type, for one thread."""

    cdef list kernels
    cdef Row rows[MOST_KERNELS]  # of those that fit the graph
    cdef int row_count
    cdef int last  # the number of the kernel that answered

    def __cinit__(self):
        require(len(KERNEL_TYPES) <= MOST_KERNELS, "too many kernels")
        self.kernels = [kernel_type() for kernel_type in KERNEL_TYPES]

    cdef int fit(self, const Graph* graph) except -1:
        cdef int features = graph.features & ~ANY_COSTS  # Those change as costs are written.
        self.row_count = 0
        for number, kernel in enumerate(self.kernels):
            if not features & ~<int>kernel.handles and (<Kernel>kernel).fits(&graph.layout):
                self.rows[self.row_count] = Row(<void*>kernel, number, kernel.wants, kernel.handles)
                self.row_count += 1
        return 0

    cdef int follow(self, Search* search, const int32_t* cells, Py_ssize_t count) except -1 nogil:
        cdef int i
        for i in range(self.row_count):
            (<Kernel>self.rows[i].kernel).follow(search, cells, count)
        return 0

    cdef int answer(self, Search* search, Query* query) except -1 nogil:
        """The board's values must be valid. The caller reads any labels, then ends the marking."""
        cdef int i
        query.features |= implied_features(query)
        query.scale = scale_of(&search.graph, query) if query.features & COSTS else 0
        if rarely(forced_kernel != NO_KERNEL):
            query.must_answer = True
            for i in range(self.row_count):
                if self.rows[i].number == forced_kernel and self.run(i, search, query):
                    return 0
            query.must_answer = False
        # This spares most rows a call, which counts on the smallest boards.
        cdef int needed = query.features & ~(ANY_COSTS | START_COSTS)
        for i in range(self.row_count):
            if query.want & self.rows[i].wants and not needed & ~self.rows[i].handles:
                if self.run(i, search, query):
                    return 0
        with gil:
            raise AssertionError("no kernel takes the query")

    cdef inline int run(self, int i, Search* search, Query* query) except -1 nogil:
        """Returns whether the kernel in this row has answered, and any route has been traced."""
        cdef Row row = self.rows[i]
        cdef Query moves
        if not query.want & row.wants:
            return False
        if not query.scale or row.handles & COSTS:
            return self.run_as_asked(row, search, query)
        moves = in_moves(query[0])
        if not self.run_as_asked(row, search, &moves):
            return False
        scale_findings(search, query, &moves)
        return True

    cdef inline int run_as_asked(self, Row row, Search* search, Query* query) except -1 nogil:
        if query.features & ~row.handles:
            return False
        if not query.must_answer and not (<Kernel>row.kernel).pays(search, query):
            return False
        self.last, query.reached, query.furthest, query.goal_total = row.number, 0, 0, UNREACHABLE
        forget_labels(&search.labels)
        if (<Kernel>row.kernel).run(search, query):
            if not query.want & (ROUTES | PATH):
                return True
            if trace_path(search, query) if query.want == PATH else trace_routes(search, query):
                return True
            query.features |= ALL_ARRIVALS  # The route crosses free ground.
        end_marking(search, query)
        return False


cdef inline bint has_edits(const Query* query) noexcept nogil:
    """It takes none to open a cell that is empty."""
    cdef Py_ssize_t i
    for i in range(query.opened_count):
        if query.cells != NULL and kind_of(query.cells[query.opened[i]]) != EMPTY:
            return True
    return query.blocked_count != 0


cdef inline int implied_features(const Query* query) noexcept nogil:
    return (
        EDITS * has_edits(query)
        | STOPS * (query.stop_count != 0)
        | LIMIT * (query.limit < INFINITY)
        | SEVERAL_STARTS * (query.start_count != 1)
        | SEVERAL_GOALS * (query.goal_count > 1)
        | TIED_GOALS * (query.goal_count > 1 and query.want == PATH and not query.features & COSTS)
        | ALL_ARRIVALS * (query.want & (ROUTES | PATH) != 0 and query.features & SLIDES != 0)
    )
