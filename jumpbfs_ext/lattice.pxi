# A smaller grid for a rule like hop2, whose leaps have conditions and keep to a sparse lattice.
#
# It has a byte for each lattice cell: bit 0 says that the cell can still be landed on, and bit
# i + 1 that the conditions of leap i hold there. Those are found for whole rows by vector code, so
# the search probes nothing. Invariant: as in the full grid, padding absorbs every leap.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

cdef enum:
    MOST_GATES = 7
    SMALLEST_LATTICE = 64  # cells

cdef struct Lattice:
    Grid grid
    Step steps[MOST_GATES]
    Py_ssize_t first_row  # of the board
    Py_ssize_t first_col
    Py_ssize_t rows
    Py_ssize_t cols


cdef inline bint suits_lattice(const Query* query) noexcept nogil:
    cdef const Table* table = query.table
    cdef long long sparseness = <long long>table.row_stride * table.col_stride
    return (
        query.rows * query.cols // SMALLEST_LATTICE >= sparseness >= 4
        and query.start_count == 1
        and table.probes != 0
        and table.leaps <= MOST_GATES
        and table.rides + table.skids == 0
    )


cdef inline void find_gates(
    uint8_t* found, const uint8_t* bytes, const Step* leaps, Py_ssize_t leap_count
) noexcept nogil:
    """The lattice bytes of GRID_SLACK cells in a row, whether they are on the lattice or not."""
    cdef const Step* probe = leaps + leap_count
    cdef uint8_t gates[GRID_SLACK]
    cdef uint8_t mismatch[GRID_SLACK]
    cdef uint8_t wanted, gate = 1
    cdef Py_ssize_t leap, i, _probe_number
    for i in range(GRID_SLACK):
        gates[i] = bytes[i] & KIND == EMPTY
    for leap in range(leap_count):
        gate += gate
        for i in range(GRID_SLACK):
            mismatch[i] = 0
        for _probe_number in range(leaps[leap].value):
            wanted = <uint8_t>probe.value
            for i in range(GRID_SLACK):
                mismatch[i] |= bytes[probe.by + i] ^ wanted
            probe += 1
        for i in range(GRID_SLACK):
            gates[i] |= gate & <uint8_t>-(<uint8_t>(mismatch[i] & KIND) == 0)
    memcpy(found, gates, GRID_SLACK)


cdef int load_lattice(
    Lattice* lattice, Scratch* scratch, const Grid* full, const Query* query
) except -1 nogil:
    cdef const Table* table = query.table
    cdef Py_ssize_t stride = table.col_stride, cols = lattice.cols, row, col, done
    cdef Py_ssize_t span = query.cols - lattice.first_col
    cdef uint8_t* gates = <uint8_t*>reserve(&scratch.marks, span + GRID_SLACK)
    cdef const uint8_t* board_row = (
        full.bytes + full.origin + lattice.first_row * full.width + lattice.first_col
    )
    cdef uint8_t* bytes
    for row in range(lattice.rows):
        done = 0
        while done < span:
            find_gates(
                gates + done, board_row + row * table.row_stride * full.width + done,
                full.steps, table.leaps,
            )
            done += GRID_SLACK
            spend(&scratch.meter, table.probes)
        bytes = lattice.grid.bytes + lattice.grid.origin + row * lattice.grid.width
        for col in range(cols):
            bytes[col] = gates[col * stride]
    return 0


cdef int lay_out_lattice(Lattice* lattice, Scratch* scratch, const Query* query) except -1 nogil:
    cdef const Table* table = query.table
    cdef int32_t down = <int32_t>table.row_stride, across = <int32_t>table.col_stride
    cdef int32_t rows = <int32_t>query.rows, cols = <int32_t>query.cols
    cdef Grid* grid = &lattice.grid
    cdef Py_ssize_t i
    lattice.first_row = query.starts[0] // cols % down
    lattice.first_col = query.starts[0] % cols % across
    lattice.rows = (rows - 1 - lattice.first_row) // down + 1
    lattice.cols = (cols - 1 - lattice.first_col) // across + 1
    measure(grid, lattice.rows, lattice.cols, table.pad_rows // down, table.pad_cols // across)
    grid.first_cell = lattice.first_row * cols + lattice.first_col
    grid.col_step = across
    grid.row_gap = <Py_ssize_t>down * cols - grid.width * across
    grid.chunk, grid.looks = LARGEST_CHUNK, table.leaps
    grid.steps = lattice.steps
    for i in range(table.leaps):
        grid.steps[i].by = (
            table.offsets[i].down // down * grid.width + table.offsets[i].across // across
        )
    grid.bytes = <uint8_t*>reserve(&scratch.lattice, grid.size)
    return fill(&scratch.meter, grid.bytes, 0, grid.size)


cdef inline Py_ssize_t to_lattice(
    const Lattice* lattice, const Query* query, int32_t cell
) noexcept nogil:
    """The index of a board cell, or -1 if it is off the lattice."""
    cdef Py_ssize_t row = cell // query.cols - lattice.first_row
    cdef Py_ssize_t col = cell % query.cols - lattice.first_col
    if row % query.table.row_stride or col % query.table.col_stride:
        return -1
    row, col = row // query.table.row_stride, col // query.table.col_stride
    return lattice.grid.origin + row * lattice.grid.width + col


cdef inline void pass_gate(
    Pushes* pushes, uint8_t* bytes, Py_ssize_t index, size_t is_open
) noexcept nogil:
    """Queue a lattice cell if it is unseen and bit 0 of `is_open` is set, without a branch."""
    cdef size_t byte = bytes[index], is_new = byte & is_open & 1
    push_if(pushes, index, is_new)
    bytes[index] = <uint8_t>(byte ^ is_new)
