cimport cython

from core.basics cimport PY_LITTLE_ENDIAN
from core.memory cimport release
from core.ring cimport release_ring
from graph.contents cimport is_maze
from graph.features cimport ANY_ENDS, EDITS, REVERSE
from graph.layout cimport Layout, Triple, count_leaps
from kernels.batched_bfs.walk cimport answer_if_near
from kernels.tiles.leaps cimport LONGEST_TILE_LEAP
from kernels.tiles.search cimport search_tiles
from kernels.tiles.tiling cimport TileScratch
from search.marks cimport BoardView, view_board
from search.query cimport COUNT, MAP, TOTAL, Query
from search.state cimport Search, texture_of


@cython.final
@cython.internal
cdef class Tiles(Kernel):
    """For short plain leaps with all their mirror images. search.pxd has the method."""

    name = "tiles"
    wants = COUNT | MAP | TOTAL
    handles = ANY_ENDS | REVERSE | EDITS
    cdef TileScratch scratch

    def __dealloc__(self):
        release_ring(&self.scratch.ring)
        release(&self.scratch.words)
        release(&self.scratch.logs)
        release(&self.scratch.goals)

    cdef bint fits(self, const Layout* layout) noexcept:
        cdef Triple offset
        cdef Py_ssize_t i
        if max(layout.padding.rows, layout.padding.cols) > LONGEST_TILE_LEAP:
            return False
        for i in range(layout.leap_count):
            offset = layout.leaps[i].offset
            if not (
                count_leaps(layout, offset.rows, -offset.cols) == 1
                and count_leaps(layout, -offset.rows, offset.cols) == 1
            ):
                return False
        return PY_LITTLE_ENDIAN

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        """Tiles pay when they are mostly on the board and a visit moves many cells.

        So four moves are too few, and the king's eight are enough only outside narrow corridors.
        """
        cdef const Layout* layout = query.layout
        return (
            layout.leap_count >= 8
            and min(layout.rows, layout.cols) >= 8
            and (
                max(layout.padding.rows, layout.padding.cols) >= 2
                or not is_maze(texture_of(search, query))
            )
        )

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        cdef BoardView board
        if not answer_if_near(&self.scratch.ring, search, query):
            view_board(&board, search, query)
            search_tiles(&self.scratch, &search.meter, query, board)
        return True
