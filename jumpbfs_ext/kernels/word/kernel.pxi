cimport cython

from core.lanes cimport LANE_COUNT
from core.vectors cimport uses_avx2
from graph.graph cimport Graph, is_bare
from kernels.word.search cimport search_word, search_word_with_avx2
from search.query cimport COUNT, MAP, Query
from search.state cimport Search


@cython.final
@cython.internal
cdef class Word(Kernel):
    """For plain leaps on a board of up to 16x16 cells. search.pxd has the method."""

    name = "word"

    cdef bint fits(self, const Graph* graph) noexcept:
        return (
            is_bare(graph) and not graph.layout.probe_count
            and max(graph.layout.rows, graph.layout.cols) <= LANE_COUNT
            and max(graph.layout.padding.rows, graph.layout.padding.cols) < LANE_COUNT
        )

    cdef bint serves(self, const Graph* _graph, const Query* query) noexcept nogil:
        return query.want & (COUNT | MAP) and not query.opened_count

    cdef int run(self, Search* _search, Query* query) except -1 nogil:
        if uses_avx2():
            search_word_with_avx2(query)
        else:
            search_word(query, False)
        return True
