# A search's own padded copy of the board: a byte for each cell, with its kind and its marks.
#
# Invariant: only board cells are ever EMPTY, so only they are queued.

from libc.stdint cimport uint8_t

from core.basics cimport EMPTY, PIECE, WALL
from core.interrupts cimport Meter, fill, next_run
from core.memory cimport Block, reserve
from core.ring cimport Pushes, Ring, push, push_if
from graph.layout cimport Layout, line_count, line_start

cdef enum:  # A byte is zero exactly if the cell is empty and has not been landed on.
    KIND = 3  # the bits that hold EMPTY, WALL or PIECE
    SEEN = 4  # landed on; it means nothing on a wall or piece
    SETTLED = 8  # its distance is final, and no later move to it is as good
    DEAD_END = 16  # for the tracing of a path
    HAS_ARRIVAL = 32  # search/routes/arrivals.pxd explains this
    IS_START = 64  # one that no route has beaten; without costs, a level of 0 says so

cdef enum:
    GRID_SLACK = 32  # bytes after the grid, so that its rows can be handled in whole blocks


cdef inline uint8_t kind_of(uint8_t cell) noexcept nogil:
    return cell if cell <= PIECE else <uint8_t>EMPTY


cdef inline bint is_empty(uint8_t byte) noexcept nogil:
    return (byte & KIND) == EMPTY


cdef inline bint is_reached(uint8_t byte) noexcept nogil:
    return (byte & (KIND | SEEN)) == SEEN


cdef inline uint8_t* lay_walls(Block* block, Meter* meter, const Layout* layout) except NULL nogil:
    cdef uint8_t* bytes = <uint8_t*>reserve(block, layout.size + GRID_SLACK)
    fill(meter, bytes, WALL | SEEN, layout.size + GRID_SLACK)
    return bytes


cdef inline int load_grid(
    uint8_t* bytes, Meter* meter, const Layout* layout, const uint8_t* cells
) except -1 nogil:
    """Copy in a board, or an empty one if `cells` is NULL."""
    cdef Py_ssize_t cols = layout.cols, line, done, end, i
    cdef uint8_t* row
    for line in range(line_count(layout)):
        row = bytes + line_start(layout, line)
        if cells == NULL:
            fill(meter, row, EMPTY, cols)
            continue
        done = 0
        while done < cols:
            end = next_run(meter, done, cols)
            for i in range(done, end):
                row[i] = kind_of(cells[i])
            done = end
        cells += cols
    return 0


cdef inline void land(Pushes* pushes, uint8_t* bytes, Py_ssize_t index) noexcept nogil:
    """Queue a cell if it is empty and unseen, without a branch."""
    cdef uint8_t byte = bytes[index]
    push_if(pushes, index, byte == 0)
    bytes[index] = byte | SEEN


cdef inline int land_once(Ring* ring, uint8_t* bytes, Py_ssize_t index) except -1 nogil:
    if bytes[index] == EMPTY:
        bytes[index] = SEEN
        push(ring, index)
    return 0
