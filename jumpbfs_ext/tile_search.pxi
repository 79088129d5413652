# The kernel for short leapers: the same search, with tiles in the ring instead of cells.
#
# A leap is a few shifts and masks that move a tile's whole frontier at once. A tile is queued when
# its `incoming` for the next level stops being empty, so at most once a level.

from libc.stdint cimport int32_t, uint64_t

cdef struct Column:  # three tiles, one above the other
    uint64_t above
    uint64_t level
    uint64_t below

cdef struct Landings:  # a tile and its eight neighbours
    Column left
    Column middle
    Column right


cdef inline void add_shifted(
    Column* to, const Column* cells, int up, int down
) noexcept nogil:
    to.above |= cells.above << up >> down
    to.level |= cells.level << up >> down
    to.below |= cells.below << up >> down


cdef inline void spread(Landings* to, uint64_t cells, int down, int across) noexcept nogil:
    """Leap by (±down, ±across). Callers pass constants, which fold into the shifts."""
    cdef Column moved
    moved.above = (cells << (8 - down)) & in_each_byte(0xFF << (8 - down))
    moved.below = (cells >> (8 - down)) & in_each_byte(0xFF >> (8 - down))
    moved.level = (cells << down) & in_each_byte(0xFF << down)
    moved.level |= (cells >> down) & in_each_byte(0xFF >> down)
    add_shifted(&to.middle, &moved, 8 * across, 0)
    if across:
        add_shifted(&to.middle, &moved, 0, 8 * across)
        add_shifted(&to.left, &moved, 64 - 8 * across, 0)
        add_shifted(&to.right, &moved, 0, 64 - 8 * across)


cdef inline void leap_all(Landings* to, uint64_t cells, unsigned leapers) noexcept nogil:
    cdef int short_side, long_side
    for long_side in range(1, LONGEST_TILE_LEAP + 1):
        for short_side in range(LONGEST_TILE_LEAP + 1):
            if short_side <= long_side and leapers & leaper_bit(short_side, long_side):
                spread(to, cells, short_side, long_side)
                spread(to, cells, long_side, short_side)


cdef inline void arrive(
    Ring* ring, Tile* tiles, Py_ssize_t tile, uint64_t cells, int parity
) noexcept nogil:
    cdef uint64_t before = tiles[tile].incoming[parity]
    cells &= tiles[tile].unseen
    tiles[tile].incoming[parity] = before | cells
    push_if(ring, tile, (before == 0) & (cells != 0))


cdef inline void arrive_in_column(
    Ring* ring, const Tiling* tiling, Py_ssize_t tile, const Column* cells, int parity
) noexcept nogil:
    arrive(ring, tiling.tiles, tile - tiling.width, cells.above, parity)
    arrive(ring, tiling.tiles, tile, cells.level, parity)
    arrive(ring, tiling.tiles, tile + tiling.width, cells.below, parity)


cdef int walk_tiles(Scratch* scratch, Tiling tiling, Query* query) except -1 nogil:
    cdef const uint64_t* goals = <uint64_t*>scratch.goals.data if query.goal_count else NULL
    cdef unsigned leapers = query.table.leapers
    cdef Ring ring = scratch.ring
    cdef int32_t level = 0
    cdef size_t level_end
    cdef Py_ssize_t tile
    cdef uint64_t cells
    cdef Landings landings
    cdef int now

    query.goal_level = UNREACHABLE
    while ring.head != ring.tail and level <= query.limit and query.goal_level == UNREACHABLE:
        level_end = ring.tail
        now = level & 1
        spend(&scratch.meter, 16 * (level_end - ring.head))
        scratch.ring = ring
        make_room(&scratch.ring, min(9 * (level_end - ring.head), <size_t>tiling.count))
        ring = scratch.ring
        while ring.head != level_end:
            tile = pop(&ring)
            # A cell of the last level may have been landed on again before it was taken.
            cells = tiling.tiles[tile].incoming[now] & tiling.tiles[tile].unseen
            tiling.tiles[tile].incoming[now] = 0
            tiling.tiles[tile].unseen ^= cells
            if tiling.logs != NULL:
                log_cells(&tiling, query, tile, cells, level)
            if rarely(goals != NULL and goals[tile] & cells != 0):
                query.goal_level = level
            landings = Landings(Column(0, 0, 0), Column(0, 0, 0), Column(0, 0, 0))
            leap_all(&landings, cells, leapers)
            arrive_in_column(&ring, &tiling, tile - 1, &landings.left, now ^ 1)
            arrive_in_column(&ring, &tiling, tile, &landings.middle, now ^ 1)
            arrive_in_column(&ring, &tiling, tile + 1, &landings.right, now ^ 1)
        level += 1
    return 0


cdef int search_tiles(Scratch* scratch, Query* query) except -1 nogil:
    cdef Tiling tiling
    cdef Py_ssize_t empty = load_tiles(&tiling, scratch, query), i, tile
    cdef int32_t cols = <int32_t>query.cols, row, col
    cdef uint64_t* goals
    scratch.ring.head = scratch.ring.tail = 0
    make_room(&scratch.ring, min(query.start_count, tiling.count))
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        tile = tile_at(&tiling, row, col)
        empty += tiling.tiles[tile].unseen & bit_at(row, col) == 0  # the mover was a piece
        tiling.tiles[tile].unseen |= bit_at(row, col)
        arrive(&scratch.ring, tiling.tiles, tile, bit_at(row, col), 0)
        spend(&scratch.meter, 8)
    if query.goal_count:
        goals = <uint64_t*>reserve_zeroed(&scratch.goals, tiling.count * sizeof(uint64_t))
        for i in range(query.goal_count):
            row, col = query.goals[i] // cols, query.goals[i] % cols
            goals[tile_at(&tiling, row, col)] |= bit_at(row, col)
            spend(&scratch.meter, 8)
    walk_tiles(scratch, tiling, query)
    query.reached = empty
    for tile in range(tiling.count):
        query.reached -= count_bits(tiling.tiles[tile].unseen)
    if query.out != NULL:
        write_map(&tiling, &scratch.meter, query)
    return 0
