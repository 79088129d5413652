# The cells that a rule like hop2 can reach, as bits, with its conditions worked out beforehand.
#
# Each leap of such a rule goes to a neighbour on a lattice. A patch is 16x16 lattice cells: a word
# for each column, and a bit for each row. Its doors say, for each direction, which of its cells
# may be entered that way. The loops over a patch's words, and over a grid row, vectorise.
#
#     S o o . o . .      S is on the lattice, as is every third cell from it.
#     1     1     1      Its `unseen` bits: all three cells are empty.
#     0     1     0      Its doors for "to the right": only the second has two pieces before it.
#
# Invariant: a frame of patches surrounds the board's, and counts as queued for ever, so that only
# patches with eight neighbours are visited. No bit beyond the board's edge is ever unseen. Probes
# made from a landing stay within the grid's padding (`fits` checks) and its slack.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from core.basics cimport EMPTY, own_bytes, parts
from core.interrupts cimport Meter, fill, spend
from core.memory cimport Block, reserve
from graph.grid cimport GRID_SLACK, KIND
from graph.layout cimport Layout, Probe, Step, Triple
from search.query cimport Query

cdef enum:
    SIDE = 16
    AGE_BITS = 6
    WIDEST_LATTICE_STRIDE = 8
    DOORS_RUN = 256  # lattice columns at a time
    DOORS_RUN_BYTES = DOORS_RUN * WIDEST_LATTICE_STRIDE

cdef struct Patch:
    uint16_t unseen[SIDE]
    uint16_t ages[AGE_BITS][SIDE]  # ages.pxd explains these three
    int32_t last_level
    int32_t code

cdef struct Patches:
    Py_ssize_t first_row  # of the board
    Py_ssize_t first_col
    Py_ssize_t rows
    Py_ssize_t cols
    Py_ssize_t width  # in patches, with one of the frame
    Py_ssize_t count
    bint has_diagonals
    Patch* patches
    uint16_t* doors  # for each patch and direction
    uint16_t* fronts  # the cells last found in each patch: at even levels, then at odd ones
    uint8_t* queued  # for each patch, likewise

cdef struct Band:  # the part of the grid under some patches in a row
    const uint8_t* bytes
    Py_ssize_t row_step
    Py_ssize_t col_step
    Py_ssize_t rows
    Py_ssize_t cols


