# A jumpbfs._backends.graph.Graph in C, with one searcher's costs. That class explains the fields.
#
# Invariant: each array that is not NULL has an item for each index of the grid, `flags` in every
# plane that a step names. The link bounds rise, within the link arrays, whose targets are indices.

from libc.stdint cimport int32_t, uint8_t

from graph.layout cimport Layout, Triple
from graph.pricing cimport Pricing

cdef enum:
    MOST_HEURISTIC_PLANES = 8
    MOST_FEW_LINKS = 32

cdef struct Graph:
    Layout layout
    int features  # A query has these, and may have more.
    Pricing pricing
    const double* float_costs  # of the cells, even where the pricing does without; inf is a wall
    const uint8_t* flags
    const int32_t* link_bounds
    const int32_t* link_targets
    const double* link_costs
    double cheapest_move  # with what it pays
    double dearest_move
    double usual_cheapest_move  # Few moves cost less than this, or more than the next.
    double usual_dearest_move
    double tie  # This and the next are as in jumpbfs._rounding.
    double slack
    double heuristic_planes[MOST_HEURISTIC_PLANES][3]
    Py_ssize_t heuristic_plane_count
    Triple few_links[MOST_FEW_LINKS][2]
    Py_ssize_t few_link_count
