# Components by joining *runs* of empty cells, and not the cells one by one.
#
#     . . # . . .      Where the rule steps along a row, these are runs 0 and 1,
#     . . . . # .      and 2 and 3. A step down joins 0 to 2, 1 to 2, and 1 to 3.
#
# The whole grid is one row of bits, so a leap is a shift, and its padding parts the runs. Under a
# rule with no step along a row, each empty cell is a run by itself.
#
# Invariant: the bits are followed by clear ones, for the longest leap and two words more.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport llabs

from core.basics cimport EMPTY, count_bits, lowest_bit, parts, rarely
from core.bit_rows cimport SURE_BITS, bits_from, pack_cells
from core.interrupts cimport fill, next_run, spend
from core.memory cimport Block, reserve
from graph.layout cimport Layout, Step, step_count, to_board
from kernels.components.union_find cimport join, plant
from search.state cimport Search

cdef enum:
    FILLED_AT_A_TIME = 8  # labels
    JOINS_AT_A_TIME = 512

cdef struct Runs:
    uint64_t* empty
    uint64_t* heads  # the first cell of each run
    int32_t* earlier  # for each word, the runs that begin before it
    Py_ssize_t words
    uint64_t are_long  # all bits set if a run may have several cells


cdef inline bint is_plain_join(const Layout* layout, Py_ssize_t by) noexcept nogil:
    """Whether a move with no probes joins empty cells this far apart. A ride does by one step."""
    cdef Py_ssize_t i
    for i in range(step_count(layout)):
        if llabs(layout.leaps[i].by) == llabs(by) and not layout.leaps[i].probe_count:
            return True
    return False


cdef inline bint is_redundant(const Layout* layout, const Step* leap) noexcept nogil:
    """Whether plain moves go the same way, through a cell that the leap needs to be empty."""
    cdef Py_ssize_t i, by
    for i in range(leap.probe_count):
        by = leap.probes[i].by
        if leap.probes[i].kind == EMPTY and is_plain_join(layout, by):
            if is_plain_join(layout, leap.by - by):
                return True
    return False


cdef inline Py_ssize_t find_runs(Runs* runs, Block* memory, Search* search) except -1 nogil:
    """Returns their number."""
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t words = parts(layout.size, 64), room = words + layout.origin // 64 + 3
    cdef Py_ssize_t count = 0, done = 0, end, i
    cdef uint64_t before = 0, empty
    runs.words, runs.are_long = words, -<uint64_t>is_plain_join(layout, 1)
    runs.empty = <uint64_t*>reserve(memory, 8 * room + 12 * words)
    runs.heads, runs.earlier = runs.empty + room, <int32_t*>(runs.empty + room + words)
    fill(&search.meter, runs.empty + words - 1, 0, 8 * (room - words + 1))
    pack_cells(&search.meter, <uint8_t*>runs.empty, search.bytes, layout.size)
    while done < words:
        end = next_run(&search.meter, done, words)
        for i in range(done, end):
            empty = runs.empty[i]
            runs.heads[i] = empty & ~(((empty << 1) | (before >> 63)) & runs.are_long)
            runs.earlier[i], before = <int32_t>count, empty
            count += count_bits(runs.heads[i])
        done = end
    return count


cdef inline int32_t run_at(const Runs* runs, size_t index) noexcept nogil:
    return runs.earlier[index >> 6] + count_bits(runs.heads[index >> 6] << (63 - (index & 63))) - 1


