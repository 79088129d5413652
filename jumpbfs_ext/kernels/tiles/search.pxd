# The kernel for short leapers: the same search, with tiles in the ring instead of cells.

from libc.stdint cimport int32_t, uint64_t

from kernels.tiles.leaps cimport (
    LONGEST_TILE_LEAP, SLOTS_A_TILE, Leaping, TileLeap, arrive, leap_tiles, tile_leap,
)
from kernels.tiles.tiling cimport Tiling, bit_at, load_tiles, log_cells, tile_at, write_map
from core.basics cimport PY_LITTLE_ENDIAN, rarely
from core.bits cimport count_bits
from core.interrupts cimport spend
from core.memory cimport reserve_zeroed
from core.ring cimport Pushes, Ring, begin_pushes, commit, pop_run, queued, run_length
from graph.graph cimport Graph, is_bare
from graph.layout cimport Layout, Triple, count_leaps
from search.query cimport Query, has_found_goal, last_level
from search.state cimport BITBOARD_GOALS, Search

cdef enum:
    TILE_CHUNK = 64  # the most tiles taken from the queue at a time


cdef inline bint can_use_tiles(const Graph* graph) noexcept nogil:
    """Whether the rule is short plain leaps and all their mirror images, each given once."""
    cdef const Layout* layout = &graph.layout
    cdef Triple offset
    cdef Py_ssize_t i
    if not PY_LITTLE_ENDIAN or not is_bare(graph) or layout.probe_count:
        return False
    if max(layout.padding.rows, layout.padding.cols) > LONGEST_TILE_LEAP:
        return False
    for i in range(layout.leap_count):
        offset = layout.leaps[i].offset
        if not (
            count_leaps(layout, offset.rows, -offset.cols) == 1
            and count_leaps(layout, -offset.rows, offset.cols) == 1
        ):
            return False
    return True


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
    Search* search, Tiling tiling, Leaping leaping, Query* query
) except -1 nogil:
    cdef const uint64_t* goals = <uint64_t*>search.blocks[BITBOARD_GOALS].data
    cdef uint64_t frontiers[TILE_CHUNK]
    cdef Ring* ring = &search.ring
    cdef int32_t level = 0
    cdef size_t level_end, count, i
    cdef const int32_t* tiles
    cdef Pushes pushes

    while queued(ring) and level <= last_level(query) and not has_found_goal(query):
        level_end = ring.tail
        leaping.incoming = tiling.incoming + (~level & 1) * tiling.count
        while ring.head != level_end:
            count = run_length(ring, level_end, TILE_CHUNK)
            spend(&search.meter, count * query.layout.leap_count)
            begin_pushes(ring, &pushes, count * SLOTS_A_TILE)
            tiles = pop_run(ring, count)
            settle_tiles(tiling, query, tiles, frontiers, count, level)
            if rarely(query.goal_count):
                for i in range(count):
                    if goals[tiles[i]] & frontiers[i]:
                        query.goal_total = level
            pushes.count = leap_tiles(&leaping, tiles, frontiers, count, pushes.slots)
            commit(ring, pushes)
        query.greatest, level = level, level + 1
    return 0


cdef inline int search_tiles(Search* search, Query* query) except -1 nogil:
    cdef Tiling tiling
    cdef Py_ssize_t empty = load_tiles(&tiling, search, query), i, tile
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
    search.ring.head = search.ring.tail = 0
    for i in range(query.start_count):
        row, col = query.starts[i] // cols, query.starts[i] % cols
        tile = tile_at(&tiling, row, col)
        empty += (tiling.unseen[tile] & bit_at(row, col)) == 0  # The mover was a piece.
        tiling.unseen[tile] |= bit_at(row, col)
        begin_pushes(&search.ring, &pushes, 1)
        arrive(&pushes, &leaping, tile, bit_at(row, col))
        commit(&search.ring, pushes)
        spend(&search.meter, 8)
    if query.goal_count:
        goals = <uint64_t*>reserve_zeroed(&search.blocks[BITBOARD_GOALS], 8 * tiling.count)
        for i in range(query.goal_count):
            row, col = query.goals[i] // cols, query.goals[i] % cols
            goals[tile_at(&tiling, row, col)] |= bit_at(row, col)
            spend(&search.meter, 8)
    walk_tiles(search, tiling, leaping, query)
    query.reached = empty
    for tile in range(tiling.count):
        query.reached -= count_bits(tiling.unseen[tile])
    if query.out != NULL:
        write_map(&tiling, &search.meter, query)
    return 0
