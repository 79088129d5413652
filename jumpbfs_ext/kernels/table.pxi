# The one place where a kernel is chosen, for the library and for judge input alike.
#
# A query goes to the first kernel in the table that fits the graph, serves the query and pays. If
# that one gives way, it goes on to the next.

cimport cython
from libc.stdint cimport int32_t

from core.basics cimport rarely, require
from graph.graph cimport Graph
from search.labels cimport forget_labels
from search.marks cimport end_marking
from search.query cimport Query
from search.state cimport Search

cdef tuple KERNEL_TYPES = (
    # These work on many cells at once.
    Word,
    Sweep,
    Tiles,
    Lattice,
    RaysOfBits,
    # These are for costs, and as A* for one goal.
    JumpPoints,
    Dial,
    DijkstraPruned,
    DijkstraInBatches,
    # These are for searches without costs.
    BreadthFirstInBatches,
    BreadthFirst,
    # These take any move, so together they serve every search.
    BreadthFirstByVisitor,
    Dijkstra,
    # These label components.
    ComponentsByRuns,
    ComponentsByVisitor,
)

cdef enum:
    MOST_KERNELS = 32
    NO_KERNEL = -1

cdef int forced_kernel = NO_KERNEL  # Only a test sets this.


@cython.final
@cython.internal
cdef class KernelTable:
    """One kernel of each type, for one thread."""

    cdef list kernels
    cdef void* fitting[MOST_KERNELS]  # some of `kernels`, as code without the GIL can hold them
    cdef int fitting_count
    cdef int last  # the number of the kernel that answered

    def __cinit__(self):
        cdef Kernel kernel
        require(len(KERNEL_TYPES) <= MOST_KERNELS, "too many kernels")
        self.kernels = [kernel_type() for kernel_type in KERNEL_TYPES]
        for number, kernel in enumerate(self.kernels):
            kernel.number = number

    cdef int fit(self, const Graph* graph) except -1:
        cdef Kernel kernel
        self.fitting_count = 0
        for kernel in self.kernels:
            if kernel.fits(graph):
                self.fitting[self.fitting_count] = <void*>kernel
                self.fitting_count += 1
        return 0

    cdef int follow(self, Search* search, const int32_t* cells, Py_ssize_t count) except -1 nogil:
        cdef int i
        for i in range(self.fitting_count):
            (<Kernel>self.fitting[i]).follow(search, cells, count)
        return 0

    cdef int answer(self, Search* search, Query* query) except -1 nogil:
        """The board's values must be valid. The caller reads any labels, then ends the marking."""
        cdef int i
        if rarely(forced_kernel != NO_KERNEL) and self.answer_by_force(search, query):
            return 0
        for i in range(self.fitting_count):
            if (
                (<Kernel>self.fitting[i]).serves(&search.graph, query)
                and (<Kernel>self.fitting[i]).pays(search, query)
                and self.run(<Kernel>self.fitting[i], search, query)
            ):
                return 0
        with gil:
            raise AssertionError("no kernel serves the query")

    cdef int answer_by_force(self, Search* search, Query* query) except -1 nogil:
        cdef bint is_answered = False
        cdef int i
        query.may_give_way = False
        for i in range(self.fitting_count):
            if (<Kernel>self.fitting[i]).number == forced_kernel:
                if (<Kernel>self.fitting[i]).serves(&search.graph, query):
                    is_answered = self.run(<Kernel>self.fitting[i], search, query)
        query.may_give_way = True
        return is_answered

    cdef inline int run(self, Kernel kernel, Search* search, Query* query) except -1 nogil:
        self.last, query.reached, query.furthest = kernel.number, 0, 0
        forget_labels(&search.labels)
        if kernel.run(search, query):
            return True
        end_marking(search, query)
        return False
