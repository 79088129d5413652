# What is on a board: one vectorised pass that checks it, and samples that choose how to search it.

from libc.stdint cimport uint8_t

from core.basics cimport GOAL, HAS_BAD_VALUE, PIECE, WALL
from core.interrupts cimport Meter, next_run

cdef enum:
    MOST_SAMPLES = 256

cdef struct Texture:  # the shares of a board's cells that are:
    float wall_share  # walls or pieces
    float edge_share  # unlike the next cell
    float corner_share  # unlike both the next cell and the one below


cdef inline int survey_contents(
    Meter* meter, const uint8_t* cells, Py_ssize_t count
) except -1 nogil:
    cdef uint8_t highest = 0, kinds = 0, cell
    cdef Py_ssize_t done = 0, end, i
    while done < count:
        end = next_run(meter, done, count)
        for i in range(done, end):
            cell = cells[i]
            highest = cell if cell > highest else highest
            kinds |= cell & <uint8_t>-(cell <= PIECE)  # HAS_WALL is WALL, and HAS_PIECE is PIECE.
        done = end
    return kinds | (HAS_BAD_VALUE if highest > GOAL else 0)


cdef inline Texture sample_texture(
    const uint8_t* cells, Py_ssize_t count, Py_ssize_t cols
) noexcept nogil:
    cdef Py_ssize_t samples = min(count // 16, <Py_ssize_t>MOST_SAMPLES) if cells != NULL else 0
    cdef Py_ssize_t below = cols if count > cols else 1, changes = 0, blocked = 0, corners = 0, i
    cdef const uint8_t* cell
    for i in range(samples):
        # Multiples of the golden ratio fall in step with no pattern.
        cell = cells + ((((i * 2654435769ULL) & 0xFFFFFFFFULL) * (count - below)) >> 32)
        changes += cell[0] != cell[1]
        corners += (cell[0] != cell[1]) & (cell[0] != cell[below])
        blocked += WALL <= cell[0] <= PIECE
    cdef float share = 1.0 / max(samples, 1)
    return Texture(blocked * share, changes * share, corners * share)


cdef inline bint is_maze(Texture texture) noexcept nogil:
    """Corridors leave half the cells as walls. So may wide regions, but they have few edges."""
    return texture.wall_share > 0.4 and texture.edge_share > 1 / 12.0
