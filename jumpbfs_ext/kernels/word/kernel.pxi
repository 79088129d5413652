cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memcpy

from graph.features cimport ANY_ENDS, EDITS, REVERSE
from graph.layout cimport Layout
from search.marks cimport BoardView, view_board
from search.query cimport COUNT, MAP, TOTAL, Query, last_level
from search.state cimport Search

cdef extern from "kernels/word/search.h" nogil:
    ctypedef struct WordLeap:
        int8_t rows
        int8_t cols

    ctypedef struct WordSearch:
        const uint8_t* cells
        int rows
        int cols
        const WordLeap* leaps
        Py_ssize_t leap_count
        const int32_t* starts
        const int32_t* goals
        Py_ssize_t start_count
        Py_ssize_t goal_count
        int32_t last_level
        int32_t* out
        int32_t level
        int32_t reached

    bint search_word(WordSearch* job)

cdef enum:
    WORD_SIDE = 16
    MOST_WORD_LEAPS = 31 * 31


@cython.final
@cython.internal
cdef class Word(Kernel):
    """For plain leaps on a board of up to 16x16 cells. search.h has the method."""

    name = "word"
    wants = COUNT | MAP | TOTAL
    handles = ANY_ENDS | REVERSE | EDITS

    cdef bint fits(self, const Layout* layout) noexcept:
        return (
            layout.leap_count <= MOST_WORD_LEAPS and max(layout.rows, layout.cols) <= WORD_SIDE
            and max(layout.padding.rows, layout.padding.cols) < WORD_SIDE
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        cdef const Layout* layout = query.layout
        cdef WordLeap leaps[MOST_WORD_LEAPS]
        cdef uint8_t copy[WORD_SIDE * WORD_SIDE]
        cdef BoardView board
        cdef Py_ssize_t i
        view_board(&board, search, query)
        if board.cells != query.cells:
            for i in range(layout.rows):
                memcpy(&copy[i * layout.cols], board.cells + i * board.stride, layout.cols)
            board.cells = copy
        for i in range(layout.leap_count):
            leaps[i].rows = <int8_t>layout.leaps[i].offset.rows
            leaps[i].cols = <int8_t>layout.leaps[i].offset.cols
        cdef WordSearch job = WordSearch(
            board.cells, <int>layout.rows, <int>layout.cols, &leaps[0], layout.leap_count,
            query.starts, query.goals, query.start_count, query.goal_count, last_level(query),
            query.out, 0, 0,
        )
        if search_word(&job):
            query.goal_total = job.level
        query.furthest, query.reached = job.level, job.reached
        return True
