# The kernel for lattices: the same search, with patches in the ring instead of cells.
#
# A visit pulls in the last level's cells from the patch and its neighbours. A front that is left
# over from an earlier level does no harm, since all that it leads to has been seen.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from core.basics cimport UNREACHABLE, own_words, rarely
from core.bits cimport count_bits
from core.interrupts cimport Meter, spend
from core.memory cimport Block, reserve_zeroed
from core.ring cimport Pushes, Ring, begin_pushes, clear, commit, pop_run, push_if, run_length
from kernels.lattice.ages cimport age_patch, write_patch
from kernels.lattice.patches cimport (
    SIDE, Patches, Patch, door_count, door_for, lay_out_lattice, load_lattice, patch_at,
)
from search.query cimport Query, has_found_goal, last_level
from search.state cimport Search

cdef enum:
    PATCH_CHUNK = 64  # the most patches taken from the queue at a time

cdef struct LatticeScratch:  # starts zeroed
    Ring ring
    Block patches
    Block goals

cdef struct Edges:  # the new cells of a patch
    uint16_t any_col
    uint16_t first_col
    uint16_t last_col


cdef inline uint16_t moved(const uint16_t* col, Py_ssize_t below, int down) noexcept nogil:
    if down > 0:
        return (col[0] << 1) | (col[-below] >> (SIDE - 1))
    return (col[0] >> 1) | (col[below] << (SIDE - 1)) if down else col[0]


cdef inline Edges pull(
    own_words found, own_words unseen, const uint16_t* doors, const uint16_t* front,
    Py_ssize_t below, bint has_diagonals,
) noexcept nogil:
    cdef uint16_t cells, any_col = 0
    cdef int col, down, across
    for col in range(SIDE):
        cells = 0
        for down in range(-1, 2):
            for across in range(-1, 2):
                if (down or across) and (has_diagonals or not (down and across)):
                    cells |= (
                        moved(front + col - across, below, down)
                        & doors[SIDE * door_for(down, across) + col]
                    )
        cells &= unseen[col]
        unseen[col] ^= cells
        found[col] = cells
        any_col |= cells
    return Edges(any_col, found[0], found[SIDE - 1])


cdef inline void wake(
    Pushes* pushes, uint8_t* queued, Py_ssize_t at, Py_ssize_t width, Edges edges,
    bint has_diagonals,
) noexcept nogil:
    """Queue a patch with new cells, and each neighbour that they touch."""
    cdef Py_ssize_t other
    cdef uint16_t cells
    cdef uint8_t touched
    cdef int down, across
    for across in range(-1, 2):
        cells = edges.first_col if across < 0 else edges.last_col if across else edges.any_col
        for down in range(-1, 2):
            if has_diagonals or not (down and across):
                touched = cells & 1 if down < 0 else cells >> (SIDE - 1) if down else cells != 0
                other = at + down * width + across
                push_if(pushes, other, touched > queued[other])
                queued[other] |= touched


cdef inline Pushes visit_patches(
    Pushes pushes, const Patches* lattice, const int32_t* patches, size_t count, int32_t level,
    bint has_diagonals,
) noexcept nogil:
    cdef Py_ssize_t now = (level & 1) * lattice.count, other = lattice.count - now, at
    cdef Py_ssize_t width = lattice.width, door_words = door_count(has_diagonals) * SIDE
    cdef const uint16_t* fronts = lattice.fronts + other * SIDE
    cdef const uint16_t* doors = lattice.doors
    cdef uint16_t* found = lattice.fronts + now * SIDE
    cdef Patch* all_patches = lattice.patches
    cdef uint8_t* queued = lattice.queued
    cdef Edges edges
    cdef size_t i
    for i in range(count):
        at = patches[i]
        queued[now + at] = False
        edges = pull(
            found + at * SIDE, all_patches[at].unseen, doors + at * door_words, fronts + at * SIDE,
            width * SIDE, has_diagonals,
        )
        wake(&pushes, queued + other, at, width, edges, has_diagonals)
    return pushes


cdef inline bint has_patch_goal(
    const Patches* lattice, const uint16_t* goals, const int32_t* patches, size_t count
) noexcept nogil:
    cdef uint16_t seen = 0
    cdef Py_ssize_t at, col
    cdef size_t i
    for i in range(count):
        at = patches[i]
        for col in range(SIDE):
            seen |= goals[at * SIDE + col] & ~lattice.patches[at].unseen[col]
    return seen != 0


