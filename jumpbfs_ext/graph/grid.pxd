# The padded byte board of the cell search.
#
# Rows lie `width` bytes apart, with walls between, above and below them. Invariant: a board cell
# plus any step is inside the grid, and only board cells are ever empty, so only they are queued.

from libc.stdint cimport int32_t, uint8_t, uint64_t

cdef enum:  # a grid byte; it is zero exactly if the cell can still be landed on
    KIND = 3  # the bits that hold EMPTY, WALL or PIECE
    SEEN = 4  # queued once; means nothing on a wall or piece
    SETTLED = 8  # at the current level or an earlier one; only rides need it

cdef struct Step:  # an Offset, as a distance in the grid
    Py_ssize_t by
    Py_ssize_t value
    const Step* probes  # a leap's

cdef struct Placing:  # an index's place in the map is first + index - its row * gap
    uint64_t reciprocal  # of the grid's width: exact for every index below 2^30
    int shift
    Py_ssize_t first
    Py_ssize_t gap

cdef struct Grid:
    uint8_t* bytes
    Py_ssize_t size
    Py_ssize_t width
    Py_ssize_t origin  # the index of cell (0, 0)
    Step* steps  # in the order of Table.offsets
    Py_ssize_t looks  # the work of one cell
    size_t chunk  # how many cells are taken from the queue at a time
    size_t widest_level  # the cell search gives up at a wider one
    Placing placing

cdef enum:
    LARGEST_CHUNK = 256
    CHUNK_LOOKS = 2048  # a chunk is smaller under a rule with many moves
    GRID_SLACK = 16  # bytes after the grid, so that its rows can be handled in whole blocks


cdef void measure(Grid* grid, const Query* query) noexcept nogil:
    cdef Py_ssize_t pad_rows = query.table.pad_rows, pad_cols = query.table.pad_cols
    cdef int shift = 30
    grid.width = query.cols + pad_cols
    grid.origin = pad_rows * grid.width + pad_cols
    grid.size = grid.origin + (query.rows + pad_rows) * grid.width
    while 1LL << (shift - 30) < grid.width:
        shift += 1
    grid.placing = Placing((1ULL << shift) // grid.width + 1, shift, 0, pad_cols)
    grid.placing.first = -to_board(grid.placing, grid.origin)


cdef int lay_out(Grid* grid, Scratch* scratch, const Query* query) except -1 nogil:
    """Make a grid of walls for the query's shape."""
    cdef const Table* table = query.table
    cdef Py_ssize_t count = table.leaps + table.rides + table.skids + table.probes, i
    measure(grid, query)
    grid.looks = count + 1
    grid.chunk = min(1 + CHUNK_LOOKS // grid.looks, <Py_ssize_t>LARGEST_CHUNK)
    grid.widest_level = MOST_AREA
    grid.steps = <Step*>reserve(&scratch.steps, count * sizeof(Step))
    for i in range(count):
        grid.steps[i].by = table.offsets[i].down * grid.width + table.offsets[i].across
        grid.steps[i].value = table.offsets[i].value
    cdef const Step* probes = grid.steps + count - table.probes
    for i in range(table.leaps):
        grid.steps[i].probes = probes
        probes += grid.steps[i].value
    grid.bytes = <uint8_t*>reserve(&scratch.board, grid.size + GRID_SLACK)
    return fill(&scratch.meter, grid.bytes, WALL | SEEN, grid.size + GRID_SLACK)


cdef int load_grid(const Grid* grid, Meter* meter, const Query* query) except -1 nogil:
    cdef Py_ssize_t cols = query.cols, row, done, run, i
    cdef const uint8_t* cells
    cdef uint8_t* bytes
    for row in range(query.rows):
        bytes = grid.bytes + grid.origin + row * grid.width
        if query.cells == NULL:
            fill(meter, bytes, EMPTY, cols)
            continue
        cells = query.cells + row * cols
        done = 0
        while done < cols:
            run = min(cols - done, <Py_ssize_t>LONGEST_RUN)
            for i in range(done, done + run):
                bytes[i] = cells[i] if cells[i] <= PIECE else <uint8_t>EMPTY
            spend(meter, run)
            done += run
    return 0


cdef inline Py_ssize_t to_grid(const Grid* grid, const Query* query, int32_t cell) noexcept nogil:
    return grid.origin + cell + cell // <int32_t>query.cols * query.table.pad_cols


cdef inline Py_ssize_t to_board(Placing placing, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t row = (index * placing.reciprocal) >> placing.shift
    return placing.first + index - row * placing.gap


cdef inline void land(Pushes* pushes, uint8_t* bytes, Py_ssize_t index) noexcept nogil:
    """Queue a cell if it is empty and unseen, without a branch."""
    cdef uint8_t byte = bytes[index]
    push_if(pushes, index, byte == 0)
    bytes[index] = byte | SEEN


cdef inline int land_once(Ring* ring, uint8_t* bytes, Py_ssize_t index) except -1 nogil:
    cdef Pushes pushes
    begin_pushes(ring, &pushes, 1)
    land(&pushes, bytes, index)
    commit(ring, pushes)
    return 0


cdef inline bint has_bit(const uint8_t* bits, size_t i) noexcept nogil:
    return (bits[i >> 3] >> (i & 7)) & 1


cdef inline void set_bit(uint8_t* bits, size_t i) noexcept nogil:
    bits[i >> 3] |= 1 << (i & 7)
