# A jumpbfs._backends.graph.Graph in C. That class explains the fields.
#
# Invariant: each array that is not NULL has an item for each index of the grid, `flags` in every
# plane that a step names. The link bounds rise, within the link arrays, whose targets are indices.

from libc.stdint cimport int32_t, uint8_t

from graph.layout cimport Layout, Triple
from graph.pricing cimport Pricing

cdef enum:
    ON_SEAM = 1 << 0  # in the first plane of flags
    NO_GATE = 1
    MOST_HEURISTIC_PLANES = 8
    MOST_FEW_LINKS = 8

cdef struct Graph:
    Layout layout
    Pricing pricing
    const uint8_t* flags
    const int32_t* link_bounds
    const int32_t* link_targets
    const double* link_costs
    bint has_gates
    bint wraps
    bint is_regular  # Every move is a leap that adds the same amount to any index.
    bint has_costs
    bint is_whole
    double cheapest_move  # with the weight of its landing
    double dearest_move
    double usual_cheapest_move
    double usual_dearest_move
    bint totals_rise  # No move is free, or so cheap that rounding could hide it.
    bint totals_are_exact  # None can reach 2^53, beyond which a float skips whole numbers.
    double tolerance
    double heuristic_planes[MOST_HEURISTIC_PLANES][3]
    Py_ssize_t heuristic_plane_count
    Triple few_links[MOST_FEW_LINKS][2]
    Py_ssize_t few_link_count


cdef inline bint has_weights(const Graph* graph) noexcept nogil:
    return graph.pricing.weights != NULL or graph.pricing.small_weights != NULL


cdef inline bint has_slides(const Graph* graph) noexcept nogil:
    return graph.layout.ride_count or graph.layout.skid_count


cdef inline bint has_plain_leaps(const Graph* graph) noexcept nogil:
    """Whether every move is a regular leap that needs only its landing to be empty."""
    return graph.is_regular and not (graph.has_gates or graph.layout.probe_count)


cdef inline bint is_bare(const Graph* graph) noexcept nogil:
    """Whether the board is flat and carries nothing, and every move is a leap that costs one."""
    return graph.is_regular and not (graph.has_costs or graph.has_gates or graph.layout.layers > 1)
