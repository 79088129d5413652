# What a move costs. The tracing and counting of routes ask `edge_cost`, and so does every kernel
# but the sweep, which has its twin for whole squares.
#
# Invariant: an array that is not NULL has an item for each index of the grid, and a step's
# `costs` has one at every multiple of `columns`. Only with costs of cells does a move pay a mean.

from libc.math cimport fma
from libc.stdint cimport uint8_t

from core.basics cimport LARGEST_EXACT, prefetch, rarely
from graph.layout cimport ON_SEAM, Crossing, Layout, Step, moved

cdef struct Pricing:  # Passed by value it stays in registers, where a byte store cannot change it.
    const double* weights  # the cells' costs
    const uint8_t* small_weights  # in place of those
    double even_weight  # in place of both, where all cells cost the same
    const double* move_costs  # the table that the steps' `costs` point into
    Py_ssize_t columns
    const uint8_t* seams  # the flags, if the board wraps
    const Layout* layout
    bint pays_mean
    bint reverse
    bint may_be_huge  # A kernel that gives way at such totals clears this, to save a test.


cdef inline double weight_at(Pricing pricing, Py_ssize_t index) noexcept nogil:
    if pricing.weights != NULL:
        return pricing.weights[index]
    return pricing.small_weights[index] if pricing.small_weights != NULL else pricing.even_weight


cdef inline double paid_between(
    Pricing pricing, const Step* move, Py_ssize_t source
) noexcept nogil:
    """The part of a mean that is for the cells between the ends. If inf, there is no move."""
    cdef bint is_on_seam = rarely(pricing.seams != NULL) and pricing.seams[source] & ON_SEAM
    cdef const Crossing* crossing
    cdef double paid = 0
    cdef Py_ssize_t i
    for i in range(move.crossing_count):
        crossing = move.crossings + i
        paid += crossing.share * weight_at(
            pricing,
            moved(pricing.layout, source, &crossing.offset, 1) if is_on_seam
            else source + crossing.by,
        )
    return paid


cdef inline double edge_cost(
    Pricing pricing, const Step* move, Py_ssize_t source, Py_ssize_t landing
) noexcept nogil:
    """The move's own cost where the mover begins it, times what it pays of the cells' costs.

    The search goes from `source` to `landing`. If it is reversed, the mover goes the other way.
    """
    cdef Py_ssize_t swap = (landing - source) * pricing.reverse
    cdef Py_ssize_t begin = source + swap, end = landing - swap
    cdef double own = move.cost if move.costs == NULL else move.costs[begin * pricing.columns]
    cdef double paid = weight_at(pricing, end)
    if pricing.pays_mean:
        paid = move.end_share * weight_at(pricing, begin) + move.end_share * paid
        if move.crossing_count:
            paid += paid_between(pricing, move, source)
    cdef double cost = own * paid
    if pricing.may_be_huge and cost == LARGEST_EXACT and fma(own, paid, -cost) > 0:
        return cost + 2  # A cost that is too large to be exact must not round to one that is.
    return cost


cdef inline void prefetch_cost(Pricing pricing, Py_ssize_t index) noexcept nogil:
    if pricing.weights != NULL:
        prefetch(pricing.weights + index)
    elif pricing.small_weights != NULL:
        prefetch(pricing.small_weights + index)


cdef inline void prefetch_move_costs(Pricing pricing, Py_ssize_t index) noexcept nogil:
    if pricing.move_costs != NULL:
        prefetch(pricing.move_costs + index * pricing.columns)
        prefetch(pricing.move_costs + (index + 1) * pricing.columns - 1)
