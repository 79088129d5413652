# What a move costs. Every kernel, and the tracing and counting of routes, asks `edge_cost`.
#
# Invariant: an array that is not NULL has an item for each index of the grid.

from libc.math cimport fma
from libc.stdint cimport uint8_t

from core.basics cimport LARGEST_EXACT, prefetch
from graph.layout cimport Step

cdef struct Pricing:  # Passed by value it stays in registers, where a byte store cannot change it.
    const double* weights  # the cells' costs
    const uint8_t* small_weights  # in place of those
    double even_weight  # in place of both, where all cells cost the same
    bint reverse
    bint may_be_huge  # A kernel that gives way at such totals clears this, to save a test.


cdef inline double weight_at(Pricing pricing, Py_ssize_t index) noexcept nogil:
    if pricing.weights != NULL:
        return pricing.weights[index]
    return pricing.small_weights[index] if pricing.small_weights != NULL else pricing.even_weight


cdef inline double edge_cost(
    Pricing pricing, const Step* move, Py_ssize_t source, Py_ssize_t landing
) noexcept nogil:
    """The move's own cost, times that of the cell that the mover lands on.

    The search goes from `source` to `landing`. If it is reversed, the mover goes the other way.
    """
    cdef double paid = weight_at(pricing, landing - (landing - source) * pricing.reverse)
    cdef double cost = move.cost * paid
    if pricing.may_be_huge and cost == LARGEST_EXACT and fma(move.cost, paid, -cost) > 0:
        return cost + 2  # A cost that is too large to be exact must not round to one that is.
    return cost


cdef inline void prefetch_cost(Pricing pricing, Py_ssize_t index) noexcept nogil:
    if pricing.weights != NULL:
        prefetch(pricing.weights + index)
    elif pricing.small_weights != NULL:
        prefetch(pricing.small_weights + index)
