# What a move means: the cells that one move from a cell lands on, with gates, wrap and links.
#
# Every search can take its neighbours from here, by giving a Visitor. The quicker loops for mere
# leaps are shortcuts that test the same probes and gates, and the tests force each against these.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from core.basics cimport MOST_AREA, rarely
from core.interrupts cimport Meter, spend
from graph.features cimport GATES, WRAP
from graph.graph cimport Graph
from graph.grid cimport KIND, is_empty
from graph.layout cimport ON_SEAM, Layout, Probe, Step, Triple, moved
from graph.pricing cimport paid_between

cdef enum:
    NOWHERE = -1

cdef struct Edge:  # one move that can be made
    Py_ssize_t source
    Py_ssize_t landing
    const Step* move
    double length  # squared; a link's is infinite

cdef struct Visitor:
    const Graph* graph
    const uint8_t* bytes
    Meter* meter
    void* context
    int (*arrive)(void* context, Edge edge) except -1 nogil
    # A ride or skid is about to go on from `cell`. It ends there if this says that another covers
    # the rest of its way at no greater cost, which is what keeps a search linear.
    bint (*is_covered)(
        void* context, Py_ssize_t source, Py_ssize_t cell, const Step* slide
    ) noexcept nogil


cdef inline bint pair_holds(const uint8_t* here, const Probe* pair) noexcept nogil:
    return (((here[pair[0].by] ^ pair[0].kind) | (here[pair[1].by] ^ pair[1].kind)) & KIND) == 0


cdef inline bint probes_hold(const uint8_t* here, const Step* leap) noexcept nogil:
    """For a cell that is not on a seam. On one, a probe that should wrap finds a wall."""
    cdef Py_ssize_t i
    for i in range(0, leap.probe_count, 2):
        if not pair_holds(here, leap.probes + i):
            return False
    return True


cdef inline bint is_gate_open(
    const Graph* graph, const Step* step, Py_ssize_t source, Py_ssize_t landing
) noexcept nogil:
    cdef Py_ssize_t left = landing if graph.layout.reverse else source
    return (graph.flags[step.gate_plane + left] & step.gate_bit) != 0


cdef inline bint can_leap(
    const Graph* graph, const uint8_t* bytes, Py_ssize_t cell, const Step* leap
) noexcept nogil:
    """Whether a leap that crosses no seam has its probes and its gate in its favour."""
    return probes_hold(bytes + cell, leap) and (
        not graph.features & GATES or is_gate_open(graph, leap, cell, cell + leap.by)
    )


cdef inline bint is_on_seam(const Graph* graph, Py_ssize_t index) noexcept nogil:
    return graph.features & WRAP and (graph.flags[index] & ON_SEAM) != 0


cdef inline bint has_odd_moves(const Graph* graph, Py_ssize_t index) noexcept nogil:
    """Whether a cell has moves that the loops for leaps do not make, slides aside."""
    return is_on_seam(graph, index) or (
        graph.link_bounds != NULL and graph.link_bounds[index] != graph.link_bounds[index + 1]
    )


cdef inline Py_ssize_t shifted(
    const Graph* graph, Py_ssize_t index, const Triple* offset, Py_ssize_t by, int sign
) noexcept nogil:
    """The index at an offset from a cell, or at its opposite if `sign` is -1."""
    if rarely(is_on_seam(graph, index)):
        return moved(&graph.layout, index, offset, sign)
    return index + sign * by


cdef inline Py_ssize_t step_from(
    const Visitor* visitor, Py_ssize_t cell, const Step* step
) noexcept nogil:
    """Where one step lands, or NOWHERE if that cell is not empty or the gate is shut."""
    cdef const Graph* graph = visitor.graph
    cdef Py_ssize_t landing = shifted(graph, cell, &step.offset, step.by, 1)
    if not is_empty(visitor.bytes[landing]):
        return NOWHERE
    if graph.features & GATES and not is_gate_open(graph, step, cell, landing):
        return NOWHERE
    return landing


cdef inline bint allows(const Visitor* visitor, Py_ssize_t cell, const Step* leap) noexcept nogil:
    cdef const Probe* probe
    cdef Py_ssize_t i, index
    for i in range(leap.probe_count):
        probe = leap.probes + i
        index = shifted(visitor.graph, cell, &probe.offset, probe.by, 1)
        if (visitor.bytes[index] & KIND) != probe.kind:
            return False
    return not leap.crossing_count or paid_between(visitor.graph.pricing, leap, cell) < INFINITY


