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

from core.basics cimport EMPTY, count_bits_in_bytes, lowest_bit, parts
from core.bit_rows cimport pack_cells
from core.bits cimport in_each_byte
from core.interrupts cimport Meter, fill, next_run, spend
from core.memory cimport Block, reserve
from graph.features cimport ODD_MOVES, WRAP
from graph.graph cimport Graph
from graph.grid cimport is_empty
from graph.layout cimport ON_SEAM, Layout, Step, line_count, line_start, step_count
from graph.neighbours cimport Edge, Visitor, has_odd_moves, visit_all
from kernels.components.union_find cimport is_one_step_enough, join, plant
from search.state cimport Search

cdef extern from "kernels/components/runs.h" nogil:
    ctypedef struct RowOfRuns:
        const uint8_t* cells
        Py_ssize_t count
        const int32_t* label
        bint follows_empty
        bint are_long
        int32_t* out

    const uint8_t BIT_COUNTS[256]
    int write_runs_of_row(RowOfRuns* row)

cdef enum:
    JOINS_AT_A_TIME = 512

cdef struct Runs:
    uint64_t* empty
    uint64_t* heads  # the first cell of each run
    int32_t* earlier  # for each word of heads, the runs that begin before it
    uint64_t* nearer  # for each byte of heads, those that begin before it within its word
    Py_ssize_t words
    uint64_t are_long  # all bits set if a run may have several cells

cdef struct Forest:
    const Runs* runs
    int32_t* parents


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
    cdef uint64_t before = 0, empty, sums
    runs.words, runs.are_long = words, -<uint64_t>is_plain_join(layout, 1)
    runs.empty = <uint64_t*>reserve(memory, 8 * room + 20 * words)
    runs.heads, runs.nearer = runs.empty + room, runs.empty + room + words
    runs.earlier = <int32_t*>(runs.nearer + words)
    fill(&search.meter, runs.empty + words - 1, 0, 8 * (room - words + 1))
    pack_cells(&search.meter, <uint8_t*>runs.empty, search.bytes, layout.size)
    while done < words:
        end = next_run(&search.meter, done, words)
        for i in range(done, end):
            empty = runs.empty[i]
            runs.heads[i] = empty & ~(((empty << 1) | (before >> 63)) & runs.are_long)
            runs.earlier[i], before = <int32_t>count, empty
            sums = count_bits_in_bytes(runs.heads[i]) * in_each_byte(1)  # of each and those before
            runs.nearer[i], count = sums << 8, count + (sums >> 56)
        done = end
    return count


cdef inline int32_t run_at(const Runs* runs, size_t index) noexcept nogil:
    cdef uint8_t heads = (<uint8_t*>runs.heads)[index >> 3] << (~index & 7)
    return runs.earlier[index >> 6] + (<uint8_t*>runs.nearer)[index >> 3] + BIT_COUNTS[heads] - 1


cdef inline void join_listed(
    const Runs* runs, int32_t* parents, const int32_t* cells, Py_ssize_t count, size_t by
) noexcept nogil:
    """Most joins find the later run still a root, or the two joined already, and need no branch."""
    cdef int32_t merges[JOINS_AT_A_TIME + 64][2]
    cdef int32_t later, ours, theirs
    cdef Py_ssize_t merge_count = 0, i
    for i in range(count):
        later = run_at(runs, cells[i] + by)
        ours, theirs = parents[run_at(runs, cells[i])], parents[later]
        theirs ^= (theirs ^ ours) & -<int32_t>(theirs == later)
        parents[later] = theirs
        merges[merge_count][0], merges[merge_count][1] = ours, theirs
        merge_count += ours != theirs
    for i in range(merge_count):
        join(parents, merges[i][0], merges[i][1])


