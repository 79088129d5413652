# The library's entry points, and the one place where a kernel is chosen.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

cdef enum:
    WIDEST_NARROW_LEVEL = 7


cdef inline bint suits_tiles(const Query* query) noexcept nogil:
    """Tiles pay when they are mostly on the board and a visit moves many cells.

    So four moves are too few, and the king's eight are enough only outside narrow corridors.
    """
    cdef const Table* table = query.table
    return (
        PY_LITTLE_ENDIAN
        and table.tile_leap_count != 0
        and table.leaps >= 8
        and min(query.rows, query.cols) >= 8
        and (max(table.pad_rows, table.pad_cols) >= 2 or not is_crowded(query))
    )


cdef inline bint suits_lattice(const Query* query) noexcept nogil:
    cdef const Table* table = query.table
    return (
        query.rows >= 8 * table.row_stride
        and query.cols >= 8 * table.col_stride
        and table.is_gated
        and table.col_stride <= WIDEST_LATTICE_STRIDE
        and query.start_count == 1
    )


cdef inline int search_grid(Scratch* scratch, const Grid* grid, Query* query) except -1 nogil:
    """A lattice pays once levels are wide, which most boards and all corridors never make them."""
    if not suits_lattice(query):
        return search_cells(scratch, grid, query)
    cdef Grid trial = grid[0]
    trial.widest_level = WIDEST_NARROW_LEVEL
    trial.chunk = min(grid.chunk, <size_t>(2 * WIDEST_NARROW_LEVEL))  # each ends with the test
    return search_cells(scratch, &trial, query) or search_lattice(scratch, grid, query)


cdef int run(Scratch* scratch, Query* query) except -1 nogil:
    """Check the board and search it. Returns its census."""
    cdef Grid grid
    cdef int census = 0
    if query.cells != NULL:
        census = take_census(&scratch.meter, query.cells, query.rows * query.cols)
    if census & HAS_BAD_VALUE:
        return census
    if suits_tiles(query):
        search_tiles(scratch, query)
        return census
    lay_out(&grid, scratch, query)
    load_grid(&grid, &scratch.meter, query)
    if query.out != NULL:  # all bits set is UNREACHABLE
        fill(&scratch.meter, query.out, 0xFF, query.rows * query.cols * sizeof(int32_t))
    search_grid(scratch, &grid, query)
    return census


cdef int require_cells(const int32_t[::1] cells, const Query* query) except -1:
    cdef Py_ssize_t area = query.rows * query.cols, i
    cdef bint inside = True
    for i in range(cells.shape[0]):
        inside &= 0 <= cells[i] < area
    return require(inside, "a cell off the board")


cdef Query checked_query(Moves moves, Py_ssize_t rows, Py_ssize_t cols, int32_t limit) except *:
    require_shape(&moves.table, rows, cols)
    require(limit >= 0, "a negative limit")
    return new_query(&moves.table, rows, cols, limit)


@cython.final
cdef class Searcher:
    cdef Moves moves

    def __cinit__(self, table):
        self.moves = Moves(table)

    def search(
        self,
        Py_ssize_t rows,
        Py_ssize_t cols,
        const uint8_t[:, ::1] cells,
        const int32_t[::1] starts not None,
        const int32_t[::1] goals,
        int32_t limit,
        int32_t[:, ::1] out,
    ):
        cdef Query query = checked_query(self.moves, rows, cols, limit)
        cdef Scratch scratch
        cdef int census
        require(starts.shape[0] > 0, "no start")
        require_cells(starts, &query)
        query.starts, query.start_count = &starts[0], starts.shape[0]
        if goals is not None and goals.shape[0]:
            require_cells(goals, &query)
            query.goals, query.goal_count = &goals[0], goals.shape[0]
        if cells is not None:
            require(cells.shape[0] == rows and cells.shape[1] == cols, "cells of another shape")
            query.cells = &cells[0, 0]
        if out is not None:
            require(out.shape[0] == rows and out.shape[1] == cols, "a map of another shape")
            query.out = &out[0, 0]
        memset(&scratch, 0, sizeof(scratch))
        try:
            with nogil:
                census = run(&scratch, &query)
        finally:
            release_scratch(&scratch)
        return census, query.reached, query.goal_level

    def search_batch(
        self,
        const uint8_t[:, :, ::1] boards,
        const int32_t[::1] starts not None,
        const int64_t[::1] bounds not None,
        int32_t limit,
        int32_t[:, :, ::1] out not None,
        const uint8_t[::1] stop not None,
    ):
        cdef Query query = checked_query(self.moves, out.shape[1], out.shape[2], limit)
        cdef Py_ssize_t count = out.shape[0], i
        cdef bint has_boards = boards is not None
        cdef Scratch scratch
        cdef int census = 0
        require_cells(starts, &query)
        require(bounds.shape[0] == count + 1 and stop.shape[0] == 1, "bounds of another length")
        for i in range(count):
            require(0 <= bounds[i] < bounds[i + 1] <= starts.shape[0], "a board with no start")
        require(
            not has_boards
            or boards.shape[0] in (1, count)
            and (boards.shape[1] == query.rows and boards.shape[2] == query.cols),
            "boards of another shape",
        )
        memset(&scratch, 0, sizeof(scratch))
        scratch.meter.stop = &stop[0]
        try:
            with nogil:
                for i in range(count):
                    if has_boards:
                        query.cells = &boards[min(i, boards.shape[0] - 1), 0, 0]
                    query.starts, query.start_count = &starts[bounds[i]], bounds[i + 1] - bounds[i]
                    query.out = &out[i, 0, 0]
                    census |= run(&scratch, &query)
                    if census & HAS_BAD_VALUE:
                        break
        except _Stopped:
            pass
        finally:
            release_scratch(&scratch)
        return census
