# A jumpbfs._table.MoveTable, copied into C.
#
# Invariant: no offset is longer than the padding along its axis, and no move's offset is zero.
# Probes are tested in pairs, so where a leap has an odd number, one is repeated.

cimport cython

cdef struct Offset:
    Py_ssize_t down
    Py_ssize_t across
    Py_ssize_t value  # a leap's probe count; a probe's EMPTY or PIECE; a ride's most steps

cdef struct Table:
    Py_ssize_t pad_rows
    Py_ssize_t pad_cols
    Py_ssize_t row_stride  # the lattice
    Py_ssize_t col_stride
    bint is_gated  # see `is_gated`
    bint has_diagonals
    bint has_two_probes_each
    bint reverse
    Py_ssize_t leaps
    Py_ssize_t rides
    Py_ssize_t skids
    Py_ssize_t probes
    Offset* offsets  # the leaps, the rides, the skids, then each leap's probes in turn
    TileLeap* tile_leaps  # the same rule, if it is only short plain leaps and their mirror images
    Py_ssize_t tile_leap_count  # or else 0


cdef list tile_leaps_of(table):
    if table.rides or table.skids or max(table.pad_rows, table.pad_cols) > LONGEST_TILE_LEAP:
        return []
    offsets = {(down, across) for down, across, _ in table.leaps}
    for down, across, probes in table.leaps:
        if probes or (down, -across) not in offsets or (-down, across) not in offsets:
            return []
    return [offset for offset in offsets if min(offset) >= 0]


cdef bint is_gated(table, row_stride, col_stride) except -1:
    """Whether all moves leap to a neighbour on the lattice, and can be probed from there."""
    for down, across, probes in table.leaps:
        if abs(down) > row_stride or abs(across) > col_stride:
            return False
        for row, col, _ in probes:
            if abs(row - down) > table.pad_rows or abs(col - across) > table.pad_cols:
                return False
    return not table.rides and not table.skids


@cython.final
@cython.internal
cdef class Moves:
    """Owns the memory of a Table."""

    cdef Table table
    cdef Block memory
    cdef Block tile_memory

    def __cinit__(self, source):
        cdef Table* table = &self.table
        paired = [probes + probes[:len(probes) % 2] for _, _, probes in source.leaps]
        moves = [(*leap[:2], len(probes)) for leap, probes in zip(source.leaps, paired)]
        moves += source.rides + [(down, across, 0) for down, across in source.skids]
        all_probes = [probe for probes in paired for probe in probes]
        table.pad_rows, table.pad_cols = source.pad_rows, source.pad_cols
        table.row_stride, table.col_stride = source.lattice()
        table.is_gated = all_probes and is_gated(source, table.row_stride, table.col_stride)
        table.has_diagonals = any([down and across for down, across, _ in moves])
        table.has_two_probes_each = list(map(len, paired)) == [2] * len(moves)
        table.reverse = source.reverse
        table.leaps, table.probes = len(source.leaps), len(all_probes)
        table.rides, table.skids = len(source.rides), len(source.skids)
        leaps = tile_leaps_of(source)
        table.tile_leap_count = len(leaps)
        table.tile_leaps = <TileLeap*>reserve(&self.tile_memory, len(leaps) * sizeof(TileLeap))
        for i, (down, across) in enumerate(leaps):
            table.tile_leaps[i] = tile_leap(down, across)
        table.offsets = <Offset*>reserve(&self.memory, len(moves + all_probes) * sizeof(Offset))
        require(0 <= table.pad_rows < MOST_AREA and 0 <= table.pad_cols < MOST_AREA, "bad padding")
        for i, (down, across, value) in enumerate(moves + all_probes):
            require(abs(down) <= table.pad_rows and abs(across) <= table.pad_cols, "a long offset")
            require(down or across or i >= len(moves), "a move that goes nowhere")
            table.offsets[i] = Offset(down, across, value)

    def __dealloc__(self):
        release(&self.memory)
        release(&self.tile_memory)


cdef inline long long padded_area(
    const Table* table, long long rows, long long cols
) noexcept nogil:
    return (rows + 2 * table.pad_rows) * (cols + table.pad_cols) + table.pad_cols


cdef int require_shape(const Table* table, Py_ssize_t rows, Py_ssize_t cols) except -1:
    return require(
        0 < rows <= MOST_AREA
        and 0 < cols <= MOST_AREA
        and padded_area(table, rows, cols) <= MOST_AREA,
        "a board of no cells or too many",
    )