cdef inline int walk_patches(
    LatticeScratch* scratch, Meter* meter, const Patches* lattice, Query* query
) except -1 nogil:
    cdef const uint16_t* goals = <uint16_t*>scratch.goals.data
    cdef Ring* ring = &scratch.ring
    cdef size_t level_end, count, i
    cdef const int32_t* patches
    cdef Pushes pushes
    cdef int32_t level = 0
    while ring.head != ring.tail and level < last_level(query) and not has_found_goal(query):
        level, level_end = level + 1, ring.tail
        while ring.head != level_end:
            count = run_length(ring, level_end, PATCH_CHUNK)
            spend(meter, count * SIDE)
            begin_pushes(ring, &pushes, 9 * count)
            patches = pop_run(ring, count)
            if query.out != NULL:
                for i in range(count):
                    age_patch(lattice, query, patches[i], level)
            if lattice.has_diagonals:
                pushes = visit_patches(pushes, lattice, patches, count, level, True)
            else:
                pushes = visit_patches(pushes, lattice, patches, count, level, False)
            if rarely(query.goal_count):
                if has_patch_goal(lattice, goals, patches, count):
                    query.goal_total = level
            commit(ring, pushes)
    query.furthest = level
    return 0


cdef inline int mark_patch_goals(
    LatticeScratch* scratch, Meter* meter, const Patches* lattice, const Query* query
) except -1 nogil:
    """Only goals that are on the lattice and unseen."""
    cdef size_t size = 2 * SIDE * lattice.count
    cdef uint16_t* goals = <uint16_t*>reserve_zeroed(&scratch.goals, size)
    cdef Py_ssize_t down = query.layout.row_stride, across = query.layout.col_stride
    cdef Py_ssize_t row, col, at, i
    for i in range(query.goal_count):
        row, col = query.goals[i] // query.layout.cols, query.goals[i] % query.layout.cols
        if row % down == lattice.first_row and col % across == lattice.first_col:
            row, col = row // down, col // across
            at, col = patch_at(lattice, row, col), col % SIDE
            goals[at * SIDE + col] |= (1 << (row % SIDE)) & lattice.patches[at].unseen[col]
        spend(meter, 8)
    return 0


cdef inline Py_ssize_t count_unseen(const Patches* lattice) noexcept nogil:
    cdef Py_ssize_t unseen = 0, at, col
    cdef uint64_t word
    for at in range(lattice.count):
        for col in range(0, SIDE, 4):
            memcpy(&word, lattice.patches[at].unseen + col, 8)
            unseen += count_bits(word)
    return unseen


cdef inline int search_lattice(
    LatticeScratch* scratch, Search* search, Query* query
) except -1 nogil:
    """Search again where the cell search gave up, which has dealt with level 0."""
    cdef Py_ssize_t row = query.starts[0] // query.layout.cols // query.layout.row_stride
    cdef Py_ssize_t col = query.starts[0] % query.layout.cols // query.layout.col_stride
    cdef Edges every_edge = Edges(0xFFFF, 0xFFFF, 0xFFFF)
    cdef Patches lattice
    cdef Pushes pushes
    lay_out_lattice(&lattice, &scratch.patches, &search.meter, query)
    load_lattice(&lattice, &search.meter, search.bytes, query.layout)
    query.reached = count_unseen(&lattice)
    cdef Py_ssize_t at = patch_at(&lattice, row, col)
    lattice.fronts[at * SIDE + col % SIDE] = 1 << (row % SIDE)
    lattice.patches[at].unseen[col % SIDE] ^= 1 << (row % SIDE)
    clear(&scratch.ring)
    begin_pushes(&scratch.ring, &pushes, 9)
    wake(&pushes, lattice.queued + lattice.count, at, lattice.width, every_edge, True)
    commit(&scratch.ring, pushes)
    if query.goal_count:
        mark_patch_goals(scratch, &search.meter, &lattice, query)
    query.goal_total = UNREACHABLE
    walk_patches(scratch, &search.meter, &lattice, query)
    query.reached -= count_unseen(&lattice)
    for at in range(lattice.count):
        if lattice.patches[at].last_level:
            write_patch(&lattice, query, at)
            spend(&search.meter, SIDE * SIDE)
    return 0
