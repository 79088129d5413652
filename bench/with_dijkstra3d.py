"""Maps from dijkstra3d. It works in Fortran order, so it is given transposes."""

from typing import Any

import dijkstra3d
import numpy as np

from jumpbfs import EMPTY

from .boards import Board, Cell, can_move
from .timing import Job

# Its bit for each move that a cell allows. Bits 4 and 5 lead to other layers.
_BITS = {
    (0, 1): 0,
    (0, -1): 1,
    (1, 0): 2,
    (-1, 0): 3,
    (1, 1): 6,
    (1, -1): 7,
    (-1, 1): 8,
    (-1, -1): 9,
}


def cost_map(costs: Any, start: Cell) -> Job:
    return lambda: dijkstra3d.distance_field(costs.T, start[::-1], connectivity=4).T


def octile_map(board: Board, start: Cell) -> Job:
    is_empty = board == EMPTY
    exits = sum(can_move(is_empty, move).astype(np.uint32) << bit for move, bit in _BITS.items())
    field, graph = (np.asfortranarray(array.T[..., None]) for array in (is_empty, exits))
    return lambda: (
        dijkstra3d.euclidean_distance_field(field, (*start[::-1], 0), voxel_graph=graph).T
    )