cdef inline int visit_leaps(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef const Layout* layout = &visitor.graph.layout
    cdef const Step* leap
    cdef Py_ssize_t i, landing
    for i in range(layout.leap_count):
        leap = layout.leaps + i
        landing = step_from(visitor, cell, leap)
        if landing != NOWHERE and allows(visitor, cell, leap):
            visitor.arrive(visitor.context, Edge(cell, landing, leap, leap.length))
    return spend(visitor.meter, 1 + layout.leap_count + layout.probe_count)


cdef inline int visit_links(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef const Graph* graph = visitor.graph
    cdef Py_ssize_t i, landing
    cdef Step link  # Of a move, it has only the cost, and two ends.
    if graph.link_bounds == NULL:
        return 0
    for i in range(graph.link_bounds[cell], graph.link_bounds[cell + 1]):
        memset(&link, 0, sizeof(link))
        landing, link.cost = graph.link_targets[i], graph.link_costs[i]
        link.end_share = 0.5
        if is_empty(visitor.bytes[landing]):
            visitor.arrive(visitor.context, Edge(cell, landing, &link, INFINITY))
        spend(visitor.meter, 1)
    return 0


cdef inline int visit_odd_moves(
    const Visitor* visitor, const int32_t* cells, size_t count
) except -1 nogil:
    cdef const uint8_t* flags = visitor.graph.flags
    cdef const int32_t* link_bounds = visitor.graph.link_bounds
    cdef size_t i
    if visitor.graph.features & WRAP:
        for i in range(count):
            if rarely(flags[cells[i]] & ON_SEAM):
                visit_leaps(visitor, cells[i])
    if link_bounds != NULL:
        for i in range(count):
            if rarely(link_bounds[cells[i]] != link_bounds[cells[i] + 1]):
                visit_links(visitor, cells[i])
    return 0


cdef inline Edge slid(
    Py_ssize_t source, Py_ssize_t landing, const Step* slide, double steps
) noexcept nogil:
    return Edge(source, landing, slide, steps * steps * slide.length)


cdef inline int visit_line(
    const Visitor* visitor, Py_ssize_t source, const Step* slide, bint may_be_covered
) except -1 nogil:
    """Land on each cell of a line in turn, which is what a ride does."""
    cdef Py_ssize_t cell = source, steps
    for steps in range(1, slide.most_steps + 1):
        spend(visitor.meter, 1)
        cell = step_from(visitor, cell, slide)
        if cell == NOWHERE or cell == source:
            break
        visitor.arrive(visitor.context, slid(source, cell, slide, steps))
        if may_be_covered and visitor.is_covered(visitor.context, source, cell, slide):
            break
    return 0


cdef inline int visit_rides(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(visitor.graph.layout.ride_count):
        visit_line(visitor, cell, visitor.graph.layout.rides + i, True)
    return 0


cdef inline int visit_skid(
    const Visitor* visitor, Py_ssize_t source, const Step* skid
) except -1 nogil:
    cdef Py_ssize_t cell = step_from(visitor, source, skid), ahead, steps
    for steps in range(1, MOST_AREA):
        spend(visitor.meter, 1)
        if cell == NOWHERE or cell == source:  # A skid that would never stop is no move.
            break
        ahead = step_from(visitor, cell, skid)
        if ahead == NOWHERE:
            return visitor.arrive(visitor.context, slid(source, cell, skid, steps))
        if visitor.is_covered(visitor.context, source, cell, skid):
            break
        cell = ahead
    return 0


cdef inline int visit_reversed_skid(
    const Visitor* visitor, Py_ssize_t source, const Step* skid
) except -1 nogil:
    """If a skid can end on this cell, it does so from every cell of the line that leads to it."""
    cdef Py_ssize_t beyond = shifted(visitor.graph, source, &skid.offset, skid.by, -1)
    if is_empty(visitor.bytes[beyond]) and step_from(visitor, beyond, skid) != NOWHERE:
        return spend(visitor.meter, 1)
    return visit_line(visitor, source, skid, False)


cdef inline int visit_skids(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    cdef const Layout* layout = &visitor.graph.layout
    cdef Py_ssize_t i
    for i in range(layout.skid_count):
        if layout.reverse:
            visit_reversed_skid(visitor, cell, layout.skids + i)
        else:
            visit_skid(visitor, cell, layout.skids + i)
    return 0


cdef inline int visit_all(const Visitor* visitor, Py_ssize_t cell) except -1 nogil:
    visit_leaps(visitor, cell)
    visit_links(visitor, cell)
    visit_rides(visitor, cell)
    return visit_skids(visitor, cell)
