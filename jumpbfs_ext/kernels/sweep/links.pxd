# Links, which the sweep takes from each square once that has settled.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from core.buckets cimport Entry
from graph.features cimport COSTS
from graph.neighbours cimport Edge, Visitor, visit_links
from graph.pricing cimport edge_cost
from kernels.sweep.board cimport Status, Sweeping, first_index, part_at, seed, swept_label
from kernels.sweep.squares cimport Part
from search.marks cimport log_mark
from search.routes.arrivals cimport offer_arrival, plan_arrivals
from search.state cimport Search


cdef inline double total_by_link(Sweeping* sweeping, Edge link) noexcept nogil:
    cdef double before = swept_label(sweeping, link.source), cost = 1
    if sweeping.query.features & COSTS:
        cost = edge_cost(sweeping.search.graph.pricing, link.move, link.source, link.landing)
    return max(before, cost) if sweeping.visit.is_bottleneck else before + cost


cdef inline int relax_link(void* context, Edge link) except -1 nogil:
    cdef double total = total_by_link(<Sweeping*>context, link)
    return seed(<Sweeping*>context, link.landing, total) if total < INFINITY else 0


cdef inline int note_link(void* context, Edge link) except -1 nogil:
    """Make it its landing's arrival, if it is among the best moves there."""
    cdef Search* search = (<Sweeping*>context).search
    cdef double total = total_by_link(<Sweeping*>context, link)
    if total < INFINITY and total * (1 - search.labels.tie) <= swept_label(context, link.landing):
        offer_arrival(search, link, 0, False)
        log_mark(search, link.landing)
    return 0


cdef inline Py_ssize_t visit_links_of(
    Sweeping* sweeping, Entry square, int (*arrive)(void*, Edge) except -1 nogil
) except -1 nogil:
    """Returns how many there are."""
    cdef Status* status = sweeping.statuses + square.cell * sweeping.width + square.note
    if status.has_no_links:
        return 0
    cdef Search* search = sweeping.search
    cdef const int32_t* bounds = search.graph.link_bounds
    cdef Visitor visitor = Visitor(
        &search.graph, search.bytes, &search.meter, sweeping, arrive, NULL
    )
    cdef Part part = part_at(sweeping, square.cell, square.note, 1)
    cdef Py_ssize_t first = first_index(sweeping, square), count = 0, cell
    for _ in range(part.rows):
        if bounds[first] != bounds[first + part.cols]:
            count += bounds[first + part.cols] - bounds[first]
            for cell in range(first, first + part.cols):
                visit_links(&visitor, cell)
        first += search.graph.layout.width
    status.has_no_links = not count
    return count


cdef inline int note_links(Sweeping* sweeping) except -1 nogil:
    """A leap may beat a link after it was taken, so arrivals are noted when the search is over."""
    cdef size_t i
    plan_arrivals(sweeping.search, sweeping.query, False)
    if sweeping.search.labels.arrivals != NULL:
        for i in range(sweeping.loaded.count):
            visit_links_of(sweeping, (<Entry*>sweeping.loaded.entries.data)[i], note_link)
    return 0
