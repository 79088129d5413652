# Lays the lattice out as levels.h describes, and searches it until that stops paying.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from core.basics cimport EMPTY, UNREACHABLE, count_bits, parts
from core.interrupts cimport LONGEST_RUN, fill, spend
from core.memory cimport Block, reserve
from graph.layout cimport Layout, Probe, Step, Triple, coordinates_of, to_grid
from search.query cimport MAP, Query, last_level
from search.state cimport Search

cdef extern from "kernels/lattice/levels.h" nogil:
    enum:
        STRIP_ROWS
        MOST_CODE_BITS
        WIDEST_NARROW_STRIP

    ctypedef struct LatticeBits:
        Py_ssize_t rows, cols, width, size, col_step, start_row, start_col
        bint has_diagonals
        int32_t level, last_level
        uint16_t* empty
        uint16_t* unseen
        uint16_t* doors
        uint16_t* fronts[2]
        uint16_t* codes

    ctypedef struct StripProbes:
        const LatticeBits* lattice
        const uint8_t* bytes[2]
        uint8_t kinds[2]
        Py_ssize_t row_step, rows
        uint16_t* words

    ctypedef struct StripOfMap:
        const LatticeBits* lattice
        Py_ssize_t strip
        int32_t* out
        Py_ssize_t row_step
        int blank

    int door_for(int down, int across)
    int probe_strip(StripProbes* job)
    bint spread_levels(LatticeBits* lattice)
    int write_strip(StripOfMap* job)

cdef enum:
    WIDEST_LATTICE_STRIDE = 8
    VECTOR_WORDS = 16
    FREE_LEVELS = 128  # These take about as long as loading the lattice does.
    WORDS_A_CELL = 64  # A pass over so many takes as long as the plain search does over one cell.


cdef inline Py_ssize_t in_whole_vectors(Py_ssize_t words) noexcept nogil:
    return parts(words, VECTOR_WORDS) * VECTOR_WORDS


cdef inline int lay_out_lattice(
    LatticeBits* lattice, Block* memory, Search* search, Triple first
) except -1 nogil:
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t i
    lattice.rows = parts(layout.rows - first.rows, layout.row_stride)
    lattice.cols = parts(layout.cols - first.cols, layout.col_stride)
    lattice.width, lattice.col_step = lattice.cols + 1, layout.col_stride
    if lattice.width > WIDEST_NARROW_STRIP:
        lattice.width = in_whole_vectors(lattice.width)
    lattice.size = in_whole_vectors(parts(lattice.rows, STRIP_ROWS) * lattice.width)
    lattice.level, lattice.has_diagonals = 0, False
    for i in range(layout.leap_count):
        lattice.has_diagonals |= layout.leaps[i].offset.rows and layout.leaps[i].offset.cols
    cdef Py_ssize_t size = lattice.size, gap = in_whole_vectors(lattice.width + 1)
    cdef Py_ssize_t cleared = (12 if lattice.has_diagonals else 8) * size + 3 * gap
    # The map is written from whole vectors, and the arrays are aligned for them.
    cdef size_t words = cleared + MOST_CODE_BITS * size + 2 * VECTOR_WORDS
    cdef uint16_t* base = <uint16_t*>reserve(memory, 2 * words)
    base += -<size_t>base % (2 * VECTOR_WORDS) // 2
    lattice.fronts[0], lattice.fronts[1] = base + gap, base + 2 * gap + size
    lattice.empty = lattice.fronts[1] + size + gap
    lattice.unseen = lattice.empty + size
    lattice.doors, lattice.codes = lattice.unseen + size, base + cleared
    return fill(&search.meter, base, 0, 2 * cleared)


cdef inline int mark_landings(
    const LatticeBits* lattice, Search* search, uint16_t* words, Py_ssize_t first, const Probe* pair
) except -1 nogil:
    """Write the cells for which a pair of probes holds, made from `first` for the first cell."""
    cdef StripProbes job
    cdef Py_ssize_t strip, i
    job.lattice, job.row_step = lattice, search.graph.layout.row_stride * search.graph.layout.width
    for strip in range(parts(lattice.rows, STRIP_ROWS)):
        for i in range(2):
            job.bytes[i] = search.bytes + first + strip * STRIP_ROWS * job.row_step + pair[i].by
            job.kinds[i] = pair[i].kind
        job.rows = min(lattice.rows - strip * STRIP_ROWS, <Py_ssize_t>STRIP_ROWS)
        job.words = words + strip * lattice.width
        probe_strip(&job)
        spend(&search.meter, job.rows * lattice.cols)
    return 0


