# The groups of empty cells that moves join, in either direction, found by union-find.
#
# Invariant: `parents` is a forest over the grid's empty cells, in which a parent never comes after
# its child. So a group's root is its first cell in row order, which is also the order of the
# labels.

from libc.stdint cimport int32_t

from core.interrupts cimport Meter, next_run, spend
from graph.grid cimport is_empty
from graph.layout cimport Layout, Step, line_count, line_start
from graph.neighbours cimport Edge, Visitor, visit_all
from search.state cimport Search


cdef inline int32_t root_of(int32_t* parents, int32_t cell) noexcept nogil:
    """Halves the way there, for the next time."""
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell


cdef inline void join(int32_t* parents, int32_t a, int32_t b) noexcept nogil:
    a, b = root_of(parents, parents[a]), root_of(parents, parents[b])
    parents[max(a, b)] = min(a, b)


cdef inline int plant(Meter* meter, int32_t* parents, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t done = 0, end, i
    while done < count:
        end = next_run(meter, done, count)
        for i in range(done, end):
            parents[i] = <int32_t>i
        done = end
    return 0


cdef inline int join_ends(void* parents, Edge edge) except -1 nogil:
    join(<int32_t*>parents, <int32_t>edge.source, <int32_t>edge.landing)
    return 0


cdef inline bint is_one_step_enough(
    void* _parents, Py_ssize_t _source, Py_ssize_t _cell, const Step* _ride
) noexcept nogil:
    """Each cell that a ride passes is joined to the next by a ride of its own."""
    return True


cdef inline int join_by_visitor(Search* search, int32_t* parents) except -1 nogil:
    """Skids must be reversed: then each line of them is followed once, from its end."""
    cdef Visitor visitor = Visitor(
        &search.graph, search.bytes, &search.meter, parents, join_ends, is_one_step_enough
    )
    cdef Py_ssize_t index
    plant(&search.meter, parents, search.graph.layout.size)
    for index in range(search.graph.layout.size):
        if is_empty(search.bytes[index]):
            visit_all(&visitor, index)
        spend(&search.meter, 1)
    return 0


cdef inline Py_ssize_t number_groups(
    Search* search, int32_t* parents, int32_t* labels
) except -1 nogil:
    """A cell's parent comes first, and its entry has become the group's label by then."""
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t line, first, done, end, index
    cdef int32_t count = 0, parent, label
    cdef bint is_floor
    for line in range(line_count(layout)):
        first, done = line_start(layout, line), 0
        while done < layout.cols:
            end = next_run(&search.meter, done, layout.cols)
            for index in range(first + done, first + end):
                parent, is_floor = parents[index], is_empty(search.bytes[index])
                count += is_floor & (parent == index)
                parents[index] = count
                parents[index] = label = parents[parent]
                labels[index - first] = label & -<int32_t>is_floor
            done = end
        labels += layout.cols
    return count
