# Rides and skids in a search with costs. They begin in order of cost, so each may end where an
# earlier one has gone on, which keeps the search linear.

from libc.stdint cimport int32_t

from core.basics cimport MOST_AREA
from core.buckets cimport Entry, enqueue
from graph.features cimport CELL_COSTS
from graph.grid cimport SEEN
from graph.layout cimport Layout, Step
from graph.neighbours cimport Edge, Visitor, visit_rides, visit_skids
from search.marks cimport is_stop, meets_track
from search.relaxer cimport Relaxer, total_after


cdef inline double total_on_leaving(
    const Relaxer* relaxer, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    """The part of a slide's total that does not depend on where it ends."""
    if relaxer.search.graph.layout.reverse:
        return total_after(relaxer, Edge(cell, cell, slide, 0))
    return relaxer.totals[cell]


cdef inline bint is_covered_at_cost(
    void* context, Py_ssize_t source, Py_ssize_t cell, const Step* slide
) noexcept nogil:
    cdef const Relaxer* relaxer = <Relaxer*>context
    if not relaxer.can_cut_slides:
        return False
    if relaxer.bytes[cell] & SEEN and not is_stop(relaxer.search, cell):
        if total_on_leaving(relaxer, cell, slide) <= total_on_leaving(relaxer, source, slide):
            return True
    return slide.most_steps == MOST_AREA and meets_track(relaxer.search, cell, slide)


cdef inline int begin_slides(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    """A reversed ride pays for the cell that it leaves, so it waits in the queue for its turn."""
    cdef const Relaxer* relaxer = <Relaxer*>visitor.context
    cdef const Layout* layout = &visitor.graph.layout
    cdef double total
    cdef Py_ssize_t ride
    visit_skids(visitor, cell)
    if not (layout.reverse and visitor.graph.features & CELL_COSTS):
        return visit_rides(visitor, cell)
    for ride in range(layout.ride_count):
        total = total_on_leaving(relaxer, cell, layout.rides + ride)
        if total < relaxer.beyond:
            enqueue(relaxer.buckets, Entry(total, <int32_t>cell, <int32_t>ride))
    return 0
