# A kernel is one way to answer a query. Each owns its scratch memory, and no other can reach that.

cimport cython
from libc.stdint cimport int32_t

from graph.layout cimport Layout
from search.query cimport Query
from search.state cimport Search


@cython.internal
cdef class Kernel:
    """A subclass frees its scratch in `__dealloc__`, and has three more attributes:

    name: for the tests, which force each kernel in turn.
    wants: a union of each Want that it gives.
    handles: a union of the features that it handles. It gets no query that has any other.
    """

    cdef bint fits(self, const Layout* _layout) noexcept:
        """Whether it can make these leaps, on these sides. For judge input, the largest."""
        return True

    cdef bint pays(self, Search* _search, const Query* _query) noexcept nogil:
        """Whether it is likely to beat the kernels after it in the table."""
        return True

    cdef int follow(
        self, Search* _search, const int32_t* _cells, Py_ssize_t _count
    ) except -1 nogil:
        """For a kernel that keeps a form of the board: these cells changed, or if NULL, all."""
        return 0

    cdef int run(self, Search* _search, Query* _query) except -1 nogil:
        """Answer the query, and return True. Unless `query.must_answer`, it may return False.

        It fills in the findings of the Query, and calls `spend` as it works, for Ctrl-C.
        `furthest` must not be too low, since a window stops growing by it.

        To use the grid it calls `begin_marking`, and `log_mark` for each cell that it marks SEEN.
        For LABELS, ROUTES and a PATH it leaves the Labels of search/state.pxd. A path is traced
        from those one move at a time, so each cell of at least one best route needs its label.
        """
        return False
