# The arrays of a `Routes`: each cell's step back, as trace.pxd takes it, and the start it leads to.

from libc.stdint cimport int32_t, uint8_t

from core.basics cimport UNREACHABLE
from core.interrupts cimport spend
from graph.features cimport ANY_ENDS, EDITS, LAYERS, REVERSE
from graph.grid cimport is_reached
from graph.layout cimport Layout, Triple, coordinates_of, line_count, line_start, to_board, to_grid
from graph.neighbours cimport NOWHERE
from search.labels cimport label_of, write_labels
from search.query cimport Query
from search.routes.trace cimport is_free_step, is_start, leave_free_cells, step_back
from search.state cimport Search, Waypoint

cdef enum:
    RUN = 1024  # cells of a row at a time
    BY_LEVEL = ANY_ENDS | REVERSE | LAYERS | EDITS  # what `find_sources_by_level` handles


cdef inline bint find_sources(
    const Search* search, Py_ssize_t first, Py_ssize_t count, int32_t* sources
) noexcept nogil:
    """For a run of indices: the index before each on its route, a start itself, or NOWHERE.

    Returns False if a route crosses free ground.
    """
    cdef Py_ssize_t i
    cdef Waypoint point, before
    for i in range(count):
        point = Waypoint(first + i, label_of(search, first + i), 0)
        if not is_reached(search.bytes[point.cell]):
            sources[i] = NOWHERE
        elif is_start(search, point):
            sources[i] = <int32_t>point.cell
        else:
            before = step_back(search, NULL, &point)
            if is_free_step(search, point, before, 0):
                before = leave_free_cells(search, point, 0)
                if before.cell == NOWHERE:
                    return False
            sources[i] = <int32_t>before.cell
    return True


cdef inline void find_sources_by_level(
    const Search* search, Py_ssize_t first, Py_ssize_t count, int32_t* sources
) noexcept nogil:
    """The same from the levels of a breadth-first search, in loops that the compiler vectorises.

    The leaps are tried from the last, so that the first which serves is the one that stays.
    """
    cdef const Layout* layout = &search.graph.layout
    cdef const uint8_t* bytes = search.bytes + first
    cdef const int32_t* levels = search.labels.levels + first
    cdef int32_t back[RUN]
    cdef int32_t by, serves
    cdef Py_ssize_t leap, i
    for i in range(count):
        back[i] = 0
    for leap in range(layout.leap_count - 1, -1, -1):
        by = <int32_t>layout.leaps[leap].by
        for i in range(count):
            serves = is_reached(bytes[i - by]) & (levels[i - by] + 1U == <unsigned int>levels[i])
            back[i] ^= (back[i] ^ by) & -serves
    for i in range(count):
        sources[i] = <int32_t>(first + i - back[i]) | -<int32_t>(not is_reached(bytes[i]))


cdef inline void point_toward(
    const Layout* layout, int32_t* sources, Py_ssize_t count, int32_t* toward
) noexcept nogil:
    """Write the sources' coordinates, and turn each into -2 less its index in the board."""
    cdef Layout fixed = layout[0]  # No store can change a copy, so it stays in registers.
    cdef int32_t nowhere, source, axes = fixed.axes
    cdef Py_ssize_t i
    cdef Triple at
    for i in range(count):
        nowhere = -<int32_t>(sources[i] == NOWHERE)  # All bits set is UNREACHABLE.
        source = max(sources[i], <int32_t>fixed.origin)
        at = coordinates_of(&fixed, source)
        sources[i] = <int32_t>(-2 - to_board(fixed.placing, source)) | nowhere
        toward[0] = <int32_t>at.layers | nowhere  # With two axes, the next line overwrites this.
        toward[axes - 2] = <int32_t>at.rows | nowhere
        toward[axes - 1] = <int32_t>at.cols | nowhere
        toward += axes


cdef inline Py_ssize_t inherit_start(int32_t* nearest, Py_ssize_t cell) noexcept nogil:
    """Follow sources to a cell whose start is known, and give it to those on the way."""
    cdef int32_t start = nearest[cell], source
    cdef Py_ssize_t count = 0
    while start < UNREACHABLE:
        start = nearest[-2 - start]
    while nearest[cell] < UNREACHABLE:
        source = nearest[cell]
        nearest[cell] = start
        cell, count = -2 - source, count + 1
    return count


cdef inline int trace_routes(Search* search, const Query* query) except -1 nogil:
    """Fill in the three arrays. Returns False if a route crosses free ground."""
    cdef int32_t* nearest = query.nearest
    cdef const Layout* layout = query.layout
    cdef bint by_level = search.labels.levels != NULL and not query.features & ~BY_LEVEL
    cdef Py_ssize_t line, first, count, cell = 0, i
    for line in range(line_count(layout)):
        first = line_start(layout, line)
        while cell < (line + 1) * layout.cols:
            count = min((line + 1) * layout.cols - cell, <Py_ssize_t>RUN)
            if by_level:
                find_sources_by_level(search, first, count, nearest + cell)
            elif not find_sources(search, first, count, nearest + cell):
                return False
            point_toward(layout, nearest + cell, count, query.toward + layout.axes * cell)
            spend(&search.meter, count * (2 + layout.leap_count))
            first, cell = first + count, cell + count
    for i in range(query.start_count - 1, -1, -1):  # The first of repeated starts counts.
        first = to_grid(layout, query.starts[i])
        if is_start(search, Waypoint(first, label_of(search, first), 0)):
            nearest[query.starts[i]] = <int32_t>i
        spend(&search.meter, 8)
    for cell in range(layout.area):
        spend(&search.meter, 1 + inherit_start(nearest, cell))
    write_labels(search, query)
    return True