cdef inline int door_of(const Step* leap) noexcept nogil:
    cdef Triple offset = leap.offset
    return door_for((offset.rows > 0) - (offset.rows < 0), (offset.cols > 0) - (offset.cols < 0))


cdef inline int load_lattice(const LatticeBits* lattice, Search* search, Triple at) except -1 nogil:
    cdef const Layout* layout = &search.graph.layout
    cdef Py_ssize_t first = layout.origin + at.rows * layout.width + at.cols, i
    cdef const Step* leap
    cdef uint16_t* doors
    cdef Probe is_empty[2]
    is_empty[0] = is_empty[1] = Probe(0, EMPTY, Triple(0, 0, 0))
    mark_landings(lattice, search, lattice.empty, first, is_empty)
    memcpy(lattice.unseen, lattice.empty, 2 * lattice.size)
    for i in range(layout.leap_count):
        leap = layout.leaps + i
        doors = lattice.doors + door_of(leap) * lattice.size
        if leap.probe_count:
            mark_landings(lattice, search, doors, first - leap.by, leap.probes)
        else:
            memset(doors, 0xFF, 2 * lattice.size)
    return 0


cdef inline Py_ssize_t count_unseen(const LatticeBits* lattice) noexcept nogil:
    cdef Py_ssize_t unseen = 0, i
    cdef uint64_t words
    for i in range(0, lattice.size, 4):
        memcpy(&words, lattice.unseen + i, 8)
        unseen += count_bits(words)
    return unseen


cdef inline int spread(LatticeBits* lattice, Search* search, Query* query) except -1 nogil:
    """Returns False if the levels are too narrow to pay, or too many to hold."""
    cdef Py_ssize_t empty = 1 + count_unseen(lattice), passes
    while lattice.level < last_level(query):
        passes = min(<Py_ssize_t>FREE_LEVELS, 1 + 16 * LONGEST_RUN // lattice.size)
        lattice.last_level = <int32_t>min(lattice.level + passes, last_level(query))
        if lattice.last_level >> MOST_CODE_BITS:
            return False
        spend(&search.meter, passes * lattice.size // VECTOR_WORDS)
        if not spread_levels(lattice):
            break
        passes = lattice.level - FREE_LEVELS // 2
        if passes * lattice.size > WORDS_A_CELL * (empty - count_unseen(lattice)):
            if not query.must_answer:
                return False
    query.furthest = lattice.level
    if query.out == NULL:
        query.reached = empty - count_unseen(lattice)
    return True


cdef inline int search_lattice(Block* memory, Search* search, Query* query) except -1 nogil:
    """Search a marked grid from one start. Returns False if it gave up."""
    cdef const Layout* layout = query.layout
    cdef Triple start = coordinates_of(layout, to_grid(layout, query.starts[0]))
    cdef Triple first = Triple(0, start.rows % layout.row_stride, start.cols % layout.col_stride)
    cdef size_t row = start.rows // layout.row_stride, col = start.cols // layout.col_stride
    cdef LatticeBits lattice
    cdef StripOfMap job
    cdef Py_ssize_t strip
    lay_out_lattice(&lattice, memory, search, first)
    load_lattice(&lattice, search, first)
    lattice.start_row, lattice.start_col = row, col
    lattice.fronts[0][row // STRIP_ROWS * lattice.width + col] = 1 << (row % STRIP_ROWS)
    lattice.unseen[row // STRIP_ROWS * lattice.width + col] ^= 1 << (row % STRIP_ROWS)
    if not spread(&lattice, search, query):
        return False
    if query.out == NULL:
        return True
    job.lattice, job.row_step = &lattice, layout.row_stride * layout.cols
    job.blank = UNREACHABLE if query.want == MAP else 0
    for strip in range(parts(lattice.rows, STRIP_ROWS)):
        job.strip = strip
        job.out = query.out + first.rows * layout.cols + first.cols
        job.out += strip * STRIP_ROWS * job.row_step
        write_strip(&job)
        spend(&search.meter, STRIP_ROWS * lattice.cols)
    query.out[query.starts[0]] = 0
    return True
