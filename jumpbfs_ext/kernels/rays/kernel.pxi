cimport cython

from core.basics cimport MOST_AREA, PY_LITTLE_ENDIAN
from core.memory cimport Block, release
from graph.contents cimport is_maze
from graph.features cimport LIMIT, REVERSE, RIDES, SEVERAL_STARTS
from graph.layout cimport Layout
from kernels.rays.search cimport search_rays
from search.labels cimport clear_map
from search.query cimport COUNT, MAP, Query
from search.state cimport Search, may_read_all, texture_of


@cython.final
@cython.internal
cdef class RaysOfBits(Kernel):
    """For endless rides of one cell a step, outside mazes. search.pxd has the method."""

    name = "rays"
    wants = COUNT | MAP
    handles = RIDES | REVERSE | LIMIT | SEVERAL_STARTS
    cdef Block words

    def __dealloc__(self):
        release(&self.words)

    cdef bint fits(self, const Layout* layout) noexcept:
        return (
            PY_LITTLE_ENDIAN and layout.ride_count and not layout.leap_count
            and max(layout.padding.rows, layout.padding.cols) == 1
            and all([layout.rides[i].most_steps == MOST_AREA for i in range(layout.ride_count)])
        )

    cdef bint pays(self, Search* search, const Query* query) noexcept nogil:
        return may_read_all(search, query) and not is_maze(texture_of(search, query))

    cdef int run(self, Search* search, Query* query) except -1 nogil:
        clear_map(search, query)
        return search_rays(&self.words, &search.meter, query)
