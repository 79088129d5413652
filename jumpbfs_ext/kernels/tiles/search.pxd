# The kernel for short leapers: the same search, with tiles in the ring instead of cells.

from libc.stdint cimport int32_t, uint64_t

from core.basics cimport count_bits, rarely
from core.interrupts cimport Meter, spend
from core.memory cimport reserve_zeroed
from core.ring cimport Pushes, Ring, begin_pushes, clear, commit, pop_run, queued, run_length
from graph.layout cimport Triple
from kernels.tiles.leaps cimport (
    LONGEST_TILE_LEAP, SLOTS_A_TILE, Leaping, TileLeap, arrive, leap_tiles, tile_leap,
)
from kernels.tiles.tiling cimport (
    TileScratch, Tiling, bit_at, load_tiles, log_cells, tile_at, write_map,
)
from search.marks cimport BoardView
from search.query cimport Query, has_found_goal, last_level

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


cdef inline int walk_tiles(
    TileScratch* scratch, Meter* meter, Tiling tiling, Leaping leaping, Query* query
) except -1 nogil:
    cdef const uint64_t* goals = <uint64_t*>scratch.goals.data
    cdef uint64_t frontiers[TILE_CHUNK]
    cdef Ring* ring = &scratch.ring
    cdef int32_t level = 0
    cdef size_t level_end, count, i
    cdef const int32_t* tiles
    cdef Pushes pushes

    while queued(ring) and level <= last_level(query) and not has_found_goal(query):
        level_end = ring.tail
        leaping.incoming = tiling.incoming + (~level & 1) * tiling.count
        while ring.head != level_end:
            count = run_length(ring, level_end, TILE_CHUNK)
            spend(meter, count * query.layout.leap_count)
            begin_pushes(ring, &pushes, count * SLOTS_A_TILE)
            tiles = pop_run(ring, count)
            settle_tiles(tiling, query, tiles, frontiers, count, level)
            if rarely(query.goal_count):
                for i in range(count):
                    if goals[tiles[i]] & frontiers[i]:
                        query.goal_total = level
            pushes.count = leap_tiles(&leaping, tiles, frontiers, count, pushes.slots)
            commit(ring, pushes)
        query.furthest, level = level, level + 1
    return 0


cdef inline int search_tiles(
    TileScratch* scratch, Meter* meter, Query* query, BoardView board
) except -1 nogil:
    cdef Tiling tiling
    cdef Py_ssize_t empty = load_tiles(&tiling, scratch, meter, query, board), i, tile
    cdef TileLeap leaps[(LONGEST_TILE_LEAP + 1) * (LONGEST_TILE_LEAP + 1)]
    cdef Leaping leaping = Leaping(&leaps[0], 0, tiling.unseen, tiling.incoming, tiling.width)
    cdef Triple offset
    for i in range(query.layout.leap_count):
        offset = query.layout.leaps[i].offset
        if offset.rows >= 0 and offset.cols >= 0:
            leaps[leaping.leap_count] = tile_leap(offset.rows, offset.cols)
            leaping.leap_count += 1
    cdef int32_t cols = <int32_t>query.layout.cols, row, col
    cdef uint64_t* goals
    cdef Pushes pushes
    clear(&scratch.ring)
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        tile = tile_at(&tiling, row, col)
        empty += (tiling.unseen[tile] & bit_at(row, col)) == 0  # The mover was a piece.
        tiling.unseen[tile] |= bit_at(row, col)
        begin_pushes(&scratch.ring, &pushes, 1)
        arrive(&pushes, &leaping, tile, bit_at(row, col))
        commit(&scratch.ring, pushes)
        spend(meter, 8)
    if query.goal_count:
        goals = <uint64_t*>reserve_zeroed(&scratch.goals, 8 * tiling.count)
        for i in range(query.goal_count):
            row, col = query.goals[i] // cols, query.goals[i] % cols
            goals[tile_at(&tiling, row, col)] |= bit_at(row, col)
            spend(meter, 8)
    walk_tiles(scratch, meter, tiling, leaping, query)
    query.reached = empty
    for tile in range(tiling.count):
        query.reached -= count_bits(tiling.unseen[tile])
    if query.out != NULL:
        write_map(&tiling, meter, query)
    return 0
