# The cells that a rule like hop2 can reach, as bits, with its conditions worked out beforehand.
#
# Each leap of such a rule goes to a neighbour on a lattice. A patch is 16x16 lattice cells: a word
# for each column, and a bit for each row. Its gates say, for each direction, which of its cells
# may be entered that way. The loops over a patch's words, and over a grid row, vectorise.
#
# Invariant: a frame of patches surrounds the board's, and counts as queued for ever, so that only
# patches with eight neighbours are visited. No bit beyond the board's edge is ever unseen. Probes
# made from a landing stay within the grid's padding (`is_gated`) and its slack.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

cdef enum:
    SIDE = 16
    AGE_BITS = 6
    WIDEST_LATTICE_STRIDE = 8
    GATES_RUN = 256  # lattice columns at a time
    GATES_RUN_BYTES = GATES_RUN * WIDEST_LATTICE_STRIDE

cdef struct Patch:
    uint16_t unseen[SIDE]
    uint16_t ages[AGE_BITS][SIDE]  # lattice_ages.pxi explains these three
    int32_t last_level
    int32_t code

cdef struct Lattice:
    Py_ssize_t first_row  # of the board
    Py_ssize_t first_col
    Py_ssize_t rows
    Py_ssize_t cols
    Py_ssize_t width  # in patches, with one of the frame
    Py_ssize_t count
    Patch* patches
    uint16_t* gates  # for each patch and direction
    uint16_t* fronts  # the cells last found in each patch: at even levels, then at odd ones
    uint8_t* queued  # for each patch, likewise

cdef struct Band:  # the part of the grid under some patches in a row
    const uint8_t* bytes
    Py_ssize_t row_step
    Py_ssize_t col_step
    Py_ssize_t rows
    Py_ssize_t cols


cdef inline Py_ssize_t patch_at(const Lattice* lattice, size_t row, size_t col) noexcept nogil:
    return (row // SIDE + 1) * lattice.width + col // SIDE + 1


cdef inline int gate_count(bint has_diagonals) noexcept nogil:
    return 8 if has_diagonals else 4


cdef inline int gate_for(int down, int across) noexcept nogil:
    """The four straight directions come first."""
    if down and across:
        return 4 + 2 * (down > 0) + (across > 0)
    return 2 * (down != 0) + (down + across > 0)


cdef int lay_out_lattice(Lattice* lattice, Scratch* scratch, const Query* query) except -1 nogil:
    cdef const Table* table = query.table
    lattice.first_row = query.starts[0] // query.cols % table.row_stride
    lattice.first_col = query.starts[0] % query.cols % table.col_stride
    lattice.rows = (query.rows - 1 - lattice.first_row) // table.row_stride + 1
    lattice.cols = (query.cols - 1 - lattice.first_col) // table.col_stride + 1
    lattice.width = parts(lattice.cols, SIDE) + 1
    lattice.count = (parts(lattice.rows, SIDE) + 2) * lattice.width + 1
    cdef size_t count = lattice.count, gate_words = gate_count(table.has_diagonals) * SIDE
    cdef size_t size = count * (sizeof(Patch) + 2 * (gate_words + 2 * SIDE) + 2)
    lattice.patches = <Patch*>reserve(&scratch.lattice, size)
    lattice.gates = <uint16_t*>(lattice.patches + count)
    lattice.fronts = lattice.gates + count * gate_words
    lattice.queued = <uint8_t*>(lattice.fronts + 2 * count * SIDE)
    fill(&scratch.meter, lattice.patches, 0, size)
    memset(lattice.queued, True, count)
    cdef Py_ssize_t row
    for row in range(1, parts(lattice.rows, SIDE) + 1):
        memset(lattice.queued + row * lattice.width + 1, False, lattice.width - 1)
    memcpy(lattice.queued + count, lattice.queued, count)
    return 0


cdef inline void probe_row(
    own_bytes holds, uint8_t bit, const uint8_t* bytes, Py_ssize_t count, Step one, Step other
) noexcept nogil:
    """Clear `bit` where either probe fails."""
    cdef uint8_t kept = ~bit, kind = <uint8_t>one.value, other_kind = <uint8_t>other.value
    cdef uint8_t mismatch
    cdef Py_ssize_t i
    for i in range(count):
        mismatch = (bytes[one.by + i] ^ kind | bytes[other.by + i] ^ other_kind) & KIND
        holds[i] &= kept | <uint8_t>-(mismatch == 0)


cdef void mark_landings(
    uint16_t* words, Py_ssize_t patch_step, Band band, Step leap
) noexcept nogil:
    """Set the bits of the cells that `leap` could land on, were they empty."""
    cdef uint8_t holds[2][GATES_RUN_BYTES]  # for the upper and the lower rows of each grid column
    cdef Py_ssize_t count = parts((band.cols - 1) * band.col_step + 1, GRID_SLACK) * GRID_SLACK
    cdef Py_ssize_t row, patch, col, i
    memset(holds[0], (1 << min(band.rows, 8)) - 1, count)
    memset(holds[1], (1 << max(band.rows - 8, 0)) - 1, count)
    for row in range(band.rows):
        for i in range(0, leap.value, 2):
            probe_row(
                holds[row >> 3], 1 << (row & 7), band.bytes + row * band.row_step - leap.by, count,
                leap.probes[i], leap.probes[i + 1],
            )
    for patch in range(parts(band.cols, SIDE)):
        for col in range(min(band.cols - patch * SIDE, <Py_ssize_t>SIDE)):
            i = (patch * SIDE + col) * band.col_step
            words[patch * patch_step + col] |= holds[0][i] | holds[1][i] << 8


cdef int load_lattice(
    const Lattice* lattice, Meter* meter, const Grid* grid, const Table* table
) except -1 nogil:
    cdef Py_ssize_t gate_words = gate_count(table.has_diagonals) * SIDE
    cdef Py_ssize_t down, across, row, col, patch, leap
    cdef Step is_empty[2]
    cdef Band band = Band(NULL, table.row_stride * grid.width, table.col_stride, 0, 0)
    cdef const uint8_t* first = (
        grid.bytes + grid.origin + lattice.first_row * grid.width + lattice.first_col
    )
    cdef uint16_t* gates
    is_empty[0] = is_empty[1] = Step(0, EMPTY, NULL)
    for down in range(parts(lattice.rows, SIDE)):
        for across in range(parts(lattice.cols, GATES_RUN)):
            row, col = down * SIDE, across * GATES_RUN
            band.bytes = first + row * band.row_step + col * band.col_step
            band.rows = min(lattice.rows - row, <Py_ssize_t>SIDE)
            band.cols = min(lattice.cols - col, <Py_ssize_t>GATES_RUN)
            patch = patch_at(lattice, row, col)
            mark_landings(
                lattice.patches[patch].unseen, sizeof(Patch) // 2, band, Step(0, 2, &is_empty[0])
            )
            for leap in range(table.leaps):
                gates = lattice.gates + patch * gate_words + SIDE * gate_for(
                    table.offsets[leap].down // table.row_stride,
                    table.offsets[leap].across // table.col_stride,
                )
                mark_landings(gates, gate_words, band, grid.steps[leap])
                spend(meter, band.rows * band.cols * (1 + grid.steps[leap].value))
    return 0
