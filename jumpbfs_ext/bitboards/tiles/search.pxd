# The kernel for short leapers: the same search, with tiles in the ring instead of cells.

from libc.stdint cimport int32_t, uint64_t

cdef enum:
    TILE_CHUNK = 64  # the most tiles taken from the queue at a time


cdef inline void settle_tiles(
    Tiling tiling, const Query* query, const int32_t* tiles, uint64_t* frontiers, size_t count,
    int32_t level,
) noexcept nogil:
    cdef uint64_t* incoming = tiling.incoming + (level & 1) * tiling.count
    cdef uint64_t cells
    cdef Py_ssize_t tile
    cdef size_t i
    for i in range(count):
        tile = tiles[i]
        # A cell of the last level may have been landed on again before it was taken.
        frontiers[i] = cells = incoming[tile] & tiling.unseen[tile]
        incoming[tile] = 0
        tiling.unseen[tile] ^= cells
        if tiling.logs != NULL:
            log_cells(&tiling, query, tile, cells, level)


cdef int walk_tiles(Scratch* scratch, Tiling tiling, Leaping leaping, Query* query) except -1 nogil:
    cdef const uint64_t* goals = <uint64_t*>scratch.goals.data
    cdef uint64_t frontiers[TILE_CHUNK]
    cdef Ring* ring = &scratch.ring
    cdef int32_t level = 0
    cdef size_t level_end, count, i
    cdef const int32_t* tiles
    cdef Pushes pushes

    query.goal_level = UNREACHABLE
    while ring.head != ring.tail and level <= query.limit and query.goal_level == UNREACHABLE:
        level_end = ring.tail
        leaping.incoming = tiling.incoming + (~level & 1) * tiling.count
        while ring.head != level_end:
            count = run_length(ring, level_end, TILE_CHUNK)
            spend(&scratch.meter, count * query.table.leaps)
            begin_pushes(ring, &pushes, count * SLOTS_A_TILE)
            tiles = pop_run(ring, count)
            settle_tiles(tiling, query, tiles, frontiers, count, level)
            if rarely(query.goal_count):
                for i in range(count):
                    if goals[tiles[i]] & frontiers[i]:
                        query.goal_level = level
            pushes.count = leap_tiles(&leaping, tiles, frontiers, count, pushes.slots)
            commit(ring, pushes)
        level += 1
    return 0


cdef int search_tiles(Scratch* scratch, Query* query) except -1 nogil:
    cdef Tiling tiling
    cdef Py_ssize_t empty = load_tiles(&tiling, scratch, query), i, tile
    cdef const Table* table = query.table
    cdef Leaping leaping = Leaping(
        table.tile_leaps, table.tile_leap_count, tiling.unseen, tiling.incoming, tiling.width
    )
    cdef int32_t cols = <int32_t>query.cols, row, col
    cdef uint64_t* goals
    cdef Pushes pushes
    scratch.ring.head = scratch.ring.tail = 0
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        tile = tile_at(&tiling, row, col)
        empty += tiling.unseen[tile] & bit_at(row, col) == 0  # the mover was a piece
        tiling.unseen[tile] |= bit_at(row, col)
        begin_pushes(&scratch.ring, &pushes, 1)
        arrive(&pushes, &leaping, tile, bit_at(row, col))
        commit(&scratch.ring, pushes)
        spend(&scratch.meter, 8)
    if query.goal_count:
        goals = <uint64_t*>reserve_zeroed(&scratch.goals, tiling.count * sizeof(uint64_t))
        for i in range(query.goal_count):
            row, col = query.goals[i] // cols, query.goals[i] % cols
            goals[tile_at(&tiling, row, col)] |= bit_at(row, col)
            spend(&scratch.meter, 8)
    walk_tiles(scratch, tiling, leaping, query)
    query.reached = empty
    for tile in range(tiling.count):
        query.reached -= count_bits(tiling.unseen[tile])
    if query.out != NULL:
        write_map(&tiling, &scratch.meter, query)
    return 0
