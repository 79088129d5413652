# A kernel is one way to answer a query. Each owns its scratch memory, and no other can reach that.

cimport cython
from libc.stdint cimport int32_t

from graph.graph cimport Graph
from search.query cimport Query
from search.state cimport Search


@cython.internal
cdef class Kernel:
    """A subclass also has a `name`, and frees its scratch in `__dealloc__`."""

    cdef int number  # its place in the table

    cdef bint fits(self, const Graph* _graph) noexcept:
        """Whether it can search this graph. For scanned judge cases, that is the largest."""
        return True

    cdef bint serves(self, const Graph* _graph, const Query* _query) noexcept nogil:
        """Whether it would answer this query rightly."""
        return False

    cdef bint pays(self, Search* _search, const Query* _query) noexcept nogil:
        """Whether it is likely to beat the kernels after it in the table."""
        return True

    cdef int follow(
        self, Search* _search, const int32_t* _cells, Py_ssize_t _count
    ) except -1 nogil:
        """For a kernel that keeps a form of the board: these cells changed, or if NULL, all."""
        return 0

    cdef int run(self, Search* _search, Query* _query) except -1 nogil:
        """Answer the query, and return True. If `query.may_give_way`, it may return False instead.

        It fills in the findings of the Query, and calls `spend` as it works, for Ctrl-C.
        `furthest` must not be too low, since a window stops growing by it.

        To use the grid it calls `begin_marking`, and `log_mark` for each cell that it marks SEEN.
        A kernel that reads the board itself knows nothing of opened cells, and must refuse them.
        For LABELS and ROUTES it leaves the Labels of search/state.pxd. A path is traced from those
        one move at a time, so each cell of at least one best route needs its label.
        """
        return False