cdef inline int join_runs(
    Search* search, const Runs* given, int32_t* parents, size_t by
) except -1 nogil:
    """Join each cell to the one `by` further on. Two runs side by side need only one join."""
    cdef Runs runs = given[0]
    cdef const uint64_t* ahead = runs.empty + (by >> 6)
    cdef int32_t cells[JOINS_AT_A_TIME + 64]
    cdef int32_t ends[JOINS_AT_A_TIME + 64][2]
    cdef uint64_t pairs = 0, before, firsts
    cdef Py_ssize_t word, count = 0, i
    for word in range(runs.words):
        before = pairs
        pairs = runs.empty[word] & (
            (ahead[word] >> (by & 63)) | (ahead[word + 1] << 1 << (63 - (by & 63)))
        )
        firsts = pairs & ~(((pairs << 1) | (before >> 63)) & runs.are_long)
        while firsts:
            cells[count] = <int32_t>(64 * word + lowest_bit(firsts))
            count, firsts = count + 1, firsts & (firsts - 1)
        if count >= JOINS_AT_A_TIME or word == runs.words - 1:
            for i in range(count):  # In a loop of their own, no branch of a join holds these up.
                ends[i][0], ends[i][1] = run_at(&runs, cells[i]), run_at(&runs, cells[i] + by)
            for i in range(count):
                join(parents, ends[i][0], ends[i][1])
            spend(&search.meter, 4 * count)
            count = 0
    return spend(&search.meter, runs.words)


cdef inline Py_ssize_t end_of_run(const Runs* runs, Py_ssize_t index) noexcept nogil:
    cdef uint64_t blocked
    if not runs.are_long:
        return index + 1
    while True:
        blocked = ~bits_from(<uint8_t*>runs.empty, index) << (64 - SURE_BITS)
        if blocked:
            return index + lowest_bit(blocked) - (64 - SURE_BITS)
        index += SURE_BITS


cdef inline void write_run(
    int32_t* labels, Py_ssize_t length, int32_t label, Py_ssize_t room
) noexcept nogil:
    """It writes whole blocks, and then zeros over what was too much."""
    cdef int32_t* end = labels + length
    cdef Py_ssize_t i
    if rarely(length + FILLED_AT_A_TIME > room):
        for i in range(length):
            labels[i] = label
        return
    while labels < end:
        for i in range(FILLED_AT_A_TIME):
            labels[i] = label
        labels += FILLED_AT_A_TIME
    for i in range(FILLED_AT_A_TIME):
        end[i] = 0


cdef inline Py_ssize_t label_runs(
    Search* search, const Runs* given, int32_t* parents, int32_t* labels
) except -1 nogil:
    """A run's parent comes first, and its entry has become the group's label by then."""
    cdef Runs runs = given[0]
    cdef Layout layout = search.graph.layout
    cdef Py_ssize_t word, first, cell, length, cleared = 0, end
    cdef int32_t run = 0, count = 0, parent
    cdef uint64_t heads
    for word in range(runs.words):
        heads = runs.heads[word]
        while heads:
            first, heads = 64 * word + lowest_bit(heads), heads & (heads - 1)
            cell, length = to_board(layout.placing, first), end_of_run(&runs, first) - first
            if rarely(cell + length + FILLED_AT_A_TIME > cleared):  # a part that stays in the cache
                end = min(cell + length + 4096, layout.area)
                fill(&search.meter, labels + cleared, 0, 4 * (end - cleared))
                cleared = end
            parent = parents[run]
            count += parent == run
            parents[run] = count
            parents[run] = parents[parent]
            write_run(labels + cell, length, parents[run], layout.area - cell)
            run += 1
    fill(&search.meter, labels + cleared, 0, 4 * (layout.area - cleared))
    return count


cdef inline Py_ssize_t label_by_runs(
    Block* memory, Search* search, int32_t* parents, int32_t* labels
) except -1 nogil:
    """Returns the number of groups."""
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t i, j, by
    cdef Runs runs
    plant(&search.meter, parents, find_runs(&runs, memory, search))
    for i in range(step_count(layout)):
        by = llabs(layout.leaps[i].by)
        for j in range(i + 1):
            if llabs(layout.leaps[j].by) == by and not layout.leaps[j].probe_count:
                if j == i and by > 1:  # It is the first move that joins such cells.
                    join_runs(search, &runs, parents, by)
                break
    return label_runs(search, &runs, parents, labels)
