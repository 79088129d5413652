# The distances that a kernel leaves, and the reading of them: one, a whole map, or a list.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t
from libc.stdlib cimport qsort

from core.basics cimport UNREACHABLE, rarely
from core.interrupts cimport fill, next_run, spend
from graph.grid cimport is_reached
from graph.layout cimport Layout, Triple, coordinates_of, line_count, line_start
from search.marks cimport has_trail
from search.query cimport MAP, Query
from search.state cimport Labels, Search, reserve_each


cdef inline void forget_labels(Labels* labels) noexcept nogil:
    labels.levels, labels.totals, labels.arrivals = NULL, NULL, NULL
    labels.look_up, labels.scale, labels.spent, labels.tie = NULL, 1, 0, 0
    labels.are_totals = labels.has_all_arrivals = labels.are_partial = labels.is_traced = False


cdef inline int32_t* use_levels(Search* search) except NULL nogil:
    search.labels.levels = <int32_t*>reserve_each(search, &search.labels.memory.distances, 4)
    return search.labels.levels


cdef inline double* use_totals(Search* search) except NULL nogil:
    search.labels.totals = <double*>reserve_each(search, &search.labels.memory.distances, 8)
    search.labels.are_totals = True
    return search.labels.totals


cdef inline double label_of(const Search* search, Py_ssize_t index) noexcept nogil:
    cdef const Labels* labels = &search.labels
    if rarely(labels.look_up != NULL):
        return labels.look_up(labels.keeper, index)
    if not is_reached(search.bytes[index]):
        return INFINITY
    return labels.totals[index] if labels.totals != NULL else labels.levels[index]


cdef inline int clear_map(Search* search, const Query* query) except -1 nogil:
    """For a kernel that writes each distance straight to the map. All bits set is UNREACHABLE."""
    if query.want == MAP:
        fill(&search.meter, query.out, 0xFF, query.layout.area * sizeof(int32_t))
    return 0


cdef inline void copy_labels(
    const Search* search, const Query* query, Py_ssize_t index, Py_ssize_t cell, Py_ssize_t count
) noexcept nogil:
    """Each loop reads its label whether or not it counts, so that the compiler vectorises it."""
    cdef const uint8_t* bytes = search.bytes + index
    cdef const int32_t* levels = search.labels.levels
    cdef const double* totals = search.labels.totals
    cdef double* float_out = query.float_out
    cdef int32_t* out = query.out
    cdef double total
    cdef Py_ssize_t i
    if totals == NULL:
        for i in range(count):
            out[cell + i] = levels[index + i] | -<int32_t>(not is_reached(bytes[i]))
    elif float_out != NULL:
        for i in range(count):
            total = totals[index + i]
            float_out[cell + i] = total if is_reached(bytes[i]) else UNREACHABLE
    else:  # The caller learns from the greatest total whether any was cut short.
        for i in range(count):
            total = totals[index + i] if totals[index + i] < INT32_MAX else INT32_MAX
            total = total if total > 0 else 0
            out[cell + i] = <int32_t>total | -<int32_t>(not is_reached(bytes[i]))


cdef inline int write_labels(Search* search, const Query* query) except -1 nogil:
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t line, done, end
    for line in range(line_count(layout)):
        done = 0
        while done < layout.cols:
            end = next_run(&search.meter, done, layout.cols)
            copy_labels(
                search, query, line_start(layout, line) + done, line * layout.cols + done,
                end - done,
            )
            done = end
    return 0


cdef inline int compare_indices(const void* a, const void* b) noexcept nogil:
    return (<const int32_t*>a)[0] - (<const int32_t*>b)[0]


cdef inline int list_labels(
    Search* search, const Query* query, int64_t* parts, double* totals
) except -1 nogil:
    """Fill in the coordinates of the cells reached, in row order, from any trail."""
    cdef bint by_trail = has_trail(search)
    cdef Py_ssize_t candidates = search.marks.trail_length if by_trail else query.layout.size
    cdef Py_ssize_t count = 0, last = -1, axes = query.layout.axes, index, i
    cdef Triple at
    if by_trail:
        qsort(search.marks.trail, search.marks.trail_length, sizeof(int32_t), compare_indices)
    for i in range(candidates):
        index = search.marks.trail[i] if by_trail else i
        if is_reached(search.bytes[index]) and index != last and count < query.reached:
            at = coordinates_of(query.layout, index)
            parts[0] = at.layers  # With two axes, the next line overwrites this.
            parts[axes - 2], parts[axes - 1] = at.rows, at.cols
            totals[count] = search.labels.spent + label_of(search, index) * search.labels.scale
            parts, count, last = parts + axes, count + 1, index
        spend(&search.meter, 1)
    return 0