cdef inline Py_ssize_t patch_at(const Patches* lattice, size_t row, size_t col) noexcept nogil:
    return (row // SIDE + 1) * lattice.width + col // SIDE + 1


cdef inline int door_count(bint has_diagonals) noexcept nogil:
    return 8 if has_diagonals else 4


cdef inline int door_for(int down, int across) noexcept nogil:
    """The four straight directions come first."""
    if down and across:
        return 4 + 2 * (down > 0) + (across > 0)
    return 2 * (down != 0) + (down + across > 0)


cdef inline int lay_out_lattice(
    Patches* lattice, Block* memory, Meter* meter, const Query* query
) except -1 nogil:
    cdef const Layout* layout = query.layout
    cdef Py_ssize_t leap, row
    lattice.first_row = query.starts[0] // layout.cols % layout.row_stride
    lattice.first_col = query.starts[0] % layout.cols % layout.col_stride
    lattice.rows = (layout.rows - 1 - lattice.first_row) // layout.row_stride + 1
    lattice.cols = (layout.cols - 1 - lattice.first_col) // layout.col_stride + 1
    lattice.has_diagonals = False
    for leap in range(layout.leap_count):
        if layout.leaps[leap].offset.rows and layout.leaps[leap].offset.cols:
            lattice.has_diagonals = True
    lattice.width = parts(lattice.cols, SIDE) + 1
    lattice.count = (parts(lattice.rows, SIDE) + 2) * lattice.width + 1
    cdef size_t count = lattice.count, door_words = door_count(lattice.has_diagonals) * SIDE
    cdef size_t size = count * (sizeof(Patch) + 2 * (door_words + 2 * SIDE) + 2)
    lattice.patches = <Patch*>reserve(memory, size)
    lattice.doors = <uint16_t*>(lattice.patches + count)
    lattice.fronts = lattice.doors + count * door_words
    lattice.queued = <uint8_t*>(lattice.fronts + 2 * count * SIDE)
    fill(meter, lattice.patches, 0, size)
    memset(lattice.queued, True, count)
    for row in range(1, parts(lattice.rows, SIDE) + 1):
        memset(lattice.queued + row * lattice.width + 1, False, lattice.width - 1)
    memcpy(lattice.queued + count, lattice.queued, count)
    return 0


cdef inline void probe_row(
    own_bytes holds, uint8_t bit, const uint8_t* bytes, Py_ssize_t count, Probe one, Probe other
) noexcept nogil:
    """Clear `bit` where either probe fails."""
    cdef uint8_t kept = ~bit, kind = one.kind, other_kind = other.kind
    cdef uint8_t mismatch
    cdef Py_ssize_t i
    for i in range(count):
        mismatch = ((bytes[one.by + i] ^ kind) | (bytes[other.by + i] ^ other_kind)) & KIND
        holds[i] &= kept | <uint8_t>-(mismatch == 0)


cdef inline void mark_landings(
    uint16_t* words, Py_ssize_t patch_step, Band band, const Step* leap
) noexcept nogil:
    """Set the bits of the cells that `leap` could land on, were they empty."""
    cdef uint8_t holds[2][DOORS_RUN_BYTES]  # for the upper and the lower rows of each grid column
    cdef Py_ssize_t count = parts((band.cols - 1) * band.col_step + 1, GRID_SLACK) * GRID_SLACK
    cdef const uint8_t* left = band.bytes - leap.by  # the cells that the leap would leave
    cdef Py_ssize_t row_step = band.row_step, row, patch, col, i
    cdef Probe one, other
    memset(holds[0], (1 << min(band.rows, 8)) - 1, count)
    memset(holds[1], (1 << max(band.rows - 8, 0)) - 1, count)
    for i in range(0, leap.probe_count, 2):
        one, other = leap.probes[i], leap.probes[i + 1]
        for row in range(band.rows):
            probe_row(holds[row >> 3], 1 << (row & 7), left + row * row_step, count, one, other)
    for patch in range(parts(band.cols, SIDE)):
        for col in range(min(band.cols - patch * SIDE, <Py_ssize_t>SIDE)):
            i = (patch * SIDE + col) * band.col_step
            words[patch * patch_step + col] |= holds[0][i] | (holds[1][i] << 8)


cdef inline int load_lattice(
    const Patches* lattice, Meter* meter, const uint8_t* bytes, const Layout* layout
) except -1 nogil:
    cdef Py_ssize_t door_words = door_count(lattice.has_diagonals) * SIDE
    cdef Py_ssize_t down, across, row, col, patch, leap
    cdef Probe is_empty[2]
    cdef Step stay  # a leap that is allowed wherever the cell itself is empty
    cdef Band band = Band(NULL, layout.row_stride * layout.width, layout.col_stride, 0, 0)
    cdef const uint8_t* first = (
        bytes + layout.origin + lattice.first_row * layout.width + lattice.first_col
    )
    cdef uint16_t* doors
    is_empty[0] = is_empty[1] = Probe(0, EMPTY, Triple(0, 0, 0))
    stay.by, stay.probes, stay.probe_count = 0, is_empty, 2
    for down in range(parts(lattice.rows, SIDE)):
        for across in range(parts(lattice.cols, DOORS_RUN)):
            row, col = down * SIDE, across * DOORS_RUN
            band.bytes = first + row * band.row_step + col * band.col_step
            band.rows = min(lattice.rows - row, <Py_ssize_t>SIDE)
            band.cols = min(lattice.cols - col, <Py_ssize_t>DOORS_RUN)
            patch = patch_at(lattice, row, col)
            mark_landings(lattice.patches[patch].unseen, sizeof(Patch) // 2, band, &stay)
            for leap in range(layout.leap_count):
                doors = lattice.doors + patch * door_words + SIDE * door_for(
                    layout.leaps[leap].offset.rows // layout.row_stride,
                    layout.leaps[leap].offset.cols // layout.col_stride,
                )
                mark_landings(doors, door_words, band, layout.leaps + leap)
                spend(meter, band.rows * band.cols * (1 + layout.leaps[leap].probe_count))
    return 0