cdef inline int join_runs(
    Search* search, const Runs* given, int32_t* parents, size_t by
) except -1 nogil:
    """Join each cell to the one `by` further on. Two runs side by side need only one join."""
    cdef Runs runs = given[0]
    cdef const uint64_t* ahead = runs.empty + (by >> 6)
    cdef int32_t cells[JOINS_AT_A_TIME + 64]
    cdef uint64_t pairs = 0, before, firsts
    cdef Py_ssize_t word, count = 0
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
            join_listed(&runs, parents, cells, count, by)
            spend(&search.meter, 4 * count)
            count = 0
    return spend(&search.meter, runs.words)


cdef inline int join_runs_at_ends(void* context, Edge edge) except -1 nogil:
    cdef const Forest* forest = <Forest*>context
    join(forest.parents, run_at(forest.runs, edge.source), run_at(forest.runs, edge.landing))
    return 0


cdef inline int join_odd_moves(Search* search, Forest forest) except -1 nogil:
    """Add the links, and the moves across seams. Most stretches of the grid have none."""
    cdef const Graph* graph = &search.graph
    cdef Visitor visitor = Visitor(
        graph, search.bytes, &search.meter, &forest, join_runs_at_ends, is_one_step_enough
    )
    cdef const int32_t* bounds = graph.link_bounds
    cdef Py_ssize_t stretch, first, end, index
    cdef uint8_t flags
    for stretch in range(parts(graph.layout.size, 64)):
        first, end, flags = 64 * stretch, min(64 * stretch + 64, graph.layout.size), 0
        if graph.features & WRAP:
            for index in range(first, end):
                flags |= graph.flags[index]
        if flags & ON_SEAM or (bounds != NULL and bounds[first] < bounds[end]):
            for index in range(first, end):
                if has_odd_moves(graph, index) and is_empty(search.bytes[index]):
                    visit_all(&visitor, index)
        spend(&search.meter, 4)
    return 0


cdef inline Py_ssize_t number_runs(Meter* meter, int32_t* parents, Py_ssize_t runs) except -1 nogil:
    """A run's parent comes first, and its entry has become the group's label by then."""
    cdef Py_ssize_t done = 0, end, run
    cdef int32_t count = 0, parent
    while done < runs:
        end = next_run(meter, done, runs)
        for run in range(done, end):
            parent = parents[run]
            count += parent == run
            parents[run] = count
            parents[run] = parents[parent]
        done = end
    return count


cdef inline int write_runs(
    Search* search, bint are_long, const int32_t* labels, int32_t* out
) except -1 nogil:
    cdef const Layout* layout = &search.graph.layout
    cdef RowOfRuns row = RowOfRuns(NULL, 0, labels - 1, False, are_long, out)
    cdef Py_ssize_t line, done
    for line in range(line_count(layout)):
        done = 0
        while done < layout.cols:
            row.cells = search.bytes + line_start(layout, line) + done
            row.count = next_run(&search.meter, done, layout.cols) - done
            row.follows_empty = are_long and is_empty((row.cells - 1)[0])
            write_runs_of_row(&row)
            row.out, done = row.out + row.count, done + row.count
    return 0


cdef inline Py_ssize_t label_by_runs(
    Block* bits, Block* forest, Search* search, int32_t* labels
) except -1 nogil:
    """Returns the number of groups."""
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t i, j, by
    cdef Runs runs
    cdef Py_ssize_t count = find_runs(&runs, bits, search)
    cdef int32_t* parents = <int32_t*>reserve(forest, 4 * (count + 9)) + 1  # runs.h reads beyond.
    plant(&search.meter, parents, count)
    for i in range(step_count(layout)):
        by = llabs(layout.leaps[i].by)
        for j in range(i + 1):
            if llabs(layout.leaps[j].by) == by and not layout.leaps[j].probe_count:
                if j == i and by > 1:  # It is the first move that joins such cells.
                    join_runs(search, &runs, parents, by)
                break
    if search.graph.features & ODD_MOVES:
        join_odd_moves(search, Forest(&runs, parents))
    count = number_runs(&search.meter, parents, count)
    write_runs(search, runs.are_long != 0, parents, labels)
    return count
