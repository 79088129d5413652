# A smaller grid for a rule like hop2, whose leaps have conditions and keep to a sparse lattice.
#
# It has a byte for each lattice cell: bit 0 says that the cell can still be landed on, and bit
# i + 1 that the conditions of leap i hold there. Those are found for whole rows by vector code, so
# the search probes nothing. Invariant: as in the full grid, padding absorbs every leap.

from libc.stdint cimport int32_t, uint8_t

cdef enum:
    MOST_GATES = 7
    SMALLEST_LATTICE = 64  # cells
    GATES_RUN = 2048  # board cells at a time; a multiple of GRID_SLACK

cdef struct Lattice:
    Grid grid
    int32_t steps[MOST_GATES << MOST_GATES]  # for each set of open gates; a closed one goes nowhere
    int32_t first_cell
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


cdef inline void close_gate(
    uint8_t* gates, uint8_t gate, const uint8_t* bytes, Py_ssize_t count, Step one, Step other
) noexcept nogil:
    """Test two probes at a time, which halves the passes."""
    cdef uint8_t kept = ~gate, kind = <uint8_t>one.value, other_kind = <uint8_t>other.value
    cdef uint8_t mismatch
    cdef Py_ssize_t i
    for i in range(count):
        mismatch = (bytes[one.by + i] ^ kind | bytes[other.by + i] ^ other_kind) & KIND
        gates[i] &= kept | <uint8_t>-(mismatch == 0)


cdef void find_gates(
    uint8_t* gates, const uint8_t* bytes, Py_ssize_t count, const Step* leaps, int leap_count
) noexcept nogil:
    """The lattice bytes of a run of cells in a row, whether they are on the lattice or not."""
    cdef uint8_t all_open = (2 << leap_count) - 1
    cdef const Step* probes
    cdef Py_ssize_t i, last
    cdef int leap
    count = (count + GRID_SLACK - 1) & -GRID_SLACK  # whole vectors
    for i in range(count):
        gates[i] = all_open & <uint8_t>-(<uint8_t>(bytes[i] & KIND) == EMPTY)
    for leap in range(leap_count):
        probes, last = leaps[leap].probes, leaps[leap].value - 1
        for i in range(0, last + 1, 2):
            close_gate(gates, 2 << leap, bytes, count, probes[i], probes[min(i + 1, last)])


cdef int load_lattice(
    Lattice* lattice, Scratch* scratch, const Grid* full, const Query* query
) except -1 nogil:
    cdef const Table* table = query.table
    cdef Py_ssize_t stride = table.col_stride, row, col, done, run
    cdef Py_ssize_t longest_run = max(GATES_RUN // stride, 1)  # in lattice cells
    cdef const uint8_t* first = full.bytes + to_grid(full, query, lattice.first_cell)
    cdef uint8_t gates[GATES_RUN]
    cdef uint8_t* bytes
    for row in range(lattice.rows):
        done = 0
        while done < lattice.cols:
            run = min(lattice.cols - done, longest_run)
            find_gates(
                gates, first + row * table.row_stride * full.width + done * stride,
                (run - 1) * stride + 1, full.steps, <int>table.leaps,
            )
            bytes = lattice.grid.bytes + lattice.grid.origin + row * lattice.grid.width + done
            for col in range(run):
                bytes[col] = gates[col * stride]
            spend(&scratch.meter, run * table.probes)
            done += run
    return 0


cdef void table_gated_steps(Lattice* lattice, const Table* table) noexcept nogil:
    cdef Py_ssize_t leap, gates, by
    for leap in range(table.leaps):
        by = table.offsets[leap].down // table.row_stride * lattice.grid.width
        by += table.offsets[leap].across // table.col_stride
        for gates in range(1 << table.leaps):
            lattice.steps[gates * table.leaps + leap] = <int32_t>(by * (gates >> leap & 1))
    lattice.grid.gated_steps = lattice.steps


cdef int lay_out_lattice(Lattice* lattice, Scratch* scratch, const Query* query) except -1 nogil:
    cdef const Table* table = query.table
    cdef int32_t down = <int32_t>table.row_stride, across = <int32_t>table.col_stride
    cdef int32_t rows = <int32_t>query.rows, cols = <int32_t>query.cols
    cdef Grid* grid = &lattice.grid
    lattice.first_row = query.starts[0] // cols % down
    lattice.first_col = query.starts[0] % cols % across
    lattice.rows = (rows - 1 - lattice.first_row) // down + 1
    lattice.cols = (cols - 1 - lattice.first_col) // across + 1
    measure(grid, lattice.rows, lattice.cols, table.pad_rows // down, table.pad_cols // across)
    lattice.first_cell = <int32_t>(lattice.first_row * cols + lattice.first_col)
    place(grid, lattice.first_cell, <Py_ssize_t>down * cols, across)
    grid.chunk, grid.looks = LARGEST_CHUNK, table.leaps
    grid.steps = NULL
    table_gated_steps(lattice, table)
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


cdef inline void land_on_lattice(Pushes* pushes, uint8_t* bytes, Py_ssize_t index) noexcept nogil:
    cdef size_t byte = bytes[index], is_new = byte & 1
    bytes[index] = <uint8_t>(byte - is_new)
    push_if(pushes, index, is_new)
