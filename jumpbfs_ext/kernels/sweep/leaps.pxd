# Which rules the sweep can make, and their leaps as the two views of a square see them.

from libc.stdint cimport int16_t

from core.basics cimport EMPTY
from graph.features cimport BOTTLENECK, COSTS, GATES
from graph.graph cimport Graph
from graph.layout cimport NO_GATE, Layout, Step, Triple, count_leaps
from kernels.sweep.squares cimport (
    BAND_SIZE, LONGEST_SWEPT_LEAP, MOST_SWEPT_LEAPS, SQUARE_AREA, SQUARE_SIDE, SQUARE_SIZE,
    UNSWEPT, SweptLeap, View, Visit,
)

cdef enum:
    STRAIGHT_LEAPS = 4  # They sort first.
    # The transposed totals, the cells' costs in each view, and the costs of each leap in each.
    SCRATCH_SQUARES = 3 + 2 * MOST_SWEPT_LEAPS - STRAIGHT_LEAPS


cdef inline bint lies_under(Triple cell, Triple leap) noexcept nogil:
    """Whether a cell is in the box round a leap, and so in any square that holds both its ends."""
    return 0 <= cell.rows * leap.rows <= leap.rows ** 2 and (
        0 <= cell.cols * leap.cols <= leap.cols ** 2
    )


cdef inline bint can_sweep(const Layout* layout) noexcept nogil:
    """It takes the four steps, and slanted leaps that look at two cells under them, or at none."""
    cdef const Step* leap
    cdef Py_ssize_t i, j
    for i in range(layout.leap_count):
        leap = layout.leaps + i
        if i < STRAIGHT_LEAPS:
            if leap.length != 1 or leap.probe_count:
                return False
        elif not leap.offset.rows * leap.offset.cols or leap.probe_count > 2:
            return False
        if leap.crossing_count not in (0, 2):
            return False
        if count_leaps(layout, leap.offset.rows, leap.offset.cols) > 1:
            return False
        for j in range(leap.probe_count):
            if leap.probes[j].kind != EMPTY or not lies_under(leap.probes[j].offset, leap.offset):
                return False
    return STRAIGHT_LEAPS <= layout.leap_count <= MOST_SWEPT_LEAPS and (
        max(layout.padding.rows, layout.padding.cols) <= LONGEST_SWEPT_LEAP
    )


cdef inline int from_landing(Triple cell, Triple leap, bint is_transposed) noexcept nogil:
    cdef int rows = <int>(cell.rows - leap.rows), cols = <int>(cell.cols - leap.cols)
    return cols * SQUARE_SIDE + rows if is_transposed else rows * SQUARE_SIDE + cols


cdef inline SweptLeap* add_leap(
    View* view, const Graph* graph, const Step* step, bint is_transposed
) noexcept nogil:
    cdef int rows = <int>(step.offset.cols if is_transposed else step.offset.rows), i
    cdef SweptLeap* leap = &view.leaps[rows < 0][view.leap_counts[rows < 0]]
    view.leap_counts[rows < 0] += 1
    leap.rows, leap.cols = rows, <int>(step.offset.rows if is_transposed else step.offset.cols)
    leap.cost, leap.end_share = step.cost, step.end_share
    leap.has_probes, leap.has_crossings = step.probe_count != 0, step.crossing_count != 0
    leap.own_costs, leap.gates, leap.gate_bit = step.costs, NULL, step.gate_bit
    leap.to_beginning = 0 if graph.layout.reverse else -step.by
    if graph.features & GATES and (step.gate_plane or step.gate_bit != 1 << NO_GATE):
        leap.gates = graph.flags + step.gate_plane
    for i in range(step.probe_count):
        leap.probes[i] = from_landing(step.probes[i].offset, step.offset, is_transposed)
    for i in range(step.crossing_count):
        leap.crossings[i] = from_landing(step.crossings[i].offset, step.offset, is_transposed)
        leap.shares[i] = step.crossings[i].share
    return leap


cdef inline void plan_visits(
    Visit* visit, const Graph* graph, int features, char* scratch, Py_ssize_t item_size
) noexcept nogil:
    """`scratch` has SCRATCH_SQUARES. Without costs, every move costs 1."""
    cdef const Layout* layout = &graph.layout
    cdef double even_weight = graph.pricing.even_weight if features & COSTS else 1
    cdef Py_ssize_t side, to_source, i
    cdef SweptLeap* leap
    cdef View* view
    visit.is_slanted = layout.leap_count > STRAIGHT_LEAPS
    visit.is_bottleneck, visit.reverse = features & BOTTLENECK != 0, layout.reverse
    visit.pays_mean, visit.stride = graph.pricing.pays_mean, layout.width
    visit.weights, visit.small_weights = graph.pricing.weights, graph.pricing.small_weights
    visit.columns, visit.views[1].totals = graph.pricing.columns, scratch
    for side in range(2):
        view = &visit.views[side]
        view.weights = scratch = scratch + SQUARE_SIZE * item_size
        view.leap_counts[0] = view.leap_counts[1] = 0
        if item_size == sizeof(double):
            for i in range(-BAND_SIZE, SQUARE_AREA + BAND_SIZE):
                (<double*>view.weights)[i] = even_weight
        else:
            for i in range(-BAND_SIZE, SQUARE_AREA + BAND_SIZE):
                (<int16_t*>view.weights)[i] = <int16_t>min(even_weight, <double>UNSWEPT)
        for i in range(layout.leap_count):
            if layout.leaps[i].offset.cols if side else layout.leaps[i].offset.rows:
                leap = add_leap(view, graph, layout.leaps + i, side)
                leap.needs_pricing = features & COSTS and (
                    leap.has_probes or leap.cost != 1 or visit.pays_mean
                    or leap.own_costs != NULL or leap.gates != NULL
                )
                leap.costs = view.weights
                if leap.needs_pricing:
                    leap.costs = scratch = scratch + SQUARE_SIZE * item_size
                elif visit.reverse:  # It pays for the cell that the search leaves.
                    to_source = -leap.rows * SQUARE_SIDE - leap.cols
                    leap.costs = <char*>view.weights + to_source * item_size
