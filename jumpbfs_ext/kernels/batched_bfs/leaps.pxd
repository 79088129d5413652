# The innermost loop of the breadth-first search: every leap from a run of cells.
#
# It is compiled once for each style below, so that a rule pays only for the tests that it needs.

from libc.stdint cimport int32_t, uint8_t

from core.ring cimport Pushes, push_if
from graph.graph cimport Graph
from graph.grid cimport SEEN, land
from graph.layout cimport Probe, Step
from graph.neighbours cimport can_leap, pair_holds

# On a board with few walls, testing each landing with an `if` is quickest. Among many walls the
# processor mispredicts that test, so a version without a branch is used.
cdef struct Branching:
    char tag
cdef struct BranchFree:
    char tag
cdef struct Gated:  # with no probes, and no branch
    char tag
cdef struct TwoProbes:  # for every leap, and no gates
    char tag
cdef struct Probing:  # any probes and gates
    char tag

ctypedef fused Style:
    Branching
    BranchFree
    Gated
    TwoProbes
    Probing

cdef struct Four:  # leaps, so that the loop over them is unrolled
    char tag
cdef struct AnyNumber:
    char tag

ctypedef fused Count:
    Four
    AnyNumber

cdef struct Leaper:  # Passed by value it stays in registers, where a byte store cannot change it.
    const Graph* graph
    uint8_t* bytes
    const uint8_t* flags
    const Step* leaps
    const Probe* probes
    Py_ssize_t count


cdef inline void leap_from(
    Style* _style, Count* _count, Leaper leaper, Pushes* pushes, Py_ssize_t cell
) noexcept nogil:
    cdef uint8_t* bytes = leaper.bytes
    cdef const Step* leap
    cdef Py_ssize_t i, landing
    cdef bint is_allowed
    for i in range(4 if Count is Four else leaper.count):
        leap = leaper.leaps + i
        landing = cell + leap.by
        if Style is BranchFree:
            land(pushes, bytes, landing)
        elif Style is Gated:
            # Behind a shut gate, the cell lands on itself instead. That has been seen already.
            is_allowed = (leaper.flags[leap.gate_by + cell] & leap.gate_bit) != 0
            land(pushes, bytes, cell + (leap.by & -<Py_ssize_t>is_allowed))
        elif bytes[landing] == 0:
            if Style is Branching:
                is_allowed = True
            elif Style is TwoProbes:
                is_allowed = pair_holds(bytes + cell, leaper.probes + 2 * i)
            else:
                is_allowed = can_leap(leaper.graph, bytes, cell, leap)
            if is_allowed:
                push_if(pushes, landing, 1)
                bytes[landing] = SEEN


cdef inline Pushes leap_from_all(
    Style* style, Count* count, Leaper leaper, Pushes pushes, const int32_t* cells, size_t length
) noexcept nogil:
    cdef size_t i
    for i in range(length):
        leap_from(style, count, leaper, &pushes, cells[i])
    return pushes
