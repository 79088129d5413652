# A kernel is one way to answer a query. Each owns its scratch memory, and no other can reach that.

cimport cython

from graph.graph cimport Graph
from search.query cimport Query
from search.state cimport Search


@cython.internal
cdef class Kernel:
    """A subclass also has a `name`, and frees its scratch in `__dealloc__`."""

    cdef int number  # its place in the table

    cdef bint fits(self, const Graph* _graph) noexcept:
        """Whether it can search this graph at all. This is asked once."""
        return True

    cdef bint serves(self, const Graph* _graph, const Query* _query) noexcept nogil:
        """Whether it would answer this query rightly."""
        return False

    cdef bint pays(self, Search* _search, const Query* _query) noexcept nogil:
        """Whether it is likely to beat the kernels after it in the table."""
        return True

    cdef int run(self, Search* _search, Query* _query) except -1 nogil:
        """Answer the query. Returns False if it gave way, having found that it was losing."""
        return False
